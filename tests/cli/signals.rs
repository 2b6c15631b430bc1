//! Signals end a run in good order, unless they were ignored at its start.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use crate::sandbox::{Printed, Sandbox, cells};

/// A batch that is at work on its last, hopeless input, and began with `action` for `signal`.
fn stuck_batch(here: &Sandbox, signal: i32, action: libc::sighandler_t) -> Child {
    here.write_hopeless("z.txt");
    let mut command = here.command("batch . --csv r.csv --one-at-a-time --progress 100ms");
    #[expect(unsafe_code)]
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        command.pre_exec(move || Ok(_ = libc::signal(signal, action)));
    }
    let mut child = command.spawn().unwrap();
    await_progress(&mut child);
    child
}

fn await_progress(child: &mut Child) {
    let log = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(log.filter(|line| line.starts_with("2/3 done")).nth(3).is_some());
}

fn send(signal: &str, child: &Child) {
    assert!(
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap().success()
    );
}

#[test]
fn ctrl_c_leaves_a_valid_summary_with_bounds() {
    let here = Sandbox::new();
    let child = stuck_batch(&here, libc::SIGINT, libc::SIG_DFL);
    send("-INT", &child);
    Printed::from(child).exits(130);
    let rows = here.rows("r.csv");
    assert_eq!(cells(&rows, "status"), ["solved", "solved", "interrupted"]);
    assert_ne!(rows[2]["lower_bound"], "");
}

#[test]
fn nohup_keeps_a_run_alive() {
    let here = Sandbox::new();
    let mut child = stuck_batch(&here, libc::SIGHUP, libc::SIG_IGN);
    send("-HUP", &child);
    await_progress(&mut child);
    send("-TERM", &child);
    Printed::from(child).exits(130);
    assert_eq!(cells(&here.rows("r.csv"), "status"), ["solved", "solved", "interrupted"]);
}
