//! That the tables are consistent, and what they may cost.

use super::Tables;
use super::tuning::TableTuning;
use crate::limits::Budget;
use crate::robots::search::core::{CoreTuning, FAR, Game, LowerBound};
use crate::robots::search::solve::solve;
use crate::robots::search::tests::cases;
use crate::robots::search::tuning::Tuning;
use crate::robots::{Options, Puzzle, PuzzleRecipe};
use crate::{Limits, Stop};

#[test]
fn bounds_are_consistent_and_zero_only_on_the_goals() {
    for mut case in cases::each(3, 1500) {
        let budget = Budget::start(case.limits);
        let Some(game) = case.game(&budget) else { continue };
        let bound = case.tables(&game, &budget);
        let (mut state, name) = (game.start.clone(), &case.name);
        for _ in 0..40 {
            let here = bound.of(case.tuning.core.level, &state).min(FAR);
            let is_met = game.goals.iter().all(|goal| {
                let mut slots =
                    (0..game.robots()).filter(|&slot| game.cell(state[slot]) == goal.cells[0]);
                slots.any(|slot| goal.slot.is_none_or(|own| own == slot))
            });
            assert_eq!(here == 0, is_met, "{state:?}: {name}");
            assert_eq!(here, bound.of(fearless_simd::Level::baseline(), &state).min(FAR), "{name}");
            let mut children: Vec<_> = game.successors(&state).collect();
            for child in &children {
                let there = bound.of(case.tuning.core.level, &game.canonical(child.clone()));
                assert!(here <= there + 1, "{state:?} to {child:?}: {name}");
            }
            if !children.is_empty() {
                state = children.swap_remove(case.dice.below(children.len()));
            }
        }
    }
}

#[test]
fn tables_of_a_gibibyte_wait_for_a_long_search() {
    let puzzle: Puzzle = include_str!("../../../../tests/cliffs/goals26.txt").parse().unwrap();
    let stopped = |doublings: u32| {
        let limits = Limits::new().threads(1).stop_after(20_000 << doublings, Stop::Time);
        let report = solve(&puzzle, &Options::new(), &limits, &Tuning::default());
        assert!(report.peak_bytes < 100 << 20, "{}", report.peak_bytes);
        report.states
    };
    // Their time alone has been paid for after some 10,000 states.
    assert!((0..8).map(stopped).any(|states| states > 20_000));
}

#[test]
fn each_joint_table_can_be_stopped() {
    let puzzle = PuzzleRecipe::new(8, 8).robots(6).goals(6).puzzle(1, 0).unwrap();
    let free = Limits::new().threads(1);
    let game =
        Game::new(&puzzle, puzzle.goals(), false, CoreTuning::default(), &Budget::start(&free))
            .unwrap();
    let (tuning, mut peaks) = (TableTuning::default(), Vec::new());
    for checks in 0.. {
        let bound = Tables::new(&game, &Budget::start(&free)).unwrap();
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
