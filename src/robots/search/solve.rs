//! From a puzzle to its outcome: quick proofs, the search, and what can be said at a limit.

use super::Tuning;
use super::bound::Bound;
use super::game::Game;
use super::impossible::distinct_goals;
use super::key::with_key;
use super::listing::AllSolutions;
use super::method::{Job, Known, Proof};
use super::rooms::Room;
use super::schedule::prove;
use crate::limits::Budget;
use crate::robots::{Goal, Options, Outcome, Puzzle, Report, Solution};
use crate::{Limits, Stop};

/// The share of a time limit that goes to the proof. The rest is for tracing and clearing up.
const PROOF_SHARE: f64 = 0.97;
/// Under the turning rule, the share that may go to the standard game.
const STANDARD_SHARE: f64 = 0.85;

pub(in crate::robots) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    limits: &Limits,
    tuning: &Tuning,
) -> Report {
    let budget = Budget::start(limits);
    let best = options.best.as_ref().filter(|best| puzzle.check(best, options.must_turn).is_ok());
    let best = best.map(|best| best.moves().to_vec());
    // Bounds that cross cannot both be true, and it is the solution that has been checked.
    let is_sound = best.as_ref().is_none_or(|best| best.len() >= options.lower_bound as usize);
    let known =
        Known { lower: if is_sound { options.lower_bound } else { 0 }, best, has_forgotten: false };
    let mut run = Run { puzzle, options, tuning, states: 0, known };
    let outcome = match distinct_goals(puzzle) {
        None => Outcome::Unsolvable,
        Some(goals) => run.outcome(&goals, &budget),
    };
    let (states, has_forgotten) = (run.states as u64, run.known.has_forgotten);
    Report { outcome, states, peak_bytes: budget.peak_bytes(), has_forgotten }
}

struct Run<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    tuning: &'a Tuning,
    states: usize,
    known: Known,
}

impl Run<'_> {
    fn outcome(&mut self, goals: &[Goal], budget: &Budget) -> Outcome {
        if self.options.must_turn
            && let Some(outcome) = self.without_turning_rule(goals, budget)
        {
            return outcome;
        }
        let proving = budget.until_share(PROOF_SHARE);
        let prepared = Game::new(self.puzzle, goals, self.options.must_turn, &proving)
            .and_then(|game| Ok((Bound::new(&game, &game.aims, &proving)?, game)));
        let (mut bound, game) = match prepared {
            Ok(prepared) => prepared,
            Err(stop) => return self.gave_up(stop),
        };
        let job = Job {
            puzzle: self.puzzle,
            goals,
            game: &game,
            max_moves: self.options.max_moves,
            wants_all: self.options.all_solutions,
            budget: &proving,
            whole_budget: budget,
            tuning: self.tuning,
        };
        let bits = self.tuning.node_bits(&game);
        match with_key!(bits, K => prove::<K>(job, &mut bound, &mut self.known, &mut self.states)) {
            Ok(Proof::Apart(rooms)) => {
                drop(bound);
                self.solve_apart(&game, goals, &rooms, budget)
            }
            Ok(Proof::Unsolvable) => Outcome::Unsolvable,
            Ok(Proof::OverMaxMoves) => Outcome::OverMaxMoves,
            Ok(Proof::BoundsMeet) => {
                Outcome::Solved { solution: self.best().unwrap_or_default(), all: None }
            }
            Ok(Proof::Solved(all)) => self.solved(all),
            Err(stop) => self.gave_up(stop),
        }
    }

    /// The standard game has far fewer states. Its length is a lower bound under the turning rule, and
    /// its solution mostly obeys that already.
    fn without_turning_rule(&mut self, goals: &[Goal], budget: &Budget) -> Option<Outcome> {
        let options = &Options::new().max_moves(self.options.max_moves);
        let mut run = Run { options, states: 0, known: Known::default(), ..*self };
        let outcome = run.outcome(goals, &budget.until_share(STANDARD_SHARE));
        self.absorb(&run);
        let least = match &outcome {
            Outcome::Unsolvable | Outcome::OverMaxMoves => return Some(outcome),
            Outcome::Solved { solution, .. } => solution.moves().len() as u32,
            Outcome::GaveUp { lower_bound, .. } => *lower_bound as u32,
        };
        self.known.lower = self.known.lower.max(least);
        let obeying = outcome.best().filter(|best| self.puzzle.check(best, true).is_ok());
        self.known.offer(obeying.map(|best| best.moves().to_vec()));
        let is_within_cap =
            self.options.max_moves.is_none_or(|cap| u64::from(self.known.lower) <= cap);
        (self.known.is_exact() && is_within_cap && !self.options.all_solutions)
            .then(|| Outcome::Solved { solution: self.best().unwrap_or_default(), all: None })
    }

    /// Adds the effort of a search that this one has made use of.
    fn absorb(&mut self, other: &Run) {
        self.states += other.states;
        self.known.has_forgotten |= other.known.has_forgotten;
    }

    /// The rooms' lengths add up, and their solutions may be interleaved in any way.
    fn solve_apart(
        &mut self,
        game: &Game,
        goals: &[Goal],
        rooms: &[Room],
        budget: &Budget,
    ) -> Outcome {
        let (mut lower, mut moves, mut alls, mut stopped) = (0, Some(Vec::new()), Vec::new(), None);
        for (done, room) in rooms.iter().enumerate() {
            let part = room.puzzle(game, self.puzzle, goals);
            let cap = self.options.max_moves.map(|cap| cap.saturating_sub(lower));
            let options = &self.options.clone().max_moves(cap);
            let mut run =
                Run { puzzle: &part, options, states: 0, known: Known::default(), ..*self };
            let outcome = run.outcome(&part.goals, &budget.first_of(rooms.len() - done));
            self.absorb(&run);
            let (least, found) = match outcome {
                Outcome::Unsolvable | Outcome::OverMaxMoves => return outcome,
                Outcome::Solved { solution, all } => {
                    alls.extend(all);
                    (solution.moves().len() as u64, Some(solution))
                }
                Outcome::GaveUp { stop, lower_bound, best } => {
                    stopped = Some(stop);
                    (lower_bound, best)
                }
            };
            lower += least;
            moves = moves.zip(found).map(|(moves, more)| [&moves, more.moves()].concat());
        }
        self.known.lower = self.known.lower.max(lower as u32);
        self.known.offer(moves);
        match stopped {
            Some(stop) => self.gave_up(stop),
            None if self.options.all_solutions => {
                self.solved(AllSolutions::together(alls, &self.puzzle.robots))
            }
            None => Outcome::Solved { solution: self.best().unwrap_or_default(), all: None },
        }
    }

    fn solved(&self, all: AllSolutions) -> Outcome {
        let solution = all.iter().next().unwrap_or_default();
        Outcome::Solved { solution, all: self.options.all_solutions.then_some(all) }
    }

    fn best(&mut self) -> Option<Solution> {
        self.known.best.take().map(Solution::from_iter)
    }

    fn gave_up(&mut self, stop: Stop) -> Outcome {
        let is_shortest = self.known.is_exact();
        match self.best() {
            Some(solution) if is_shortest && !self.options.all_solutions => {
                Outcome::Solved { solution, all: None }
            }
            best => Outcome::GaveUp { stop, lower_bound: self.known.lower.into(), best },
        }
    }
}
