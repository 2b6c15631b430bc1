//! The search core: A* in rounds, one for each value of depth plus bound.
//!
//! The bound is consistent, so when a round begins, every state of an earlier round has been
//! visited, and a state that is new in this one is reached by a shortest way. The first state to
//! meet every aim is therefore an optimal one, whichever worker finds it.
//!
//! A round is made of *passes* of a few milliseconds. Between them nothing else runs, so that is
//! when the table grows, memory is charged, helpers are recruited and the bound may be replaced.
//! Any stronger bound will do: it can only make a child due later than its parent expects.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Tuning;
use super::agenda::{Agenda, Node};
use super::bound::LowerBound;
use super::game::Game;
use super::key::Key;
use super::visited::Visited;
use super::worker::{Pass, Scratch, Worker};
use crate::Stop;
use crate::limits::{Budget, Charge, locked};

/// The most states that a worker adds in a pass, which is about 10 ms of work.
const MAX_QUOTA: usize = 1 << 17;

/// All that a search has found. It borrows nothing, so that another thread may free it.
pub(super) struct Store<K: Key> {
    visited: K::Table,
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
    /// No state that is yet to arrive takes fewer moves than this.
    pub round: u32,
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
    ) -> Result<Self, Stop> {
        let start = game.canonical(game.start.clone());
        let root = Node { key: K::pack(game, &start), from: 0, to: 0 };
        let (round, heap_bytes) = (bound.of(tuning.level, &start), 2 * root.key.heap_bytes());
        let (agenda, scratch) = Default::default();
        let mut store: Store<K> =
            Store { visited: K::Table::new(budget)?, agenda, scratch, charge: budget.no_charge() };
        store.visited.insert(&root.key);
        let arrivals =
            Vec::from_iter((round == 0 && game.has_turned(&start)).then(|| root.clone()));
        store.agenda.park(round, 0, std::iter::once(root));
        Ok(Self { game, budget, tuning, heap_bytes, store, round, states: 1, arrivals })
    }

    pub fn is_round_over(&self) -> bool {
        self.store.agenda.next_round() != Some(self.round)
    }

    /// Moves on to the next round if this one is over. False if every state has been visited.
    pub fn has_work(&mut self) -> bool {
        self.store.agenda.next_round().inspect(|&round| self.round = round).is_some()
    }

    /// Runs one pass of the current round.
    pub fn pass(&mut self, bound: &dyn LowerBound, ends_at_arrival: bool) -> Result<(), Stop> {
        self.budget.check()?;
        let due = self.store.agenda.due(self.round, MAX_QUOTA);
        let wanted = (due / self.tuning.nodes_per_worker).max(1);
        let room = self.make_room(self.budget.idle_threads().min(wanted))?;
        let team = self.budget.team(wanted.min(room / self.least_quota()));
        // A pass that starts from few nodes is short, so that what it finds is soon shared out.
        let ample = (4 * due + self.states / 4).clamp(self.least_quota(), MAX_QUOTA);
        let quota = self.pay_for((room / team.size()).min(ample), team.size())?;

        let Store { visited, agenda, scratch, .. } = &mut self.store;
        let pass = Pass {
            game: self.game,
            bound,
            visited,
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
            self.arrivals.extend(worker.arrivals);
        }
        Ok(())
    }

    /// Enough for a few batches, however many children each parent has.
    fn least_quota(&self) -> usize {
        256 * self.game.robots().max(1)
    }

    fn make_room(&mut self, workers: usize) -> Result<usize, Stop> {
        let least = self.least_quota() * workers;
        self.store.visited.make_room(self.states, least, self.budget)
    }

    /// Charges for the nodes that a pass may add, and lowers the quota until they fit.
    fn pay_for(&mut self, mut quota: usize, workers: usize) -> Result<usize, Stop> {
        let held = self.store.agenda.bytes() + self.states * self.heap_bytes;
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
