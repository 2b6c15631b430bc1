//! Distances to a goal for one robot, each in time proportional to the board.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::grid::{Colour, Grid};
use crate::limits::Budget;
use crate::{Direction, Stop};

/// Out of reach. A sum of 26 of these fits in a `u32`.
pub const FAR: u32 = 1 << 27;
/// Real distances stop growing here, so that a sum of 26 of them stays below [`FAR`].
const LONGEST: u32 = 1 << 22;

/// The moves that a robot of this colour would need if it could stop anywhere but on a barrier.
///
/// A slide can be run backwards, through barriers too, so this spreads outwards from the goal.
/// Each cell is swept once along each axis.
pub fn rook(grid: &Grid, colour: Colour, goal: &[u32], budget: &Budget) -> Result<Vec<u32>, Stop> {
    // The sweeps that a cell has had are noted in its top bits until the end.
    const SWEPT: [u32; 2] = [1 << 30, 1 << 31];
    const DISTANCE: u32 = SWEPT[0] - 1;
    const CELLS_PER_CHECK: usize = 1024;
    let mut table = budget.filled(grid.len(), FAR)?;
    let mut queue: VecDeque<u32> = goal.iter().copied().collect();
    queue.retain(|&cell| grid.barrier(cell).is_none());
    queue.iter().for_each(|&cell| table[cell as usize] = 0);
    // A track may have thousands of cells, so the checks go by the cells that were swept.
    let mut swept = 0;
    while let Some(from) = queue.pop_front() {
        if swept >= CELLS_PER_CHECK {
            budget.check()?;
            swept = 0;
        }
        swept += 1;
        let entry = table[from as usize];
        if entry >= SWEPT[0] | SWEPT[1] {
            continue;
        }
        let further = ((entry & DISTANCE) + 1).min(LONGEST);
        table[from as usize] |= SWEPT[0] | SWEPT[1];
        let mut reach = |cell: usize, axis: usize| {
            swept += 1;
            let entry = table[cell];
            if entry == FAR {
                queue.push_back(cell as u32);
            }
            table[cell] = select_unpredictable(entry == FAR, further, entry) | SWEPT[axis];
        };
        for way in Direction::ALL.into_iter().filter(|way| entry & SWEPT[way.axis()] == 0) {
            if let Some(network) = grid.network(from, way.axis()) {
                for track in network {
                    track.cells().for_each(|cell| reach(cell, usize::from(track.step == 1)));
                }
            } else if !grid.has_colours() {
                grid.track(from, way).cells().skip(1).for_each(|cell| reach(cell, way.axis()));
            } else {
                let course = grid.course((from, way), colour);
                for (cell, way) in course.filter(|&(cell, _)| grid.barrier(cell).is_none()) {
                    reach(cell as usize, way.axis());
                }
            }
        }
    }
    table.iter_mut().for_each(|entry| *entry &= DISTANCE);
    Ok(table)
}

/// A number of moves that saturates. Its greatest value means "at least that many".
pub trait Moves: Copy + Ord {
    const NONE: Self;
    const MOST: Self;

    fn and_one(self) -> Self;
}

macro_rules! moves {
    ($($type:ty),*) => {$(
        impl Moves for $type {
            const NONE: Self = 0;
            const MOST: Self = Self::MAX;

            fn and_one(self) -> Self {
                self.saturating_add(1)
            }
        }
    )*};
}

moves!(u8, u16);

/// The moves that a robot needs when only walls stop it. More than `most` count as [`Moves::MOST`].
///
/// Only a cell beside a wall can end a move, so no other is queued.
pub fn wall_only<M: Moves>(
    grid: &Grid,
    colour: Colour,
    goal: &[u32],
    most: M,
    budget: &Budget,
) -> Result<Vec<M>, Stop> {
    let mut table = budget.filled(grid.len(), M::MOST)?;
    let mut queue: VecDeque<u32> = goal.iter().copied().collect();
    queue.retain(|&cell| grid.barrier(cell).is_none());
    queue.iter().for_each(|&cell| table[cell as usize] = M::NONE);
    for turn in 0.. {
        let Some(stop) = queue.pop_front().filter(|&stop| table[stop as usize] < most) else {
            break;
        };
        budget.check_at(turn)?;
        let further = table[stop as usize].and_one();
        let mut reach = |origin: u32| {
            if table[origin as usize] > further {
                table[origin as usize] = further;
                if grid.touches_wall(origin) {
                    queue.push_back(origin);
                }
            }
        };
        for back in Direction::ALL.into_iter().filter(|way| grid.is_walled(stop, way.opposite())) {
            if let Some(network) = grid.network(stop, back.axis()) {
                network.iter().flat_map(|track| track.cells()).for_each(|at| reach(at as u32));
            } else if !grid.has_colours() {
                grid.track(stop, back).cells().skip(1).for_each(|origin| reach(origin as u32));
            } else {
                let course = grid.course((stop, back), colour).map(|(origin, _)| origin);
                course.filter(|&origin| grid.barrier(origin).is_none()).for_each(&mut reach);
            }
        }
    }
    Ok(table)
}
