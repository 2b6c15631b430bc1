//! Changes to a position, so that one round of a game leads to the next.

use std::fmt;
use std::str::FromStr;

use super::puzzle::Round;
use super::target::{COLOUR_NAMES, COLOURS, colour_index, write_name};
use super::{Cell, Goal, Move, Puzzle, Replay, Robot, Shape, Solution};
use crate::Error;
use crate::error::{Checked, Fault};
use crate::text::{quote, whole_number};

/// A goal as people name it: `R=3,5`, `any=3,5`, `red-triangle` or `vortex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum GoalChoice {
    /// For this robot or for any, on this cell.
    At(Option<char>, Cell),
    /// The printed target of this robot's colour and this shape.
    Printed(Option<char>, Shape),
}

/// What is changed before a puzzle is solved. By default, nothing.
///
/// ```
/// use ricochet::robots::{Cell, Edits, Puzzle};
///
/// let mut edits = Edits::default();
/// edits.robots.push("R=1,1".parse()?);
/// edits.after = "RS".parse()?;
/// edits.goals.push("vortex".parse()?);
/// let puzzle = edits.apply("0765+42+2E21BD0F+93".parse::<Puzzle>()?)?;
/// assert_eq!((puzzle.robots()[0].cell, puzzle.goals()[0].robot), (Cell::new(6, 1), None));
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edits {
    /// These robots are moved, or added, all at once.
    pub robots: Vec<Robot>,
    /// Then these moves are played.
    pub after: Solution,
    /// If there are any, they replace the position's own goals.
    pub goals: Vec<GoalChoice>,
    /// Last come the moves of this round so far. Unlike `after`, they count for the turning rule.
    pub played: Solution,
}

impl Edits {
    /// The changed puzzle. It is an error if a robot has no room, a move is illegal, or a target is
    /// not on the board.
    pub fn apply(&self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        self.apply_by_rule(puzzle, false)
    }

    /// With `must_turn`, the moves of this round have to obey that rule.
    pub(crate) fn apply_by_rule(
        &self,
        mut puzzle: Puzzle,
        must_turn: bool,
    ) -> Result<Puzzle, Error> {
        if !self.robots.is_empty() {
            puzzle.set_robots(&self.robots)?;
        }
        if !self.after.moves().is_empty() {
            puzzle.play(&self.after)?;
        }
        if !self.goals.is_empty() {
            puzzle.set_goals(&self.goals)?;
        }
        puzzle.play_in_round(&self.played, must_turn)?;
        Ok(puzzle)
    }
}

impl Puzzle {
    /// Puts a robot on another free cell, or adds it. An error changes nothing.
    pub fn move_robot(&mut self, name: char, cell: Cell) -> Result<(), Error> {
        self.set_robots(&[Robot { name, cell }])
    }

    /// The same for several robots at once, so that they may take each other's cells.
    pub fn set_robots(&mut self, moved: &[Robot]) -> Result<(), Error> {
        let mut robots = self.robots.clone();
        for robot in moved {
            match robots.iter_mut().find(|old| old.name.eq_ignore_ascii_case(&robot.name)) {
                Some(old) => old.cell = robot.cell,
                None => robots.push(*robot),
            }
        }
        let mut changed = Self { robots: Vec::new(), ..self.clone() };
        robots.into_iter().try_for_each(|robot| changed.place_robot(robot.name, robot.cell))?;
        *self = changed;
        Ok(())
    }

    /// Plays moves, and leaves the robots where they end, for a new round. An error changes nothing.
    pub fn play(&mut self, moves: &Solution) -> Result<(), Error> {
        let mut game = Replay::without_turning_rule(self);
        game.play_all(moves)?;
        self.robots = game.robots().to_vec();
        self.round = Round::default();
        Ok(())
    }

    /// The same within the round, so that the moves count for the turning rule.
    pub(crate) fn play_in_round(&mut self, moves: &Solution, must_turn: bool) -> Result<(), Error> {
        if moves.moves().is_empty() {
            return Ok(());
        }
        let mut game = Replay::new(self, must_turn)?;
        let played = game.play_all(moves)?;
        let robots = game.robots().to_vec();
        let before = std::mem::replace(&mut self.robots, robots);
        if self.round.moves.is_empty() {
            self.round.start = before;
        }
        self.round.moves.extend(played);
        Ok(())
    }

    /// Takes apart what a file's `# page:` line has added: the start of the round, the moves that have
    /// been played from it, and whether the turning rule holds.
    pub fn into_round(mut self) -> (Self, Vec<Move>, bool) {
        let Round { start, moves } = std::mem::take(&mut self.round);
        if !moves.is_empty() {
            self.robots = start;
        }
        let must_turn = std::mem::take(&mut self.must_turn);
        (self, moves.into_iter().map(|(step, _)| step).collect(), must_turn)
    }

