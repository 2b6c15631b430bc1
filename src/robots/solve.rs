//! The ways into the search: for a shortest solution, and for a map.

use super::search::{self, Tuning};
use super::{Options, Puzzle, ReachMap, Report};
use crate::{Error, Fault, Limits};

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

    /// Maps how soon `robot` can rest on each cell. Goals play no part, so of the options only
    /// [`Options::max_moves`] does. It is an error if there is no such robot.
    ///
    /// ```
    /// use ricochet::Limits;
    /// use ricochet::robots::{Options, Puzzle, Reach};
    ///
    /// let puzzle: Puzzle = "1 3  robot A 1 1".parse()?;
    /// let map = puzzle.reach('A', &Options::new(), &Limits::new())?;
    /// assert_eq!(map.rows().next().unwrap(), [Reach::Moves(0), Reach::Never, Reach::Moves(1)]);
    /// # Ok::<(), ricochet::Error>(())
    /// ```
    pub fn reach(
        &self,
        robot: char,
        options: &Options,
        limits: &Limits,
    ) -> Result<ReachMap, Error> {
        let missing = || Fault::new(format!("the puzzle has no robot {robot}"));
        let index = self.index_of(robot.to_ascii_uppercase()).ok_or_else(missing)?;
        Ok(search::reach(self, &self.robots[index..=index], options, limits, &Tuning::default()))
    }

    /// Maps how soon some robot, whichever is first, can rest on each cell.
    pub fn reach_of_any(&self, options: &Options, limits: &Limits) -> Result<ReachMap, Error> {
        if self.robots.is_empty() {
            return Err(Fault::new("the puzzle has no robots").into());
        }
        Ok(search::reach(self, &self.robots, options, limits, &Tuning::default()))
    }
}
