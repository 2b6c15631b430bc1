//! A maze in one byte a cell: two bits for the wall on each side.

use std::fmt;

use super::search::SharedDeadEnds;
use crate::error::{Checked, Fault};
use crate::hardware::zeroed_table;
use crate::limits::{Budget, Charge};
use crate::{Direction, Error, Limits};

/// 16,384 × 16,384. A cell's number and three flags must fit in 32 bits.
const MAX_CELLS: u64 = 1 << 28;

/// What stands between two neighbouring cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wall {
    /// Carbon fibre, which nothing breaks. Every pair that a file does not list has it.
    Carbon,
    /// No wall.
    None,
    /// Broken at the query's brick cost.
    Brick,
    /// Broken at the query's adobe cost.
    Adobe,
}

impl Wall {
    /// The walls that a file can list.
    pub(super) const LISTED: [Self; 3] = [Self::None, Self::Brick, Self::Adobe];
    /// The bits of one side, before they are [shifted](Self::shift).
    pub(super) const BITS: u8 = 0b11;

    /// Its word in files and in output.
    pub const fn name(self) -> &'static str {
        ["carbon", "none", "brick", "adobe"][self as usize]
    }

    /// Where a cell's byte keeps one side.
    pub(super) const fn shift(side: Direction) -> u32 {
        2 * side as u32
    }

    pub(super) const fn on_side(sides: u8, side: Direction) -> Self {
        [Self::Carbon, Self::None, Self::Brick, Self::Adobe]
            [(sides >> Self::shift(side) & Self::BITS) as usize]
    }
}

impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The size of a maze, and what follows from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub rows: u32,
    pub cols: u32,
}

impl Shape {
    pub fn new(rows: u64, cols: u64) -> Checked<Self> {
        if rows == 0 || cols == 0 {
            Err(Fault::new("a maze needs at least one row and one column"))
        } else if rows.saturating_mul(cols) > MAX_CELLS {
            Err(Fault::new(format!("a maze of {rows} by {cols} is too large"))
                .help(format!("the limit is {MAX_CELLS} cells, such as 16384 by 16384")))
        } else {
            Ok(Self { rows: rows as u32, cols: cols as u32 })
        }
    }

    pub fn cells(self) -> u32 {
        self.rows * self.cols
    }

    pub fn check_cell(self, cell: u64, what: &str) -> Checked<u32> {
        u32::try_from(cell).ok().filter(|&cell| cell < self.cells()).ok_or_else(|| {
            Fault::new(format!("{what} {cell} is out of range"))
                .help(format!("this maze's cells run from 0 to {}", self.cells() - 1))
        })
    }

    /// The cell beyond one side, which must not be on the border.
    pub fn toward(self, cell: u32, side: Direction) -> u32 {
        cell.wrapping_add(side.step(self.cols))
    }

    pub fn has_neighbour(self, cell: u32, side: Direction) -> bool {
        match side {
            Direction::North => cell >= self.cols,
            Direction::South => cell + self.cols < self.cells(),
            Direction::East => !(cell + 1).is_multiple_of(self.cols),
            Direction::West => !cell.is_multiple_of(self.cols),
        }
    }

    /// The lower of two neighbours, and its side that faces the other: south or east.
    pub fn pair(self, a: u64, b: u64) -> Checked<(u32, Direction)> {
        let (a, b) = (self.check_cell(a, "cell")?, self.check_cell(b, "cell")?);
        let (low, high) = (a.min(b), a.max(b));
        let leads_there =
            |&side: &Direction| self.toward(low, side) == high && self.has_neighbour(low, side);
        let side = [Direction::South, Direction::East].into_iter().find(leads_there);
        side.map(|side| (low, side)).ok_or_else(|| {
            Fault::new(format!("cells {a} and {b} are not adjacent")).help(if high - low == 1 {
                format!("cell {low} ends one row and cell {high} starts the next")
            } else {
                format!("neighbours differ by 1 along a row, or by {} along a column", self.cols)
            })
        })
    }
}

/// A grid of cells, numbered from 0 row by row, with a [`Wall`] between each two neighbours.
///
/// Build one in code, [`parse`](str::parse) it, or read it through [`Input`](crate::Input).
/// Its [`Display`](fmt::Display) form is the project's own text format.
#[derive(Debug)]
pub struct Maze {
    pub(super) shape: Shape,
    /// A byte for each cell, and three of padding for the vector code.
    pub(super) sides: Vec<u8>,
    /// Which cells of a map are solid. Empty for any other maze.
    pub(super) solid: Vec<bool>,
    pub(super) dead_ends: SharedDeadEnds,
    pub(super) charge: Charge,
}

impl Maze {
    /// A maze without openings. It may have from 1 to 268,435,456 cells.
    pub fn new(rows: u32, cols: u32) -> Result<Self, Error> {
        let limits = Limits::new().threads(1);
        Self::closed(Shape::new(rows.into(), cols.into())?, &Budget::start(&limits))
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.shape.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.shape.cols
    }

    /// The wall on one side of a cell. The border is carbon fibre, and so is all beyond it.
    pub fn wall(&self, cell: u32, side: Direction) -> Wall {
        self.sides.get(cell as usize).map_or(Wall::Carbon, |&sides| Wall::on_side(sides, side))
    }

    /// Whether this is a solid cell of a Moving AI map, where no path starts or ends.
    pub fn is_solid(&self, cell: u32) -> bool {
        self.solid.get(cell as usize).is_some_and(|&solid| solid)
    }

    /// Sets the wall between two adjacent cells, given in either order.
    pub fn set_wall(&mut self, a: u32, b: u32, wall: Wall) -> Result<(), Error> {
        let (cell, side) = self.shape.pair(a.into(), b.into())?;
        if self.is_solid(a) || self.is_solid(b) {
            return Err(Fault::new(format!("cell {a} or cell {b} is solid")).into());
        }
        self.put(cell, side, wall);
        self.dead_ends = SharedDeadEnds::default();
        Ok(())
    }

    pub(super) fn closed(shape: Shape, budget: &Budget) -> Result<Self, Error> {
        let bytes = shape.cells() as usize + 3;
        let charge = budget.charge(bytes)?;
        let (solid, dead_ends) = Default::default();
        Ok(Self { shape, sides: zeroed_table(bytes), solid, dead_ends, charge })
    }

    /// Sets a side that is not on the border, in both of its cells.
    pub(super) fn put(&mut self, cell: u32, side: Direction, wall: Wall) {
        for (cell, side) in [(cell, side), (self.shape.toward(cell, side), side.opposite())] {
            let sides = &mut self.sides[cell as usize];
            *sides =
                *sides & !(Wall::BITS << Wall::shift(side)) | (wall as u8) << Wall::shift(side);
        }
    }

    /// Copies each cell's south and east walls to the cells beyond them. Readers set only those.
    pub(super) fn mirror(&mut self) {
        use Direction::{East, North, South, West};
        const BLOCK: usize = 4096;
        let cells = self.shape.cells() as usize;
        let mut before = [0; BLOCK];
        for (from, to, step) in [(South, North, self.cols() as usize), (East, West, 1)] {
            for start in (step..cells).step_by(BLOCK) {
                let len = BLOCK.min(cells - start);
                before[..len].copy_from_slice(&self.sides[start - step..][..len]);
                for (sides, &before) in self.sides[start..][..len].iter_mut().zip(&before) {
                    let wall = before >> Wall::shift(from) & Wall::BITS;
                    *sides |= wall << Wall::shift(to);
                }
            }
        }
    }
}
