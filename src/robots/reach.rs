//! How soon one robot can rest on each cell.

use std::sync::Arc;

use super::search::{self, Tuning};
use super::{Cell, Options, Puzzle};
use crate::error::Fault;
use crate::limits::{Budget, Charge};
use crate::{Error, Limits, Stop};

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

impl Puzzle {
    /// Maps how soon `robot` can rest on each cell. Goals play no part, so of the options only
    /// [`Options::max_moves`] does. It is an error if there is no such robot.
    ///
    /// ```
    /// use ricochet::Limits;
    /// use ricochet::robots::{Options, Puzzle, Reach};
    ///
    /// let puzzle: Puzzle = "1 3  robot A 1 1".parse()?;
    /// let map = puzzle.reach('A', &Options::new(), &Limits::new())?;
    /// assert_eq!(map.rows().next().unwrap(), [Reach::Moves(0), Reach::Never, Reach::Moves(1)]);
    /// # Ok::<(), ricochet::Error>(())
    /// ```
    pub fn reach(
        &self,
        robot: char,
        options: &Options,
        limits: &Limits,
    ) -> Result<ReachMap, Error> {
        let missing = || Fault::new(format!("the puzzle has no robot {robot}"));
        let index = self.index_of(robot.to_ascii_uppercase()).ok_or_else(missing)?;
        Ok(search::reach(self, &self.robots[index..=index], options, limits, &Tuning::default()))
    }

    /// Maps how soon some robot, whichever is first, can rest on each cell.
    pub fn reach_of_any(&self, options: &Options, limits: &Limits) -> Result<ReachMap, Error> {
        if self.robots.is_empty() {
            return Err(Fault::new("the puzzle has no robots").into());
        }
        Ok(search::reach(self, &self.robots, options, limits, &Tuning::default()))
    }
}
