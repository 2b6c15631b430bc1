//! The one place that changes a summary, and its rule:
//!
//! **A run changes only the rows that it answers, and no line of the file leaves without a copy.**
//!
//! While a run lasts, it only appends to the file, so a kill or a power cut can spoil no more than the end.
//! A row then stands below the one that it replaces, and whoever reads the file merges the two. At the end,
//! the sorted whole replaces the file in one step. If that lacks any line that the file began with, the file
//! is first backed up.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use super::backup::{back_up, backup_of};
use super::earlier::{Earlier, Found, Standing};
use super::layout::Extras;
use super::spool::Spool;
use super::store::Store;
use super::write::{lines, takes_more_rows, write_all};
use crate::answer::{Answer, Key};
use crate::destination::{cannot_write, remove_draft};
use crate::limits::locked;
use crate::{Destination, Error, Limits};

/// A row that took less than this may wait in a buffer until the next flush.
const CHEAP: Duration = Duration::from_millis(2);

pub(crate) struct Journal {
    destination: Option<Destination>,
    /// The summary, if it is a regular file.
    file: Option<File>,
    pub earlier: Earlier,
    extras: Extras,
    /// The first failed write ends the run, since all later work would be lost.
    state: Mutex<io::Result<State>>,
    limits: Limits,
    backup: Option<PathBuf>,
}

struct State {
    appender: Option<BufWriter<File>>,
    rows: Spool,
    /// The rows that have bounds in the file, and have yet to be recorded.
    unfinished: HashMap<(Key, Option<u32>), (Answer, Option<Found>)>,
    /// Whether a line that the file began with will not be in it at the end.
    loses_lines: bool,
    is_synced: bool,
}

/// What has become of the lines that a run has not asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct OtherRows {
    pub carried: u64,
    /// How many of those are about a file that has changed since.
    pub stale: u64,
    pub pruned: u64,
    pub damaged: u64,
    pub backup: Option<PathBuf>,
}

impl Journal {
    /// A failed write cancels the `limits`.
    pub fn open(
        destination: Option<Destination>,
        resumes: bool,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (mut rows, mut extras) = (Store::new(limits), Extras::default());
        let (mut file, mut backup) = (None, None);
        if let Some(summary) = destination.as_ref().filter(|it| !it.is_stream()) {
            let path = summary.path();
            remove_draft(&backup_of(path));
            if resumes && summary.has_text() {
                (rows, extras) = Store::of_summary(path, limits)?;
            }
            let is_sound = resumes && summary.has_text() && extras.damaged_lines == 0;
            file = Some(if is_sound && takes_more_rows(path, &extras.user_columns)? {
                OpenOptions::new().append(true).open(path).map_err(cannot_write(path))?
            } else {
                backup = summary.is_filled().then(|| back_up(summary, limits)).transpose()?;
                // Where there was nothing to lose, the first `sync` comes soon enough.
                let (spool, places) = rows.standing();
                summary.replace(backup.is_some(), |out| {
                    write_all(out, spool, &places, &extras, limits)
                })?
            });
        }
        let appended = file.as_ref().map(File::try_clone).transpose()?;
        let state = State {
            appender: appended.map(BufWriter::new),
            rows: Spool::new(limits),
            unfinished: HashMap::new(),
            loses_lines: rows.has_merged(),
            is_synced: true,
        };
        let (earlier, state) = (Earlier::new(rows)?, Mutex::new(Ok(state)));
        Ok(Self { destination, file, earlier, extras, state, limits: limits.clone(), backup })
    }

    /// An earlier row leaves nothing to do. `place` notes where this run has found its question.
    pub fn keep(&self, found: Found, place: impl FnOnce(&mut Answer)) {
        let mut row = self.earlier.take(found);
        place(&mut row);
        self.attempt(|state| state.rows.push(row));
    }

    /// An earlier row has turned out to answer none of the questions that it could be for.
    pub fn discard(&self, found: Found) {
        self.earlier.take(found);
        self.attempt(|state| {
            state.loses_lines = true;
            Ok(())
        });
    }

