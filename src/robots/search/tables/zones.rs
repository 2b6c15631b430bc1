//! Shares the cells on which a blocker could stand among the zones.
//!
//! Any sharing gives a valid bound. It is tight where a zone's cells lie close together, so the
//! most useful cells get a zone each and the rest are grouped by where they lie.

use std::ops::Range;

use fearless_simd::{Level, prelude::*, u8x64};

use super::rows::{LINE, Rows, saturate};
use crate::Stop;
use crate::hardware::{dispatch, prefetch, push_if};
use crate::limits::Budget;
use crate::robots::search::core::{Game, Grid};

/// The zone of the way that needs no blocker. Cells on which a blocker is no use are also given it.
pub const UNAIDED: usize = LINE - 1;
const SINGLE_ZONES: usize = 32;
/// Fewer are not worth waking a thread for.
const CELLS_PER_THREAD: usize = 1 << 14;

/// The tables of a single goal.
#[derive(Clone, Copy)]
pub struct Zones<'a> {
    pub rook: &'a [u32],
    pub own: &'a Rows,
    pub blocker: &'a Rows,
}

impl Zones<'_> {
    /// For each zone, the moves of the goal's robot from `cell` if its last stop is in that zone.
    #[inline(always)]
    pub fn own<S: Simd>(&self, simd: S, cell: u32) -> u8x64<S> {
        let surcharges = u8x64::from_slice(simd, &self.own.lines()[cell as usize]);
        surcharges.saturating_add(saturate(self.rook[cell as usize]))
    }

    /// For each zone, the moves of a blocker from `cell` to there.
    #[inline(always)]
    pub fn blocker<S: Simd>(&self, simd: S, cell: u32) -> u8x64<S> {
        u8x64::from_slice(simd, &self.blocker.lines()[cell as usize])
    }

    /// Starts to fetch a cell's rows.
    #[inline(always)]
    pub fn prefetch(&self, cell: u32, may_block: bool) {
        prefetch(self.own.bytes(), cell as usize * LINE);
        if may_block {
            prefetch(self.blocker.bytes(), cell as usize * LINE);
        }
    }

    /// The bound for each cell of the goal's robot, with the others on `cells`.
    pub fn with_blockers(&self, level: Level, cells: &[u32]) -> Vec<u8> {
        let mut bounds = vec![0; self.rook.len()];
        dispatch!(level, simd => {
            let mut nearest = u8x64::splat(simd, u8::MAX);
            for &cell in cells {
                nearest = nearest.min(self.blocker(simd, cell));
            }
            for (cell, bound) in (0..).zip(&mut bounds) {
                *bound = self.own(simd, cell).saturating_add(nearest).reduce_min();
            }
        });
        bounds
    }
}

/// The zone of each cell, given the distances to the goal by walls alone.
pub fn assign(game: &Game, wall_only: &[u8], budget: &Budget) -> Result<Vec<u8>, Stop> {
    let grid = &game.grid;
    let bands = grid.len().div_ceil(CELLS_PER_THREAD);
    let in_band = |band: usize| {
        let cells = band * CELLS_PER_THREAD..grid.len().min((band + 1) * CELLS_PER_THREAD);
        budget.check().map(|()| useful_cells(grid, cells, wall_only))
    };
    let mut useful = budget.team(bands).try_map(bands, in_band)?.concat();
    let singles = if useful.len() <= UNAIDED { useful.len() } else { SINGLE_ZONES };
    if singles < useful.len() {
        useful.select_nth_unstable(singles);
    }
    let mut zones = vec![UNAIDED as u8; grid.len()];
    let (best, rest) = useful.split_at_mut(singles);
    (0..).zip(best).for_each(|(zone, &mut (_, cell))| zones[cell as usize] = zone);
    cluster(grid, rest, singles..UNAIDED, budget);
    rest.iter().for_each(|&(zone, cell)| zones[cell as usize] = zone);
    Ok(zones)
}

/// The cells on which a blocker is of use, each after the fewest moves that are left once it has blocked.
fn useful_cells(grid: &Grid, cells: Range<usize>, wall_only: &[u8]) -> Vec<(u8, u32)> {
    let mut useful = Vec::new();
    for cell in cells.map(|cell| cell as u32) {
        let onward =
            grid.stops_against(cell).map(|stop| wall_only[stop as usize]).fold(u8::MAX, u8::min);
        push_if(&mut useful, (onward, cell), onward < u8::MAX);
    }
    useful
}

/// Cuts the cells in two across their longer side, again and again, and writes one of the `free` zones
/// beside each.
fn cluster(grid: &Grid, cells: &mut [(u8, u32)], free: Range<usize>, budget: &Budget) {
    if free.len() <= 1 || cells.len() <= 1 {
        return cells.iter_mut().for_each(|(zone, _)| *zone = free.start as u8);
    }
    let (mut least, mut most) = ([u32::MAX; 2], [0; 2]);
    for &(_, cell) in &*cells {
        let [row, col] = grid.row_and_col(cell);
        least = [least[0].min(row), least[1].min(col)];
        most = [most[0].max(row), most[1].max(col)];
    }
    let axis = usize::from(most[1] - least[1] > most[0] - least[0]);
    let count = cells.len();
    let half = free.len() / 2;
    let cut = count * half / free.len();
    cells.select_nth_unstable_by_key(cut, |&(_, cell)| {
        u64::from(grid.row_and_col(cell)[axis]) << u32::BITS | u64::from(cell)
    });
    let (first, second) = cells.split_at_mut(cut);
    let middle = free.start + half;
    let mut halves = [(first, free.start..middle), (second, middle..free.end)];
    budget
        .team((count / CELLS_PER_THREAD).min(2))
        .of_leaders()
        .for_each_mut(halves.iter_mut(), |_, (cells, free)| {
            cluster(grid, cells, free.clone(), budget)
        });
}
