//! The size of a maze, and the numbering of its cells.

use crate::Direction;
use crate::error::{Checked, Fault};

/// 16,384 × 16,384. A cell's number and three flags must fit in 32 bits.
const MAX_CELLS: u64 = 1 << 28;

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

    /// The south and east sides that are not on the border.
    pub fn inner_sides(self) -> impl Iterator<Item = (u32, Direction)> {
        let south = (0..self.cells() - self.cols).map(|cell| (cell, Direction::South));
        let row = move |row| {
            (row * self.cols..(row + 1) * self.cols - 1).map(|cell| (cell, Direction::East))
        };
        south.chain((0..self.rows).flat_map(row))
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