    /// Saves the bounds of a row that is not finished. They become the row if nothing else does.
    pub fn save(&self, row: Answer, found: Option<Found>) {
        self.attempt(|state| {
            state.append(&self.line(&row)?, &row)?;
            let key = (row.key(), row.threads);
            let merged = match state.unfinished.remove(&key) {
                Some((saved, _)) => saved.merge(row),
                None => row,
            };
            state.unfinished.insert(key, (merged, found));
            Ok(())
        });
    }

    /// What has been saved of this row.
    pub fn saved(&self, row: &Answer) -> Option<Answer> {
        let state = locked(&self.state);
        let unfinished =
            state.as_ref().ok().map(|it| &it.unfinished).filter(|it| !it.is_empty())?;
        unfinished.get(&(row.key(), row.threads)).map(|(saved, _)| saved.clone())
    }

    /// Adds a finished row, in place of the one that was `found` for it. Tells whether the row is proven now.
    pub fn record(
        &self,
        mut row: Answer,
        found: Option<Found>,
        place: impl FnOnce(&mut Answer),
    ) -> bool {
        if let Ok(State { unfinished, .. }) = &mut *locked(&self.state)
            && !unfinished.is_empty()
            && let Some((saved, _)) = unfinished.remove(&(row.key(), row.threads))
        {
            row = saved.merge(row);
        }
        let (mut row, loses_line) = self.succeed(row, found);
        place(&mut row);
        let (line, is_proven) =
            (self.line(&row).map(Vec::into_boxed_slice), row.status.is_proven());
        let row = Box::new(row);
        self.attempt(|state| {
            state.loses_lines |= loses_line;
            let line = line?;
            state.append(&line, &row)?;
            state.rows.push_with_line(row, line)
        });
        is_proven
    }

    /// Empty if there is no file to append it to.
    fn line(&self, row: &Answer) -> io::Result<Vec<u8>> {
        lines(self.file.as_ref().map(|_| Ok(row)), &self.extras.user_columns)
    }

    /// Hands the rows so far to the system, so that they survive a kill.
    pub fn flush(&self) {
        self.attempt(|state| state.appender.iter_mut().try_for_each(Write::flush));
    }

    /// Has them written to the disk, so that they survive a power cut. Rows may be added meanwhile.
    pub fn sync(&self) {
        let mut was_synced = true;
        self.attempt(|state| {
            was_synced = std::mem::replace(&mut state.is_synced, true);
            state.appender.iter_mut().try_for_each(Write::flush)
        });
        if let Some((summary, file)) = self.destination.as_ref().zip(self.file.as_ref())
            && !was_synced
            && let Err(error) = file.sync_data().map(|()| summary.sync_folder())
        {
            self.fail(error);
        }
    }

    /// Ends the run, for it can no longer keep its books.
    pub fn fail(&self, error: io::Error) {
        self.attempt(|_| Err(error));
    }

    /// Writes the whole summary, and passes this run's rows to `take`. `is_own` tells the rows of this run's
    /// solvers. If it `prunes`, the rows about files that are gone or have changed are left out.
    pub fn finish(
        mut self,
        prunes: bool,
        is_own: impl Fn(&Answer) -> bool,
        mut take: impl FnMut(&Answer) -> io::Result<()>,
    ) -> Result<OtherRows, Error> {
        let mut state = self.close()?;
        for (row, found) in std::mem::take(&mut state.unfinished).into_values() {
            let (row, loses_line) = self.succeed(row, found);
            state.loses_lines |= loses_line;
            state.rows.push(row)?;
        }
        let own_rows = state.rows.len();
        let mut others = OtherRows { damaged: self.extras.damaged_lines, ..OtherRows::default() };
        for row in self.earlier.left_over() {
            let row = row?;
            let standing = self.earlier.standing(&row, is_own(&row));
            if standing == Standing::Answered || prunes && standing != Standing::Current {
                others.pruned += u64::from(standing != Standing::Answered);
                state.loses_lines = true;
            } else {
                others.carried += 1;
                others.stale += u64::from(standing == Standing::Stale);
                state.rows.push(row)?;
            }
        }
        others.backup = match self.destination.as_ref().filter(|_| state.loses_lines) {
            Some(summary) if self.backup.is_none() => Some(back_up(summary, &self.limits)?),
            _ => self.backup,
        };
        let places = state.rows.sorted(&self.limits)?;
        let write =
            |out: &mut dyn Write| write_all(out, &state.rows, &places, &self.extras, &self.limits);
        match self.destination.map(|summary| summary.replace(true, write)) {
            // A reader that has closed the pipe wants no more, but the rows must still be judged.
            Some(Err(Error::Io(error))) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => drop(written.transpose()?),
        }
        for place in places.into_iter().map(|it| it as usize).filter(|&place| place < own_rows) {
            take(&*state.rows.at(place)?)?;
        }
        state.rows.free(&self.limits);
        Ok(others)
    }

