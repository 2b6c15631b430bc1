//! Plays moves on a puzzle, as a referee would. It shares nothing with the search.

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
    /// Under the turning rule: the same robot has just come to rest along the same axis.
    #[error("the turning rule forbids two moves in a row by one robot along one axis")]
    SameAxis,
    /// Under the turning rule: the robot would reach the goal without having turned.
    #[error("the turning rule forbids stopping on the goal before the robot has ricocheted")]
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
    turns: Vec<Turn>,
    /// The robot that has moved last, and the axis along which it came to rest.
    last: Option<(usize, usize)>,
}

/// What a legal move does.
struct Played {
    mover: usize,
    end: Cell,
    turn: Turn,
    resting_axis: usize,
}

/// How far a robot is with the ricochet that the turning rule wants.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    NotMoved,
    /// It has last come to rest along this axis.
    Rested(usize),
    Ricocheted,
}

impl Turn {
    fn after(self, step: Move, resting_axis: usize) -> Self {
        match self {
            Self::NotMoved => Self::Rested(resting_axis),
            Self::Rested(axis) if axis == step.direction.axis() => Self::Rested(resting_axis),
            Self::Rested(_) | Self::Ricocheted => Self::Ricocheted,
        }
    }
}

impl<'a> Replay<'a> {
    /// The starting position. The turning rule holds with `must_turn`, or if the puzzle's file says so.
    /// Then the puzzle must have exactly one goal.
    pub fn new(puzzle: &'a Puzzle, must_turn: bool) -> Result<Self, Error> {
        let must_turn = must_turn || puzzle.must_turn;
        puzzle.check_turning_rule(must_turn)?;
        Ok(Self { must_turn, ..Self::without_turning_rule(puzzle) })
    }

    pub(crate) fn without_turning_rule(puzzle: &'a Puzzle) -> Self {
        let robots = puzzle.robots.clone();
        let turns = vec![Turn::NotMoved; robots.len()];
        let mut game = Self { puzzle, must_turn: false, robots, turns, last: None };
        for &(step, resting_axis) in &puzzle.round.moves {
            game.last = puzzle.index_of(step.robot).map(|mover| (mover, resting_axis));
            if let Some((mover, _)) = game.last {
                game.turns[mover] = game.turns[mover].after(step, resting_axis);
            }
        }
        game
    }

    /// Whether the robot that has moved last has ricocheted on its way.
    #[cfg(feature = "cli")]
    pub(crate) fn has_ricocheted(&self) -> bool {
        self.last.is_some_and(|(mover, _)| self.turns[mover] == Turn::Ricocheted)
    }

    /// The robots, where they stand now.
    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    /// The first goal that is not met, or `None` if the puzzle is solved.
    pub fn open_goal(&self) -> Option<Goal> {
        let held = |goal: Goal| {
            self.robots.iter().zip(&self.turns).any(|(robot, &turn)| {
                let turned = !self.must_turn || turn == Turn::Ricocheted;
                robot.cell == goal.cell && goal.accepts(robot.name) && turned
            })
        };
        self.puzzle.goals.iter().copied().find(|&goal| !held(goal))
    }

    /// Makes a move, and returns its course: the start, each barrier that it meets, and the end.
    /// An illegal move changes nothing.
    pub fn play(&mut self, step: Move) -> Result<Vec<Cell>, IllegalMove> {
        let mut course = Vec::new();
        let Played { mover, end, turn, resting_axis } =
            self.judge(step, |cell| course.push(cell))?;
        self.robots[mover].cell = end;
        self.turns[mover] = turn;
        self.last = Some((mover, resting_axis));
        Ok(course)
    }

    pub(super) fn allows(&self, step: Move) -> bool {
        self.judge(step, drop).is_ok()
    }

