//! From a puzzle to its outcome: smaller puzzles that stand for it, the search, and what can be said
//! at a limit.

use super::core::{AllSolutions, FAR, Game, LowerBound, distinct_goals};
use super::methods::all_methods;
use super::refutations::{cropped, is_refuted};
use super::schedule::{Job, Known, Proof, SEARCH_SHARE, prove};
use super::tables::Tables;
use super::tuning::Tuning;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::{EventKind, Goal, History, Move, Options, Outcome, Puzzle, Report, Solution};
use crate::{Limits, Stop};

/// Under the turning rule, the share of a time limit that may go to the standard game.
const STANDARD_SHARE: f64 = 0.85;

pub fn solve(puzzle: &Puzzle, options: &Options, limits: &Limits, tuning: &Tuning) -> Report {
    let budget = Budget::start(limits);
    let mut run = Run { puzzle, options, tuning, known: Known::nothing(limits.stopwatch()) };
    run.take_over_earlier_bounds();
    let outcome = run.outcome(&budget);
    let mut known = run.known;
    if let Some(solution) = outcome.solution() {
        debug_assert!(puzzle.check(solution, options.must_turn).is_ok());
        known.raise(solution.moves().len() as u32);
        known.offer(Some(solution.moves().to_vec()));
        known.record_bounds(known.prover);
    }
    let history = History { events: known.events, time: known.stopwatch.elapsed() };
    let Known { states, used_ida_star, .. } = known;
    Report {
        outcome,
        states: states as u64,
        peak_bytes: budget.peak_bytes(),
        used_ida_star,
        history,
    }
}

struct Run<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    tuning: &'a Tuning,
    known: Known,
}

