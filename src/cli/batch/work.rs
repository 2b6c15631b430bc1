//! Answers one row, as often as `--repeat` asks, and writes its output.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use ricochet::Error;
use ricochet::maze::{Maze, Query, Router};
use ricochet::robots::Puzzle;

use super::Run;
use super::sheet::{Ask, Item, Sheet};
use crate::cli::answer;
use crate::cli::render::{Format, Printer, route};
use crate::cli::source::deal_puzzle;
use crate::cli::summary::Row;

/// One driver's place at a sheet, with the buffers that it reuses from query to query.
pub struct Desk<'a> {
    run: &'a Run<'a>,
    sheet: &'a Sheet<'a>,
    router: Option<Router<'a>>,
}

impl<'a> Desk<'a> {
    pub fn new(run: &'a Run, sheet: &'a Sheet) -> Self {
        Self { run, sheet, router: None }
    }

    pub fn answer(&mut self, item: &Item, row: &mut Row) {
        let answered = match (&item.ask, &self.sheet.maze) {
            (Ask::Refused(why), _) => return row.fail_with(why),
            (Ask::Puzzle(puzzle), _) => {
                let reading = Duration::from_secs_f64(row.parse_seconds.unwrap_or_default());
                self.solve(puzzle, reading, item, row)
            }
            (Ask::Deal(deal), _) => deal_puzzle(deal, self.run.arguments.barriers)
                .and_then(|puzzle| self.solve(&puzzle, Duration::ZERO, item, row)),
            (Ask::Route(query), maze) => {
                maze.iter().try_for_each(|maze| self.route(maze, query, item, row))
            }
        };
        answered.unwrap_or_else(|error| row.fail_with(item.blamed(error)));
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        spent: Duration,
        item: &Item,
        row: &mut Row,
    ) -> Result<(), Error> {
        let Run { arguments, resources, .. } = self.run;
        let (question, clock) = (&arguments.question, resources.clock(spent));
        let answer = question.answer(puzzle, true, &clock, row)?;
        let printer = Printer {
            puzzle,
            question,
            format: Format::Text,
            hint: None,
            has_colour: false,
            clock: &clock,
        };
        self.output(item, row, |row, out| printer.print(&answer, row, out));
        drop(answer);
        self.repeat(row, |row| {
            question.answer(puzzle, true, &resources.clock(spent), row).map(drop)
        })
    }

    fn route(
        &mut self,
        maze: &'a Maze,
        query: &Query,
        item: &Item,
        row: &mut Row,
    ) -> Result<(), Error> {
        let limits = || self.run.resources.clock(Duration::ZERO).rest();
        // A timed run must gain nothing from the searches before it.
        let afresh =
            |row: &mut Row| answer::route(&mut Router::isolated(maze), query, &limits(), row);
        let outcome = match self.run.arguments.repeat {
            Some(_) => afresh(row)?,
            None => answer::route(
                self.router.get_or_insert_with(|| Router::new(maze)),
                query,
                &limits(),
                row,
            )?,
        };
        self.output(item, row, |_, out| route::write_text(&outcome, out));
        self.repeat(row, |row| afresh(row).map(drop))
    }

    fn output(
        &self,
        item: &Item,
        row: &mut Row,
        print: impl FnOnce(&mut Row, &mut dyn Write) -> io::Result<()>,
    ) {
        let Some(outputs) = &self.run.outputs else { return };
        if let Err(error) = outputs.write(&self.sheet.entry.path, item, |out| print(row, out)) {
            row.fail_with(format!("{error:#}"));
        }
    }

    /// Makes the runs after the first. One that gives up ends them, and is not counted.
    fn repeat(
        &self,
        row: &mut Row,
        again: impl Fn(&mut Row) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some((runs, first)) = self.run.arguments.repeat.zip(row.seconds) else { return Ok(()) };
        let (mut times, mut latest) = (vec![first], row.clone());
        while times.len() < runs as usize && latest.status.is_proven() {
            again(&mut latest)?;
            times.extend(latest.seconds.filter(|_| latest.status.is_proven()));
        }
        row.seconds = crate::cli::units::median(&mut times);
        row.runs = Some(times.len() as u32);
        (row.min_seconds, row.max_seconds) = (times.first().copied(), times.last().copied());
        Ok(())
    }
}

/// Turns a panic into an error in its own row.
pub fn guarded<T>(row: &mut Row, work: impl FnOnce(&mut Row) -> T) -> Option<T> {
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
    use crate::cli::summary::Status;

    #[test]
    fn a_panic_becomes_an_error_row_without_a_cost() {
        let mut row = Row::default();
        let result: Option<()> = guarded(&mut row, |row| {
            (row.status, row.cost) = (Status::Solved, Row::text(3));
            panic!("out of {}", "order")
        });
        assert_eq!((result, row.status, row.cost), (None, Status::Error, None));
        assert!(row.message.unwrap().ends_with("out of order"));
    }
}
