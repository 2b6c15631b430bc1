//! Shares the cells on which a blocker could stand among the zones.
//!
//! Any sharing gives a valid bound. It is tight where a zone's cells lie close together, so the
//! most useful cells get a zone each and the rest are grouped by where they lie.

use fearless_simd::{Level, prelude::*, u8x64};

use super::rows::{LINE, Rows, saturate};
use crate::hardware::{dispatch, prefetch};
use crate::limits::Budget;
use crate::robots::search::game::{Game, Grid};
use crate::{Direction, Stop};

/// The zone of the way that needs no blocker. Cells on which a blocker is no use are also given it.
pub const UNAIDED: usize = LINE - 1;
const SINGLE_ZONES: usize = 32;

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
        let surcharges = u8x64::from_slice(simd, self.own.line(cell));
        surcharges.saturating_add(saturate(self.rook[cell as usize]))
    }

    /// For each zone, the moves of a blocker from `cell` to there.
    #[inline(always)]
    pub fn blocker<S: Simd>(&self, simd: S, cell: u32) -> u8x64<S> {
        u8x64::from_slice(simd, self.blocker.line(cell))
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
    let mut useful = Vec::new();
    for cell in 0..grid.len() as u32 {
        budget.check_at(cell as usize)?;
        let ways = Direction::ALL.into_iter().filter(|&way| !grid.is_walled(cell, way));
        let stops = ways.map(|way| (grid.advance(cell, way, 1), way));
        let stops = stops.filter(|&(stop, back)| !grid.is_walled(stop, back));
        let onward = stops.map(|(stop, _)| wall_only[stop as usize]).min();
        useful.extend(onward.filter(|&moves| moves < u8::MAX).map(|moves| (moves, cell)));
    }
    let singles = if useful.len() <= UNAIDED { useful.len() } else { SINGLE_ZONES };
    if singles < useful.len() {
        useful.select_nth_unstable(singles);
    }
    let mut zones = vec![UNAIDED as u8; grid.len()];
    let (best, rest) = useful.split_at_mut(singles);
    (0..).zip(best).for_each(|(zone, &mut (_, cell))| zones[cell as usize] = zone);
    cluster(grid, rest, singles..UNAIDED, &mut zones);
    Ok(zones)
}

/// Cuts the cells in two across their longer side, again and again.
fn cluster(grid: &Grid, cells: &mut [(u8, u32)], free: std::ops::Range<usize>, zones: &mut [u8]) {
    if free.len() <= 1 || cells.len() <= 1 {
        return cells.iter().for_each(|&(_, cell)| zones[cell as usize] = free.start as u8);
    }
    let along = |axis: usize, &(_, cell): &(u8, u32)| grid.row_and_col(cell)[axis];
    let extent = |axis| {
        let places = || cells.iter().map(|cell| along(axis, cell));
        places().max().unwrap_or(0) - places().min().unwrap_or(0)
    };
    let axis = usize::from(extent(1) > extent(0));
    let (half, cut) = (free.len() / 2, cells.len() * (free.len() / 2) / free.len());
    cells.select_nth_unstable_by_key(cut, |cell| (along(axis, cell), cell.1));
    let (first, second) = cells.split_at_mut(cut);
    cluster(grid, first, free.start..free.start + half, zones);
    cluster(grid, second, free.start + half..free.end, zones);
}
