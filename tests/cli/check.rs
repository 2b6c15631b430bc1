//! `ricochet check`.

use crate::sandbox::Sandbox;

#[test]
fn a_longer_solution_fails_only_where_the_shortest_is_required() {
    let here = Sandbox::new();
    here.run("check puzzle.txt AN AE AS CW BS BE --shortest")
        .exits(0)
        .prints("shortest: no solution");
    here.run("check puzzle.txt BS BN AN AE AS CW BS BE").exits(0).prints("not shortest");
    here.run("check puzzle.txt BS BN AN AE AS CW BS BE --shortest").exits(1);
}

#[test]
fn the_first_illegal_move_or_the_open_goal_is_named() {
    let here = Sandbox::new();
    here.run("check puzzle.txt AN AN").exits(1).prints("move 2 (AN) is illegal");
    here.run("check puzzle.txt ZN").exits(1).prints("move 1 (ZN) is illegal");
    here.run("check puzzle.txt AN").exits(1).prints("is left open");
    here.write("p", "3 3 robot A 1 1 goal A 1 3").ok("check p ae");
    here.run("check p AE --must-turn").exits(1).prints("illegal");
}

#[test]
fn every_kind_of_output_is_read_back() {
    let here = Sandbox::new();
    for flags in
        ["", "--all-solutions", "--format moves", "--format json --all-solutions", "-max_moves 5"]
    {
        here.write("out", here.ok(&format!("puzzle.txt {flags}")).replace('\n', "\r\n"));
        let cap = if flags.contains("max_moves") { flags } else { "" };
        here.run(&format!("check puzzle.txt --from out --shortest {cap}")).exits(0).prints("valid");
    }
    here.write("out", "no solutions\n").run("check puzzle.txt --from out").exits(1);
}

#[test]
fn no_line_of_moves_is_dropped_unnoticed() {
    let here = Sandbox::new();
    here.write("out", "AN\u{a0}AE AS CW BS BE").ok("check puzzle.txt --from out");
    here.write("out", "AN AE AS CW BS BE\nAN AE AS and then I did not know how to go on");
    here.run("check puzzle.txt --from out").exits(1).warns("line 2");
}

#[test]
fn a_list_is_checked_for_repeats_and_gaps() {
    let here = Sandbox::new();
    let three = here.ok("puzzle.txt --all-solutions --limit 3 --format moves");
    here.write("out", format!("{three}{}", three.lines().next().unwrap()));
    here.run("check puzzle.txt --from out")
        .prints("solution 4: repeats solution 1")
        .prints("21 missing, of 24");
}
