//! The finders on their own. The job's referee fails a test on a false solution.

use std::collections::BTreeSet;

use super::method::finders;
use crate::dice::Dice;
use crate::limits::Budget;
use crate::robots::search::schedule::Known;
use crate::robots::search::tables::Tables;
use crate::robots::search::tests::{Case, Position, cases};
use crate::robots::search::tuning::Tuning;
use crate::robots::{Move, Puzzle, PuzzleRecipe};
use crate::{Direction, Limits, hardware};

/// The best solution once the finders have shared so much work, and the names of those that found any.
fn found_with(case: &Case, work: usize) -> Option<(Option<Vec<Move>>, BTreeSet<&'static str>)> {
    // A step's work grows with the threads, and with 32 it would be many times the `work`.
    let limits = case.limits.clone().threads(case.limits.thread_count().min(8));
    let budget = Budget::start(&limits);
    let game = case.game(&budget)?.labelled();
    let tables = Tables::new(&game, &budget).unwrap();
    let mut known = Known::nothing(Limits::new().stopwatch());
    let (job, tuning) = (case.job(&game, &budget), &case.tuning);
    let mut finders = finders(job, &tables, &tuning.beams, tuning.meetings.fee_on(&game));
    let share = work / finders.len();
    let mut names = BTreeSet::new();
    for finder in &mut finders {
        let mut own = Known::nothing(Limits::new().stopwatch());
        for _ in 0..share / 64 {
            if finder.standing.work < share {
                finder.step(&budget, &mut own).unwrap();
            }
        }
        assert!(own.best.iter().all(|best| case.oracle().is_solution(best)), "{}", case.name);
        names.extend(own.best.as_ref().map(|_| finder.standing.name));
        known.offer(own.best);
    }
    Some((known.best, names))
}

/// On one thread, with the usual numbers.
fn usual_case(puzzle: Puzzle) -> Case {
    let limits = Box::leak(Box::new(Limits::new().threads(1)));
    Case { puzzle, must_turn: false, tuning: Tuning::default(), limits, ..cases::tiny(1, 0) }
}

#[test]
fn each_beam_finds_real_solutions() {
    let found = cases::each(5, 400).filter_map(|case| found_with(&case, 1 << 13));
    let names: BTreeSet<_> = found.flat_map(|(_, names)| names).collect();
    let beams =
        ["meetings", "moves", "stages", "steps", "sums"].map(|it| format!("beam over {it}"));
    assert_eq!(Vec::from_iter(names), [&["backward beam".to_owned()][..], &beams].concat());
}

#[test]
fn many_goals_on_a_large_board_are_met_one_at_a_time() {
    let case = usual_case(PuzzleRecipe::new(100, 100).robots(16).goals(12).puzzle(5, 0).unwrap());
    assert!(found_with(&case, 1 << 23).unwrap().1.contains("beam over stages"));
}

#[test]
fn a_crowd_with_many_goals_soon_has_a_solution() {
    let mut case = usual_case(PuzzleRecipe::new(32, 32).robots(16).goals(6).puzzle(1, 0).unwrap());
    let found = hardware::levels().into_iter().map(|level| {
        case.tuning.core.level = level;
        found_with(&case, 1 << 21).unwrap().0.unwrap()
    });
    let found: Vec<_> = found.collect();
    assert!(found.iter().all(|it| *it == found[0]), "{found:?}");
}

#[test]
fn robots_leapfrog_across_an_empty_board_and_down_a_strip() {
    for (rows, cols, goal, most_moves) in [(40, 50, "C 17 23", 160), (2, 100, "A 1 50", 164)] {
        let robots = format!("robot A 1 1 robot B 1 {cols} robot C {rows} 1 robot D {rows} {cols}");
        let case = usual_case(format!("{rows} {cols} {robots} goal {goal}").parse().unwrap());
        assert!(found_with(&case, 1 << 22).unwrap().0.unwrap().len() <= most_moves);
    }
}

#[test]
fn the_beams_soon_do_as_well_as_the_goals_robot_alone() {
    let mut found = 0;
    for case in cases::each(13, 200).filter(|case| case.puzzle.goals().len() == 1) {
        let (goal, oracle) = (case.puzzle.goals()[0], case.oracle());
        let Some((best, _)) = found_with(&case, 1 << 14) else { continue };
        for robot in case.puzzle.robots().iter().filter(|robot| goal.accepts(robot.name)) {
            let own = |at: &Position| {
                oracle.moves(at).into_iter().filter(|it| it.0.robot == robot.name).map(|it| it.1)
            };
            let way = pathfinding::prelude::bfs(&oracle.start(), own, |at| oracle.is_solved(at));
            if let Some(way) = way.filter(|_| !oracle.is_solved(&oracle.start())) {
                assert!(
                    best.as_ref().is_some_and(|moves| moves.len() < way.len()),
                    "{}",
                    case.name
                );
                found += 1;
            }
        }
    }
    assert!(found > 0);
}

/// Twelve robots, which have come out of a block of 3 by 4 by taking back random moves.
fn packed(seed: u64) -> Puzzle {
    let (dice, side) = (&mut Dice::new(seed, 0), 8);
    let goals: Vec<[i32; 2]> = (0..12).map(|it| [1 + it / 4, 3 + it % 4]).collect();
    let mut cells = goals.clone();
    for _ in 0..2000 {
        let (robot, way) = (dice.below(cells.len()), dice.pick(&Direction::ALL));
        let [down, right] = [[-1, 0], [1, 0], [0, 1], [0, -1]][way as usize];
        let along = |steps: i32| [cells[robot][0] + steps * down, cells[robot][1] + steps * right];
        let is_free = |cell: &[i32; 2]| {
            cell.iter().all(|it| (1..=side).contains(it)) && !cells.contains(cell)
        };
        let origins: Vec<_> = (1..).map(|steps| along(-steps)).take_while(is_free).collect();
        if !is_free(&along(1)) && !origins.is_empty() {
            cells[robot] = dice.pick(&origins);
        }
    }
    let lines = |kind: &str, cells: &[[i32; 2]]| -> String {
        ('A'..)
            .zip(cells)
            .map(|(name, [row, col])| format!("{kind} {name} {row} {col}\n"))
            .collect()
    };
    format!("{side} {side}\n{}{}", lines("robot", &cells), lines("goal", &goals)).parse().unwrap()
}

#[test]
fn a_cluster_is_packed_by_going_backwards_and_stretches_shorten_that() {
    let mut saved = 0;
    for seed in 0..3 {
        let case = usual_case(packed(seed));
        let budget = Budget::start(case.limits);
        let game = case.game(&budget).unwrap().labelled();
        let tables = Tables::new(&game, &budget).unwrap();
        let mut finders = finders(case.job(&game, &budget), &tables, &case.tuning.beams, 0);
        let mut known = Known::nothing(Limits::new().stopwatch());
        let [first, last] = ["backward beam", "stretches"].map(|name| {
            let finder = finders.iter_mut().find(|it| it.standing.name == name).unwrap();
            while finder.standing.work < 1 << 20 && (name == "stretches" || known.best.is_none()) {
                finder.step(&budget, &mut known).unwrap();
            }
            assert!(case.oracle().is_solution(known.best.as_ref().unwrap()));
            known.upper().unwrap()
        });
        saved += first - last;
    }
    assert!(saved > 0);
}
