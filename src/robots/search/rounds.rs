//! The search core: A* in rounds, one for each value of depth plus bound.
//!
//! The bound is consistent, so when a round begins, every state of an earlier round has been
//! visited, and a state that is new in this one is reached by a shortest way. The first state to
//! meet every aim is therefore an optimal one, whichever worker finds it.
//!
//! A round is made of *passes* of a few milliseconds. Between them nothing else runs, so that is
//! when the table grows, memory is charged, helpers are recruited and the bound may be replaced.
//! Any stronger bound will do: it can only make a child due later than its parent expects.
//!
//! When memory is short, a search can [forget](Search::forget) its states and go on as IDA*. Then
//! each round starts from the root, and a table of fixed size spares it most of the repeats.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Tuning;
use super::agenda::{Agenda, NEVER};
use super::bound::LowerBound;
use super::game::Game;
use super::key::{Key, Node};
use super::trace::keep_ancestors;
use super::transpositions::Transpositions;
use super::visited::Visited;
use super::worker::{Pass, Scratch, Seen, Worker};
use crate::Stop;
use crate::limits::{Budget, Charge, locked};

/// The most states that a worker adds in a pass, which is about 10 ms of work.
const MAX_QUOTA: usize = 1 << 17;
/// Halving a smaller table than this frees nothing to speak of.
const LEAST_TABLE_BYTES: usize = 1 << 12;

/// All that a search has found. It borrows nothing, so that another thread may free it.
pub(super) struct Store<K: Key> {
    seen: Seen<K>,
    pub agenda: Agenda<K>,
    scratch: Vec<Scratch<K>>,
    charge: Charge,
}

pub(super) struct Search<'a, K: Key> {
    game: &'a Game,
    budget: &'a Budget<'a>,
    tuning: &'a Tuning,
    /// What each state's two keys hold on the heap.
    heap_bytes: usize,
    pub store: Store<K>,
    /// If it forgets: the round after this one, and the agenda's bytes when it was last cleared out.
    next_round: u32,
    cleared_bytes: usize,
    /// No state that is yet to arrive takes fewer moves than this.
    pub round: u32,
    /// A state that was forgotten counts again.
    pub states: usize,
    /// States that meet every aim, in as many moves as the round in which they were found.
    pub arrivals: Vec<Node<K>>,
}

impl<'a, K: Key> Search<'a, K> {
    pub fn new(
        game: &'a Game,
        bound: &dyn LowerBound,
        budget: &'a Budget,
        tuning: &'a Tuning,
    ) -> Self {
        let (root, round) = (Node::root(game), bound.of(tuning.level, &game.start));
        let seen = Seen::All(Visited::new(tuning.key_bits(game), budget));
        let (agenda, scratch) = Default::default();
        let mut store: Store<K> = Store { seen, agenda, scratch, charge: budget.no_charge() };
        let arrives = round == 0 && game.has_turned(&game.start);
        let (arrivals, heap_bytes) =
            (Vec::from_iter(arrives.then(|| root.clone())), 2 * root.heap_bytes());
        store.agenda.park(round, 0, std::iter::once(root));
        let (next_round, cleared_bytes, states) = (NEVER, 0, 1);
        Self {
            game,
            budget,
            tuning,
            heap_bytes,
            store,
            next_round,
            cleared_bytes,
            round,
            states,
            arrivals,
        }
    }

    pub fn is_round_over(&self) -> bool {
        self.store.agenda.next_round() != Some(self.round)
    }

    /// Moves on to the next round if this one is over. False if every state has been visited.
    pub fn has_work(&mut self) -> Result<bool, Stop> {
        let is_over = self.is_round_over();
        if let (Seen::Some(table), true) = (&mut self.store.seen, is_over) {
            table.next_round(self.budget)?;
            self.store.agenda = Agenda::default();
            let round = std::mem::replace(&mut self.next_round, NEVER);
            self.store.agenda.park(round, 0, std::iter::once(Node::root(self.game)));
        }
        Ok(self.store.agenda.next_round().inspect(|&round| self.round = round).is_some())
    }

