//! A group's children: each meeting of two of its robots, or of one of them with a side group's.

use super::group::{Anchor, Group};
use super::judge::{BATCH, Scope};
use super::meeting::{Branch, Meeting, Rest};
use super::sides::Parent;
use super::terrain::Relay;
use super::walk::Walker;
use crate::Direction;
use crate::hardware::prefetch;
use crate::robots::search::crossings::NO_TRACK;

/// A robot that leaves its anchor and is back on it has made at least this many moves.
const ROUND_TRIP: u8 = 2;
/// Looking at this many other rests takes about as long as trying one meeting.
const LOOKS_PER_TRY: usize = 32;
const END_OF_LIST: u32 = 0;

#[derive(Default)]
pub(super) struct Pairer {
    pub walker: Walker,
    /// For each track, one more than the index of the latest rest on it.
    latest: Vec<u32>,
    /// For each rest and axis, the same for the rest before it on that track.
    earlier: Vec<[u32; 2]>,
    branches: Vec<Branch>,
}

impl Pairer {
    /// Passes on each child that may lead to a solution within the limit, and returns how many
    /// meetings were tried. The walker's judge must have been turned to the group.
    pub fn expand(
        &mut self,
        scope: &Scope,
        parent: Parent,
        rests: &[Rest],
        found: &mut impl FnMut(Group, Branch),
    ) -> usize {
        let free = !parent.group.members & ((1 << scope.terrain.start.len()) - 1);
        let relay = Relay::new(scope.terrain, scope.bound, parent.group);
        self.latest.resize(scope.terrain.crossings.numbers(), END_OF_LIST);
        self.earlier.clear();
        let (mut work, mut looked_at) = (0, 0);
        for rest in rests {
            for track in scope.terrain.crossings.track_of[rest.cell as usize] {
                prefetch(&self.latest, track as usize);
                if free != 0 {
                    parent.sides.prefetch(track);
                }
            }
        }
        for (number, rest) in (1..).zip(rests) {
            let tracks = scope.terrain.crossings.track_of[rest.cell as usize];
            self.earlier.push(tracks.map(|track| self.latest[track as usize]));
            let spent = parent.cost + u32::from(rest.moves);
            let spare = scope.limit - spent - relay.least(rest.slot.into(), rest.cell).max(1);
            for (axis, track) in tracks.into_iter().enumerate().filter(|it| it.1 != NO_TRACK) {
                let step = if axis == 0 { 1 << scope.terrain.grid().shift } else { 1 };
                let mut other = std::mem::replace(&mut self.latest[track as usize], number);
                while let Some(index) = (other as usize).checked_sub(1) {
                    if rests[index].slot != rest.slot {
                        self.pair_members(scope, parent, [rests[index], *rest], step);
                    }
                    looked_at += 1;
                    other = self.earlier[index][axis];
                }
                if rest.is_shortest && free != 0 {
                    parent.sides.on(track, spare, free, |offer| {
                        if offer.group < parent.sides_before {
                            let (cell, slot, moves) = (offer.cell, offer.slot, offer.moves);
                            let pair = [*rest, Rest { cell, slot, moves, ..*rest }];
                            self.pair(pair, step, Some(offer.group), spent + u32::from(offer.cost));
                        }
                    });
                }
            }
            if self.branches.len() >= BATCH {
                work += self.flush(scope, parent, found);
            }
        }
        for rest in rests {
            let tracks = scope.terrain.crossings.track_of[rest.cell as usize];
            tracks.into_iter().for_each(|track| self.latest[track as usize] = END_OF_LIST);
        }
        work + looked_at / LOOKS_PER_TRY + self.flush(scope, parent, found)
    }

    /// A robot that waits on its anchor is in its partner's way until they meet again. So the
    /// partner's way is clear, or else the robot has stepped aside and come back by walls.
    #[inline]
    fn pair_members(&mut self, scope: &Scope, parent: Parent, mut pair: [Rest; 2], step: u32) {
        let [first, second] = pair;
        let is_partner = |anchor: &Anchor| {
            (anchor.slot(), anchor.partner()) == (first.slot.into(), Some(second.slot.into()))
        };
        if first.moves == 0 && parent.group.anchors.iter().any(is_partner) {
            let grid = scope.terrain.grid();
            let is_end = |way: Direction| {
                grid.is_walled(first.cell, way) && !grid.is_walled(first.cell, way.opposite())
            };
            if !second.is_clear && Direction::ALL.into_iter().any(is_end) {
                pair[0].moves = ROUND_TRIP;
            } else if !second.is_clear {
                return;
            }
        } else if !first.is_shortest || !second.is_shortest {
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

    /// Judges the meetings that have been noted, and returns their number.
    fn flush(
        &mut self,
        scope: &Scope,
        parent: Parent,
        found: &mut impl FnMut(Group, Branch),
    ) -> usize {
        self.walker.judge.keep_branches(scope, parent, &self.branches, found);
        self.branches.drain(..).len()
    }
}
