//! An answer is to the question that the file and the flags ask, and a verdict on one is true.

use crate::sandbox::{PUZZLE, Sandbox, cells, rows};

#[test]
fn a_bend_is_no_ricochet_but_changes_what_is_one() {
    let here = Sandbox::new().with("bend-then-turn.txt bend-then-back.txt");
    assert_eq!(here.ok("bend-then-turn.txt --must-turn --format moves"), "YN YN\n");
    assert_eq!(here.ok("bend-then-turn.txt --must-turn --played YN --format moves"), "YN\n");
    assert_eq!(here.run("bend-then-turn.txt --format moves").exits(0).err, "");
    here.run("check bend-then-back.txt YN YW --must-turn").exits(1).prints("illegal");
}

#[test]
fn a_row_that_an_earlier_release_may_have_got_wrong_is_solved_again() {
    let here = Sandbox::new().with("bend-then-turn.txt no-goal.txt");
    let batch = "batch bend-then-turn.txt puzzle.txt --must-turn --csv r.csv --resume";
    here.ok(batch);
    let old = here.read("r.csv").replace(env!("CARGO_PKG_VERSION"), "0.3.0");
    here.write("r.csv", old.replace("solved,2,", "solved,5,")).run(batch).prints("1 row kept");
    assert_eq!(cells(&here.rows("r.csv"), "cost"), ["2", "6"]);
    here.ok("batch no-goal.txt --visualize A --csv r.csv");
    let old = here.read("r.csv").replace(env!("CARGO_PKG_VERSION"), "0.3.0");
    here.write("r.csv", old.replace("visualize=A,solved,", ",solved,0"));
    here.run("batch no-goal.txt --csv r.csv --resume").exits(1);
    assert_eq!(cells(&here.rows("r.csv"), "status cost"), ["error|"]);
}

#[test]
fn a_solved_row_without_its_number_is_solved_again() {
    let here = Sandbox::new();
    let batch = "batch puzzle.txt --count --csv r.csv --resume";
    here.ok(batch);
    for damaged in ["solved,,,,24,", "solved,6,,,,"] {
        here.write("r.csv", here.read("r.csv").replace("solved,6,,,24,", damaged)).ok(batch);
        assert_eq!(cells(&here.rows("r.csv"), "cost solutions"), ["6|24"]);
    }
}

#[test]
fn a_puzzle_without_a_goal_can_only_be_mapped_or_converted() {
    let here = Sandbox::new().with("no-goal.txt no-robots.txt");
    for command in ["no-goal.txt", "no-robots.txt", "batch no-goal.txt", "check no-goal.txt AE"] {
        here.run(command).exits(1).warns("has no goal");
    }
    here.run("0765 --robot R=1,1").exits(1).warns("--goal red-");
    here.run("no-robots.txt --goal any=1,1").exits(0).prints("no solutions");
    assert_eq!(here.ok("convert no-goal.txt"), here.read("no-goal.txt"));
    assert!(here.json("no-goal.txt --visualize A")["cost"].is_null());
    here.write("map", here.ok("no-goal.txt --visualize A"))
        .ok("check no-goal.txt --visualize A --from map");
    here.ok("batch no-goal.txt --visualize A --csv r.csv");
    here.run("batch no-goal.txt --visualize A --csv r.csv --resume").prints("1 row kept");
}

#[test]
fn a_room_with_more_goals_than_robots_is_unsolvable() {
    let here = Sandbox::new().with("few-robots.txt");
    here.run("few-robots.txt --format moves").exits(0).prints("no solutions");
    here.write("sealed", "1 3 robot A 1 1 robot B 1 3 vertical_wall 1 1.5 goal A 1 2");
    let explained = here.run("sealed --explain").exits(0).prints("no solutions");
    assert!(!explained.err.contains("at least"), "{}", explained.err);
}

#[test]
fn no_conversion_writes_another_puzzle() {
    let here = Sandbox::new();
    here.run("convert 6F1C+43+C9EAFA0A+57 --barriers --to id").exits(1).warns("it has barriers");
    here.write("p", here.ok("convert 0765+42+2E21BD0F+93") + "# page: turn=1\n");
    for format in ["id", "dump"] {
        here.run(&format!("convert p --to {format}")).exits(1).warns("turning rule");
    }
}

#[test]
fn what_the_page_has_saved_in_a_file_holds() {
    let here = Sandbox::new();
    let deal = "CD32+40+7CBA636D+31";
    let text = here.ok(&format!("convert {deal}"));
    for (line, flags) in [
        ("turn=1", "--must-turn"),
        ("turn=1&moves=RE+RN", "--must-turn --played RE,RN"),
        ("moves=RE%20RN", "--after RE,RN"),
    ] {
        let expected = here.ok(&format!("solve {deal} {flags} --all-solutions --format moves"));
        here.write("p", format!("{text}# page: {line}\r\n")).write("q", here.ok("convert p"));
        for file in ["p", "q"] {
            assert_eq!(here.ok(&format!("{file} --all-solutions --format moves")), expected);
        }
        here.write("out", expected).ok("check p --from out --all-solutions");
    }
    here.write("p", format!("{text}# page: 12\n# page: moves=ZZ\n")).run("p").exits(1).warns("ZZ");
    here.write("m", here.read("maze.txt") + "start 0\nend 2\n# page: brick=0.5&adobe=9\n");
    here.write("n", here.ok("convert m"));
    assert_eq!(cells(&rows(&here.ok("batch m n")), "query cost"), ["0.5 9 mark mark|2.5"; 2]);
    assert_eq!(["maze m", "maze m 5 2"].map(|it| here.json(it)["cost"].to_string()), ["2.5", "6"]);
}

