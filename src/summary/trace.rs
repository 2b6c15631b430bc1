//! A trace: a CSV file with a row for each change of a bound.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::table::Table;
use super::write::push_cell;
use crate::answer::{Answer, PuzzleResponse};
use crate::destination::cannot_write;
use crate::robots::History;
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
        let is_begun =
            appends && !destination.is_stream() && path.metadata().is_ok_and(|it| it.len() > 0);
        let file = match is_begun {
            true => OpenOptions::new().append(true).open(path).map_err(cannot_write(path))?,
            false => destination
                .replace(false, |out| Ok(writeln!(out, "{}", Table::Trace.columns().join(","))?))?,
        };
        Ok(Self { path: path.into(), file })
    }

    /// Adds the rows of the search that gave this answer, in one piece.
    pub fn add(
        &self,
        PuzzleResponse { answer, history, .. }: &PuzzleResponse,
    ) -> Result<(), Error> {
        self.add_history(answer, history)
    }

    pub(crate) fn add_history(&self, answer: &Answer, history: &History) -> Result<(), Error> {
        rows(answer, history)
            .and_then(|rows| (&self.file).write_all(&rows))
            .map_err(cannot_write(&self.path))
    }
}

fn rows(answer: &Answer, history: &History) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let query = answer.query.to_string();
    for event in history.changes() {
        let seconds = format!("{:.6}", event.time.as_secs_f64());
        let lower = event.lower_bound.to_string();
        let upper = event.upper_bound.map(|moves| moves.to_string()).unwrap_or_default();
        let states = event.states.to_string();
        for cell in [&answer.file, &query, &seconds, event.method, &lower, &upper, &states] {
            push_cell(&mut writer, cell)?;
        }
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
    let reader = path.is_file().then(|| super::table::Reader::open(path)).transpose()?;
    let Some(reader) = reader.filter(|it| Table::of(&it.header) == Some(Table::Trace)) else {
        return Ok(None);
    };
    let mut searches: Vec<Traced> = Vec::new();
    reader.records(&mut |header, record, _| {
        let mut row = Answer::default();
        let cells = record.iter().map(crate::text::as_str).collect();
        for (column, cell) in super::spreadsheet::restore(&header.names, &cells) {
            let set = row.set_cell(column, &cell);
            set.map_err(|error| super::table::locate(error, record).in_file(path))?;
        }
        let query = row.query.to_string();
        let change = Change {
            seconds: row.seconds.unwrap_or_default().as_secs_f64(),
            lower_bound: row.lower_bound.map_or(0.0, |bound| bound.to_f64()),
            upper_bound: row.upper_bound.map(|bound| bound.to_f64()),
        };
        let goes_on = |last: &&mut Traced| {
            let is_later = last.changes.last().is_some_and(|it| it.seconds <= change.seconds);
            last.file == row.file && last.query == query && is_later
        };
        match searches.last_mut().filter(goes_on) {
            Some(search) => search.changes.push(change),
            None => searches.push(Traced { file: row.file, query, changes: vec![change] }),
        }
        Ok(())
    })?;
    Ok(Some(searches))
}