    /// Replaces the goals. An error changes nothing.
    pub fn set_goals(&mut self, goals: &[GoalChoice]) -> Result<(), Error> {
        let mut changed = Self { goals: Vec::new(), round: Round::default(), ..self.clone() };
        for &choice in goals {
            let Goal { robot, cell } = self.goal_of(choice)?;
            changed.place_goal(robot, cell)?;
        }
        *self = changed;
        Ok(())
    }

    /// Each printed target as a goal: by its name, or by its cell if the board has it twice or its robot
    /// has no colour. It is an error if there are none.
    pub fn target_goals(&self) -> Result<Vec<GoalChoice>, Error> {
        let has_name = |robot: Option<char>| robot.is_none() || colour_index(robot).is_some();
        let choice = |robot, shape, cell| match GoalChoice::Printed(robot, shape) {
            named if has_name(robot) && self.goal_of(named).is_ok() => named,
            _ => GoalChoice::At(robot, cell),
        };
        let goals: Vec<_> =
            self.targets().iter().map(|it| choice(it.robot, it.shape, it.cell)).collect();
        if goals.is_empty() { Err(no_targets().into()) } else { Ok(goals) }
    }

    fn goal_of(&self, choice: GoalChoice) -> Checked<Goal> {
        let (robot, shape, targets) = match choice {
            GoalChoice::At(robot, cell) => return Ok(Goal { robot, cell }),
            GoalChoice::Printed(robot, shape) => (robot, shape, self.targets()),
        };
        let mut named = targets.iter().filter(|it| (it.robot, it.shape) == (robot, shape));
        match (named.next(), named.count()) {
            (Some(target), 0) => Ok(Goal { robot, cell: target.cell }),
            _ if targets.is_empty() => Err(no_targets()),
            (None, _) => Err(Fault::new(format!("this board has no {choice}"))),
            _ => Err(Fault::new(format!("this board has more than one {choice}")).help(BY_CELL)),
        }
    }
}

const BY_CELL: &str = "give the goal by its row and column, such as `R=3,5`";

fn no_targets() -> Box<Fault> {
    Fault::new("this board has no printed targets: its walls are not those of the game's tiles")
        .help(BY_CELL)
}

fn colour(word: &str) -> Option<char> {
    COLOUR_NAMES.iter().position(|name| word.eq_ignore_ascii_case(name)).map(|index| COLOURS[index])
}

/// Reads `R=3,5`, `red=3,5` or `any=3,5`.
fn placing(text: &str) -> Option<(Option<char>, Cell)> {
    let (name, cell) = text.split_once('=').map(|(name, cell)| (name.trim(), cell))?;
    let (row, col) = cell.split_once(',')?;
    let letter =
        name.parse().ok().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase());
    let robot = letter.or_else(|| colour(name));
    let cell = Cell::clamped(whole_number(row.trim())?, whole_number(col.trim())?);
    (robot.is_some() || name.eq_ignore_ascii_case("any")).then_some((robot, cell))
}

impl FromStr for Robot {
    type Err = Error;

    /// Reads `R=3,5`: the letter, the row and the column.
    fn from_str(text: &str) -> Result<Self, Error> {
        let robot = placing(text).and_then(|(name, cell)| Some(Self { name: name?, cell }));
        let misread = || Fault::new(format!("{} places no robot", quote(text)));
        Ok(robot
            .ok_or_else(|| misread().help("write its letter, row and column, such as `R=3,5`"))?)
    }
}

impl fmt::Display for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={},{}", self.name, self.cell.row, self.cell.col)
    }
}

impl FromStr for GoalChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let printed = || match text.trim().split_once(['-', '_', ' ']) {
            Some((name, shape)) => Some(Self::Printed(Some(colour(name)?), shape.parse().ok()?)),
            None => text
                .trim()
                .eq_ignore_ascii_case("vortex")
                .then_some(Self::Printed(None, Shape::Vortex)),
        };
        let goal = placing(text).map(|(robot, cell)| Self::At(robot, cell)).or_else(printed);
        let help =
            "write `R=3,5` or `any=3,5`, or a printed target such as `red-triangle` or `vortex`";
        Ok(goal.ok_or_else(|| Fault::new(format!("{} is no goal", quote(text))).help(help))?)
    }
}

impl fmt::Display for GoalChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::At(Some(name), cell) => Robot { name, cell }.fmt(f),
            Self::At(None, cell) => write!(f, "any={},{}", cell.row, cell.col),
            Self::Printed(robot, shape) => write_name(robot, shape, f),
        }
    }
}
