//! The search over meetings on its own, on boards far smaller than those that it is meant for.

use super::super::bound::Bound;
use super::super::game::Game;
use super::super::impossible::distinct_goals;
use super::super::key::WideKey;
use super::super::meetings::{Meetings, applies};
use super::super::method::{Job, Known, Proof};
use super::super::{Tuning, solve};
use super::cases::{self, Case};
use super::{MOST_LISTED, MOST_POSITIONS};
use crate::Limits;
use crate::dice::{Dice, cases as draws};
use crate::limits::Budget;
use crate::robots::{Options, Outcome, PuzzleRecipe};

#[test]
fn meetings_alone_match_the_oracle() {
    compare(cases::each(7, 2500), MOST_POSITIONS);
}

#[test]
fn meetings_alone_on_tiny_boards_match_the_oracle() {
    compare(cases::each_tiny(8, 2500), MOST_POSITIONS / 10);
}

/// A survey cuts little on boards that the oracle can hold, so this leans on the plain search.
#[test]
fn surveys_lose_no_solution_of_the_plain_search() {
    let (limits, options) =
        (Limits::new().threads(1), Options::new().all_solutions(true).max_moves(12));
    let plain = Tuning { price_of_meetings: usize::MAX, ..Tuning::default() };
    let mut surveyed = Tuning {
        price_of_meetings: 0,
        fixed_odds: Some(1e9),
        table_bytes_per_state: usize::MAX,
        most_pair_cells: 0,
        ..Tuning::default()
    };
    for draw in draws(400) {
        let mut dice = Dice::new(9, draw);
        surveyed.survey_share = dice.pick(&[1.0, 4.0, 16.0, 1e6]);
        let side = dice.pick(&[20, 32, 48]);
        let puzzle =
            PuzzleRecipe::new(side, side).robots(dice.pick(&[3, 4])).puzzle(9, draw).unwrap();
        let count = |tuning| match solve(&puzzle, &options, &limits, tuning).outcome {
            Outcome::Solved { solution, all } => {
                Some((solution.moves().len(), all?.count().to_u128()))
            }
            _ => None,
        };
        assert_eq!(count(&surveyed), count(&plain), "draw {draw}\n{puzzle}");
    }
}

fn compare(cases: impl Iterator<Item = Case>, most_positions: usize) {
    // How many cases were refuted, and how many were solved with the relaxed optimum 0, 1, 2… short.
    let (mut refuted, mut short_by, mut spent) = (0, [0; 5], 0);
    for case in cases {
        let (budget, oracle, name) = (&Budget::start(case.limits), case.oracle(), &case.name);
        let Some((game, bound)) = prepared(&case, budget) else { continue };
        let found = oracle.explore(most_positions, |at| oracle.is_solved(at));
        let depth = found.layers.len() as u32 - 1;
        let ends = found.layers[depth as usize].iter().filter(|(at, _)| oracle.is_solved(at));
        let count: u128 = ends.map(|(_, ways)| ways).sum();
        let last = if count > 0 { depth } else { depth.min(12) };

        let job = Job { max_moves: Some(last.into()), ..case.job(&[], &game, budget) };
        let (mut meetings, mut known) =
            (Meetings::<WideKey>::new(job, &bound).unwrap(), Known::default());
        let mut proof = None;
        while proof.is_none() && known.lower <= last && !meetings.is_spent() {
            proof = meetings.step(&bound, &mut known).unwrap();
            assert!(count == 0 || known.lower <= depth, "{name}");
            assert!(known.best.iter().all(|moves| oracle.is_solution(moves)), "{name}");
        }
        match proof {
            Some(Proof::Solved(all)) => {
                let listed = all.iter().take(MOST_LISTED).map(|it| it.moves().to_vec());
                assert_eq!(all.count().to_u128(), Some(count), "{name}");
                assert_eq!(listed.collect::<Vec<_>>(), oracle.list(&found, MOST_LISTED), "{name}");
                short_by[(depth - meetings.relaxed.unwrap()).min(4) as usize] += 1;
            }
            _ if meetings.is_spent() => spent += 1,
            _ => refuted += 1,
        }
    }
    println!(
        "refuted {refuted}, solved by how short the relaxed optimum is {short_by:?}, left {spent}"
    );
    assert!(refuted > 0 && short_by.iter().all(|&cases| cases > 0) && spent * 100 < short_by[0]);
}

/// Most cases have the blocker tables, and the rest the rook bound alone.
fn prepared(case: &Case, budget: &Budget) -> Option<(Game, Bound)> {
    let game = Game::new(&case.puzzle, &distinct_goals(&case.puzzle)?, case.must_turn, budget);
    let game = Some(game.unwrap().labelled()).filter(applies)?;
    let mut bound = Bound::new(&game, &game.aims, budget).unwrap();
    if case.tuning.table_bytes_per_state > 64 {
        bound.add_tables(&game, &game.aims, budget, &case.tuning).unwrap();
    }
    Some((game, bound))
}
