//! The rows of an earlier run: which still stand, and which stay in the summary.
//!
//! They wait in a spool, and only 17 bytes of each are in memory.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::quality::FixedState;
use tempfile::SpooledTempFile;

use super::spool::{decode, encode};
use crate::answer::{Answer, Fingerprint, Key, Status, file_key};
use crate::limits::{Budget, Charge, locked};
use crate::{Error, Limits, summary};

/// A spool of up to this many bytes stays in memory.
const SPOOL_BYTES: usize = 1 << 20;

pub(super) struct Earlier {
    spool: Mutex<SpooledTempFile>,
    /// The hash of each row's key and its place in the spool, sorted.
    index: Vec<(u64, u64)>,
    is_replaced: Vec<AtomicBool>,
    /// The hashes of the files that the earlier run could read.
    files_read_before: HashSet<u64>,
    /// The files that this run has read, each with its fingerprint, or with none if it is bad.
    files_read: Mutex<HashMap<Box<str>, Option<Fingerprint>>>,
    charge: Charge,
}

/// An earlier row, and where it is in the index.
pub(super) struct Found {
    pub answer: Answer,
    place: usize,
}

impl Earlier {
    pub fn none(limits: &Limits) -> Self {
        let (index, is_replaced, files_read_before, files_read) = Default::default();
        let (spool, charge) =
            (SpooledTempFile::new(SPOOL_BYTES).into(), Budget::start(limits).no_charge());
        Self { spool, index, is_replaced, files_read_before, files_read, charge }
    }

    /// Reads a summary, and passes each row to `copy`.
    pub fn read(
        &mut self,
        path: &Path,
        mut copy: impl FnMut(&Answer) -> io::Result<()>,
    ) -> Result<(), Error> {
        let (mut spool, mut bytes, mut offset) = (locked(&self.spool), Vec::new(), 0);
        let mut out = BufWriter::new(&mut *spool);
        summary::read_each(path, true, |answer, _| {
            let key = answer.key();
            self.index.push((hash(&key), offset));
            self.files_read_before.extend(answer.input_hash.map(|_| hash(&key.file)));
            bytes.clear();
            encode(&answer, &mut bytes)?;
            offset += bytes.len() as u64;
            Ok(out.write_all(&bytes).and_then(|()| copy(&answer))?)
        })?;
        out.flush()?;
        drop(out);
        drop(spool);
        self.index.sort_unstable();
        self.index.shrink_to_fit();
        self.is_replaced = self.index.iter().map(|_| false.into()).collect();
        // The rows are there already, so a limit is no reason to refuse them.
        _ = self.charge.resize(17 * self.index.len());
        Ok(self.merge_repeats()?)
    }

    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    pub fn find(&self, key: &Key) -> io::Result<Option<Found>> {
        let hash = hash(key);
        let first = self.index.partition_point(|row| row.0 < hash);
        for place in (first..self.index.len()).take_while(|&place| self.index[place].0 == hash) {
            if let Some(answer) = self.at(place)?.filter(|answer| answer.key() == *key) {
                return Ok(Some(Found { answer, place }));
            }
        }
        Ok(None)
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

    /// The rows of other inputs and other questions, which stay in the summary.
    pub fn left_over(&self) -> impl Iterator<Item = io::Result<Answer>> {
        let stays = |answer: &Answer| match locked(&self.files_read).get(&file_key(&answer.file)) {
            Some(now) => {
                now.is_some() && *now == answer.input_hash && answer.status != Status::Error
            }
            // Deleting a bad file is one way to mend it.
            None => answer.status != Status::Error || Path::new(&answer.file).exists(),
        };
        (0..self.index.len())
            .filter_map(move |place| self.at(place).map(|it| it.filter(stays)).transpose())
    }

    fn at(&self, place: usize) -> io::Result<Option<Answer>> {
        if self.is_replaced[place].load(Relaxed) {
            return Ok(None);
        }
        let mut spool = locked(&self.spool);
        spool.seek(SeekFrom::Start(self.index[place].1))?;
        decode(&mut *spool).map(Some)
    }

    /// A run that was killed leaves its new rows below the old ones that they replace.
    fn merge_repeats(&mut self) -> io::Result<()> {
        for place in 1..self.index.len() {
            if self.index[place - 1].0 == self.index[place].0
                && let Some((first, later)) = self.at(place - 1)?.zip(self.at(place)?)
                && first.key() == later.key()
            {
                let mut spool = locked(&self.spool);
                self.index[place].1 = spool.seek(SeekFrom::End(0))?;
                encode(&first.merge(later), &mut *spool)?;
                self.is_replaced[place - 1] = true.into();
            }
        }
        Ok(())
    }
}

fn hash(value: &impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(value)
}
