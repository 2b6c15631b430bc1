//! How soon one robot can rest on each cell.

use std::sync::Arc;

use super::{Cell, Puzzle};

use crate::Stop;
use crate::limits::{Budget, Charge};

/// What is known of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The fewest moves, by any robots, after which the robot rests here.
    Moves(u32),
    /// It never does, or not within [`Options::max_moves`].
    Never,
    /// A limit was reached before this was settled.
    Open,
}

impl Reach {
    /// The number of moves, if there is one.
    pub fn moves(self) -> Option<u32> {
        if let Self::Moves(moves) = self { Some(moves) } else { None }
    }
}

/// A [`Reach`] for every cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReachMap {
    /// Without a charge, only two rows: an open one, and that of the start.
    cells: Vec<Reach>,
    charge: Option<Arc<Charge>>,
    rows: usize,
    cols: usize,
    start_row: usize,
    most_moves: u32,
    /// The limit that left cells open, if any did.
    pub stop: Option<Stop>,
    /// The states visited.
    pub states: u64,
    /// The most memory that the search held.
    pub peak_bytes: u64,
}

impl ReachMap {
    /// The cells, row by row.
    pub fn rows(&self) -> impl Iterator<Item = &[Reach]> {
        let is_whole = self.charge.is_some();
        let stored = move |row| if is_whole { row } else { usize::from(row == self.start_row) };
        (0..self.rows).map(move |row| &self.cells[stored(row) * self.cols..][..self.cols])
    }

    /// What it says of one cell, or `None` if that is off the board.
    pub fn at(&self, cell: super::Cell) -> Option<Reach> {
        let row = self.rows().nth(cell.row.checked_sub(1)? as usize)?;
        row.get(cell.col.checked_sub(1)? as usize).copied()
    }

    /// The highest value on the map.
    pub fn most_moves(&self) -> u32 {
        self.most_moves
    }

    /// A map on which only the start is known.
    pub(super) fn open(puzzle: &Puzzle, start: Cell) -> Self {
        let (rows, cols) = (puzzle.rows() as usize, puzzle.cols() as usize);
        let mut cells = vec![Reach::Open; 2 * cols];
        cells[cols + start.col as usize - 1] = Reach::Moves(0);
        let start_row = start.row as usize - 1;
        Self {
            cells,
            rows,
            cols,
            start_row,
            most_moves: 0,
            charge: None,
            stop: None,
            states: 0,
            peak_bytes: 0,
        }
    }

    /// Makes room for every cell, which must come before any is read or set.
    pub(super) fn allocate(&mut self, budget: &Budget) -> Result<(), Stop> {
        let charge = budget.charge(self.rows * self.cols * size_of::<Reach>())?;
        let mut cells = Vec::with_capacity(self.rows * self.cols);
        for (number, row) in self.rows().enumerate() {
            if number % 32 == 31 {
                budget.check()?;
            }
            cells.extend_from_slice(row);
        }
        (self.cells, self.charge) = (cells, Some(Arc::new(charge)));
        Ok(())
    }

    pub(super) fn get(&self, cell: Cell) -> Reach {
        self.cells[self.index(cell)]
    }

    pub(super) fn set(&mut self, cell: Cell, reach: Reach) {
        let index = self.index(cell);
        self.cells[index] = reach;
        self.most_moves = self.most_moves.max(reach.moves().unwrap_or(0));
    }

    pub(super) fn cells_mut(&mut self) -> impl Iterator<Item = (Cell, &mut Reach)> {
        (1..).zip(self.cells.chunks_mut(self.cols)).flat_map(|(row, cells)| {
            (1..).zip(cells).map(move |(col, reach)| (Cell::new(row, col), reach))
        })
    }

    /// The search is complete, so what is still open is never reached.
    pub(super) fn close(&mut self) {
        self.cells
            .iter_mut()
            .filter(|cell| **cell == Reach::Open)
            .for_each(|it| *it = Reach::Never);
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.row - 1) as usize * self.cols + (cell.col - 1) as usize
    }
}
