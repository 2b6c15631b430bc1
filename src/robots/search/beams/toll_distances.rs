//! Distances for a robot that may stop anywhere, but pays a *toll* where it needs a blocker.
//!
//! A rook's distance leaves out that blockers must be brought up, and a distance by walls alone is
//! mostly infinite just where it is needed. This lies between the two. Barriers are ignored.

use std::collections::VecDeque;

use super::tuning::TOLL;
use crate::limits::Budget;
use crate::robots::search::core::{Game, Grid, Track};
use crate::{Direction, Stop};

/// Out of reach. Real distances stop growing just below it.
pub const NO_WAY: u16 = u16::MAX;
/// A blocker that itself needs more stops than this counts as needing this many.
const MOST_STOPS: u8 = u8::MAX;

/// For each cell, about how many stops against a robot it takes until some robot can rest there.
pub fn stops_needed(game: &Game, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let grid = &game.grid;
    let mut stops = budget.filled(grid.len(), MOST_STOPS)?;
    let mut layer: VecDeque<u32> = game.start.iter().map(|&field| game.cell(field)).collect();
    for count in 0..MOST_STOPS {
        let mut next = VecDeque::new();
        for turn in 0.. {
            let Some(cell) = layer.pop_front() else { break };
            budget.check_at(turn)?;
            if stops[cell as usize] < MOST_STOPS {
                continue;
            }
            stops[cell as usize] = count;
            for way in Direction::ALL {
                let run = grid.run(cell, way);
                let [neighbour, end] =
                    [run.min(1), run].map(|steps| grid.advance(cell, way, steps));
                if stops[end as usize] == MOST_STOPS {
                    layer.push_back(end);
                }
                if run > 1 && stops[neighbour as usize] == MOST_STOPS {
                    next.push_back(neighbour);
                }
            }
        }
        layer = next;
    }
    Ok(stops)
}

/// What stops cost.
#[derive(Clone, Copy)]
pub struct Tolls<'a> {
    pub grid: &'a Grid,
    pub stops_needed: &'a [u8],
}

impl Tolls<'_> {
    /// What it costs besides the move to come to rest on `cell` along an axis: a toll for the stop, and one
    /// for each stop that its blocker needs.
    #[inline]
    pub fn of_resting(&self, cell: u32, axis: usize) -> u16 {
        let ways = [[Direction::North, Direction::South], [Direction::East, Direction::West]][axis];
        if ways.iter().any(|&way| self.grid.is_walled(cell, way)) {
            return 0;
        }
        let [one, other] =
            ways.map(|way| self.stops_needed[self.grid.advance(cell, way, 1) as usize]);
        TOLL * (1 + u16::from(one.min(other)))
    }

    /// The least cost from each cell to any for which `seed` gives a cost, plus that cost.
    ///
    /// A robot may also let another stop against it and go on in its place. That is
    /// how robots creep into the middle of an empty space.
    ///
    /// It is Dijkstra's algorithm with a bucket for each cost. Each track is swept once, when the
    /// cheapest rest on it is known.
    pub fn distances(
        &self,
        seed: impl Fn(u32) -> Option<u16>,
        budget: &Budget,
    ) -> Result<Vec<u16>, Stop> {
        let grid = self.grid;
        // Whole words are read from the table.
        let mut costs = budget.filled(grid.len() + 1, NO_WAY)?;
        // By each track's first cell and its axis.
        let mut track_costs = budget.filled(grid.len(), [NO_WAY; 2])?;
        let mut queue = Buckets::default();
        for cell in 0..grid.len() as u32 {
            budget.check_at(cell as usize)?;
            seed(cell).inspect(|&cost| queue.push(cost, Item::Cell(cell)));
        }
        let mut turn = 0;
        while let Some((cost, item)) = queue.pop() {
            let (track, axes) = match item {
                Item::Cell(cell) => (Track { first: cell, step: 0, len: 1 }, 0..2),
                Item::Track(first, axis)
                    if track_costs[first as usize][usize::from(axis)] < cost =>
                {
                    continue;
                }
                Item::Track(first, 0) => (grid.track(first, Direction::South), 1..2),
                Item::Track(first, _) => (grid.track(first, Direction::East), 0..1),
            };
            for cell in track.cells().map(|cell| cell as u32) {
                turn += 1;
                budget.check_at(turn)?;
                if costs[cell as usize] <= cost {
                    continue;
                }
                costs[cell as usize] = cost;
                for axis in axes.clone() {
                    let first = grid.first_of_track(cell, axis);
                    let known = &mut track_costs[first as usize][axis];
                    if *known > cost.saturating_add(1) {
                        let through =
                            cost.saturating_add(1 + self.of_resting(cell, axis)).min(NO_WAY - 1);
                        if through < *known {
                            *known = through;
                            queue.push(through, Item::Track(first, axis as u8));
                        }
                    }
                }
                // Where a stop needs no more than one blocker, its toll is no dearer than this.
                if self.stops_needed[cell as usize] > 1 {
                    let handed = cost.saturating_add(TOLL + 2).min(NO_WAY - 1);
                    for way in Direction::ALL.into_iter().filter(|&way| !grid.is_walled(cell, way))
                    {
                        let blocker = grid.advance(cell, way, 1);
                        if costs[blocker as usize] > handed {
                            queue.push(handed, Item::Cell(blocker));
                        }
                    }
                }
            }
        }
        Ok(costs)
    }
}

#[derive(Clone, Copy)]
enum Item {
    Cell(u32),
    /// By its first cell and its axis.
    Track(u32, u8),
}

/// A queue by cost, from which nothing cheaper is taken than what was taken before.
#[derive(Default)]
struct Buckets {
    by_cost: Vec<Vec<Item>>,
    least: usize,
}

impl Buckets {
    #[inline]
    fn push(&mut self, cost: u16, item: Item) {
        if self.by_cost.len() <= usize::from(cost) {
            self.by_cost.resize_with(usize::from(cost) + 1, Vec::new);
        }
        self.by_cost[usize::from(cost)].push(item);
    }

    #[inline]
    fn pop(&mut self) -> Option<(u16, Item)> {
        loop {
            let bucket = self.by_cost.get_mut(self.least)?;
            match bucket.pop() {
                Some(item) => return Some((self.least as u16, item)),
                None => *bucket = Vec::new(),
            }
            self.least += 1;
        }
    }
}
