//! Looks for solutions that are a few moves past a round's limit. It is no part of the proof.
//!
//! The bounds are tight only at a solution's last meeting, so one of 27 moves often gets that far under the limit
//! 26. To find it there spares the next round. Few tracks have a cell from which walls lead home soon enough, so
//! the look costs little.

use super::pairing::{Pairer, Place};
use super::part::Part;
use super::rest::{Rest, Spare};
use super::scope::{Found, Scope};
use super::sides::{Parent, Seeker};
use crate::robots::search::core::NO_TRACK;

impl Pairer {
    /// After [`expand`](Self::expand), passes on the children that are ends past the limit, of up to `dearest` moves.
    /// Returns how many meetings were tried.
    pub fn find_near_ends(
        &mut self,
        scope: &Scope,
        parent: Parent,
        rests: &[Rest],
        part: Part,
        dearest: u32,
        found: Found,
    ) -> usize {
        let (terrain, group) = (scope.terrain, parent.group);
        let goals = &terrain.game.goals;
        let as_rook = |goal: usize| {
            let anchor = goals[goal].slot.and_then(|slot| group.anchor(slot));
            anchor.map_or(0, |anchor| terrain.tables.rook_table(goal)[anchor.cell as usize])
        };
        let mut work = 0;
        for (goal, finishes) in terrain.finish_by_track.iter().enumerate() {
            let others: u32 = (0..goals.len()).filter(|&other| other != goal).map(as_rook).sum();
            let may_take_it =
                |rest: &&Rest| goals[goal].slot.is_none_or(|it| it == usize::from(rest.slot));
            for &rest in rests.iter().filter(may_take_it) {
                for (axis, number) in (0..).zip(terrain.crossings.track_of[rest.cell as usize]) {
                    let least = parent.cost
                        + u32::from(rest.moves)
                        + 1
                        + u32::from(finishes[number as usize])
                        + others;
                    if least <= dearest && number != NO_TRACK && part.has_axis(axis) {
                        let place = Place { terrain, number, axis };
                        self.pair_with_members(parent, rest, rests, place, dearest);
                        self.pair_with_sides(parent, rest, part, place, dearest - least);
                    }
                }
            }
            for branch in self.branches.iter() {
                let onward = terrain.wall_only[goal][branch.meeting.cells[0] as usize];
                if branch.cost + u32::from(onward) <= dearest {
                    let child = group.after(parent.side(branch), &branch.meeting);
                    let finish = terrain.least_finish(&child, dearest - branch.cost);
                    if finish.is_some_and(|moves| branch.cost + moves > scope.limit) {
                        found(child, branch);
                    }
                }
            }
            work += self.branches.len();
            self.branches.clear();
        }
        work
    }

    fn pair_with_members(
        &mut self,
        parent: Parent,
        rest: Rest,
        rests: &[Rest],
        place: Place,
        limit: u32,
    ) {
        let mut link = self.latest.get(place.number);
        while let Some(index) = (link as usize).checked_sub(1) {
            let other = rests[index / 2];
            if other.slot != rest.slot && other.cell != rest.cell {
                let pair = if other.moves < rest.moves { [other, rest] } else { [rest, other] };
                self.pair_members(parent, pair.map(|it| it.with_spare(Spare::ANY)), place, limit);
            }
            link = self.earlier[index];
        }
    }

    /// With their rests that cost no more than `most`.
    fn pair_with_sides(&mut self, parent: Parent, rest: Rest, part: Part, place: Place, most: u32) {
        let (cost, free) =
            (parent.cost + u32::from(rest.moves), place.terrain.outside(parent.group));
        self.meet_sides(parent, rest, Seeker { cost, spare: Spare::ANY, most, free }, part, place);
    }
}
