//! Keeps a summary that is about to lose rows, so that no run destroys the only copy of one.
//!
//! It becomes `FILE.bak`. The backup that was there goes only if the summary has all that it had, and it
//! took little time. Otherwise it gets a number, as `FILE.1.bak`, and is never touched again.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Store, read_each};
use crate::answer::{Answer, Status};
use crate::destination::set_aside;
use crate::{Destination, Error};

/// Times that took longer than this to measure are worth keeping, even where the answers are known.
const CHEAP: Duration = Duration::from_secs(10);

/// Returns the name of the copy.
pub(crate) fn back_up(summary: &Destination) -> Result<PathBuf, Error> {
    let backup = summary.path().with_added_extension("bak");
    if backup.is_file() && !is_needless(&backup, summary.path()).unwrap_or(false) {
        set_aside(&backup, &backup)?;
    }
    summary.copy_to(&backup)?;
    Ok(backup)
}

fn is_needless(backup: &Path, summary: &Path) -> Result<bool, Error> {
    let newer = Store::of_summary(summary)?;
    let (mut time, mut is_covered) = (Duration::ZERO, true);
    read_each(backup, true, &mut |old, _| {
        time = time
            .saturating_add(old.seconds.unwrap_or_default().saturating_mul(old.runs.unwrap_or(1)));
        is_covered &= match newer.find(&old.key())? {
            Some((_, new)) => {
                new.has_all_of(&old)
                    && old.user_cells.0.iter().all(|it| new.user_cells.0.contains(it))
            }
            None => old.status == Status::Error && old.user_cells.0.is_empty(),
        };
        Ok(())
    })?;
    Ok(is_covered && time < CHEAP)
}

impl Answer {
    /// Whether it says all that an `other` answer to its question does.
    pub(crate) fn has_all_of(&self, other: &Self) -> bool {
        let is_as_tight = self.claim().lies_within(&other.claim());
        other.status == Status::Error
            || !self.has_other_input(other) && is_as_tight && !self.is_damaged()
    }
}
