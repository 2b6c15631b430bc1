//! What is asked of a puzzle or a maze, and how the answer fills a row. `solve`, `maze` and
//! `batch` all come through here.

use std::time::Instant;

use ricochet::maze::{self, Maze, Query, Router};
use ricochet::robots::{Options, Outcome, Puzzle, ReachMap};
use ricochet::{Error, Limits};

use super::resources::Clock;
use super::summary::{Kind, Row, Status};

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle options")]
pub struct Question {
    /// Look no further than this many moves [also: -max_moves]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_moves: Option<u64>,
    /// List every shortest solution [also: -all_solutions]
    #[arg(long)]
    pub all_solutions: bool,
    /// List only the first N of them
    #[arg(long, value_name = "N", requires = "all_solutions")]
    pub limit: Option<usize>,
    /// Count the shortest solutions without listing them
    #[arg(long)]
    pub count: bool,
    /// Map the fewest moves after which a robot rests on each cell; without a letter, for every
    /// robot [also: -visualize]
    #[arg(long, value_name = "ROBOT", require_equals = true)]
    pub visualize: Option<Option<char>>,
    /// Play by the printed game's rule that the robot must turn on its way
    #[arg(long)]
    pub must_turn: bool,
}

pub struct Answer {
    /// `None` if only maps were wanted.
    pub outcome: Option<Outcome>,
    pub maps: Vec<(char, ReachMap)>,
}

impl Question {
    /// The `query` cell. It has no dashes in front, which a spreadsheet would take for a formula.
    pub fn query(&self) -> String {
        let flag = |is_set: bool, name: &str| is_set.then(|| name.to_string());
        let map = |robot: Option<char>| {
            robot.map_or("visualize".into(), |it| format!("visualize={}", it.to_ascii_uppercase()))
        };
        let words = [
            self.max_moves.map(|cap| format!("max_moves={cap}")),
            flag(self.all_solutions, "all_solutions"),
            self.limit.map(|limit| format!("limit={limit}")),
            flag(self.count, "count"),
            self.visualize.map(map),
            flag(self.must_turn, "must_turn"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Whether the text output has more than maps in it.
    pub fn prints_solutions(&self) -> bool {
        self.visualize.is_none() || self.all_solutions || self.count
    }

    /// Solves the puzzle if `solves`, and makes the maps. The steps share the time equally.
    pub fn answer(
        &self,
        puzzle: &Puzzle,
        solves: bool,
        clock: &Clock,
        row: &mut Row,
    ) -> Result<Answer, Error> {
        (row.kind, row.rows, row.cols) =
            (Some(Kind::Robots), Some(puzzle.rows()), Some(puzzle.cols()));
        (row.robots, row.goals) =
            (Some(puzzle.robots().len() as u32), Some(puzzle.goals().len() as u32));
        let options = Options::new()
            .max_moves(self.max_moves)
            .must_turn(self.must_turn)
            .all_solutions(self.all_solutions || self.count);
        let robots: Vec<char> = match self.visualize {
            None => Vec::new(),
            Some(Some(robot)) => vec![robot.to_ascii_uppercase()],
            Some(None) => puzzle.robots().iter().map(|robot| robot.name).collect(),
        };
        let (started, mut answer) = (Instant::now(), Answer { outcome: None, maps: Vec::new() });
        let (mut states, mut peak_bytes) = (0, 0);
        row.status = Status::Solved;
        if solves {
            let report = puzzle.solve(&options, &clock.share(robots.len() + 1))?;
            (states, peak_bytes) = (report.states, report.peak_bytes);
            self.note_outcome(answer.outcome.insert(report.outcome), row);
        }
        for (done, &robot) in robots.iter().enumerate() {
            let map = puzzle.reach(robot, &options, &clock.share(robots.len() - done))?;
            (states, peak_bytes) = (states + map.states, peak_bytes.max(map.peak_bytes));
            map.stop.inspect(|&stop| row.stop(stop));
            answer.maps.push((robot, map));
        }
        (row.seconds, row.states, row.peak_bytes) =
            (Row::time(started.elapsed()), Some(states), Some(peak_bytes));
        Ok(answer)
    }

    fn note_outcome(&self, outcome: &Outcome, row: &mut Row) {
        match outcome {
            Outcome::Solved { solution, all, .. } => {
                (row.cost, row.solution) = (Row::text(solution.moves().len()), Row::text(solution));
                row.solutions = all.as_ref().and_then(|all| Row::text(all.count()));
            }
            Outcome::GaveUp { stop, lower_bound, best, .. } => {
                (row.status, row.lower_bound) = ((*stop).into(), Row::text(lower_bound));
                row.upper_bound = best.as_ref().and_then(|best| Row::text(best.moves().len()));
                row.solution = best.as_ref().and_then(Row::text);
            }
            Outcome::OverMaxMoves => {
                row.status = Status::OverMaxMoves;
                row.lower_bound = self.max_moves.and_then(|cap| Row::text(u128::from(cap) + 1));
            }
            _ => row.status = Status::Unsolvable,
        }
    }
}

pub fn note_maze(maze: &Maze, row: &mut Row) {
    (row.kind, row.rows, row.cols) = (Some(Kind::Maze), Some(maze.rows()), Some(maze.cols()));
}

pub fn route(
    router: &mut Router,
    query: &Query,
    limits: &Limits,
    row: &mut Row,
) -> Result<maze::Outcome, Error> {
    let started = Instant::now();
    let report = router.route(query, limits)?;
    (row.seconds, row.states, row.peak_bytes) =
        (Row::time(started.elapsed()), Some(report.states), Some(report.peak_bytes));
    match &report.outcome {
        maze::Outcome::Solved(route) => {
            (row.status, row.cost) = (Status::Solved, Row::text(route.cost))
        }
        maze::Outcome::GaveUp { stop, lower_bound, .. } => {
            (row.status, row.lower_bound) = ((*stop).into(), Row::text(lower_bound));
        }
        _ => row.status = Status::Unsolvable,
    }
    Ok(report.outcome)
}
