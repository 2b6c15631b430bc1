//! The steps of the `recursive_search`, as one thread takes them in one pass.
//!
//! A child whose depth plus bound equals the round is visited and descended into. The others are
//! not stored. Instead their *parent* is parked under the earliest round in which one of them is
//! due, and is expanded again then. Generating moves costs far less than the memory would.
//!
//! A breadth-first search parks the children for the next round, and never descends.
//!
//! IDA* starts each round from the root, so it also descends into the children of
//! earlier rounds, and parks a parent only while something below it is unfinished.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::prelude::*;

use super::agenda::{Agenda, NEVER};
use super::bound::LowerBound;
use super::game::{Game, Step};
use super::search::Order;
use super::supply::{Claim, Supply};
use super::transpositions::Transpositions;
use super::vector::{Columns, Extra, Key, Node, expand, pack_all, unpack_all};
use super::visited::Visited;
use crate::hardware::dispatch;
use crate::limits::Budget;

/// Parents expanded together: enough to hide the cache misses, few enough to stay in cache.
const BATCH: usize = 128;
/// Deeper than this, the descent parks its states in the current round and unwinds.
const MAX_NESTING: u32 = 64;
/// Handing work to a worker is cheaper than waking a new one. It pays for one part in so many of those nodes.
const PARTS_WORTH_SHARING: usize = 8;

/// What a search knows of the states that it has met.
pub enum Seen<K> {
    All(Visited<K>),
    Some(Transpositions),
}

/// What the workers of one pass share.
pub struct Pass<'a, K: Key> {
    pub game: &'a Game,
    pub order: Order<'a>,
    pub seen: &'a Seen<K>,
    pub budget: &'a Budget<'a>,
    pub round: u32,
    /// The most states that each worker may add.
    pub quota: usize,
    /// Fewer due nodes than this are not worth waking a thread for.
    pub nodes_per_worker: usize,
    pub ends_at_arrival: bool,
    /// Set to end the pass now.
    pub halt: AtomicBool,
    pub supply: Supply<K>,
}

/// Buffers that outlive a pass.
pub struct Scratch<K> {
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
        Self {
            parents: Columns::default(),
            children: Columns::default(),
            keys: Vec::new(),
            delays: Vec::new(),
            chosen: Vec::new(),
            spare_lists: Vec::new(),
        }
    }
}

impl<K: Key> Scratch<K> {
    /// Leaves the batch's children whose bounds are `due`, with their keys, and each parent's delay.
    fn make_children(&mut self, pass: &Pass<K>, batch: &[Node<K>], due: Range<u32>) {
        let (game, level) = (pass.game, pass.game.level());
        let Self { parents, children, keys, delays, .. } = self;
        dispatch!(level, _simd => unpack_all(game, batch, parents));
        select_children(game, pass.order.bound(), due, parents, children, delays);
        dispatch!(level, _simd => pack_all(game, children, keys));
    }

    /// Leaves the batch's children whose bounds are below `end`, with their keys.
    fn make_children_below(&mut self, pass: &Pass<K>, batch: &[Node<K>], end: u32) {
        let (game, level) = (pass.game, pass.game.level());
        let Self { parents, children, keys, .. } = self;
        dispatch!(level, _simd => unpack_all(game, batch, parents));
        expand(level, game, parents, children);
        pass.order.bound().keep_below(level, children, end);
        dispatch!(level, simd => children.resort(simd, game.first_free));
        dispatch!(level, _simd => pack_all(game, children, keys));
    }

    /// What adds the child of an index to `fresh`, as a node.
    #[inline(always)]
    fn adder(&self, game: &Game, fresh: &mut Vec<Node<K>>) -> impl FnMut(usize) {
        let steps = self.children.extra(Extra::Move);
        let state_bits = game.state_bits();
        move |child| {
            let step = Step(steps[child]);
            let last = step.taken_from(game.cell(self.parents.get(step.slot(), step.parent())));
            fresh.push(Node::new(self.keys[child].clone(), state_bits, last));
        }
    }

