//! The steps that every blocker table is built from.
//!
//! A table has a row for each cell of one robot. It is *seeded* with the cost of each stop that the
//! robot could slide to, and then *relaxed* over that robot's rook moves.

use std::sync::Arc;

use fearless_simd::prelude::*;

use super::rows::{Band, LINE, Rows, lower};
use crate::Stop;
use crate::hardware::dispatch;
use crate::limits::Budget;
use crate::robots::search::core::{Colour, Crossings, Game, Track};

/// Fewer are not worth waking a thread for.
const CELLS_PER_THREAD: usize = if cfg!(test) { 1 << 3 } else { 1 << 14 };

/// The bytes for each cell in a pair table, or in a table of zones.
pub fn row_bytes(game: &Game) -> usize {
    if game.is_small() { game.grid.len().next_multiple_of(LINE) } else { LINE }
}

pub struct Landings<'a> {
    pub game: &'a Game,
    pub budget: &'a Budget<'a>,
    /// The game's own, unless it has colours.
    crossings: Arc<Crossings>,
}

impl<'a> Landings<'a> {
    pub fn new(game: &'a Game, colour: Colour, budget: &'a Budget) -> Result<Self, Stop> {
        let grid = &game.grid;
        let crossings = match grid.has_colours() {
            false => game.crossings(budget)?.clone(),
            true => Arc::new(Crossings::bent(grid, colour, budget)?),
        };
        Ok(Self { game, budget, crossings })
    }

    pub fn blank(&self) -> Result<Rows, Stop> {
        Rows::new_within(self.game.grid.len(), row_bytes(self.game), self.budget)
    }

    /// A blank pair table with as many rows as its width, so that it can be transposed.
    pub fn square(&self) -> Rows {
        let width = row_bytes(self.game);
        Rows::new(width, width)
    }

    pub fn tracks(&self) -> &[Track] {
        &self.crossings.tracks
    }

    pub fn relax(&self, table: &mut Rows) -> Result<(), Stop> {
        table.relax(self.game.level(), &self.crossings, self.budget)
    }

    /// The rook distance between every two cells.
    pub fn distances_between(&self) -> Result<Rows, Stop> {
        let mut table = self.blank()?;
        (0..self.game.grid.len()).for_each(|cell| table.row_mut(cell)[cell] = 0);
        self.relax(&mut table).map(|()| table)
    }

    /// Seeds a table whose columns are the blocker's cells. The blocker pays for its way to the
    /// stop, and for its `way_home` from there.
    pub fn seed_by_blocker(
        &self,
        table: &mut Rows,
        onward: &[u8],
        between: &Rows,
        way_home: impl Fn(usize) -> u8 + Sync,
    ) -> Result<(), Stop> {
        table.for_each_band(table.width, self.budget, |whole| {
            dispatch!(self.game.level(), simd => self.seed(
                simd,
                whole,
                onward,
                #[inline(always)]
                |costs, blocker, cost| {
                    lower(simd, costs, between.row(blocker), cost.saturating_add(way_home(blocker)));
                },
            ));
        })
    }

    /// Seeds a table whose columns are the blockers' `zones`. Each thread has one band, since a track that
    /// lies in two is followed twice.
    pub fn seed_by_zone(&self, table: &mut Rows, onward: &[u8], zones: &[u8]) -> Result<(), Stop> {
        let cells = zones.len().div_ceil(self.budget.idle_threads()).max(CELLS_PER_THREAD);
        table.for_each_band(cells, self.budget, |band| {
            dispatch!(self.game.level(), simd => self.seed(simd, band, onward, |costs, blocker, cost| {
                let least = &mut costs[usize::from(zones[blocker])];
                *least = cost.min(*least);
            }));
        })
    }

    /// Lowers each origin's costs to those through the stops ahead of it. `onward` is what is left
    /// to pay from each stop. `add_stop` lowers a row of costs, given the blocker's cell and the
    /// moves from the slide on.
    #[inline(always)]
    fn seed<S: Simd>(
        &self,
        simd: S,
        band: Band,
        onward: &[u8],
        add_stop: impl Fn(&mut [u8], usize, u8),
    ) {
        let Crossings { tracks, networks, courses, .. } = &*self.crossings;
        let (mut costs, own) = (vec![0; band.width], band.cells());
        let mut seeder = Seeder { band, onward, costs: &mut costs, add_stop };
        if courses.is_empty() {
            // If it is stopped, the table's next step fails at once.
            let goes_on = |&(turn, track): &(usize, &Track)| {
                (track.len < 256 && turn % 256 < 255) || self.budget.check().is_ok()
            };
            let is_own = |track: &&Track| {
                let [first, last] = track.ends().map(|cell| cell as usize);
                first < own.end && last >= own.start
            };
            let tracks = tracks.iter().filter(is_own).enumerate().take_while(goes_on);
            for track in tracks.flat_map(|it| it.1.both_ways()) {
                seeder.along(simd, track.len as usize, |index| track.cell(index as u32));
            }
        }
        for network in networks {
            seeder.throughout(simd, network);
        }
        for cells in courses {
            seeder.along(simd, cells.len(), |index| cells[index] as usize);
            seeder.along(simd, cells.len(), |index| cells[cells.len() - 1 - index] as usize);
        }
    }
}

struct Seeder<'a, F> {
    band: Band<'a>,
    onward: &'a [u8],
    costs: &'a mut [u8],
    add_stop: F,
}

impl<F: Fn(&mut [u8], usize, u8)> Seeder<'_, F> {
    /// Seeds the slides from every cell of a network to every stop in it.
    #[inline(always)]
    fn throughout<S: Simd>(&mut self, simd: S, network: &[Track]) {
        self.costs.fill(u8::MAX);
        for track in network.iter().flat_map(|track| track.both_ways()) {
            for index in 2..track.len {
                let onward = self.onward[track.cell(index - 1)];
                (self.add_stop)(self.costs, track.cell(index - 2), onward.saturating_add(1));
            }
        }
        for cell in network.iter().flat_map(|track| track.cells()) {
            if let Some(row) = self.band.row_mut(cell) {
                lower(simd, row, self.costs, 0);
            }
        }
    }

    /// Seeds the slides towards the first of a track's cells.
    #[inline(always)]
    fn along<S: Simd>(&mut self, simd: S, len: usize, cell: impl Fn(usize) -> usize) {
        let mut has_stop = false;
        for index in 2..len {
            let onward = self.onward[cell(index - 1)];
            if onward < u8::MAX {
                if !std::mem::replace(&mut has_stop, true) {
                    self.costs.fill(u8::MAX);
                }
                (self.add_stop)(self.costs, cell(index - 2), onward + 1);
            }
            if has_stop && let Some(row) = self.band.row_mut(cell(index)) {
                lower(simd, row, self.costs, 0);
            }
        }
    }
}
