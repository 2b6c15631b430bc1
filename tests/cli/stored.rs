//! What each release has written opens whole. The files in `tests/stored` are those releases' own output.

use crate::sandbox::{Sandbox, cells, project, rows};

fn stored(name: &str) -> String {
    std::fs::read_to_string(project(&format!("tests/stored/{name}"))).unwrap()
}

fn with_inputs() -> Sandbox {
    let here = Sandbox::new();
    for input in project("tests/stored/inputs").read_dir().unwrap() {
        let name = format!("inputs/{}", input.unwrap().file_name().display());
        here.write(&name, stored(&name));
    }
    here
}

#[test]
fn every_cell_of_an_earlier_summary_is_kept() {
    for version in ["0.1.0", "0.2.0", "0.3.0", "0.4.0"] {
        let here = Sandbox::new();
        let summary = stored(&format!("{version}/summary.csv"));
        here.write("old.csv", &summary).ok("report old.csv --csv again.csv");
        assert_eq!(here.rows("again.csv").len(), rows(&summary).len());
        for (old, new) in rows(&summary).iter().zip(here.rows("again.csv")) {
            old.iter().for_each(|(column, cell)| assert_eq!(*cell, new[column], "{version}"));
        }
    }
}

#[test]
fn a_file_has_the_fingerprint_that_the_first_release_gave_it() {
    let hashes = cells(&rows(&Sandbox::new().ok("batch maze.txt")), "input_hash");
    assert!(stored("0.1.0/summary.csv").contains(&hashes[0]));
}

#[test]
fn an_earlier_summary_is_resumed_without_solving_its_rows_again() {
    for version in ["0.2.0", "0.3.0", "0.4.0"] {
        let here = with_inputs();
        let summary = stored(&format!("{version}/summary.csv"));
        here.write("s.csv", &summary).run("batch inputs --csv s.csv --resume --time-limit 100ms");
        let answered = |rows: &[_]| {
            let mut rows = cells(rows, "status file query cost seconds version");
            rows.retain(|row| !row.starts_with("error"));
            rows
        };
        assert_eq!(answered(&here.rows("s.csv")), answered(&rows(&summary)), "{version}");
    }
}

#[test]
fn an_earlier_trace_is_reported_and_drawn() {
    let here = Sandbox::new();
    for version in ["0.3.0", "0.4.0"] {
        let report = format!("report ~/tests/stored/{version}/trace.csv --plot bounds.svg");
        here.run(&report).exits(0).prints("hard.txt");
        assert!(here.read("bounds.svg").contains("hard.txt"));
    }
}

#[test]
fn no_newer_column_of_ours_takes_over_one_of_the_users() {
    for (version, title) in
        [("0.2.0", "density"), ("0.3.0", "solver"), ("0.3.0", "Solver"), ("0.4.0", "verdict")]
    {
        let here = with_inputs();
        let summary = stored(&format!("{version}/summary.csv"));
        let own = |(number, line)| format!("{line},{}\n", if number == 0 { title } else { "mine" });
        here.write("s.csv", summary.lines().enumerate().map(own).collect::<String>());
        for _ in 0..2 {
            here.run("batch inputs --csv s.csv --resume --time-limit 100ms");
            let text = here.read("s.csv");
            assert!(text.lines().next().unwrap().ends_with(&format!(",verdict,{title}")), "{text}");
            assert!(text.lines().skip(1).all(|line| line.ends_with(",ricochet,,,mine")), "{text}");
            assert_eq!(text.lines().count(), summary.lines().count());
        }
    }
}

#[test]
fn a_picture_that_an_earlier_release_read_is_solved_again() {
    let here = Sandbox::new().with("squares.png");
    here.ok("batch squares.png --csv s.csv");
    let (right, query) =
        (cells(&here.rows("s.csv"), "query cost"), here.rows("s.csv")[0]["query"].clone());
    for misread in [&*query, "5 2 0 77"] {
        let old =
            here.read("s.csv").replace(env!("CARGO_PKG_VERSION"), "0.4.0").replace(&query, misread);
        here.write("s.csv", old.replace(",solved,24,", ",solved,262,"))
            .ok("batch squares.png --csv s.csv --resume");
        assert_eq!(cells(&here.rows("s.csv"), "query cost"), right);
        assert!(here.read("s.csv.bak").contains(",solved,262,"));
    }
}
