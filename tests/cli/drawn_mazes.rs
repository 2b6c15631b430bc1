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
fn cells_that_look_like_costs_are_refused_with_both_spellings() {
    let here = Sandbox::new();
    here.write("m.txt", "....#.....\n".repeat(9) + &"..........\n".repeat(2));
    here.run("maze m.txt 2,3 7,9").exits(2).warns("--start 2,3 --end 7,9").warns("`2.3 7.9`");
    assert_eq!(here.ok("maze m.txt 2,3 7,9 0 last"), here.ok("maze m.txt 2.3 7.9"));
}

#[test]
fn pictures_and_drawings_are_read_as_a_person_would() {
    for (file, flags, [rows, cols, cost]) in [
        ("blue-path.png", "", [7, 9, 22]),
        ("blue-end.png", "", [7, 9, 22]),
        ("squares.png", "", [7, 9, 24]),
        ("thin-walls.png", "", [3, 4, 11]),
        ("dashes.txt", "--legend open=- --start 0,1 --end 3,0", [4, 6, 10]),
        ("indented.txt", "", [4, 5, 4]),
        ("zero-walls.txt", "--legend solid=0", [3, 3, 4]),
        ("zero-walls.txt", "--legend open=1", [3, 3, 4]),
        ("all-open.txt", "", [3, 4, 5]),
        ("underscores.txt", "", [3, 3, 4]),
    ] {
        let answer = with(file).json(&format!("maze {file} 5 2 {flags}"));
        assert_eq!(
            [&answer["rows"], &answer["cols"], &answer["cost"]],
            [rows, cols, cost],
            "{file}"
        );
    }
}

#[test]
fn a_default_end_is_never_solid() {
    let here = Sandbox::new();
    here.write("m", "####\n#..#\n#..#\n####\n");
    assert_eq!(here.json("maze m 5 2")["query"], "5 2 5 10");
}

#[test]
fn a_maze_with_a_robot_converts_to_a_puzzle() {
    let here = with("hash-maze.txt");
    here.write("p", here.ok("convert hash-maze.txt --robot A=2,2 --goal A=2,4"));
    assert_eq!(here.json("solve p")["solution"], "AS AE AN");
    here.run("convert hash-maze.txt --robot A=1,1").exits(1).warns("solid at row 1, column 1");
    here.run("convert hash-maze.txt --goal any=2,4").exits(1).warns("--robot");
}
