//! Memory accounting. Whatever is large is charged here *before* it is allocated.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Stop;

/// The memory that all the searches under one set of limits share.
#[derive(Debug)]
pub(super) struct Pool {
    limit: u64,
    used: AtomicU64,
}

impl Pool {
    pub fn new(limit: u64) -> Self {
        Self { limit, used: AtomicU64::new(0) }
    }

    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(u64::MAX)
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

    fn take(&self, bytes: u64) -> Result<(), Stop> {
        let fitting = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.pool.limit);
        self.pool.used.fetch_update(Relaxed, Relaxed, fitting).map_err(|_| Stop::Memory)?;
        self.peak.fetch_max(self.held.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        Ok(())
    }

    fn give_back(&self, bytes: u64) {
        self.held.fetch_sub(bytes, Relaxed);
        self.pool.used.fetch_sub(bytes, Relaxed);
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
        self.account.give_back(self.bytes);
    }
}
