//! The filter for one goal on a large board, read straight from the zones.
//!
//! For a zone z, `own(c)` is what the goal's robot needs from the cell c if its last blocker stands in z, and
//! `blocker(c)` is what a helper needs to get to z. The plain bound is the least `own + blocker` over the zones.
//!
//! This asks more: that one given helper, on c, *matters*. Its `chain` is a rook's way, and has two ends to
//! choose from, so the helper is charged the lesser of:
//!
//! - `own(goal's robot) + blocker(c)`, if it leads to the last blocker;
//! - `max(own(c), own(goal's robot)) + blocker(the best other helper)`, if it leads to the goal's robot.
//!
//! With `own` 6 for the goal's robot and another helper 1 from the zone, the plain bound is 7. A helper with
//! `blocker` 5 and `own` 9 is charged the lesser of 6 + 5 and 9 + 1, which is 10.

use fearless_simd::{prelude::*, u8x64};

use super::cuts::{Cut, Faults};
use super::group::{Anchor, Group};
use super::rest::{Branch, Rest, Spare};
use super::scope::{Found, Scope};
use super::sides::Parent;
use super::terrain::Terrain;
use crate::robots::search::tables::{UNAIDED, Zones, saturate};

/// For each zone, the least that some robots pay: to reach the goal by a stop in it, and to block.
#[derive(Clone, Copy)]
struct Costs<V> {
    owner: V,
    blocker: V,
}

/// Out of reach in the zone of the way without a blocker, and zero in the others.
const ONLY_UNAIDED: [u8; 64] = {
    let mut costs = [0; 64];
    costs[UNAIDED] = u8::MAX;
    costs
};

type Stored = Costs<[u8; 64]>;

#[derive(Default)]
pub struct ZoneFilter {
    /// The members of the group that it has been turned to.
    members: u32,
    /// The costs of the robots that are no members, from their starts.
    idle: Option<Stored>,
    /// For each slot of the group, the costs of all the robots but that one.
    others: Vec<Stored>,
    /// The anchors that the branch at hand leaves as they are.
    staying: Vec<Anchor>,
}

/// How the robots of one group are judged.
#[derive(Clone, Copy)]
struct Judge<'a, S> {
    simd: S,
    zones: Zones<'a>,
    faults: Faults,
    /// The slot of the goal's robot, or `None` for any.
    owner: Option<usize>,
    /// For a side group: [`Terrain::with_other_blocker`], once it is there.
    with_other_blocker: Option<&'a [u8]>,
}

impl ZoneFilter {
    #[inline(always)]
    pub fn turn_to<S: Simd>(&mut self, simd: S, scope: &Scope, zones: Zones, group: &Group) {
        let start = &scope.terrain.start;
        let judge = Judge::new(simd, scope.terrain, zones, group.members);
        let idle = match self.idle.filter(|_| self.members == group.members) {
            Some(idle) => idle,
            None => judge.idle(start, group.members).stored(),
        };
        self.members = group.members;
        self.idle = Some(idle);
        self.others.resize(start.len(), idle);
        for anchor in group.anchors() {
            let mut costs = idle.loaded(simd);
            for other in group.anchors().filter(|other| other.slot != anchor.slot) {
                judge.add(&mut costs, other.slot, other.cell);
            }
            self.others[anchor.slot] = costs.stored();
        }
    }

    #[inline(always)]
    pub fn keep_rests<S: Simd>(
        &self,
        simd: S,
        scope: &Scope,
        zones: Zones,
        rests: &mut Vec<Rest>,
        first: usize,
        left: u32,
    ) {
        let judge = Judge::new(simd, scope.terrain, zones, self.members);
        for rest in &rests[first..] {
            zones.prefetch(rest.cell, true);
        }
        let mut kept = first;
        for index in first..rests.len() {
            let rest = rests[index];
            let others = self.others[usize::from(rest.slot)].loaded(simd);
            let fits = judge.fits(&others, rest.slot.into(), rest.cell, left, Cut::RestByZones);
            rests[kept] = rest;
            kept += usize::from(fits | (rest.moves == 0));
        }
        rests.truncate(kept);
        for rest in &mut rests[first..] {
            let others = self.others[usize::from(rest.slot)].loaded(simd);
            let need =
                judge.with_meeting(&others, rest.cell) + judge.faults.of(Cut::MeetingBySpare);
            *rest = rest.with_spare(Spare::of(left.saturating_sub(need)));
        }
    }

    #[inline(always)]
    pub fn keep_branches<S: Simd>(
        &mut self,
        simd: S,
        scope: &Scope,
        zones: Zones,
        parent: Parent,
        branches: &[Branch],
        found: Found,
    ) {
        let judge = Judge::new(simd, scope.terrain, zones, self.members);
        // A side group's robots also count as idle ones here, which only lowers the bound.
        let Some(idle) = self.idle.map(
            #[inline(always)]
            |idle| idle.loaded(simd),
        ) else {
            return;
        };
        for branch in branches {
            zones.prefetch(
                branch.meeting.cells[0],
                judge.owner != Some(branch.meeting.slots[0].into()),
            );
            if let Some(side) = parent.side(branch) {
                crate::hardware::prefetch(std::slice::from_ref(side), 0);
            }
        }
        for branch in branches {
            let [mover, blocker] = branch.meeting.slots.map(usize::from);
            let [stop, held] = branch.meeting.cells;
            let left = scope.limit - branch.cost;
            parent.list_staying(branch, &mut self.staying);
            let mut others = idle;
            for anchor in &self.staying {
                judge.add(&mut others, anchor.slot, anchor.cell);
            }
            judge.add(&mut others, blocker, held);
            if judge.fits(&others, mover, stop, left, Cut::MeetingByZones) {
                found(parent.group.after(parent.side(branch), &branch.meeting), branch);
            }
        }
    }
}

