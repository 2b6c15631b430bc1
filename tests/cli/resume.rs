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
fn a_deal_with_its_barriers_is_another_question() {
    let here = Sandbox::new().with("barriers.ids");
    here.ok("batch barriers.ids --csv r.csv");
    let old = here.read("r.csv").replace(env!("CARGO_PKG_VERSION"), "0.1.0");
    here.ok("batch barriers.ids --csv r.csv --resume --barriers");
    assert_eq!(cells(&here.rows("r.csv"), "query cost"), ["|11", "barriers|2"]);
    // The first release did not say which of the two it had answered.
    here.write("r.csv", old.replace(",11,", ",2,")).ok("batch barriers.ids --csv r.csv --resume");
    assert_eq!(cells(&here.rows("r.csv"), "cost"), ["11"]);
}

#[test]
fn a_printed_answer_follows_its_query_to_another_line() {
    let here = Sandbox::new().with("before.queries after.queries");
    for queries in ["before", "after"] {
        here.ok(&format!(
            "batch maze.txt --queries {queries}.queries --solutions out --csv r.csv --resume"
        ));
    }
    assert_eq!(here.read("out/maze.txt/2.txt"), here.ok("maze.txt 5 2 0 2"));
}

#[test]
fn a_proven_row_outlasts_a_missing_input_and_a_limit() {
    let here = Sandbox::new();
    here.write("p", include_str!("../../puzzles/examples/three-goals.txt"))
        .ok("batch p --csv r.csv");
    let proven = here.read("r.csv");
    here.run("batch p --csv r.csv --resume --solutions out --memory-limit 200KiB");
    assert_eq!(here.read("r.csv"), proven);
    std::fs::remove_file(here.path("p")).unwrap();
    here.run("batch p --csv r.csv --resume").exits(1);
    assert_eq!(here.read("r.csv"), proven);
}

#[test]
fn a_row_goes_on_from_its_bounds() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt");
    let bounds = |flags: &str| {
        here.run(&format!("batch hard.txt --csv r.csv --resume --retry {flags}")).exits(3);
        ["lower_bound", "upper_bound"].map(|it| here.rows("r.csv")[0][it].parse::<u32>().ok())
    };
    let first = bounds("--memory-limit 30MiB");
    assert!(first[0].is_some());
    assert_eq!(bounds("--memory-limit 100KiB"), first);
}

#[test]
fn a_second_run_on_one_summary_is_refused() {
    let here = Sandbox::new();
    here.write_hopeless("z.txt");
    let mut first = here.spawn("batch maze.txt z.txt --csv r.csv --time-limit 60s --threads 1");
    here.await_lines("r.csv", 2);
    let second = here.run("batch puzzle.txt --csv r.csv --resume");
    first.kill().and_then(|()| first.wait()).unwrap();
    second.exits(1).warns("another run");
}
