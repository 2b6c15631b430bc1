//! The children of a beam that goes by `sums`, and which of them it prefers.

use super::novelty::Newcomer;
use super::rank::Rank;
use super::sieve::Sieve;
use super::sums::SumGuide;
use super::tuning::{COST_OF_MOVE, LONGEST_SIDE_FOR_SUMS};
use crate::Direction;
use crate::robots::search::core::{Grid, Step, mix};

/// A bit for each robot, in each row and in each column.
struct Occupied {
    rows: [u64; LONGEST_SIDE_FOR_SUMS],
    cols: [u64; LONGEST_SIDE_FOR_SUMS],
}

impl Occupied {
    const EMPTY: Self = Self { rows: [0; LONGEST_SIDE_FOR_SUMS], cols: [0; LONGEST_SIDE_FOR_SUMS] };

    #[inline]
    fn toggle(&mut self, grid: &Grid, state: &[u32]) {
        for &cell in state {
            let [row, col] = grid.row_and_col(cell);
            self.rows[row as usize] ^= 1 << col;
            self.cols[col as usize] ^= 1 << row;
        }
    }

    /// How far a robot on `cell` can slide in each direction.
    #[inline]
    fn room(&self, grid: &Grid, cell: u32) -> [u32; 4] {
        let [row, col] = grid.row_and_col(cell);
        let before = |line: u64, at: u32| (line << (63 - at) << 1).leading_zeros();
        let after = |line: u64, at: u32| (line >> at >> 1).trailing_zeros();
        let (in_row, in_col) = (self.rows[row as usize], self.cols[col as usize]);
        let [north, south, east, west] = grid.runs[cell as usize].to_le_bytes().map(u32::from);
        [
            north.min(before(in_col, row)),
            south.min(after(in_col, row)),
            east.min(after(in_row, col)),
            west.min(before(in_row, col)),
        ]
    }
}

impl SumGuide {
    pub fn rank_of_root(&self, salt: u64) -> Rank {
        let costs = self.costs.iter().zip(&self.root).map(|(costs, &cell)| costs[cell as usize]);
        Rank::new(costs.map(u32::from).sum(), self.root.iter().copied(), salt)
    }

    /// Offers the children of the `parents`, which have these `ranks`.
    pub fn offer_children(&self, grid: &Grid, parents: &[u32], ranks: &[Rank], sieve: &mut Sieve) {
        let (mut occupied, worst) = (Occupied::EMPTY, sieve.worst_estimate());
        for (parent, (state, rank)) in parents.chunks(self.root.len()).zip(ranks).enumerate() {
            occupied.toggle(grid, state);
            for (slot, (&cell, costs)) in state.iter().zip(&self.costs).enumerate() {
                let others = rank.estimate() - u32::from(costs[cell as usize]);
                self.for_each_move(
                    grid,
                    &occupied,
                    cell,
                    #[inline(always)]
                    |way, to| {
                        let estimate = others + u32::from(costs[to as usize]);
                        if (estimate <= worst) & (to != cell) {
                            let print = |cell: u32| mix((slot as u64) << u32::BITS, cell.into());
                            let rank = rank.changed(estimate, print(cell) ^ print(to));
                            sieve.offer(rank, Step::new(parent, slot, way), to);
                        }
                    },
                );
            }
            occupied.toggle(grid, state);
        }
    }

    /// Sorts the `candidates` by a closer look than their estimates: each robot's term is taken after its best
    /// move as the others stand now. That sees who is in the way, and which blockers are in place. A robot
    /// that is stuck counts one move more.
    pub fn sort_closely<'a, T>(
        &self,
        grid: &Grid,
        candidates: &mut [T],
        child_of: impl Fn(&T) -> Newcomer<'a>,
    ) {
        let (mut occupied, mut state) = (Occupied::EMPTY, Vec::new());
        candidates.sort_by_cached_key(|candidate| {
            let Newcomer { parent, moved: (moved, to), .. } = child_of(candidate);
            parent.clone_into(&mut state);
            state[moved] = to;
            occupied.toggle(grid, &state);
            let mut closer = 0;
            for (&cell, costs) in
                state.iter().zip(&self.costs).filter(|it| it.1[*it.0 as usize] > 0)
            {
                let mut least = u32::from(costs[cell as usize]) + u32::from(COST_OF_MOVE);
                self.for_each_move(
                    grid,
                    &occupied,
                    cell,
                    #[inline(always)]
                    |_, to| {
                        let by_move = u32::from(costs[to as usize]) + u32::from(COST_OF_MOVE);
                        least = least.min(if to == cell { u32::MAX } else { by_move });
                    },
                );
                closer += least;
            }
            occupied.toggle(grid, &state);
            closer
        });
    }

    /// Passes on the way of each move of the robot on `cell`, and where the robot is next. That may be its own
    /// cell. Backwards, a move can be taken back if something has stopped it, and may have come from any free
    /// cell behind the robot.
    #[inline(always)]
    fn for_each_move(
        &self,
        grid: &Grid,
        occupied: &Occupied,
        cell: u32,
        mut take: impl FnMut(Direction, u32),
    ) {
        let room = occupied.room(grid, cell);
        for way in Direction::ALL {
            if !self.is_backward {
                take(way, grid.advance(cell, way, room[way as usize]));
            } else if room[way as usize] == 0 {
                for steps in 0..room[way.opposite() as usize] {
                    take(way, grid.advance(cell, way.opposite(), steps + 1));
                }
            }
        }
    }
}

/// Chooses up to `count` of the `candidates`, which are sorted from the best. Those come first that have a
/// robot on a cell where no better one has it. Otherwise a layer is soon all of one family.
pub fn choose_varied<'a, T: Copy>(
    grid: &Grid,
    candidates: &[T],
    count: usize,
    child_of: impl Fn(&T) -> Newcomer<'a>,
) -> Vec<T> {
    // For each cell, a bit for each slot.
    let mut visitors = vec![0u32; grid.len()];
    let (mut chosen, mut others) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for candidate in candidates {
        let Newcomer { parent, moved: (moved, to), .. } = child_of(candidate);
        let mut news = 0;
        for (slot, &cell) in parent.iter().enumerate() {
            let visitors = &mut visitors[if slot == moved { to } else { cell } as usize];
            news |= !*visitors & 1 << slot;
            *visitors |= 1 << slot;
        }
        if news != 0 {
            chosen.push(*candidate)
        } else {
            others.push(*candidate)
        }
        if chosen.len() == count {
            break;
        }
    }
    chosen.extend(others);
    chosen.truncate(count);
    chosen
}
