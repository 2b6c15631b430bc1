//! A whole game at the command line: tiles, rounds, the compact board and pictures.

use serde_json::json;

use crate::sandbox::{Sandbox, cells, rows};

const ID: &str = "0765+42+00F00FFF+93";

#[test]
fn tiles_robots_and_a_target_make_an_id() {
    let here = Sandbox::new();
    let tiles = here.ok("tiles");
    assert_eq!((tiles.matches("\ntile ").count() + 1, tiles.matches(" at ").count()), (16, 68 + 1));
    assert!(tiles.contains("vortex at 8,6"));
    let robots = "--robot R=1,1 --robot green=16,1 --robot b=1,16 --robot Y=16,16";
    assert_eq!(here.ok(&format!("convert 0765 {robots} --goal blue-triangle --to id")).trim(), ID);
    assert_eq!(
        here.write("p", here.ok(&format!("convert {ID}"))).ok("convert p --to id").trim(),
        ID
    );
    here.run("convert puzzle.txt --to id").exits(1).warns("printed tiles");
}

#[test]
fn one_round_leads_to_the_next() {
    let here = Sandbox::new();
    let first = here.json(&format!("{ID} --goal vortex"));
    let after = format!("--after {}", first["solution"].as_str().unwrap().replace(' ', ","));
    let over = here.json(&format!("{ID} {after} --goal vortex"));
    assert_eq!((&over["cost"], &over["end"]), (&json!(0), &first["end"]));
    assert_eq!(
        here.json("puzzle.txt --robot A=1,1 --robot B=2,3 --goal A=1,1 --goal any=2,3")["cost"],
        0
    );
    for (flags, why) in [
        ("--after AE", "illegal"),
        ("--robot A=1,1", "one cell"),
        ("--goal vortex", "no printed targets"),
    ] {
        here.run(&format!("puzzle.txt {flags}")).exits(1).warns(why);
    }
    here.run("puzzle.txt --goal red-blob").exits(2).warns("red-triangle");
}

#[test]
fn every_target_gets_a_line_or_a_row() {
    let here = Sandbox::new();
    let lines = here.write("ids", ID).ok("ids --all-targets");
    here.ok("batch ids --all-targets --csv r.csv --solutions out");
    assert_eq!((lines.lines().count(), here.rows("r.csv").len()), (17, 17));
    for line in lines.lines() {
        let [name, moves] = line.split_whitespace().take(2).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert!(cells(&here.rows("r.csv"), "query cost").contains(&format!("goal={name}|{moves}")));
        assert!(
            here.read(format!("out/ids/1-{name}.txt")).contains(&format!("after {moves} moves"))
        );
    }
    here.run("batch ids --goal vortex --csv r.csv --resume").prints("1 row kept");
    assert_eq!(
        rows(&here.run("batch puzzle.txt --all-targets").exits(1).out)[0]["status"],
        "error"
    );
}

#[test]
fn the_targets_of_robots_without_a_colour_go_by_their_cells() {
    let here = Sandbox::new();
    here.write(
        "p",
        "3 3\nrobot C 1 1\nrobot D 2 2\ntarget C 3 1 triangle\ntarget D 2 3 triangle\n",
    );
    here.ok("batch p --all-targets --csv r.csv");
    assert_eq!(cells(&here.rows("r.csv"), "query cost"), ["goal=C=3,1|1", "goal=D=2,3|1"]);
}

#[test]
fn the_compact_board_fits_a_small_terminal() {
    for flags in ["", "--hint 2"] {
        let printed =
            Sandbox::new().ok(&format!("~/puzzles/records/moves24.txt --board compact {flags}"));
        assert!(
            printed.lines().count() < 24 && printed.lines().all(|line| line.len() <= 80),
            "{printed}"
        );
    }
}

#[test]
fn pictures_show_maps_play_moves_and_come_as_png() {
    let here = Sandbox::new();
    here.ok("puzzle.txt --visualize A --picture map.svg");
    assert!(here.read("map.svg").replace('\n', "").contains(">9</text>"));
    here.ok("puzzle.txt --picture play.svg --animate");
    assert_eq!(here.read("play.svg").matches("<animateMotion").count(), 3);
    here.run("puzzle.txt --picture play.png --animate").exits(2);
    here.ok("puzzle.txt --picture p.png");
    assert!(std::fs::read(here.path("p.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn the_moves_of_this_round_count_for_the_turning_rule() {
    let here = Sandbox::new();
    let solve = "solve CD32+40+7CBA636D+31 --must-turn --format moves";
    assert_eq!(here.ok(&format!("{solve} --played RE,RN")), "RW\n");
    assert_eq!(here.ok(&format!("{solve} --after RE,RN")).split(' ').count(), 4);
    here.run(&format!("{solve} --played RE,RW")).exits(1).warns("along one axis");
}
