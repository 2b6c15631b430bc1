//! Records the rows. Each is appended to the summary as it finishes, and at the end the sorted whole
//! replaces them.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::earlier::{Earlier, Fate};
use crate::answer::Answer;
use crate::destination::cannot_write;
use crate::limits::locked;
use crate::summary::{self, Row, Sorter, Writer, back_up};
use crate::{Cancel, Destination, Error, Limits};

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
    /// Where the summary that was there has been copied to.
    backup: Option<PathBuf>,
    /// Whether a row that cost time, or has words of the user's, has made way for another.
    has_dropped: AtomicBool,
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
    pub backup: Option<PathBuf>,
}

impl Journal {
    /// Also returns the rows that are there to resume from.
    pub fn open(
        destination: Option<Destination>,
        resumes: bool,
        limits: &Limits,
    ) -> Result<(Self, Earlier), Error> {
        let mut earlier = Earlier::none(limits);
        let (mut appender, mut backup) = (None, None);
        if let Some(file) = destination.as_ref().filter(|it| !it.is_stream()) {
            let is_filled = fs::metadata(file.path()).is_ok_and(|old| old.len() > 0);
            if is_filled && resumes {
                earlier.read(file.path())?;
            }
            // What another program has saved may hold more than its rows, such as a title.
            if is_filled
                && !(resumes && summary::has_own_header(file.path(), earlier.user_columns()))
            {
                backup = Some(back_up(file)?);
            }
            appender = Some(Self::begin(file, &mut earlier)?);
        }
        let rows = Mutex::new(Ok(Rows { appender, sorter: Sorter::new(limits), count: 0 }));
        let (started, cancel) = (Instant::now(), limits.cancel.clone());
        Ok((
            Self { destination, started, rows, cancel, backup, has_dropped: false.into() },
            earlier,
        ))
    }

    /// Rewrites the summary with today's columns, and with the earlier rows.
    fn begin(destination: &Destination, earlier: &mut Earlier) -> Result<Writer<File>, Error> {
        let file = destination.replace(!earlier.is_empty(), |out| {
            let mut writer = Writer::with_user_columns(out, earlier.user_columns())?;
            earlier.copy(|answer| writer.push(answer))?;
            Ok(writer.flush()?)
        })?;
        Ok(Writer::below_header(file, earlier.user_columns()))
    }

    /// Notes that an earlier row will not be in the summary. If it matters, a backup keeps it.
    pub fn drop_row(&self, old: &Answer) {
        if old.seconds > Some(PRECIOUS) || !old.user_cells.0.is_empty() {
            self.has_dropped.store(true, Relaxed);
        }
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
        let rows = std::mem::replace(&mut *locked(&self.rows), Err(io::ErrorKind::Other.into()));
        let Rows { appender, mut sorter, count } = rows.map_err(stopped)?;
        drop(appender);
        let mut others = OtherRows { backup: self.backup.clone(), ..OtherRows::default() };
        for answer in earlier.left_over() {
            let answer = answer?;
            match earlier.fate(&answer) {
                Fate::IsOutdated => self.drop_row(&answer),
                Fate::FileIsGone if prunes => others.pruned += 1,
                Fate::FileIsGone | Fate::Stays => {
                    sorter.push(Row::new(answer, true))?;
                    others.carried += 1;
                }
            }
        }
        let mut rows = sorter.finish(count + others.carried)?;
        let loses_rows = others.pruned > 0 || self.has_dropped.load(Relaxed);
        if let Some(destination) =
            self.destination.as_ref().filter(|_| loses_rows && self.backup.is_none())
        {
            others.backup = Some(back_up(destination)?);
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
                let mut writer = Writer::with_user_columns(out, earlier.user_columns())?;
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
        let destination =
            Destination::new(&path, crate::Content::Table(crate::summary::Table::Summary), &[])
                .unwrap();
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
