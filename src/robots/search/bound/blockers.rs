//! Tables that charge for the blocker: how much more than its rook distance a goal must cost.
//!
//! Take the last move in which the goal's robot is stopped by another. Either there is none, and
//! walls alone bring it home. Or it gets to some origin, slides to a *stop* in front of the blocker,
//! and goes on by walls alone, while the blocker has had to get there, and on to any goal of its own.
//!
//! A small board gets the least such cost for every pair of cells. A large one gets *lanes*: the
//! stops are put into 64 groups, and the two robots' costs for each group are kept apart.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::rook::Rooks;
use super::rows::{LINE, Rows, lower, saturate};
use super::{Cells, distance, lanes};
use crate::Stop;
use crate::hardware::gather_bytes;
use crate::limits::{Budget, Charge};
use crate::robots::search::Tuning;
use crate::robots::search::game::{Aim, Game};
use crate::robots::search::grid::{Grid, Track};

/// An aim, and the aim of the robot that is to block for it, if that has one.
pub(super) type Pairing = (usize, Option<usize>);

pub(super) struct Blockers {
    /// For each pairing: the pair table, or the blocker's lanes.
    tables: Vec<Rows>,
    /// For each aim, the lanes of its own robot. Empty where there are pair tables.
    own_lanes: Vec<Rows>,
    _charge: Charge,
}

/// The bytes for each cell in each table.
pub(super) fn row_bytes(grid: &Grid, tuning: &Tuning) -> usize {
    if tuning.has_pair_tables(grid) { grid.len().next_multiple_of(LINE) } else { LINE }
}

impl Blockers {
    pub fn new(
        game: &Game,
        aims: &[Aim],
        pairings: &[Pairing],
        rooks: &Rooks,
        budget: &Budget,
        tuning: &Tuning,
    ) -> Result<Self, Stop> {
        let (grid, width) = (&game.grid, row_bytes(&game.grid, tuning));
        let has_pairs = tuning.has_pair_tables(grid);
        let count = pairings.len() + if has_pairs { 0 } else { aims.len() };
        let _charge = budget.charge(count * grid.len() * width)?;
        let _working = budget.charge(grid.len() * (width + 2 * aims.len()))?;
        let team = budget.team(if grid.len() * width > 1 << 18 { count } else { 1 });
        let wall_only = |aim: usize| distance::wall_only(grid, &aims[aim].cells, budget);
        let wall_only = team.try_map(aims.len(), wall_only)?;
        let tracks = grid.tracks().collect();
        let build = Builder { grid, tracks, rooks, wall_only, width, budget, tuning };

        let mut tables = if has_pairs {
            let between = build.distances_between()?;
            team.try_map(count, |table| build.pair_table(pairings[table], &between))?
        } else {
            let assign = |aim: usize| lanes::assign(game, &build.wall_only[aim], budget);
            let lanes = team.try_map(aims.len(), assign)?;
            team.try_map(count, |table| match pairings.get(table) {
                Some(&(aim, errand)) => build.blocker_lanes(&lanes[aim], errand),
                None => build.own_lanes(&lanes[table - pairings.len()], table - pairings.len()),
            })?
        };
        Ok(Self { own_lanes: tables.split_off(pairings.len()), tables, _charge })
    }

    /// The least surcharge on `aim`, whose robot is in `slot`, over the `helpers`: each a slot and
    /// the index of its pairing.
    #[inline(always)]
    pub fn surcharge<S: Simd>(
        &self,
        cells: &Cells<S>,
        aim: usize,
        slot: usize,
        helpers: &[(usize, usize)],
    ) -> S::u32s {
        let (simd, own) = (cells.simd, cells.of(slot));
        let mut least = cells.splat(u8::MAX.into());
        let Some(own_lanes) = self.own_lanes.get(aim) else {
            for &(helper, table) in helpers {
                let table = &self.tables[table];
                let entries = own * table.width as u32 + cells.of(helper);
                least = least.min(gather_bytes(simd, table.bytes(), entries));
            }
            return least;
        };
        for state in 0..S::u32s::LEN.min(cells.states.len - cells.at) {
            let mut nearest = u8x64::splat(simd, u8::MAX);
            for &(helper, table) in helpers {
                let cell = cells.states.column(helper)[cells.at + state] >> cells.flag_bits;
                nearest =
                    nearest.min(u8x64::from_slice(simd, self.tables[table].row(cell as usize)));
            }
            let own = u8x64::from_slice(simd, own_lanes.row(own[state] as usize));
            least[state] = own.saturating_add(nearest).reduce_min().into();
        }
        least
    }
}

