//! Pairs a run's rows with those of an earlier run, or of another solver.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use super::merge::insert;
use crate::answer::{Answer, Key, Question};
use crate::{Error, summary};

#[derive(Debug)]
pub(super) struct Baseline {
    /// By the key of the run's row.
    paired: BTreeMap<Key, Answer>,
    pub unpaired: Vec<Answer>,
}

/// The times of the rows that both runs answered. A limit's time says nothing of speed.
pub(super) struct Comparison {
    pub rows: usize,
    pub before: Duration,
    pub now: Duration,
    pub geometric_mean: f64,
}

impl Baseline {
    pub fn read(path: &Path, run: &BTreeMap<Key, Answer>) -> Result<Self, Error> {
        let (mut old, mut has_queries) = (BTreeMap::new(), true);
        summary::read_each(path, false, |answer, layout| {
            has_queries = layout.has_queries;
            insert(&mut old, answer);
            Ok(())
        })?;
        let key = |row: &Answer| {
            if has_queries { row.key() } else { Key::new(&row.file, &Question::default()) }
        };
        let mut baseline = Self { paired: BTreeMap::new(), unpaired: old.into_values().collect() };
        baseline.pair(run, key, key);
        baseline.pair(
            run,
            |old| Key::new(&old.file, old.possible_question().as_ref().unwrap_or(&old.query)),
            key,
        );
        // A table that was made somewhere else has other paths.
        if baseline.paired.is_empty() {
            baseline.pair(run, |old| key(old).by_name(), |new| key(new).by_name());
        }
        Ok(baseline)
    }

    pub fn of(&self, row: &Answer) -> Option<&Answer> {
        self.paired.get(&row.key())
    }

    pub fn compare(&self, rows: &[&Answer]) -> Option<Comparison> {
        let time =
            |row: &Answer| row.seconds.filter(|time| !time.is_zero() && row.status.is_proven());
        let pairs: Vec<_> =
            rows.iter().filter_map(|row| time(self.of(row)?).zip(time(row))).collect();
        let logs: f64 = pairs.iter().map(|(before, now)| before.div_duration_f64(*now).ln()).sum();
        let add = |a: (Duration, Duration), b: (Duration, Duration)| {
            (a.0.saturating_add(b.0), a.1.saturating_add(b.1))
        };
        let (before, now) = pairs.iter().copied().reduce(add)?;
        Some(Comparison {
            rows: pairs.len(),
            before,
            now,
            geometric_mean: (logs / pairs.len() as f64).exp(),
        })
    }

    /// Pairs the rows that are left, where one on each side has a key.
    fn pair(
        &mut self,
        run: &BTreeMap<Key, Answer>,
        old_key: impl Fn(&Answer) -> Key,
        new_key: impl Fn(&Answer) -> Key,
    ) {
        let mut waiting = BTreeMap::new();
        for (own, row) in run.iter().filter(|(own, _)| !self.paired.contains_key(own)) {
            waiting.entry(new_key(row)).and_modify(|it| *it = None).or_insert(Some(own));
        }
        let mut seen = BTreeSet::new();
        self.unpaired
            .iter()
            .map(&old_key)
            .filter(|key| !seen.insert(key.clone()))
            .for_each(|key| _ = waiting.remove(&key));
        for old in std::mem::take(&mut self.unpaired) {
            match waiting.get(&old_key(&old)) {
                Some(&Some(own)) => _ = self.paired.insert(own.clone(), old),
                _ => self.unpaired.push(old),
            }
        }
    }
}
