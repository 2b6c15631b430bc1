//! The rows that were in a summary when a run began.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::store::{Store, hash};
use crate::answer::{Answer, Fingerprint, Question, Status, file_key, path_in_cell};
use crate::limits::locked;

pub(crate) struct Earlier {
    rows: Store,
    is_taken: Vec<AtomicBool>,
    /// The hashes of the files that an earlier run could read.
    files_read_before: HashSet<u64>,
    files_read: Mutex<HashMap<Box<str>, Reading>>,
}

/// What this run has found in a file.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// `None` if the file is bad.
    pub input_hash: Option<Fingerprint>,
    pub is_drawn_maze: bool,
}

/// An earlier row, and its number in the store.
pub(crate) struct Found {
    pub answer: Answer,
    number: usize,
    /// Whether nothing in it can be trusted, since its input, its program or our reading has changed.
    pub is_outdated: bool,
}

/// How an earlier row stands, of which this run has not asked the question.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Current,
    /// It tells how the same solver read its file, and so reading the file again has answered it.
    Answered,
    /// Its file has changed, or no longer asks its bad question.
    Stale,
    FileIsGone,
}

impl Earlier {
    pub(super) fn new(rows: Store) -> io::Result<Self> {
        let mut files_read_before = HashSet::new();
        for row in rows.rows() {
            let row = row?;
            files_read_before.extend(row.input_hash.map(|_| hash(&file_key(&row.file))));
        }
        let is_taken = (0..rows.len()).map(|_| false.into()).collect();
        Ok(Self { rows, is_taken, files_read_before, files_read: Mutex::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 0
    }

    /// The earlier copy of a `row`. Failing that, one on other threads will do, unless the row is there to
    /// time its threads.
    pub fn find(&self, row: &Answer, times_threads: bool) -> io::Result<Option<Found>> {
        if self.is_empty() {
            return Ok(None);
        }
        let mut alike = self.rows.find(&row.key())?;
        alike.retain(|(number, old)| {
            !self.is_taken[*number].load(Relaxed) && (!times_threads || old.is_same_row(row))
        });
        let best = alike.into_iter().min_by_key(|(_, old)| (!old.is_same_row(row), old.status));
        Ok(best.map(|(number, answer)| {
            let is_outdated = answer.input_hash != row.input_hash;
            Found { answer, number, is_outdated }
        }))
    }

    pub fn note_read(&self, file: &str, reading: Reading) {
        if !self.is_empty() {
            locked(&self.files_read).insert(file_key(file), reading);
        }
    }

    pub fn has_read(&self, file: &str) -> bool {
        !self.is_empty() && self.files_read_before.contains(&hash(&file_key(file)))
    }

    /// Takes a row out, once its successor is recorded.
    pub(super) fn take(&self, found: Found) -> Answer {
        self.is_taken[found.number].store(true, Relaxed);
        found.answer
    }

    pub(super) fn left_over(&self) -> impl Iterator<Item = io::Result<Answer>> {
        let numbers = (0..self.rows.len()).filter(|&number| !self.is_taken[number].load(Relaxed));
        numbers.map(|number| Ok(self.rows.at(number)?.into_owned()))
    }

    /// `is_own` tells whether the row is by one of this run's solvers.
    pub(super) fn standing(&self, row: &Answer, is_own: bool) -> Standing {
        let Some(now) = locked(&self.files_read).get(&file_key(&row.file)).copied() else {
            // A folder that cannot be entered is no proof that its files are gone.
            let is_gone =
                row.file != "-" && path_in_cell(&row.file).try_exists().is_ok_and(|it| !it);
            return if is_gone { Standing::FileIsGone } else { Standing::Current };
        };
        let is_bad_input = row.status == Status::Error && row.seconds.is_none();
        let is_bad_line = matches!(row.query.without_program(), Question::Unread(_));
        let was_unread = is_bad_input && (row.input_hash.is_none() || is_bad_line);
        let was_misread = row.doubts.drawing && (now.is_drawn_maze || now.input_hash.is_none());
        if is_own && (was_unread || was_misread) {
            Standing::Answered
        } else if now.input_hash != row.input_hash || is_own && is_bad_input {
            Standing::Stale
        } else {
            Standing::Current
        }
    }
}
