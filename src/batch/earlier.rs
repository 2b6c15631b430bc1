//! The rows of an earlier run: which still stand, and which stay in the summary.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::answer::{Answer, Fingerprint, Key, Status, file_key, path_in_cell};
use crate::limits::{Budget, Charge, locked};
use crate::summary::{Store, UserColumns, hash};
use crate::{Error, Limits};

pub(super) struct Earlier {
    rows: Store,
    is_replaced: Vec<AtomicBool>,
    /// The hashes of the files that the earlier run could read.
    files_read_before: HashSet<u64>,
    /// The files that this run has read, each with its fingerprint, or with none if it is bad.
    files_read: Mutex<HashMap<Box<str>, Option<Fingerprint>>>,
    charge: Charge,
}

/// An earlier row, and where it is in the store.
pub(super) struct Found {
    pub answer: Answer,
    place: usize,
}

/// What becomes of an earlier row that this run has not asked for.
#[derive(PartialEq)]
pub(super) enum Fate {
    Stays,
    /// Its file has changed, or it was an error that has been mended.
    IsOutdated,
    FileIsGone,
}

impl Earlier {
    pub fn none(limits: &Limits) -> Self {
        Self {
            rows: Store::new(),
            is_replaced: Vec::new(),
            files_read_before: HashSet::new(),
            files_read: Mutex::default(),
            charge: Budget::start(limits).no_charge(),
        }
    }

    pub fn read(&mut self, path: &Path) -> Result<(), Error> {
        self.rows = Store::of_summary(path)?;
        self.is_replaced = (0..self.rows.len()).map(|_| false.into()).collect();
        // The rows are there already, so a limit is no reason to refuse them.
        _ = self.charge.resize((Store::BYTES_PER_ROW + 1) * self.rows.len());
        Ok(())
    }

    /// Passes on every row.
    pub fn copy(&mut self, mut take: impl FnMut(&Answer) -> io::Result<()>) -> io::Result<()> {
        for answer in self.rows.rows() {
            let answer = answer?;
            if answer.input_hash.is_some() {
                self.files_read_before.insert(hash(&file_key(&answer.file)));
            }
            take(&answer)?;
        }
        Ok(())
    }

    pub fn user_columns(&self) -> &UserColumns {
        &self.rows.user_columns
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 0
    }

    pub fn find(&self, key: &Key) -> io::Result<Option<Found>> {
        let found = self.rows.find(key)?.map(|(place, answer)| Found { answer, place });
        Ok(found.filter(|found| !self.is_replaced[found.place].load(Relaxed)))
    }

    /// Takes a row out, once its successor is recorded.
    pub fn take(&self, found: Found) -> Answer {
        self.is_replaced[found.place].store(true, Relaxed);
        found.answer
    }

    /// Notes what a file holds now. Its rows about anything else will go.
    pub fn note_read(&self, file: &str, fingerprint: Option<Fingerprint>) {
        if !self.is_empty() {
            locked(&self.files_read).insert(file_key(file), fingerprint);
        }
    }

    pub fn has_read(&self, file: &str) -> bool {
        !self.is_empty() && self.files_read_before.contains(&hash(&file_key(file)))
    }

    /// The rows of other inputs and other questions.
    pub fn left_over(&self) -> impl Iterator<Item = io::Result<Answer>> {
        let places = (0..self.rows.len()).filter(|&place| !self.is_replaced[place].load(Relaxed));
        places.map(|place| self.rows.at(place))
    }

    pub fn fate(&self, answer: &Answer) -> Fate {
        let is_error = answer.status == Status::Error;
        let path = path_in_cell(&answer.file);
        // A folder that cannot be entered is no proof that its files are gone.
        let is_gone = || answer.file != "-" && path.try_exists().is_ok_and(|it| !it);
        match locked(&self.files_read).get(&file_key(&answer.file)) {
            Some(now) if now.is_some() && *now == answer.input_hash && !is_error => Fate::Stays,
            Some(_) => Fate::IsOutdated,
            // Deleting a bad file is one way to mend it.
            None if is_error && !path.exists() => Fate::IsOutdated,
            None if is_gone() => Fate::FileIsGone,
            None => Fate::Stays,
        }
    }
}
