//! Rows that are found by their keys, with one row for each.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};
use std::io;
use std::path::Path;

use foldhash::quality::FixedState;

use super::layout::Extras;
use super::read::read_each;
use super::spool::Spool;
use crate::answer::{Answer, Key};
use crate::{Error, Limits};

/// The places of rows, by the hashes of their keys.
#[derive(Debug, Default)]
pub(crate) struct Index(Vec<(u64, usize)>);

impl Index {
    pub fn add(&mut self, key: &Key, place: usize) {
        self.0.push((hash(key), place));
    }

    /// Ends the adding.
    pub fn sorted(mut self) -> Self {
        self.0.sort_unstable();
        self.0.dedup();
        self
    }

    pub fn places(&self, key: &Key) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        self.entries(hash(key)).iter().map(|it| it.1)
    }

    /// The two places of each key that is here once, and once in the `other`.
    #[cfg(feature = "report")]
    pub fn sole_matches(&self, other: &Self) -> impl Iterator<Item = (usize, usize)> {
        self.0.chunk_by(|a, b| a.0 == b.0).filter_map(|own| match (own, other.entries(own[0].0)) {
            ([own], [theirs]) => Some((own.1, theirs.1)),
            _ => None,
        })
    }

    fn entries(&self, hash: u64) -> &[(u64, usize)] {
        let from_hash = &self.0[self.0.partition_point(|it| it.0 < hash)..];
        &from_hash[..from_hash.partition_point(|it| it.0 == hash)]
    }
}

#[derive(Debug)]
pub(crate) struct Store {
    spool: Spool,
    index: Index,
}

/// Two rows of one key, each with the number of rows that were pushed before it.
pub(crate) struct Repeat<'a> {
    pub first: (&'a Answer, usize),
    pub later: (&'a Answer, usize),
}

impl Store {
    pub fn new(limits: &Limits) -> Self {
        Self { spool: Spool::new(limits), index: Index::default() }
    }

    /// The rows of a summary. A run that was killed leaves its new rows below the old ones that they
    /// replace, so those are merged.
    pub fn of_summary(path: &Path, limits: &Limits) -> Result<(Self, Extras), Error> {
        let mut store = Self::new(limits);
        let extras = read_each(path, &mut |row| Ok(store.push(row)?))?;
        store.seal(&mut |_| {})?;
        Ok((store, extras))
    }

    pub fn len(&self) -> usize {
        self.index.0.len()
    }

    /// Whether any two rows have become one.
    pub fn has_merged(&self) -> bool {
        self.spool.len() > self.len()
    }

    /// The number of rows that have been pushed.
    #[cfg(feature = "report")]
    pub fn pushed(&self) -> usize {
        self.spool.len()
    }

    pub fn push(&mut self, row: Answer) -> io::Result<()> {
        self.index.add(&row.key(), self.spool.len());
        self.spool.push(row)
    }

    /// Ends the pushing, and merges the rows that have one key, unless they time different numbers of
    /// threads. Only then can rows be read.
    pub fn seal(&mut self, on_repeat: &mut dyn FnMut(Repeat)) -> io::Result<()> {
        let pushed = std::mem::take(&mut self.index).sorted().0;
        self.index.0.reserve_exact(pushed.len());
        for alike in pushed.chunk_by(|a, b| a.0 == b.0) {
            match alike {
                [only] => self.index.0.push(*only),
                _ => self.merge(alike, on_repeat)?,
            }
        }
        Ok(())
    }

    /// The row that has a number from 0 to `len`. Rows are in no order.
    pub fn at(&self, number: usize) -> io::Result<Cow<'_, Answer>> {
        self.spool.at(self.index.0[number].1)
    }

    pub fn rows(&self) -> impl Iterator<Item = io::Result<Cow<'_, Answer>>> {
        (0..self.len()).map(|number| self.at(number))
    }

    /// The same as a list that has them, and their places in it.
    pub fn standing(&self) -> (&Spool, Vec<u32>) {
        (&self.spool, self.index.0.iter().map(|it| it.1 as u32).collect())
    }

    /// The rows of this key, each with its number.
    pub fn find(&self, key: &Key) -> io::Result<Vec<(usize, Answer)>> {
        let first = self.index.0.partition_point(|it| it.0 < hash(key));
        let mut found = Vec::new();
        for number in (first..).take(self.index.places(key).len()) {
            let row = self.at(number)?;
            found.extend((row.key() == *key).then(|| (number, row.into_owned())));
        }
        Ok(found)
    }

    /// Rows of one hash nearly always have one key, but need not.
    fn merge(
        &mut self,
        alike: &[(u64, usize)],
        on_repeat: &mut dyn FnMut(Repeat),
    ) -> io::Result<()> {
        // Each with its place, and whether it is still the row that is there.
        let mut kept: Vec<(Answer, usize, bool)> = Vec::new();
        for &(_, place) in alike {
            let row = self.spool.at(place)?.into_owned();
            for (first, first_place, _) in kept.iter().filter(|it| it.0.key() == row.key()) {
                on_repeat(Repeat { first: (first, *first_place), later: (&row, place) });
            }
            match kept.iter().position(|it| it.0.is_same_row(&row)) {
                Some(twin) => kept[twin] = (kept[twin].0.clone().merge(row), place, false),
                None => kept.push((row, place, true)),
            }
        }
        for (row, place, is_there) in kept {
            self.index.0.push((alike[0].0, if is_there { place } else { self.spool.len() }));
            if !is_there {
                self.spool.push(row)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn hash(value: &impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}