    /// Runs one pass of the current round.
    pub fn pass(&mut self, bound: &dyn LowerBound, ends_at_arrival: bool) -> Result<(), Stop> {
        self.budget.check()?;
        self.prepare_forgetful_pass()?;
        let due = self.store.agenda.due(self.round, MAX_QUOTA);
        let wanted = (due / self.tuning.nodes_per_worker).max(1);
        let room = self.make_room(self.budget.idle_threads().min(wanted))?;
        let team = self.budget.team(wanted.min(room / self.least_quota()));
        // A pass that starts from few nodes is short, so that what it finds is soon shared out.
        let ample = (4 * due + self.states / 4).clamp(self.least_quota(), MAX_QUOTA);
        let quota = self.pay_for((room / team.size()).min(ample), team.size())?;

        let Store { seen, agenda, scratch, .. } = &mut self.store;
        let pass = Pass {
            game: self.game,
            bound,
            seen,
            budget: self.budget,
            level: self.tuning.level,
            round: self.round,
            quota,
            ends_at_arrival,
            halt: AtomicBool::new(false),
            hungry: AtomicBool::new(false),
        };
        let (shared, finished) = (Mutex::new((agenda, scratch)), Mutex::new(Vec::new()));
        team.run(|| {
            let mut worker = Worker::new(&pass, locked(&shared).1.pop().unwrap_or_default());
            while worker.allowance() > 0 {
                let Some((depth, block)) = locked(&shared).0.take(pass.round) else { break };
                worker.descend(&block, depth, 0);
            }
            pass.hungry.store(true, Relaxed);
            locked(&finished).push(worker);
        });
        let (agenda, scratch) = &mut *locked(&shared);
        for worker in locked(&finished).drain(..) {
            agenda.merge(worker.parked);
            scratch.push(worker.scratch);
            self.states += worker.added;
            let next_round = (self.round + 1).saturating_add(worker.least_delay);
            self.next_round = self.next_round.min(next_round);
            self.arrivals.extend(worker.arrivals);
        }
        Ok(())
    }

    pub fn forgets(&self) -> bool {
        matches!(self.store.seen, Seen::Some(_))
    }

    /// Makes room after a pass has failed for lack of memory, and fails if no more can be made.
    ///
    /// The first time, it drops every state and starts again. The early rounds are cheap, and fill
    /// the table with true depths. Later it halves the table.
    pub fn forget(&mut self, bound: &dyn LowerBound) -> Result<(), Stop> {
        if let Seen::Some(table) = &self.store.seen {
            let bytes = table.bytes() / 2;
            return if bytes < LEAST_TABLE_BYTES {
                Err(Stop::Memory)
            } else {
                self.set_table(bytes)
            };
        }
        self.store.agenda = Agenda::default();
        self.arrivals.retain(|_| self.round == 0);
        self.store.charge.resize(0)?;
        self.set_table(0)?;
        self.round = bound.of(self.tuning.level, &self.game.start);
        self.store.agenda.park(self.round, 0, std::iter::once(Node::root(self.game)));
        Ok(())
    }

    /// A new table may replace the old one at any time.
    fn set_table(&mut self, bytes: usize) -> Result<(), Stop> {
        let key_bits = self.tuning.key_bits(self.game);
        self.store.seen = Seen::All(Visited::new(key_bits, self.budget));
        self.store.seen =
            Seen::Some(Transpositions::new(bytes, key_bits, self.round, self.budget)?);
        Ok(())
    }

    /// Takes more memory if much has become free, and keeps the agenda small.
    fn prepare_forgetful_pass(&mut self) -> Result<(), Stop> {
        let Seen::Some(table) = &self.store.seen else { return Ok(()) };
        // The rest is for the agenda, and for the search for any solution.
        let offered = self.budget.spare_bytes().saturating_add(table.bytes()) / 4 * 3;
        let offered = offered.min(self.tuning.most_stored_states.saturating_mul(8));
        if offered / 3 > table.bytes() {
            self.set_table(offered).or_else(|_| self.set_table(0))?;
        }
        if self.store.agenda.bytes() > self.cleared_bytes / 2 * 3 {
            keep_ancestors(self.game, &mut self.store.agenda);
            self.cleared_bytes = self.store.agenda.bytes();
        }
        Ok(())
    }

    /// Enough for a few batches, however many children each parent has.
    fn least_quota(&self) -> usize {
        256 * self.game.robots().max(1)
    }

    fn make_room(&mut self, workers: usize) -> Result<usize, Stop> {
        let sizes = [self.states, self.least_quota() * workers];
        match &mut self.store.seen {
            Seen::All(_) if self.states > self.tuning.most_stored_states => Err(Stop::Memory),
            Seen::All(visited) => {
                visited.make_room(&self.store.agenda, self.game.state_bits(), sizes, self.budget)
            }
            Seen::Some(_) => Ok(usize::MAX),
        }
    }

    /// Charges for the nodes that a pass may add, and lowers the quota until they fit.
    fn pay_for(&mut self, mut quota: usize, workers: usize) -> Result<usize, Stop> {
        let bytes = self.store.agenda.bytes();
        let stored = if self.forgets() { bytes / size_of::<Node<K>>() } else { self.states };
        let held = bytes + stored * self.heap_bytes;
        let per_node = size_of::<Node<K>>() + self.heap_bytes;
        while let Err(stop) = self.store.charge.resize(held + quota * workers * per_node) {
            quota /= 2;
            if quota < self.least_quota() {
                return Err(stop);
            }
        }
        Ok(quota)
    }
}
