//! Where each robot of a group can rest before its next meeting: a breadth-first search for each,
//! by moves that walls end. This is where the robots' work adds up instead of multiplying.

use super::group::Group;
use super::judge::{Judge, Scope};
use super::meeting::Rest;
use super::terrain::Relay;
use crate::Direction;
use crate::hardware::prefetch;

#[derive(Default)]
pub(super) struct Walker {
    /// For each cell, the slots that have reached it, and those that have done so by a clear way.
    seen: Vec<[u32; 2]>,
    /// Every rest that was tried, within the limit or not.
    tried: Vec<Rest>,
    /// Those within the limit, nearest first.
    pub rests: Vec<Rest>,
    pub judge: Judge,
}

impl Walker {
    pub const BYTES_PER_CELL: usize = size_of::<[u32; 2]>();

    /// Finds the rests of a group that has `cost` so far, and returns how many it tried.
    pub fn walk(&mut self, scope: &Scope, group: &Group, cost: u32) -> usize {
        if self.seen.is_empty() {
            self.seen = vec![[0; 2]; scope.terrain.grid().len()];
        }
        self.tried.drain(..).for_each(|rest| self.seen[rest.cell as usize] = [0; 2]);
        self.rests.clear();
        let (grid, left) = (scope.terrain.grid(), scope.limit - cost);
        let relay = Relay::new(scope.terrain, scope.bound, group);
        self.judge.turn_to(scope, group);
        let (mut obstacles, mut contacts) = ([None; 32], [0; 32]);
        for anchor in &group.anchors {
            obstacles[anchor.slot()] = anchor.partner().and_then(|slot| group.cell_of(slot));
            contacts[anchor.slot()] = scope.terrain.contact_of(group, 1 << anchor.slot());
            self.reach(anchor.cell(), anchor.slot() as u8, 0, true);
        }
        let mut done = 0;
        for moves in 0..left {
            let first = self.rests.len();
            let fits = |&&Rest { slot, cell, .. }: &&Rest| {
                (moves + contacts[usize::from(slot)] <= left
                    || moves + scope.terrain.contact_from(cell) <= left)
                    && moves + relay.least(slot.into(), cell) <= left
            };
            self.rests.extend(self.tried[done..].iter().filter(fits));
            done = self.tried.len();
            if moves > 0 {
                self.judge.keep_rests(scope, group, &mut self.rests, first, left - moves);
            }
            if first == self.rests.len() {
                break;
            }
            for rest in &self.rests[first..] {
                for way in Direction::ALL {
                    let end = grid.advance(rest.cell, way, grid.run(rest.cell, way));
                    prefetch(&self.seen, end as usize);
                    scope.prefetch(end);
                }
            }
            for index in first..self.rests.len() {
                let Rest { cell, slot, is_clear, .. } = self.rests[index];
                for way in Direction::ALL {
                    let run = grid.run(cell, way);
                    if run > 0 {
                        let obstacle = obstacles[usize::from(slot)];
                        let passes = obstacle.is_none_or(|at| grid.gap(cell, way, at) > run);
                        let end = grid.advance(cell, way, run);
                        self.reach(end, slot, moves as u8 + 1, is_clear && passes);
                    }
                }
            }
        }
        self.tried.len()
    }

    #[inline]
    fn reach(&mut self, cell: u32, slot: u8, moves: u8, is_clear: bool) {
        let (seen, bit) = (&mut self.seen[cell as usize], 1 << slot);
        if seen[usize::from(is_clear)] & bit == 0 {
            self.tried.push(Rest { cell, slot, moves, is_shortest: seen[0] & bit == 0, is_clear });
            seen[0] |= bit;
            seen[usize::from(is_clear)] |= bit;
        }
    }
}
