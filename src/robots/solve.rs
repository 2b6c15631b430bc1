//! The way into the search for a shortest solution.

use super::search::{self, Tuning};
use super::{Options, Puzzle, Report};
use crate::{Error, Limits};

impl Puzzle {
    /// Searches for a shortest solution. The only errors are the turning rule without exactly one goal,
    /// and a file's list of targets of which none has been made the goal.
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
        self.check_turning_rule(options.must_turn)?;
        self.check_goal_is_chosen()?;
        Ok(search::solve(self, options, limits, &Tuning::default()))
    }
}
