//! Pairs a run's rows with those of an earlier run, or of another solver.

use std::io;
use std::path::Path;

use super::paths::Prefix;
use crate::Error;
use crate::answer::{Answer, Key, Question};
use crate::summary::{self, Store, hash};

#[derive(Debug)]
pub(super) struct Baseline {
    rows: Store,
    /// For each of the run's rows, the place of the baseline's.
    partners: Vec<Option<u32>>,
    is_paired: Vec<bool>,
}

type KeyOf<'a> = &'a dyn Fn(&Answer) -> Key;

impl Baseline {
    pub fn read(path: &Path, run: &Store, prefix: &Prefix) -> Result<Self, Error> {
        let (mut rows, mut old_prefix) = (Store::new(), Prefix::default());
        let mut has_queries = true;
        summary::read_each(path, false, &mut |answer, layout| {
            has_queries = layout.has_queries;
            old_prefix.add(&answer.file);
            Ok(rows.push(&answer)?)
        })?;
        rows.seal(&mut |_| {})?;
        let mut baseline =
            Self { partners: vec![None; run.len()], is_paired: vec![false; rows.len()], rows };
        let key_of = |row: &Answer, question: &Question| match has_queries {
            true => Key::new(&row.file, question.without_program()),
            false => Key::new(&row.file, &Question::default()),
        };
        let key = |row: &Answer| key_of(row, &row.query);
        let possible =
            |old: &Answer| key_of(old, old.possible_question().as_ref().unwrap_or(&old.query));
        baseline.pair(run, &key, &key)?;
        baseline.pair(run, &possible, &key)?;
        // A table that was made somewhere else has other paths.
        if !baseline.is_paired.contains(&true) {
            let below = |prefix: &Prefix, row: &Answer| Key {
                file: prefix.file(&row.file).replace('\\', "/").into(),
                ..key(row)
            };
            baseline.pair(run, &|old| below(&old_prefix, old), &|new| below(prefix, new))?;
            let by_name = |row: &Answer| key(row).by_name();
            baseline.pair(run, &by_name, &by_name)?;
        }
        let by_content = |row: &Answer| match row.input_hash {
            Some(hash) => Key { file: hash.to_string().into(), ..key(row) },
            None => key(row),
        };
        baseline.pair(run, &by_content, &by_content)?;
        Ok(baseline)
    }

    pub fn partner_of(&self, place: usize) -> io::Result<Option<Answer>> {
        self.partners[place].map(|old| self.rows.at(old as usize)).transpose()
    }

    pub fn unpaired(&self) -> impl Iterator<Item = io::Result<Answer>> {
        (0..self.rows.len())
            .filter(|&place| !self.is_paired[place])
            .map(|place| self.rows.at(place))
    }

    /// Pairs the rows that are left: those of the same solver first.
    fn pair(&mut self, run: &Store, old_key: KeyOf, new_key: KeyOf) -> io::Result<()> {
        let with_solver =
            |key: KeyOf, row: &Answer| Key { solver: row.solver_name().into(), ..key(row) };
        self.pair_once(run, &|old| with_solver(old_key, old), &|new| with_solver(new_key, new))?;
        self.pair_once(run, old_key, new_key)
    }

    /// Pairs the rows that are left, where just one on each side has a key.
    fn pair_once(&mut self, run: &Store, old_key: KeyOf, new_key: KeyOf) -> io::Result<()> {
        // The hash of each key, and the place of its row. The baseline's come after the run's.
        let mut keys = Vec::new();
        for place in (0..self.rows.len()).filter(|&place| !self.is_paired[place]) {
            keys.push((hash(&old_key(&self.rows.at(place)?)), (run.len() + place) as u64));
        }
        if keys.is_empty() {
            return Ok(());
        }
        for place in (0..run.len()).filter(|&place| self.partners[place].is_none()) {
            keys.push((hash(&new_key(&run.at(place)?)), place as u64));
        }
        keys.sort_unstable();
        for alike in keys.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, new), (_, old)] = *alike
                && let Some(partner) = self.partners.get_mut(new as usize)
                && let Some(old) = (old as usize).checked_sub(run.len())
            {
                *partner = Some(old as u32);
                self.is_paired[old] = true;
            }
        }
        Ok(())
    }
}
