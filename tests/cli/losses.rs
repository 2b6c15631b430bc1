//! Nothing of the user's is lost: no row, no column, no word.

use crate::sandbox::{PUZZLE, Sandbox, cells};

/// Adds cells to the end of each line.
fn annotate(here: &Sandbox, name: &str, endings: &[&[u8]]) {
    let text = here.read(name);
    let lines =
        text.lines().zip(endings).map(|(line, end)| [line.as_bytes(), b",", end, b"\n"].concat());
    here.write(name, lines.collect::<Vec<_>>().concat());
}

fn listing(here: &Sandbox) -> Vec<String> {
    let entries = std::fs::read_dir(here.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_users_own_columns_stay_as_long_as_their_rows() {
    let here = Sandbox::new();
    here.ok("batch maze.txt puzzle.txt --csv r.csv");
    annotate(&here, "r.csv", &[b"My Note,method,Status", b"=1+1,by hand,seen", b"\"a, b\",-3,"]);
    here.write("puzzle.txt", "2 2 robot A 1 1 goal A 2 2").write("z.txt", PUZZLE);
    here.run("batch maze.txt puzzle.txt z.txt --csv r.csv --resume").exits(0).prints("1 row kept");
    here.run("report r.csv --csv all.csv").exits(0).prints("3 rows");
    here.ok("batch maze.txt puzzle.txt z.txt --csv plain.csv");
    here.ok("report plain.csv --csv all.csv");
    for name in ["r.csv", "all.csv"] {
        let rows = here.rows(name);
        assert_eq!(cells(&rows, "cost method Status"), ["5|by hand|seen", "2|-3|", "6||"]);
        assert_eq!([&rows[0]["My Note"], &rows[1]["My Note"]], ["=1+1", "a, b"]);
    }
    here.write("puzzle.txt", "2 2 robot").run("batch puzzle.txt --csv r.csv --resume").exits(1);
    assert_eq!(cells(&here.rows("r.csv"), "status method")[1], "error|-3");
}

#[test]
fn cells_without_a_title_or_in_another_encoding_stay_too() {
    let here = Sandbox::new();
    here.ok("batch maze.txt puzzle.txt --csv r.csv");
    annotate(&here, "r.csv", &[b"x,x", b"1,caf\xe9", b",2,aside"]);
    here.ok("batch maze.txt puzzle.txt --csv r.csv --resume");
    let text = std::fs::read(here.path("r.csv")).unwrap().escape_ascii().to_string();
    for ending in [r",x,x,\n", r",1,caf\xe9,\n", r",,2,aside\n"] {
        assert!(text.contains(ending), "{text}");
    }
}

#[test]
fn a_note_keeps_its_place_when_the_column_before_it_is_empty() {
    let here = Sandbox::new();
    here.ok("batch maze.txt puzzle.txt --csv r.csv");
    annotate(&here, "r.csv", &[b",", b",note", b","]);
    let before = here.read("r.csv");
    here.ok("batch puzzle.txt --csv r.csv --resume");
    assert_eq!(here.read("r.csv"), before);
}

#[test]
fn a_total_is_no_row_and_an_open_quote_swallows_none() {
    let here = Sandbox::new();
    here.ok("batch maze.txt puzzle.txt --csv r.csv");
    let rows = here.read("r.csv");
    here.write("total.csv", format!("{rows}Count,,,solved,2{}\n", ",".repeat(39)));
    here.run("report total.csv").exits(0).prints("2 rows");
    here.write("quote.csv", rows.replacen("\npuzzle.txt", "\n\"to do\npuzzle.txt", 1));
    here.run("batch puzzle.txt --csv quote.csv --resume").exits(1).warns("a quote is not closed");
}

#[test]
fn a_list_counts_beside_any_name_of_its_maze_and_its_error_goes_once_that_is_there() {
    let here = Sandbox::new();
    here.write("in/late.queries", "5 2 0 1\n").write("in/p.txt", PUZZLE);
    here.run("batch in --csv r.csv").exits(1);
    here.write("in/late.txt", here.read("maze.txt")).ok("batch in --csv r.csv --resume");
    assert_eq!(
        cells(&here.rows("r.csv"), "file status"),
        ["in/late.txt|solved", "in/p.txt|solved"]
    );

    std::fs::remove_file(here.path("in/late.txt")).unwrap();
    std::fs::hard_link(here.path("maze.txt"), here.path("in/late.txt")).unwrap();
    #[cfg(unix)]
    here.run("batch maze.txt in/late.txt").exits(0).prints("5 2 0 1");
}

#[test]
fn no_run_destroys_the_only_copy_of_a_row() {
    let here = Sandbox::new();
    for _ in 0..4 {
        here.ok("batch maze.txt puzzle.txt --csv night.csv");
    }
    assert_eq!(listing(&here), ["maze.txt", "night.csv", "night.csv.bak", "puzzle.txt"]);
    let night = here.read("night.csv");
    for _ in 0..4 {
        here.run("batch maze.txt --csv night.csv").exits(0).prints("kept as night.csv.bak");
    }
    assert_eq!(here.read("night.csv.1.bak"), night);
    assert!(!here.path("night.csv.2.bak").exists());
}

#[test]
fn a_table_is_replaced_only_by_its_own_kind() {
    let here = Sandbox::new();
    here.write("mine.csv", "file,method,verdict,status\na,by hand,good,done\n");
    for command in [
        "puzzle.txt --trace",
        "batch puzzle.txt --trace",
        "batch puzzle.txt --csv",
        "check puzzle.txt AN --csv",
    ] {
        here.run(&format!("{command} mine.csv")).exits(1).warns("left as it is");
    }
    here.run("check puzzle.txt AN --csv grades.csv").exits(1);
    annotate(&here, "grades.csv", &[b"mark", b"F"]);
    here.run("check puzzle.txt AN --csv grades.csv").warns("left as it is");
}

#[test]
fn a_printed_answer_is_replaced_only_if_a_run_wrote_it() {
    let here = Sandbox::new();
    for flags in ["--moves-only", "--moves-only", ""] {
        here.ok(&format!("batch puzzle.txt --solutions out {flags}"));
    }
    let edited = here.read("out/puzzle.txt") + "My own words.\n";
    here.write("out/puzzle.txt", &edited).run("batch puzzle.txt --solutions out").exits(1);
    assert_eq!(here.read("out/puzzle.txt"), edited);
    // The list of an earlier release says nothing of the files' contents.
    here.write("out/.ricochet-stamps", "1f\n").ok("batch puzzle.txt --solutions out");
    assert_eq!(here.read("out/puzzle.txt.1.bak"), edited);
}

#[test]
fn markers_in_code_are_no_markers() {
    let here = Sandbox::new().with("fence.md");
    let fenced = here.read("fence.md");
    here.ok("batch puzzle.txt --csv r.csv");
    here.run("report r.csv --update fence.md").exits(1).warns("left as it is");
    let opening = format!("{fenced}\n~~~\n```\n~~~\n\n<!-- ricochet -->\n");
    here.write("fence.md", format!("{opening}old\n<!-- /ricochet -->\nThe end.\n"));
    for _ in 0..2 {
        here.ok("report r.csv --update fence.md");
        let text = here.read("fence.md");
        assert!(
            text.starts_with(&format!("{opening}| Input")) && text.ends_with("-->\nThe end.\n"),
            "{text}"
        );
    }
}

#[test]
fn a_table_renders_below_html_and_no_marker_in_it_counts_as_one() {
    let here = Sandbox::new();
    here.ok("batch puzzle.txt --csv r.csv");
    let markers = "<!-- ricochet -->\nmine\n<!-- /ricochet -->\n";
    for [opening, closing] in
        [["<pre>", "</pre>"], ["<div><PRE lang=x>\n", "</PRE></div>"], ["a <code>\n", "</code>"]]
    {
        here.write("R.md", format!("{opening}\n{markers}{closing}\n"));
        here.run("report r.csv --update R.md").exits(1).warns("left as it is");
    }
    for text in [
        format!("<details>\n{markers}</details>\n"),
        format!("- item\n\n  {}", markers.replace('\n', "\n  ")),
    ] {
        here.write("R.md", text).ok("report r.csv --update R.md");
        let updated = here.read("R.md");
        let mut events =
            pulldown_cmark::Parser::new_ext(&updated, pulldown_cmark::Options::ENABLE_TABLES);
        assert!(
            events.any(|it| matches!(
                it,
                pulldown_cmark::Event::Start(pulldown_cmark::Tag::Table(_))
            )),
            "{updated}"
        );
        here.ok("report r.csv --update R.md");
        assert_eq!(here.read("R.md"), updated);
    }
}

#[test]
fn what_a_power_cut_leaves_is_backed_up_and_solved_again() {
    let here = Sandbox::new();
    here.ok("batch maze.txt puzzle.txt --csv r.csv");
    let whole = here.read("r.csv");
    let nuls = "\0".repeat(5000);
    let last = whole.rfind("puzzle.txt").unwrap();
    for damaged in [
        nuls.clone(),
        whole.clone() + &nuls,
        format!("{}\"{nuls}{}", &whole[..last], &whole[last + 3..]),
    ] {
        here.write("r.csv", &damaged).ok("batch maze.txt puzzle.txt --csv r.csv --resume");
        assert_eq!(cells(&here.rows("r.csv"), "file cost"), ["maze.txt|5", "puzzle.txt|6"]);
        assert_eq!(here.read("r.csv.bak"), damaged);
    }
}

#[test]
fn a_kill_keeps_the_bounds_and_the_best_solution_of_a_running_search() {
    let here = Sandbox::new();
    here.write("p", here.ok("generate puzzle --size 16 --robots 8 --goals 7"));
    let mut batch = here.spawn("batch p --csv r.csv --memory-limit 1GiB --keep-going");
    let has_solution = || here.rows("r.csv").iter().any(|row| !row["solution"].is_empty());
    for lines in 2.. {
        here.await_lines("r.csv", lines);
        if has_solution() {
            break;
        }
    }
    batch.kill().and_then(|()| batch.wait()).unwrap();
    let saved = here.rows("r.csv").pop().unwrap();
    here.run("batch p --csv r.csv --resume --memory-limit 100KiB").exits(3);
    let columns = "lower_bound upper_bound solution";
    assert_eq!(cells(&here.rows("r.csv"), columns), cells(std::slice::from_ref(&saved), columns));
    here.run(&format!("check p {} --time-limit 1ms", saved["solution"])).prints("valid");
}

#[test]
#[cfg(unix)]
fn a_backup_is_as_private_as_its_summary() {
    use std::os::unix::fs::PermissionsExt;
    let here = Sandbox::new();
    for _ in 0..2 {
        here.ok("batch puzzle.txt --csv r.csv");
    }
    std::fs::set_permissions(here.path("r.csv"), PermissionsExt::from_mode(0o600)).unwrap();
    here.ok("batch puzzle.txt --csv r.csv");
    for name in ["r.csv", "r.csv.bak"] {
        assert_eq!(here.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_no_hidden_files() {
    let here = Sandbox::new();
    let report = here.pipe_named("fifo").spawn("report fifo --csv all.csv");
    // This returns once the report has its lock, and waits for the rows.
    let _writer = std::fs::File::create(here.path("fifo")).unwrap();
    assert!(listing(&here)[0].starts_with('.'));
    std::process::Command::new("kill").arg(report.id().to_string()).status().unwrap();
    crate::sandbox::Printed::from(report).exits(130);
    assert_eq!(listing(&here), ["fifo", "maze.txt", "puzzle.txt"]);
}
