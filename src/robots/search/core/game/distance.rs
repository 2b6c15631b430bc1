//! Distances to a goal for one robot, each in time proportional to the board.

use std::hint::select_unpredictable;

use super::grid::{Colour, Grid};
use super::layers::{Moves, breadth_first, shared, unshared};
use crate::limits::Budget;
use crate::{Direction, Stop};

/// Out of reach. A sum of 26 of these fits in a `u32`.
pub const FAR: u32 = 1 << 27;
/// Real distances stop growing here, so that a sum of 26 of them stays below [`FAR`].
const LONGEST: u32 = 1 << 22;

/// The moves that a robot of this colour would need if it could stop anywhere but on a barrier.
///
/// It spreads outwards from the goal, and each cell is swept once along each axis. Two threads that come to a cell
/// at once write the same distance. One may undo the other's note of its sweep, which is then made again.
pub fn rook(grid: &Grid, colour: Colour, goal: &[u32], budget: &Budget) -> Result<Vec<u32>, Stop> {
    // The sweeps that a cell has had are noted in its top bits until the end.
    const SWEPT: [u32; 2] = [1 << 30, 1 << 31];
    const DISTANCE: u32 = SWEPT[0] - 1;
    const CELLS_PER_CHECK: usize = 1024;
    let (table, first) = seeded(grid, goal, FAR, budget)?;
    breadth_first(first, budget, |cells, moves, next| {
        let further = (moves + 1).min(LONGEST);
        // A track may have thousands of cells, so the checks go by the cells that were swept.
        let mut swept = 0;
        for &from in cells {
            let entry = u32::load(&table[from as usize]);
            if entry >= SWEPT[0] | SWEPT[1] {
                continue;
            }
            (entry | SWEPT[0] | SWEPT[1]).store(&table[from as usize]);
            for way in Direction::ALL.into_iter().filter(|way| entry & SWEPT[way.axis()] == 0) {
                grid.for_cells_along(from, way, colour, |cell, axis| {
                    swept += 1;
                    let entry = u32::load(&table[cell as usize]);
                    if entry == FAR {
                        next.push(cell);
                    }
                    let distance = select_unpredictable(entry == FAR, further, entry);
                    (distance | SWEPT[axis]).store(&table[cell as usize]);
                });
            }
            if swept >= CELLS_PER_CHECK {
                budget.check()?;
                swept = 0;
            }
        }
        Ok(())
    })?;
    Ok(table.into_iter().map(|entry| entry.into_inner() & DISTANCE).collect())
}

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
    let (table, first) = seeded(grid, goal, M::MOST, budget)?;
    breadth_first(first, budget, |stops, _, next| {
        for (turn, &stop) in stops.iter().enumerate() {
            budget.check_at(turn)?;
            let moves = M::load(&table[stop as usize]);
            if moves >= most {
                break;
            }
            let further = moves.and_one();
            for back in
                Direction::ALL.into_iter().filter(|way| grid.is_walled(stop, way.opposite()))
            {
                grid.for_cells_along(stop, back, colour, |origin, _| {
                    if M::load(&table[origin as usize]) > further {
                        further.store(&table[origin as usize]);
                        if grid.touches_wall(origin) {
                            next.push(origin);
                        }
                    }
                });
            }
        }
        Ok(())
    })?;
    Ok(unshared(table))
}

/// A table in which all is `far` but the goal's cells on which a robot can rest. And those.
fn seeded<M: Moves>(
    grid: &Grid,
    goal: &[u32],
    far: M,
    budget: &Budget,
) -> Result<(Vec<M::Atomic>, Vec<u32>), Stop> {
    let mut table = budget.filled(grid.len(), far)?;
    let cells: Vec<_> = goal.iter().copied().filter(|&cell| grid.barrier(cell).is_none()).collect();
    cells.iter().for_each(|&cell| table[cell as usize] = M::NONE);
    Ok((shared(table), cells))
}
