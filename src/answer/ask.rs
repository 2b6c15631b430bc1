//! Puts a question to the searches, and their outcome into an answer.

use web_time::Instant;

use super::{Answer, Mapped, MazeQuestion, Number, PuzzleQuestion, Question, Status, Subject};
use crate::limits::{Budget, processor_time};
use crate::maze::{self, Router};
use crate::robots::{Event, Hardest, History, Options, Outcome, Puzzle, ReachMap, Solution};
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
    /// Every start's distance, if that was asked. Then there is nothing else.
    pub hardest: Option<Hardest>,
    /// The position that was [set up](PuzzleQuestion::set_up), if the question has changed the puzzle.
    pub position: Option<Puzzle>,
    /// How the search for a shortest solution went.
    pub(crate) history: History,
}

impl PuzzleResponse {
    /// One with nothing but its record.
    pub(crate) fn new(question: PuzzleQuestion, answer: Answer) -> Self {
        let (maps, history) = (Vec::new(), History::default());
        Self { question, answer, outcome: None, maps, hardest: None, position: None, history }
    }

    /// The events of the search at which a bound changed.
    pub fn changes(&self) -> impl Iterator<Item = &Event> {
        self.history.changes()
    }

    /// The position that the moves start from, given the puzzle that was asked about.
    pub fn position_of<'a>(&'a self, puzzle: &'a Puzzle) -> &'a Puzzle {
        self.position.as_ref().unwrap_or(puzzle)
    }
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
    /// Every cheapest route, if they were wanted and found.
    pub all: Option<maze::AllRoutes>,
}

impl MazeResponse {
    /// The cheapest route, if one was found.
    pub fn route(&self) -> Option<&maze::Route> {
        if let maze::Outcome::Solved(route) = &self.outcome { Some(route) } else { None }
    }
}

impl PuzzleQuestion {
    /// [Sets the puzzle up](Self::set_up), solves it and makes the maps. The steps share the time limit equally.
    pub fn ask(&self, puzzle: &Puzzle, limits: &Limits) -> Result<PuzzleResponse, Error> {
        self.respond(puzzle, Some(self.options()), limits)
    }

    /// Makes the maps, and leaves the puzzle unsolved.
    pub fn ask_for_maps(&self, puzzle: &Puzzle, limits: &Limits) -> Result<PuzzleResponse, Error> {
        self.respond(puzzle, None, limits)
    }

    /// Whether the text of its answer has more than maps in it.
    pub(crate) fn prints_solutions(&self) -> bool {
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
        let position = self.set_up(puzzle.clone())?;
        let clocks = Clocks::start(limits);
        let limits = limits.start();
        // Barriers that the board does not have make no other question.
        let barriers = self.barriers && position.has_printed_barriers();
        let question = Self { barriers, ..self.clone() };
        let mut answer = Answer::new(Question::Puzzle(question.clone()), &limits);
        answer.status = Status::Solved;
        answer.describe(&position);
        let mut response = PuzzleResponse::new(question, answer);
        if self.hardest {
            response.hardest = Some(self.every_start(&position, &limits, &mut response.answer)?);
        } else {
            self.solve_and_map(&position, options, &limits, &mut response)?;
        }
        clocks.stop(&mut response.answer, &limits);
        if let Some(remark) = self.remark_on_barriers(&position) {
            response.answer.remark(remark);
        }
        response.position = (position != *puzzle).then_some(position);
        if puzzle.must_turn && !self.must_turn {
            response.answer.remark("the turning rule holds, as the file's `# page:` line says");
        }
        Ok(response)
    }

    fn solve_and_map(
        &self,
        puzzle: &Puzzle,
        options: Option<Options>,
        limits: &Limits,
        response: &mut PuzzleResponse,
    ) -> Result<(), Error> {
        let answer = &mut response.answer;
        let robots = self.mapped_robots(puzzle);
        // A map needs no goal.
        let is_map_alone = puzzle.goals().is_empty() && !self.prints_solutions();
        if let Some(options) = options.filter(|_| !is_map_alone) {
            let report = puzzle.solve(&options, &limits.first_of(robots.len() + 1))?;
            answer.note_effort(report.states, report.peak_bytes);
            self.note_outcome(&report.outcome, answer);
            answer.remark_on_memory(&report.history, report.used_ida_star);
            response.history = report.history;
            response.outcome = Some(report.outcome);
        }
        for (done, &robot) in robots.iter().enumerate() {
            let limits = &limits.first_of(robots.len() - done);
            let map = match robot {
                Some(robot) => puzzle.reach(robot, &self.options(), limits)?,
                None => puzzle.reach_of_any(&self.options(), limits)?,
            };
            answer.note_effort(map.states, map.peak_bytes);
            if let Some(stop) = map.stop {
                answer.stop(stop);
            }
            response.maps.push((robot, map));
        }
        if self.must_turn && !robots.is_empty() {
            answer.remark("the turning rule is about the goal, so maps do not follow it");
        }
        Ok(())
    }

