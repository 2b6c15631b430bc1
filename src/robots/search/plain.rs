//! The *plain* method: the core's best-first search, on every robot's every move.

use super::core::{ConsistentBound, FAR, Order, Search, start_search};
use super::schedule::{Job, Known, Method, Pace, Proof, Role, Standing, Stepped};
use crate::Stop;
use crate::limits::Budget;

pub struct Plain<'a> {
    job: Job<'a>,
    bound: &'a dyn ConsistentBound,
    /// `None` once it has given way.
    search: Option<Box<dyn Search + 'a>>,
    /// The states of a search that has given way.
    earlier_states: usize,
    states_within_cap: usize,
    /// In all, and what it was when the search began.
    work: usize,
    earlier_work: usize,
    pace: Pace,
    /// Whether it has become IDA*, and so would gain nothing by coming back.
    used_ida_star: bool,
}

impl<'a> Plain<'a> {
    pub fn new(job: Job<'a>, bound: &'a dyn ConsistentBound) -> Self {
        Self {
            job,
            bound,
            search: Some(start_search(job.game, Order::BestFirst(bound), job.budget)),
            earlier_states: 0,
            states_within_cap: 0,
            work: job.game.work_of(1),
            earlier_work: 0,
            pace: Pace::default(),
            used_ida_star: false,
        }
    }
}

impl Method for Plain<'_> {
    fn name(&self) -> &'static str {
        "plain"
    }

    fn role(&self) -> Role {
        Role::Prover
    }

    fn fee(&self) -> Option<usize> {
        self.search.as_ref().map(|_| 0)
    }

    fn step(&mut self, _: &Budget, known: &mut Known) -> Stepped {
        let job = self.job;
        let search = self.search.as_deref_mut().ok_or(Stop::Memory)?;
        if let Some(proof) = job.proof_of(search)? {
            return Ok(Some(proof));
        }
        // Whether anything is parked past the cap depends on the order of work. Whether there is a
        // state past it does not, so that is what tells the two answers apart.
        if !job.is_over_cap(search.round()) {
            self.states_within_cap = search.states();
        } else if search.states() > self.states_within_cap {
            return Ok(Some(Proof::OverMaxMoves));
        }
        // What is left past `FAR` has a goal out of reach.
        if !search.has_work()? || search.round() >= FAR {
            return Ok(Some(Proof::Unsolvable));
        }

        // A new bound is a turn of its own, so that its time is known, and it may end the search.
        if search.round() > known.lower {
            known.raise(search.round());
            return Ok(None);
        }
        let before = search.states();
        let passed = job.pass(search, Order::BestFirst(self.bound), known);
        self.work += job.game.work_of(search.states() - before) * self.bound.work_per_state();
        passed?;
        let work = self.work - self.earlier_work;
        match search.is_round_over() {
            true => self.pace.note_finished(search.round(), work),
            false => self.pace.note_running(search.round(), work),
        }
        job.proof_of(search)
    }

    fn standing(&self) -> Standing {
        let search = self.search.as_deref();
        let states = self.earlier_states + search.map_or(0, Search::states);
        Standing {
            work: self.work,
            states,
            bytes: search.map_or(0, Search::bytes),
            has_filled_memory: search.is_none(),
            pace: self.pace,
            ..Standing::default()
        }
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.earlier_states = self.standing().states;
        Box::new(self.search.take().map(Search::into_garbage))
    }

    fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        self.used_ida_star = true;
        self.search.as_mut().ok_or(Stop::Memory)?.use_less_memory(self.bound, bytes_for_others)
    }

    fn come_back(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        if self.used_ida_star {
            return Err(Stop::Memory);
        }
        let Self { earlier_states, work, .. } = *self;
        *self =
            Self { earlier_states, work, earlier_work: work, ..Self::new(self.job, self.bound) };
        self.use_less_memory(bytes_for_others)
    }
}
