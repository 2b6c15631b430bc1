//! The side groups, filed by the tracks on which their robots can rest.
//!
//! Helpers that meet among themselves do not depend on what the goal's robot is doing. So each such
//! group is walked once, and any group that comes by looks it up here.

use super::cuts::Cut;
use super::group::{Anchor, Group};
use super::part::Part;
use super::pool::{Pool, Span};
use super::register::Register;
use super::rest::{Branch, Rest, Spare};
use super::scope::Scope;
use super::terrain::Terrain;
use crate::hardware::prefetch;
use crate::limits::{ChargedVec, Tab};
use crate::robots::search::core::{NO_TRACK, Tracks};

/// A rest of a side group's robot.
#[derive(Clone, Copy)]
pub struct SideRest {
    /// The index of the group.
    pub group: u32,
    members: u32,
    pub rest: Rest,
    /// The group's cost and the moves together.
    pub cost: u16,
}

/// Rests on their way to a shard, each with the index of its track there.
pub type Outbox = ChargedVec<(u32, SideRest)>;

/// A side group that has been walked.
#[derive(Clone, Copy)]
pub struct SideGroup<'a> {
    pub group: &'a Group,
    pub index: u32,
    pub cost: u32,
    /// No group that is yet to look for side groups costs less.
    pub least_cost: u32,
}

/// The rest of a group that looks for side groups to meet.
#[derive(Clone, Copy)]
pub struct Seeker {
    /// Its group's cost and its moves together.
    pub cost: u32,
    pub spare: Spare,
    /// The most that a side group's rest may cost, by the seeker's chain.
    pub most: u32,
    /// The slots that are no members of its group.
    pub free: u32,
}

impl Seeker {
    /// Whether it can meet a side group's rest of this `cost` and `spare`.
    ///
    /// What is left from a meeting on is a least sum over the robots. Each sum takes the meeting's cell and at most
    /// one more robot, which is in one group or the other. So it is at least the lesser of the two rests' needs,
    /// and the meeting fits only if one rest has the other's cost to spare. Under the limit 20, take a seeker that
    /// cost 9 and needs 8, and a rest that cost 5 and needs 7. They have 3 and 8 to spare, too few for 5 and 9. And
    /// indeed 9 + 5 + 7 = 21.
    #[inline]
    fn affords(self, cost: u16, spare: Spare) -> bool {
        (u32::from(cost) <= self.most) & (self.spare.covers(cost) | spare.covers(self.cost))
    }
}

/// The best of a track's rests. Most seekers can afford none, and read no more than this.
#[derive(Clone, Copy)]
struct Best {
    cost: u16,
    spare: Spare,
}

/// A track's rests of one cost, from groups of one size.
#[derive(Clone, Copy)]
struct List {
    cost: u16,
    size: u8,
    /// The slots that are members of all those groups.
    common: u32,
    most_spare: Spare,
    rests: Span,
}

/// The tracks whose numbers agree in their last bits. One thread at a time files their rests.
pub struct Shard {
    /// For each of them, its lists, the cheapest first.
    by_track: ChargedVec<Span>,
    best: ChargedVec<Best>,
    lists: Pool<List>,
    rests: Pool<SideRest>,
}

pub struct Sides {
    /// For each side group's index, its number in the register.
    pub numbers: ChargedVec<u32>,
    pub shards: Vec<Shard>,
    shift: u32,
}

impl Sides {
    /// The number of `shards` is a power of two.
    pub fn new(terrain: &Terrain, shards: usize, tab: &Tab) -> Self {
        let tracks = terrain.crossings.numbers().div_ceil(shards);
        let shard = |_| Shard {
            by_track: tab.holding(bytemuck::zeroed_vec(tracks)),
            lists: Pool::new(tab),
            rests: Pool::new(tab),
            best: tab.holding(vec![Best { cost: u16::MAX, spare: Spare::default() }; tracks]),
        };
        Self {
            numbers: tab.empty(),
            shards: (0..shards).map(shard).collect(),
            shift: shards.ilog2(),
        }
    }

    /// Passes on a track's rests that the seeker can meet, and returns how many it has looked at.
    #[inline]
    pub fn on(
        &self,
        track: u32,
        seeker: Seeker,
        part: Part,
        mut found: impl FnMut(&SideRest),
    ) -> usize {
        let shard = &self.shards[track as usize & (self.shards.len() - 1)];
        let index = (track >> self.shift) as usize;
        let best = shard.best[index];
        if !seeker.affords(best.cost, best.spare) {
            return 0;
        }
        let Seeker { free, .. } = seeker;
        let mut looks = 0;
        let lists = shard.lists.list(shard.by_track[index]);
        for list in lists.iter().take_while(|it| seeker.affords(it.cost, best.spare)) {
            let has_room = list.common & !free == 0 && u32::from(list.size) <= free.count_ones();
            if has_room && seeker.affords(list.cost, list.most_spare) {
                let rests = part.of(shard.rests.list(list.rests));
                for side in rests {
                    if (side.members & !free == 0) & seeker.affords(side.cost, side.rest.spare()) {
                        found(side);
                    }
                }
                looks += rests.len();
            }
        }
        looks
    }