impl Run<'_> {
    fn take_over_earlier_bounds(&mut self) {
        let Options { best, lower_bound, must_turn, .. } = self.options;
        let best = best.as_ref().filter(|best| self.puzzle.check(best, *must_turn).is_ok());
        self.known.offer(best.map(|best| best.moves().to_vec()));
        // Bounds that cross cannot both be true, and it is the solution that has been checked.
        if self.known.upper().is_none_or(|upper| upper >= *lower_bound) {
            self.known.raise(*lower_bound);
        }
    }

    fn outcome(&mut self, budget: &Budget) -> Outcome {
        let Some(goals) = &distinct_goals(self.puzzle) else { return Outcome::Unsolvable };
        let small_cells = self.tuning.core.most_small_cells;
        match if_memory_allows(cropped(self.puzzle, goals, small_cells, budget)) {
            Ok(Some(part)) => return self.solve_apart(&[part], budget),
            Ok(None) => {}
            Err(stop) => return self.gave_up(stop),
        }
        if self.options.must_turn
            && let Some(outcome) = self.without_turning_rule(budget)
        {
            return outcome;
        }
        match self.search(goals, budget) {
            Ok(Proof::Apart(parts)) => self.solve_apart(&parts, budget),
            Ok(Proof::Unsolvable) => Outcome::Unsolvable,
            Ok(Proof::OverMaxMoves) => Outcome::OverMaxMoves,
            Ok(Proof::BoundsMeet) => self.best_is_shortest(),
            Ok(Proof::Solved(all)) => self.solved(all),
            Err(stop) => self.gave_up(stop),
        }
    }

    fn search(&mut self, goals: &[Goal], whole_budget: &Budget) -> Result<Proof, Stop> {
        let Self { puzzle, options, tuning, ref mut known } = *self;
        let budget = &whole_budget.until_share(SEARCH_SHARE);
        let game = Game::new(puzzle, goals, options.must_turn, tuning.core, budget)?;
        let game = &game.colour_blind_if_large(budget)?;
        let tables = Tables::with_head_start(game, budget)?;
        let least = tables.of(game.level(), &game.start);
        if least >= FAR {
            return Ok(Proof::Unsolvable);
        }
        known.raise(least);
        known.record(Tables::NAME, EventKind::Table("rook distances"));

        let Options { max_moves, all_solutions: wants_all, .. } = *options;
        let job = Job { puzzle, game, max_moves, wants_all, budget, whole_budget };
        let proof = prove(job, all_methods(job, &game.labelled(), &tables, tuning, known), known);
        budget.free(tables, proof.as_ref().err());
        match proof {
            Ok(Proof::OverMaxMoves) if is_refuted(game, budget) == Ok(true) => {
                Ok(Proof::Unsolvable)
            }
            Err(_) if job.is_over_cap(known.lower) => Ok(Proof::OverMaxMoves),
            proof => proof,
        }
    }

    /// The standard game has far fewer states. Its length is a lower bound under the turning rule, and
    /// its solution mostly obeys that already. With barriers it often does not, so there all its shortest
    /// solutions are tried.
    fn without_turning_rule(&mut self, budget: &Budget) -> Option<Outcome> {
        const MOST_TRIED: usize = 1 << 14;
        let has_barriers = !self.puzzle.board.barriers.is_empty();
        let options = &Options::new().max_moves(self.options.max_moves).all_solutions(has_barriers);
        let mut run = Run { options, known: self.known.for_part(), ..*self };
        let outcome = run.outcome(&budget.until_share(STANDARD_SHARE));
        self.absorb(run.known, 0, false);
        if matches!(outcome, Outcome::Unsolvable | Outcome::OverMaxMoves) {
            return Some(outcome);
        }
        self.known.raise(least_moves(&outcome) as u32);
        let others =
            outcome.all_solutions().into_iter().flat_map(|all| all.iter().take(MOST_TRIED));
        let mut candidates = outcome.best().cloned().into_iter().chain(others);
        let obeying = candidates.find(|solution| self.puzzle.check(solution, true).is_ok());
        self.known.offer(obeying.map(|best| best.moves().to_vec()));
        let is_within_cap =
            self.options.max_moves.is_none_or(|cap| u64::from(self.known.lower) <= cap);
        let is_solved = self.known.is_exact() && is_within_cap && !self.options.all_solutions;
        is_solved.then(|| self.best_is_shortest())
    }

    /// The parts' lengths add up, and their solutions may be interleaved in any way.
    fn solve_apart(&mut self, parts: &[Puzzle], budget: &Budget) -> Outcome {
        let outcomes = self.solve_each(parts, budget);
        let mut lower = 0;
        let mut moves = Some(Vec::new());
        let mut lists = Vec::new();
        let mut stopped = None;
        for outcome in outcomes {
            let found = match outcome {
                Outcome::Unsolvable | Outcome::OverMaxMoves => return outcome,
                Outcome::Solved { solution, all } => {
                    lists.extend(all);
                    lower += solution.moves().len() as u64;
                    Some(solution)
                }
                Outcome::GaveUp { stop, lower_bound, best } => {
                    stopped = Some(stop);
                    lower += lower_bound;
                    best
                }
            };
            moves = moves.zip(found).map(|(moves, more)| [&moves, more.moves()].concat());
        }
        self.known.raise(lower as u32);
        let is_legal = |moves: &Vec<_>| {
            self.puzzle.check(&moves.iter().copied().collect(), self.options.must_turn).is_ok()
        };
        self.known.offer(moves.filter(is_legal));
        self.known.record_bounds(self.known.prover);
        match stopped {
            _ if self.options.max_moves.is_some_and(|cap| lower > cap) => Outcome::OverMaxMoves,
            Some(stop) => self.gave_up(stop),
            None if self.options.all_solutions => {
                self.solved(AllSolutions::together(lists, &self.puzzle.robots))
            }
            None => self.best_is_shortest(),
        }
    }

    /// The outcome of each part, up to one that has no solution.
    ///
    /// Under a time limit, each first gets a short try, so that the hard ones can share all the time that
    /// the easy ones leave.
    fn solve_each(&mut self, parts: &[Puzzle], budget: &Budget) -> Vec<Outcome> {
        const TRIES_PER_SHARE: usize = 8;

        // Each part starts from its own robots' moves in the best solution, and a lone part
        // needs as many moves as the whole.
        let untried = |part: &Puzzle| {
            let is_own = |step: &Move| part.index_of(step.robot).is_some();
            let best = self.best().map(|best| best.into_iter().filter(is_own).collect());
            let lower_bound = if parts.len() == 1 { self.options.lower_bound.into() } else { 0 };
            Outcome::GaveUp { stop: Stop::Time, lower_bound, best }
        };
        let mut outcomes: Vec<_> = parts.iter().map(untried).collect();
        let is_open =
            |outcome: &Outcome| matches!(outcome, Outcome::GaveUp { stop: Stop::Time, .. });
        for tries in [TRIES_PER_SHARE, 1].into_iter().skip(usize::from(parts.len() == 1)) {
            for (index, part) in parts.iter().enumerate() {
                let Outcome::GaveUp { stop: Stop::Time, lower_bound, best } =
                    outcomes[index].clone()
                else {
                    continue;
                };
                let of_others = outcomes.iter().map(least_moves).sum::<u64>() - lower_bound;
                let cap = self.options.max_moves.map(|cap| cap.saturating_sub(of_others));
                let options = Options {
                    max_moves: cap,
                    lower_bound: lower_bound as u32,
                    best,
                    ..*self.options
                };
                let mut run =
                    Run { puzzle: part, options: &options, known: self.known.for_part(), ..*self };
                run.take_over_earlier_bounds();
                let open = outcomes[index..].iter().filter(|outcome| is_open(outcome)).count();
                outcomes[index] = run.outcome(&budget.first_of(open * tries));
                self.absorb(run.known, of_others, parts.len() == 1);
                if matches!(outcomes[index], Outcome::Unsolvable | Outcome::OverMaxMoves) {
                    return outcomes;
                }
            }
        }
        outcomes
    }

    /// Adds the work of a search that this one has made use of. Its lower bounds come on top of
    /// `moves_before`, and its solutions are ours only if it `is_whole`.
    fn absorb(&mut self, part: Known, moves_before: u64, is_whole: bool) {
        let own_upper = self.known.upper().map(u64::from);
        for mut event in part.events {
            event.lower_bound = (event.lower_bound + moves_before).max(self.known.lower.into());
            event.upper_bound =
                event.upper_bound.filter(|_| is_whole).into_iter().chain(own_upper).min();
            if is_whole || event.kind != EventKind::Solution {
                self.known.events.push(event);
            }
        }
        self.known.states = part.states;
        self.known.used_ida_star |= part.used_ida_star;
        self.known.prover = part.prover;
    }

    fn solved(&self, all: AllSolutions) -> Outcome {
        let solution = all.iter().next().expect("a trail has a solution");
        Outcome::Solved { solution, all: self.options.all_solutions.then_some(all) }
    }

    fn best(&self) -> Option<Solution> {
        self.known.best.as_ref().map(|moves| moves.iter().copied().collect())
    }

    fn best_is_shortest(&self) -> Outcome {
        debug_assert!(self.known.is_exact());
        Outcome::Solved { solution: self.best().expect("the bounds have met"), all: None }
    }

    fn gave_up(&self, stop: Stop) -> Outcome {
        if self.known.is_exact() && !self.options.all_solutions {
            return self.best_is_shortest();
        }
        Outcome::GaveUp { stop, lower_bound: self.known.lower.into(), best: self.best() }
    }
}

/// The lower bound of an outcome that may have a solution.
fn least_moves(outcome: &Outcome) -> u64 {
    match outcome {
        Outcome::Solved { solution, .. } => solution.moves().len() as u64,
        Outcome::GaveUp { lower_bound, .. } => *lower_bound,
        Outcome::Unsolvable | Outcome::OverMaxMoves => 0,
    }
}
