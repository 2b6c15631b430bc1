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
/// It spreads outwards from the goal, and each cell is swept once along each axis.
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
        for way in Direction::ALL.into_iter().filter(|way| entry & SWEPT[way.axis()] == 0) {
            grid.for_cells_along(from, way, colour, |cell, axis| {
                swept += 1;
                let entry = &mut table[cell as usize];
                if *entry == FAR {
                    queue.push_back(cell);
                }
                *entry = select_unpredictable(*entry == FAR, further, *entry) | SWEPT[axis];
            });
        }
    }
    table.iter_mut().for_each(|entry| *entry &= DISTANCE);
    Ok(table)
}

/// A number of moves that saturates. Its greatest value means "at least that many".
pub trait Moves: Copy + Ord + Into<usize> {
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
        for back in Direction::ALL.into_iter().filter(|way| grid.is_walled(stop, way.opposite())) {
            grid.for_cells_along(stop, back, colour, |origin, _| {
                if table[origin as usize] > further {
                    table[origin as usize] = further;
                    if grid.touches_wall(origin) {
                        queue.push_back(origin);
                    }
                }
            });
        }
    }
    Ok(table)
}