    fn every_start(
        &self,
        puzzle: &Puzzle,
        limits: &Limits,
        answer: &mut Answer,
    ) -> Result<Hardest, Error> {
        let Self {
            max_moves: None,
            all_solutions: false,
            count: false,
            visualize: None,
            must_turn: false,
            ..
        } = self
        else {
            return Err(Error::Usage(
                "every start is solved by the standard rules, without a cap, a count, a list or a map".into(),
            ));
        };
        let hardest = puzzle.hardest(limits)?;
        let most =
            hardest.starts_by_moves.len().checked_sub(1).map(|most| Number::from(most as u64));
        answer.note_effort(hardest.starts_by_moves.iter().sum(), hardest.peak_bytes);
        match hardest.stop {
            Some(stop) => (answer.status, answer.lower_bound) = (stop.into(), most),
            None if most.is_none() => answer.status = Status::Unsolvable,
            None => answer.cost = most,
        }
        Ok(hardest)
    }

    fn note_outcome(&self, outcome: &Outcome, answer: &mut Answer) {
        let length = |solution: &Solution| Number::from(solution.moves().len() as u64);
        match outcome {
            Outcome::Solved { solution, all } => {
                (answer.cost, answer.solution) = (Some(length(solution)), Some(solution.clone()));
                answer.solutions = all.as_ref().map(|all| all.count());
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
        let clocks = Clocks::start(limits);
        let maze = router.maze();
        let question = self.in_maze(maze);
        let report = match (self.diagonal, self.all_solutions || self.count) {
            (false, false) => router.route(&question.query, limits),
            (false, true) => router.all_routes(&question.query, limits),
            (true, false) => router.diagonal_route(&question.query, limits),
            (true, true) => {
                Err(Error::Usage("paths with diagonal steps are not counted or listed".into()))
            }
        }?;

        let mut answer = Answer {
            kind: Some(Subject::Maze),
            rows: Some(maze.rows()),
            cols: Some(maze.cols()),
            solutions: report.all.as_ref().map(|all| all.count().clone()),
            ..Answer::new(Question::Maze(question), limits)
        };
        clocks.stop(&mut answer, limits);
        answer.note_effort(report.states, report.peak_bytes);
        match &report.outcome {
            maze::Outcome::Solved(route) => {
                (answer.status, answer.cost) = (Status::Solved, route.cost.to_number());
            }
            maze::Outcome::GaveUp { stop, lower_bound } => {
                (answer.status, answer.lower_bound) = ((*stop).into(), lower_bound.to_number());
            }
            maze::Outcome::Unsolvable => {
                let (start, ends) = self.query.cells(maze)?;
                let solid =
                    [("start", start), ("end", ends[0])].into_iter().find(|it| maze.is_solid(it.1));
                answer.message =
                    solid.map(|(name, cell)| format!("the {name}, cell {cell}, is solid").into());
                answer.status = Status::Unsolvable;
            }
        }
        maze.reading(&question.query).inspect(|reading| answer.remark(reading));
        Ok(MazeResponse { question, answer, outcome: report.outcome, all: report.all })
    }

    /// Answers many questions about one maze, in parallel. The time limit is for each.
    pub fn ask_all(
        questions: &[Self],
        maze: &maze::Maze,
        limits: &Limits,
    ) -> Result<Vec<MazeResponse>, Error> {
        // In this order, neighbours share the most.
        let mut order: Vec<_> = (0..questions.len()).collect();
        order.sort_by_key(|&index| questions[index].query);
        let ask = |(router, responses): &mut (Router, Vec<_>), turn: usize| {
            responses.push((order[turn], questions[order[turn]].ask(router, limits)));
        };
        // Each question heeds the limits itself, and so has an answer.
        let unlimited = Limits::new().threads(1);
        let team = Budget::start(limits).team(questions.len());
        let workers = team.share(
            order.len(),
            &Budget::start(&unlimited),
            || (Router::new(maze), Vec::new()),
            ask,
        )?;
        let mut responses: Vec<_> =
            workers.into_iter().flat_map(|(_, responses)| responses).collect();
        responses.sort_by_key(|&(index, _)| index);
        responses.into_iter().map(|(_, response)| response).collect()
    }

    /// The route along these cells. It is an error, which says why, if that is no answer.
    pub(crate) fn follow(&self, maze: &maze::Maze, path: &[u64]) -> Result<maze::Route, Error> {
        maze.follow(&self.in_maze(maze).query, path)
    }
}

impl Answer {
    fn note_effort(&mut self, states: u64, peak_bytes: u64) {
        self.states = Some(self.states.unwrap_or(0) + states);
        self.peak_bytes = self.peak_bytes.max(Some(peak_bytes));
    }

    /// Fills in the columns that say what puzzle this is about.
    pub(crate) fn describe(&mut self, puzzle: &Puzzle) {
        self.kind = Some(Subject::Robots);
        self.rows = Some(puzzle.rows());
        self.cols = Some(puzzle.cols());
        self.robots = Some(puzzle.robots().len() as u32);
        self.goals = Some(puzzle.goals().len() as u32);
        let counted = Number::of_share(puzzle.board.corner_share());
        self.density = super::origin::density_in_name(&self.file).or(Some(counted));
    }
}

/// The time and the processor's time at the start of some work.
struct Clocks(Instant, Option<std::time::Duration>);

impl Clocks {
    fn start(limits: &Limits) -> Self {
        let processor = processor_time();
        Self(limits.now(), processor)
    }

    fn stop(self, answer: &mut Answer, limits: &Limits) {
        answer.seconds = Some(limits.now().saturating_duration_since(self.0));
        answer.cpu_seconds = processor_time().zip(self.1).map(|(now, before)| now - before);
    }
}