    /// About the most that a worker holds: a batch's children, and a list of new nodes for each of the
    /// few depths that a descent has under way.
    pub fn bytes(game: &Game) -> usize {
        const LISTS: usize = 8;
        let children = BATCH * 4 * game.robots();
        let columns = (children * (game.robots() + 2)).next_power_of_two() * size_of::<u32>();
        columns + (1 + LISTS) * children * size_of::<Node<K>>()
    }
}

pub struct Worker<'a, K: Key> {
    pass: &'a Pass<'a, K>,
    /// That of the block that it has claimed.
    first_depth: u32,
    pub scratch: Scratch<K>,
    pub parked: Agenda<K>,
    pub added: usize,
    /// For IDA*: the least of the parents' delays.
    pub least_delay: u32,
    /// The batches that have been put off within this round.
    put_off: usize,
    /// New states that meet every goal.
    pub arrivals: Vec<Node<K>>,
}

impl<'a, K: Key> Worker<'a, K> {
    pub fn new(pass: &'a Pass<'a, K>, scratch: Scratch<K>) -> Self {
        Self {
            pass,
            first_depth: 0,
            scratch,
            parked: Agenda::default(),
            added: 0,
            least_delay: NEVER,
            put_off: 0,
            arrivals: Vec::new(),
        }
    }

