//! The library inside another program's threads.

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
