//! Plays moves on a puzzle, cell by cell, as a referee would. It shares nothing with the search.

use super::{Cell, Goal, Move, Puzzle, Robot, Solution};
use crate::Error;
use crate::error::Fault;

/// Why a move is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The puzzle has no robot of that name.
    #[error("the puzzle has no such robot")]
    NoSuchRobot,
    /// The robot would stay where it is.
    #[error("the robot cannot move that way")]
    Blocked,
    /// The robot would stop on a barrier.
    #[error("the robot would stop on a barrier")]
    EndsOnBarrier,
    /// Barriers would send the robot round for ever.
    #[error("the robot would never stop")]
    Endless,
    /// Under the turning rule: the same robot moved along the same axis just before.
    #[error("the turning rule forbids two moves in a row by one robot along one axis")]
    SameAxis,
    /// Under the turning rule: the robot would reach the goal without having turned.
    #[error("the turning rule forbids stopping on the goal before moving along both axes")]
    ArrivesStraight,
    /// Under the turning rule: the goal was reached by an earlier move.
    #[error("the turning rule ends the game when the goal is reached")]
    GameOver,
}

/// A game in progress.
///
/// ```
/// use ricochet::robots::{Puzzle, Replay, Solution};
///
/// let puzzle: Puzzle = "3 3  robot A 1 1  goal A 3 3".parse()?;
/// let mut game = Replay::new(&puzzle, false)?;
/// for &step in "AS AE".parse::<Solution>()?.moves() {
///     game.play(step)?;
/// }
/// assert_eq!(game.open_goal(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    puzzle: &'a Puzzle,
    must_turn: bool,
    robots: Vec<Robot>,
    /// For each robot, whether it has moved along each axis.
    axes: Vec<[bool; 2]>,
    last: Option<(usize, usize)>,
}

impl<'a> Replay<'a> {
    /// The starting position. With `must_turn`, the puzzle must have exactly one goal.
    pub fn new(puzzle: &'a Puzzle, must_turn: bool) -> Result<Self, Error> {
        puzzle.check_turning_rule(must_turn)?;
        let robots = puzzle.robots.clone();
        let mut game =
            Self { puzzle, must_turn, axes: vec![[false; 2]; robots.len()], robots, last: None };
        for step in puzzle.round.moves() {
            game.last = puzzle.index_of(step.robot).map(|mover| (mover, step.direction.axis()));
            if let Some((mover, axis)) = game.last {
                game.axes[mover][axis] = true;
            }
        }
        Ok(game)
    }

    /// The robots, where they stand now.
    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    /// The first goal that is not met, or `None` if the puzzle is solved.
    pub fn open_goal(&self) -> Option<Goal> {
        let held = |goal: Goal| {
            self.robots.iter().zip(&self.axes).any(|(robot, &axes)| {
                let turned = !self.must_turn || axes == [true; 2];
                robot.cell == goal.cell && goal.accepts(robot.name) && turned
            })
        };
        self.puzzle.goals.iter().copied().find(|&goal| !held(goal))
    }

    /// Makes a move, and returns its course: the start, each barrier that it meets, and the end.
    /// An illegal move changes nothing.
    pub fn play(&mut self, step: Move) -> Result<Vec<Cell>, IllegalMove> {
        let mover = self.puzzle.index_of(step.robot).ok_or(IllegalMove::NoSuchRobot)?;
        let course = self.course(mover, step)?;
        let end = course[course.len() - 1];
        let axis = step.direction.axis();
        if self.must_turn {
            let goal = self.puzzle.goals[0];
            if self.open_goal().is_none() {
                return Err(IllegalMove::GameOver);
            } else if self.last == Some((mover, axis)) {
                return Err(IllegalMove::SameAxis);
            } else if end == goal.cell && goal.accepts(step.robot) && !self.axes[mover][1 - axis] {
                return Err(IllegalMove::ArrivesStraight);
            }
        }
        self.robots[mover].cell = end;
        self.axes[mover][axis] = true;
        self.last = Some((mover, axis));
        Ok(course)
    }

    fn course(&self, mover: usize, step: Move) -> Result<Vec<Cell>, IllegalMove> {
        let start = self.robots[mover].cell;
        let taken = |cell| cell != start && self.robots.iter().any(|robot| robot.cell == cell);
        let (mut cell, mut way, mut course) = (start, step.direction, vec![start]);
        while !self.puzzle.has_wall(cell, way) && !taken(cell.toward(way)) {
            cell = cell.toward(way);
            if let Some(barrier) = self.puzzle.barrier(cell) {
                way = barrier.deflect(step.robot, way);
                course.push(cell);
            } else if (cell, way) == (start, step.direction) {
                return Err(IllegalMove::Endless);
            }
        }
        if cell == start {
            Err(IllegalMove::Blocked)
        } else if self.puzzle.barrier(cell).is_some() {
            Err(IllegalMove::EndsOnBarrier)
        } else {
            course.push(cell);
            Ok(course)
        }
    }
}

impl Puzzle {
    /// Replays `solution`. It is an error, which says why, if that does not solve the puzzle.
    pub fn check(&self, solution: &Solution, must_turn: bool) -> Result<(), Error> {
        let mut game = Replay::new(self, must_turn)?;
        game.play_all(solution)?;
        game.open_goal().map_or(Ok(()), |goal| {
            let owner = goal.robot.map_or("any robot".into(), |name| format!("robot {name}"));
            Err(Fault::new(format!("the goal for {owner} at {} is left open", goal.cell)).into())
        })
    }
}

impl Replay<'_> {
    pub(crate) fn play_all(&mut self, moves: &Solution) -> Result<(), Error> {
        for (number, &step) in (1..).zip(moves.moves()) {
            let illegal = |why| Fault::new(format!("move {number} ({step}) is illegal: {why}"));
            self.play(step).map_err(illegal)?;
        }
        Ok(())
    }
}
