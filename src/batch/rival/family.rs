//! A program's processes: what they take, and how they are ended.
//!
//! The program gets a process group of its own. A child may leave that, as GNU `timeout` does, so its
//! descendants are also looked for as it runs. One that detaches itself between two looks escapes.

use std::collections::HashMap;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::watchdog::{Watchdog, spawn_in_own_group};

/// Looking through all of the system's processes takes some milliseconds, so the pauses grow.
const FIRST_SEARCH: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// Adding up shared pages takes time too, and may take one part in this many of it.
const SHARING_COST: u32 = 20;

pub struct Family<'a> {
    watchdog: &'a Watchdog,
    system: Option<System>,
    root: Option<u32>,
    /// The living members, each with its start time if that is known, since numbers are used again.
    members: HashMap<Pid, Option<u64>>,
    /// The processor time of each that has been seen, in milliseconds.
    times: HashMap<Pid, u64>,
    started: Instant,
    next_search: Duration,
    /// What the members last held together, and when to add that up again.
    together: (u64, Instant),
    /// The most bytes that have been seen.
    pub peak_bytes: u64,
}

impl<'a> Family<'a> {
    /// To be made before the program starts, so that it takes none of that one's time.
    pub fn new(watchdog: &'a Watchdog) -> Self {
        Self {
            watchdog,
            system: System::new().ok(),
            root: None,
            members: HashMap::new(),
            times: HashMap::new(),
            started: Instant::now(),
            next_search: FIRST_SEARCH,
            together: (0, Instant::now()),
            peak_bytes: 0,
        }
    }

    pub fn spawn(&mut self, command: &mut Command) -> std::io::Result<Child> {
        let child = spawn_in_own_group(command)?;
        self.root = Some(child.id());
        self.started = Instant::now();
        self.adopt(Pid::from_u32(child.id()));
        Ok(child)
    }

    /// The bytes that its members hold now. A page that several of them share counts once.
    pub fn measure(&mut self) -> u64 {
        let age = self.started.elapsed();
        if age >= self.next_search {
            self.find_members();
            self.next_search = age + age.min(LONGEST_PAUSE);
        }
        let ids: Vec<_> = self.members.keys().copied().collect();
        let Some(system) = &mut self.system else { return 0 };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, wanted);
        let mut largest = 0;
        self.members.retain(|&id, start| {
            let is_same = |it: &&Process| *start.get_or_insert(it.start_time()) == it.start_time();
            let Some(process) = system.process(id).filter(is_same) else {
                // A group lives on without its leader.
                if Some(id.as_u32()) != self.root {
                    self.watchdog.update(|watched| _ = watched.remove(&id.as_u32()));
                }
                return false;
            };
            largest = process.memory().max(largest);
            self.peak_bytes = self.peak_bytes.max(linux_bytes(id, "status", "VmHWM:").unwrap_or(0));
            self.times.insert(id, process.accumulated_cpu_time());
            true
        });
        let bytes = largest.max(if self.members.len() > 1 { self.shared_bytes() } else { 0 });
        self.peak_bytes = self.peak_bytes.max(bytes);
        bytes
    }

    /// Linux gives each process its part of the pages that it shares. Elsewhere this is 0.
    fn shared_bytes(&mut self) -> u64 {
        let started = Instant::now();
        if started >= self.together.1 {
            let sum = || -> u64 {
                self.members.keys().filter_map(|&id| linux_bytes(id, "smaps_rollup", "Pss:")).sum()
            };
            // The others' parts grow as a member ends, so one sum alone may count a page twice.
            self.together = (sum().min(sum()), started + SHARING_COST * started.elapsed());
        }
        self.together.0
    }

    /// As far as it has been measured.
    pub fn processor_time(&self) -> Duration {
        Duration::from_millis(self.times.values().sum())
    }

    /// Ends all that are left. `is_running` tells whether the program itself still is.
    pub fn kill(&mut self, is_running: bool) {
        if is_running {
            self.find_members();
        } else {
            self.members.retain(|id, _| Some(id.as_u32()) != self.root);
        }
        self.measure();
        let ids: Vec<_> = self.members.keys().map(|id| id.as_u32()).chain(self.root).collect();
        #[cfg(unix)]
        for &id in &ids {
            use rustix::process::{Pid, Signal, kill_process_group};
            // It fails if there is no such group.
            _ = Pid::from_raw(id as i32).map(|group| kill_process_group(group, Signal::KILL));
        }
        for &id in self.members.keys() {
            self.system.as_ref().and_then(|system| system.process(id)).map(Process::kill);
        }
        self.watchdog.update(|watched| watched.retain(|id| !ids.contains(id)));
    }

    fn find_members(&mut self) {
        let Some(mut system) = self.system.take() else { return };
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
        let is_new_child = |members: &HashMap<Pid, Option<u64>>, process: &Process| {
            let parent = process.parent().and_then(|parent| members.get(&parent));
            !members.contains_key(&process.pid())
                && parent.is_some_and(|&it| it <= Some(process.start_time()))
        };
        while let Some(child) =
            system.processes().values().find(|it| is_new_child(&self.members, it))
        {
            self.adopt(child.pid());
        }
        self.system = Some(system);
    }

    fn adopt(&mut self, id: Pid) {
        self.members.insert(id, None);
        self.watchdog.update(|watched| _ = watched.insert(id.as_u32()));
    }
}

/// A figure of memory from one of the files that Linux has about a process.
pub fn linux_bytes(process: impl std::fmt::Display, file: &str, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    let figure = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(figure.trim_end_matches("kB").trim().parse::<u64>().ok()? << 10)
}
