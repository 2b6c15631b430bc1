//! What an output may replace, and what a closed pipe may hide.

use crate::sandbox::{MAZE, PUZZLE, Printed, Sandbox};

#[test]
fn no_output_replaces_an_input_or_a_file_of_another_kind() {
    let here = Sandbox::new();
    here.ok("batch maze.txt --csv 1.csv");
    let summary = here.write("notes.svg", "my notes").read("1.csv");
    for command in [
        "batch --csv puzzle.txt maze.txt",
        "report --csv 1.csv 1.csv",
        "report 1.csv --plot notes.svg",
        "puzzle.txt --picture notes.svg",
        "check puzzle.txt AN --csv maze.txt",
    ] {
        here.run(command).exits(1).warns("left as it is");
    }
    let kept = ["puzzle.txt", "maze.txt", "1.csv", "notes.svg"].map(|name| here.read(name));
    assert_eq!(kept, [PUZZLE, MAZE, &summary, "my notes"]);
}

#[test]
#[cfg(unix)]
fn a_pipe_stays_a_pipe_and_a_link_a_link() {
    use std::os::unix::fs::FileTypeExt;
    let here = Sandbox::new();
    std::os::unix::fs::symlink("real.csv", here.path("link.csv")).unwrap();
    here.ok("batch maze.txt --csv link.csv");
    assert!(here.path("link.csv").is_symlink() && here.rows("real.csv").len() == 1);
    let writer = here.pipe_named("fifo").spawn("report real.csv --csv fifo");
    assert_eq!(here.rows("fifo").len(), 1);
    Printed::from(writer).exits(0);
    assert!(here.path("fifo").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_hides_no_verdict() {
    let here = Sandbox::new();
    here.write("wrong.csv", "file,moves\npuzzle.txt,7\n");
    for command in ["check puzzle.txt AN", "batch puzzle.txt --expect wrong.csv"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Printed::from(here.command(command).stdout(writer).spawn().unwrap()).exits(1);
    }
}

#[test]
fn expecting_nothing_that_was_run_fails() {
    let here = Sandbox::new();
    here.write("other.csv", "file,moves\nother.txt,7\n");
    here.run("batch puzzle.txt --expect other.csv").exits(1).warns("nothing was checked");
}

#[test]
fn json_is_a_line_for_each_row_and_for_bad_input_too() {
    let here = Sandbox::new();
    let status =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["status"].clone();
    let printed = here.write("bad.txt", "3 3 robot").run("batch . --format json").exits(1).out;
    assert_eq!(Vec::from_iter(printed.lines().map(status)), ["error", "solved", "solved"]);
    for command in ["bad.txt", "absent.txt", "maze bad.txt 5 2 0 1"] {
        assert_eq!(status(&here.run(&format!("{command} --format json")).exits(1).out), "error");
    }
    here.run("batch puzzle.txt --format table").exits(0).prints("file        answer");
}

#[test]
fn a_row_that_has_given_way_replaces_its_own_output_and_that_can_be_checked() {
    let here = Sandbox::new();
    here.ok("generate puzzle --size 20 --robots 10 --goals 10 --out in");
    here.write("in/z.txt", "3 3 robot A 1 1 goal A 1 3");
    here.run("batch in --solutions out --csv r.csv --threads 1 --time-limit 4100ms").exits(3);
    let (hard, best) = ("in/puzzle-20x20-r10-g10-s1-00000.txt", &here.rows("r.csv")[0]["solution"]);
    let printed = here.read(format!("out/{hard}"));
    assert!(printed.starts_with("gave up: the time limit") && printed.contains(best), "{printed}");
    let length = best.split(' ').count();
    let checked = here.run(&format!("check {hard} --from out/{hard} --time-limit 50ms"));
    checked.prints(&format!("{length} moves"));
}
