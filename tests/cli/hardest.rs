//! Every start at once.

use crate::sandbox::{Sandbox, cells, rows};

#[test]
fn the_counts_add_up_and_the_hardest_starts_need_that_many_moves() {
    let here = Sandbox::new();
    let answer = here.json("puzzle.txt --hardest");
    let counts =
        answer["starts_by_moves"].as_array().unwrap().iter().chain([&answer["unsolvable_starts"]]);
    assert_eq!(counts.map(|count| count.as_u64().unwrap()).sum::<u64>(), 28 * 27 * 26 / 6);
    assert_eq!(
        here.write("p", answer["hardest"][0].as_str().unwrap()).json("p")["cost"],
        answer["cost"]
    );
    here.ok("batch puzzle.txt --hardest --csv r.csv");
    assert_eq!(cells(&here.rows("r.csv"), "query cost"), [format!("hardest|{}", answer["cost"])]);
    here.run("batch puzzle.txt --hardest --csv r.csv --resume").prints("1 row kept");
}

#[test]
fn starts_of_exactly_so_many_moves_are_written() {
    let here = Sandbox::new();
    here.ok("generate puzzle --starts-of puzzle.txt --moves 5 --count 7 --out five");
    assert_eq!(cells(&rows(&here.ok("batch five")), "cost"), ["5"; 7]);
    here.run("generate puzzle --starts-of puzzle.txt --moves 50")
        .exits(1)
        .warns("no start needs more");
}

#[test]
fn what_is_not_supported_is_said_and_limits_hold() {
    let here = Sandbox::new();
    here.run("~/puzzles/course/puzzle8.txt --hardest").exits(1).warns("up to four robots");
    here.run("0765+42+2E21BD0F+93 --hardest --memory-limit 100MiB").exits(3).prints("memory limit");
}
