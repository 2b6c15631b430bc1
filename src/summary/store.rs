//! Rows that wait on disk, and are found by their keys. Only 16 bytes of each are in memory.

use std::hash::BuildHasher;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use foldhash::quality::FixedState;
use tempfile::SpooledTempFile;

use super::read::{UserColumns, read_each};
use super::spool::{decode, encode};
use crate::Error;
use crate::answer::{Answer, Key};
use crate::limits::locked;

/// Up to this many bytes stay in memory, and new rows are written in pieces of this size.
const SPOOL_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Store {
    spool: Mutex<SpooledTempFile>,
    /// The rows that have yet to be written.
    pending: Vec<u8>,
    written: u64,
    /// The hash of each row's key, and where the row is in the spool. Sealing sorts it.
    index: Vec<(u64, u64)>,
    /// Those of the summaries that the rows came from.
    pub user_columns: UserColumns,
}

/// Two rows of one key, each with the [position](Store::position) at which it was pushed.
pub(crate) struct Repeat<'a> {
    pub first: (&'a Answer, u64),
    pub later: (&'a Answer, u64),
}

impl Store {
    pub const BYTES_PER_ROW: usize = size_of::<(u64, u64)>();

    pub fn new() -> Self {
        let spool = Mutex::new(SpooledTempFile::new(SPOOL_BYTES));
        Self {
            spool,
            pending: Vec::new(),
            written: 0,
            index: Vec::new(),
            user_columns: UserColumns::default(),
        }
    }

    /// The rows of a summary. A run that was killed leaves its new rows below the old ones that they
    /// replace, so those are merged.
    pub fn of_summary(path: &Path) -> Result<Self, Error> {
        let mut store = Self::new();
        store.user_columns = read_each(path, true, &mut |answer, _| Ok(store.push(&answer)?))?;
        store.seal(&mut |_| {})?;
        Ok(store)
    }

    /// In no order.
    pub fn rows(&self) -> impl Iterator<Item = io::Result<Answer>> {
        (0..self.len()).map(|place| self.at(place))
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// A number that grows with each row that is pushed.
    pub fn position(&self) -> u64 {
        self.written + self.pending.len() as u64
    }

    pub fn push(&mut self, answer: &Answer) -> io::Result<()> {
        self.index.push((hash(&answer.key()), self.position()));
        encode(answer, &mut self.pending)?;
        if self.pending.len() >= SPOOL_BYTES { self.flush() } else { Ok(()) }
    }

    /// Ends the pushing, and merges the rows that have one key. Only then can rows be read.
    pub fn seal(&mut self, on_repeat: &mut dyn FnMut(Repeat)) -> io::Result<()> {
        self.flush()?;
        let mut pushed = std::mem::take(&mut self.index);
        pushed.sort_unstable();
        self.index.reserve_exact(pushed.len());
        for alike in pushed.chunk_by(|a, b| a.0 == b.0) {
            match alike {
                [only] => self.index.push(*only),
                _ => self.merge(alike, on_repeat)?,
            }
        }
        Ok(())
    }

    /// The row at a place from 0 to `len`.
    pub fn at(&self, place: usize) -> io::Result<Answer> {
        self.read(self.index[place].1)
    }

    /// The row of this key, and its place.
    pub fn find(&self, key: &Key) -> io::Result<Option<(usize, Answer)>> {
        let hash = hash(key);
        let first = self.index.partition_point(|row| row.0 < hash);
        for place in (first..self.len()).take_while(|&place| self.index[place].0 == hash) {
            let answer = self.at(place)?;
            if answer.key() == *key {
                return Ok(Some((place, answer)));
            }
        }
        Ok(None)
    }

    /// Rows of one hash nearly always have one key, but need not.
    fn merge(&mut self, alike: &[(u64, u64)], on_repeat: &mut dyn FnMut(Repeat)) -> io::Result<()> {
        let mut merged: Vec<(Answer, u64)> = Vec::new();
        for &(_, position) in alike {
            let mut answer = self.read(position)?;
            if let Some(twin) = merged.iter().position(|(known, _)| known.key() == answer.key()) {
                let (first, first_position) = merged.swap_remove(twin);
                on_repeat(Repeat { first: (&first, first_position), later: (&answer, position) });
                answer = first.merge(answer);
            }
            merged.push((answer, position));
        }
        for (answer, _) in &merged {
            self.push(answer)?;
        }
        self.flush()
    }

    fn read(&self, position: u64) -> io::Result<Answer> {
        let mut spool = locked(&self.spool);
        spool.seek(SeekFrom::Start(position))?;
        // One read mostly gets the whole row.
        decode(&mut io::BufReader::with_capacity(1 << 10, &mut *spool))
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut spool = locked(&self.spool);
        spool.seek(SeekFrom::Start(self.written))?;
        spool.write_all(&self.pending)?;
        self.written += self.pending.len() as u64;
        self.pending.clear();
        Ok(())
    }
}

pub(crate) fn hash(value: &impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answer::Status;

    #[test]
    fn every_row_is_found_on_both_sides_of_a_full_buffer() {
        let row = |number: usize, status| Answer {
            file: format!("{number:01000}"),
            status,
            ..Answer::default()
        };
        let mut one = Vec::new();
        encode(&row(0, Status::TimeLimit), &mut one).unwrap();
        let filling = SPOOL_BYTES.div_ceil(one.len());
        for count in [1, filling - 2, filling - 1, filling, filling + 1, 2 * filling] {
            let mut store = Store::new();
            (0..count).for_each(|number| store.push(&row(number, Status::TimeLimit)).unwrap());
            store.push(&row(0, Status::Solved)).unwrap();
            let mut repeats = 0;
            store.seal(&mut |_| repeats += 1).unwrap();
            assert_eq!((store.len(), repeats), (count, 1));
            for number in 0..count {
                let expected =
                    row(number, if number == 0 { Status::Solved } else { Status::TimeLimit });
                assert_eq!(store.find(&expected.key()).unwrap().unwrap().1, expected);
            }
        }
    }
}
