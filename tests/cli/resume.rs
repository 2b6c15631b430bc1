//! `ricochet batch --resume`, after kills, edits and spreadsheets.

use crate::sandbox::{PUZZLE, Row, Sandbox, cells, rows};

#[test]
fn every_finished_row_survives_real_kills() {
    let here = Sandbox::new();
    here.ok("generate deal --count 600 --out deals");
    let batch = "batch deals --csv r.csv --resume";
    let mut finished: Vec<Row> = Vec::new();
    for lines in [1, 20, 150, 300, 590] {
        let mut child = here.spawn(batch);
        here.await_lines("r.csv", lines);
        child.kill().unwrap();
        child.wait().unwrap();
        let text = here.read("r.csv");
        let now = rows(&text[..text.rfind('\n').unwrap()]);
        // A row that was solved again would have another time.
        assert!(finished.iter().all(|row| now.contains(row)));
        finished = now;
    }
    here.ok(batch);
    let all = here.rows("r.csv");
    assert!(finished.iter().all(|row| all.contains(row)));
    assert_eq!(cells(&all, "file cost"), cells(&rows(&here.ok("batch deals")), "file cost"));
}

#[test]
fn a_line_cut_off_anywhere_is_solved_again() {
    let here = Sandbox::new();
    here.ok("batch . --csv r.csv");
    let whole = here.read("r.csv");
    for end in (whole.trim_end().rfind('\n').unwrap() + 1..whole.rfind("side,").unwrap()).step_by(9)
    {
        here.write("r.csv", &whole[..end])
            .run("batch . --csv r.csv --resume")
            .exits(0)
            .prints("1 row kept");
        assert_eq!(cells(&here.rows("r.csv"), "cost"), ["5", "6"]);
    }
}

#[test]
fn changed_and_mended_inputs_are_solved_again() {
    let here = Sandbox::new();
    here.write("bad.txt", "3 3 robot").run("batch . --csv r.csv").exits(1);
    here.write("bad.txt", PUZZLE).write("puzzle.txt", "2 2 robot A 1 1 goal A 2 2");
    here.run("batch . --csv r.csv --resume").exits(0).prints("1 row kept");
    assert_eq!(cells(&here.rows("r.csv"), "cost"), ["6", "5", "2"]);
}

#[test]
fn a_row_at_a_limit_waits_for_a_larger_one_or_for_retry() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt");
    let run = |flags: &str| {
        here.run(&format!("batch hard.txt --csv r.csv --resume --time-limit {flags}")).exits(3);
        here.rows("r.csv")
    };
    let first = run("40ms");
    assert_eq!((run("40ms"), run("20ms")), (first.clone(), first.clone()));
    assert_ne!(run("40ms --retry"), first);
    assert_eq!(cells(&run("50ms"), "status time_limit_seconds"), ["time_limit|0.05"]);
}

#[test]
fn a_summary_that_a_spreadsheet_saved_is_resumed() {
    let here = Sandbox::new();
    here.ok("batch . --csv r.csv --adobe-cost 0.5");
    let saved =
        here.read("r.csv").replace(',', ";").replace(";0.0", ";0,0").replace(";3.5;", ";3,5;");
    here.write("r.csv", format!("\u{feff}{};;;\r\n", saved.replace('\n', "\r\n")));
    here.run("batch . --csv r.csv --adobe-cost 0.5 --resume").exits(0).prints("2 rows kept");
    assert_eq!(cells(&here.rows("r.csv"), "cost"), ["3.5", "6"]);
}

#[test]
fn rows_match_however_the_path_is_spelt() {
    let here = Sandbox::new();
    here.ok("batch . --csv r.csv");
    here.run("batch puzzle.txt --csv r.csv --resume")
        .prints("1 row kept")
        .prints("1 other row left");
    assert_eq!(here.rows("r.csv").len(), 2);
}

#[test]
#[cfg(unix)]
fn odd_file_names_stay_text_and_still_match() {
    let here = Sandbox::new();
    let names = ["=1+1", "a,b \"c\"", "x|y<b>&", "лабиринт", "two\nlines"];
    let batch = || {
        let mut command = here.command("batch --csv r.csv --resume");
        crate::sandbox::Printed::from(command.args(names).spawn().unwrap()).exits(0)
    };
    names.iter().for_each(|name| _ = here.write(name, PUZZLE));
    batch();
    batch().prints("5 rows kept");
    let expected = ["./=1+1", "a,b \"c\"", "two\nlines", "x|y<b>&", "лабиринт"];
    assert_eq!(cells(&here.rows("r.csv"), "file"), expected);
    here.run("report r.csv").exits(0).prints(r"x\|y&lt;b&gt;&amp;");
}

#[test]
fn a_summary_of_the_first_release_opens_whole() {
    let here = Sandbox::new();
    here.ok("report ~/tests/stored/summary.csv --csv again.csv");
    let stored = rows(include_str!("../stored/summary.csv"));
    assert_eq!(here.rows("again.csv").len(), stored.len());
    for (old, new) in stored.iter().zip(here.rows("again.csv")) {
        old.iter().for_each(|(column, cell)| assert_eq!(*cell, new[column]));
    }
    let hashes = cells(&rows(&here.ok("batch maze.txt")), "input_hash");
    assert!(here.read("again.csv").contains(&hashes[0]));
}
