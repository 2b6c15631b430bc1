//! Pins the states that one thread visits, so that a refactor shows it changed nothing.
//!
//! A change that is meant to alter the search updates these numbers, and says why in its commit.

use fearless_simd::Level;

use crate::Limits;
use crate::robots::search::solve::solve;
use crate::robots::search::tuning::Tuning;
use crate::robots::{Deal, Options, Puzzle, PuzzleRecipe};

/// The width of a vector sets the order of a batch's children, and so where the last round ends.
/// The baseline's width is the same on every machine.
fn states(puzzles: impl Iterator<Item = Puzzle>, options: &Options) -> u64 {
    let limits = Limits::new().threads(1);
    let tuning = Tuning { level: Level::baseline(), ..Tuning::default() };
    puzzles.map(|puzzle| solve(&puzzle, options, &limits, &tuning).states).sum()
}

#[test]
fn one_thread_visits_the_pinned_number_of_states() {
    let deals = |robots| (0..50).map(move |draw| Deal::random(1, draw, robots).unwrap().puzzle());
    let boards = |recipe: PuzzleRecipe| (0..4).map(move |draw| recipe.puzzle(1, draw).unwrap());
    let record = "0765+42+2E21BD0F+93".parse().unwrap();
    let (one, capped) = (Options::new(), Options::new().max_moves(11));
    let found = [
        ("four robots", states(deals(4), &one)),
        ("five robots, counted", states(deals(5), &one.clone().all_solutions(true))),
        ("triple table", states([record].into_iter(), &one)),
        ("meetings", states(boards(PuzzleRecipe::new(48, 48)), &capped)),
        ("detours", states(boards(PuzzleRecipe::new(12, 12).goals(2)), &capped)),
        ("wide keys", states(boards(PuzzleRecipe::new(10, 10).robots(12)), &capped)),
    ];
    assert_eq!(
        found.map(|(_, states)| states),
        [20_196, 57_426, 964_041, 2764, 3787, 3130],
        "{found:?}"
    );
}