    /// Passes each cell of the move's course to `pass`.
    fn judge(&self, step: Move, pass: impl FnMut(Cell)) -> Result<Played, IllegalMove> {
        let mover = self.puzzle.index_of(step.robot).ok_or(IllegalMove::NoSuchRobot)?;
        let (end, resting_axis) = self.slide(mover, step, pass)?;
        let turn = self.turns[mover].after(step, resting_axis);
        if self.must_turn {
            let goal = self.puzzle.goals[0];
            if self.open_goal().is_none() {
                return Err(IllegalMove::GameOver);
            } else if self.last == Some((mover, step.direction.axis())) {
                return Err(IllegalMove::SameAxis);
            } else if end == goal.cell && goal.accepts(step.robot) && turn != Turn::Ricocheted {
                return Err(IllegalMove::ArrivesStraight);
            }
        }
        Ok(Played { mover, end, turn, resting_axis })
    }

    /// Where the robot comes to rest, and along which axis.
    fn slide(
        &self,
        mover: usize,
        step: Move,
        mut pass: impl FnMut(Cell),
    ) -> Result<(Cell, usize), IllegalMove> {
        let start = self.robots[mover].cell;
        let (mut cell, mut way, mut first_bend) = (start, step.direction, None);
        pass(start);
        loop {
            let others = self.robots.iter().filter(|robot| robot.cell != start);
            let to_others = others.filter_map(|other| Some(cell.steps_to(other.cell, way)? - 1));
            let steps = to_others.fold(self.puzzle.board.free_steps(cell, way), u32::min);
            cell = cell.moved(way, steps);
            let Some(barrier) = self.puzzle.barrier(cell).filter(|_| steps > 0) else { break };
            way = barrier.deflect(step.robot, way);
            if first_bend == Some((cell, way)) {
                return Err(IllegalMove::Endless);
            }
            first_bend = first_bend.or(Some((cell, way)));
            pass(cell);
        }
        if cell == start {
            Err(IllegalMove::Blocked)
        } else if self.puzzle.barrier(cell).is_some() {
            Err(IllegalMove::EndsOnBarrier)
        } else {
            pass(cell);
            Ok((cell, way.axis()))
        }
    }
}

impl Puzzle {
    /// Replays `solution`. It is an error, which says why, if that does not solve the puzzle.
    pub fn check(&self, solution: &Solution, must_turn: bool) -> Result<(), Error> {
        let mut game = Replay::new(self, must_turn)?;
        (1..).zip(solution).try_for_each(|(number, &step)| game.play_numbered(number, step))?;
        game.open_goal().map_or(Ok(()), |goal| {
            let owner = goal.robot.map_or("any robot".into(), |name| format!("robot {name}"));
            Err(Fault::new(format!("the goal for {owner} at {} is left open", goal.cell)).into())
        })
    }
}

impl Replay<'_> {
    /// Returns each move with the axis along which its robot came to rest.
    pub(crate) fn play_all(&mut self, moves: &Solution) -> Result<Vec<(Move, usize)>, Error> {
        let mut played = Vec::new();
        for (number, &step) in (1..).zip(moves.moves()) {
            self.play_numbered(number, step)?;
            played.extend(self.last.map(|(_, axis)| (step, axis)));
        }
        Ok(played)
    }

    /// The error says where the robot stands, and what is in its way.
    fn play_numbered(&mut self, number: u64, step: Move) -> Result<(), Error> {
        let Err(why) = self.play(step) else { return Ok(()) };
        let mut fault = format!("move {number} ({step}) is illegal: {why}");
        if let Some(Robot { name, cell }) = self.robots.iter().find(|it| it.name == step.robot) {
            fault += &format!("; {name} stands at {cell}");
            let next =
                self.robots.iter().find(|it| cell.steps_to(it.cell, step.direction) == Some(1));
            let is_at_wall = self.puzzle.board.free_steps(*cell, step.direction) == 0;
            match next {
                _ if why != IllegalMove::Blocked => {}
                _ if is_at_wall => fault += ", with a wall in its way",
                Some(other) => fault += &format!(", with robot {} in its way", other.name),
                None => fault += ", and barriers lead it back there",
            }
        }
        Err(Fault::new(fault).into())
    }
}
