//! The facts of a PDDL problem, and whether they describe a board of this game.
//!
//! In the domain, a robot steps only where `next` leads, into a cell that is `free`, unless its own cell is
//! `blocked` that way. A problem can say things that no board has, such as a wall with one side. A planner
//! would then give another answer, so such a problem is refused.

use super::brackets::{Items, head};
use crate::error::{Checked, Fault};
use crate::limits::{Budget, Charge};
use crate::robots::{Cell, Puzzle};
use crate::text::{quote, without_prefix};
use crate::{Direction, Stop};

/// With these, a plan's cost is its number of moves.
const COSTS: [(&str, f64); 4] =
    [("total-cost", 0.0), ("go-cost", 1.0), ("step-cost", 0.0), ("stop-cost", 0.0)];

#[derive(Clone, Copy)]
pub(super) enum Fact {
    At(char, Cell),
    Blocked(Cell, Direction),
    Next(Cell, Direction),
    Free(Cell),
    NothingIsMoving,
    UsualCost,
}

impl Fact {
    pub fn read(text: &str) -> Checked<Self> {
        let misread = |word: &str, form: &str| {
            Fault::new(format!("expected {form}, but found {}", quote(word)))
        };
        let cell = |word| cell(word).ok_or_else(|| misread(word, "a cell such as `cell-3-5`"));
        let way = |word| Direction::from_word(word).ok_or_else(|| misread(word, "a direction"));
        let mut words = Items::of(text);
        let predicate = words.next().unwrap_or(text);
        let is = |name: &str| predicate.eq_ignore_ascii_case(name);
        match [words.next(), words.next(), words.next(), words.next()] {
            [Some(from), Some(to), Some(side), None] if is("next") => {
                let (from, side) = (cell(from)?, way(side)?);
                let is_neighbour = from.toward(side) == cell(to)?;
                is_neighbour.then_some(Self::Next(from, side)).ok_or_else(|| {
                    Fault::new(format!("{} is not the cell {side} of {}", quote(to), name(from)))
                })
            }
            [Some(at), None, ..] if is("free") => Ok(Self::Free(cell(at)?)),
            [Some(at), Some(side), None, _] if is("blocked") => {
                Ok(Self::Blocked(cell(at)?, way(side)?))
            }
            [Some(robot), Some(at), None, _] if is("at") => {
                let unknown = || misread(robot, "a robot from `robot-1` to `robot-26`");
                Ok(Self::At(robot_letter(robot).ok_or_else(unknown)?, cell(at)?))
            }
            [None, ..] if is("nothing-is-moving") => Ok(Self::NothingIsMoving),
            [Some(cost), Some(value), None, _] if is("=") => {
                let cost = head(cost).unwrap_or(cost).to_ascii_lowercase();
                let is_usual = value.parse().is_ok_and(|value| COSTS.contains(&(&cost, value)));
                is_usual.then_some(Self::UsualCost).ok_or_else(|| {
                    Fault::new("with this cost, the cheapest plan need not have the fewest moves")
                        .help("`go-cost` must be 1, and the other costs 0")
                })
            }
            _ => Err(misread(text, "a fact of the ricochet-robots domain")),
        }
    }
}

/// What the start says of each cell: a bit for each direction's `next`, one for each `blocked`, and `free`.
pub(super) struct CellFacts {
    bits: Vec<u16>,
    is_at_rest: bool,
    _charge: Charge,
}

const FREE: u16 = 1 << 8;

fn next(side: Direction) -> u16 {
    1 << side as u16
}

fn blocked(side: Direction) -> u16 {
    next(side) << 4
}

impl CellFacts {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Stop> {
        let cells = puzzle.rows() as usize * puzzle.cols() as usize;
        let _charge = budget.charge(cells * size_of::<u16>())?;
        Ok(Self { bits: vec![0; cells], is_at_rest: false, _charge })
    }

    pub fn note(&mut self, puzzle: &Puzzle, fact: Fact) -> Checked<()> {
        self.is_at_rest |= matches!(fact, Fact::NothingIsMoving);
        let (cell, bit) = match fact {
            Fact::Next(cell, side) => {
                puzzle.board.check_cell(cell.toward(side), "the next cell")?;
                (cell, next(side))
            }
            Fact::Blocked(cell, side) => (cell, blocked(side)),
            Fact::Free(cell) => (cell, FREE),
            Fact::At(..) | Fact::NothingIsMoving | Fact::UsualCost => return Ok(()),
        };
        puzzle.board.check_cell(cell, "the cell")?;
        self.bits[puzzle.board.index(cell)] |= bit;
        Ok(())
    }

    /// Holds one fact against all the others, once they have been noted.
    pub fn check_fact(&self, puzzle: &Puzzle, fact: Fact) -> Checked<()> {
        match fact {
            Fact::Blocked(cell, side) if puzzle.board.contains(cell.toward(side)) => {
                let (beyond, back) = (cell.toward(side), side.opposite());
                if !self.has(puzzle, beyond, blocked(back)) {
                    return Err(Fault::new("this wall has only one side")
                        .help(format!("add `(blocked {} {back})`", name(beyond))));
                }
            }
            Fact::Free(cell) if has_robot(puzzle, cell) => {
                return Err(Fault::new(
                    "a robot stands on this cell, and others could pass through it",
                )
                .help("a robot's cell is not `free`"));
            }
            _ => {}
        }
        Ok(())
    }

    /// Fails on the first fact that a board would have, and the start lacks.
    pub fn check_is_whole(&self, puzzle: &Puzzle) -> Checked<()> {
        let lacks = |fact: String| Err(Fault::new(format!("the start lacks `{fact}`")));
        for cell in puzzle.cells() {
            let mut open_sides =
                Direction::ALL.into_iter().filter(|&it| !self.has(puzzle, cell, blocked(it)));
            let can_be_entered = open_sides.clone().next().is_some();
            match open_sides.find(|&side| !self.has(puzzle, cell, next(side))) {
                Some(side) if puzzle.board.contains(cell.toward(side)) => {
                    return lacks(format!(
                        "(next {} {} {side})",
                        name(cell),
                        name(cell.toward(side))
                    ));
                }
                Some(side) => return lacks(format!("(blocked {} {side})", name(cell))),
                None if can_be_entered
                    && !self.has(puzzle, cell, FREE)
                    && !has_robot(puzzle, cell) =>
                {
                    return lacks(format!("(free {})", name(cell)));
                }
                None => {}
            }
        }
        if self.is_at_rest { Ok(()) } else { lacks("(nothing-is-moving)".into()) }
    }

    fn has(&self, puzzle: &Puzzle, cell: Cell, bit: u16) -> bool {
        self.bits[puzzle.board.index(cell)] & bit != 0
    }
}

fn has_robot(puzzle: &Puzzle, cell: Cell) -> bool {
    puzzle.robots().iter().any(|robot| robot.cell == cell)
}

/// `robot-1` is A, and so on.
pub(crate) fn robot_letter(name: &str) -> Option<char> {
    let number: usize = without_prefix(name, "robot-")?.parse().ok()?;
    ('A'..='Z').nth(number.checked_sub(1)?)
}

/// `cell-X-Y` is a column and a row, from 1.
pub(super) fn cell(name: &str) -> Option<Cell> {
    let (col, row) = without_prefix(name, "cell-")?.split_once('-')?;
    let [row, col] = [row, col].map(|it| it.parse().ok().filter(|it| (1..u32::MAX).contains(it)));
    Some(Cell::new(row?, col?))
}

pub(crate) fn name(cell: Cell) -> String {
    format!("cell-{}-{}", cell.col, cell.row)
}
