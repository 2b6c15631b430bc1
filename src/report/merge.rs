//! Merges summaries, and finds where they overlap and what they leave out.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::findings::{change, is_contradiction};
use super::markdown::List;
use crate::answer::{Shard, file_key};
use crate::summary::{self, Extras, Repeat, Store, Traced, hash};
use crate::units::{count, counted};
use crate::{Error, Limits};

/// A message names no more than this many rows or shards.
const MOST_NAMED: usize = 5;

#[derive(Debug)]
pub(super) struct Merged {
    pub rows: Store,
    pub traces: Vec<Traced>,
    pub extras: Extras,
    /// The files of which the rows are about more than one version.
    pub changed_files: List,
    pub damaged: List,
    /// A line for each two summaries that share rows, and for each row that they disagree on.
    pub overlaps: List,
    pub disagreements: u64,
    /// Each shard, with the number of inputs that it saw.
    shards: HashSet<(Shard, u64)>,
    /// The number of files that have a row.
    files: u64,
}

impl Merged {
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut merged = Self {
            rows: Store::new(&Limits::new()),
            traces: Vec::new(),
            extras: Extras::default(),
            changed_files: List::default(),
            damaged: List::default(),
            overlaps: List::default(),
            disagreements: 0,
            shards: HashSet::new(),
            files: 0,
        };
        // Where each summary's rows end in the store.
        let mut ends = Vec::new();
        for path in paths {
            if let Some(searches) = summary::read_trace(path)? {
                merged.traces.extend(searches);
            } else {
                let extras = summary::read_each(path, &mut |answer| {
                    merged.shards.extend(answer.shard.zip(answer.inputs));
                    Ok(merged.rows.push(answer)?)
                })?;
                merged.extras.add_columns(&extras.user_columns);
                if extras.damaged_lines > 0 {
                    let lines = counted(extras.damaged_lines, "line");
                    merged.damaged.push(format!("{lines} of {}", name_of(path)));
                }
            }
            ends.push(merged.rows.pushed());
        }
        merged.merge_repeats(paths, &ends)?;
        // The first version of each file, and whether another has been met.
        let mut files = HashMap::new();
        for row in merged.rows.rows() {
            let row = row?;
            let (first, is_listed) =
                files.entry(hash(&file_key(&row.file))).or_insert((None, false));
            *first = first.or(row.input_hash);
            if row.input_hash.is_some()
                && row.input_hash != *first
                && !std::mem::replace(is_listed, true)
            {
                merged.changed_files.push(row.file.clone());
            }
        }
        merged.files = files.len() as u64;
        Ok(merged)
    }

    fn merge_repeats(&mut self, paths: &[PathBuf], ends: &[usize]) -> Result<(), Error> {
        let mut shared: BTreeMap<[usize; 2], List> = BTreeMap::new();
        self.rows.seal(&mut |Repeat { first, later }| {
            let sources = [first.1, later.1].map(|at| ends.partition_point(|&end| end <= at));
            if sources[0] != sources[1] {
                if first.0.is_same_row(later.0) {
                    shared.entry(sources).or_default().push(later.0.label());
                }
                if is_contradiction(first.0, later.0) {
                    self.overlaps.push(change(first.0, later.0));
                    self.disagreements += 1;
                }
            }
        })?;
        for (sources, labels) in shared {
            let [a, b] = sources.map(|source| name_of(&paths[source]));
            let rows = counted(labels.count, "row");
            self.overlaps
                .push(format!("{a} and {b} overlap in {rows}: {}", first_few(labels.first.iter())));
        }
        Ok(())
    }

    pub fn gaps(&self) -> List {
        let mut gaps = List::default();
        let totals = BTreeSet::from_iter(self.shards.iter().map(|&(_, inputs)| inputs));
        let Some(&inputs) = totals.last() else { return gaps };
        let seen: HashSet<_> = self.shards.iter().map(|(it, _)| (it.number, it.count)).collect();
        for shards in BTreeSet::from_iter(self.shards.iter().map(|(shard, _)| shard.count)) {
            // A shard past the last input has no rows to show.
            let numbers = 1..=inputs.min(shards.into()) as u32;
            let mut missing = numbers.filter(|&it| !seen.contains(&(it, shards))).peekable();
            if missing.peek().is_some() {
                gaps.push(format!("missing, of {shards} shards: {}", first_few(missing)));
            }
        }
        if self.files < inputs {
            let without = count(inputs - self.files);
            gaps.push(format!("no row for {without} of the {}", counted(inputs, "input")));
        }
        if totals.len() > 1 {
            gaps.push(format!(
                "the shards saw different numbers of inputs ({}), so some may have fallen between them",
                first_few(totals.iter())
            ));
        }
        gaps
    }
}

/// A report is made to be published, so it names no folder of this machine.
fn name_of(path: &Path) -> String {
    let name = path.file_name().filter(|_| path.is_absolute());
    name.unwrap_or(path.as_os_str()).display().to_string()
}

fn first_few(items: impl Iterator<Item = impl ToString>) -> String {
    let mut shown: Vec<_> = items.take(MOST_NAMED + 1).map(|item| item.to_string()).collect();
    if let Some(last) = shown.get_mut(MOST_NAMED) {
        *last = "…".into();
    }
    shown.join(", ")
}
