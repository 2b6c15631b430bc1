//! `ricochet maze`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn the_cost_the_path_and_the_broken_walls_are_printed() {
    let expected =
        "lowest cost: 6\npath: 0 1 4 5 2\nwalls broken: 1 (0 brick, 1 adobe)\n  4 -> 5 adobe\n";
    assert_eq!(Sandbox::new().ok("maze maze.txt 5 2 0 2"), expected);
}

#[test]
fn json_names_each_broken_wall() {
    let answer = Sandbox::new().json("maze maze.txt 1 2 2 0");
    assert_eq!((&answer["status"], &answer["cost"]), (&json!("solved"), &json!(3)));
    assert_eq!(answer["path"], json!([2, 1, 0]));
    assert_eq!(answer["broken"], json!([{"from": 2, "to": 1, "wall": "brick"}]));
}

#[test]
fn totals_are_exact() {
    let here = Sandbox::new();
    here.write("m", "1 4\n0 1 brick\n1 2 brick\n2 3 adobe");
    here.run("maze m 0.1 0.2 0 last").prints("lowest cost: 3.4\n");
    here.run("maze m 1000000000000 0.000001 0 last").prints("cost: 2000000000003.000001\n");
}

#[test]
fn walls_that_are_never_broken_leave_no_path() {
    let here = Sandbox::new();
    assert_eq!(here.ok("maze maze.txt inf inf 0 2"), "no path\n");
    assert_eq!(here.json("maze ~/mazes/no-path.txt 0 0 0 last")["status"], "unsolvable");
    assert_eq!(here.json("maze ~/mazes/no-path.txt 0 0 3 3")["cost"], 0);
}

#[test]
fn a_map_takes_four_way_steps() {
    assert_eq!(Sandbox::new().json("maze ~/mazes/rooms.map 5 2 0 last")["cost"], 20);
}

#[test]
fn a_bad_argument_is_named() {
    let here = Sandbox::new();
    here.run("maze maze.txt -1 2 0 2").exits(2).warns("BRICK_COST");
    here.run("maze maze.txt 1 lots 0 2").exits(2).warns("ADOBE_COST");
    here.run("maze maze.txt 1 2 0 6").exits(1).warns("the end");
}

#[test]
fn a_maze_is_drawn_with_or_without_a_query() {
    let here = Sandbox::new();
    here.run("maze maze.txt").exits(0).prints("brick");
    here.run("maze maze.txt 5 2 0 2 --draw --picture m.svg").exits(0).prints("lowest cost: 6");
    assert!(["brick", "adobe", "start", "end"].iter().all(|it| here.read("m.svg").contains(it)));
}

#[test]
fn a_large_maze_is_drawn_as_a_raster_only() {
    let here = Sandbox::new();
    here.write("m", here.ok("generate maze --rows 250 --cols 250"));
    here.run("maze m 5 2 0 last --picture m.svg").exits(1).warns(".png");
    here.ok("maze m 5 2 0 last --picture m.png");
    assert!(std::fs::read(here.path("m.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(!here.path("m.svg").exists());
}
