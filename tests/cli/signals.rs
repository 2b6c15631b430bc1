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

#[test]
fn a_suspended_search_keeps_its_time_and_a_program_stops_with_its_batch() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt").write("s.sh", "while :; do echo >>beats; sleep 0.05; done");
    let flags = "--time-limit 2s --progress 100ms --threads 1";
    let mut search = here.spawn(&format!("batch hard.txt --csv own.csv --trace t.csv {flags}"));
    let mut program = here.command(&format!("batch puzzle.txt --csv theirs.csv {flags}"));
    let program = program.args(["--run", "sh s.sh {}"]).spawn().unwrap();
    let log = BufReader::new(search.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!(log.filter(|line| line.contains("hard.txt")).nth(1).is_some());
    send("-STOP", &search);
    here.await_lines("beats", 2);
    send("-STOP", &program);
    let second = || std::thread::sleep(std::time::Duration::from_secs(1));
    (0..2).for_each(|_| second());
    let beats = here.read("beats");
    second();
    assert_eq!(here.read("beats"), beats);
    for batch in [&search, &program] {
        send("-CONT", batch);
    }
    here.await_lines("beats", beats.len() + 5);
    for (batch, summary) in [(search, "own.csv"), (program, "theirs.csv")] {
        Printed::from(batch).exits(3);
        assert!(here.rows(summary)[0]["seconds"].parse::<f64>().unwrap() < 3.0);
    }
    assert!(here.rows("t.csv").last().unwrap()["seconds"].parse::<f64>().unwrap() < 3.0);
}
