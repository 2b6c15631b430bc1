//! `ricochet solve`.

use serde_json::json;

use crate::sandbox::{Printed, Sandbox};

#[test]
fn the_board_is_printed_after_each_move() {
    let here = Sandbox::new();
    here.write("p", "2 3 robot A 1 1 vertical_wall 1 2.5 goal A 2 2");
    assert_eq!(here.ok("p"), include_str!("expected/two_moves.txt"));
}

#[test]
fn all_solutions_come_in_order_and_stop_at_the_limit() {
    let here = Sandbox::new();
    let all = here.ok("puzzle.txt --all-solutions --format moves");
    let rank = |line: &&str| line.replace('N', "0").replace('S', "1").replace('E', "2");
    assert_eq!(all.lines().count(), 24);
    assert!(all.lines().is_sorted_by_key(|line| rank(&line)));
    let first = here.ok("puzzle.txt --all-solutions --limit 3 --format moves");
    assert!(first.lines().eq(all.lines().take(3)));
    assert_eq!(here.ok("puzzle.txt --count"), "24 different 6 move solutions\n");
}

#[test]
fn the_courses_spellings_mean_the_long_flags() {
    let here = Sandbox::new();
    for (course, long) in [
        ("-max_moves 6 -all_solutions", "--max-moves 6 --all-solutions"),
        ("-visualize b -max_moves 2", "--visualize B --max-moves 2"),
    ] {
        let expected = here.ok(&format!("solve puzzle.txt {long}"));
        assert_eq!(here.ok(&format!("puzzle.txt {course}")), expected);
    }
}

#[test]
fn no_solutions_is_told_apart_from_too_few_moves() {
    let here = Sandbox::new();
    assert!(here.ok("puzzle.txt -max_moves 5").ends_with("no solutions with 5 or fewer moves\n"));
    assert_eq!(here.json("puzzle.txt -max_moves 5")["status"], "over_max_moves");
    assert!(here.ok("~/puzzles/course/puzzle5.txt").ends_with("\nno solutions\n"));
    let walled_off = here.json("~/puzzles/examples/walled-off.txt -max_moves 1");
    assert_eq!(walled_off["status"], "unsolvable");
}

#[test]
fn a_solved_start_has_one_solution_of_no_moves() {
    let here = Sandbox::new();
    for puzzle in ["2 2 robot A 1 1 goal A 1 1", "2 2 robot A 1 1 goal any 1 1"] {
        assert_eq!(here.write("p", puzzle).ok("p --count"), "1 different 0 move solutions\n");
    }
}

#[test]
fn json_has_numbers_nulls_lists_and_maps() {
    let here = Sandbox::new();
    here.write("p", "3 3 robot A 1 1 goal A 3 3");
    let answer = here.json("p --all-solutions --visualize A");
    assert_eq!([&answer["cost"], &answer["solutions"]], [2, 2]);
    assert!(answer["message"].is_null() && answer["seconds"].is_f64());
    assert_eq!(answer["all_solutions"], json!(["AS AE", "AE AS"]));
    assert_eq!(answer["reach"], json!({"A": [[0, null, 1], [null, null, null], [1, null, 2]]}));
}

#[test]
fn a_dash_reads_standard_input() {
    Sandbox::new().pipe("puzzle.txt", "- --count").exits(0).prints("24 different 6 move");
}

#[test]
fn a_hint_gives_away_only_the_first_moves() {
    let printed = Sandbox::new().ok("~/puzzles/course/puzzle4.txt --hint 2");
    assert!(printed.contains("A shortest solution has 10 moves. Robots that move:"));
    assert_eq!(printed.lines().filter(|line| line.starts_with("robot ")).count(), 2);
}

#[test]
fn a_straight_run_gets_a_note_and_the_turning_rule_forbids_it() {
    let here = Sandbox::new();
    here.write("p", "3 3 robot A 1 1 goal A 1 3");
    here.run("p --format moves").exits(0).prints("AE\n").warns("--must-turn");
    assert_eq!(here.ok("p --format moves --must-turn"), "AS AE AN\n");
    here.run("~/puzzles/examples/three-goals.txt --must-turn").exits(1).warns("one goal");
}

#[test]
fn a_barrier_turns_every_robot_but_its_own() {
    let here = Sandbox::new();
    let board = "3 3 robot A 2 1 robot B 3 3 goal A 1 2";
    assert_eq!(here.write("p", format!("{board} diagonal B 2 2 /")).json("p")["solution"], "AE");
    assert_ne!(here.write("p", format!("{board} diagonal A 2 2 /")).json("p")["cost"], 1);
}

#[test]
fn the_picture_numbers_the_moves() {
    let here = Sandbox::new();
    here.ok("puzzle.txt --picture p.svg");
    let picture = here.read("p.svg").replace('\n', "");
    assert!((1..=6).all(|number| picture.contains(&format!(">{number}</text>"))), "{picture}");
    here.run("puzzle.txt --picture nowhere/p.svg").exits(1).warns("nowhere/p.svg");
}

#[test]
fn a_reader_that_leaves_ends_an_endless_list_quietly() {
    let here = Sandbox::new();
    let mut child = here.spawn("~/puzzles/records/moves25.txt --all-solutions");
    drop(child.stdout.take());
    assert_eq!(Printed::from(child).exits(0).err, "");
}

#[test]
fn a_map_says_that_it_ignores_the_turning_rule() {
    Sandbox::new().run("puzzle.txt --visualize A --must-turn").exits(0).warns("turning rule");
}
