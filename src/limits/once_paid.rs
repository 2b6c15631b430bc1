//! A table that speeds up later searches, and is built once the earlier ones have cost as much as it does.
//! So a single query builds nothing, and no series of them pays more than twice what it had to.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::Stop;

#[derive(Debug)]
pub(crate) struct OncePaid<T> {
    work: AtomicU64,
    building: Mutex<()>,
    table: OnceLock<T>,
}

impl<T> Default for OncePaid<T> {
    fn default() -> Self {
        Self { work: AtomicU64::new(0), building: Mutex::new(()), table: OnceLock::new() }
    }
}

impl<T> OncePaid<T> {
    pub fn get(&self) -> Option<&T> {
        self.table.get()
    }

    /// Notes the work of a search that had to do without it.
    pub fn pay(&self, work: u64) {
        if self.get().is_none() {
            self.work.fetch_add(work, Relaxed);
        }
    }

    /// Builds it if the `fee` has been paid. `build` is told how much was. Nobody waits for another's
    /// building, and after one that runs into a limit, the fee has to be paid again.
    pub fn get_if_paid(&self, fee: u64, build: impl FnOnce(u64) -> Result<T, Stop>) -> Option<&T> {
        if self.work.load(Relaxed) >= fee
            && let Ok(_alone) = self.building.try_lock()
            && self.get().is_none()
            && let Ok(table) = build(self.work.swap(0, Relaxed))
        {
            self.table.get_or_init(|| table);
        }
        self.get()
    }
}
