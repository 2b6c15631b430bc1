//! The rounds of a search, one for each value of depth plus bound, and all that happens between passes.
//!
//! The bound is consistent, so when a round begins, every state of an earlier round has been
//! visited, and a state that is new in this one is reached by a shortest way. The first state to
//! meet every goal is therefore an optimal one, whichever worker finds it.
//!
//! A round is made of *passes* of a few milliseconds. Between them no worker runs, so that is
//! when the table grows, memory is charged, helpers are recruited and the bound may be replaced.
//! Any stronger bound will do: it can only make a child due later than its parent expects.
//!
//! Under a bound that is not consistent, the search goes [breadth-first](Order) instead, which keeps
//! depths and counts exact.
//!
//! When memory is short, a search can [drop](Search::use_less_memory) its states and go on as IDA*. Then
//! each round starts from the root, and a table of fixed size spares it most of the repeats.

use std::sync::atomic::AtomicBool;

use super::agenda::{Agenda, NEVER};
use super::bound::LowerBound;
use super::game::{Game, State};
use super::listing::AllSolutions;
use super::recursive_search::search_in_parallel;
use super::search::{Order, Search};
use super::supply::Supply;
use super::trace::{keep_ancestors, trace_all, trace_one};
use super::transpositions::Transpositions;
use super::vector::{Key, Node, WideKey};
use super::visited::Visited;
use super::worker::{Pass, Scratch, Seen};
use crate::Stop;
use crate::limits::{Budget, Charge};

/// The most states that a worker adds in a pass, which is about 10 ms of work.
const MAX_QUOTA: usize = 1 << 17;
/// A pass that lacks half of the threads is so many times shorter.
const SHORT_HANDED: usize = 16;
/// Halving a smaller table than this frees nothing to speak of.
const LEAST_TABLE_BYTES: usize = 1 << 12;

/// A search whose keys are of the narrowest type that holds the game's nodes. Only the files that take a
/// [`Key`] are compiled for each width.
pub fn start_search<'a>(game: &'a Game, order: Order, budget: &'a Budget) -> Box<dyn Search + 'a> {
    match game.node_bits() - game.state_bits() + key_bits(game) {
        0..=64 => Box::new(Rounds::<u64>::new(game, order, budget)),
        65..=128 => Box::new(Rounds::<u128>::new(game, order, budget)),
        _ => Box::new(Rounds::<WideKey>::new(game, order, budget)),
    }
}

/// The bits that a state takes in a key.
fn key_bits(game: &Game) -> u32 {
    game.state_bits().max(game.tuning.least_key_bits)
}

/// All that a search has found. It borrows nothing, so that another thread may free it.
struct Store<K: Key> {
    seen: Seen<K>,
    agenda: Agenda<K>,
    scratch: Vec<Scratch<K>>,
    charge: Charge,
}

struct Rounds<'a, K: Key> {
    game: &'a Game,
    budget: &'a Budget<'a>,
    /// What each node holds on the heap.
    heap_bytes: usize,
    store: Store<K>,
    round: u32,
    /// For IDA*: the round after this one.
    next_round: u32,
    /// For IDA*: the agenda's bytes when it was last cleared out.
    cleared_bytes: usize,
    /// For IDA*: what its table is to leave free.
    bytes_for_others: usize,
    states: usize,
    /// States that meet every goal, in as many moves as the round in which they were found.
    arrivals: Vec<Node<K>>,
}

