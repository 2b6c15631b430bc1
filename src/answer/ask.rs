//! Puts a question to the searches, and their outcome into an answer.

use std::time::Instant;

use super::{Answer, Mapped, MazeQuestion, Number, PuzzleQuestion, Question, Status, Subject};
use crate::maze::{self, Router};
use crate::robots::{Options, Outcome, Puzzle, ReachMap, Solution};
use crate::{Error, Limits};

/// An answer about a puzzle, with what is too large for a row of a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PuzzleResponse {
    /// What was asked.
    pub question: PuzzleQuestion,
    /// The record of it.
    pub answer: Answer,
    /// The search's outcome, with any list of solutions. `None` if only maps were wanted.
    pub outcome: Option<Outcome>,
    /// Each map with its robot, or with `None` for any robot.
    pub maps: Vec<(Option<char>, ReachMap)>,
}

/// An answer about a maze, with its route.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MazeResponse {
    /// What was asked.
    pub question: MazeQuestion,
    /// The record of it.
    pub answer: Answer,
    /// The search's outcome.
    pub outcome: maze::Outcome,
}

impl PuzzleQuestion {
    /// Solves the puzzle and makes the maps. The steps share the time limit equally.
    pub fn ask(&self, puzzle: &Puzzle, limits: &Limits) -> Result<PuzzleResponse, Error> {
        self.respond(puzzle, Some(self.options()), limits)
    }

    /// Makes the maps, and leaves the puzzle unsolved.
    pub fn ask_for_maps(&self, puzzle: &Puzzle, limits: &Limits) -> Result<PuzzleResponse, Error> {
        self.respond(puzzle, None, limits)
    }

    /// Whether the text of its answer has more than maps in it.
    pub fn prints_solutions(&self) -> bool {
        self.visualize.is_none() || self.all_solutions || self.count
    }

    /// The robot of each map, or `None` for any robot.
    pub(crate) fn mapped_robots(&self, puzzle: &Puzzle) -> Vec<Option<char>> {
        match self.visualize {
            None => Vec::new(),
            Some(Mapped::Any) => vec![None],
            Some(Mapped::Robot(robot)) => vec![Some(robot)],
            Some(Mapped::Each) => puzzle.robots().iter().map(|it| Some(it.name)).collect(),
        }
    }

    pub(crate) fn options(&self) -> Options {
        Options::new()
            .max_moves(self.max_moves)
            .must_turn(self.must_turn)
            .all_solutions(self.all_solutions || self.count)
    }

    /// The puzzle is solved only if there are `options`.
    pub(crate) fn respond(
        &self,
        puzzle: &Puzzle,
        options: Option<Options>,
        limits: &Limits,
    ) -> Result<PuzzleResponse, Error> {
        let (started, limits) = (Instant::now(), limits.start());
        let mut answer = Answer {
            kind: Some(Subject::Robots),
            status: Status::Solved,
            rows: Some(puzzle.rows()),
            cols: Some(puzzle.cols()),
            robots: Some(puzzle.robots().len() as u32),
            goals: Some(puzzle.goals().len() as u32),
            ..Answer::new(Question::Puzzle(self.clone()), &limits)
        };
        let robots = self.mapped_robots(puzzle);
        let (mut outcome, mut maps) = (None, Vec::new());
        if let Some(options) = options {
            let report = puzzle.solve(&options, &limits.first_of(robots.len() + 1))?;
            answer.note_effort(report.states, report.peak_bytes);
            self.note_outcome(outcome.insert(report.outcome), &mut answer);
        }
        for (done, &robot) in robots.iter().enumerate() {
            let (options, limits) = (&self.options(), &limits.first_of(robots.len() - done));
            let map = match robot {
                Some(robot) => puzzle.reach(robot, options, limits)?,
                None => puzzle.reach_of_any(options, limits)?,
            };
            answer.note_effort(map.states, map.peak_bytes);
            map.stop.inspect(|&stop| answer.stop(stop));
            maps.push((robot, map));
        }
        if self.must_turn && !maps.is_empty() {
            answer.message =
                Some("the turning rule is about the goal, so maps do not follow it".into());
        }
        answer.seconds = Some(started.elapsed());
        Ok(PuzzleResponse { question: self.clone(), answer, outcome, maps })
    }

    fn note_outcome(&self, outcome: &Outcome, answer: &mut Answer) {
        let length = |solution: &Solution| Number::from(solution.moves().len() as u64);
        match outcome {
            Outcome::Solved { solution, all } => {
                (answer.cost, answer.solution) = (Some(length(solution)), Some(solution.clone()));
                answer.solutions = all.as_ref().map(|all| Number::from(&all.count()));
            }
            Outcome::GaveUp { stop, lower_bound, best } => {
                (answer.status, answer.lower_bound) = ((*stop).into(), Some((*lower_bound).into()));
                (answer.upper_bound, answer.solution) = (best.as_ref().map(length), best.clone());
            }
            Outcome::OverMaxMoves => {
                answer.status = Status::OverMaxMoves;
                answer.lower_bound = self.max_moves.map(Number::after);
            }
            Outcome::Unsolvable => answer.status = Status::Unsolvable,
        }
    }
}

impl MazeQuestion {
    /// Finds a cheapest path in the router's maze.
    pub fn ask(&self, router: &mut Router, limits: &Limits) -> Result<MazeResponse, Error> {
        let (started, maze) = (Instant::now(), router.maze());
        let report = router.route(&self.query, limits)?;
        let mut answer = Answer {
            kind: Some(Subject::Maze),
            rows: Some(maze.rows()),
            cols: Some(maze.cols()),
            seconds: Some(started.elapsed()),
            ..Answer::new(Question::Maze(*self), limits)
        };
        answer.note_effort(report.states, report.peak_bytes);
        match &report.outcome {
            maze::Outcome::Solved(route) => {
                (answer.status, answer.cost) = (Status::Solved, Number::of_cost(route.cost));
            }
            maze::Outcome::GaveUp { stop, lower_bound } => {
                (answer.status, answer.lower_bound) =
                    ((*stop).into(), Number::of_cost(*lower_bound));
            }
            maze::Outcome::Unsolvable => answer.status = Status::Unsolvable,
        }
        Ok(MazeResponse { question: *self, answer, outcome: report.outcome })
    }

    /// The route along these cells. It is an error, which says why, if that is no answer.
    pub fn follow(&self, maze: &maze::Maze, path: &[u64]) -> Result<maze::Route, Error> {
        maze.follow(&self.query, path)
    }
}

impl Answer {
    fn note_effort(&mut self, states: u64, peak_bytes: u64) {
        self.states = Some(self.states.unwrap_or(0) + states);
        self.peak_bytes = self.peak_bytes.max(Some(peak_bytes));
    }
}
