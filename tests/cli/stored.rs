//! What each release has written opens whole. The files in `tests/stored` are those releases' own output.

use crate::sandbox::{Sandbox, cells, project, rows};

fn stored(name: &str) -> String {
    std::fs::read_to_string(project(&format!("tests/stored/{name}"))).unwrap()
}

#[test]
fn every_cell_of_an_earlier_summary_is_kept() {
    for version in ["0.1.0", "0.2.0", "0.3.0"] {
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
    for version in ["0.2.0", "0.3.0"] {
        let here = Sandbox::new();
        for input in project("tests/stored/inputs").read_dir().unwrap() {
            let name = format!("inputs/{}", input.unwrap().file_name().display());
            here.write(&name, stored(&name));
        }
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
    here.run("report ~/tests/stored/0.3.0/trace.csv --plot bounds.svg").exits(0).prints("hard.txt");
    assert!(here.read("bounds.svg").contains("hard.txt"));
}
