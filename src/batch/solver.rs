//! Answers one task once: by searching, or by running another program.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::entrant::Entrant;
use super::job::{Job, Model};
use super::rival::{self, Program, Values};
use super::tasks::{Ask, Task};
use crate::answer::{Answer, MazeQuestion, PuzzleQuestion, Status};
use crate::check::Checker;
use crate::maze::{Maze, Router};
use crate::render::{Format, Printer};
use crate::{Error, Fault, Limits, Stop};

/// One driver's means to answer a job.
pub(super) struct Solver<'a> {
    job: &'a Job<'a>,
    /// It has the buffers that are reused from query to query.
    router: Option<Router<'a>>,
    /// It knows the answer of the current task, for all the runs of all the programs.
    checker: Option<Checker<'a>>,
}

/// One run of a row.
#[derive(Clone, Copy)]
pub(super) struct Turn<'t> {
    pub task: &'t Task,
    pub entrant: &'t Entrant,
    /// Later runs are only timed.
    pub is_first: bool,
    pub limits: &'t Limits,
}

impl<'a> Solver<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, router: None, checker: None }
    }

    pub fn begin_task(&mut self) {
        self.checker = None;
    }

    /// Fills in a blank `row`. The search starts from the bounds of an `old` one.
    pub fn answer(&mut self, turn: Turn, old: Option<&Answer>, row: &mut Answer) {
        let (job, Turn { task, entrant, .. }) = (self.job, turn);
        let answered = match (job.tasks.ask(task), &job.model, &entrant.program) {
            (Ask::Refused(why), ..) => return row.fail_with(why),
            (Ask::Scenario(it), Model::Maze(maze), _)
                if (it.rows, it.cols) != (maze.rows(), maze.cols()) =>
            {
                let why =
                    format!("the scenario is for a map {} wide and {} high", it.cols, it.rows);
                Err(Fault::new(why).into())
            }
            (.., Some(program)) => self.ask_program(program, turn, row),
            (_, Model::Maze(maze), _) => {
                self.route(maze, job.maze_question(task).unwrap_or_default(), turn)
            }
            _ => self.solve(old, turn),
        };
        match answered {
            Ok(answer) => *row = answer,
            Err(error) => row.fail_with(job.tasks.blamed(task, error)),
        }
    }

    fn solve(&self, old: Option<&Answer>, turn: Turn) -> Result<Answer, Error> {
        let (job, batch) = (self.job, self.job.run.batch);
        let puzzle = &*job.puzzle(turn.task).ok_or_else(|| Fault::new("this is no puzzle"))?;
        let barriers = batch.puzzle_question.barriers;
        let question = PuzzleQuestion { barriers, ..job.puzzle_question(turn.task) };
        let is_whole_file = matches!(job.model, Model::Puzzle(_));
        let spent = if is_whole_file { job.origin.parse_seconds } else { Duration::ZERO };
        let clock = turn.limits.start_after(spent);
        let mut options = question.options();
        // A timed run must gain nothing from the searches before it.
        if let Some(old) = old.filter(|_| batch.repeat.is_none() && batch.threads.len() < 2) {
            let lower = old.cost.as_ref().or(old.lower_bound.as_ref()).and_then(|it| it.to_u64());
            options.lower_bound = lower.and_then(|it| it.try_into().ok()).unwrap_or(0);
            options.best.clone_from(&old.solution);
        }
        let mut response = question.respond(puzzle, Some(options), &clock)?;
        let mut answer = std::mem::take(&mut response.answer);
        let format = if batch.moves_only { Format::Moves } else { Format::Text };
        self.complete(turn, &mut answer, |out| {
            Printer::new(format).puzzle(puzzle, &response, &clock, out)
        })?;
        response.answer = answer;
        if let Some(trace) = self.job.run.trace.as_ref().filter(|_| turn.is_first) {
            trace.add(&response)?;
        }
        Ok(response.answer)
    }

    fn route(
        &mut self,
        maze: &'a Maze,
        question: MazeQuestion,
        turn: Turn,
    ) -> Result<Answer, Error> {
        let clock = turn.limits.start();
        let mut response = match self.job.run.batch.repeat.is_some()
            || self.job.run.entrants.len() > 1
        {
            true => question.ask(&mut Router::isolated(maze), &clock)?,
            false => question.ask(self.router.get_or_insert_with(|| Router::new(maze)), &clock)?,
        };
        let mut answer = std::mem::take(&mut response.answer);
        self.complete(turn, &mut answer, |out| Printer::default().maze(&response, &clock, out))?;
        Ok(answer)
    }

    /// Has another program answer, and judges that.
    fn ask_program(
        &mut self,
        program: &Program,
        turn: Turn,
        blank: &Answer,
    ) -> Result<Answer, Error> {
        let (job, Turn { task, limits, .. }) = (self.job, turn);
        self.check_can_be_told(program)?;
        let copy = job.entry.temporary_copy()?;
        let input = copy.as_deref().unwrap_or(&job.entry.path);
        let (question, query) =
            (job.puzzle_question(task), job.maze_question(task).unwrap_or_default());
        let arguments = program.template.fill(&match &job.model {
            Model::Maze(maze) => Values::of_maze(input, maze, &query)?,
            _ => Values::of_puzzle(input, &question),
        })?;
        let checker = match (&mut self.checker, &job.model, job.puzzle(task)) {
            (Some(checker), ..) => checker,
            (none, Model::Maze(maze), _) => none.insert(Checker::maze(maze, query, limits)?),
            (none, _, Some(puzzle)) => none.insert(Checker::puzzle(&puzzle, question, limits)?),
            (.., None) => return Ok(blank.clone()),
        };
        for _ in (0..self.job.run.batch.warmup).filter(|_| turn.is_first) {
            if program.run(&arguments, input, limits)?.status.is_err() {
                break;
            }
        }
        let (mut row, mut finished) = (blank.clone(), program.run(&arguments, input, limits)?);
        rival::fill_in(job.described(task, &mut row), program, &mut finished, checker)?;
        let untold = program.template.untold();
        if row.status == Status::Error && job.maze_question(task).is_some() && !untold.is_empty() {
            row.remark(&format!("the query is {}, and the command has no {untold}", query.query));
        }
        if let Some((outputs, path)) = job.output(task, turn.entrant)
            && (turn.is_first || row.status == Status::Error)
        {
            outputs
                .write(&path, &mut row, |out| io::copy(&mut finished.output, out).map(|_| None))?;
        }
        Ok(row)
    }

    /// A program has to be told which of a file's questions it is asked.
    fn check_can_be_told(&self, Program { template, .. }: &Program) -> Result<(), Error> {
        let lack = match self.job.model {
            _ if self.job.tasks.all.len() == 1 => return Ok(()),
            Model::Deals { are_several: true } => {
                "a program gets the whole file, so it must hold one deal"
            }
            Model::Maze(_) if !template.takes_query() => {
                "the maze has several queries, so the command needs {brick} {adobe} {start} {end}"
            }
            Model::Puzzle(_) | Model::Deals { .. } if !template.takes_flags() => {
                "each target is a question of its own, so the command needs {flags}"
            }
            _ => return Ok(()),
        };
        Err(Fault::new(lack).into())
    }

    /// Makes an answer a row of this run, and prints it if that is wanted.
    fn complete(
        &self,
        Turn { task, entrant, is_first, .. }: Turn,
        answer: &mut Answer,
        print: impl FnOnce(&mut dyn Write) -> io::Result<Option<Stop>>,
    ) -> Result<(), Error> {
        if task.time > 1 {
            answer.query = self.job.question(task);
        }
        answer.set_origin(&self.job.origin);
        entrant.sign(answer);
        self.job.place(task, answer);
        let output = self.job.output(task, entrant).filter(|_| is_first);
        output.map_or(Ok(()), |(outputs, path)| outputs.write(&path, answer, print))
    }
}

/// Turns a panic into an error in its own row.
pub(super) fn guarded<T>(row: &mut Answer, work: impl FnOnce(&mut Answer) -> T) -> Option<T> {
    let report = |panic: Box<dyn std::any::Any + Send>| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let why = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        format!("internal error, please report it: {why}")
    };
    let result = catch_unwind(AssertUnwindSafe(|| work(row)));
    result.map_err(|panic| row.fail_with(report(panic))).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_row_without_a_cost() {
        let mut row = Answer::default();
        let result: Option<()> = guarded(&mut row, |row| {
            (row.status, row.cost) = (Status::Solved, Some(3.into()));
            panic!("out of {}", "order")
        });
        assert_eq!((result, row.status, row.cost), (None, Status::Error, None));
        assert!(row.message.unwrap().ends_with("out of order"));
    }
}
