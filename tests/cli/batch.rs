//! `ricochet batch`: finding inputs, the summary, and the outputs.

use crate::sandbox::{MAZE, PUZZLE, Sandbox, cells, rows};

#[test]
fn the_examples_have_their_known_answers() {
    let here = Sandbox::new();
    here.run("batch ~/puzzles ~/mazes --csv all.csv --expect ~/tests/stored/0.1.0/summary.csv")
        .exits(0)
        .prints("38 confirmed, 0 contradicted, 1 not listed\n");
}

#[test]
fn the_summary_has_the_documented_columns() {
    let header = "file,kind,query,status,cost,lower_bound,upper_bound,solutions,solution,rows,cols,\
        robots,goals,states,parse_seconds,seconds,runs,min_seconds,max_seconds,time_limit_seconds,\
        memory_limit_bytes,input_hash,peak_bytes,version,threads,mode,message,shard,inputs,\
        scenario,scenario_line,start_x,start_y,goal_x,goal_y,published_length,cpu_seconds,density,keep_going,solver,program_hash,verdict";
    let printed = Sandbox::new().run("batch . --count").exits(0).warns("2 solved");
    assert_eq!(printed.out.lines().next(), Some(header));
    assert_eq!(
        cells(&rows(&printed.out), "file kind query cost solutions robots mode"),
        [
            "./maze.txt|maze|5 2 0 last count|5|1||side_by_side",
            "./puzzle.txt|robots|count|6|24|3|side_by_side"
        ]
    );
    assert!(!printed.err.contains(['\x1b', '\r']));
}

#[test]
fn a_bad_file_or_query_spoils_its_own_row_only() {
    let here = Sandbox::new();
    here.write("bad.txt", "3 3\nrobot A 9 9").write("maze.queries", "5 2 0 2\n5 x 0 2\n5 2 0 77");
    here.run("batch . --csv r.csv").exits(1).warns("bad.txt: line 2");
    let rows = here.rows("r.csv");
    assert_eq!(cells(&rows, "status cost"), ["error|", "solved|6", "error|", "error|", "solved|6"]);
    for (row, line) in [(0, "line 2"), (2, "line 3"), (3, "line 2")] {
        assert!(rows[row]["message"].contains(line), "{:?}", rows[row]);
    }
}

#[test]
fn an_empty_file_of_queries_is_an_error() {
    for name in ["maze.queries", "maze.txt.scen"] {
        Sandbox::new().write(name, "").run("batch maze.txt").exits(1).warns(name);
    }
}

#[test]
fn files_are_skipped_by_name_and_named() {
    let here = Sandbox::new();
    here.write("README", "words").write(".hidden", "").write("picture.PNG", "").write("a.py", "");
    here.run("batch . --csv summary --solutions out")
        .exits(0)
        .prints("1 file skipped as the run's own: ./out")
        .prints("4 files skipped by name: ./.hidden, ./README, ./a.py, ./picture.PNG");
    assert_eq!(here.rows("summary").len(), 2);
}

#[test]
fn queries_come_from_the_flag_then_the_companion_then_the_costs() {
    let here = Sandbox::new();
    let answers =
        |flags: &str| cells(&rows(&here.ok(&format!("batch maze.txt {flags}"))), "query cost");
    assert_eq!(answers("--brick-cost 1 --adobe-cost inf --start 2 --end 0"), ["1 inf 2 0|3"]);
    here.write("maze.queries", "5 2 0 2\n5 2 0 2\n").write("other", "0 0 0 2\n");
    assert_eq!(answers(""), ["5 2 0 2|6", "5 2 0 2 #2|6"]);
    assert_eq!(answers("--queries other"), ["0 0 0 2|2"]);
}

#[test]
fn solutions_mirror_the_tree_with_what_the_commands_print() {
    let here = Sandbox::new();
    here.write("in/a/p.txt", PUZZLE)
        .write("in/m.txt", MAZE)
        .write("in/m.queries", "\n1 2 0 2\n5 2 0 2");
    here.ok("batch in --solutions out --all-solutions");
    assert_eq!(here.read("out/in/a/p.txt"), here.ok("puzzle.txt --all-solutions"));
    assert_eq!(here.read("out/in/m.txt/3.txt"), here.ok("maze maze.txt 5 2 0 2 --all-solutions"));
    here.ok("batch in/a --solutions maps --visualize");
    assert_eq!(here.read("maps/in/a/p.txt"), here.ok("puzzle.txt --visualize"));
}