struct Builder<'a> {
    grid: &'a Grid,
    tracks: Vec<Track>,
    rooks: &'a Rooks,
    wall_only: Vec<Vec<u8>>,
    width: usize,
    budget: &'a Budget<'a>,
    tuning: &'a Tuning,
}

impl Builder<'_> {
    /// The rook distance between every two cells.
    fn distances_between(&self) -> Result<Rows, Stop> {
        let mut table = self.blank();
        (0..self.grid.len()).for_each(|cell| table.row_mut(cell)[cell] = 0);
        self.relaxed(table)
    }

    fn pair_table(&self, (aim, errand): Pairing, between: &Rows) -> Result<Rows, Stop> {
        let errands: Vec<u8> = (0..self.grid.len()).map(|cell| self.errand(errand, cell)).collect();
        let seeds = dispatch!(self.tuning.level, simd => self.seeds(
            simd,
            aim,
            #[inline(always)]
            |costs, blocker, cost| {
                lower(simd, costs, between.row(blocker), cost.saturating_add(errands[blocker]));
            },
        ));
        let mut table = self.relaxed(seeds)?;
        dispatch!(self.tuning.level, _simd => {
            for (cell, &rook) in self.rooks.table(aim).iter().enumerate() {
                let (rook, alone) = (saturate(rook), self.wall_only[aim][cell]);
                for (entry, &errand) in table.row_mut(cell).iter_mut().zip(&errands) {
                    *entry = entry.saturating_sub(errand).min(alone).saturating_sub(rook);
                }
            }
        });
        Ok(table)
    }

    fn own_lanes(&self, lanes: &[u8], aim: usize) -> Result<Rows, Stop> {
        let seeds = dispatch!(self.tuning.level, simd => self.seeds(simd, aim, |costs, blocker, cost| {
            let least = &mut costs[usize::from(lanes[blocker])];
            *least = cost.min(*least);
        }));
        let mut table = self.relaxed(seeds)?;
        for (cell, &rook) in self.rooks.table(aim).iter().enumerate() {
            let row = table.row_mut(cell);
            row[lanes::UNAIDED] = self.wall_only[aim][cell];
            row.iter_mut().for_each(|entry| *entry = entry.saturating_sub(saturate(rook)));
        }
        Ok(table)
    }

    fn blocker_lanes(&self, lanes: &[u8], errand: Option<usize>) -> Result<Rows, Stop> {
        let mut table = self.blank();
        for (cell, &lane) in lanes.iter().enumerate() {
            table.row_mut(cell)[usize::from(lane)] = self.errand(errand, cell);
        }
        let mut table = self.relaxed(table)?;
        for cell in 0..self.grid.len() {
            let (row, errand) = (table.row_mut(cell), self.errand(errand, cell));
            row.iter_mut().for_each(|entry| *entry = entry.saturating_sub(errand));
            row[lanes::UNAIDED] = 0;
        }
        Ok(table)
    }

    /// Each origin's costs through the stops ahead of it. `add_stop` lowers a row of costs, given
    /// the blocker's cell and the moves of the goal's robot from the slide on.
    #[inline(always)]
    fn seeds<S: Simd>(&self, simd: S, aim: usize, add_stop: impl Fn(&mut [u8], usize, u8)) -> Rows {
        let (mut table, mut costs) = (self.blank(), vec![0; self.width]);
        for track in self.tracks.iter().flat_map(|track| track.both_ways()) {
            costs.fill(u8::MAX);
            let mut has_stop = false;
            for index in 2..track.len {
                let onward = self.wall_only[aim][track.cell(index - 1)];
                if onward < u8::MAX {
                    add_stop(&mut costs, track.cell(index - 2), onward + 1);
                    has_stop = true;
                }
                if has_stop {
                    lower(simd, table.row_mut(track.cell(index)), &costs, 0);
                }
            }
        }
        table
    }

    /// The rook distance from `cell` to a blocker's own aim.
    fn errand(&self, aim: Option<usize>, cell: usize) -> u8 {
        aim.map_or(0, |aim| saturate(self.rooks.table(aim)[cell]))
    }

    fn blank(&self) -> Rows {
        Rows::new(self.grid.len(), self.width)
    }

    fn relaxed(&self, mut table: Rows) -> Result<Rows, Stop> {
        table.relax(self.tuning.level, &self.tracks, self.budget)?;
        Ok(table)
    }
}