impl<'a, S: Simd> Judge<'a, S> {
    #[inline(always)]
    fn new(simd: S, terrain: &'a Terrain, zones: Zones<'a>, members: u32) -> Self {
        let table = &terrain.with_other_blocker[..];
        let with_other_blocker =
            (members & terrain.main == 0 && !table.is_empty()).then_some(table);
        let owner = terrain.game.goals[0].slot;
        Self { simd, zones, faults: terrain.faults, owner, with_other_blocker }
    }

    /// The costs of the robots that are no `members`, but for helpers that `with_other_blocker` speaks for.
    #[inline(always)]
    fn idle(&self, start: &[u32], members: u32) -> Costs<u8x64<S>> {
        let mut blocker = [u8::MAX; 64];
        blocker[UNAIDED] = 0;
        let mut costs = Costs { owner: [u8::MAX; 64], blocker }.loaded(self.simd);
        for (slot, &cell) in start.iter().enumerate() {
            let counts = self.with_other_blocker.is_none() || self.owner == Some(slot);
            if members >> slot & 1 == 0 && counts {
                self.add(&mut costs, slot, cell);
            }
        }
        costs
    }

    #[inline(always)]
    fn add(&self, costs: &mut Costs<u8x64<S>>, slot: usize, cell: u32) {
        if self.owner.is_none_or(|owner| owner == slot) {
            costs.owner = costs.owner.min(self.zones.own(self.simd, cell));
        }
        if self.owner != Some(slot) {
            costs.blocker = costs.blocker.min(self.zones.blocker(self.simd, cell));
        }
    }

    /// The *need* of a rest on `cell`: the fewest moves that are left if some robot is to stop against it, that
    /// slide included.
    ///
    /// The mover stops next to `cell`, and [`fits`](Self::fits) would judge it there. That is one rook's move away,
    /// so each of its sums is at most 1 below the same sum with the mover on `cell`. The slide costs 1, which makes
    /// up for it. So the need is the least sum with two robots on `cell`, whichever side the mover comes from.
    ///
    /// Only the way by walls alone can fall by more than 1 from one cell to the next. If the goal's robot takes it
    /// from the stop, this meeting is the last, so `cell` lies in its zone. The mover came from a cell that is one
    /// rook's move from `cell`, so there the sum of the two robots is taken 1 lower.
    #[inline(always)]
    fn with_meeting(&self, others: &Costs<u8x64<S>>, cell: u32) -> u32 {
        let own = self.zones.own(self.simd, cell);
        let blocker = self.zones.blocker(self.simd, cell);
        let is_in_zone = u8x64::splat(self.simd, 1).saturating_sub(blocker);
        let with_each_other = own.saturating_add(blocker).saturating_sub(is_in_zone);
        let with_others =
            own.saturating_add(others.blocker).min(others.owner.saturating_add(blocker));
        let least = with_each_other.min(with_others).reduce_min();
        self.with_other_blocker.map_or(least, |table| least.min(table[cell as usize])).into()
    }

    /// Whether a solution in which `slot` matters from `cell` may take only `left` more moves.
    #[inline(always)]
    fn fits(&self, others: &Costs<u8x64<S>>, slot: usize, cell: u32, left: u32, cut: Cut) -> bool {
        if let Some(table) = self.with_other_blocker
            && u32::from(table[cell as usize]) + self.faults.of(Cut::RestWithOtherBlocker) <= left
        {
            return true;
        }
        let own = self.zones.own(self.simd, cell);
        let least = if self.owner == Some(slot) {
            own.saturating_add(others.blocker)
        } else {
            // Its chain reaches the goal's robot, which has its own way to go too, or the last blocker.
            let handed_on = if self.owner.is_some() { own.max(others.owner) } else { own };
            // A way without a blocker gives it nothing to do.
            let blocking = others.owner.saturating_add(self.zones.blocker(self.simd, cell));
            let blocking = blocking.max(u8x64::from_slice(self.simd, &ONLY_UNAIDED));
            handed_on.saturating_add(others.blocker).min(blocking)
        };
        // Costs saturate, so with 255 moves left everything fits.
        left.checked_sub(self.faults.of(cut)).is_some_and(
            #[inline(always)]
            |left| least.simd_le(saturate(left)).any_true(),
        )
    }
}

impl Stored {
    #[inline(always)]
    fn loaded<S: Simd>(&self, simd: S) -> Costs<u8x64<S>> {
        Costs {
            owner: u8x64::from_slice(simd, &self.owner),
            blocker: u8x64::from_slice(simd, &self.blocker),
        }
    }
}

impl<S: Simd> Costs<u8x64<S>> {
    #[inline(always)]
    fn stored(self) -> Stored {
        Costs { owner: self.owner.into(), blocker: self.blocker.into() }
    }
}
