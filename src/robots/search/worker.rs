//! One thread's part in a pass: the recursive descent through the states of the current round.
//!
//! A child whose depth plus bound equals the round is visited and descended into. The others are
//! not stored. Instead their *parent* is parked under the earliest round in which one of them is
//! due, and is expanded again then. Generating moves costs far less than the memory would.
//!
//! A search that forgets starts each round from the root, so it also descends into the children of
//! earlier rounds, and parks a parent only while something below it is unfinished.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Level, prelude::*};

use super::agenda::{Agenda, NEVER};
use super::bound::LowerBound;
use super::columns::{Columns, Extra};
use super::expand::expand;
use super::game::Game;
use super::key::{Key, Node, pack_all, unpack_all};
use super::step::Step;
use super::transpositions::Transpositions;
use super::visited::Visited;
use crate::hardware::dispatch;
use crate::limits::Budget;

/// Parents expanded together: enough to hide the cache misses, few enough to stay in cache.
const BATCH: usize = 128;
/// Deeper than this, the descent parks its states in the current round and unwinds.
const MAX_NESTING: usize = 64;
/// The fewest batches that a worker does before it shares its work.
const STINT: usize = 32;

/// What a search knows of the states that it has met.
pub(super) enum Seen<K> {
    All(Visited<K>),
    Some(Transpositions),
}

/// What the workers of one pass share.
pub(super) struct Pass<'a, K: Key> {
    pub game: &'a Game,
    pub bound: &'a dyn LowerBound,
    pub seen: &'a Seen<K>,
    pub budget: &'a Budget<'a>,
    pub level: Level,
    pub round: u32,
    /// The most states that each worker may add.
    pub quota: usize,
    pub ends_at_arrival: bool,
    /// Set to end the pass now.
    pub halt: AtomicBool,
    /// Set when a worker has found nothing to claim, so that the others hand back what they hold.
    pub hungry: AtomicBool,
}

/// Buffers that outlive a pass.
pub(super) struct Scratch<K> {
    parents: Columns,
    children: Columns,
    keys: Vec<K>,
    /// For each parent, how many rounds pass before its next child is due, less one.
    delays: Vec<u32>,
    chosen: Vec<u8>,
    spare_lists: Vec<Vec<Node<K>>>,
}

impl<K> Default for Scratch<K> {
    fn default() -> Self {
        let (parents, children, keys, delays, chosen, spare_lists) = Default::default();
        Self { parents, children, keys, delays, chosen, spare_lists }
    }
}

pub(super) struct Worker<'a, K: Key> {
    pass: &'a Pass<'a, K>,
    batches: usize,
    pub scratch: Scratch<K>,
    pub parked: Agenda<K>,
    pub added: usize,
    /// If the search forgets: the least of the parents' delays.
    pub least_delay: u32,
    /// The batches that have been put off within this round.
    put_off: usize,
    /// New states that meet every aim.
    pub arrivals: Vec<Node<K>>,
}

impl<'a, K: Key> Worker<'a, K> {
    pub fn new(pass: &'a Pass<'a, K>, scratch: Scratch<K>) -> Self {
        let (parked, arrivals) = Default::default();
        Self {
            pass,
            batches: 0,
            scratch,
            parked,
            added: 0,
            least_delay: NEVER,
            put_off: 0,
            arrivals,
        }
    }

    /// How many parents may be expanded next. Zero ends the pass.
    pub fn allowance(&self) -> usize {
        let pass = self.pass;
        let allowed = ((pass.quota - self.added) / (4 * pass.game.robots()).max(1)).min(BATCH);
        let yields = self.batches >= STINT && pass.hungry.load(Relaxed);
        if allowed < BATCH / 8 || yields {
            pass.halt.store(true, Relaxed);
        }
        if pass.halt.load(Relaxed) { 0 } else { allowed }
    }

    /// Searches all that the round holds below `nodes`, and parks every node that it meets.
    pub fn descend(&mut self, mut nodes: &[Node<K>], depth: u32, nesting: usize) {
        let mut fresh = self.scratch.spare_lists.pop().unwrap_or_default();
        // Those nodes and the later ones, of which the first may have children in `fresh`.
        let mut parents = nodes;
        while !nodes.is_empty() {
            let allowed = if nesting < MAX_NESTING { self.allowance() } else { 0 };
            let batch;
            if allowed == 0 {
                (batch, nodes) = nodes.split_at(nodes.len().min(BATCH));
                self.parked.park(self.pass.round, depth, batch.iter().cloned());
                self.put_off += 1;
            } else {
                (batch, nodes) = nodes.split_at(nodes.len().min(allowed));
                self.expand_batch(batch, depth, &mut fresh);
            }
            if fresh.len() >= 4 * BATCH || nodes.is_empty() && !fresh.is_empty() {
                let put_off = self.put_off;
                self.descend(&fresh, depth + 1, nesting + 1);
                fresh.clear();
                let is_needed = self.put_off > put_off || !self.arrivals.is_empty();
                if is_needed && matches!(self.pass.seen, Seen::Some(_)) {
                    for batch in parents[..parents.len() - nodes.len()].chunks(BATCH) {
                        self.parked.park(NEVER, depth, batch.iter().cloned());
                    }
                }
                parents = nodes;
            }
        }
        self.scratch.spare_lists.push(fresh);
    }