impl<K: Key> Search for Rounds<'_, K> {
    fn round(&self) -> u32 {
        self.round
    }

    fn states(&self) -> usize {
        self.states
    }

    fn is_round_over(&self) -> bool {
        self.store.agenda.next_round() != Some(self.round)
    }

    fn has_work(&mut self) -> Result<bool, Stop> {
        if self.is_round_over()
            && let Seen::Some(table) = &mut self.store.seen
        {
            table.next_round(self.budget)?;
            let round = std::mem::replace(&mut self.next_round, NEVER);
            self.park_root(round);
        }
        let Some(round) = self.store.agenda.next_round() else { return Ok(false) };
        debug_assert!(round >= self.round, "a bound is not consistent");
        self.round = round;
        Ok(true)
    }

    fn reserve(&mut self, states: usize) -> Result<(), Stop> {
        /// Far more than a state takes, so that a search that turns out smaller leaves most of the memory.
        const BYTES_PER_STATE: usize = 256;
        self.make_room(states.min(self.budget.spare_bytes() / BYTES_PER_STATE) + 1).map(drop)
    }

    fn pass(&mut self, order: Order, ends_at_arrival: bool) -> Result<usize, Stop> {
        self.budget.check()?;
        self.prepare_ida_star_pass()?;
        let due = self.store.agenda.due(self.round, MAX_QUOTA);
        let work_per_node = self.game.work_of(1) * order.bound().work_per_state();
        let nodes_per_worker = self.game.tuning.nodes_per_worker.div_ceil(work_per_node);
        let wanted = (due / nodes_per_worker).max(1);
        let room = self.make_room(self.least_quota() * self.budget.idle_threads().min(wanted))?;
        let scratch_bytes = Scratch::<K>::bytes(self.game);
        let paid_for = self.store.scratch.len().max(1);
        let workers =
            self.budget.affordable(wanted.min(room / self.least_quota()), paid_for, scratch_bytes);
        let team = self.budget.team(workers);
        // A pass that starts from few nodes is short, so that what it finds is soon shared out.
        let ample =
            (4 * due / self.game.work_of(1) + self.states / 4).clamp(self.least_quota(), MAX_QUOTA);
        // So is one that lacks half of the threads, which may come back at any moment.
        let is_short_handed = team.size() < workers && 2 * team.size() <= self.budget.threads();
        let ample =
            if is_short_handed { (ample / SHORT_HANDED).max(self.least_quota()) } else { ample };
        let quota = self.pay_for((room / team.size()).min(ample), team.size())?;

        let Store { seen, agenda, scratch, .. } = &mut self.store;
        let pass = Pass {
            game: self.game,
            order,
            seen,
            budget: self.budget,
            round: self.round,
            quota,
            nodes_per_worker,
            ends_at_arrival,
            halt: AtomicBool::new(false),
            supply: Supply::new(std::mem::take(agenda), self.round),
        };
        let before = self.states;
        let workers = search_in_parallel(&pass, &team, scratch);
        *agenda = pass.supply.take_agenda();
        for worker in workers {
            agenda.merge(worker.parked);
            scratch.push(worker.scratch);
            self.states += worker.added;
            let next_round = (self.round + 1).saturating_add(worker.least_delay);
            self.next_round = self.next_round.min(next_round);
            self.arrivals.extend(worker.arrivals);
        }
        Ok(self.states - before)
    }

    fn has_arrival(&self) -> bool {
        !self.arrivals.is_empty()
    }

    fn take_arrivals(&mut self) -> Vec<State> {
        self.arrivals.drain(..).map(|node| node.state(self.game)).collect()
    }

    fn sample(&self, count: usize) -> Vec<State> {
        let stored: usize = self.store.agenda.blocks().map(<[_]>::len).sum();
        let nodes = self.store.agenda.blocks().flatten().step_by(stored.div_ceil(count).max(1));
        nodes.map(|node| node.state(self.game)).collect()
    }

    fn trace(&self, wants_all: bool, budget: &Budget) -> Result<AllSolutions, Stop> {
        let Self { game, store: Store { agenda, .. }, arrivals, round, .. } = self;
        let trail = match wants_all {
            true => trace_all(game, agenda, arrivals, *round, budget)?,
            false => trace_one(game, agenda, &arrivals[0], *round, budget)?,
        };
        Ok(AllSolutions::new((*game).clone(), trail))
    }

    fn is_ida_star(&self) -> bool {
        matches!(self.store.seen, Seen::Some(_))
    }

    fn use_less_memory(
        &mut self,
        bound: &dyn LowerBound,
        bytes_for_others: usize,
    ) -> Result<(), Stop> {
        self.bytes_for_others = bytes_for_others;
        if let Seen::Some(table) = &self.store.seen {
            let bytes = table.bytes() / 2;
            return if bytes < LEAST_TABLE_BYTES {
                Err(Stop::Memory)
            } else {
                self.set_table(bytes)
            };
        }
        self.arrivals.retain(|_| self.round == 0);
        self.round = bound.of(self.game.tuning.level, &self.game.start);
        self.park_root(self.round);
        self.store.scratch.truncate(1);
        self.store.charge.resize(0)?;
        self.set_table(0)
    }

    fn into_garbage(self: Box<Self>) -> Box<dyn Send> {
        Box::new(self.store)
    }
}

