//! The way into the search for a shortest solution.

use super::search::{self, Tuning};
use super::{Options, Puzzle, Report};
use crate::{Error, Limits};

impl Puzzle {
    /// Searches for a shortest solution. It is an error if the puzzle has no goal, or if it has several
    /// under the turning rule.
    ///
    /// ```
    /// use ricochet::Limits;
    /// use ricochet::robots::{Options, Puzzle};
    ///
    /// let puzzle: Puzzle = "3 3  robot A 1 1  goal A 3 3".parse()?;
    /// let report = puzzle.solve(&Options::new().all_solutions(true), &Limits::new())?;
    /// let all = report.outcome.all_solutions().unwrap();
    /// assert_eq!(all.count().to_u128(), Some(2));
    /// assert_eq!(all.iter().map(|it| it.to_string()).collect::<Vec<_>>(), ["AS AE", "AE AS"]);
    /// # Ok::<(), ricochet::Error>(())
    /// ```
    pub fn solve(&self, options: &Options, limits: &Limits) -> Result<Report, Error> {
        self.check_has_goal()?;
        let options = &options.clone().must_turn(options.must_turn || self.must_turn);
        self.check_turning_rule(options.must_turn)?;
        // From here on the options alone say which rules hold.
        let puzzle = &Self { must_turn: false, ..self.clone() };
        Ok(search::solve(puzzle, options, limits, &Tuning::default()))
    }
}
