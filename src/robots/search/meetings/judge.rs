//! Drops the rests and the meetings that lead to no solution within the limit.
//!
//! One goal with zones has a kernel of its own, in `outlook`. Anything else is judged by the plain
//! search's bound, in batches.

use fearless_simd::{Level, prelude::*};

use super::group::Group;
use super::meeting::{Branch, Rest};
use super::outlook::{Costs, Outlook};
use super::sides::Parent;
use super::terrain::{Relay, Terrain};
use crate::hardware::{dispatch, prefetch};
use crate::robots::search::bound::{Bound, Zones};
use crate::robots::search::columns::{Columns, Extra};

/// The most states whose bounds are evaluated together.
pub(super) const BATCH: usize = 256;

/// What a pass holds fixed while its workers run.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub terrain: &'a Terrain<'a>,
    pub bound: &'a Bound,
    pub level: Level,
    /// Only solutions of at most this many moves are wanted.
    pub limit: u32,
}

impl Scope<'_> {
    /// Starts to fetch what is read of a cell to judge a rest on it, and to walk on.
    #[inline]
    pub fn prefetch(&self, cell: u32) {
        prefetch(&self.terrain.grid().runs, cell as usize);
        prefetch(self.bound.rook_table(0), cell as usize);
    }
}

#[derive(Default)]
pub(super) struct Judge {
    batch: Columns,
    /// The members of the last group, and the costs of all other robots.
    idle: (u32, Costs),
    /// For each slot of the group, the costs of the robots beside it.
    others: Vec<Costs>,
}

impl Judge {
    /// Gets ready for the rests and meetings of one group.
    pub fn turn_to(&mut self, scope: &Scope, group: &Group) {
        let Some(zones) = scope.bound.zones() else { return };
        let (start, outlook) =
            (&scope.terrain.start, Outlook::new(scope.terrain, zones, group.members));
        self.others.resize(start.len(), Costs::default());
        dispatch!(scope.level, simd => {
            if self.idle.0 != group.members {
                self.idle = (group.members, outlook.idle(simd, start, group.members));
            }
            for anchor in &group.anchors {
                self.others[anchor.slot()] = outlook.with(simd, self.idle.1, group, 1 << anchor.slot());
            }
        });
    }

    /// Drops the rests from `first` on that need more than `left` further moves.
    pub fn keep_rests(
        &mut self,
        scope: &Scope,
        group: &Group,
        rests: &mut Vec<Rest>,
        first: usize,
        left: u32,
    ) {
        let mut kept = first;
        if let Some(zones) = scope.bound.zones() {
            let outlook = Outlook::new(scope.terrain, zones, group.members);
            rests[first..].iter().for_each(|rest| zones.prefetch(rest.cell));
            dispatch!(scope.level, simd => for index in first..rests.len() {
                let (slot, cell) = (usize::from(rests[index].slot), rests[index].cell);
                rests[kept] = rests[index];
                kept += usize::from(outlook.fits(simd, &self.others[slot], slot, cell, left));
            });
            return rests.truncate(kept);
        }
        for begin in (first..rests.len()).step_by(BATCH) {
            let end = rests.len().min(begin + BATCH);
            self.fill(scope, group, end - begin);
            for (at, rest) in rests[begin..end].iter().enumerate() {
                self.batch.column_mut(rest.slot.into())[at] = rest.cell;
            }
            scope.bound.evaluate_relaxed(scope.level, &mut self.batch);
            for (index, &bound) in (begin..).zip(self.batch.extra(Extra::Bound)) {
                rests[kept] = rests[index];
                kept += usize::from(bound <= left);
            }
        }
        rests.truncate(kept);
    }

    /// Passes on the children of the `branches` that are within the limit. A meeting is of no use
    /// unless its mover matters afterwards, and any other robot that cannot matter is retired.
    pub fn keep_branches(
        &mut self,
        scope: &Scope,
        parent: Parent,
        branches: &[Branch],
        found: &mut impl FnMut(Group, Branch),
    ) {
        if let Some(zones) = scope.bound.zones() {
            return dispatch!(scope.level, simd => self.keep_by_zones(simd, scope, zones, parent, branches, found));
        }
        for branches in branches.chunks(BATCH) {
            self.fill(scope, parent.group, branches.len());
            for (at, branch) in branches.iter().enumerate() {
                let brought = parent.side(branch).map_or(&[][..], |side| &side.anchors);
                for anchor in brought.iter().chain(&branch.meeting.anchors()) {
                    self.batch.column_mut(anchor.slot())[at] = anchor.cell();
                }
            }
            scope.bound.evaluate_relaxed(scope.level, &mut self.batch);
            for (branch, &bound) in branches.iter().zip(self.batch.extra(Extra::Bound)) {
                let left = scope.limit - branch.cost;
                if bound > left {
                    continue;
                }
                let mut child = parent.group.after(parent.side(branch), branch.meeting.anchors());
                let relay = Relay::new(scope.terrain, scope.bound, &child);
                let useless =
                    child.anchors.iter().filter(|it| relay.least(it.slot(), it.cell()) > left);
                let useless = useless.fold(0, |slots, anchor| slots | 1 << anchor.slot());
                if useless >> branch.meeting.slots[0] & 1 == 0 {
                    child.retire(useless);
                    found(child, *branch);
                }
            }
        }
    }

    #[inline(always)]
    fn keep_by_zones<S: Simd>(
        &mut self,
        simd: S,
        scope: &Scope,
        zones: Zones,
        parent: Parent,
        branches: &[Branch],
        found: &mut impl FnMut(Group, Branch),
    ) {
        // A side group's robots also count as idle ones here, which only lowers the bound.
        let (outlook, idle) =
            (Outlook::new(scope.terrain, zones, parent.group.members), self.idle.1);
        for branch in branches {
            let ([mover, blocker], [stop, held]) =
                (branch.meeting.slots.map(usize::from), branch.meeting.cells);
            let (left, moved) = (scope.limit - branch.cost, 1 << mover | 1 << blocker);
            let mut others = outlook.with(simd, idle, parent.group, moved);
            if let Some(side) = parent.side(branch) {
                others = outlook.with(simd, others, side, moved);
            }
            outlook.add(simd, &mut others, blocker, held);
            if outlook.fits(simd, &others, mover, stop, left) {
                let mut child = parent.group.after(parent.side(branch), branch.meeting.anchors());
                child.retire(outlook.useless(simd, idle, &child, mover, left));
                found(child, *branch);
            }
        }
    }

    /// Fills the batch with `len` copies of the group's state. All other robots are at their starts.
    fn fill(&mut self, scope: &Scope, group: &Group, len: usize) {
        let start = &scope.terrain.start;
        self.batch.reset(start.len(), len);
        self.batch.len = len;
        for (slot, &cell) in start.iter().enumerate() {
            self.batch.column_mut(slot).fill(group.cell_of(slot).unwrap_or(cell));
        }
    }
}
