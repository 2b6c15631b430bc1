//! How soon one robot can rest on each cell.

use super::search::{self, Tuning};
use super::{Cell, Options, Puzzle};
use crate::error::Fault;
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

/// A [`Reach`] for every cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReachMap {
    cells: Vec<Reach>,
    cols: usize,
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
        self.cells.chunks(self.cols)
    }

    pub(super) fn open(puzzle: &Puzzle) -> Self {
        let cols = puzzle.cols() as usize;
        let cells = vec![Reach::Open; puzzle.rows() as usize * cols];
        Self { cells, cols, stop: None, states: 0, peak_bytes: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.cells)
    }

    pub(super) fn get(&self, cell: Cell) -> Reach {
        self.cells[self.index(cell)]
    }

    pub(super) fn set(&mut self, cell: Cell, reach: Reach) {
        let index = self.index(cell);
        self.cells[index] = reach;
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
        Ok(search::reach(self, self.robots[index], options, limits, &Tuning::default()))
    }
}
