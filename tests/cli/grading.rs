//! `ricochet check` on a class's outputs.

use crate::sandbox::{Sandbox, cells};

fn verdict(here: &Sandbox, arguments: &str) -> String {
    let printed = here.run(&format!("check {arguments} --format json"));
    let verdict =
        serde_json::from_str::<serde_json::Value>(&printed.out).unwrap()["verdict"].to_string();
    format!("{} {}", verdict.trim_matches('"'), printed.code.unwrap())
}

#[test]
fn every_stated_count_and_cap_is_held_against_the_truth() {
    let here = Sandbox::new().with("base.txt");
    for (name, flags, expected) in [
        ("miscount", "", "misprinted 1"),
        ("miscount2", "", "misprinted 1"),
        ("cap-zero", "--shortest", "wrong 1"),
        ("cap-zero", "--max-moves 0", "correct 0"),
        ("old-course", "", "correct 0"),
        ("viz", "--visualize A", "correct 0"),
        ("viz", "--visualize B", "wrong 1"),
    ] {
        let found = verdict(&here, &format!("base.txt --from ~/tests/cases/{name}.out {flags}"));
        assert_eq!(found, expected, "{name} {flags}");
    }
}

#[test]
fn other_programs_wordings_are_read() {
    let here = Sandbox::new().with("base.txt lisbon.rr dd-moves.out");
    assert_eq!(verdict(&here, "base.txt --from dd-moves.out"), "correct 0");
    here.write("lisbon.out", "2\nR r\nR d\n")
        .write("stops.out", "robot R moves east.\nrobot R moves south.\n");
    for name in ["dd-moves", "lisbon", "stops"] {
        assert_eq!(verdict(&here, &format!("lisbon.rr --from {name}.out")), "correct 0", "{name}");
    }
}

#[test]
fn a_folder_gets_a_verdict_for_each_file() {
    let here = Sandbox::new();
    let right = here.ok("puzzle.txt");
    here.write("class/a", &right)
        .write("class/b", "BS BN AN AE AS CW BS BE")
        .write("class/c", "AN AN")
        .write("class/d", b"\x7fELF\0\0")
        .write("class/e", right.replace("All goals", "All  goals"));
    here.run("check puzzle.txt --from class --csv grades.csv").exits(1).prints("5 files");
    let expected = ["correct|6|6", "longer|8|6", "wrong|2|6", "unreadable||", "correct|6|6"];
    assert_eq!(cells(&here.rows("grades.csv"), "verdict moves shortest"), expected);
    here.run("check puzzle.txt --from class --csv grades.csv --strict").exits(1);
    let strict = here.rows("grades.csv");
    assert_eq!([&strict[0]["verdict"], &strict[4]["verdict"]], ["correct", "misprinted"]);
    assert!(strict[4]["message"].contains("line "), "{strict:?}");
}

#[test]
fn a_list_with_gaps_is_incomplete_and_a_limit_leaves_it_unchecked() {
    let here = Sandbox::new();
    here.write("some", here.ok("puzzle.txt --all-solutions --limit 3 --format moves"));
    assert_eq!(verdict(&here, "puzzle.txt --from some --all-solutions"), "incomplete 1");
    here.write("all", here.ok("puzzle.txt --all-solutions"));
    assert_eq!(verdict(&here, "puzzle.txt --from all --all-solutions --strict"), "correct 0");
    assert_eq!(
        verdict(&here, "puzzle.txt --from all --all-solutions --memory-limit 4KiB"),
        "unchecked 3"
    );
}

#[test]
fn maze_paths_and_costs_are_checked() {
    let here = Sandbox::new();
    for (text, expected) in [
        (&*here.ok("maze.txt 5 2 0 2"), "correct 0"),
        ("lowest cost: 7\npath: 0 1 2", "longer 0"),
        ("lowest cost: 6\npath: 0 1 2", "wrong 1"),
        ("no path", "wrong 1"),
    ] {
        assert_eq!(
            verdict(here.write("out", text), "maze.txt --from out --query 5,2,0,2"),
            expected,
            "{text}"
        );
    }
}
