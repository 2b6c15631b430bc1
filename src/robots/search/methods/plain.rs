//! The plain method: the search core on every robot's every move.

use super::job::Job;
use super::known::Known;
use super::tables::Tables;
use super::{Method, Proof, Role, Situation, Standing};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::astar::{Search, start_search};
use crate::robots::search::bound::FAR;

pub struct Plain<'a> {
    job: Job<'a>,
    /// `None` once it has given way.
    search: Option<Box<dyn Search + 'a>>,
    /// The states of a search that has given way.
    earlier_states: usize,
    states_within_cap: usize,
    highest_round: u32,
    /// Whether it has had to forget, and so would gain nothing by coming back.
    has_forgotten: bool,
}

impl<'a> Plain<'a> {
    pub fn new(job: Job<'a>, tables: &Tables) -> Self {
        Self {
            job,
            search: Some(start_search(job.game, &tables.bound, job.budget, job.tuning)),
            earlier_states: 0,
            states_within_cap: 0,
            highest_round: 0,
            has_forgotten: false,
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

    fn share(&self, _: &Situation, _: &Known) -> f64 {
        if self.search.is_some() { 1.0 } else { 0.0 }
    }

    fn step(
        &mut self,
        _: &Budget,
        tables: &Tables,
        known: &mut Known,
    ) -> Result<Option<Proof>, Stop> {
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
        self.highest_round = self.highest_round.max(search.round());
        // A new bound is a turn of its own, so that its time is known, and it may end the search.
        if search.round() > known.lower {
            known.raise(search.round());
            return Ok(None);
        }
        job.pass(search, &tables.bound, known)?;
        job.proof_of(search)
    }

    fn standing(&self) -> Standing {
        let search = self.search.as_deref();
        let states = self.earlier_states + search.map_or(0, Search::states);
        Standing {
            work: self.job.game.work_of(states),
            states,
            bytes: search.map_or(0, Search::bytes),
            lower_bound: self.highest_round,
            has_given_way: search.is_none(),
            is_unsettled: self.job.max_moves.is_some()
                && search.is_some_and(|it| !it.is_round_over()),
        }
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.earlier_states = self.standing().states;
        Box::new(self.search.take().map(Search::into_garbage))
    }

    fn forget(&mut self, tables: &Tables) -> Result<(), Stop> {
        self.has_forgotten = true;
        self.search.as_mut().ok_or(Stop::Memory)?.forget(&tables.bound)
    }

    fn come_back(&mut self, tables: &Tables) -> Result<(), Stop> {
        if self.has_forgotten {
            return Err(Stop::Memory);
        }
        *self = Self { earlier_states: self.earlier_states, ..Self::new(self.job, tables) };
        self.forget(tables)
    }
}
