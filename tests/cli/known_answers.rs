//! Public sets with known answers, which are not part of this repository.
//!
//!     RICOCHET_DATA=/path/to/data cargo test --test cli -- --ignored

use std::fs;
use std::path::PathBuf;

use ricochet::robots::{Puzzle, Replay, Solution};

use crate::sandbox::{Printed, Row, Sandbox, cells, rows};

fn data(name: &str) -> PathBuf {
    let folder = std::env::var_os("RICOCHET_DATA").expect("set RICOCHET_DATA");
    std::path::absolute(folder).unwrap().join(name)
}

fn table(name: &str) -> Vec<Row> {
    rows(&fs::read_to_string(data(name)).unwrap())
}

fn run(input: &str, arguments: &str) -> String {
    let here = Sandbox::new();
    Printed::from(here.command(arguments).arg(data(input)).spawn().unwrap()).exits(0).out
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn every_set_gives_its_lengths_and_counts_and_replays() {
    let sets = "course counts deals4 deals5 deep hardest asp ipc large crowd goals diagonals imports pddl lisbon";
    for set in sets.split(' ') {
        let known = table(&format!("{set}.csv"));
        let counts = known[0].contains_key("solutions");
        let found = rows(&run(set, if counts { "batch --count" } else { "batch" }));
        assert_eq!(found.len(), known.len(), "{set}");
        for known in known {
            let path = data(set).join(&known["file"]);
            let row = found.iter().find(|row| path == row["file"]).unwrap();
            if known["moves"] == "none" {
                assert_eq!(row["status"], "unsolvable", "{row:?}");
                continue;
            }
            assert_eq!(row["cost"], known["moves"], "{row:?}");
            assert!(!counts || row["solutions"] == known["solutions"], "{row:?}");
            let puzzle: Puzzle = fs::read_to_string(path).unwrap().parse().unwrap();
            let solution: Solution = row["solution"].parse().unwrap();
            let mut game = Replay::new(&puzzle, false).unwrap();
            assert!(solution.moves().iter().all(|&step| game.play(step).is_ok()), "{row:?}");
            assert_eq!(
                (game.open_goal(), solution.moves().len().to_string()),
                (None, row["cost"].clone())
            );
        }
    }
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn the_courses_samples_are_matched_byte_for_byte() {
    for entry in fs::read_dir(data("course-outputs")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let (puzzle, kind) = name.trim_end_matches(".txt").split_once('_').unwrap();
        let flags = match kind {
            "one_solution" => "",
            "all_solutions" => "-all_solutions",
            "no_4_move_solutions" => "-max_moves 4",
            "reachable_A" => "-visualize A",
            "reachable_A_3" => "-max_moves 3 -visualize A",
            "reachable_B_3" => "-max_moves 3 -visualize B",
            "reachable_C_3" => "-max_moves 3 -visualize C",
            _ => panic!("no command is known for {name}"),
        };
        let printed = run(&format!("course/{puzzle}.txt"), &format!("solve {flags}"));
        let mut both = [printed, fs::read_to_string(entry.path()).unwrap()];
        if flags.is_empty() {
            // Any shortest solution will do, so only the first board and the last line must agree.
            both = both.map(|it| {
                [&it[..it.find("robot").unwrap()], &it[it.find("All").unwrap()..]].concat()
            });
        }
        assert_eq!(both[0], both[1], "{name}");
    }
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn the_turning_rule_gives_its_lengths() {
    let here = Sandbox::new();
    for known in table("must-turn.csv") {
        let answer = here.json(&format!("{} --must-turn", known["game_id"]));
        assert_eq!(answer["cost"].to_string(), known["moves_with_must_turn"], "{known:?}");
    }
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn a_moving_ai_maze_gives_the_published_lengths() {
    let found = rows(&run("movingai/maze512-1-0.map", "batch"));
    let costs: std::collections::HashMap<_, _> =
        found.iter().map(|it| (&it["query"], &it["cost"])).collect();
    let scenarios = fs::read_to_string(data("movingai/maze512-1-0.map.scen")).unwrap();
    assert_eq!(found.len(), scenarios.lines().count() - 1);
    for line in scenarios.lines().skip(1) {
        let numbers: Vec<f64> = line.split('\t').skip(2).map(|it| it.parse().unwrap()).collect();
        let [width, _, x, y, to_x, to_y, length] = numbers[..] else { panic!("{line}") };
        let query = format!("5 2 {} {}", y * width + x, to_y * width + to_x);
        assert_eq!(*costs[&query], length.to_string(), "{line}");
    }
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn diagonal_steps_give_the_published_lengths() {
    let found = rows(&run("octile", "batch --diagonal"));
    assert_eq!(found.len(), 10_169);
    for row in found {
        let [cost, published] =
            ["cost", "published_length"].map(|it| row[it].parse::<f64>().unwrap());
        assert!((cost - published).abs() < 0.0051, "{row:?}");
    }
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn micromouse_mazes_give_their_costs_and_published_plans_check() {
    let (here, found) = (Sandbox::new(), rows(&run("micromouse", "batch")));
    assert_eq!(cells(&found, "cost"), cells(&table("micromouse.csv"), "cost"));
    for known in table("pddl.csv") {
        let problem = data("pddl").join(&known["file"]);
        let mut command = here.command("check --shortest --from");
        Printed::from(command.arg(problem.with_extension("plan")).arg(problem).spawn().unwrap())
            .exits(0);
    }
}

#[test]
#[ignore = "needs RICOCHET_DATA"]
fn every_start_of_a_printed_goal_has_its_known_distance() {
    let known = &table("extreme.csv")[0];
    let counts = Sandbox::new().json(&format!("{} --hardest", known["game_id"]))["starts_by_moves"]
        .to_string();
    assert_eq!(counts, format!("[{}]", known["starts_by_moves"].replace(' ', ",")));
}
