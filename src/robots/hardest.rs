//! Every start of a board and a goal at once: how many need each number of moves, and which.

use super::search::hardest::{Census, Sample, take_census};
use super::{Cell, Puzzle};
use crate::error::{Checked, Fault};
use crate::limits::Budget;
use crate::{Error, Limits, Stop, units};

/// How many of the hardest starts are given.
const EXAMPLES: usize = 10;

/// The distances of all the starts.
///
/// Robots that the goal does not name are interchangeable in these counts, and no robot starts on a
/// cell that is walled on all four sides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hardest {
    /// How many starts need 0 moves, 1 move, and so on. At a limit, as far as that is known.
    pub starts_by_moves: Vec<u64>,
    /// How many have no solution, unless a limit came first.
    pub unsolvable_starts: Option<u64>,
    /// Up to ten of those that need the most moves.
    pub starts: Vec<Puzzle>,
    /// The limit that came first, if any did.
    pub stop: Option<Stop>,
    /// The most memory that the search held.
    pub peak_bytes: u64,
}

impl Puzzle {
    /// Solves every start, wherever the robots stand now. It takes boards of up to 16 by 16 without
    /// barriers, with up to four robots and one goal. Anything else is an error.
    ///
    /// ```
    /// let puzzle: ricochet::robots::Puzzle = "2 2  robot A 1 1  goal A 2 2".parse()?;
    /// assert_eq!(puzzle.hardest(&ricochet::Limits::new())?.starts_by_moves, [1, 2, 1]);
    /// # Ok::<(), ricochet::Error>(())
    /// ```
    pub fn hardest(&self, limits: &Limits) -> Result<Hardest, Error> {
        self.check_can_survey()?;
        let (budget, mut census) = (Budget::start(limits), Census::default());
        let sample = Sample { moves: None, count: EXAMPLES, seed: 0 };
        let stop = take_census(self, sample, &mut census, &budget).err();
        let Census { starts_by_moves, all_starts, starts } = census;
        Ok(Hardest {
            unsolvable_starts: stop
                .is_none()
                .then(|| all_starts - starts_by_moves.iter().sum::<u64>()),
            starts: starts.iter().map(|cells| self.started_on(cells)).collect(),
            peak_bytes: budget.peak_bytes(),
            starts_by_moves,
            stop,
        })
    }

    /// Draws `count` different starts that need exactly so many `moves`, or with `None` the most. The
    /// same `seed` gives the same starts everywhere. It takes what [`hardest`](Self::hardest) takes,
    /// and it is an error if there are too few such starts.
    pub fn starts(
        &self,
        moves: Option<u64>,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<impl Iterator<Item = Puzzle>, Error> {
        self.check_can_survey()?;
        let mut census = Census::default();
        take_census(self, Sample { moves, count, seed }, &mut census, &Budget::start(limits))?;
        let Census { starts, starts_by_moves, .. } = census;
        let too_few = match (starts.len(), starts_by_moves.len().checked_sub(1)) {
            (found, _) if found == count => {
                return Ok(starts.into_iter().map(|it| self.started_on(&it)));
            }
            (_, None) => "no start has a solution".into(),
            (0, Some(most)) => format!("no start needs more than {}", units::moves(most as u64)),
            (found, Some(moves)) => {
                format!("only {found} of the starts need {}", units::moves(moves as u64))
            }
        };
        Err(Fault::new(too_few).into())
    }

    fn check_can_survey(&self) -> Checked<()> {
        let found = match (self.rows(), self.cols(), self.robots.len(), self.goals.len()) {
            (rows, cols, ..) if rows.max(cols) > 16 => format!("is {rows} by {cols}"),
            (_, _, robots @ (0 | 5..), _) => format!("has {robots} robots"),
            (.., goals @ (0 | 2..)) => format!("has {goals} goals"),
            _ if !self.board.barriers.is_empty() => "has barriers".into(),
            _ if self.must_turn => "is played by the turning rule".into(),
            _ => return Ok(()),
        };
        Err(Fault::new(format!("not every start can be solved at once, since this puzzle {found}"))
            .help("that takes a board of up to 16 by 16 without barriers, up to four robots, and one goal"))
    }

    /// The first cell is for the goal's robot.
    fn started_on(&self, cells: &[Cell]) -> Self {
        let mut puzzle = Self { round: Default::default(), ..self.clone() };
        let mut robots: Vec<_> = puzzle.robots.iter_mut().collect();
        robots.sort_by_key(|robot| !self.goals[0].accepts(robot.name));
        robots.into_iter().zip(cells).for_each(|(robot, &cell)| robot.cell = cell);
        puzzle
    }
}
