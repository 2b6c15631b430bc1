//! Answers one task: from the earlier run if that stands, or else by searching, as often as asked.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::Duration;

use super::earlier::Found;
use super::job::{Job, Model, Run};
use super::rival::{self, Program};
use super::tasks::{Ask, Task};
use crate::answer::{Answer, MazeQuestion, PuzzleQuestion, Status, Subject};
use crate::check::Checker;
use crate::maze::{Maze, Router};
use crate::render::{Format, Printer};
use crate::robots::Puzzle;
use crate::{Error, Fault, Limits, Stop};

/// One driver's means to answer a job, with the buffers that it reuses from query to query.
pub(super) struct Solver<'a> {
    run: &'a Run<'a>,
    job: &'a Job<'a>,
    router: Option<Router<'a>>,
}

impl<'a> Solver<'a> {
    pub fn new(run: &'a Run, job: &'a Job) -> Self {
        Self { run, job, router: None }
    }

    /// The earlier row for the question of `row`, about whatever version of the input. One by a program that
    /// has changed since, or that its release may have got wrong, loses its fingerprint, as though it were about another input.
    pub fn earlier(&self, task: &Task, row: &Answer) -> io::Result<Option<Found>> {
        let earlier = &self.run.earlier;
        if earlier.is_empty() {
            return Ok(None);
        }
        // A row that cannot say whether it had the barriers answers neither question.
        if matches!(self.job.tasks.ask(task), Ask::Deal(deal, _) if deal.has_barriers()) {
            let without = Answer { query: row.query.with_barriers(false), ..row.clone() };
            let without = earlier.find(&without.key())?;
            without.filter(|it| it.answer.possible_question().is_some()).map(|it| earlier.take(it));
        }
        let mut found = earlier.find(&row.key())?;
        let is_outdated = |old: &Answer| {
            old.program_hash != row.program_hash || old.is_before_0_4() && self.was_misread(task)
        };
        if let Some(found) = found.as_mut().filter(|it| is_outdated(&it.answer)) {
            found.answer.input_hash = None;
        }
        Ok(found)
    }

    /// Whether a release before 0.4.0 may have answered this task wrongly.
    fn was_misread(&self, task: &Task) -> bool {
        let Some(puzzle) = self.puzzle(task) else { return self.job.is_drawn_maze };
        let question = self.job.puzzle_question(task);
        let Ok(position) = question.set_up(puzzle.clone()) else { return true };
        let has_page_line = puzzle.must_turn || !puzzle.round.moves.is_empty();
        let turns_among_barriers = question.must_turn && !position.board.barriers.is_empty();
        has_page_line || turns_among_barriers || position.goals().is_empty()
    }

    fn puzzle(&self, task: &Task) -> Option<Puzzle> {
        match (&self.job.model, self.job.tasks.ask(task)) {
            (Model::Puzzle(puzzle), _) => Some(puzzle.clone()),
            (_, Ask::Deal(deal, _)) => Some(deal.puzzle()),
            _ => None,
        }
    }

    /// Whether an earlier row about the same input leaves nothing to do.
    pub fn stands(&self, task: &Task, old: &Answer) -> bool {
        let Run { limits, batch, outputs, .. } = self.run;
        let is_finished = match old.status {
            Status::TimeLimit if !batch.retry => {
                limits.time.is_some_and(|now| Some(now) <= old.time_limit_seconds)
            }
            Status::MemoryLimit if !batch.retry => {
                // Only a robot search can go on within its memory, and a count cannot.
                let had_leave = old.keep_going || old.time_limit_seconds.is_some();
                let has_length = old.upper_bound.is_some() && old.upper_bound == old.lower_bound;
                let could_go_on = old.kind == Some(Subject::Robots) && !had_leave && !has_length;
                limits.stated_memory().is_some_and(|now| Some(now) <= old.memory_limit_bytes)
                    && !(could_go_on && limits.keeps_going())
            }
            status => status.is_proven() && !old.is_damaged(),
        };
        is_finished && outputs.iter().zip(self.output(task)).all(|(all, path)| all.has(&path, old))
    }

