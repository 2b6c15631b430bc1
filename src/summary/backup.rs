//! Keeps a copy of a summary that is about to lose lines.
//!
//! It becomes `FILE.bak`. The backup that was there goes only if the summary says all that it said. Otherwise
//! it gets a number, as `FILE.1.bak`, and is never touched again.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::read::read_each;
use super::store::Store;
use super::write::takes_more_rows;
use crate::answer::{Answer, Status};
use crate::destination::set_aside;
use crate::{Destination, Error, Limits};

/// Times that took longer than this to measure are worth keeping, even where the answers are known.
const CHEAP: Duration = Duration::from_secs(10);

/// Returns the name of the copy.
pub(super) fn back_up(summary: &Destination, limits: &Limits) -> Result<PathBuf, Error> {
    let backup = backup_of(summary.path());
    if backup.is_file() && !is_needless(&backup, summary.path(), limits).unwrap_or(false) {
        set_aside(&backup, &backup)?;
    }
    summary.copy_to(&backup)?;
    Ok(backup)
}

pub(super) fn backup_of(summary: &Path) -> PathBuf {
    summary.with_added_extension("bak")
}

fn is_needless(backup: &Path, summary: &Path, limits: &Limits) -> Result<bool, Error> {
    let (newer, newer_extras) = Store::of_summary(summary, limits)?;
    let (mut time, mut is_covered) = (Duration::ZERO, true);
    let extras = read_each(backup, &mut |old| {
        let mut found = newer.find(&old.key())?.into_iter().map(|(_, new)| new);
        let new = found.find(|new| new.is_same_row(&old));
        if old.status.is_proven() && new.as_ref().is_none_or(|new| new.seconds != old.seconds) {
            let runs = old.seconds.unwrap_or_default().saturating_mul(old.runs.unwrap_or(1));
            time = time.saturating_add(runs);
        }
        is_covered &= new.unwrap_or_default().has_all_of(&old);
        Ok(())
    })?;
    // What another program has saved may hold more than is read, such as a title.
    let is_all_read = extras.damaged_lines == 0 && takes_more_rows(backup, &extras.user_columns)?;
    let has_remarks = extras.remarks.iter().all(|it| newer_extras.remarks.contains(it));
    Ok(is_covered && is_all_read && has_remarks && time < CHEAP)
}

impl Answer {
    /// Whether it says all that an `other` answer to its question does.
    pub(super) fn has_all_of(&self, other: &Self) -> bool {
        let has_answer = match other.status {
            // Reading a bad input again tells as much.
            Status::Error | Status::Skipped if other.seconds.is_none() => true,
            Status::Error => self.status == other.status && self.message == other.message,
            _ => {
                let is_alike =
                    !self.has_other_input(other) && self.program_hash == other.program_hash;
                let is_as_tight = self.claim().lies_within(&other.claim());
                is_alike && is_as_tight && self.status != Status::Error && !self.is_damaged()
            }
        };
        has_answer && self.user_cells.has_all_of(&other.user_cells)
    }
}
