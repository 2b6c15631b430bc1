//! What is true of the puzzle. It is found out at first need, and kept for all the outputs.

use std::collections::HashMap;

use crate::Number;
use crate::answer::PuzzleQuestion;
use crate::robots::{Options, Outcome, Puzzle, ReachMap, Solution};
use crate::{Error, Limits, Stop};

pub(super) struct Truth {
    /// As the question has set it up.
    pub puzzle: Puzzle,
    pub question: PuzzleQuestion,
    limits: Limits,
    /// `u64::MAX` if there is no solution.
    pub lower_bound: u64,
    pub best: Option<Solution>,
    /// A search that has given up is tried again only with a shorter solution.
    pub stop: Option<Stop>,
    count: Option<Result<Number, Stop>>,
    maps: HashMap<Option<char>, ReachMap>,
}

impl Truth {
    pub fn new(puzzle: Puzzle, question: PuzzleQuestion, limits: &Limits) -> Self {
        let (lower_bound, best, stop, count, maps) = Default::default();
        Self { puzzle, question, limits: limits.clone(), lower_bound, best, stop, count, maps }
    }

    pub fn upper_bound(&self) -> Option<u64> {
        self.best.as_ref().map(|best| best.moves().len() as u64)
    }

    pub fn shortest(&self) -> Option<u64> {
        self.upper_bound().filter(|&upper| upper == self.lower_bound)
    }

    /// Takes a valid solution, which spares the search its last round if it is a shortest one.
    pub fn offer(&mut self, solution: &Solution) {
        if self.upper_bound().is_none_or(|upper| (solution.moves().len() as u64) < upper) {
            self.best = Some(solution.clone());
            self.stop.take_if(|_| self.count.is_none());
        }
    }

    /// Searches until the shortest length is known, or known to be over the cap.
    pub fn solve(&mut self, cap: Option<u64>) {
        let is_settled =
            self.shortest().is_some() || self.lower_bound > cap.unwrap_or(u64::MAX - 1);
        if !is_settled && self.stop.is_none() {
            self.stop = self.search(Options::new().max_moves(cap)).err();
        }
    }

    /// The number of shortest solutions, of a puzzle that has one.
    pub fn count(&mut self) -> Result<Number, Stop> {
        if self.count.is_none() {
            let counted =
                self.stop.map_or_else(|| self.search(Options::new().all_solutions(true)), Err);
            self.count = Some(counted.map(|count| count.unwrap_or(0.into())));
            self.stop = self.stop.or(self.count.clone().and_then(Result::err));
        }
        self.count.clone().unwrap_or(Ok(0.into()))
    }

    pub fn map(&mut self, robot: Option<char>) -> Result<&ReachMap, Error> {
        if !self.maps.contains_key(&robot) {
            let options = &Options::new().max_moves(self.question.max_moves);
            let map = match robot {
                Some(robot) => self.puzzle.reach(robot, options, &self.limits)?,
                None => self.puzzle.reach_of_any(options, &self.limits)?,
            };
            self.maps.insert(robot, map);
        }
        Ok(&self.maps[&robot])
    }

    fn search(&mut self, options: Options) -> Result<Option<Number>, Stop> {
        let (cap, mut options) = (options.max_moves, options.must_turn(self.question.must_turn));
        (options.lower_bound, options.best) =
            (self.lower_bound.try_into().unwrap_or(0), self.best.clone());
        let report =
            self.puzzle.solve(&options, &self.limits).expect("its goals have been checked");
        report.outcome.best().inspect(|best| self.offer(best));
        let (lower_bound, stop) = match &report.outcome {
            Outcome::Solved { solution, .. } => (solution.moves().len() as u64, None),
            Outcome::Unsolvable => (u64::MAX, None),
            Outcome::OverMaxMoves => (cap.unwrap_or(0).saturating_add(1), None),
            Outcome::GaveUp { stop, lower_bound, .. } => (*lower_bound, Some(*stop)),
        };
        self.lower_bound = self.lower_bound.max(lower_bound);
        stop.map_or(Ok(report.outcome.all_solutions().map(|all| all.count())), Err)
    }
}
