//! `ricochet batch`: whole folders. Files are found, read into sheets, answered row by row, and
//! recorded in the ledger.

mod arguments;
mod discover;
mod driver;
mod expect;
mod journal;
mod ledger;
mod outputs;
mod progress;
mod queries;
mod queue;
mod resume;
mod sheet;
mod tally;
mod work;

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Result, ensure};

use super::exit::Exit;
use super::resources::Resources;
use super::summary::Row;
pub use arguments::Arguments;
use expect::Expected;
use journal::Journal;
use ledger::Ledger;
use outputs::Outputs;
use progress::Progress;
use queries::Queries;
use resume::Earlier;
use tally::Tally;

/// Each row has a box of its own, so that a resumed run hands rows on without holding them twice.
type Rows = Vec<Box<Row>>;

/// What all the rows of a run have in common.
struct Run<'a> {
    arguments: &'a Arguments,
    resources: Resources,
    queries: Queries,
    outputs: Option<Outputs>,
    earlier: Earlier,
    ledger: Ledger,
    progress: Progress,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit> {
    let (started, resources) = (Instant::now(), Resources::new(&arguments.limits));
    let expected = arguments.expect.as_deref().map(Expected::read).transpose()?;
    let queries = Queries::new(arguments)?;
    let outputs = arguments.solutions.as_deref().map(|to| Outputs::new(to, &arguments.paths));
    let outputs = outputs.transpose()?;
    let found = discover::find(arguments)?;
    ensure!(found.total > 0, "no inputs found ({} skipped by name)", found.skipped);
    let (journal, earlier) = Journal::open(arguments.csv.as_deref(), arguments.resume)?;

    let drivers = if arguments.one_at_a_time { 1 } else { resources.threads };
    let progress = Progress::new(found.inputs.len(), drivers);
    let (earlier, ledger) = (Earlier::new(earlier), Ledger::new(journal));
    let run = Run { arguments, resources, queries, outputs, earlier, ledger, progress };
    run.progress.logging(arguments.progress, || driver::drive(&run, &found.inputs, drivers));

    let (rows, kept, journal) = run.ledger.close()?;
    let rows: Vec<&Row> = rows.iter().map(Box::as_ref).collect();
    let carried = run.earlier.left_over(&rows);
    let is_on_stdout = journal.is_on_stdout();
    let mut all: Vec<_> = rows.iter().copied().chain(carried.iter().map(Box::as_ref)).collect();
    let saved = journal.finish(&mut all, out);
    let (skipped, carried, not_started) = (found.skipped, carried.len(), run.progress.left());
    let tally = Tally { rows: &rows, kept, carried, skipped, not_started, started };
    let mut closing = tally.lines();
    let mut exit = tally.exit();
    if let Some(verdict) = expected.map(|expected| expected.judge(&rows)) {
        closing.push(verdict.to_string());
        exit = exit.max(verdict.exit());
    }
    saved?;
    if is_on_stdout {
        note!("{}", closing.join("\n"));
    } else {
        // The summary is safe, so a closed pipe must not hide how the run ended.
        _ = writeln!(out, "{}", closing.join("\n")).and_then(|()| out.flush());
    }
    Ok(exit)
}

/// A panic is reported in its own row, so a poisoned lock needs no second report.
fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