    /// The row that stands in place of the one that was `found`, now that there is a new one. And whether
    /// the old one's line is lost by that.
    fn succeed(&self, mut row: Answer, found: Option<Found>) -> (Answer, bool) {
        let Some(found) = found else { return (row, false) };
        let is_outdated = found.is_outdated;
        let old = self.earlier.take(found);
        match is_outdated {
            true => row.user_cells.merge(old.user_cells.clone()),
            false => row = old.clone().merge(row),
        }
        let has_changed = row != old;
        (row, has_changed)
    }

    /// Stops the appending. Windows replaces no file that is open.
    fn close(&mut self) -> Result<State, Error> {
        self.flush();
        self.file = None;
        let state = std::mem::replace(&mut *locked(&self.state), Err(io::ErrorKind::Other.into()));
        state.map(|state| State { appender: None, ..state }).map_err(|error| {
            let name = self.destination.as_ref().map_or("the summary".as_ref(), Destination::path);
            let why = format!("{error}; the run was stopped, and can be resumed");
            cannot_write(name)(io::Error::new(error.kind(), why))
        })
    }

    fn attempt(&self, step: impl FnOnce(&mut State) -> io::Result<()>) {
        let mut state = locked(&self.state);
        if let Ok(Err(error)) = state.as_mut().map(step) {
            *state = Err(error);
            self.limits.cancel.cancel();
        }
    }
}

impl State {
    fn append(&mut self, line: &[u8], row: &Answer) -> io::Result<()> {
        let Some(appender) = &mut self.appender else { return Ok(()) };
        self.is_synced = false;
        appender.write_all(line)?;
        if row.seconds > Some(CHEAP) { appender.flush() } else { Ok(()) }
    }
}

/// Writes merged rows as a summary. One that is there is replaced only if they answer all that it does. It
/// is backed up, and what its user has added stays.
#[cfg(feature = "report")]
pub(crate) fn write_merged(
    summary: &Destination,
    rows: &Store,
    of_rows: &Extras,
) -> Result<(), Error> {
    let (path, limits) = (summary.path(), &Limits::new());
    let (replaced, mut extras) = match summary.has_text() {
        true => Store::of_summary(path, limits)?,
        false => (Store::new(limits), Extras::default()),
    };
    for old in replaced.rows() {
        let old = Answer { user_cells: Default::default(), ..old?.into_owned() };
        let is_successor = |(_, new): &(_, Answer)| {
            new.is_same_row(&old) && (new.has_all_of(&old) || new.has_other_input(&old))
        };
        if !rows.find(&old.key())?.iter().any(is_successor) {
            let lost =
                format!("its row for {} would be lost, so it was left as it is", old.label());
            let fault = crate::Fault::new(lost).help("remove it, or choose another file");
            return Err(Error::from(fault).in_file(path));
        }
    }
    extras.add_columns(&of_rows.user_columns);
    let mut merged = Spool::new(limits);
    for row in rows.rows() {
        let mut row = row?.into_owned();
        for (_, old) in replaced.find(&row.key())? {
            if old.is_same_row(&row) {
                row.user_cells.merge(old.user_cells);
            }
        }
        merged.push(row)?;
    }
    summary.is_filled().then(|| back_up(summary, limits)).transpose()?;
    let places = merged.sorted(limits)?;
    summary.replace(true, |out| write_all(out, &merged, &places, &extras, limits)).map(drop)
}