    /// The next block of states that are due. `None` ends its part in the pass.
    pub fn claim(&mut self) -> Option<Claim<'a, K>> {
        let claimed = self.pass.supply.claim(|| self.allowance() == 0);
        claimed.inspect(|claim| self.first_depth = claim.depth)
    }

    /// Gives the later half of the `parents` to a worker that has run out of work, if they are worth that.
    fn share_if_asked(&mut self, parents: &mut &[Node<K>], depth: u32) {
        let (kept, given) = parents.split_at(parents.len() / 2);
        let is_worth = kept.len() > self.pass.nodes_per_worker / PARTS_WORTH_SHARING;
        if is_worth && self.pass.supply.offer(given, depth) {
            *parents = kept;
            self.put_off += 1;
        }
    }

    pub fn borrow_list(&mut self) -> Vec<Node<K>> {
        self.scratch.spare_lists.pop().unwrap_or_default()
    }

    pub fn return_list(&mut self, empty: Vec<Node<K>>) {
        self.scratch.spare_lists.push(empty);
    }

    /// How many parents may be expanded next. Zero ends the pass.
    fn allowance(&self) -> usize {
        let pass = self.pass;
        let allowed = ((pass.quota - self.added) / (4 * pass.game.robots()).max(1)).min(BATCH);
        if allowed < BATCH / 8 {
            pass.halt.store(true, Relaxed);
        }
        if pass.halt.load(Relaxed) { 0 } else { allowed }
    }

    /// Takes parents off the front until they have enough new `children` that are due, and returns them.
    /// If the pass is to end, it parks them in this round instead.
    pub fn visit_children<'n>(
        &mut self,
        parents: &mut &'n [Node<K>],
        depth: u32,
        children: &mut Vec<Node<K>>,
    ) -> &'n [Node<K>] {
        let (all, mut taken) = (*parents, 0);
        while !parents.is_empty() && children.len() < 4 * BATCH {
            self.share_if_asked(parents, depth);
            let allowed = if depth - self.first_depth < MAX_NESTING { self.allowance() } else { 0 };
            let batch;
            (batch, *parents) =
                parents.split_at(parents.len().min(if allowed > 0 { allowed } else { BATCH }));
            taken += batch.len();
            if allowed > 0 {
                self.expand_batch(batch, depth, children);
            } else {
                self.parked.park(self.pass.round, depth, batch.iter().cloned());
                self.put_off += 1;
            }
        }
        &all[..taken]
    }

    /// It grows whenever work is put off within the round.
    pub fn unfinished(&self) -> usize {
        self.put_off
    }

    fn expand_batch(&mut self, batch: &[Node<K>], depth: u32, fresh: &mut Vec<Node<K>>) {
        let Pass { game, order, seen, round, .. } = *self.pass;
        let first_new = fresh.len();
        // A child with this bound belongs to the next round. It is zero for a state on the goal that
        // has not turned yet, whose children are all late.
        let first_late = round - depth;
        match (seen, order) {
            (Seen::All(visited), Order::BestFirst(_)) => {
                self.visit_as_a_star(visited, batch, depth, fresh);
            }
            (Seen::All(visited), Order::BreadthFirst { limit, near, .. }) => {
                let end = (limit + u32::from(depth + near > limit)).saturating_sub(depth);
                self.visit_breadth_first(visited, batch, depth, end);
            }
            (Seen::Some(table), _) => self.visit_as_ida_star(table, batch, depth, fresh),
        }
        self.added += fresh.len() - first_new;
        if first_late == 1 {
            let arrived = |node: &&Node<K>| game.has_turned(&node.state(game));
            self.arrivals.extend(fresh[first_new..].iter().filter(arrived).cloned());
        }
        let is_over = self.pass.ends_at_arrival && !self.arrivals.is_empty();
        if is_over || self.pass.budget.check().is_err() {
            self.pass.halt.store(true, Relaxed);
        }
    }

    /// Children of earlier rounds have been visited, so only those of this one are due. The parents
    /// wait for the round of their next child.
    fn visit_as_a_star(
        &mut self,
        visited: &Visited<K>,
        batch: &[Node<K>],
        depth: u32,
        fresh: &mut Vec<Node<K>>,
    ) {
        let first_late = self.pass.round - depth;
        self.scratch.make_children(self.pass, batch, first_late.saturating_sub(1)..first_late);
        visited.prefetch_all(&self.scratch.keys);
        self.park_parents(batch, depth);
        visited.insert_all(&self.scratch.keys, self.scratch.adder(self.pass.game, fresh));
    }

    /// The new children that have bounds below `end` wait for the next round.
    fn visit_breadth_first(
        &mut self,
        visited: &Visited<K>,
        batch: &[Node<K>],
        depth: u32,
        end: u32,
    ) {
        let game = self.pass.game;
        let mut new = self.borrow_list();
        self.scratch.make_children_below(self.pass, batch, end);
        visited.prefetch_all(&self.scratch.keys);
        self.parked.park(NEVER, depth, batch.iter().cloned());
        visited.insert_all(&self.scratch.keys, self.scratch.adder(game, &mut new));
        if self.scratch.children.extra(Extra::Bound).contains(&0) {
            let has_arrived = |node: &&Node<K>| game.is_solved(&node.state(game));
            self.arrivals.extend(new.iter().filter(has_arrived).cloned());
        }
        self.added += new.len();
        if !new.is_empty() {
            self.parked.park(depth + 2, depth + 1, new.drain(..));
        }
        self.return_list(new);
    }

    /// Each round starts from the root, so all the children within it are due. No parent waits: only
    /// the earliest round of any late child is noted.
    fn visit_as_ida_star(
        &mut self,
        table: &Transpositions,
        batch: &[Node<K>],
        depth: u32,
        fresh: &mut Vec<Node<K>>,
    ) {
        let first_late = self.pass.round - depth;
        self.scratch.make_children(self.pass, batch, 0..first_late);
        let Scratch { children, keys, delays, .. } = &self.scratch;
        let bounds = children.extra(Extra::Bound);
        let moves_to_spare = |child: usize| first_late - 1 - bounds[child];
        table.visit_all(keys, depth + 1, moves_to_spare, self.scratch.adder(self.pass.game, fresh));
        self.least_delay = delays.iter().copied().fold(self.least_delay, u32::min);
    }

    /// A* has parked every parent. IDA* keeps only those above an arrival, or above work that is
    /// [`unfinished`](Self::unfinished) and was not `before`.
    pub fn keep_for_tracing(&mut self, parents: &[Node<K>], depth: u32, before: usize) {
        let leads_on = self.put_off > before || !self.arrivals.is_empty();
        if leads_on && let Seen::Some(_) = self.pass.seen {
            for batch in parents.chunks(BATCH) {
                self.parked.park(NEVER, depth, batch.iter().cloned());
            }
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

    let level = game.level();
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