impl<'a, K: Key> Rounds<'a, K> {
    fn new(game: &'a Game, order: Order, budget: &'a Budget) -> Self {
        let (root, least) = (Node::<K>::root(game), order.bound().of(game.level(), &game.start));
        let round = if let Order::BestFirst(_) = order { least } else { least.min(1) };
        let arrives = round == 0 && game.has_turned(&game.start);
        let store = Store {
            seen: Seen::All(Visited::new(key_bits(game), budget)),
            agenda: Agenda::default(),
            scratch: Vec::new(),
            charge: budget.no_charge(),
        };
        let mut search = Self {
            game,
            budget,
            heap_bytes: root.heap_bytes(),
            store,
            round,
            next_round: NEVER,
            cleared_bytes: 0,
            bytes_for_others: 0,
            states: 1,
            arrivals: Vec::from_iter(arrives.then_some(root)),
        };
        search.park_root(round);
        search
    }

    /// Empties the agenda of all else.
    fn park_root(&mut self, round: u32) {
        self.store.agenda = Agenda::default();
        self.store.agenda.park(round, 0, std::iter::once(Node::root(self.game)));
    }

    /// A new table may replace the old one at any time.
    fn set_table(&mut self, bytes: usize) -> Result<(), Stop> {
        let key_bits = key_bits(self.game);
        self.store.seen = Seen::All(Visited::new(key_bits, self.budget));
        self.store.seen =
            Seen::Some(Transpositions::new(bytes, key_bits, self.round, self.budget)?);
        Ok(())
    }

    /// Takes more memory if much has become free, and keeps the agenda small.
    fn prepare_ida_star_pass(&mut self) -> Result<(), Stop> {
        let Seen::Some(table) = &self.store.seen else { return Ok(()) };
        let spare = self.budget.spare_bytes().saturating_add(table.bytes());
        // The rest is for the agenda, and for whatever runs beside this search.
        let offered = spare - self.bytes_for_others.clamp(spare / 4, spare / 4 * 3);
        let offered = offered.min(self.game.tuning.most_stored_states.saturating_mul(8));
        if offered / 3 > table.bytes() {
            self.set_table(offered).or_else(|_| self.set_table(0))?;
        }
        if self.store.agenda.bytes() > self.cleared_bytes / 2 * 3 {
            keep_ancestors(self.game, &mut self.store.agenda);
            self.cleared_bytes = self.store.agenda.bytes();
        }
        Ok(())
    }

    /// Enough for a batch, however many children each parent has.
    fn least_quota(&self) -> usize {
        /// A worker stops below 16 parents, which have up to 64 children for each robot.
        const STATES_PER_ROBOT: usize = 80;
        /// A shorter pass would not be worth its overhead.
        const LEAST_STATES: usize = 1024;

        (STATES_PER_ROBOT * self.game.robots()).max(LEAST_STATES)
    }

    fn make_room(&mut self, states: usize) -> Result<usize, Stop> {
        let sizes = [self.states, states];
        match &mut self.store.seen {
            Seen::All(_) if self.states > self.game.tuning.most_stored_states => Err(Stop::Memory),
            Seen::All(visited) => {
                visited.make_room(&self.store.agenda, self.game.state_bits(), sizes, self.budget)
            }
            Seen::Some(_) => Ok(usize::MAX),
        }
    }

    /// Charges for the workers and the nodes that they may add, and lowers the quota until they fit.
    fn pay_for(&mut self, mut quota: usize, workers: usize) -> Result<usize, Stop> {
        let bytes = self.store.agenda.bytes();
        let stored = if self.is_ida_star() { bytes / size_of::<Node<K>>() } else { self.states };
        // The first worker's buffers are small beside what a process holds anyway.
        let helpers = workers.max(self.store.scratch.len()) - 1;
        let held = bytes + stored * self.heap_bytes + helpers * Scratch::<K>::bytes(self.game);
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
