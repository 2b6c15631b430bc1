//! Puzzles that look easy are easy. A small memory limit stands in for a clock.

use crate::sandbox::{Sandbox, cells, rows};

/// The status, the cost and the count of a file in `tests/cliffs`.
fn answer(name: &str, flags: &str) -> String {
    let batch =
        format!("batch ~/tests/cliffs/{name}.txt --threads 1 --memory-limit 120MiB {flags}");
    cells(&rows(&Sandbox::new().ok(&batch)), "status cost solutions").concat()
}

#[test]
fn robots_in_other_rooms_cost_nothing() {
    assert_eq!(answer("idle4", ""), "solved|25|");
    assert_eq!(answer("puzzle6-idle4", ""), "unsolvable||");
}

#[test]
fn rooms_are_solved_apart_though_a_solution_is_known() {
    let (here, puzzle) = (Sandbox::new(), "~/tests/cliffs/four-rooms.txt");
    let found = here.json(&format!("{puzzle} --threads 1"));
    assert_eq!(found["cost"], 40);
    let moves = found["solution"].as_str().unwrap();
    let check = format!("check {puzzle} {moves} --shortest --threads 1 --memory-limit 120MiB");
    here.run(&check).exits(0).prints("no solution has fewer");
}

#[test]
fn many_goals_for_any_robot_are_assigned_exactly() {
    assert_eq!(answer("slideany16", ""), "solved|16|");
}

#[test]
fn a_robot_that_cannot_pass_or_turn_is_proven_stuck() {
    assert_eq!(answer("corridor2", ""), "unsolvable||");
    assert_eq!(answer("turn-corridor", ""), "solved|1|");
    assert_eq!(answer("turn-corridor", "--must-turn"), "unsolvable||");
}

#[test]
fn a_large_crowded_board_is_proven_in_little_memory() {
    let here = Sandbox::new();
    here.write("p", here.ok("generate puzzle --rows 100 --cols 100 --robots 12 --seed 3"));
    let found = here.json("p --memory-limit 100MiB");
    let moves = found["solution"].as_str().unwrap();
    here.run(&format!("check p {moves} --shortest")).exits(0).prints("no solution has fewer");
}
