//! Finds what it really costs to bring the robot of a single goal to each track.
//!
//! A side group is of use only once that robot has come to it. A rook gets anywhere in few moves, so
//! most side groups would be kept for a visit that cannot be afforded. A *survey* is a round under the
//! rook bound alone, which notes the cheapest rest of that robot on each track.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use fearless_simd::Level;

use super::buffers::Buffers;
use super::graph::Graph;
use super::judge::Scope;
use super::meeting::Rest;
use super::stride::{GROWTH, Stride};
use super::terrain::Terrain;
use crate::limits::{Budget, Charge};
use crate::robots::search::bound::{Bound, distance, saturate};
use crate::{Direction, Stop};

/// Making the table takes about as long as trying one rest for this many cells.
const CELLS_PER_TRY: usize = 2;

pub(super) struct Survey {
    rook_bound: Bound,
    /// The slot of the goal's robot, and its rook distance to each cell.
    taker: usize,
    from_start: Vec<u32>,
    /// For each track, the least cost of a rest on it.
    costs: Vec<AtomicU8>,
    stride: Stride,
    _charge: Charge,
}

impl Survey {
    /// Whether the game has one named goal, and `work` would pay for a table.
    pub fn is_worth(terrain: &Terrain, work: usize) -> bool {
        terrain.game.aims.len() == 1 && terrain.main != 0 && work > Self::price_of_table(terrain)
    }

    pub fn new(terrain: &Terrain, budget: &Budget) -> Result<Self, Stop> {
        let (game, taker) = (terrain.game, terrain.main.trailing_zeros() as usize);
        let tracks = terrain.crossings.numbers();
        Ok(Self {
            _charge: budget.charge(game.grid.len() * (size_of::<u32>() + 2) + tracks)?,
            rook_bound: Bound::new(game, &game.aims, budget)?,
            taker,
            from_start: distance::rook(&game.grid, None, &[terrain.start[taker]], budget)?,
            costs: (0..tracks).map(|_| AtomicU8::new(u8::MAX)).collect(),
            stride: Stride::default(),
        })
    }

    /// The work of turning a round into a table.
    pub fn price_of_table(terrain: &Terrain) -> usize {
        terrain.grid().len() / CELLS_PER_TRY
    }

    /// The next round, if its limit is below `lower` and it should take less than `work`.
    pub fn next_round(
        &self,
        terrain: &Terrain,
        lower: u32,
        work: usize,
        budget: &Budget,
    ) -> Option<Graph> {
        let least = self.rook_bound.rook_table(0)[terrain.start[self.taker] as usize];
        let (last_limit, last_work) = self.stride.last_round.unwrap_or((least, 0));
        let limit = last_limit + 1 + self.stride.skipped;
        (limit < lower && last_work * GROWTH < work)
            .then(|| Graph::new(terrain, [limit, limit, 0], 0, budget))
    }

    /// Expands some groups. False if there were none left.
    pub fn pass(
        &mut self,
        graph: &mut Graph,
        terrain: &Terrain,
        level: Level,
        buffers: &Buffers,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let note = |cost: u8, rests: &[Rest]| {
            for rest in rests.iter().filter(|rest| usize::from(rest.slot) == self.taker) {
                for track in terrain.crossings.track_of[rest.cell as usize] {
                    let least = &self.costs[track as usize];
                    if least.load(Relaxed) > cost + rest.moves {
                        least.fetch_min(cost + rest.moves, Relaxed);
                    }
                }
            }
        };
        let scope = Scope { terrain, bound: &self.rook_bound, level, limit: graph.limit };
        let goes_on = graph.pass(scope, &note, buffers, budget)?;
        if !goes_on {
            self.stride.note(graph.limit, graph.work);
        }
        Ok(goes_on)
    }

    /// The table for [`Terrain::first_contact`], by the last round that was finished.
    pub fn table(&self, terrain: &Terrain, budget: &Budget) -> Result<Vec<u8>, Stop> {
        let (grid, to_goal) = (terrain.grid(), self.rook_bound.rook_table(0));
        let unreached = self.stride.last_round.map_or(0, |(limit, _)| limit + 1);
        let mut table = vec![u8::MAX; grid.len()];
        for (stop, (&before, &after)) in (0..).zip(self.from_start.iter().zip(to_goal)) {
            budget.check_at(stop as usize)?;
            for way in Direction::ALL {
                if !grid.is_walled(stop, way) && !grid.is_walled(stop, way.opposite()) {
                    let track = terrain.crossings.track_of[stop as usize][way.axis()];
                    let rest = u32::from(self.costs[track as usize].load(Relaxed));
                    let cost = (rest + 1 + after).min(unreached).max(before.max(1) + after);
                    let blocker = &mut table[grid.advance(stop, way, 1) as usize];
                    *blocker = saturate(cost).min(*blocker);
                }
            }
        }
        terrain.crossings.spread(&mut table, budget).map(|()| table)
    }
}
