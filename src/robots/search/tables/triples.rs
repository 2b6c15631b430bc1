//! The triple table, for a single goal: it also charges for what stops the blocker.
//!
//! Take the *last stop* of the goal's robot against another, and call those two the pair. Before
//! it, take the last move in which either was stopped by a third robot. Between the two, the pair
//! moved exactly as it would alone. Up to that move, all three needed at least their rook distances.
//!
//! Each cell of the goal's robot has a *plane* of the table, which is built apart, in a core's cache.
//! Its rows are one helper's cells and its columns the other's. The helpers may swap their parts, so
//! an entry is the lesser of two, and it does not matter which of them a stop is seeded in.
//!
//! **Proof.** Let `W` be the distance to the goal by walls alone, and `P` the cost if the pair moves exactly as
//! it would alone, and `W` takes over after some stop. The bound is the least of `W`, `P` and, over every slide
//! of one of the pair that a third robot ends, the three rook distances to that slide, plus 1, plus `P` after it.
//! A move of the pair that a wall or the partner ends lowers `P` by at most one. One that a third robot ends is
//! such a slide, whose term was `1 + P` before the move.

use std::sync::Mutex;

use fearless_simd::prelude::*;

use super::landings::Landings;
use super::offer::{Offer, Pieces};
use super::rows::{Rows, lower, saturate};
use super::tuning::TableTuning;
use crate::hardware::{dispatch, gather_bytes, zeroed_table};
use crate::limits::{Budget, locked};
use crate::robots::search::core::{Cells, FAR, Game, Grid, distance};
use crate::{Direction, Stop};

pub struct Triples {
    /// The bound, by the cells of the goal's robot, the higher helper and the lower helper.
    bytes: Pieces<Vec<u8>>,
    plane_bytes: usize,
}

/// The pairs of cells whose numbers are both below `cell`.
fn pairs_below(cell: usize) -> usize {
    cell.saturating_mul(cell.saturating_sub(1)) / 2
}

impl Triples {
    /// `None` if the game has no such table. It is only read together with the blocker tables,
    /// so it waits for their fee too.
    pub fn offer<'a>(
        game: &'a Game,
        fee_of_blockers: usize,
        tuning: &TableTuning,
    ) -> Option<Offer<'a>> {
        /// A larger table would not stay in the cache.
        const MOST_BYTES: usize = 8 << 20;

        let bytes = game.grid.len().saturating_mul(pairs_below(game.grid.len()));
        // With two robots it would be too high, and with many, there are too many triples to look up.
        let applies =
            game.goals.len() == 1 && (3..=6).contains(&game.robots()) && game.is_straight();
        let fits = game.is_small() && bytes <= MOST_BYTES;
        let fee = (bytes / tuning.triple_bytes_per_state).max(fee_of_blockers);
        (applies && fits).then(|| {
            Offer::new("triple table", fee, bytes, move |shared, permit| {
                // The table's bytes would saturate, and make the bound fall.
                let rook = shared.rook_table(0);
                let is_short = rook.iter().all(|&moves| moves < u8::MAX.into() || moves >= FAR);
                if shared.detours.get().is_some() && is_short {
                    let budget = permit.budget;
                    let build = |_| Builder::new(game, rook, budget)?.table();
                    let bytes = permit.make(bytes, 1, permit.budget.team(1), &build)?;
                    shared
                        .triples
                        .get_or_init(|| Self { bytes, plane_bytes: pairs_below(rook.len()) });
                }
                Ok(())
            })
        })
    }

    /// The bound on the goal, if its robot is in `slot`. There are three robots or more.
    #[inline(always)]
    pub fn bound<S: Simd>(&self, cells: &Cells<S>, slot: usize) -> S::u32s {
        let (bytes, plane) = (&self.bytes[0][..], cells.of(slot) * self.plane_bytes as u32);
        let mut least = cells.splat(u8::MAX.into());
        for second in (1..cells.states.robots).filter(|&second| second != slot) {
            for first in (0..second).filter(|&first| first != slot) {
                let (first, second) = (cells.of(first), cells.of(second));
                let higher = first.max(second);
                let entries = plane + ((higher * (higher - 1)) >> 1) + first.min(second);
                least = least.min(gather_bytes(cells.simd, bytes, entries));
            }
        }
        least
    }
}

struct Builder<'a> {
    landings: Landings<'a>,
    between: Rows,
    rook: &'a [u32],
    alone: Vec<u8>,
    /// The pair's cost, by the cells of the goal's robot and then of the blocker.
    as_pair: Rows,
    /// The same if the goal's robot, or else the blocker, may first make rook moves.
    own_is_free: Rows,
    blocker_is_free: Rows,
}

impl<'a> Builder<'a> {
    fn new(game: &'a Game, rook: &'a [u32], budget: &'a Budget) -> Result<Self, Stop> {
        let (grid, landings) = (&game.grid, Landings::new(game, None, budget)?);
        let alone = distance::wall_only(grid, None, &game.goals[0].cells, u8::MAX, budget)?;
        let mut as_pair = landings.square();
        for (own, costs) in costs_as_pair(grid, &alone).chunks(grid.len()).enumerate() {
            as_pair.row_mut(own)[..costs.len()].copy_from_slice(costs);
        }
        let transposed = |rows: &Rows| rows.transposed(game.level());
        let relaxed = |mut rows: Rows| landings.relax(&mut rows).map(|()| rows);
        let by_blocker = transposed(&as_pair);
        let own_is_free = relaxed(as_pair.copy())?;
        let blocker_is_free = transposed(&relaxed(by_blocker)?);
        let between = landings.distances_between()?;
        Ok(Self { landings, between, rook, alone, as_pair, own_is_free, blocker_is_free })
    }

