//! A puzzle, and the rules that keep it well formed whichever format it came from.

use std::sync::Arc;

use super::board::{Barrier, Board, Cell, Lean};
use super::{Move, Target};
use crate::error::{Checked, Fault};
use crate::{Direction, Error};

/// A robot and the cell on which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Robot {
    /// A capital letter.
    pub name: char,
    /// Where it starts.
    pub cell: Cell,
}

impl Robot {
    /// The robot of this letter, on this cell.
    pub const fn new(name: char, cell: Cell) -> Self {
        Self { name: name.to_ascii_uppercase(), cell }
    }
}

/// A cell on which a robot must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Goal {
    /// The robot that must rest here, or `None` if any may.
    pub robot: Option<char>,
    /// Where the goal is.
    pub cell: Cell,
}

impl Goal {
    pub(crate) fn accepts(self, robot: char) -> bool {
        self.robot.is_none_or(|name| name == robot)
    }
}

/// The moves that have led to a position within one round of the game, for the turning rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Round {
    /// Where the robots stood before the first of them.
    pub start: Vec<Robot>,
    /// Each with the axis along which its robot came to rest. Only a barrier makes that differ from
    /// the one along which it set off.
    pub moves: Vec<(Move, usize)>,
}

/// A board with robots and goals. It is solved when every goal has its robot, all at once.
///
/// Build one in code, or [`parse`](str::parse) it from any of the supported formats.
/// Its [`Display`](std::fmt::Display) form is the project's own text format.
///
/// ```
/// use ricochet::Direction;
/// use ricochet::robots::{Cell, Puzzle};
///
/// let mut puzzle = Puzzle::new(4, 7)?;
/// puzzle.add_robot('A', Cell::new(2, 3))?;
/// puzzle.add_wall(Cell::new(2, 3), Direction::East)?;
/// puzzle.add_goal(None, Cell::new(4, 7))?;
///
/// assert_eq!(puzzle, "4 7  robot A 2 3  vertical_wall 2 3.5  goal any 4 7".parse()?);
/// assert!(puzzle.add_robot('B', Cell::new(2, 3)).is_err());
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Copies share it until one of them changes it.
    pub(crate) board: Arc<Board>,
    pub(crate) robots: Vec<Robot>,
    pub(crate) goals: Vec<Goal>,
    /// The printed targets that its file has listed.
    pub(crate) listed_targets: Vec<Target>,
    /// Whether its file says that it is played by the turning rule.
    pub(crate) must_turn: bool,
    /// Any change to the position begins a new one.
    pub(crate) round: Round,
}

impl Puzzle {
    /// An empty board with a walled border. It may have from 1 to 67,108,864 cells.
    pub fn new(rows: u32, cols: u32) -> Result<Self, Error> {
        Ok(Self::empty(rows.into(), cols.into())?)
    }

    /// Places a robot, named by a letter of either case, on a free cell.
    pub fn add_robot(&mut self, name: char, cell: Cell) -> Result<(), Error> {
        Ok(self.place_robot(name, cell)?)
    }

    /// Adds a goal for a robot that is already placed, or with `None` for any robot.
    pub fn add_goal(&mut self, robot: Option<char>, cell: Cell) -> Result<(), Error> {
        Ok(self.place_goal(robot, cell)?)
    }

    /// Walls one side of a cell. A wall that is already there, as on the border, changes nothing.
    pub fn add_wall(&mut self, cell: Cell, side: Direction) -> Result<(), Error> {
        Ok(self.place_wall(cell, side)?)
    }

    /// Opens one side of a cell. The border stays as it is.
    pub fn remove_wall(&mut self, cell: Cell, side: Direction) {
        self.board_mut().remove_wall(cell, side);
    }

    /// Takes a robot off the board, with its goals.
    pub fn remove_robot(&mut self, name: char) {
        self.round = Round::default();
        self.robots.retain(|robot| robot.name != name.to_ascii_uppercase());
        self.goals.retain(|goal| goal.robot != Some(name.to_ascii_uppercase()));
    }

    /// Adds a diagonal barrier that lets `robot` through and turns all others.
    pub fn add_barrier(&mut self, robot: char, cell: Cell, lean: Lean) -> Result<(), Error> {
        Ok(self.place_barrier(robot, cell, lean)?)
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.board.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.board.cols
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.board.cells()
    }

