//! Distances to a goal for one robot or two, each in time proportional to its table.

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

/// For each cell of the goal's robot and each of a blocker, the fewest moves with which the two,
/// alone on the board, bring the robot to a stop against the blocker and from there on `alone`.
pub fn as_pair(grid: &Grid, alone: &[u8]) -> Vec<u8> {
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
