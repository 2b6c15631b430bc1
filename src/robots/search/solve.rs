//! From a puzzle to its outcome: quick proofs, the search, and what can be said at a limit.

use std::time::Duration;

use super::Tuning;
use super::bound::{Bound, FAR};
use super::game::Game;
use super::impossible::{distinct_goals, has_no_way_in, is_refuted};
use super::key::{Key, with_key};
use super::listing::{AllSolutions, Listing};
use super::quick::any_solution;
use super::rounds::Search;
use super::trace::{Trail, trace_all, trace_one};
use crate::limits::Budget;
use crate::robots::{Goal, Options, Outcome, Puzzle, Report, Solution};
use crate::{Limits, Stop};

/// The share of a time limit that goes to the proof. The rest is for finding any solution.
const PROOF_SHARE: f64 = 0.85;
/// A long search looks back from the goals again, at one position for this many of its own.
const WAY_BACK_SHARE: usize = 16;

pub(in crate::robots) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    limits: &Limits,
    tuning: &Tuning,
) -> Report {
    let budget = Budget::start(limits);
    let mut run = Run { puzzle, options, tuning, states: 0, lower_bound: 0 };
    let outcome = match distinct_goals(puzzle) {
        None => Outcome::Unsolvable,
        Some(goals) => run.outcome(&goals, &budget),
    };
    Report { outcome, states: run.states as u64, peak_bytes: budget.peak_bytes() }
}

/// What a search proves.
enum Proof {
    Solved(Trail),
    Unsolvable,
    OverMaxMoves,
}

struct Run<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    tuning: &'a Tuning,
    states: usize,
    lower_bound: u32,
}

