//! What the methods of search have in common: their job, the bounds that they share, and a proof.

use super::Tuning;
use super::bound::LowerBound;
use super::game::Game;
use super::key::Key;
use super::listing::AllSolutions;
use super::rooms::Room;
use super::rounds::Search;
use super::trace::{trace_all, trace_one};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::{Goal, Move, Puzzle};

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle's goals without repeats.
    pub goals: &'a [Goal],
    pub game: &'a Game,
    pub max_moves: Option<u64>,
    pub wants_all: bool,
    /// For the search, which leaves some of `whole_budget` for what comes after it.
    pub budget: &'a Budget<'a>,
    pub whole_budget: &'a Budget<'a>,
    pub tuning: &'a Tuning,
}

/// The bounds on the length of a shortest solution.
#[derive(Default)]
pub(super) struct Known {
    pub lower: u32,
    pub best: Option<Vec<Move>>,
    /// Whether the search has gone on past the memory limit.
    pub has_forgotten: bool,
}

pub(super) enum Proof {
    /// [`Known::best`] is a shortest solution.
    BoundsMeet,
    /// One shortest solution, or all of them if they are wanted.
    Solved(AllSolutions),
    /// The puzzle falls into these parts, which are quicker to solve apart.
    Apart(Vec<Room>),
    Unsolvable,
    OverMaxMoves,
}

impl Known {
    pub fn upper(&self) -> Option<u32> {
        self.best.as_ref().map(|moves| moves.len() as u32)
    }

    pub fn is_exact(&self) -> bool {
        self.upper() == Some(self.lower)
    }

    /// Keeps the shorter solution.
    pub fn offer(&mut self, moves: Option<Vec<Move>>) {
        self.best = self.best.take().into_iter().chain(moves).min_by_key(Vec::len);
    }
}

impl Job<'_> {
    pub fn is_over_cap(&self, moves: u32) -> bool {
        self.max_moves.is_some_and(|cap| u64::from(moves) > cap)
    }

    /// The length of the longest solution that would still be news.
    pub fn longest_wanted(&self, known: &Known) -> u32 {
        let cap = self.max_moves.map_or(u32::MAX, |cap| cap.try_into().unwrap_or(u32::MAX));
        let shorter = |upper: u32| upper.saturating_sub((!self.wants_all).into());
        known.upper().map_or(cap, shorter).min(cap)
    }

    /// Whether the search has found all the arrivals that are wanted.
    pub fn has_arrived<K: Key>(&self, search: &Search<K>) -> bool {
        !search.arrivals.is_empty()
            && !self.is_over_cap(search.round)
            && (!self.wants_all || search.is_round_over() && !search.forgets())
    }

    /// Runs a pass. A count may yet be cut short, so the first arrival is kept as a solution.
    pub fn pass<K: Key>(
        &self,
        search: &mut Search<K>,
        bound: &dyn LowerBound,
        known: &mut Known,
    ) -> Result<(), Stop> {
        search.pass(bound, !self.wants_all || search.forgets())?;
        let is_news = self.wants_all && known.upper() != Some(search.round);
        if let Some(arrival) = search.arrivals.first().filter(|_| is_news) {
            let budget = &self.whole_budget.even_if_cancelled();
            let trail = trace_one(self.game, &search.store.agenda, arrival, search.round, budget)?;
            let first = AllSolutions::new(self.game.clone(), trail).iter().next();
            known.offer(first.map(|solution| solution.moves().to_vec()));
            known.lower = known.lower.max(search.round);
        }
        // A count needs every state.
        let is_lost = self.wants_all && search.forgets() && known.is_exact();
        if is_lost { Err(Stop::Memory) } else { Ok(()) }
    }

    /// The solutions of a search that has arrived.
    pub fn trace<K: Key>(&self, search: &Search<K>) -> Result<Proof, Stop> {
        let (game, agenda, budget) = (self.game, &search.store.agenda, self.whole_budget);
        let trail = if self.wants_all {
            trace_all(game, agenda, &search.arrivals, search.round, budget)
        } else {
            trace_one(game, agenda, &search.arrivals[0], search.round, budget)
        };
        Ok(Proof::Solved(AllSolutions::new(game.clone(), trail?)))
    }
}
