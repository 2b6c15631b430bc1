//! Merges summaries, and finds where they overlap and what they leave out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::answer::{Answer, Key, Shard};
use crate::units::{count, counted};
use crate::{Error, summary};

/// A message names no more than this many rows or shards.
const MOST_NAMED: usize = 5;

#[derive(Debug, Default)]
pub(super) struct Merged {
    pub answers: BTreeMap<Key, Answer>,
    /// A line for each two summaries that share rows, and for each row that they disagree on.
    pub overlaps: Vec<String>,
    /// The number of inputs that each shard saw.
    shards: BTreeSet<(Shard, u64)>,
}

impl Merged {
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let (mut merged, mut sources) = (Self::default(), BTreeMap::new());
        let mut shared: BTreeMap<[usize; 2], Vec<String>> = BTreeMap::new();
        let mut disagreements = Vec::new();
        for (source, path) in paths.iter().enumerate() {
            summary::read_each(path, true, |answer, _| {
                let key = answer.key();
                merged.shards.extend(answer.shard.zip(answer.inputs));
                let other = sources.insert(key.clone(), source).filter(|&other| other != source);
                if let Some((other, known)) = other.zip(merged.answers.get(&key)) {
                    shared.entry([other, source]).or_default().push(answer.label());
                    disagreements.extend(
                        known.claim().contradicts(&answer.claim()).then(|| change(known, &answer)),
                    );
                }
                insert(&mut merged.answers, answer);
                Ok(())
            })?;
        }
        let describe = |(pair, labels): ([usize; 2], Vec<String>)| {
            let [a, b] = pair.map(|source| paths[source].display());
            format!(
                "{a} and {b} overlap in {}: {}",
                counted(labels.len() as u64, "row"),
                first_few(labels)
            )
        };
        merged.overlaps = shared.into_iter().map(describe).chain(disagreements).collect();
        Ok(merged)
    }

    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        let totals: BTreeSet<u64> = self.shards.iter().map(|&(_, inputs)| inputs).collect();
        let Some(&inputs) = totals.last() else { return gaps };
        for shards in self.shards.iter().map(|(shard, _)| shard.count).collect::<BTreeSet<_>>() {
            let has = |number| {
                self.shards.iter().any(|(it, _)| (it.number, it.count) == (number, shards))
            };
            // A shard past the last input has no rows to show.
            let numbers = 1..=shards.min(inputs.try_into().unwrap_or(u32::MAX));
            let missing: Vec<_> = numbers.filter(|&it| !has(it)).take(MOST_NAMED + 1).collect();
            if !missing.is_empty() {
                gaps.push(format!("missing, of {shards} shards: {}", first_few(missing)));
            }
        }
        let files = self.answers.keys().map(|key| &key.file).collect::<BTreeSet<_>>().len() as u64;
        if files < inputs {
            gaps.push(format!(
                "no row for {} of the {}",
                count(inputs - files),
                counted(inputs, "input")
            ));
        }
        if totals.len() > 1 {
            gaps.push(format!(
                "the shards saw different numbers of inputs ({}), so some may have fallen between them",
                first_few(totals)
            ));
        }
        gaps
    }
}

pub(super) fn insert(answers: &mut BTreeMap<Key, Answer>, answer: Answer) {
    let key = answer.key();
    let merged = match answers.remove(&key) {
        Some(known) => known.merge(answer),
        None => answer,
    };
    answers.insert(key, merged);
}

pub(super) fn change(old: &Answer, new: &Answer) -> String {
    format!("{}: {} before, {} now", new.label(), old.claim(), new.claim())
}

fn first_few(items: impl IntoIterator<Item = impl ToString>) -> String {
    let shown = |(index, item): (usize, _)| {
        if index < MOST_NAMED { ToString::to_string(&item) } else { "…".into() }
    };
    items.into_iter().take(MOST_NAMED + 1).enumerate().map(shown).collect::<Vec<_>>().join(", ")
}
