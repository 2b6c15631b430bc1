//! What the machine allows the whole process.

use std::sync::Arc;

use sysinfo::System;

use super::Limits;
use super::memory::Pool;
use crate::hardware::{keep_a_warm_heap, map_large_blocks_apart, spare_address_space};

/// What a process holds besides what is charged: stacks, buffers, and the code of all the methods.
const BASELINE_BYTES: u64 = 15 << 20;
/// Below this, what the allocator would keep is too large a part of the limit.
const TIGHT_BYTES: u64 = 2 << 30;
/// The addresses that a thread's stack takes, whether or not it uses them.
const STACK_BYTES: u64 = 2 << 20;

impl Limits {
    /// Gives up before the whole process holds `bytes`, or with `None` three quarters of the
    /// machine's memory. It also stays within `ulimit -v` and `ulimit -d`. Set the threads first.
    ///
    /// It tunes the allocator to that end, which only the owner of a process should do. A module that
    /// another program loads takes [`machine_memory`](Self::machine_memory).
    pub fn process_memory(self, bytes: impl Into<Option<u64>>) -> Self {
        if address_space().is_some() {
            spare_address_space();
        }
        let limits = self.within_machine(bytes.into());
        if limits.stated_memory().is_some_and(|stated| stated < TIGHT_BYTES) {
            map_large_blocks_apart();
        } else if address_space().is_none() {
            keep_a_warm_heap();
        }
        limits
    }

    /// The same limit as [`process_memory`](Self::process_memory) has by default. It leaves the
    /// allocator alone.
    pub fn machine_memory(self) -> Self {
        self.within_machine(None)
    }

    fn within_machine(self, bytes: Option<u64>) -> Self {
        // A batch has a thread for each row that it runs, and as many to help them.
        let stacks = 2 * self.thread_count() as u64 * STACK_BYTES;
        // Lists double as they grow, and so take more addresses than memory.
        let ceiling =
            address_space().map_or(u64::MAX, |bytes| bytes.saturating_sub(stacks) / 8 * 3);
        let stated = bytes.unwrap_or_else(default_memory_limit).min(ceiling);
        let for_searches = stated - BASELINE_BYTES.min(stated / 3);
        Self { memory: Arc::new(Pool::new(for_searches, stated)), ..self }
    }
}

/// Three quarters of what the machine or the container has, and less if others are using it.
fn default_memory_limit() -> u64 {
    const UNKNOWN: u64 = 4 << 30;
    let Ok(mut system) = System::new() else { return UNKNOWN };
    system.refresh_memory();
    let machine = [system.total_memory(), system.available_memory()];
    let containers = super::container::limits("/".as_ref()).into_iter();
    containers.chain([machine]).filter_map(share_of).min().unwrap_or(UNKNOWN)
}

/// What may be taken of a machine or a container, if its size is known.
fn share_of([total, free]: [u64; 2]) -> Option<u64> {
    // What is free changes by the second. Coarse steps keep one run's limit equal to the next's.
    let free = free / 10 * 9;
    let free = free - free % (free.next_power_of_two() / 8).max(1);
    (total > 0).then_some(free.min(total / 4 * 3))
}

/// The lower of the limits that `ulimit -v` and `ulimit -d` set.
fn address_space() -> Option<u64> {
    #[cfg(all(unix, not(target_os = "openbsd")))]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
    }
    #[cfg(not(all(unix, not(target_os = "openbsd"))))]
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_leaves_room_for_what_a_container_already_uses() {
        let mib = |total: u64, free: u64| share_of([total << 20, free << 20]).map(|it| it >> 20);
        assert_eq!([mib(1024, 1024), mib(1024, 200), mib(0, 0)], [Some(768), Some(160), None]);
    }
}
