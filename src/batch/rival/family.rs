//! A program's processes: what they take, and how they are ended.
//!
//! The program gets a process group of its own. A child may leave that, as GNU `timeout` does, so its
//! descendants are also looked for as it runs. One that detaches itself between two looks escapes.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// It is told a process on each line. If its input ends before an empty line, the batch has been killed, and
/// it ends those processes with their groups.
const WATCHDOG: &str =
    r#"while read -r id; do [ "$id" ] || exit; all="$all $id -$id"; done; kill -s KILL -- $all"#;

/// Looking through all of the system's processes takes some milliseconds, so the pauses grow.
const FIRST_SEARCH: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);

pub struct Family {
    system: Option<System>,
    root: Option<u32>,
    /// The living members, each with its start time if that is known, since numbers are used again.
    members: HashMap<Pid, Option<u64>>,
    /// The processor time of each that has been seen, in milliseconds.
    times: HashMap<Pid, u64>,
    started: Instant,
    next_search: Duration,
    watchdog: Option<Child>,
}

impl Family {
    /// To be made before the program starts, so that it takes none of that one's time.
    pub fn new() -> Self {
        let mut watchdog = Command::new("sh");
        watchdog
            .args(["-c", WATCHDOG])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Self {
            system: System::new().ok(),
            root: None,
            members: HashMap::new(),
            times: HashMap::new(),
            started: Instant::now(),
            next_search: FIRST_SEARCH,
            watchdog: cfg!(unix).then(|| spawn_in_own_group(&mut watchdog).ok()).flatten(),
        }
    }

    pub fn spawn(&mut self, command: &mut Command) -> std::io::Result<Child> {
        let child = spawn_in_own_group(command)?;
        self.root = Some(child.id());
        self.started = Instant::now();
        self.adopt(Pid::from_u32(child.id()));
        Ok(child)
    }

    /// The bytes that its members hold now.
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
        let mut bytes = 0;
        self.members.retain(|&id, start| {
            let is_same = |it: &&Process| *start.get_or_insert(it.start_time()) == it.start_time();
            let Some(process) = system.process(id).filter(is_same) else { return false };
            bytes += process.memory();
            self.times.insert(id, process.accumulated_cpu_time());
            true
        });
        bytes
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
        #[cfg(unix)]
        for id in self.members.keys().map(|id| id.as_u32()).chain(self.root) {
            use rustix::process::{Pid, Signal, kill_process_group};
            // It fails if there is no such group.
            _ = Pid::from_raw(id as i32).map(|group| kill_process_group(group, Signal::KILL));
        }
        for &id in self.members.keys() {
            self.system.as_ref().and_then(|system| system.process(id)).map(Process::kill);
        }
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
        self.tell_watchdog(&id.to_string());
    }

    fn tell_watchdog(&mut self, line: &str) {
        if let Some(input) = self.watchdog.as_mut().and_then(|it| it.stdin.as_mut()) {
            // Without it, only a batch that is killed leaves its program running.
            _ = input.write_all(format!("{line}\n").as_bytes());
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.tell_watchdog("");
        _ = self.watchdog.as_mut().map(Child::wait);
    }
}

fn spawn_in_own_group(command: &mut Command) -> std::io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}
