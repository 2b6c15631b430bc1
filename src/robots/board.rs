//! The fixed part of a puzzle: cells, walls and diagonal barriers.

use std::collections::BTreeMap;
use std::fmt;

use super::slides::SlideEnds;
use crate::Direction;
use crate::error::{Checked, Fault};

/// A square of the board. Row 1, column 1 is the upper left, as in puzzle files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 1.
    pub row: u32,
    /// The column, from 1.
    pub col: u32,
}

impl Cell {
    /// The cell in `row` and `col`, both from 1.
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// A cell from numbers that a file gave. Those too large stay off every board.
    pub(crate) fn clamped(row: u64, col: u64) -> Self {
        Self::new(row.try_into().unwrap_or(u32::MAX), col.try_into().unwrap_or(u32::MAX))
    }

    /// The neighbour, which may be off the board.
    pub(crate) fn toward(self, way: Direction) -> Self {
        self.moved(way, 1)
    }

    pub(super) fn moved(self, way: Direction, steps: u32) -> Self {
        let Self { row, col } = self;
        match way {
            Direction::North => Self::new(row - steps, col),
            Direction::South => Self::new(row + steps, col),
            Direction::East => Self::new(row, col + steps),
            Direction::West => Self::new(row, col - steps),
        }
    }

    /// The steps to `other`, if that lies straight ahead.
    pub(super) fn steps_to(self, other: Self, way: Direction) -> Option<u32> {
        let steps = match way {
            Direction::North => self.row.checked_sub(other.row),
            Direction::South => other.row.checked_sub(self.row),
            Direction::East => other.col.checked_sub(self.col),
            Direction::West => self.col.checked_sub(other.col),
        };
        steps.filter(|&steps| steps > 0 && self.moved(way, steps) == other)
    }
}

impl From<(u32, u32)> for Cell {
    fn from((row, col): (u32, u32)) -> Self {
        Self::new(row, col)
    }
}

impl From<Cell> for (u32, u32) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// Which way a barrier lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lean {
    /// `/`, which swaps north with east and south with west.
    Slash,
    /// `\`, which swaps north with west and south with east.
    Backslash,
}

impl Lean {
    /// `/` or `\`.
    pub const fn symbol(self) -> char {
        match self {
            Self::Slash => '/',
            Self::Backslash => '\\',
        }
    }
}

/// A diagonal barrier, which turns every robot but one. No robot rests on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Barrier {
    /// The robot that passes straight through.
    pub robot: char,
    /// Which way it lies.
    pub lean: Lean,
}

impl Barrier {
    /// The way in which `robot` leaves when it comes in heading `way`.
    pub(crate) fn deflect(self, robot: char, way: Direction) -> Direction {
        use Direction::{East, North, South, West};
        match self.lean {
            _ if robot == self.robot => way,
            Lean::Slash => [East, West, North, South][way as usize],
            Lean::Backslash => [West, East, South, North][way as usize],
        }
    }
}

/// 8192 × 8192. A padded cell number and the turning rule's flags must fit in 32 bits.
const MAX_CELLS: u64 = 1 << 26;

