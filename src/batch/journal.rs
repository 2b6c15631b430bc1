//! Records the rows. Each is appended to the summary as it finishes, and at the end the sorted whole
//! replaces them.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::earlier::{Earlier, Fate};
use crate::answer::Answer;
use crate::destination::cannot_write;
use crate::limits::locked;
use crate::summary::{self, Row, Sorter, Writer};
use crate::{Cancel, Content, Destination, Error, Limits};

/// Work that took less than this is quicker to do again than to force onto the disk.
const PRECIOUS: Duration = Duration::from_secs(1);
/// A row that took less than this may wait in a buffer until the next flush.
const CHEAP: Duration = Duration::from_millis(2);

pub(super) struct Journal {
    destination: Option<Destination>,
    started: Instant,
    /// The first failed write ends the run, since all later work would be lost.
    rows: Mutex<io::Result<Rows>>,
    cancel: Cancel,
}

struct Rows {
    /// `None` unless the summary is a regular file.
    appender: Option<Writer<File>>,
    sorter: Sorter,
    /// The rows that have gone into the sorter. As many must come out.
    count: u64,
}

/// The earlier rows that a run has not asked for.
#[derive(Debug, Default)]
pub(super) struct OtherRows {
    pub carried: u64,
    pub pruned: u64,
}

fn back_up(summary: &Path) -> Result<(), Error> {
    let backup = summary.with_added_extension("bak");
    Destination::unprobed(&backup, Content::Summary, &[summary])?
        .write(|out| io::copy(&mut File::open(summary)?, out).map(drop))
}

impl Journal {
    /// Also returns the rows that are there to resume from.
    pub fn open(
        destination: Option<Destination>,
        resumes: bool,
        limits: &Limits,
    ) -> Result<(Self, Earlier), Error> {
        let mut earlier = Earlier::none(limits);
        let file = destination.as_ref().filter(|it| !it.is_stream());
        let appender =
            file.map(|it| Self::begin(it, resumes.then_some(&mut earlier))).transpose()?;
        let rows = Mutex::new(Ok(Rows { appender, sorter: Sorter::new(limits), count: 0 }));
        Ok((
            Self { destination, started: Instant::now(), rows, cancel: limits.cancel.clone() },
            earlier,
        ))
    }

    /// Rewrites the summary with today's columns, and with the earlier rows if they are wanted.
    fn begin(
        destination: &Destination,
        earlier: Option<&mut Earlier>,
    ) -> Result<Writer<File>, Error> {
        let path = destination.path();
        let is_filled = fs::metadata(path).is_ok_and(|old| old.len() > 0);
        let earlier = earlier.filter(|_| is_filled);
        // A spreadsheet may have added columns of its own, which a resumed summary would lose.
        if is_filled && !(earlier.is_some() && summary::has_own_header(path)) {
            back_up(path)?;
        }
        let file = destination.replace(earlier.is_some(), |out| {
            let mut writer = Writer::new(out)?;
            earlier.map(|earlier| earlier.read(path, |answer| writer.push(answer))).transpose()?;
            Ok(writer.flush()?)
        })?;
        Ok(Writer::below_header(file))
    }

    pub fn is_stream(&self) -> bool {
        self.destination.as_ref().is_some_and(Destination::is_stream)
    }

    /// Adds a row. One that is not `is_new` is in the file already.
    pub fn record(&self, answer: Answer, is_new: bool) {
        let row = Row::new(answer, false);
        self.attempt(|rows| {
            if let Some(appender) = rows.appender.as_mut().filter(|_| is_new) {
                appender.push(&row.answer)?;
                if row.answer.seconds > Some(CHEAP) {
                    appender.flush()?;
                }
            }
            rows.count += 1;
            rows.sorter.push(row)
        });
    }

    pub fn flush(&self) {
        self.attempt(|rows| rows.appender.iter_mut().try_for_each(Writer::flush));
    }

    /// Ends the run, for it can no longer keep its books.
    pub fn fail(&self, error: io::Error) {
        self.attempt(|_| Err(error));
    }

    /// Writes the whole summary, and passes this run's rows to `take`. If it `prunes`, the earlier rows
    /// of files that are gone are left out.
    pub fn finish(
        self,
        earlier: Earlier,
        prunes: bool,
        mut take: impl FnMut(&Answer),
    ) -> Result<OtherRows, Error> {
        let name = self.destination.as_ref().map_or("the summary".as_ref(), Destination::path);
        let stopped = |error: io::Error| {
            let why = format!("{error}; the run was stopped, and can be resumed");
            cannot_write(name)(io::Error::new(error.kind(), why))
        };
        let rows = self.rows.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Rows { appender, mut sorter, count } = rows.map_err(stopped)?;
        drop(appender);
        let mut others = OtherRows::default();
        for answer in earlier.left_over() {
            let answer = answer?;
            match earlier.fate(&answer) {
                Fate::IsOutdated => {}
                Fate::FileIsGone if prunes => others.pruned += 1,
                Fate::FileIsGone | Fate::Stays => {
                    sorter.push(Row::new(answer, true))?;
                    others.carried += 1;
                }
            }
        }
        let mut rows = sorter.finish(count + others.carried)?;
        if let Some(destination) = self.destination.as_ref().filter(|_| others.pruned > 0) {
            back_up(destination.path())?;
        }
        let mut next = || -> io::Result<Option<Row>> {
            let row = rows.next_row()?;
            if let Some(row) = row.as_ref().filter(|row| !row.is_carried) {
                take(&row.answer);
            }
            Ok(row)
        };
        let is_precious = !earlier.is_empty() || self.started.elapsed() > PRECIOUS;
        let written = self.destination.map(|destination| {
            destination.replace(is_precious, |out| {
                let mut writer = Writer::new(out)?;
                while let Some(row) = next()? {
                    writer.push(&row.answer)?;
                }
                Ok(writer.flush()?)
            })
        });
        // A reader that has closed the pipe wants no more, but the rows must still be judged.
        let is_closed = |error: &Error| matches!(error, Error::Io(it) if it.kind() == io::ErrorKind::BrokenPipe);
        written.and_then(Result::err).filter(|error| !is_closed(error)).map_or(Ok(()), Err)?;
        while next()?.is_some() {}
        Ok(others)
    }

    fn attempt(&self, step: impl FnOnce(&mut Rows) -> io::Result<()>) {
        let mut rows = locked(&self.rows);
        if let Ok(Err(error)) = rows.as_mut().map(step) {
            *rows = Err(error);
            self.cancel.cancel();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_is_not_replaced_by_fewer_rows_than_went_in() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("summary.csv");
        let destination = Destination::new(&path, Content::Summary, &[]).unwrap();
        let limits = Limits::new();
        let (journal, earlier) = Journal::open(Some(destination), false, &limits).unwrap();
        journal.record(Answer { file: "kept.txt".into(), ..Answer::default() }, true);
        journal.flush();
        locked(&journal.rows).as_mut().unwrap().sorter = Sorter::new(&limits);
        let error = journal.finish(earlier, false, |_| {}).unwrap_err();
        assert!(error.to_string().contains("sorting gave 0 of 1 rows"), "{error}");
        assert!(fs::read_to_string(path).unwrap().contains("kept.txt"));
    }
}
