//! Ctrl-C, a lost terminal, and the `SIGTERM` that Slurm and `timeout` send.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Cancel;

use super::exit::Exit;
use crate::destination::remove_scratch_files;

/// `timeout` signals the process and then its group, so two signals this close together are one.
const ECHO: Duration = Duration::from_secs(1);

/// Whether some work is under way that stops in good order when it is cancelled.
static IS_HEEDED: AtomicBool = AtomicBool::new(false);
static INTERRUPT: LazyLock<Cancel> = LazyLock::new(Cancel::new);

/// The first signal cancels the work that heeds it. Any other ends the process at once, without the
/// files that were half written.
pub fn listen() {
    let mut first = None;
    // Without the handler, a signal still ends the process, only without the bounds.
    _ = on_signal(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO || !IS_HEEDED.load(Relaxed) {
            let _no_more_files = remove_scratch_files();
            std::process::exit(Exit::Interrupted.code().into());
        }
        INTERRUPT.cancel();
    });
}

/// What the first signal cancels from now on.
pub fn heeded() -> Cancel {
    IS_HEEDED.store(true, Relaxed);
    INTERRUPT.clone()
}

/// A signal that was ignored at the start stays ignored, so `nohup` protects a run.
#[cfg(unix)]
fn on_signal(mut handle: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    // The signals are taken over only once there is a thread to hear them.
    let mut signals = Signals::new([0; 0])?;
    let listener = signals.handle();
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handle()))?;
    let mut heeded =
        [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&it| !crate::hardware::is_signal_ignored(it));
    heeded.try_for_each(|signal| listener.add_signal(signal))
}

#[cfg(windows)]
use ctrlc::set_handler as on_signal;

/// Runs a read that may block for ever. Nothing is lost yet, so a signal ends the process at once.
pub fn waiting<T>(read: impl FnOnce() -> T) -> T {
    let was_heeded = IS_HEEDED.swap(false, Relaxed);
    let result = read();
    IS_HEEDED.store(was_heeded, Relaxed);
    result
}
