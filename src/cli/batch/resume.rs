//! `--resume`: which rows of an earlier run still stand.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Mutex;

use super::sheet::Sheet;
use super::{Rows, Run, locked};
use crate::cli::summary::{Row, Status, file_key};

/// The earlier rows that this run has neither kept nor found stale, by file.
pub struct Earlier(Mutex<HashMap<Box<str>, Rows>>);

impl Earlier {
    /// Of two rows with one key, the later stands.
    pub fn new(rows: Rows) -> Self {
        let mut files: HashMap<_, Rows> = HashMap::new();
        for row in rows.into_iter().rev() {
            files.entry(file_key(&row.file)).or_insert_with(|| Vec::with_capacity(1)).push(row);
        }
        for rows in files.values_mut() {
            rows.sort_by(|a, b| a.query.trim().cmp(b.query.trim()));
            rows.dedup_by(|a, b| a.query.trim() == b.query.trim());
        }
        Self(Mutex::new(files))
    }

    /// Takes out of `sheet` the items that are already answered, and returns their rows.
    pub fn sift(&self, sheet: &Sheet, run: &Run) -> Rows {
        let Some((key, rows)) = self.take(&sheet.base) else { return Vec::new() };
        let is_current =
            |row: &Row| row.input_hash == sheet.base.input_hash && row.status < Status::Interrupted;
        let by_query = |row: Box<Row>| (row.query.trim().to_string(), row);
        let mut rows: BTreeMap<_, _> =
            rows.into_iter().filter(|row| is_current(row)).map(by_query).collect();
        let mut kept = Vec::new();
        sheet.retain(|item| {
            let has_output = || run.outputs.iter().all(|it| it.has(&sheet.entry.path, item));
            let is_done = rows.get(&item.query).is_some_and(|row| stands(row, run) && has_output());
            if is_done && let Some(mut row) = rows.remove(&item.query) {
                row.file.clone_from(&sheet.base.file);
                kept.push(row);
            }
            !is_done
        });
        if !rows.is_empty() {
            locked(&self.0).insert(key, rows.into_values().collect());
        }
        kept
    }

    /// Whether `row`, of an input that could not be read, replaces that input's earlier rows. If
    /// only a limit stopped the reading, its finished rows stay.
    pub fn gives_way_to(&self, row: &Row) -> bool {
        let Some((key, rows)) = self.take(row) else { return true };
        let stay = row.status != Status::Error && rows.iter().any(|row| row.status.is_proven());
        if stay {
            locked(&self.0).insert(key, rows);
        }
        !stay
    }

    /// The rows of other inputs and other queries, which stay in the summary.
    pub fn left_over(self, new: &[&Row]) -> Rows {
        let files = std::mem::take(&mut *locked(&self.0));
        let mut rows: BTreeMap<_, _> =
            files.into_values().flatten().map(|row| (row.key(), row)).collect();
        if !rows.is_empty() {
            new.iter().for_each(|row| _ = rows.remove(&row.key()));
        }
        // Deleting a bad file is one way to mend it.
        rows.into_values()
            .filter(|row| row.status != Status::Error || Path::new(&row.file).exists())
            .collect()
    }

    fn take(&self, row: &Row) -> Option<(Box<str>, Rows)> {
        let mut files = locked(&self.0);
        if files.is_empty() { None } else { files.remove_entry(&file_key(&row.file)) }
    }
}

fn stands(row: &Row, run: &Run) -> bool {
    let time = run.resources.time.and_then(Row::time).unwrap_or(f64::INFINITY);
    let is_larger = match row.status {
        Status::TimeLimit => row.time_limit_seconds.is_none_or(|old| time > old),
        Status::MemoryLimit => row.memory_limit_bytes.is_none_or(|old| run.resources.memory > old),
        _ => return !row.is_rounded(),
    };
    !is_larger && !run.arguments.retry
}
