//! The arguments on their own.

use super::crop::cropped;
use super::impossible::is_refuted;
use crate::limits::Budget;
use crate::robots::search::tests::{MOST_POSITIONS, Oracle, cases};

#[test]
fn no_solvable_puzzle_is_refuted() {
    let mut refuted = 0;
    for case in cases::each(4, 2000) {
        let budget = Budget::start(case.limits);
        if case.game(&budget).is_none_or(|game| is_refuted(&game, &budget).unwrap()) {
            assert_eq!(case.shortest(), None, "{}", case.name);
            refuted += 1;
        }
    }
    assert!(refuted > 0);
}

#[test]
fn a_cropped_board_has_the_same_solutions() {
    let mut smaller = 0;
    for case in cases::each(19, 3000) {
        let (puzzle, budget) = (&case.puzzle, &Budget::start(case.limits));
        let Some(part) = &cropped(puzzle, puzzle.goals(), 0, budget).unwrap() else { continue };
        assert!(2 * part.rows() * part.cols() <= puzzle.rows() * puzzle.cols(), "{}", case.name);
        let [whole, part] = [puzzle, part].map(|puzzle| {
            let oracle = Oracle { puzzle, must_turn: case.must_turn };
            let found = oracle.solve(MOST_POSITIONS);
            (
                Vec::from_iter(found.layers.iter().map(|it| it.len())),
                found.count,
                oracle.list(&found, 8),
            )
        });
        assert_eq!(part, whole, "{}", case.name);
        smaller += 1;
    }
    assert!(smaller > 20, "{smaller}");
}