    pub fn is_full(&self) -> bool {
        self.shards.iter().any(|shard| shard.rests.is_full() || shard.lists.is_full())
    }
}

impl SideGroup<'_> {
    /// Puts the rests that may be of use to another group into the outboxes of their tracks' shards.
    pub fn post(self, scope: &Scope, rests: &[Rest], outboxes: &mut [Outbox]) {
        let Scope { terrain, limit, .. } = *scope;
        let members = self.group.members;
        // With one `any` goal there is no main group, and what the other group has cost comes on top.
        let both = self.cost + if terrain.main == 0 { self.least_cost } else { 0 };
        if both >= limit || members.count_ones() as usize == terrain.start.len() {
            return;
        }
        let chain = terrain.chain(self.group);
        for rest in rests.iter().filter(|rest| rest.is_shortest()) {
            let Rest { cell, slot, moves, .. } = *rest;
            let after = chain.least(slot.into(), cell) + terrain.faults.of(Cut::SideRestFiled);
            if both + u32::from(moves) + after <= limit {
                let cost = self.cost as u16 + moves;
                let filed = SideRest { group: self.index, members, rest: *rest, cost };
                for track in terrain.crossings.track_of[cell as usize]
                    .into_iter()
                    .filter(|&it| it != NO_TRACK)
                {
                    let (shard, shift) =
                        (track as usize & (outboxes.len() - 1), outboxes.len().ilog2());
                    outboxes[shard].push((track >> shift, filed));
                }
            }
        }
    }
}

impl Shard {
    pub fn file(&mut self, rests: &[(u32, SideRest)]) {
        /// How many rests ahead a track's entries are fetched. Its lists are fetched at half that distance.
        const AHEAD: usize = 16;
        for (index, &(track, rest)) in rests.iter().enumerate() {
            if let Some(&(later, _)) = rests.get(index + AHEAD) {
                prefetch(&self.by_track, later as usize);
                prefetch(&self.best, later as usize);
            }
            if let Some(&(sooner, _)) = rests.get(index + AHEAD / 2) {
                prefetch(self.lists.list(self.by_track[sooner as usize]), 0);
            }
            let (cost, size) = (rest.cost, rest.members.count_ones() as u8);
            let spare = rest.rest.spare();
            let best = &mut self.best[track as usize];
            *best = Best { cost: best.cost.min(cost), spare: best.spare.max(spare) };

            let span = &mut self.by_track[track as usize];
            let lists = self.lists.list(*span);
            let at = lists.partition_point(|list| (list.cost, list.size) < (cost, size));
            if lists.get(at).is_none_or(|list| (list.cost, list.size) != (cost, size)) {
                let rests = Span::default();
                let new = List { cost, size, common: u32::MAX, most_spare: spare, rests };
                self.lists.push(span, new);
                let lists = self.lists.list_mut(*span);
                (at + 1..lists.len()).rev().for_each(|later| lists.swap(later, later - 1));
            }
            let list = &mut self.lists.list_mut(*span)[at];
            list.common &= rest.members;
            list.most_spare = list.most_spare.max(spare);
            self.rests.push(&mut list.rests, rest);
        }
    }
}

/// The group that is being expanded.
#[derive(Clone, Copy)]
pub struct Parent<'a> {
    pub group: &'a Group,
    pub cost: u32,
    pub register: &'a Register,
    pub sides: &'a Sides,
    /// Only side groups before this index are met, so that each pair of them meets once.
    pub sides_before: u32,
}

impl<'a> Parent<'a> {
    /// The side group that a branch brings in.
    #[inline]
    pub fn side(&self, branch: &Branch) -> Option<&'a Group> {
        branch.side.map(|number| self.register.group(number))
    }

    /// Lists the anchors that a branch leaves as they are.
    #[inline(always)]
    pub fn list_staying(&self, branch: &Branch, staying: &mut Vec<Anchor>) {
        let [mover, blocker] = branch.meeting.slots;
        let moved = 1 << mover | 1 << blocker;
        staying.clear();
        self.group.add_anchors_but(moved, staying);
        if let Some(side) = self.side(branch) {
            side.add_anchors_but(moved, staying);
        }
    }
}
