//! Work that releases the interpreter's lock, and still hears Ctrl-C.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use ricochet::{Cancel, Error, Limits};

use crate::errors::OrRaise;

const INTERVAL: Duration = Duration::from_millis(50);

/// Python runs its signal handlers only on its own thread, so that one looks for signals as it works.
pub fn interruptible<T: Send>(
    py: Python,
    limits: Limits,
    work: impl FnOnce(&Limits) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let caller = std::thread::current().id();
    let due = Mutex::new(Instant::now() + INTERVAL);
    let raised = Arc::new(Mutex::new(None));
    let heard = Cancel::new();
    let slot = Arc::clone(&raised);
    let given = limits.cancellation().clone();
    let cancel = Cancel::when(move || {
        if std::thread::current().id() == caller
            && let Ok(mut due) = due.try_lock()
            && Instant::now() >= *due
        {
            match Python::try_attach(|py| py.check_signals()) {
                Some(Ok(())) => {}
                Some(Err(error)) => {
                    *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                    heard.cancel();
                }
                // The interpreter is exiting, and has left this thread behind.
                None => heard.cancel(),
            }
            *due = Instant::now() + INTERVAL;
        }
        heard.is_cancelled() || given.is_cancelled()
    });
    let result = py.detach(|| work(&limits.cancel(cancel)));
    let raised = raised.lock().unwrap_or_else(PoisonError::into_inner).take();
    raised.map_or_else(|| result.or_raise(), Err)
}
