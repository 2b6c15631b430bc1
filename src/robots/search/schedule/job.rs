//! What the methods are to do, and the steps with the core's search that they have in common.

use super::known::Known;
use super::method::{Proof, Stepped};
use super::tuning::MANY_THREADS;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::core::{Game, Order, Search};
use crate::robots::{Move, Puzzle};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub game: &'a Game,
    pub max_moves: Option<u64>,
    pub wants_all: bool,
    /// For the search, which leaves some of `whole_budget` for what comes after it.
    pub budget: &'a Budget<'a>,
    pub whole_budget: &'a Budget<'a>,
}

impl Job<'_> {
    /// Whether a step for two or three threads counts as narrow.
    pub fn has_many_threads(&self) -> bool {
        self.budget.threads() >= MANY_THREADS
    }

    pub fn is_over_cap(&self, moves: u32) -> bool {
        self.max_moves.is_some_and(|cap| u64::from(moves) > cap)
    }

    /// The length of the longest solution that would still be news.
    pub fn longest_wanted(&self, known: &Known) -> u32 {
        let cap = self.max_moves.map_or(u32::MAX, |cap| cap.try_into().unwrap_or(u32::MAX));
        match known.upper() {
            Some(upper) if self.wants_all => upper.min(cap),
            Some(upper) => upper.saturating_sub(1).min(cap),
            None => cap,
        }
    }

    /// The proof, if the search has found all the arrivals that are wanted.
    pub fn proof_of(&self, search: &dyn Search) -> Stepped {
        let has_all = search.is_round_over() && !search.is_ida_star();
        if !search.has_arrival() || self.is_over_cap(search.round()) || self.wants_all && !has_all {
            return Ok(None);
        }
        search.trace(self.wants_all, self.whole_budget).map(|all| Some(Proof::Solved(all)))
    }

    /// Runs a pass, and returns its new states. A count may yet be cut short, so its first arrival is kept
    /// as a solution.
    pub fn pass(
        &self,
        search: &mut dyn Search,
        order: Order,
        known: &mut Known,
    ) -> Result<usize, Stop> {
        let states = search.pass(order, !self.wants_all || search.is_ida_star())?;
        known.states += states;
        if self.wants_all && search.has_arrival() && known.upper() != Some(search.round()) {
            let first = search.trace(false, &self.whole_budget.even_if_cancelled())?.iter().next();
            self.offer(known, first.map(|solution| solution.moves().to_vec()));
            known.raise(search.round());
        }
        // A count needs every state.
        let is_lost = self.wants_all && search.is_ida_star() && known.is_exact();
        if is_lost { Err(Stop::Memory) } else { Ok(states) }
    }

    /// Keeps a solution if it is the shortest so far, once the referee has played it.
    pub fn offer(&self, known: &mut Known, moves: Option<Vec<Move>>) {
        let is_shorter = |moves: &Vec<_>| known.upper().is_none_or(|it| moves.len() < it as usize);
        if let Some(moves) = moves.filter(is_shorter) {
            let verdict =
                self.puzzle.check(&moves.iter().copied().collect(), self.game.must_turn());
            debug_assert!(verdict.is_ok(), "{verdict:?}");
            known.offer(verdict.ok().map(|()| moves));
        }
    }
}
