//! What the machine allows, and its Ctrl-C.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ricochet::Cancel;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::exit::Exit;

static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// Thrown by the first Ctrl-C. The second ends the process at once.
pub static INTERRUPT: LazyLock<Cancel> = LazyLock::new(|| {
    // Without the handler, Ctrl-C still ends the process, only without the bounds.
    _ = ctrlc::set_handler(|| {
        if INTERRUPT.is_cancelled() || IS_WAITING.load(Relaxed) {
            std::process::exit(Exit::Interrupted.code().into());
        }
        INTERRUPT.cancel();
    });
    Cancel::new()
});

/// Runs a read that may block for ever. Nothing is lost yet, so Ctrl-C ends the process at once.
pub fn waiting<T>(read: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Relaxed);
    let result = read();
    IS_WAITING.store(false, Relaxed);
    result
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Three quarters of what the machine or the container has, and less if others are using it.
pub fn default_memory_limit() -> u64 {
    const UNKNOWN: u64 = 4 << 30;
    let Ok(mut system) = System::new() else { return UNKNOWN };
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    let groups = own_group.into_iter().chain(system.cgroup_limits());
    let totals = groups.map(|group| group.total_memory).chain([system.total_memory()]);
    let ceilings = totals.chain(address_space().map(|bytes| bytes / 2)).map(|bytes| bytes / 4 * 3);
    // What is free changes by the second. Coarse steps keep one run's limit equal to the next's.
    let free = system.available_memory() / 10 * 9;
    let free = free - free % (free.next_power_of_two() / 8).max(1);
    ceilings.chain([free]).filter(|&bytes| bytes > 0).min().unwrap_or(UNKNOWN)
}

/// The limit that `ulimit -v` sets.
fn address_space() -> Option<u64> {
    #[cfg(all(unix, not(target_os = "openbsd")))]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(all(unix, not(target_os = "openbsd"))))]
    None
}
