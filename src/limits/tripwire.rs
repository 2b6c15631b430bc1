//! Lets a test stop any search at its Nth check, and so at every point where a limit could.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Limits, Stop};

#[derive(Debug)]
pub(super) struct Tripwire {
    checks_left: AtomicU64,
    stop: Stop,
}

impl Tripwire {
    pub fn check(&self) -> Result<(), Stop> {
        let passed = self.checks_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        passed.map(drop).map_err(|_| self.stop)
    }
}

impl Limits {
    /// Every check after the first `checks` fails with `stop`.
    pub(crate) fn stop_after(self, checks: u64, stop: Stop) -> Self {
        Self { tripwire: Some(Arc::new(Tripwire { checks_left: checks.into(), stop })), ..self }
    }
}
