//! `batch --run`: another program, timed and judged.

use crate::sandbox::{PUZZLE, Printed, Sandbox, cells};

fn run(here: &Sandbox, arguments: &str, program: &str) -> Printed {
    here.command(arguments).args(["--run", program]).spawn().unwrap().into()
}

fn itself(flags: &str) -> String {
    format!("'{}' {flags}", crate::sandbox::binary())
}

#[test]
fn a_program_that_is_missing_is_named() {
    let here = Sandbox::new();
    run(&here, "batch puzzle.txt", "no-such-program {}").prints("cannot run no-such-program");
}

#[test]
fn only_a_right_answer_is_solved() {
    let here = Sandbox::new();
    let outcome = |program: &str| {
        run(&here, "batch puzzle.txt --csv r.csv", program);
        cells(&here.rows("r.csv"), "status cost message").remove(0)
    };
    assert_eq!(outcome(&itself("solve {}")), "solved|6|");
    assert!(outcome("sh -c 'echo no solutions' {}").starts_with("error||its answer is wrong"));
    assert!(outcome("sh -c 'echo broken >&2; exit 3' {}").ends_with("3: broken"));
    run(&here, "batch puzzle.txt", "cat").exits(2).warns("needs {}");
    run(&here, "batch maze.txt", &itself("maze {} 5 2")).exits(0).prints(",solved,");
}

#[test]
fn a_name_stays_one_argument() {
    let here = Sandbox::new();
    here.write("in/-a b; touch $(made) 'x.txt", PUZZLE);
    run(&here, "batch in --csv r.csv", &itself("solve {} --format moves")).exits(0);
    assert_eq!(cells(&here.rows("r.csv"), "status cost"), ["solved|6"]);
}

#[test]
fn a_timeout_ends_the_children_too() {
    let here = Sandbox::new();
    here.pipe_named("held");
    let program = "sh -c 'sleep 600 > held & wait' {}";
    let mut command = here.command("batch puzzle.txt --csv r.csv --time-limit 1s");
    let batch = command.args(["--run", program]).spawn().unwrap();
    // This returns only once the grandchild has let go of the pipe.
    assert_eq!(here.read("held"), "");
    drop(Printed::from(batch));
    assert_eq!(cells(&here.rows("r.csv"), "status"), ["time_limit"]);
}

#[test]
fn a_resume_never_mixes_programs_and_a_report_says_what_it_compares() {
    let here = Sandbox::new();
    run(&here, "batch puzzle.txt --csv theirs.csv", &itself("solve {}")).exits(0);
    here.ok("batch puzzle.txt --csv ours.csv");
    here.run("report ours.csv --baseline theirs.csv").exits(0).prints("whole");
    run(&here, "batch puzzle.txt --csv ours.csv --resume", &itself("solve {}")).exits(0);
    assert_eq!(here.rows("ours.csv").len(), 2);
}

/// A sandbox in which `right` holds a right answer, and `s.sh` is this script.
#[cfg(unix)]
fn with_script(script: &str) -> Sandbox {
    let here = Sandbox::new();
    here.write("right", here.ok("solve puzzle.txt --format moves")).write("s.sh", script);
    here
}

#[cfg(unix)]
#[track_caller]
fn row(here: &Sandbox, flags: &str, columns: &str) -> String {
    run(here, &format!("batch puzzle.txt --csv r.csv {flags}"), "sh s.sh {}");
    cells(&here.rows("r.csv"), columns).remove(0)
}

#[test]
#[cfg(unix)]
fn a_crash_a_false_count_and_a_later_wrong_run_are_errors() {
    let verdict = |script, flags| row(&with_script(script), flags, "status message");
    assert_eq!(verdict("cat right", "--repeat 3"), "solved|");
    assert!(
        verdict("cat right; kill -s SEGV $$", "")
            .starts_with("error|the program ended with signal: 11")
    );
    let once = verdict("cat right; echo AN >right", "--repeat 3");
    assert!(once.starts_with("error|") && once.ends_with("run 2 of 3"), "{once}");
    assert!(verdict("echo 7 different 6 move solutions; cat right", "").starts_with("error|"));
}

