//! Two distances to a goal for a lone robot, each in time proportional to the cells.

use std::collections::VecDeque;

use crate::limits::Budget;
use crate::robots::search::grid::Grid;
use crate::{Direction, Stop};

/// Out of reach. A sum of 26 of these fits in a `u32`.
pub(in crate::robots::search) const FAR: u32 = 1 << 27;
/// Real distances stop growing here, so that a sum of 26 of them stays below [`FAR`].
const LONGEST: u32 = 1 << 22;

/// The moves that `robot` would need if it could stop anywhere but on a barrier.
///
/// A slide can be run backwards, through barriers too, so this spreads outwards from the goal.
/// Each cell is swept once along each axis.
pub(super) fn rook(
    grid: &Grid,
    robot: char,
    goal: &[u32],
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    // The sweeps that a cell has had are noted in its top bits until the end.
    const SWEPT: [u32; 2] = [1 << 30, 1 << 31];
    const DISTANCE: u32 = SWEPT[0] - 1;
    let mut table = vec![FAR; grid.len()];
    let mut queue: VecDeque<u32> = goal.iter().copied().collect();
    queue.retain(|&cell| grid.barrier(cell).is_none());
    queue.iter().for_each(|&cell| table[cell as usize] = 0);
    let mut steps = 0;
    while let Some(from) = queue.pop_front() {
        let entry = table[from as usize];
        let further = ((entry & DISTANCE) + 1).min(LONGEST);
        table[from as usize] |= SWEPT[0] | SWEPT[1];
        for first in Direction::ALL.into_iter().filter(|way| entry & SWEPT[way.axis()] == 0) {
            let (mut cell, mut way) = (from, first);
            while !grid.is_walled(cell, way) {
                steps += 1;
                budget.check_at(steps)?;
                cell = grid.advance(cell, way, 1);
                if let Some(barrier) = grid.barrier(cell) {
                    way = barrier.deflect(robot, way);
                    continue;
                }
                let entry = &mut table[cell as usize];
                if *entry == FAR {
                    *entry = further;
                    queue.push_back(cell);
                } else if (cell, way) == (from, first) {
                    break;
                }
                *entry |= SWEPT[way.axis()];
            }
        }
    }
    table.iter_mut().for_each(|entry| *entry &= DISTANCE);
    Ok(table)
}

/// The moves that a robot needs when only walls stop it, as a byte that saturates.
pub(super) fn wall_only(grid: &Grid, goal: &[u32], budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut table = vec![u8::MAX; grid.len()];
    let mut queue: VecDeque<u32> = goal.iter().copied().collect();
    goal.iter().for_each(|&cell| table[cell as usize] = 0);
    for turn in 0.. {
        let Some(stop) = queue.pop_front() else { break };
        budget.check_at(turn)?;
        let further = table[stop as usize].saturating_add(1);
        for way in Direction::ALL.into_iter().filter(|&way| grid.is_walled(stop, way)) {
            for origin in grid.track(stop, way.opposite()).cells() {
                if table[origin] > further {
                    table[origin] = further;
                    queue.push_back(origin as u32);
                }
            }
        }
    }
    Ok(table)
}