    /// Fills in a blank `row`. The search starts from the bounds of an `old` one.
    pub fn answer(&mut self, task: &Task, old: Option<&Answer>, limits: &Limits, row: &mut Answer) {
        let job = self.job;
        let answered = match (job.tasks.ask(task), &job.model, job.maze_question(task)) {
            (Ask::Refused(why), ..) => return row.fail_with(why),
            (Ask::Scenario(it), Model::Maze(maze), _)
                if (it.rows, it.cols) != (maze.rows(), maze.cols()) =>
            {
                Err(Fault::new(format!(
                    "the scenario is for a map {} wide and {} high",
                    it.cols, it.rows
                ))
                .into())
            }
            _ if let Some(program) = &self.run.program => {
                self.ask_program(program, task, row, limits)
            }
            (_, Model::Maze(maze), question) => {
                self.route(maze, question.unwrap_or_default(), task, limits)
            }
            (Ask::Deal(deal, _), ..) => {
                self.solve(&deal.puzzle(), task, old, Duration::ZERO, limits)
            }
            (_, Model::Puzzle(puzzle), _) => {
                self.solve(puzzle, task, old, job.origin.parse_seconds, limits)
            }
            (_, Model::Deals { .. }, _) => return,
        };
        match answered {
            Ok(answer) => *row = answer,
            Err(error) => row.fail_with(job.tasks.blamed(task, error)),
        }
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        task: &Task,
        old: Option<&Answer>,
        spent: Duration,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let barriers = self.run.batch.puzzle_question.barriers;
        let question = PuzzleQuestion { barriers, ..self.job.puzzle_question(task) };
        let clock = limits.start_after(spent);
        let mut options = question.options();
        // A timed run must gain nothing from the searches before it.
        if let Some(old) = old.filter(|_| self.run.batch.repeat.is_none()) {
            let lower = old.cost.as_ref().or(old.lower_bound.as_ref()).and_then(|it| it.to_u64());
            options.lower_bound = lower.and_then(|it| it.try_into().ok()).unwrap_or(0);
            options.best.clone_from(&old.solution);
        }
        let mut response = question.respond(puzzle, Some(options), &clock)?;
        let mut answer = std::mem::take(&mut response.answer);
        let format = if self.run.batch.moves_only { Format::Moves } else { Format::Text };
        self.complete(task, &mut answer, |out| {
            Printer::new(format).puzzle(puzzle, &response, &clock, out)
        })?;
        if let Some(trace) = &self.run.trace {
            trace.add_history(&answer, &response.history)?;
        }
        drop(response);
        self.repeat(answer, || Ok(question.ask(puzzle, &limits.start_after(spent))?.answer))
    }

    fn route(
        &mut self,
        maze: &'a Maze,
        question: MazeQuestion,
        task: &Task,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let (afresh, clock) =
            (|| question.ask(&mut Router::isolated(maze), limits), limits.start());
        let mut response = match self.run.batch.repeat {
            Some(_) => afresh()?,
            None => question.ask(self.router.get_or_insert_with(|| Router::new(maze)), &clock)?,
        };
        let mut answer = std::mem::take(&mut response.answer);
        self.complete(task, &mut answer, |out| Printer::default().maze(&response, &clock, out))?;
        self.repeat(answer, || Ok(afresh()?.answer))
    }

    /// Has another program answer, and judges that.
    fn ask_program(
        &self,
        program: &Program,
        task: &Task,
        blank: &Answer,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let job = self.job;
        if job.tasks.all.len() > 1 {
            let reason =
                "another program gets only a file's name, so the file must ask one question";
            return Err(Fault::new(reason).into());
        }
        let mut blank = blank.clone();
        let question = job.puzzle_question(task);
        let mut checker = match (&job.model, self.puzzle(task)) {
            (Model::Maze(maze), _) => {
                Checker::maze(maze, job.maze_question(task).unwrap_or_default(), limits)?
            }
            (_, Some(puzzle)) => {
                blank.describe(&question.set_up(puzzle.clone())?);
                Checker::puzzle(&puzzle, question, limits)?
            }
            (_, None) => return Ok(blank),
        };
        let copy = job.entry.temporary_copy()?;
        let input = copy.as_deref().unwrap_or(&job.entry.path);
        for _ in 0..self.run.batch.warmup {
            if program.run(input, limits)?.status.is_err() {
                break;
            }
        }
        let mut run = || rival::answer(program, input, &mut checker, &blank, limits);
        self.repeat(run()?, run)
    }

    /// Makes an answer a row of this run, and prints it if that is wanted.
    fn complete(
        &self,
        task: &Task,
        answer: &mut Answer,
        print: impl FnOnce(&mut dyn Write) -> io::Result<Option<Stop>>,
    ) -> Result<(), Error> {
        if task.time > 1 {
            answer.query = self.job.question(task);
        }
        answer.set_origin(&self.job.origin);
        self.run.sign(answer);
        self.job.place(task, answer);
        let output = self.run.outputs.as_ref().zip(self.output(task));
        output.map_or(Ok(()), |(outputs, path)| outputs.write(&path, answer, print))
    }

    fn output(&self, task: &Task) -> Option<PathBuf> {
        Some(
            self.run.outputs.as_ref()?.path(&self.job.entry.path, self.job.tasks.output_name(task)),
        )
    }

    /// Makes the runs after the first. One that gives up ends them, and is not counted. One that is wrong
    /// is the row.
    fn repeat(
        &self,
        mut answer: Answer,
        mut again: impl FnMut() -> Result<Answer, Error>,
    ) -> Result<Answer, Error> {
        let Some((runs, first)) = self.run.batch.repeat.zip(answer.seconds) else {
            return Ok(answer);
        };
        let (mut times, mut is_proven) = (vec![first], answer.status.is_proven());
        let mut cpu_times = Vec::from_iter(answer.cpu_seconds);
        while times.len() < runs as usize && is_proven {
            let mut latest = again()?;
            if latest.status == Status::Error {
                latest.remark(&format!("this was run {} of {runs}", times.len() + 1));
                return Ok(latest);
            }
            answer.peak_bytes = answer.peak_bytes.max(latest.peak_bytes);
            is_proven = latest.status.is_proven();
            times.extend(latest.seconds.filter(|_| is_proven));
            cpu_times.extend(latest.cpu_seconds.filter(|_| is_proven));
        }
        answer.cpu_seconds = crate::units::median(&mut cpu_times);
        (answer.seconds, answer.runs) =
            (crate::units::median(&mut times), Some(times.len() as u32));
        (answer.min_seconds, answer.max_seconds) = (times.first().copied(), times.last().copied());
        Ok(answer)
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