#[test]
fn every_own_output_is_found_correct_and_so_is_one_in_colour() {
    let here = Sandbox::new();
    here.write("done", "2 2 robot A 1 1 goal A 1 1").write("never", "3 3 robot A 1 1 goal A 2 2");
    let questions =
        ["", "--count", "--all-solutions", "--all-solutions --limit 2", "--max-moves 5"];
    for file in ["puzzle.txt", "done", "never"] {
        for asked in questions {
            for format in
                ["", "--board compact", "--format moves", "--format json", "--format plan"]
            {
                if format.ends_with("plan") && asked.contains('o') && !asked.contains("max") {
                    continue;
                }
                let printed = here.ok(&format!("{file} {asked} {format}"));
                let strict = if format.is_empty() { "--strict" } else { "--shortest" };
                let coloured = printed.replace('A', "\x1b[1;31mA\x1b[0m");
                let checked = here
                    .write("out", coloured)
                    .run(&format!("check {file} --from out {asked} {strict}"));
                assert_eq!(checked.code, Some(0), "{file} {asked} {format}: {checked:?}");
            }
        }
    }
    for asked in &questions[..4] {
        for format in ["text", "json"] {
            here.write(
                "out",
                here.ok(&format!("maze maze.txt 0 0 0 last {asked} --format {format}")),
            );
            here.ok(&format!("check maze.txt --query 0,0,0,last --from out {asked} --shortest"));
        }
    }
}

#[test]
fn a_wrong_or_missing_count_is_rejected() {
    let here = Sandbox::new();
    for (output, reason) in [
        ("23 different 6 move solutions", "there are 24"),
        ("24 different 7 move solutions", "there are 24 of 6"),
        ("AN AE AS CW BS BE", "no count"),
    ] {
        here.write("out", output)
            .run("check puzzle.txt --count --from out")
            .exits(1)
            .prints(reason);
    }
    here.write("out", "7 different paths of cost 6");
    here.run("check maze.txt --query 5,2,0,2 --count --from out").exits(1).prints("there are 1");
    here.write("done", "2 2 robot A 1 1 goal A 1 1")
        .write("out", "")
        .run("check done --from out")
        .exits(1);
    here.write("out", "\n").run("check puzzle.txt --from out").exits(1);
}

#[test]
fn one_move_is_singular() {
    let here = Sandbox::new();
    here.write("p", "1 2 robot A 1 1 goal A 1 2");
    for flags in ["--hint 1 --format moves", "--board compact", "--explain --format moves"] {
        let printed = here.run(&format!("p {flags}")).exits(0);
        assert!(!(printed.out + &printed.err).contains("1 moves"), "{flags}");
    }
}

#[test]
fn a_folder_is_solved_without_its_strays_and_what_is_excluded() {
    let here = Sandbox::new();
    here.write("in/a.txt", PUZZLE).write("in/old/b.txt", PUZZLE).write("in/c.old", PUZZLE);
    here.write("in/notes.txt", "Ask about the 3 hard boards.\n")
        .write("in/pack.zip", b"PK\x03\x04\0\xff");
    let files = |flags: &str| {
        let printed = here.run(&format!("in {flags}")).exits(0);
        cells(
            &rows(&printed.warns("neither puzzle nor maze: in/notes.txt, in/pack.zip").out),
            "file",
        )
    };
    assert_eq!(files(""), ["in/a.txt", "in/c.old", "in/old/b.txt"]);
    assert_eq!(files("--exclude *.old --exclude old"), ["in/a.txt"]);
    assert_eq!(files("--exclude in/old/*.txt --shard 2/2"), ["in/c.old"]);
    here.run("batch in/notes.txt").exits(1).warns("none of the formats");
    here.write("in/cut.txt", "robot A 1 1\ngoal A 2 2\n").run("in").exits(1).warns("cut.txt");
}

#[test]
fn a_batch_that_is_stuck_says_so() {
    let here = Sandbox::new();
    here.write_hopeless("hard.txt");
    let mut batch = here.spawn("batch . --threads 1");
    let log = std::io::BufRead::lines(std::io::BufReader::new(batch.stderr.take().unwrap()));
    let said: Vec<_> = log.take(3).map(Result::unwrap).collect();
    batch.kill().and_then(|()| batch.wait()).unwrap();
    assert!(said[1].contains("hard.txt") && said[1].contains("moves"), "{said:?}");
    assert!(said[2].contains("Ctrl-C") && said[2].contains("--time-limit"), "{said:?}");
}
