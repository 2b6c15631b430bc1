//! A trace: a CSV file with a row for each change of a bound, and one for the end of a search that gave up.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::answer::{Answer, PuzzleResponse};
use crate::destination::cannot_write;
use crate::robots::{Event, History};
use crate::table::{Table, csv_writer, push_cells};
use crate::{Content, Destination, Error};

/// A trace that is being written. Threads may share it.
#[derive(Debug)]
pub struct TraceFile {
    path: PathBuf,
    file: File,
}

impl TraceFile {
    /// It replaces an earlier trace, or if it `appends` goes on below that, but never one of the `inputs`.
    pub fn create(path: &Path, inputs: &[&Path], appends: bool) -> Result<Self, Error> {
        let destination = Destination::new(path, Content::Table(Table::Trace), inputs)?;
        let file = match appends && destination.has_text() {
            true => OpenOptions::new().append(true).open(path).map_err(cannot_write(path))?,
            false => destination
                .replace(false, |out| writeln!(out, "{}", Table::Trace.columns().join(",")))?,
        };
        Ok(Self { path: path.into(), file })
    }

    /// Adds the rows of the search that gave this answer, in one piece.
    pub fn add(
        &self,
        PuzzleResponse { answer, history, .. }: &PuzzleResponse,
    ) -> Result<(), Error> {
        rows(answer, history)
            .and_then(|rows| (&self.file).write_all(&rows))
            .map_err(cannot_write(&self.path))
    }
}

fn rows(answer: &Answer, history: &History) -> io::Result<Vec<u8>> {
    let mut writer = csv_writer(Vec::new());
    let query = answer.query.to_string();
    let end = history.events().last().filter(|_| answer.status.stop().is_some());
    let end = end.map(|&last| Event {
        time: history.time,
        method: "end",
        states: answer.states.unwrap_or(0),
        ..last
    });
    for event in history.changes().chain(&end) {
        let seconds = format!("{:.6}", event.time.as_secs_f64());
        let lower = event.lower_bound.to_string();
        let upper = event.upper_bound.map(|moves| moves.to_string()).unwrap_or_default();
        let states = event.states.to_string();
        let cells = [&answer.file, &query, &seconds, event.method, &lower, &upper, &states];
        push_cells(&mut writer, 0, &cells)?;
        writer.write_record(None::<&[u8]>)?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// One search of a trace.
#[cfg(feature = "report")]
#[derive(Debug)]
pub(crate) struct Traced {
    pub file: String,
    pub query: String,
    pub changes: Vec<Change>,
    /// The time of its last row.
    pub end: f64,
}

#[cfg(feature = "report")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub seconds: f64,
    pub lower_bound: f64,
    pub upper_bound: Option<f64>,
}

/// The searches of a trace, or `None` if the table is something else.
#[cfg(feature = "report")]
pub(crate) fn read_trace(path: &Path) -> Result<Option<Vec<Traced>>, Error> {
    // A pipe can be read only once, so it is taken for a summary.
    let reader = path.is_file().then(|| crate::table::Reader::open(path)).transpose()?;
    let Some(reader) = reader.filter(|it| Table::of(&it.header) == Some(Table::Trace)) else {
        return Ok(None);
    };
    let mut searches: Vec<Traced> = Vec::new();
    reader.records(&mut |header, record, _| {
        let mut row = Answer::default();
        let cells = record.iter().map(crate::text::as_str).collect();
        for (column, cell) in super::spreadsheet::restore(&header.names, &cells) {
            let set = row.set_cell(column, &cell);
            set.map_err(|error| crate::table::locate(error, record).in_file(path))?;
        }
        let query = row.query.to_string();
        let change = Change {
            seconds: row.seconds.unwrap_or_default().as_secs_f64(),
            lower_bound: row.lower_bound.map_or(0.0, |bound| bound.to_f64()),
            upper_bound: row.upper_bound.map(|bound| bound.to_f64()),
        };
        let goes_on = |last: &&mut Traced| {
            last.file == row.file && last.query == query && last.end <= change.seconds
        };
        let (end, bounds) = (change.seconds, |it: &Change| (it.lower_bound, it.upper_bound));
        if let Some(search) = searches.last_mut().filter(goes_on) {
            let is_new = search.changes.last().map(bounds) != Some(bounds(&change));
            search.changes.extend(is_new.then_some(change));
            search.end = end;
        } else {
            searches.push(Traced { file: row.file, query, changes: vec![change], end });
        }
        Ok(())
    })?;
    Ok(Some(searches))
}
