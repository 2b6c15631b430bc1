//! Mazes as people write them are read rightly, or refused.

use crate::sandbox::Sandbox;

fn with(file: &str) -> Sandbox {
    Sandbox::new().with(file)
}

#[track_caller]
fn cost(file: &str, flags: &str) -> String {
    with(file).json(&format!("maze {file} 5 2 {flags}"))["cost"].to_string()
}

#[test]
fn every_row_and_mark_is_read() {
    assert_eq!(cost("one-line.json", ""), "4");
    assert_eq!(cost("first-row.txt", ""), "3");
    assert_eq!(cost("ab.txt", ""), "6");
    with("spaced.txt").run("maze spaced.txt 5 2").prints("no path");
}

#[test]
fn what_is_not_understood_is_named() {
    with("first-row-matrix.txt").run("maze first-row-matrix.txt 5 2").exits(1).warns(".txt:1:");
    with("header-ends.txt").run("maze header-ends.txt 5 2").exits(1).warns("header-ends.txt:");
    with("percent.lay").run("maze percent.lay 5 2").exits(1).warns("--legend");
}

#[test]
fn a_legend_says_what_the_characters_mean() {
    assert_eq!(cost("percent.lay", "--legend solid=%,start=P,goal=."), "3");
    assert_eq!(cost("ones-open.txt", "--legend solid=0,open=1"), "3");
}

#[test]
fn cells_that_look_like_costs_get_a_note() {
    let here = Sandbox::new();
    here.write("m.txt", "....#.....\n".repeat(9) + &"..........\n".repeat(2));
    let noted = here.run("maze m.txt 2,3 7,9").exits(0).warns("note:").warns("--start");
    assert_eq!(noted.out, here.ok("maze m.txt 2.3 7.9"));
    assert_ne!(noted.out, here.ok("maze m.txt --start 2,3 --end 7,9"));
}
