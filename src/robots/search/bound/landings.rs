//! The steps that every blocker table is built from.
//!
//! A table has a row for each cell of one robot. It is *seeded* with the cost of each stop that the
//! robot could slide to, and then *relaxed* over that robot's rook moves.

use fearless_simd::{dispatch, prelude::*};

use super::rows::{LINE, Rows, lower};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::Tuning;
use crate::robots::search::crossings::Crossings;
use crate::robots::search::grid::Grid;

/// The bytes for each cell in a pair table, or in a table of zones.
pub(super) fn row_bytes(grid: &Grid, tuning: &Tuning) -> usize {
    if tuning.has_pair_tables(grid) { grid.len().next_multiple_of(LINE) } else { LINE }
}

pub(super) struct Landings<'a> {
    pub grid: &'a Grid,
    pub tuning: &'a Tuning,
    budget: &'a Budget<'a>,
    crossings: Crossings,
}

impl<'a> Landings<'a> {
    pub fn new(grid: &'a Grid, budget: &'a Budget, tuning: &'a Tuning) -> Result<Self, Stop> {
        Ok(Self { grid, tuning, budget, crossings: Crossings::new(grid, budget)? })
    }

    pub fn blank(&self) -> Rows {
        Rows::new(self.grid.len(), row_bytes(self.grid, self.tuning))
    }

    pub fn relax(&self, table: &mut Rows) -> Result<(), Stop> {
        table.relax(self.tuning.level, &self.crossings, self.budget)
    }

    /// The rook distance between every two cells.
    pub fn distances_between(&self) -> Result<Rows, Stop> {
        let mut table = self.blank();
        (0..self.grid.len()).for_each(|cell| table.row_mut(cell)[cell] = 0);
        self.relax(&mut table).map(|()| table)
    }

    /// Seeds a table whose columns are the blocker's cells. The blocker pays for its way to the
    /// stop, and the `errand` of the cell on which it then stands.
    pub fn seed_by_blocker(
        &self,
        table: &mut Rows,
        onward: &[u8],
        between: &Rows,
        errand: impl Fn(usize) -> u8,
    ) {
        dispatch!(self.tuning.level, simd => self.seed(
            simd,
            table,
            onward,
            #[inline(always)]
            |costs, blocker, cost| {
                lower(simd, costs, between.row(blocker), cost.saturating_add(errand(blocker)));
            },
        ));
    }

    /// Seeds a table whose columns are the blockers' `zones`.
    pub fn seed_by_zone(&self, table: &mut Rows, onward: &[u8], zones: &[u8]) {
        dispatch!(self.tuning.level, simd => self.seed(simd, table, onward, |costs, blocker, cost| {
            let least = &mut costs[usize::from(zones[blocker])];
            *least = cost.min(*least);
        }));
    }

    /// Lowers each origin's costs to those through the stops ahead of it. `onward` is what is left
    /// to pay from each stop. `add_stop` lowers a row of costs, given the blocker's cell and the
    /// moves from the slide on.
    #[inline(always)]
    fn seed<S: Simd>(
        &self,
        simd: S,
        table: &mut Rows,
        onward: &[u8],
        add_stop: impl Fn(&mut [u8], usize, u8),
    ) {
        let mut costs = vec![0; table.width];
        for track in self.crossings.tracks.iter().flat_map(|track| track.both_ways()) {
            costs.fill(u8::MAX);
            let mut has_stop = false;
            for index in 2..track.len {
                let onward = onward[track.cell(index - 1)];
                if onward < u8::MAX {
                    add_stop(&mut costs, track.cell(index - 2), onward + 1);
                    has_stop = true;
                }
                if has_stop {
                    lower(simd, table.row_mut(track.cell(index)), &costs, 0);
                }
            }
        }
    }
}
