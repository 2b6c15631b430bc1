//! Pairs a run's rows with those of an earlier run, or of another solver.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::paths::Prefix;
use crate::Error;
use crate::answer::{Answer, Key};
use crate::summary::{Index, Reference, Store};

#[derive(Debug)]
pub(super) struct Baseline {
    old: Reference,
    /// For each of the run's rows, the number of the baseline's.
    partners: Vec<Option<u32>>,
    is_paired: Vec<bool>,
}

/// What stands for a row's file, given the folder that the files of its table share.
type FileOf<'a> = &'a dyn Fn(&Answer, Key, &Prefix) -> Key;

impl Baseline {
    pub fn read(path: &Path, run: &Store, prefix: &Prefix) -> Result<Self, Error> {
        let (old, mut old_prefix) = (Reference::read(path)?, Prefix::default());
        old.rows.rows().try_for_each(|row| row.map(|row| old_prefix.add(&row.file)))?;
        let mut baseline =
            Self { partners: vec![None; run.len()], is_paired: vec![false; old.rows.len()], old };
        let prefixes = [&old_prefix, prefix];
        baseline.pair(run, prefixes, &|_, key, _| key)?;
        // A table that was made somewhere else has other paths.
        if !baseline.is_paired.contains(&true) {
            baseline.pair(run, prefixes, &|row, key, prefix| Key {
                file: prefix.file(&row.file).replace('\\', "/").into(),
                ..key
            })?;
            baseline.pair(run, prefixes, &|_, key, _| key.by_name())?;
        }
        baseline.pair(run, prefixes, &|row, key, _| Key {
            file: row.input_hash.map_or(key.file, |hash| hash.to_string().into()),
            ..key
        })?;
        Ok(baseline)
    }

    pub fn partner_of(&self, number: usize) -> io::Result<Option<Cow<'_, Answer>>> {
        self.partners[number].map(|old| self.old.rows.at(old as usize)).transpose()
    }

    pub fn unpaired(&self) -> impl Iterator<Item = io::Result<Cow<'_, Answer>>> {
        self.old.rows.rows().zip(&self.is_paired).filter(|it| !it.1).map(|it| it.0)
    }

    /// Pairs the rows that are left, where just one on each side has a key: first those of the same solver
    /// and threads, then those of the same solver, and then any.
    fn pair(&mut self, run: &Store, prefixes: [&Prefix; 2], file_of: FileOf) -> io::Result<()> {
        let solvers: [fn(&Answer) -> String; 3] = [
            |row| format!("{} {:?}", row.solver, row.threads),
            |row| row.solver.to_string(),
            |_| String::new(),
        ];
        for solver in solvers {
            if !self.is_paired.contains(&false) {
                break;
            }
            let key = |row: &Answer, question: &crate::answer::Question, side: usize| {
                let key = self.old.key(&row.file, question.without_program());
                Key { solver: solver(row).into(), ..file_of(row, key, prefixes[side]) }
            };
            let old = self.old.index(|number, row, question| {
                (!self.is_paired[number]).then(|| key(row, question, 0))
            })?;
            let mut new = Index::default();
            for number in (0..run.len()).filter(|&number| self.partners[number].is_none()) {
                let row = run.at(number)?;
                new.add(&key(&row, &row.query, 1), number);
            }
            for (new, old) in new.sorted().sole_matches(&old) {
                if !std::mem::replace(&mut self.is_paired[old], true) {
                    self.partners[new] = Some(old as u32);
                }
            }
        }
        Ok(())
    }
}
