//! Paths, patterns and summaries that move between systems.

use crate::sandbox::{PUZZLE, Printed, Sandbox, cells, rows};

#[test]
fn a_summary_from_windows_is_resumed() {
    let here = Sandbox::new();
    here.write("in/deep/a.txt", PUZZLE).write("in/b.txt", PUZZLE).ok("batch in --csv r.csv");
    let written = here.read("r.csv");
    assert_eq!(cells(&rows(&written), "file"), ["in/b.txt", "in/deep/a.txt"]);
    here.write("r.csv", written.replace('/', r"\"));
    here.run("batch in/deep --csv r.csv --resume --prune").exits(0).prints("1 row kept");
    here.run("batch in --csv r.csv --resume").exits(0).prints("2 rows kept");
    assert_eq!(here.read("r.csv"), written);
}

#[test]
#[cfg(unix)]
fn a_backslash_in_a_name_is_no_folder() {
    let here = Sandbox::new();
    here.write("in/a/b", PUZZLE).write(r"in/a\b", "2 2 robot A 1 1 goal A 2 2");
    here.ok("batch in --csv r.csv");
    here.run("batch in --csv r.csv --resume").exits(0).prints("2 rows kept");
    assert_eq!(cells(&here.rows("r.csv"), "cost"), ["6", "2"]);
}

#[test]
fn patterns_are_expanded_where_the_shell_has_not() {
    let here = Sandbox::new();
    here.write("in/a.txt", PUZZLE).write("in/b.txt", PUZZLE).write("in/c.dat", PUZZLE);
    let pattern = format!("in{}*.txt", std::path::MAIN_SEPARATOR);
    for command in [format!("batch {pattern}"), pattern] {
        assert_eq!(cells(&rows(&here.ok(&command)), "file"), ["in/a.txt", "in/b.txt"]);
    }
    here.ok("batch in --shard 1/2 --csv shard-1.csv");
    here.ok("batch in --shard 2/2 --csv shard-2.csv");
    here.run("report shard-?.csv").exits(0).prints("3 rows");
    here.run("batch in/*.none").exits(1).warns("in/*.none");
}

#[test]
fn a_summary_that_cannot_be_replaced_is_kept_beside_it() {
    let here = Sandbox::new();
    here.write_hopeless("z.txt").write("r.1.csv", "taken");
    let batch = here.spawn("batch puzzle.txt z.txt --csv r.csv --time-limit 2s --threads 1");
    here.await_lines("r.csv", 2);
    // A spreadsheet lets others read and write the file, but not replace it.
    #[cfg(windows)]
    let _spreadsheet = {
        use std::os::windows::fs::OpenOptionsExt;
        std::fs::OpenOptions::new().read(true).share_mode(3).open(here.path("r.csv")).unwrap()
    };
    #[cfg(unix)]
    {
        std::fs::remove_file(here.path("r.csv")).unwrap();
        here.write("r.csv/in-the-way", "");
    }
    Printed::from(batch).exits(1).warns("all the rows are in").warns("r.2.csv");
    assert_eq!(cells(&here.rows("r.2.csv"), "status"), ["solved", "time_limit"]);
    assert_eq!(here.read("r.1.csv"), "taken");
}

#[test]
fn another_program_is_run_by_its_native_path() {
    let here = Sandbox::new();
    let program = format!("\"{}\" solve {{}}", crate::sandbox::binary());
    let batch = here.command("batch puzzle.txt").args(["--run", &program]).spawn().unwrap();
    assert_eq!(cells(&rows(&Printed::from(batch).exits(0).out), "status cost"), ["solved|6"]);
}