    fn table(&self) -> Result<Vec<u8>, Stop> {
        const PLANES_PER_TASK: usize = 16;

        let plane_bytes = pairs_below(self.rook.len());
        let len = self.rook.len() * plane_bytes;
        let mut bytes = zeroed_table(len + size_of::<u32>());
        let tasks = bytes[..len].chunks_mut(plane_bytes * PLANES_PER_TASK);
        let tasks: Vec<_> = tasks.map(Mutex::new).collect();
        self.landings.budget.team(tasks.len() / 2).try_map(tasks.len(), |task| {
            let (mut entries, mut plane) = (locked(&tasks[task]), self.landings.square());
            let mut planes = (task * PLANES_PER_TASK..).zip(entries.chunks_mut(plane_bytes));
            planes.try_for_each(|(own, entries)| self.fill(own, &mut plane, entries))
        })?;
        Ok(bytes)
    }

    /// Writes the entries of the cell `own`, with `plane` as room to work in.
    fn fill(&self, own: usize, plane: &mut Rows, entries: &mut [u8]) -> Result<(), Stop> {
        let landings = &self.landings;
        plane.bytes_mut().fill(u8::MAX);
        landings.seed_by_blocker(plane, self.own_is_free.row(own), &self.between, |_| 0)?;
        dispatch!(landings.game.level(), simd => self.seed_own_stops(simd, own, plane));
        landings.relax(plane)?;
        dispatch!(landings.game.level(), simd => self.fold(simd, own, plane, entries));
        Ok(())
    }

    /// Seeds the stops of the goal's robot, in the rows of the third robot that it stops against.
    #[inline(always)]
    fn seed_own_stops<S: Simd>(&self, simd: S, own: usize, plane: &mut Rows) {
        let moves = self.between.row(own);
        for track in self.landings.tracks().iter().flat_map(|track| track.both_ways()) {
            let mut nearest = u8::MAX;
            for stop in 1..track.len - 1 {
                nearest = nearest.min(moves[track.cell(stop - 1)]);
                let onward = self.blocker_is_free.row(track.cell(stop));
                lower(simd, plane.row_mut(track.cell(stop + 1)), onward, nearest.saturating_add(1));
            }
        }
    }

    /// Turns a plane's costs into bounds, for whichever of the two helpers is the better blocker.
    /// The third robot may not be needed, and nor may the second.
    #[inline(always)]
    fn fold<S: Simd>(&self, simd: S, own: usize, plane: &mut Rows, entries: &mut [u8]) {
        let (as_pair, rook) = (self.as_pair.row(own), saturate(self.rook[own]));
        plane.mirror(simd);
        for higher in 1..self.alone.len() {
            let (row, most) = (plane.row_mut(higher), as_pair[higher].min(self.alone[own]));
            for (cost, &as_pair) in row.iter_mut().zip(as_pair) {
                *cost = as_pair.min(most).min(*cost).max(rook);
            }
            entries[pairs_below(higher)..][..higher].copy_from_slice(&row[..higher]);
        }
    }
}

/// For each cell of the goal's robot and each of a blocker, the fewest moves with which the two,
/// alone on the board, bring the robot to a stop against the blocker and from there on `alone`.
fn costs_as_pair(grid: &Grid, alone: &[u8]) -> Vec<u8> {
    let index = |[own, blocker]: [u32; 2]| own as usize * grid.len() + blocker as usize;
    let mut table = vec![u8::MAX; grid.len().pow(2)];
    let mut layer: Vec<[u32; 2]> = Vec::new();
    let farthest = alone.iter().copied().filter(|&moves| moves < u8::MAX).max();
    for moves in 0..u8::MAX - 1 {
        let mut next = Vec::new();
        let mut undo = |mut pair: [u32; 2], mover: usize, way: Direction| {
            let (stop, back) = (pair[mover], way.opposite());
            for steps in 1..=grid.run(stop, back).min(grid.gap(stop, back, pair[1 - mover]) - 1) {
                pair[mover] = grid.advance(stop, back, steps);
                if table[index(pair)] == u8::MAX {
                    table[index(pair)] = moves + 1;
                    next.push(pair);
                }
            }
        };
        for stop in (0..grid.len() as u32).filter(|&stop| alone[stop as usize] == moves) {
            for way in Direction::ALL.into_iter().filter(|&way| !grid.is_walled(stop, way)) {
                undo([stop, grid.advance(stop, way, 1)], 0, way);
            }
        }
        for (pair, mover) in layer.into_iter().flat_map(|pair| [(pair, 0), (pair, 1)]) {
            for way in Direction::ALL {
                let stop = pair[mover];
                if grid.is_walled(stop, way) || grid.advance(stop, way, 1) == pair[1 - mover] {
                    undo(pair, mover, way);
                }
            }
        }
        layer = next;
        if layer.is_empty() && Some(moves) >= farthest {
            break;
        }
    }
    table
}