#[test]
#[cfg(unix)]
fn a_map_is_judged_and_a_long_solution_keeps_its_length() {
    let here = with_script("cat map");
    here.write("map", here.ok("solve puzzle.txt --visualize A"));
    assert_eq!(row(&here, "--visualize A", "status"), "solved");
    assert_eq!(row(&here, "--visualize B", "status"), "error");
    here.write("map", "BS BN AN AE AS CW BS BE");
    assert_eq!(row(&here, "", "status lower_bound upper_bound"), "error|6|8");
    here.run("report r.csv --by solver").prints("| sh | 1 | 0 | 0 | 1, by 33% | 0 |");
}

#[test]
#[cfg(unix)]
fn a_resume_runs_an_edited_script_again() {
    let here = with_script("cat right");
    let first = row(&here, "--resume", "status seconds");
    assert_eq!(row(&here, "--resume", "status seconds"), first);
    here.write("s.sh", "echo AN");
    assert_eq!(row(&here, "--resume", "status"), "error");
}

#[test]
#[cfg(unix)]
fn a_program_is_fed_warmed_up_measured_and_held_to_the_memory_limit() {
    let here = with_script("cmp - puzzle.txt && echo >>runs && cat right");
    run(&here, "batch puzzle.txt --csv r.csv --stdin --warmup 2 --name mine", "sh s.sh").exits(0);
    assert_eq!(
        (cells(&here.rows("r.csv"), "status solver"), here.read("runs").len()),
        (vec!["solved|mine".into()], 3)
    );
    here.write("s.sh", "head -c 400000000 /dev/zero | tail -c 300000000 | sleep 600");
    let held = row(&here, "--memory-limit 100MiB", "status peak_bytes");
    assert!(held.strip_prefix("memory_limit|").unwrap().parse::<u64>().unwrap() > 80 << 20);
    assert_ne!(cells(&here.rows("r.csv"), "cpu_seconds"), [""]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_ends_with_a_batch_that_is_killed_even_under_timeout() {
    let here = with_script("timeout 600 sh -c 'sleep 2; echo >started; sleep 600' >held");
    here.pipe_named("held");
    let mut batch = here.command("batch puzzle.txt").args(["--run", "sh s.sh {}"]).spawn().unwrap();
    let held = std::fs::File::open(here.path("held")).unwrap();
    here.await_lines("started", 1);
    batch.kill().and_then(|()| batch.wait()).unwrap();
    // This returns only once all have let go of the pipe.
    assert_eq!(std::io::read_to_string(held).unwrap(), "");
}

#[test]
fn a_resume_sees_any_code_that_the_command_leads_to_and_no_log() {
    let here = with_script(": import helper; echo $$ >>log.txt; cat right");
    let changed = ["cls/Dd.class", "lib/a.jar", "pkg/solver.py", "helper.py", "weights.bin"];
    changed.iter().for_each(|file| _ = here.write(file, "old"));
    let command = "sh s.sh -cp cls:lib/* Dd -m pkg.solver --weights=weights.bin --log log.txt {}";
    let is_kept = || {
        run(&here, "batch puzzle.txt --csv r.csv --resume", command)
            .exits(0)
            .out
            .contains("1 row kept")
    };
    assert_eq!([is_kept(), is_kept()], [false, true]);
    for file in changed {
        here.write(file, "new").write("unrelated.py", file);
        assert_eq!([is_kept(), is_kept()], [false, true], "{file}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn forks_share_their_pages_and_a_peak_that_was_not_measured_is_blank() {
    let forks = "x=$(head -c 20000000 /dev/zero | tr '\\0' x); for i in 1 2 3 4 5 6 7 8; do (sleep 1; :) & done; wait; cat right";
    let held = row(&with_script(forks), "--memory-limit 150MiB", "status peak_bytes");
    assert!(
        (20 << 20..100 << 20)
            .contains(&held.strip_prefix("solved|").unwrap().parse::<u64>().unwrap())
    );
    let quick = row(&with_script("cat right"), "", "seconds peak_bytes");
    let (seconds, peak) = quick.split_once('|').unwrap();
    assert_eq!(peak.is_empty(), seconds.parse::<f64>().unwrap() < 0.1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_vast_line_of_moves_is_judged_within_the_memory_limit() {
    let here = with_script("cat long");
    here.write("long", "BS BN ".repeat(2_000_000));
    assert_eq!(row(&here, "--memory-limit 100MiB", "verdict"), "wrong");
    let line = "ulimit -v 150000; exec \"$0\" batch puzzle.txt --threads 1 --run 'sh s.sh {}'";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", line, &crate::sandbox::binary()])
        .current_dir(here.path(""))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("puzzle.txt,robots"), "{output:?}");
}
