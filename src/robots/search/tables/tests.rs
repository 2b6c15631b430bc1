//! What the tables may cost.

use super::Bound;
use crate::limits::Budget;
use crate::robots::search::core::Game;
use crate::robots::search::solve::solve;
use crate::robots::search::tuning::Tuning;
use crate::robots::{Options, Puzzle, PuzzleRecipe};
use crate::{Limits, Stop};

#[test]
fn tables_of_a_gibibyte_wait_for_a_long_search() {
    let puzzle: Puzzle = include_str!("../../../../tests/cliffs/goals26.txt").parse().unwrap();
    let limits = Limits::new().threads(1).stop_after(20_000, Stop::Time);
    let report = solve(&puzzle, &Options::new(), &limits, &Tuning::default());
    // Their time alone has been paid for after some 10,000 states.
    assert!(report.states > 20_000, "{}", report.states);
    assert!(report.peak_bytes < 100 << 20, "{}", report.peak_bytes);
}

#[test]
fn each_joint_table_can_be_stopped() {
    let puzzle = PuzzleRecipe::new(8, 8).robots(6).goals(6).puzzle(1, 0).unwrap();
    let free = Limits::new().threads(1);
    let game = Game::new(&puzzle, puzzle.goals(), false, &Budget::start(&free)).unwrap();
    let (tuning, mut peaks) = (Tuning::default(), Vec::new());
    for checks in 0.. {
        let bound = Bound::new(&game, &Budget::start(&free)).unwrap();
        let limits = free.clone().stop_after(checks, Stop::Time);
        let budget = Budget::start(&limits);
        if bound.offer_of_blockers(&game, &tuning).unwrap().build(&bound, &budget).is_ok() {
            break;
        }
        peaks.push(budget.peak_bytes());
    }
    // The joint tables come last, and raise the peak. There is one for each two robots at least.
    let while_joining = peaks.iter().filter(|&peak| Some(peak) == peaks.last()).count();
    assert!((15..peaks.len() / 2).contains(&while_joining), "{peaks:?}");
}
