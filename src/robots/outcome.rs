//! What to ask of a puzzle, and the answers that come back.

use super::{AllSolutions, History, Solution};
use crate::Stop;

/// What is asked. By default: one shortest solution, of any length, without the turning rule.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) max_moves: Option<u64>,
    pub(super) must_turn: bool,
    pub(super) all_solutions: bool,
    /// What an earlier search of the same question has proven, and found.
    pub(crate) lower_bound: u32,
    pub(crate) best: Option<Solution>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks no further than this many moves.
    pub fn max_moves(self, cap: impl Into<Option<u64>>) -> Self {
        Self { max_moves: cap.into(), ..self }
    }

    /// Plays by the printed game's rule that the robot must turn on its way to the one goal.
    pub fn must_turn(self, must_turn: bool) -> Self {
        Self { must_turn, ..self }
    }

    /// Finds every shortest solution, to be counted or listed.
    pub fn all_solutions(self, all_solutions: bool) -> Self {
        Self { all_solutions, ..self }
    }

    /// Goes on from what an earlier search of the same question has proven and found. The bound is
    /// taken on trust.
    pub fn resume(self, lower_bound: u32, best: Option<Solution>) -> Self {
        Self { lower_bound, best, ..self }
    }
}

/// An outcome, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was proven.
    pub outcome: Outcome,
    /// The states visited.
    pub states: u64,
    /// The most memory that the search held.
    pub peak_bytes: u64,
    /// Whether it [went on](crate::Limits::keep_going) at the memory limit.
    pub(crate) used_ida_star: bool,
    /// How it went.
    pub(crate) history: History,
}

/// How a search ended. All but [`GaveUp`](Self::GaveUp) are proven.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// No solution is shorter than this one.
    #[non_exhaustive]
    Solved {
        /// A shortest solution. With `all`, it is the first of them.
        solution: Solution,
        /// Present if [`Options::all_solutions`] asked for it.
        all: Option<AllSolutions>,
    },
    /// There is no solution of any length.
    Unsolvable,
    /// There is no solution within [`Options::max_moves`].
    OverMaxMoves,
    /// A limit was reached first.
    #[non_exhaustive]
    GaveUp {
        /// Which limit.
        stop: Stop,
        /// No solution has fewer moves than this.
        lower_bound: u64,
        /// A solution that is not proven to be a shortest one, if any was found.
        best: Option<Solution>,
    },
}

impl Outcome {
    /// The solution, if it is proven to be a shortest one.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved { solution, .. } = self { Some(solution) } else { None }
    }

    /// The shortest solution that is known, proven or not.
    pub fn best(&self) -> Option<&Solution> {
        if let Self::GaveUp { best, .. } = self { best.as_ref() } else { self.solution() }
    }

    /// Every shortest solution, if they were asked for and found.
    pub fn all_solutions(&self) -> Option<&AllSolutions> {
        if let Self::Solved { all, .. } = self { all.as_ref() } else { None }
    }
}
