//! `ricochet generate`.

use crate::sandbox::{Sandbox, cells, rows};

#[test]
fn a_seed_gives_the_same_files_everywhere() {
    let here = Sandbox::new();
    for kind in ["deal", "maze", "puzzle"] {
        here.ok(&format!("generate {kind} --seed 5 --out all"));
    }
    let expected = [
        "all/deal-r4-s5-00000.txt|xxh3:2493f09848562352",
        "all/maze-16x16-s5-00000.txt|xxh3:2205917ae65c4242",
        "all/puzzle-16x16-r4-g1-s5-00000.txt|xxh3:6a28cab237044225",
    ];
    assert_eq!(cells(&rows(&here.ok("batch all")), "file input_hash"), expected);
}

#[test]
fn no_file_is_overwritten_unasked() {
    let here = Sandbox::new();
    here.write("out/deal-r4-s1-00001.txt", "mine");
    here.run("generate deal --count 2 --out out").exits(1).warns("--force");
    assert_eq!(here.read("out/deal-r4-s1-00001.txt"), "mine");
    here.ok("generate deal --count 2 --out out --force");
    assert_ne!(here.read("out/deal-r4-s1-00001.txt"), "mine");
}

#[test]
fn the_filters_keep_only_what_was_asked_for() {
    let here = Sandbox::new();
    here.ok("generate deal --robots 5 --min-moves 9 --count 5 --out kept");
    here.ok(
        "generate puzzle --rows 6 --cols 9 --robots 5 --goals 2 --min-moves 9 --count 5 --out kept",
    );
    let found = rows(&here.ok("batch kept"));
    assert_eq!(cells(&found, "robots"), ["5"; 10]);
    assert!(found.iter().all(|row| row["cost"].parse::<u32>().unwrap() >= 9));
    here.run("generate deal --min-moves 99 --max-draws 3").exits(1).warns("--max-draws");
}

#[test]
fn a_maze_without_extra_openings_is_perfect() {
    let here = Sandbox::new();
    let maze = here.ok("generate maze --rows 7 --cols 9 --extra-openings 0 --adobe 0");
    assert_eq!((maze.lines().count() - 1, maze.contains("adobe")), (7 * 9 - 1, false));
    here.write("m.txt", maze)
        .write("m.queries", String::from_iter((0..63).map(|end| format!("5 2 0 {end}\n"))));
    assert_eq!(cells(&rows(&here.ok("batch m.txt")), "status"), ["solved"; 63]);
}

#[test]
fn exact_unique_and_unsolvable_puzzles_can_be_asked_for() {
    let here = Sandbox::new();
    here.ok("generate puzzle --size 6 --robots 2 --moves 5 --unique --count 4 --out five");
    assert_eq!(cells(&rows(&here.ok("batch five --count")), "cost solutions"), ["5|1"; 4]);
    here.ok("generate puzzle --size 8 --robots 1 --unsolvable --count 2 --out none");
    assert_eq!(cells(&rows(&here.ok("batch none")), "status"), ["unsolvable"; 2]);
}
