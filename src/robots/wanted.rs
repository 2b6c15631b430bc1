//! Which of the drawn puzzles are worth keeping.

use super::{Options, Outcome, Puzzle};
use crate::{Error, Limits, Stop};

/// What a puzzle must be like. By default any will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wanted {
    /// It has a solution.
    pub solvable: bool,
    /// It is proven to have none.
    pub unsolvable: bool,
    /// It has a solution, and needs at least so many moves.
    pub min_moves: Option<u64>,
    /// Its shortest solution has exactly so many moves.
    pub moves: Option<u64>,
    /// It has only one shortest solution.
    pub unique: bool,
}

impl Wanted {
    /// The first of the `draws` that is proven to be as wanted, if any is.
    ///
    /// Each draw has the whole time limit. `passed_over` hears of each that is not taken, with the
    /// limit if that left it undecided. Cancelling is an error.
    pub fn first_of(
        &self,
        draws: impl Iterator<Item = Result<Puzzle, Error>>,
        limits: &Limits,
        mut passed_over: impl FnMut(Option<Stop>),
    ) -> Result<Option<Puzzle>, Error> {
        for puzzle in draws {
            let puzzle = puzzle?;
            let verdict = self.accepts(&puzzle, limits);
            match verdict {
                _ if limits.cancel.is_cancelled() => return Err(Stop::Cancelled.into()),
                Ok(true) => return Ok(Some(puzzle)),
                Ok(false) => passed_over(None),
                Err(Error::Stopped(stop)) => passed_over(Some(stop)),
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    /// Whether the puzzle is proven to be as wanted. It is [`Error::Stopped`] if a limit leaves that
    /// open.
    pub fn accepts(&self, puzzle: &Puzzle, limits: &Limits) -> Result<bool, Error> {
        if *self == Self::default() {
            return Ok(true);
        }
        let (limits, options) = (&limits.start(), Options::new().max_moves(self.moves));
        let least = self.min_moves.max(self.moves).unwrap_or(0);
        let fits = match puzzle.solve(&options, limits)?.outcome {
            Outcome::Unsolvable => return Ok(self.unsolvable),
            Outcome::OverMaxMoves => false,
            Outcome::Solved { solution, .. } => solution.moves().len() as u64 >= least,
            Outcome::GaveUp { best: Some(best), .. }
                if self.unsolvable || (best.moves().len() as u64) < least =>
            {
                false
            }
            Outcome::GaveUp { lower_bound, best: Some(_), .. }
                if lower_bound >= least && self.moves.is_none() =>
            {
                true
            }
            Outcome::GaveUp { stop, .. } => return Err(stop.into()),
        };
        if !fits || self.unsolvable || !self.unique {
            return Ok(fits && !self.unsolvable);
        }
        match puzzle.solve(&options.all_solutions(true), limits)?.outcome {
            Outcome::GaveUp { stop, .. } => Err(stop.into()),
            outcome => {
                Ok(outcome.all_solutions().is_some_and(|all| all.count().to_u128() == Some(1)))
            }
        }
    }
}