#[test]
fn an_old_summary_is_kept_as_a_backup() {
    let here = Sandbox::new();
    here.ok("batch maze.txt --csv r.csv");
    let old = here.read("r.csv");
    here.ok("batch puzzle.txt --csv r.csv");
    assert_eq!(here.read("r.csv.bak"), old);
}

#[test]
fn an_unwritable_path_is_found_before_the_work_starts() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt");
    here.run("batch hard.txt --csv nowhere/r.csv").exits(1).warns("nowhere/r.csv");
    here.run("batch hard.txt --solutions maze.txt/out").exits(1).warns("maze.txt/out");
}

#[test]
#[cfg(unix)]
fn each_file_is_found_once() {
    let here = Sandbox::new();
    here.write("in/deep/p.txt", PUZZLE);
    std::os::unix::fs::symlink("..", here.path("in/deep/loop")).unwrap();
    std::os::unix::fs::symlink("deep/p.txt", here.path("in/alias.txt")).unwrap();
    std::fs::hard_link(here.path("in/deep/p.txt"), here.path("in/twin.txt")).unwrap();
    let found = rows(&here.ok("batch in ./in/deep in/deep/../deep/p.txt"));
    assert_eq!(cells(&found, "file"), ["in/deep/p.txt"]);
}

#[test]
fn a_contradicted_answer_fails_the_run() {
    let here = Sandbox::new();
    here.write("right.csv", "file,moves,solutions\npuzzle.txt,6,24\n");
    here.run("batch . --count --expect right.csv").exits(0).warns("1 confirmed, 0 contradicted");
    for wrong in ["7,24", "6,25", "none,"] {
        here.write("wrong.csv", format!("file,moves,solutions\npuzzle.txt,{wrong}\n"));
        here.run("batch . --count --expect wrong.csv").exits(1).warns("wrong answer: ./puzzle.txt");
    }
}

#[test]
fn repeats_record_a_median_within_their_spread() {
    for row in rows(&Sandbox::new().ok("batch . --one-at-a-time --repeat 5")) {
        let times =
            ["min_seconds", "seconds", "max_seconds"].map(|it| row[it].parse::<f64>().unwrap());
        assert!(
            times.is_sorted() && row["runs"] == "5" && row["mode"] == "one_at_a_time",
            "{row:?}"
        );
    }
}

#[test]
fn a_hard_row_keeps_all_its_repeats_while_easy_ones_wait() {
    let here = Sandbox::new();
    here.write("in/a.txt", here.ok("convert ~/puzzles/examples/deal-hard.txt"));
    here.write("in/b.txt", here.read("puzzle.txt"));
    assert_eq!(cells(&rows(&here.ok("batch in --threads 1 --repeat 6")), "runs"), ["6", "6"]);
}

#[test]
fn a_repeated_maze_query_gains_nothing_from_the_runs_before_it() {
    let here = Sandbox::new();
    here.write("m/perfect.txt", here.ok("generate maze --extra-openings 0"));
    here.write("m/perfect.queries", "5 2 0 last\n".repeat(4));
    let alone = here.json("maze m/perfect.txt 5 2 0 last")["states"].to_string();
    assert_eq!(cells(&rows(&here.ok("batch m --repeat 5")), "states"), [&*alone; 4]);
}

#[test]
fn one_thread_gives_the_same_rows_on_every_run_and_more_give_the_same_answers() {
    let here = Sandbox::new();
    here.ok("generate deal --count 40 --out deals");
    let run = |threads, columns| {
        cells(&rows(&here.ok(&format!("batch deals --count --threads {threads}"))), columns)
    };
    assert_eq!(run(1, "solution states"), run(1, "solution states"));
    assert_eq!(run(1, "cost solutions"), run(8, "cost solutions"));
}

#[test]
#[cfg(unix)]
fn the_slurm_script_follows_the_allocation_unless_told_otherwise() {
    let flags = |variables: &str, own: &str| {
        let line = format!(
            "RICOCHET=echo SLURM_ARRAY_TASK_ID=1 SHARDS=2 {variables} bash \"$0\" boards {own}"
        );
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &line])
            .arg(crate::sandbox::project("scripts/slurm-array.sh"))
            .output();
        String::from_utf8(output.unwrap().stdout)
            .unwrap()
            .split_once("boards ")
            .unwrap()
            .1
            .to_owned()
    };
    let exclusive = "SLURM_CPUS_ON_NODE=8 SLURM_MEM_PER_CPU=1000";
    assert_eq!(flags(exclusive, ""), "--threads 8 --progress 60s --memory-limit 6000MiB\n");
    assert_eq!(
        flags(exclusive, "--threads=2 --memory-limit 1GiB"),
        "--threads=2 --memory-limit 1GiB --progress 60s\n"
    );
}