pub(crate) fn check_size(rows: u64, cols: u64) -> Checked<()> {
    if rows == 0 || cols == 0 {
        Err(Fault::new("a board needs at least one row and one column"))
    } else if rows.saturating_mul(cols) > MAX_CELLS {
        Err(Fault::new(format!("a board of {rows} by {cols} is too large"))
            .help(format!("the limit is {} cells, such as 8192 by 8192", MAX_CELLS)))
    } else {
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub rows: u32,
    pub cols: u32,
    /// Row by row, a bit for each direction. The border is implied, so that making a board
    /// touches no memory.
    inner_walls: Vec<u8>,
    pub barriers: BTreeMap<Cell, Barrier>,
    pub(super) slide_ends: SlideEnds,
}

impl Board {
    pub fn new(rows: u64, cols: u64) -> Checked<Self> {
        check_size(rows, cols)?;
        let inner_walls = vec![0; (rows * cols) as usize];
        let (barriers, slide_ends) = Default::default();
        Ok(Self { rows: rows as u32, cols: cols as u32, inner_walls, barriers, slide_ends })
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row) && (1..=self.cols).contains(&cell.col)
    }

    pub fn check_cell(&self, cell: Cell, what: impl fmt::Display) -> Checked<()> {
        if self.contains(cell) {
            return Ok(());
        }
        Err(Fault::new(format!("{what} is off the board, at {cell}"))
            .help(format!("rows run from 1 to {} and columns from 1 to {}", self.rows, self.cols)))
    }

    /// Whether a robot on `cell` cannot step in `way`. Beyond the board, all is wall.
    pub fn has_wall(&self, cell: Cell, way: Direction) -> bool {
        !self.contains(cell)
            || !self.contains(cell.toward(way))
            || self.inner_walls[self.index(cell)] >> way as u8 & 1 == 1
    }

    /// The steps from `from` up to the next wall, or onto the next barrier.
    pub(super) fn free_steps(&self, from: Cell, way: Direction) -> u32 {
        const LONGEST_WALK: u32 = 16;

        if self.has_wall(from, way) {
            return 0;
        }
        let is_end = |cell: Cell| self.has_wall(cell, way) || self.barriers.contains_key(&cell);
        let walked = (1..=LONGEST_WALK).find(|&steps| is_end(from.moved(way, steps)));
        walked.unwrap_or_else(|| match way.is_vertical() {
            true => self.slide_ends.steps(way, from.col, from.row, || {
                (1..=self.rows).filter(|&row| is_end(Cell { row, ..from })).collect()
            }),
            false => self.slide_ends.steps(way, from.row, from.col, || {
                (1..=self.cols).filter(|&col| is_end(Cell { col, ..from })).collect()
            }),
        })
    }

    /// The walls inside one row, from 0: a byte for each cell, and a bit for each direction.
    pub fn inner_walls_of_row(&self, row: usize) -> &[u8] {
        &self.inner_walls[row * self.cols as usize..][..self.cols as usize]
    }

    /// The share of the cells that have an inner wall on each axis, as an L-shaped corner does.
    pub fn corner_share(&self) -> f64 {
        let is_corner = |&&walls: &&u8| walls & 0b0011 != 0 && walls & 0b1100 != 0;
        self.inner_walls.iter().filter(is_corner).count() as f64 / self.inner_walls.len() as f64
    }

    /// Walls one side of `cell`. A wall on or beyond the border changes nothing.
    pub fn add_wall(&mut self, cell: Cell, way: Direction) {
        if !self.has_wall(cell, way) {
            let (here, there) = (self.index(cell), self.index(cell.toward(way)));
            self.inner_walls[here] |= 1 << way as u8;
            self.inner_walls[there] |= 1 << way.opposite() as u8;
        }
    }

    pub fn remove_wall(&mut self, cell: Cell, way: Direction) {
        if self.contains(cell) && self.contains(cell.toward(way)) {
            let (here, there) = (self.index(cell), self.index(cell.toward(way)));
            self.inner_walls[here] &= !(1 << way as u8);
            self.inner_walls[there] &= !(1 << way.opposite() as u8);
        }
    }

    /// The cells from `first` to `last`, as a board of their own.
    pub fn part(&self, first: Cell, last: Cell) -> Self {
        let (rows, cols) = (last.row + 1 - first.row, last.col + 1 - first.col);
        let row = |row| &self.inner_walls[self.index(Cell::new(row, first.col))..][..cols as usize];
        let inner_walls = (first.row..=last.row).flat_map(row).copied().collect();
        let moved = |(cell, &barrier): (&Cell, _)| {
            let (row, col) = (cell.row.checked_sub(first.row)?, cell.col.checked_sub(first.col)?);
            (row < rows && col < cols).then_some((Cell::new(row + 1, col + 1), barrier))
        };
        let barriers = self.barriers.iter().filter_map(moved).collect();
        Self { rows, cols, inner_walls, barriers, slide_ends: SlideEnds::default() }
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (1..=self.rows).flat_map(move |row| (1..=cols).map(move |col| Cell::new(row, col)))
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.row - 1) as usize * self.cols as usize + (cell.col - 1) as usize
    }
}
