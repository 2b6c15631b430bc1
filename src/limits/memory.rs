//! Memory accounting. A large block is charged here before it is allocated, and a list that grows
//! by small steps is charged every few thousand entries: see `charged`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::Stop;
use crate::hardware::return_freed_memory;

/// Freed memory may stay with the allocator until it is one part in this many of the limit.
const FREED_SHARE: u64 = 24;

/// The memory that all the searches under one set of limits share.
#[derive(Debug)]
pub(super) struct Pool {
    pub limit: u64,
    /// The limit as the user gave it, which may include what the process holds besides.
    pub stated: u64,
    used: AtomicU64,
    /// Freed since the allocator last returned its spare pages.
    freed: AtomicU64,
    /// The threads that are freeing what a search left behind.
    freeing: AtomicU64,
}

impl Pool {
    pub fn new(limit: u64, stated: u64) -> Self {
        let [used, freed, freeing] = Default::default();
        Self { limit, stated, used, freed, freeing }
    }

    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    fn take(&self, bytes: u64) -> Result<(), Stop> {
        let fitting = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        let used = loop {
            let is_freeing = self.freeing.load(Relaxed) > 0;
            match self.used.fetch_update(Relaxed, Relaxed, fitting) {
                Ok(before) => break before + bytes,
                Err(_) if is_freeing => std::thread::sleep(Duration::from_millis(1)),
                Err(_) => return Err(Stop::Memory),
            }
        };
        // Each thread's allocator keeps what that thread has freed, and no other can use it.
        let allowed = (self.limit - used).saturating_add(self.limit / FREED_SHARE);
        if self.freed.load(Relaxed) > allowed.max(1 << 20) {
            self.freed.store(0, Relaxed);
            return_freed_memory();
        }
        Ok(())
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(u64::MAX, u64::MAX)
    }
}

/// While this lives, memory is on its way back to the pool.
pub(super) struct Freeing(Arc<Pool>);

impl Freeing {
    pub fn new(pool: &Arc<Pool>) -> Self {
        pool.freeing.fetch_add(1, Relaxed);
        Self(Arc::clone(pool))
    }
}

impl Drop for Freeing {
    fn drop(&mut self) {
        self.0.freeing.fetch_sub(1, Relaxed);
    }
}

/// One search's share of a pool.
#[derive(Debug)]
pub(super) struct Account {
    pool: Arc<Pool>,
    held: AtomicU64,
    peak: AtomicU64,
}

impl Account {
    pub fn new(pool: &Arc<Pool>) -> Self {
        let [held, peak] = Default::default();
        Self { pool: Arc::clone(pool), held, peak }
    }

    pub fn peak(&self) -> u64 {
        self.peak.load(Relaxed)
    }

    pub fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    fn take(&self, bytes: u64) -> Result<(), Stop> {
        self.pool.take(bytes)?;
        self.peak.fetch_max(self.held.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        Ok(())
    }

    fn give_back(&self, bytes: u64) {
        self.held.fetch_sub(bytes, Relaxed);
        self.pool.used.fetch_sub(bytes, Relaxed);
        self.pool.freed.fetch_add(bytes, Relaxed);
    }
}

/// Bytes that count against the limit until this is dropped. It lives beside what it pays for.
#[derive(Debug)]
pub(crate) struct Charge {
    account: Arc<Account>,
    bytes: u64,
}

impl Charge {
    pub(super) fn empty(account: &Arc<Account>) -> Self {
        Self { account: Arc::clone(account), bytes: 0 }
    }

    /// Changes the amount. Shrinking always succeeds, and a refusal changes nothing.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let bytes = bytes as u64;
        match bytes.checked_sub(self.bytes) {
            Some(0) => {}
            Some(more) => self.account.take(more)?,
            None => self.account.give_back(self.bytes - bytes),
        }
        self.bytes = bytes;
        Ok(())
    }

    pub fn grow(&mut self, more: usize) -> Result<(), Stop> {
        self.resize((self.bytes as usize).saturating_add(more))
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        _ = self.resize(0);
    }
}
