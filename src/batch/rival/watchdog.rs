//! A small shell process that makes programs follow their batch: they stop and go on with it, and end if it
//! is killed. The batch cannot see to that itself, since `SIGSTOP` and `SIGKILL` give it no notice.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use crate::limits::locked;

/// Each line of its input lists the processes and groups that there are now. Ten times a second, it adds
/// `STOP` or `CONT` to those lines if the batch's state has changed. Once the input ends, the batch has.
const SCRIPT: &str = r#"
watch() {
    was=CONT
    while sleep 0.1 >/dev/null; do
        read -r state <"/proc/$PPID/stat" || state=$(ps -o state= -p "$PPID")
        case ${state##*) } in T*) now=STOP ;; *) now=CONT ;; esac
        [ "$now" = "$was" ] || echo "$now"
        was=$now
    done
}
{ watch & cat; kill "$!"; } | {
    while read -r line; do
        case $line in STOP | CONT) kill -s "$line" -- $all ;; *) all=$line ;; esac
    done
    kill -s KILL -- $all
}"#;

pub struct Watchdog {
    /// `None` where there is no shell. Then only a batch that is killed leaves its programs running.
    shell: Option<Child>,
    processes: Mutex<BTreeSet<u32>>,
}

impl Watchdog {
    pub fn new() -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", SCRIPT]).stdin(Stdio::piped());
        shell.stdout(Stdio::null()).stderr(Stdio::null());
        let shell = cfg!(unix).then(|| spawn_in_own_group(&mut shell).ok()).flatten();
        Self { shell, processes: Mutex::default() }
    }

    /// Changes the processes that are watched, each with the group that it may lead.
    pub fn update(&self, change: impl FnOnce(&mut BTreeSet<u32>)) {
        let mut processes = locked(&self.processes);
        change(&mut processes);
        let line: String = processes.iter().map(|id| format!("{id} -{id} ")).collect();
        if let Some(mut input) = self.shell.as_ref().and_then(|shell| shell.stdin.as_ref()) {
            _ = input.write_all((line + "\n").as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        _ = self.shell.as_mut().map(Child::wait);
    }
}

/// The terminal's signals do not reach such a process.
pub fn spawn_in_own_group(command: &mut Command) -> std::io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}