    /// The robots, in the order in which they were placed.
    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    /// The goals, in the order in which they were added.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// Whether that side of the cell is walled. The border is, and so is all beyond it.
    pub fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        self.board.has_wall(cell, side)
    }

    /// The barrier on a cell, if it has one.
    pub fn barrier(&self, cell: Cell) -> Option<Barrier> {
        self.board.barriers.get(&cell).copied()
    }

    pub(crate) fn empty(rows: u64, cols: u64) -> Checked<Self> {
        Ok(Self::of_parts(Board::new(rows, cols)?, Vec::new(), Vec::new()))
    }

    /// The robots and the goals must fit the board and each other.
    pub(crate) fn of_parts(board: Board, robots: Vec<Robot>, goals: Vec<Goal>) -> Self {
        Self {
            board: board.into(),
            robots,
            goals,
            listed_targets: Vec::new(),
            must_turn: false,
            round: Round::default(),
        }
    }

    /// The board, to be changed.
    pub(crate) fn board_mut(&mut self) -> &mut Board {
        self.round = Round::default();
        let board = Arc::make_mut(&mut self.board);
        board.slide_ends = Default::default();
        board
    }

    pub(crate) fn place_robot(&mut self, name: char, cell: Cell) -> Checked<()> {
        let name = letter(name)?;
        self.board.check_cell(cell, format_args!("robot {name}"))?;
        if let Some(twin) = self.robots.iter().find(|robot| robot.name == name) {
            return Err(Fault::new(format!("the letter {name} is used twice"))
                .help(format!("robot {name} is already at {}; pick another letter", twin.cell)));
        }
        self.check_free(cell, format_args!("robot {name}"))?;
        self.robots.push(Robot { name, cell });
        self.round = Round::default();
        Ok(())
    }

    pub(crate) fn place_goal(&mut self, robot: Option<char>, cell: Cell) -> Checked<()> {
        let robot = robot.map(letter).transpose()?;
        self.board.check_cell(cell, "the goal")?;
        if let Some(name) = robot.filter(|&name| self.index_of(name).is_none()) {
            return Err(Fault::new(format!("the goal is for robot {name}, which is missing"))
                .help(format!("add robot {name}, or give the goal to another robot or to `any`")));
        }
        self.goals.push(Goal { robot, cell });
        self.round = Round::default();
        Ok(())
    }

    pub(crate) fn place_wall(&mut self, cell: Cell, side: Direction) -> Checked<()> {
        self.board.check_cell(cell, "the wall")?;
        self.board_mut().add_wall(cell, side);
        Ok(())
    }

    pub(crate) fn place_barrier(&mut self, robot: char, cell: Cell, lean: Lean) -> Checked<()> {
        let barrier = Barrier { robot: letter(robot)?, lean };
        self.board.check_cell(cell, "the barrier")?;
        if self.barrier(cell) != Some(barrier) {
            self.check_free(cell, format_args!("a barrier"))?;
            self.board_mut().barriers.insert(cell, barrier);
        }
        Ok(())
    }

    pub(crate) fn list_target(&mut self, target: Target) -> Checked<()> {
        /// The printed board has 17.
        const MOST_TARGETS: usize = 1024;
        self.board.check_cell(target.cell, "the target")?;
        if self.listed_targets.len() == MOST_TARGETS {
            return Err(Fault::new(format!("the limit is {MOST_TARGETS} targets")));
        }
        self.listed_targets.push(target);
        Ok(())
    }

    pub(crate) fn index_of(&self, name: char) -> Option<usize> {
        self.robots.iter().position(|robot| robot.name == name)
    }

    /// The turning rule speaks of one goal, and means nothing with more or fewer.
    pub(crate) fn check_turning_rule(&self, must_turn: bool) -> Checked<()> {
        match self.goals.len() {
            goals if must_turn && goals != 1 => Err(Fault::new(format!(
                "the turning rule needs exactly one goal, and this puzzle has {goals}"
            ))),
            _ => Ok(()),
        }
    }

    /// A puzzle without a goal has nothing to solve. Mostly its file has been cut short.
    pub(crate) fn check_has_goal(&self) -> Checked<()> {
        if !self.goals.is_empty() {
            return Ok(());
        }
        Err(match self.targets().first() {
            Some(target) => Fault::new("this board has printed targets, but no goal")
                .help(format!("choose one, as in `--goal {target}`")),
            None => Fault::new("the puzzle has no goal")
                .help("is its file cut short? A goal is written like `goal A 3 6`"),
        })
    }

    fn check_free(&self, cell: Cell, newcomer: std::fmt::Arguments) -> Checked<()> {
        let holder = match self.robots.iter().find(|robot| robot.cell == cell) {
            Some(robot) => format!("robot {}", robot.name),
            None if self.barrier(cell).is_some() => "a barrier".into(),
            None => return Ok(()),
        };
        Err(Fault::new(format!("{newcomer} and {holder} are on one cell, at {cell}"))
            .help("move one of them"))
    }
}

fn letter(name: char) -> Checked<char> {
    let fault = || Fault::new(format!("a robot's name is a letter from A to Z, not {name:?}"));
    name.is_ascii_alphabetic().then(|| name.to_ascii_uppercase()).ok_or_else(fault)
}
