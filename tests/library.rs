//! The library as another program uses it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ricochet::Limits;
use ricochet::robots::{Options, Puzzle};

#[test]
fn a_search_runs_none_of_its_callers_other_jobs() {
    static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
    static INTRUDERS: AtomicUsize = AtomicUsize::new(0);
    let puzzle: Puzzle = include_str!("../puzzles/examples/three-goals.txt").parse().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.scope(|scope| {
        (0..8).for_each(|_| {
            scope.spawn(|_| _ = INTRUDERS.fetch_add(IS_SEARCHING.load(Relaxed).into(), Relaxed))
        });
        IS_SEARCHING.store(true, Relaxed);
        puzzle.solve(&Options::new(), &Limits::new().threads(4)).unwrap();
        IS_SEARCHING.store(false, Relaxed);
    });
    assert_eq!(INTRUDERS.load(Relaxed), 0);
}

#[test]
fn positions_compare_and_hash_whatever_the_order_of_their_pieces() {
    let [a, b]: [Puzzle; 2] = ["robot A 1 1 robot B 3 3", "robot B 3 3 robot A 1 1"]
        .map(|robots| format!("3 3 {robots} goal A 1 3").parse().unwrap());
    let there_and_back =
        a.step("AE".parse().unwrap()).unwrap().step("AW".parse().unwrap()).unwrap();
    assert_eq!(std::collections::HashSet::from([a, b, there_and_back]).len(), 1);
}

#[test]
fn a_wall_that_is_added_ends_a_long_slide() {
    let mut puzzle: Puzzle = "1 100 robot A 1 1".parse().unwrap();
    let end = |puzzle: &Puzzle| puzzle.step("AE".parse().unwrap()).unwrap().robots()[0].cell.col;
    assert_eq!(end(&puzzle), 100);
    puzzle.add_wall((1, 60).into(), ricochet::Direction::East).unwrap();
    assert_eq!(end(&puzzle), 60);
}

#[test]
fn a_copy_of_a_maze_is_equal_until_it_changes() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let maze = shared(ricochet::maze::Maze::read("mazes/tiny.txt").unwrap());
    let mut copy = maze.clone();
    assert_eq!(copy, maze);
    copy.set_solid(1).unwrap();
    assert_ne!(copy, maze);
}
