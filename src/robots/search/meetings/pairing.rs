//! A group's children: each meeting of two of its robots, or of one of them with a side group's.

use super::cuts::Cut;
use super::filter::Filter;
use super::part::Part;
use super::rest::{Branch, Meeting, Rest};
use super::scope::{Found, Scope};
use super::sides::{Parent, Seeker};
use super::terrain::Terrain;
use crate::Direction;
use crate::limits::{ChargedVec, Tab};
use crate::robots::search::core::{CellMap, NO_TRACK};

/// A robot that leaves its anchor and is back on it has made at least this many moves.
pub const ROUND_TRIP: u16 = 2;
/// Looking at this many other rests takes about as long as trying one meeting.
const LOOKS_PER_TRY: usize = 32;

pub struct Pairer {
    /// A *link* is one more than an index into `earlier`, or zero. Each track has one to its latest rest.
    pub latest: CellMap<u32>,
    /// For each rest and then each axis, the link to the rest before it on that track.
    pub earlier: ChargedVec<u32>,
    pub branches: ChargedVec<Branch>,
}

impl Pairer {
    pub fn new(tab: &Tab) -> Self {
        Self { latest: CellMap::new(tab), earlier: tab.empty(), branches: tab.empty() }
    }

    /// Passes on each child of the `part` that may lead to a solution within the limit, and returns how many
    /// meetings were tried. The filter must have been turned to the group.
    pub fn expand(
        &mut self,
        scope: &Scope,
        parent: Parent,
        rests: &[Rest],
        part: Part,
        filter: &mut Filter,
        found: Found,
    ) -> usize {
        let Scope { terrain, .. } = *scope;
        let free = terrain.outside(parent.group);
        let chain = terrain.chain(parent.group);
        let has_pairs = part.has_members() && !parent.group.members.is_power_of_two();
        self.latest.clear();
        self.earlier.clear();
        let mut work = 0;
        let mut looks = 0;
        for (count, &rest) in (1..).zip(rests) {
            let spent = parent.cost + u32::from(rest.moves);
            // The meeting is the first link of this robot's chain, and takes a move.
            let after = chain.least(rest.slot.into(), rest.cell).max(1)
                + terrain.faults.of(Cut::SideRestMet);
            let seeker = (scope.limit - spent)
                .checked_sub(after)
                .filter(|_| rest.is_shortest() && free != 0)
                .map(|most| Seeker { cost: spent, spare: rest.spare(), most, free });
            for (axis, number) in (0..).zip(terrain.crossings.track_of[rest.cell as usize]) {
                if number == NO_TRACK || !part.has_axis(axis) {
                    self.earlier.push(0);
                    continue;
                }
                let place = Place { terrain, number, axis };
                let own_link = self.earlier.len() as u32 + 1;
                let mut link = match has_pairs {
                    true => std::mem::replace(self.latest.entry(number), own_link),
                    false => 0,
                };
                self.earlier.push(link);
                while let Some(index) = (link as usize).checked_sub(1) {
                    let other = rests[index / 2];
                    let are_two = (other.slot != rest.slot) & (other.cell != rest.cell);
                    if are_two & (other.can_stop(rest) | rest.can_stop(other)) {
                        self.pair_members(parent, [other, rest], place, scope.limit);
                    }
                    looks += 1;
                    link = self.earlier[index];
                }
                if let Some(seeker) = seeker {
                    looks += self.meet_sides(parent, rest, seeker, part, place);
                }
            }
            if self.branches.len() >= Filter::BATCH || count == rests.len() {
                filter.keep_branches(scope, parent, &self.branches, found);
                work += self.branches.len();
                self.branches.clear();
            }
        }
        work + looks / LOOKS_PER_TRY
    }

    /// Notes the meetings of a rest with those of side groups, and returns how many of those it has looked at.
    #[inline(always)]
    pub fn meet_sides(
        &mut self,
        parent: Parent,
        rest: Rest,
        seeker: Seeker,
        part: Part,
        place: Place,
    ) -> usize {
        parent.sides.on(place.number, seeker, part, |side| {
            if side.group < parent.sides_before {
                let number = parent.sides.numbers[side.group as usize];
                self.pair(
                    [rest, side.rest],
                    place,
                    Some(number),
                    seeker.cost + u32::from(side.cost),
                );
            }
        })
    }

    /// A robot that waits on its anchor is in its partner's way until they meet again. So the
    /// partner's way is clear, or else the robot has stepped aside and come back by walls.
    #[inline(always)]
    pub fn pair_members(&mut self, parent: Parent, mut pair: [Rest; 2], place: Place, limit: u32) {
        let [first, second] = pair;
        let partner = || parent.group.anchor(first.slot.into())?.partner;
        if first.moves == 0 && partner() == Some(second.slot.into()) {
            if !second.is_clear() {
                let grid = place.terrain.grid();
                let is_end = |way: Direction| {
                    grid.is_walled(first.cell, way) && !grid.is_walled(first.cell, way.opposite())
                };
                if !Direction::ALL.into_iter().any(is_end) {
                    return;
                }
                pair[0].moves = ROUND_TRIP + place.terrain.faults.of(Cut::RoundTrip) as u16;
            }
        } else if !first.is_shortest() || !second.is_shortest() {
            return;
        }
        let spent = parent.cost + u32::from(pair[0].moves) + u32::from(pair[1].moves);
        if spent < limit {
            self.pair(pair, place, None, spent);
        }
    }

    /// Notes the meetings of two robots that rest on one track.
    #[inline(always)]
    fn pair(&mut self, [a, b]: [Rest; 2], place: Place, side: Option<u32>, spent: u32) {
        let mut note = |mover: Rest, blocker: Rest, stop: u32| {
            if let Some(is_unturned) = place.terrain.turning.after_move(mover.is_unturned(), stop) {
                let meeting = Meeting {
                    slots: [mover.slot, blocker.slot],
                    cells: [stop, blocker.cell],
                    legs: [mover.moves, blocker.moves],
                    are_unturned: [is_unturned, blocker.is_unturned()],
                };
                let is_affordable = side.is_some() | blocker.can_stop(mover);
                self.branches.push_if(Branch { meeting, side, cost: spent + 1 }, is_affordable);
            }
        };
        let step = if place.axis == 0 { 1 << place.terrain.grid().shift } else { 1 };
        if place.terrain.crossings.is_network(place.number) {
            for (mover, blocker) in [(a, b), (b, a)] {
                let stops = place.stops_in_network(blocker.cell).filter(|&it| it != mover.cell);
                stops.for_each(|stop| note(mover, blocker, stop));
            }
        } else if a.cell.abs_diff(b.cell) > step {
            let towards_a = if a.cell < b.cell { step.wrapping_neg() } else { step };
            note(a, b, b.cell.wrapping_add(towards_a));
            note(b, a, a.cell.wrapping_sub(towards_a));
        }
    }
}

/// The track or network on which two robots rest, with the axis of one of them.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub terrain: &'a Terrain<'a>,
    pub number: u32,
    pub axis: usize,
}

impl Place<'_> {
    /// The cells on which a slide through the network can end against a `blocker`.
    #[cold]
    fn stops_in_network(self, blocker: u32) -> impl Iterator<Item = u32> {
        let grid = self.terrain.grid();
        let tracks = self.terrain.crossings.track_of[blocker as usize];
        let has_room = move |&way: &Direction| {
            tracks[way.axis()] == self.number && grid.run(blocker, way) >= 2
        };
        Direction::ALL.into_iter().filter(has_room).map(move |way| grid.advance(blocker, way, 1))
    }
}
