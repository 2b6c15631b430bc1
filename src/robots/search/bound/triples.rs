//! The triple table, for a single goal: it also charges for what stops the blocker.
//!
//! Take the *last stop* of the goal's robot against another, and call those two the pair. Before
//! it, take the last move in which either was stopped by a third robot. Between the two, the pair
//! moved exactly as it would alone. Up to that move, all three needed at least their rook distances.

use std::sync::Mutex;

use fearless_simd::{dispatch, prelude::*};

use super::landings::{Landings, row_bytes};
use super::rows::{Rows, saturate};
use super::{Cells, distance};
use crate::Stop;
use crate::hardware::{gather_bytes, zeroed_table};
use crate::limits::{Budget, Charge, locked};
use crate::robots::search::Tuning;
use crate::robots::search::game::Game;
use crate::robots::search::grid::Grid;

pub(super) struct Triples {
    /// The bound, by the cells of the goal's robot, the lower helper and the higher helper.
    bytes: Vec<u8>,
    cells: usize,
    width: usize,
    _charge: Charge,
}

/// Which of the pair a plane of the table holds still. Its rows are the other's cells.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Own,
    Blocker,
}

pub(super) fn table_bytes(grid: &Grid, tuning: &Tuning) -> usize {
    grid.len().saturating_pow(2).saturating_mul(row_bytes(grid, tuning))
}

impl Triples {
    pub fn new(game: &Game, rook: &[u32], budget: &Budget, tuning: &Tuning) -> Result<Self, Stop> {
        let (grid, goal) = (&game.grid, &game.aims[0].cells);
        let (cells, width, len) = (grid.len(), row_bytes(grid, tuning), table_bytes(grid, tuning));
        let _charge = budget.charge(len)?;
        let mut table = Self { bytes: zeroed_table(len + size_of::<u32>()), cells, width, _charge };
        let landings = Landings::new(game, None, budget, tuning)?;
        let (between, alone) =
            (landings.distances_between()?, distance::wall_only(grid, None, goal, budget)?);
        let pairs = distance::as_pair(grid, &alone);
        let of_own = |own: usize| &pairs[own * cells..][..cells];

        table.rework(Held::Own, &landings, budget, |own, plane| {
            *plane = landings.blank();
            landings.seed_by_blocker(plane, of_own(own), &between, |_| 0);
            Ok(())
        })?;
        table.rework(Held::Blocker, &landings, budget, |blocker, plane| {
            let onward: Vec<u8> = (0..cells).map(|own| of_own(own)[blocker]).collect();
            landings.seed_by_blocker(plane, &onward, &between, |_| 0);
            landings.relax(plane)
        })?;
        table.rework(Held::Own, &landings, budget, |own, plane| {
            landings.relax(plane)?;
            dispatch!(tuning.level, _simd => fold(plane, of_own(own), alone[own], rook[own]));
            Ok(())
        })?;
        Ok(table)
    }

    /// The bound on the goal, if its robot is in `slot`. There are three robots or more.
    #[inline(always)]
    pub fn bound<S: Simd>(&self, cells: &Cells<S>, slot: usize) -> S::u32s {
        let plane = cells.of(slot) * self.cells as u32;
        let mut least = cells.splat(u8::MAX.into());
        for second in (1..cells.states.robots).filter(|&second| second != slot) {
            for first in (0..second).filter(|&first| first != slot) {
                let (first, second) = (cells.of(first), cells.of(second));
                let entries = (plane + first.min(second)) * self.width as u32 + first.max(second);
                least = least.min(gather_bytes(cells.simd, &self.bytes, entries));
            }
        }
        least
    }

    /// Changes each plane in a copy, which stays in a core's cache.
    fn rework(
        &mut self,
        held: Held,
        landings: &Landings,
        budget: &Budget,
        change: impl Fn(usize, &mut Rows) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        const PLANES_PER_WORKER: usize = 32;
        let cells = self.cells;
        let mut planes: Vec<_> = (0..cells).map(|_| Vec::with_capacity(cells)).collect();
        for (index, row) in self.bytes.chunks_exact_mut(self.width).enumerate() {
            planes[if held == Held::Own { index / cells } else { index % cells }].push(row);
        }
        let planes: Vec<_> = planes.into_iter().map(Mutex::new).collect();
        let rework = |cell: usize| {
            let (mut rows, mut plane) = (locked(&planes[cell]), landings.blank());
            rows.iter().enumerate().for_each(|(at, row)| plane.row_mut(at).copy_from_slice(row));
            change(cell, &mut plane)?;
            rows.iter_mut().enumerate().for_each(|(at, row)| row.copy_from_slice(plane.row(at)));
            Ok(())
        };
        budget.team(cells / PLANES_PER_WORKER).try_map(cells, rework).map(drop)
    }
}

/// Turns a plane's costs into bounds, for whichever of the two helpers is the better blocker.
/// The third robot may not be needed, and nor may the second.
#[inline(always)]
fn fold(plane: &mut Rows, as_pair: &[u8], alone: u8, rook: u32) {
    let (width, rook) = (plane.width, saturate(rook));
    for (blocker, &as_pair) in as_pair.iter().enumerate() {
        let row = plane.row_mut(blocker);
        row.iter_mut().for_each(|cost| *cost = as_pair.min(alone).min(*cost).max(rook));
    }
    for lower in 0..as_pair.len() {
        let (row, later_rows) = plane.bytes_mut()[lower * width..].split_at_mut(width);
        for (entry, later) in row[lower + 1..].iter_mut().zip(later_rows.chunks_exact(width)) {
            *entry = later[lower].min(*entry);
        }
    }
}
