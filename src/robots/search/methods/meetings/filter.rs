//! Drops the rests and the meetings that lead to no solution within the limit.
//!
//! One goal with zones has a kernel of its own, in `zone_filter`. Anything else is judged by the plain
//! search's bound, in batches. That holds in the relaxed game too, and robots outside a group have not
//! moved as far as the group knows, so it is taken with them on their starts.

use fearless_simd::Level;

use super::chain::Chain;
use super::cuts::Cut;
use super::group::{Anchor, Group};
use super::rest::{Branch, Rest};
use super::sides::Parent;
use super::terrain::Terrain;
use super::zone_filter::ZoneFilter;
use crate::hardware::{dispatch, prefetch};
use crate::robots::search::batch::{Columns, Extra};
use crate::robots::search::bound::{Bound, Zones};
use crate::robots::search::tuning::Tuning;

/// What a pass holds fixed while its workers run.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub terrain: &'a Terrain<'a>,
    pub bound: &'a Bound,
    /// The first aim's rook distances.
    pub rook: &'a [u32],
    /// Those of the bound, if it has them.
    pub zones: Option<Zones<'a>>,
    pub level: Level,
    pub tries_per_worker: usize,
    /// Only solutions of at most this many moves are wanted.
    pub limit: u32,
}

/// What takes each child that is kept, with the branch that leads to it.
pub type Found<'a, 'b> = &'a mut (dyn FnMut(Group, &Branch) + 'b);

impl<'a> Scope<'a> {
    pub fn new(terrain: &'a Terrain, bound: &'a Bound, tuning: &Tuning) -> Self {
        let Tuning { level, tries_per_worker, .. } = *tuning;
        Self {
            terrain,
            bound,
            rook: bound.rook_table(0),
            zones: bound.zones(),
            level,
            tries_per_worker,
            limit: 0,
        }
    }

    /// Starts to fetch what is read of a cell to judge a rest on it, and to walk on.
    #[inline]
    pub fn prefetch(&self, cell: u32) {
        prefetch(&self.terrain.grid().runs, cell as usize);
        prefetch(self.rook, cell as usize);
    }
}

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
    /// unless its mover matters afterwards, and any other robot that cannot matter is retired.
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
                let child = parent.group.after(parent.side(branch), &branch.meeting, 0);
                let chain = Chain::new(scope.terrain, scope.bound, &child);
                let is_useless = |it: &Anchor| {
                    chain.least(it.slot, it.cell) + faults.of(Cut::AnchorByChain) > left
                };
                let useless =
                    child.anchors().filter(is_useless).fold(0, |slots, it| slots | 1 << it.slot);
                if useless == 0 {
                    found(child, branch);
                } else if useless >> branch.meeting.slots[0] & 1 == 0 {
                    found(
                        parent.group.after(parent.side(branch), &branch.meeting, useless),
                        branch,
                    );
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
