//! The plain method: the search core on every robot's every move, with the bound's tables and the
//! proofs of impossibility, each bought once the search has cost as much as it will.

use super::bound::{Bound, FAR};
use super::impossible::{has_no_way_in, is_refuted_by};
use super::key::Key;
use super::method::{Job, Known, Proof};
use super::resting_cells::resting_cells;
use super::rooms;
use super::rounds::Search;
use crate::Stop;

/// A long search looks back from the goals again, at one position for this many of its own.
const WAY_BACK_SHARE: usize = 16;

pub(super) struct Plain<'a, K: Key> {
    job: Job<'a>,
    pub search: Search<'a, K>,
    /// Prices are in states. Even the quick proofs cost more than an easy deal does.
    price_of_proofs: Option<usize>,
    price_of_way_back: usize,
    price_of_tables: Option<usize>,
    price_of_triples: Option<usize>,
    states_within_cap: usize,
}

impl<'a, K: Key> Plain<'a, K> {
    pub fn new(job: Job<'a>, bound: &Bound) -> Self {
        let Job { game, budget, tuning, .. } = job;
        let price_of_tables = Bound::price_of_tables(game, tuning);
        Self {
            job,
            search: Search::new(game, bound, budget, tuning),
            price_of_proofs: Some(game.grid.len() * tuning.states_per_inspected_cell),
            price_of_way_back: 1 << 18,
            price_of_tables,
            price_of_triples: price_of_tables.and(Bound::price_of_triples(game, tuning)),
            states_within_cap: 0,
        }
    }

    /// Whether the blocker tables are yet to be bought.
    pub fn awaits_tables(&self) -> bool {
        self.price_of_tables.is_some()
    }

    /// Whether the plan of work may change now. Under a cap that is only where every run agrees,
    /// whatever its threads did, so that all tell "unsolvable" from "over the cap" alike.
    pub fn may_change(&self) -> bool {
        self.job.max_moves.is_none() || self.search.is_round_over()
    }

    /// Works for some milliseconds. What `others` have spent helps to pay the prices.
    pub fn step(
        &mut self,
        bound: &mut Bound,
        known: &mut Known,
        others: usize,
    ) -> Result<Option<Proof>, Stop> {
        let (job, may_change) = (self.job, self.may_change());
        let (Job { game, budget, tuning, .. }, search) = (job, &mut self.search);
        if search.states == 1 && search.round >= FAR {
            return Ok(Some(Proof::Unsolvable));
        } else if job.has_arrived(search) {
            return job.trace(search).map(Some);
        }
        // Whether anything is parked past the cap depends on the order of work. Whether there is a
        // state past it does not, so that is what tells the two answers apart.
        if !job.is_over_cap(search.round) {
            self.states_within_cap = search.states;
        } else if search.states > self.states_within_cap {
            return Ok(Some(Proof::OverMaxMoves));
        }
        if !search.has_work()? {
            return Ok(Some(Proof::Unsolvable));
        }
        known.lower = known.lower.max(search.round);
        let states = search.states;
        let is_due = |price: &mut usize| may_change && states + others >= *price;
        if self.price_of_proofs.take_if(is_due).is_some()
            && let Some(proof) = if_memory_allows(inspect(job))?
        {
            return Ok(Some(proof));
        }
        if is_due(&mut self.price_of_way_back) {
            self.price_of_way_back = self.price_of_way_back.saturating_mul(2);
            if if_memory_allows(has_no_way_in(game, (states + others) / WAY_BACK_SHARE, budget))? {
                return Ok(Some(Proof::Unsolvable));
            }
        }
        if self.price_of_tables.take_if(is_due).is_some() && !bound.has_tables() {
            if_memory_allows(bound.add_tables(game, &game.aims, budget, tuning))?;
        }
        if self.price_of_tables.is_none() && self.price_of_triples.take_if(is_due).is_some() {
            if_memory_allows(bound.add_triples(game, budget, tuning))?;
        }
        job.pass(search, bound, known).map(|()| None)
    }
}

/// What follows from the cells on which the robots could ever rest.
fn inspect(Job { game, budget, wants_all, .. }: Job) -> Result<Option<Proof>, Stop> {
    let rests = resting_cells(game, budget)?;
    if is_refuted_by(game, &rests, budget)? {
        return Ok(Some(Proof::Unsolvable));
    }
    Ok(rooms::split(game, &rests, wants_all).map(Proof::Apart))
}

/// The result of a step that the search can do without if memory is short.
pub(super) fn if_memory_allows<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    result.or_else(|stop| if stop == Stop::Memory { Ok(T::default()) } else { Err(stop) })
}