impl Run<'_> {
    fn outcome(&mut self, goals: &[Goal], budget: &Budget) -> Outcome {
        let proving = budget.until_share(PROOF_SHARE);
        let prepared = Game::new(self.puzzle, goals, self.options.must_turn, &proving)
            .and_then(|game| Ok((Bound::new(&game, &game.aims, &proving)?, game)));
        let (mut bound, game) = match prepared {
            Ok(prepared) => prepared,
            Err(stop) => return self.gave_up(stop, None),
        };
        let bits = self.tuning.key_bits(&game);
        match with_key!(bits, K => self.prove::<K>(&game, &mut bound, budget)) {
            Ok(Proof::Unsolvable) => Outcome::Unsolvable,
            Ok(Proof::OverMaxMoves) => Outcome::OverMaxMoves,
            Ok(Proof::Solved(trail)) => {
                let solution = Listing::new(&game, &trail).next().unwrap_or_default();
                let all = self.options.all_solutions.then(|| AllSolutions::new(game, trail));
                Outcome::Solved { solution, all }
            }
            Err(stop) => {
                let time = match stop {
                    Stop::Cancelled => Duration::from_millis(300),
                    _ => (budget.elapsed() / 8).max(Duration::from_millis(200)),
                };
                let (budget, least) =
                    (budget.until_share(0.98).for_at_most(time), self.lower_bound);
                let whole = (&game, &bound);
                self.gave_up(
                    stop,
                    any_solution(self.puzzle, goals, whole, least, &budget, self.tuning),
                )
            }
        }
    }

    fn gave_up(&self, stop: Stop, best: Option<Solution>) -> Outcome {
        let is_shortest = |best: &Solution| best.moves().len() == self.lower_bound as usize;
        match best {
            Some(solution) if is_shortest(&solution) && !self.options.all_solutions => {
                Outcome::Solved { solution, all: None }
            }
            best => Outcome::GaveUp { stop, lower_bound: self.lower_bound.into(), best },
        }
    }

    fn prove<K: Key>(
        &mut self,
        game: &Game,
        bound: &mut Bound,
        budget: &Budget,
    ) -> Result<Proof, Stop> {
        let proving = budget.until_share(PROOF_SHARE);
        let mut search = Search::<K>::new(game, bound, &proving, self.tuning)?;
        let mut proof = self.search(&mut search, game, bound, &proving);
        (self.states, self.lower_bound) = (search.states, search.round);
        if self.is_over_cap(search.round) && proof.is_err() {
            proof = Ok(Some(Proof::OverMaxMoves));
        }
        let (agenda, length) = (&search.store.agenda, search.round);
        let proof = match (proof, search.arrivals.first()) {
            (Ok(Some(proof)), _) => Ok(proof),
            (Ok(None), Some(_)) if self.options.all_solutions => {
                trace_all(game, agenda, &search.arrivals, length, budget).map(Proof::Solved)
            }
            (Ok(None), Some(arrival)) => {
                trace_one(game, agenda, arrival, length, budget).map(Proof::Solved)
            }
            (Ok(None), None) => Ok(Proof::Unsolvable),
            (Err(stop), _) => Err(stop),
        };
        search.store.free(proof.as_ref().err());
        proof
    }

    /// Searches until there is a proof, or `None` once it has arrived or has visited every state.
    fn search<K: Key>(
        &self,
        search: &mut Search<K>,
        game: &Game,
        bound: &mut Bound,
        budget: &Budget,
    ) -> Result<Option<Proof>, Stop> {
        if search.round >= FAR {
            return Ok(Some(Proof::Unsolvable));
        }
        let wants_all = self.options.all_solutions;
        // Even the quick proofs cost more than an easy deal does, so they too wait their turn.
        let mut price_of_proofs = Some(game.grid.len() * 2);
        let mut price_of_way_back = 1 << 18;
        let mut price_of_tables = Bound::price_of_tables(game, self.tuning);
        let mut price_of_triples = price_of_tables.and(Bound::price_of_triples(game, self.tuning));
        let mut states_within_cap = 0;
        loop {
            let is_between_rounds = search.is_round_over();
            let has_arrived = !search.arrivals.is_empty() && !self.is_over_cap(search.round);
            if has_arrived && (is_between_rounds || !wants_all) {
                return Ok(None);
            }
            // Whether anything is parked past the cap depends on the order of work. Whether there
            // is a state past it does not, so that is what tells the two answers apart.
            if !self.is_over_cap(search.round) {
                states_within_cap = search.states;
            } else if search.states > states_within_cap {
                let is_unsolvable = is_refuted(game, budget)?;
                return Ok(Some(if is_unsolvable {
                    Proof::Unsolvable
                } else {
                    Proof::OverMaxMoves
                }));
            }
            if !search.has_work() {
                return Ok(None);
            }
            // For the same reason, under a cap the bound changes only where every run agrees.
            let may_change = is_between_rounds || self.options.max_moves.is_none();
            let is_due = |price: &mut usize| may_change && search.states >= *price;
            if price_of_proofs.take_if(is_due).is_some() && unless_short(is_refuted(game, budget))?
            {
                return Ok(Some(Proof::Unsolvable));
            }
            if is_due(&mut price_of_way_back) {
                price_of_way_back *= 2;
                if unless_short(has_no_way_in(game, search.states / WAY_BACK_SHARE, budget))? {
                    return Ok(Some(Proof::Unsolvable));
                }
            }
            if price_of_tables.take_if(is_due).is_some() {
                unless_short(bound.add_tables(game, &game.aims, budget, self.tuning))?;
            }
            if price_of_tables.is_none() && price_of_triples.take_if(is_due).is_some() {
                unless_short(bound.add_triples(game, budget, self.tuning))?;
            }
            search.pass(bound, !wants_all)?;
        }
    }

    fn is_over_cap(&self, moves: u32) -> bool {
        self.options.max_moves.is_some_and(|cap| u64::from(moves) > cap)
    }
}

/// The result of a step that the search can do without if memory is short.
pub(super) fn unless_short<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    result.or_else(|stop| if stop == Stop::Memory { Ok(T::default()) } else { Err(stop) })
}
