//! The *plain* method: the core's best-first search, on every robot's every move.

use super::core::{ConsistentBound, FAR, Order, Search, start_search};
use super::schedule::{Entry, Job, Known, Method, Pace, Proof, Role, Standing, Stepped};
use crate::Stop;
use crate::limits::Budget;

pub fn plain<'a>(job: Job<'a>, bound: &'a dyn ConsistentBound) -> Entry<'a> {
    let mut entry = Entry::new("plain", Role::Prover, Some(0), Plain::new(job, bound, 0));
    (entry.standing.work, entry.standing.is_first_to_fill) = (job.game.work_of(1), true);
    entry
}

struct Plain<'a> {
    job: Job<'a>,
    bound: &'a dyn ConsistentBound,
    /// `None` once it has given way.
    search: Option<Box<dyn Search + 'a>>,
    states_within_cap: usize,
    /// Its work when this search began.
    earlier_work: usize,
    /// Whether it has become IDA*, and so would gain nothing by coming back.
    used_ida_star: bool,
}

impl<'a> Plain<'a> {
    fn new(job: Job<'a>, bound: &'a dyn ConsistentBound, earlier_work: usize) -> Self {
        let search = Some(start_search(job.game, Order::BestFirst(bound), job.budget));
        Self { job, bound, search, states_within_cap: 0, earlier_work, used_ida_star: false }
    }
}

impl Method for Plain<'_> {
    fn step(&mut self, own: &mut Standing, _: &Budget, known: &mut Known) -> Stepped {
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
        own.holds_memory = true;
        let states = job.pass(search, Order::BestFirst(self.bound), known)?;
        own.work += job.game.work_of(states) * self.bound.work_per_state();
        match search.is_round_over() {
            true => own.pace.note_finished(search.round(), own.work - self.earlier_work),
            false => own.pace.note_running(search.round(), own.work - self.earlier_work),
        }
        job.proof_of(search)
    }

    fn give_way(&mut self, _: &mut Standing) -> Box<dyn Send> {
        Box::new(self.search.take().map(Search::into_garbage))
    }

    fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        self.used_ida_star = true;
        self.search.as_mut().ok_or(Stop::Memory)?.use_less_memory(self.bound, bytes_for_others)
    }

    fn come_back(&mut self, own: &mut Standing) -> bool {
        if self.used_ida_star {
            return false;
        }
        *self = Self::new(self.job, self.bound, own.work);
        (own.fee, own.pace) = (Some(0), Pace::default());
        true
    }
}
