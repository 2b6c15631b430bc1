//! Distances for a robot that may stop anywhere, but pays a *toll* where it needs a blocker.
//!
//! A rook's distance leaves out that blockers must be brought up, and a distance by walls alone is
//! mostly infinite just where it is needed. This lies between the two. Barriers are ignored.

use std::collections::VecDeque;

use super::tuning::TOLL;
use crate::limits::Budget;
use crate::robots::search::core::{Game, Grid, Track, Tracks, spread};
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
    /// The least cost from each cell to any for which `seed` gives a cost, plus that cost.
    pub fn distances(
        &self,
        seed: impl Fn(u32) -> Option<u16>,
        budget: &Budget,
    ) -> Result<Vec<u16>, Stop> {
        // Whole words are read from the table.
        let mut costs = budget.filled(self.grid.len() + 1, NO_WAY)?;
        for (cell, cost) in (0..self.grid.len() as u32).zip(&mut costs) {
            budget.check_at(cell as usize)?;
            *cost = seed(cell).unwrap_or(NO_WAY);
        }
        spread(self, &mut costs, budget).map(|_| costs)
    }
}

/// A robot may also let another stop against it and go on in its place. That is how robots creep into the
/// middle of an empty space. It counts as a third axis, whose track is the cell's neighbours.
const HANDING_OVER: usize = 2;

/// A track's number is that of its first cell, and its axis.
impl Tracks for Tolls<'_> {
    type Cost = u16;
    const AXES: usize = 3;

    fn numbers(&self) -> usize {
        Self::AXES * self.grid.len()
    }

    #[inline]
    fn number(&self, cell: u32, axis: usize) -> usize {
        let first = if axis == HANDING_OVER { cell } else { self.grid.first_of_track(cell, axis) };
        Self::AXES * first as usize + axis
    }

    #[inline]
    fn stretches(&self, number: usize) -> impl Iterator<Item = Track> {
        let (first, axis) = ((number / Self::AXES) as u32, number % Self::AXES);
        let (ways, most_cells): (&[_], _) = match axis {
            0 => (&[Direction::South], u32::MAX),
            1 => (&[Direction::East], u32::MAX),
            _ => (&Direction::ALL, 2),
        };
        let tracks = ways.iter().map(move |&way| self.grid.track(first, way));
        tracks.map(move |track| Track { len: track.len.min(most_cells), ..track })
    }

    /// Coming to rest where no wall is takes a toll for the stop, and one for each that its blocker needs.
    #[inline]
    fn by_way_of(&self, cell: u32, axis: usize, cost: u16) -> u16 {
        let stops = |way| self.stops_needed[self.grid.advance(cell, way, 1) as usize];
        let extra = match Direction::ALL.as_chunks().0.get(axis) {
            // Where a stop needs no more than one blocker, its toll is no dearer than handing over.
            None if self.stops_needed[cell as usize] <= 1 => return NO_WAY,
            None => TOLL + 1,
            Some(&[back, on])
                if self.grid.is_walled(cell, back) || self.grid.is_walled(cell, on) =>
            {
                0
            }
            Some(&[back, on]) => TOLL * (1 + u16::from(stops(back).min(stops(on)))),
        };
        cost.saturating_add(1 + extra).min(NO_WAY - 1)
    }
}
