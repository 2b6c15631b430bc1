//! Pins the states that one thread visits and the solutions that it gives, under every instruction set
//! and on every system. So a published table can be checked anywhere, and a refactor shows that it
//! changed nothing.
//!
//! A change that is meant to alter the search updates these numbers, and says why in its commit.

use fearless_simd::Level;
use xxhash_rust::xxh3::xxh3_64;

use crate::robots::search::beams::BeamTuning;
use crate::robots::search::prices::PriceTuning;
use crate::robots::search::solve::solve;
use crate::robots::search::tuning::Tuning;
use crate::robots::{Deal, Options, Puzzle, PuzzleRecipe};
use crate::{Limits, hardware};

/// The states of each set, and a hash of all the solutions.
fn signature(level: Level) -> ([u64; 8], u64) {
    let deals =
        |robots| (0..50).map(|draw| Deal::random(1, draw, robots).unwrap().puzzle()).collect();
    let boards =
        |recipe: PuzzleRecipe| (0..4).map(|draw| recipe.puzzle(1, draw).unwrap()).collect();
    let record = vec!["0765+42+2E21BD0F+93".parse().unwrap()];
    let (one, capped) = (Options::new(), Options::new().max_moves(11));
    let mut usual = Tuning::default();
    usual.core.level = level;
    let early_beams = Tuning { beams: BeamTuning { fee: 0 }, ..usual.clone() };
    let prices =
        PriceTuning { states_before_training: 100, training_steps: 100, slides_per_state: 1 << 17 };
    let mut early_prices = Tuning { prices, ..usual.clone() };
    early_prices.tables.group_bytes_per_state = 1 << 12;
    let sets: [(Vec<Puzzle>, &Options, &Tuning); 8] = [
        (deals(4), &one, &usual),
        (deals(5), &one.clone().all_solutions(true), &usual),
        // The triple table, the meetings, the detours and wide keys.
        (record, &one, &usual),
        (boards(PuzzleRecipe::new(48, 48)), &capped, &usual),
        (boards(PuzzleRecipe::new(12, 12).goals(2)), &capped, &usual),
        (boards(PuzzleRecipe::new(10, 10).robots(12)), &capped, &usual),
        (boards(PuzzleRecipe::new(12, 12).goals(3)), &one, &early_beams),
        (boards(PuzzleRecipe::new(10, 10).goals(4)), &one, &early_prices),
    ];
    let mut solutions = String::new();
    let states = sets.map(|(puzzles, options, tuning)| {
        let mut states = 0;
        for puzzle in puzzles {
            let report = solve(&puzzle, options, &Limits::new().threads(1), tuning);
            solutions.extend(report.outcome.solution().map(ToString::to_string));
            states += report.states;
        }
        states
    });
    (states, xxh3_64(solutions.as_bytes()))
}

#[test]
fn one_thread_visits_the_pinned_states_under_every_instruction_set() {
    let pinned =
        ([20_127, 56_575, 964_045, 2753, 3781, 3110, 14_933, 147_187], 12_093_094_796_200_011_643);
    for level in hardware::levels() {
        assert_eq!(signature(level), pinned, "{level:?}");
    }
}
