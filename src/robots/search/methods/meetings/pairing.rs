//! A group's children: each meeting of two of its robots, or of one of them with a side group's.

use super::chain::Chain;
use super::cuts::Cut;
use super::filter::{Filter, Found, Scope};
use super::rest::{Branch, Meeting, Rest};
use super::sides::Parent;
use crate::Direction;
use crate::robots::search::game::{CellMap, NO_TRACK};

/// A robot that leaves its anchor and is back on it has made at least this many moves.
const ROUND_TRIP: u16 = 2;
/// Looking at this many other rests takes about as long as trying one meeting.
const LOOKS_PER_TRY: usize = 32;

#[derive(Default)]
pub struct Pairer {
    /// For each track, one more than the index of the latest rest on it.
    latest: CellMap<u32>,
    /// For each rest and axis, the same for the rest before it on that track.
    earlier: Vec<[u32; 2]>,
    branches: Vec<Branch>,
}

impl Pairer {
    pub fn bytes(&self) -> usize {
        self.latest.bytes()
            + self.earlier.capacity() * size_of::<[u32; 2]>()
            + self.branches.capacity() * size_of::<Branch>()
    }

    /// Passes on each child that may lead to a solution within the limit, and returns how many
    /// meetings were tried. The filter must have been turned to the group.
    pub fn expand(
        &mut self,
        scope: &Scope,
        parent: Parent,
        rests: &[Rest],
        filter: &mut Filter,
        found: Found,
    ) -> usize {
        let Scope { terrain, .. } = *scope;
        let free = !parent.group.members & ((1 << terrain.start.len()) - 1);
        let chain = Chain::new(terrain, scope.bound, parent.group);
        let steps = [1 << terrain.grid().shift, 1];
        self.latest.clear();
        self.earlier.clear();
        if free != 0 {
            let tracks =
                rests.iter().flat_map(|rest| terrain.crossings.track_of[rest.cell as usize]);
            tracks.for_each(|track| parent.sides.prefetch(track));
        }
        let mut work = 0;
        let mut looks = 0;
        for (number, &rest) in (1..).zip(rests) {
            let spent = parent.cost + u32::from(rest.moves);
            // The meeting is the first link of this robot's chain, and takes a move.
            let after = chain.least(rest.slot.into(), rest.cell).max(1)
                + terrain.faults.of(Cut::SideRestMet);
            let spare = (scope.limit - spent)
                .checked_sub(after)
                .filter(|_| rest.is_shortest() && free != 0);
            let mut earlier = [0; 2];
            for (axis, track) in
                terrain.crossings.track_of[rest.cell as usize].into_iter().enumerate()
            {
                if track == NO_TRACK {
                    continue;
                }
                earlier[axis] = std::mem::replace(self.latest.entry(track), number);
                let mut link = earlier[axis];
                while let Some(index) = (link as usize).checked_sub(1) {
                    if rests[index].slot != rest.slot {
                        self.pair_members(scope, parent, [rests[index], rest], steps[axis]);
                    }
                    looks += 1;
                    link = self.earlier[index][axis];
                }
                if let Some(spare) = spare {
                    looks += parent.sides.on(track, spare, free, |side| {
                        if side.group < parent.sides_before {
                            let other = Rest::new(side.cell, side.slot, side.moves, true, true);
                            self.pair(
                                [rest, other],
                                steps[axis],
                                Some(side.group),
                                spent + u32::from(side.cost),
                            );
                        }
                    });
                }
            }
            self.earlier.push(earlier);
            if self.branches.len() >= Filter::BATCH || number as usize == rests.len() {
                filter.keep_branches(scope, parent, &self.branches, found);
                work += self.branches.len();
                self.branches.clear();
            }
        }
        work + looks / LOOKS_PER_TRY
    }

    /// A robot that waits on its anchor is in its partner's way until they meet again. So the
    /// partner's way is clear, or else the robot has stepped aside and come back by walls.
    #[inline]
    fn pair_members(&mut self, scope: &Scope, parent: Parent, mut pair: [Rest; 2], step: u32) {
        let [first, second] = pair;
        let partner = || parent.group.anchor(first.slot.into())?.partner;
        if first.moves == 0 && partner() == Some(second.slot.into()) {
            if !second.is_clear() {
                let grid = scope.terrain.grid();
                let is_end = |way: Direction| {
                    grid.is_walled(first.cell, way) && !grid.is_walled(first.cell, way.opposite())
                };
                if !Direction::ALL.into_iter().any(is_end) {
                    return;
                }
                pair[0].moves = ROUND_TRIP + scope.terrain.faults.of(Cut::RoundTrip) as u16;
            }
        } else if !first.is_shortest() || !second.is_shortest() {
            return;
        }
        let spent = parent.cost + u32::from(pair[0].moves) + u32::from(pair[1].moves);
        if spent < scope.limit {
            self.pair(pair, step, None, spent);
        }
    }

    /// Notes the two meetings of robots that rest on one track, whose cells are `step` apart.
    #[inline]
    fn pair(&mut self, [a, b]: [Rest; 2], step: u32, side: Option<u32>, spent: u32) {
        if a.cell.abs_diff(b.cell) > step {
            for (mover, blocker) in [(a, b), (b, a)] {
                let stop = if mover.cell < blocker.cell {
                    blocker.cell - step
                } else {
                    blocker.cell + step
                };
                let meeting = Meeting {
                    slots: [mover.slot, blocker.slot],
                    cells: [stop, blocker.cell],
                    legs: [mover.moves, blocker.moves],
                };
                self.branches.push(Branch { meeting, side, cost: spent + 1 });
            }
        }
    }
}
