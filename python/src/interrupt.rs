//! Work that releases the interpreter's lock, and still hears Ctrl-C.

use std::sync::{Arc, Mutex};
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
    let (caller, due) = (std::thread::current().id(), Mutex::new(Instant::now() + INTERVAL));
    let (raised, heard) = (Arc::new(Mutex::new(None)), Cancel::new());
    let slot = Arc::clone(&raised);
    let cancel = Cancel::when(move || {
        if std::thread::current().id() == caller
            && let Ok(mut due) = due.try_lock()
            && Instant::now() >= *due
        {
            if let (Err(error), Ok(mut slot)) =
                (Python::attach(|py| py.check_signals()), slot.lock())
            {
                *slot = Some(error);
                heard.cancel();
            }
            *due = Instant::now() + INTERVAL;
        }
        heard.is_cancelled()
    });
    let result = py.detach(|| work(&limits.cancel(cancel)));
    raised.lock().ok().and_then(|mut raised| raised.take()).map_or_else(|| result.or_raise(), Err)
}
