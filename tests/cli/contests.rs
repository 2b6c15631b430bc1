//! Several programs or numbers of threads in one run, and the sweeps that skip what is hopeless.

use crate::sandbox::{Printed, Sandbox, binary, cells};

fn run(here: &Sandbox, arguments: &str, more: &[&str]) -> Printed {
    here.command(arguments).args(more).spawn().unwrap().into()
}

#[test]
fn programs_take_turns_and_each_name_goes_with_its_run() {
    let here = Sandbox::new();
    here.write("right", here.ok("solve puzzle.txt --format moves"));
    here.write("s.sh", "printf $1 >>order; [ $1 = b ] && echo AN AN || cat right");
    let programs = [
        "--run",
        "sh s.sh a {}",
        "--name",
        "A*",
        "--run",
        "sh s.sh b {}",
        "--run",
        "sh s.sh c {}",
        "--name",
        "C",
    ];
    run(&here, "batch puzzle.txt --csv r.csv --repeat 3 --solutions out", &programs).exits(1);
    assert_eq!(here.read("order"), "abccaac");
    let rows = here.rows("r.csv");
    assert_eq!(
        cells(&rows, "solver status verdict runs"),
        ["A*|solved|correct|3", "sh|error|wrong|", "C|solved|correct|3"]
    );
    assert!(
        rows[1]["message"].ends_with("; A stands at row 1, column 3, with a wall in its way"),
        "{rows:?}"
    );
    assert_eq!(
        [here.read("out/sh_s.sh_b/puzzle.txt"), here.read("out/C/puzzle.txt")],
        ["AN AN\n".into(), here.read("right")]
    );
    run(&here, "batch puzzle.txt --name x --name y", &["--run", "cat {}"]).exits(2);
}

#[test]
fn a_new_command_under_a_name_replaces_that_solvers_rows() {
    let here = Sandbox::new();
    here.write("right", here.ok("solve puzzle.txt --format moves"));
    for (command, verdict) in [("sh -c 'echo AN' {}", "wrong"), ("sh -c 'cat right' {}", "correct")]
    {
        run(&here, "batch puzzle.txt --csv r.csv --resume --name mine", &["--run", command]);
        assert_eq!(cells(&here.rows("r.csv"), "verdict"), [verdict]);
    }
    assert_eq!(cells(&here.rows("r.csv.bak"), "verdict")[0], "wrong");
}

#[test]
fn a_command_is_told_the_query_or_the_flags() {
    let here = Sandbox::new();
    here.write("maze.queries", "5 2 0 2\n1 inf 0 last\n");
    let solver = format!("'{}' maze {{}} {{brick}} {{adobe}} {{start}} {{end}}", binary());
    run(&here, "batch maze.txt --csv r.csv", &["--run", &solver]).exits(0);
    assert_eq!(cells(&here.rows("r.csv"), "verdict"), ["correct", "correct"]);
    run(&here, "batch maze.txt", &["--run", "cat {}"]).exits(1).warns("needs {brick}");
    run(&here, "batch puzzle.txt", &["--run", &solver]).exits(1).warns("this is no maze");

    here.write("s.sh", format!("echo $# $* >told; exec '{}' \"$@\"", binary()));
    run(&here, "batch puzzle.txt -max_moves 10 -all_solutions", &["--run", "sh s.sh {} {flags}"])
        .exits(0);
    assert_eq!(here.read("told"), "4 puzzle.txt -max_moves 10 -all_solutions\n");
    run(&here, "batch puzzle.txt", &["--run", "sh s.sh {} {flags}"]).exits(0);
    assert_eq!(here.read("told"), "1 puzzle.txt\n");
}

#[test]
fn a_program_may_end_normally_with_another_code() {
    let here = Sandbox::new();
    here.write("right", here.ok("solve puzzle.txt --format moves"))
        .write("s.sh", "cat right; exit 30");
    run(&here, "batch puzzle.txt --ok-exit 10,20", &["--run", "sh s.sh {}"]).exits(1);
    run(&here, "batch puzzle.txt --ok-exit 10,30", &["--run", "sh s.sh {}"]).exits(0);
}

#[test]
fn each_number_of_threads_has_its_row_and_is_no_more_than_the_cores() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let here = Sandbox::new();
    here.ok("batch puzzle.txt --csv r.csv --threads 1 --one-at-a-time");
    let first = here.rows("r.csv");
    here.run("batch puzzle.txt --csv r.csv --threads 1,1000,1024 --resume")
        .exits(0)
        .prints("1 row kept");
    let rows = here.rows("r.csv");
    assert_eq!(rows[0], first[0]);
    assert_eq!(rows.len(), cores.min(2));
    assert_eq!(cells(&rows, "threads mode").pop().unwrap(), format!("{cores}|one_at_a_time"));
    // Only a run that times its threads wants rows of its own.
    here.ok("batch puzzle.txt --csv one.csv --threads 1");
    here.run("batch puzzle.txt --csv one.csv --threads 2 --resume").prints("1 row kept");
    here.run("solve puzzle.txt --threads 1,2").exits(2);
}

#[test]
fn larger_boards_are_skipped_once_no_smaller_one_of_their_kind_is_answered() {
    let here = Sandbox::new();
    for (side, robots) in [(4, 1), (8, 1), (16, 1), (100, 1), (8, 2), (16, 2)] {
        let other = if robots == 2 { "robot B 1 2" } else { "" };
        here.write(
            &format!("in/{side}-{robots}"),
            format!("{side} {side} robot A 1 1 {other} goal A {side} 1"),
        );
    }
    here.write("s.sh", "case $1 in in/8-1 | in/16-1) sleep 600 ;; esac; echo AS");
    let sweep = "batch in --csv r.csv --resume --time-limit 2s --skip-larger";
    for _ in 0..2 {
        run(&here, sweep, &["--run", "sh s.sh {}"]).exits(3);
        assert_eq!(
            cells(&here.rows("r.csv"), "file status"),
            [
                "in/100-1|skipped",
                "in/16-1|skipped",
                "in/16-2|solved",
                "in/4-1|solved",
                "in/8-1|time_limit",
                "in/8-2|solved"
            ]
        );
    }
    here.run("report r.csv --by size,robots")
        .prints("| 100×100 | skipped |  |")
        .prints("| 1 robot | 4×4 (1/1) |\n| 2 robots | ≥ 16×16 (1/1) |");
    here.run("batch in --skip-larger").exits(2);
}
