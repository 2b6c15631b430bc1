//! Drops the rests and the meetings that lead to no solution within the limit.
//!
//! One goal with zones has a kernel of its own, in `zone_filter`. Anything else is judged by the plain
//! search's bound, in batches. That holds in the relaxed game too, and robots outside a group have not
//! moved as far as the group knows, so it is taken with them on their starts.

use super::cuts::Cut;
use super::group::Group;
use super::rest::{Branch, Rest};
use super::scope::{Found, Scope};
use super::sides::Parent;
use super::zone_filter::ZoneFilter;
use crate::hardware::dispatch;
use crate::robots::search::core::{Columns, Extra};

#[derive(Default)]
pub struct Filter {
    batch: Columns,
    by_zones: ZoneFilter,
}

impl Filter {
    /// The most states whose bounds are evaluated together.
    pub const BATCH: usize = 256;

    /// Gets ready for the rests and meetings of one group.
    pub fn turn_to(&mut self, scope: &Scope, group: &Group) {
        if let Some(zones) = scope.zones {
            dispatch!(scope.level, simd => self.by_zones.turn_to(simd, scope, zones, group));
        }
    }

    /// Drops the rests from `first` on that need more than `left` further moves, but no anchor. All that
    /// stay get their [`Spare`](super::rest::Spare), if there are zones.
    pub fn keep_rests(
        &mut self,
        scope: &Scope,
        group: &Group,
        rests: &mut Vec<Rest>,
        first: usize,
        left: u32,
    ) {
        if let Some(zones) = scope.zones {
            return dispatch!(scope.level, simd => self.by_zones.keep_rests(simd, scope, zones, rests, first, left));
        }
        let are_anchors = first == 0;
        if are_anchors {
            return;
        }
        let mut kept = first;
        for begin in (first..rests.len()).step_by(Self::BATCH) {
            let end = rests.len().min(begin + Self::BATCH);
            self.fill(scope, group, end - begin);
            for (at, rest) in rests[begin..end].iter().enumerate() {
                self.batch.set(rest.slot.into(), at, rest.cell);
            }
            scope.bound.evaluate_relaxed(scope.level, &mut self.batch);
            for (index, &bound) in (begin..).zip(self.batch.extra(Extra::Bound)) {
                rests[kept] = rests[index];
                kept += usize::from(bound + scope.terrain.faults.of(Cut::RestByBound) <= left);
            }
        }
        rests.truncate(kept);
    }

    /// Passes on the children of the `branches` that are within the limit. A meeting is of no use
    /// unless its mover matters afterwards.
    pub fn keep_branches(
        &mut self,
        scope: &Scope,
        parent: Parent,
        branches: &[Branch],
        found: Found,
    ) {
        if let Some(zones) = scope.zones {
            return dispatch!(scope.level, simd => self.by_zones.keep_branches(simd, scope, zones, parent, branches, found));
        }
        let faults = scope.terrain.faults;
        for branches in branches.chunks(Self::BATCH) {
            self.fill(scope, parent.group, branches.len());
            for (at, branch) in branches.iter().enumerate() {
                for anchor in parent.side(branch).into_iter().flat_map(Group::anchors) {
                    self.batch.set(anchor.slot, at, anchor.cell);
                }
                for (slot, cell) in branch.meeting.slots.into_iter().zip(branch.meeting.cells) {
                    self.batch.set(slot.into(), at, cell);
                }
            }
            scope.bound.evaluate_relaxed(scope.level, &mut self.batch);
            for (branch, &bound) in branches.iter().zip(self.batch.extra(Extra::Bound)) {
                let left = scope.limit - branch.cost;
                if bound + faults.of(Cut::MeetingByBound) > left {
                    continue;
                }
                let child = parent.group.after(parent.side(branch), &branch.meeting);
                let (mover, stop) = (branch.meeting.slots[0], branch.meeting.cells[0]);
                let by_chain = scope.terrain.chain(&child).least(mover.into(), stop);
                if by_chain + faults.of(Cut::MeetingByChain) <= left {
                    found(child, branch);
                }
            }
        }
    }

    /// Fills the batch with `len` copies of the group's state.
    fn fill(&mut self, scope: &Scope, group: &Group, len: usize) {
        let start = &scope.terrain.start;
        self.batch.reset(start.len(), len);
        self.batch.len = len;
        for (slot, &cell) in start.iter().enumerate() {
            self.batch.column_mut(slot).fill(group.anchor(slot).map_or(cell, |anchor| anchor.cell));
        }
    }
}
