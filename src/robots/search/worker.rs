//! One thread's part in a pass: the recursive descent through the states of the current round.
//!
//! A child whose depth plus bound equals the round is visited and descended into. The others are
//! not stored. Instead their *parent* is parked under the earliest round in which one of them is
//! due, and is expanded again then. Generating moves costs far less than the memory would.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Level, dispatch, prelude::*};

use super::agenda::{Agenda, NEVER, Node};
use super::bound::LowerBound;
use super::columns::{Columns, Extra};
use super::expand::expand;
use super::game::Game;
use super::key::{Key, pack_all, unpack_all};
use super::visited::Visited;
use crate::limits::Budget;

/// Parents expanded together: enough to hide the cache misses, few enough to stay in cache.
const BATCH: usize = 128;
/// Deeper than this, the descent parks its states in the current round and unwinds.
const MAX_NESTING: usize = 64;
/// The fewest batches that a worker does before it shares its work.
const STINT: usize = 32;

/// What the workers of one pass share.
pub(super) struct Pass<'a, K: Key> {
    pub game: &'a Game,
    pub bound: &'a dyn LowerBound,
    pub visited: &'a K::Table,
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
    /// New states that meet every aim.
    pub arrivals: Vec<Node<K>>,
}

impl<'a, K: Key> Worker<'a, K> {
    pub fn new(pass: &'a Pass<'a, K>, scratch: Scratch<K>) -> Self {
        let (parked, arrivals) = Default::default();
        Self { pass, batches: 0, scratch, parked, added: 0, arrivals }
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
        while !nodes.is_empty() {
            let allowed = if nesting < MAX_NESTING { self.allowance() } else { 0 };
            let batch;
            if allowed == 0 {
                (batch, nodes) = nodes.split_at(nodes.len().min(BATCH));
                self.parked.park(self.pass.round, depth, batch.iter().cloned());
            } else {
                (batch, nodes) = nodes.split_at(nodes.len().min(allowed));
                self.expand_batch(batch, depth, &mut fresh);
            }
            if fresh.len() >= 4 * BATCH || nodes.is_empty() && !fresh.is_empty() {
                self.descend(&fresh, depth + 1, nesting + 1);
                fresh.clear();
            }
        }
        self.scratch.spare_lists.push(fresh);
    }

    fn expand_batch(&mut self, batch: &[Node<K>], depth: u32, fresh: &mut Vec<Node<K>>) {
        let (pass, scratch, old) = (self.pass, &mut self.scratch, fresh.len());
        // A state on the goal that has not turned yet has children that are all due later.
        let wanted = i64::from(pass.round) - i64::from(depth) - 1;
        dispatch!(pass.level, _simd => load(pass.game, batch, scratch));
        let Scratch { parents, children, delays, .. } = scratch;
        select_children(
            pass.level,
            pass.game,
            pass.bound,
            wanted as u32,
            parents,
            children,
            delays,
        );
        dispatch!(pass.level, _simd => pack_all(pass.game, &scratch.children, &mut scratch.keys));

        scratch.keys.iter().for_each(|key| pass.visited.prefetch(key));
        self.park_parents(batch, depth);
        let Scratch { children, keys, .. } = &mut self.scratch;
        let (from, to) = (children.extra(Extra::From), children.extra(Extra::To));
        pass.visited.insert_all(keys, |new| {
            fresh.push(Node { key: keys[new].clone(), from: from[new], to: to[new] });
        });
        self.added += fresh.len() - old;

        if wanted == 0 {
            let arrived = |node: &&Node<K>| pass.game.has_turned(&node.key.unpack(pass.game));
            self.arrivals.extend(fresh[old..].iter().filter(arrived).cloned());
        }
        self.batches += 1;
        let is_over = pass.ends_at_arrival && !self.arrivals.is_empty();
        if is_over || pass.budget.check().is_err() {
            pass.halt.store(true, Relaxed);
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

#[inline(always)]
fn load<K: Key>(game: &Game, batch: &[Node<K>], scratch: &mut Scratch<K>) {
    let Scratch { parents, keys, .. } = scratch;
    keys.clear();
    keys.extend(batch.iter().map(|node| node.key.clone()));
    unpack_all(game, keys, parents);
    for (from, node) in parents.column_mut(parents.index(Extra::From)).iter_mut().zip(batch) {
        *from = node.from;
    }
    for (to, node) in parents.column_mut(parents.index(Extra::To)).iter_mut().zip(batch) {
        *to = node.to;
    }
}

/// Leaves in `children` the canonical ones whose bound is `wanted`, and notes each parent's delay.
/// `wanted` is -1, wrapped, for parents as deep as the round.
fn select_children(
    level: Level,
    game: &Game,
    bound: &dyn LowerBound,
    wanted: u32,
    parents: &Columns,
    children: &mut Columns,
    delays: &mut Vec<u32>,
) {
    #[inline(always)]
    fn finish<S: Simd>(simd: S, game: &Game, wanted: u32, children: &mut Columns) {
        children.retain_bound(simd, wanted);
        children.resort(simd, game.first_free);
    }

    dispatch!(level, simd => expand(simd, game, parents, children));
    bound.evaluate(level, children);
    delays.clear();
    delays.resize(parents.len, NEVER);
    let first_late = wanted.wrapping_add(1);
    for (&parent, &bound) in children.extra(Extra::Parent).iter().zip(children.extra(Extra::Bound))
    {
        let delay = &mut delays[parent as usize];
        *delay = bound.checked_sub(first_late).unwrap_or(NEVER).min(*delay);
    }
    dispatch!(level, simd => finish(simd, game, wanted, children));
}