    fn expand_batch(&mut self, batch: &[Node<K>], depth: u32, fresh: &mut Vec<Node<K>>) {
        let (Pass { game, level, seen, .. }, old) = (self.pass, fresh.len());
        let Scratch { parents, children, keys, delays, .. } = &mut self.scratch;
        // It is zero for a state on the goal that has not turned yet, whose children are all late.
        let first_late = self.pass.round - depth;
        let first_due = if let Seen::All(_) = seen { first_late.saturating_sub(1) } else { 0 };
        dispatch!(*level, _simd => unpack_all(game, batch, parents));
        select_children(
            *level,
            game,
            self.pass.bound,
            first_due..first_late,
            parents,
            children,
            delays,
        );
        dispatch!(*level, _simd => pack_all(game, children, keys));

        if let Seen::All(visited) = seen {
            visited.prefetch_all(keys);
            self.park_parents(batch, depth);
        }
        let Scratch { parents, children, keys, delays, .. } = &self.scratch;
        let (steps, bounds) = (children.extra(Extra::Move), children.extra(Extra::Bound));
        let state_bits = game.state_bits();
        let add = |new: usize| {
            let step = Step(steps[new]);
            let last = step.taken_from(game.cell(parents.get(step.slot(), step.parent())));
            fresh.push(Node::new(keys[new].clone(), state_bits, last));
        };
        match seen {
            Seen::All(visited) => visited.insert_all(keys, add),
            Seen::Some(table) => {
                table.visit_all(keys, depth + 1, |child| first_late - 1 - bounds[child], add);
                self.least_delay = delays.iter().copied().fold(self.least_delay, u32::min);
            }
        }
        self.added += fresh.len() - old;

        if first_late == 1 {
            let arrived = |node: &&Node<K>| game.has_turned(&node.state(game));
            self.arrivals.extend(fresh[old..].iter().filter(arrived).cloned());
        }
        self.batches += 1;
        let is_over = self.pass.ends_at_arrival && !self.arrivals.is_empty();
        if is_over || self.pass.budget.check().is_err() {
            self.pass.halt.store(true, Relaxed);
        }
    }

    /// Parks the batch, one group of equal delays at a time. There are seldom more than three.
    fn park_parents(&mut self, batch: &[Node<K>], depth: u32) {
        let Scratch { delays, chosen, .. } = &mut self.scratch;
        chosen.resize(BATCH + 1, 0);
        let mut next = delays.iter().copied().min();
        while let Some(delay) = next {
            let mut count = 0;
            for (index, &its_delay) in delays.iter().enumerate() {
                chosen[count] = index as u8;
                count += usize::from(its_delay == delay);
            }
            let round = if delay == NEVER { NEVER } else { self.pass.round + delay + 1 };
            let nodes = chosen[..count].iter().map(|&index| batch[usize::from(index)].clone());
            self.parked.park(round, depth, nodes);
            next = delays.iter().copied().filter(|&later| later > delay).min();
        }
    }
}

/// Leaves in `children` the canonical ones whose bounds are `due`, and notes each parent's delay.
fn select_children(
    level: Level,
    game: &Game,
    bound: &dyn LowerBound,
    due: Range<u32>,
    parents: &Columns,
    children: &mut Columns,
    delays: &mut Vec<u32>,
) {
    #[inline(always)]
    fn finish<S: Simd>(simd: S, game: &Game, due: Range<u32>, children: &mut Columns) {
        children.retain_bounds(simd, due);
        children.resort(simd, game.first_free);
    }

    expand(level, game, parents, children);
    bound.evaluate(level, children);
    // A child that is not late wraps round to a delay beyond any real one.
    let mut least = [NEVER; BATCH];
    for (&step, &bound) in children.extra(Extra::Move).iter().zip(children.extra(Extra::Bound)) {
        let delay = &mut least[Step(step).parent() % BATCH];
        *delay = bound.wrapping_sub(due.end).min(*delay);
    }
    let real = |&delay: &u32| if delay >= 1 << 31 { NEVER } else { delay };
    delays.clear();
    delays.extend(least[..parents.len].iter().map(real));
    dispatch!(level, simd => finish(simd, game, due, children));
}
