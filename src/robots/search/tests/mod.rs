//! The whole search against the oracle, at every key width, instruction set and number of threads. Each
//! part has its own tests too.

pub mod cases;
mod ida_star;
mod oracle;
mod signature;

use std::path::Path;

use super::reach::reach;
use super::solve::solve;
use crate::Stop;
use crate::robots::{Edits, Event, EventKind, Options, Outcome, Puzzle, Reach, Replay};
#[cfg(test)]
pub use cases::Case;
pub use oracle::{Oracle, Position};

/// Past this many positions the oracle gives up, and the search gets a cap to match.
pub const MOST_POSITIONS: usize = 3000;

#[test]
fn lengths_counts_and_lists_match_the_oracle() {
    let mut seen = [0; 3];
    for mut case in cases::each(1, 3000) {
        let extra_cap = (case.dice.below(5) == 0).then(|| case.dice.below(8));
        let (oracle, name) = (case.oracle(), &case.name);
        let found = oracle.solve(MOST_POSITIONS);
        let (depth, count) = (found.depth(), found.count);
        let own_cap = (count == 0 && !found.is_complete).then_some(depth);
        let cap = own_cap.into_iter().chain(extra_cap).min();
        let options = Options::new().must_turn(case.must_turn).max_moves(cap.map(|it| it as u64));
        for wants_all in [false, true] {
            let options = options.clone().all_solutions(wants_all);
            match solve(&case.puzzle, &options, case.limits, &case.tuning).outcome {
                Outcome::Solved { solution, all } => {
                    assert!(count > 0 && cap.is_none_or(|cap| depth <= cap), "{name}");
                    assert_eq!(solution.moves().len(), depth, "{name}");
                    assert!(oracle.is_solution(solution.moves()), "{solution}: {name}");
                    assert_eq!(all.is_some(), wants_all, "{name}");
                    assert!(all.is_none_or(|all| case.are_all(&all, &found)), "{name}");
                    seen[0] += 1;
                }
                Outcome::Unsolvable => {
                    assert_eq!(count, 0, "{name}");
                    seen[1] += 1;
                }
                Outcome::OverMaxMoves => {
                    assert!(cap.is_some_and(|cap| count == 0 || depth > cap), "{name}");
                    seen[2] += 1;
                }
                outcome => panic!("{outcome:?}: {name}"),
            }
        }
    }
    println!("solved, unsolvable, over the cap: {:?}", seen.map(|times| times / 2));
    assert!(seen.iter().all(|&times| times > 0));
}

#[test]
fn a_search_from_the_middle_of_a_round_matches_the_oracle() {
    let mut compared = 0;
    for mut case in cases::each_tiny(14, 1500).filter(|case| case.puzzle.goals().len() == 1) {
        let oracle = oracle::Oracle { puzzle: &case.puzzle, must_turn: true };
        let mut at = oracle.start();
        let mut played = Vec::new();
        for _ in 0..1 + case.dice.below(5) {
            let mut moves = oracle.moves(&at);
            if !moves.is_empty() && !oracle.is_solved(&at) {
                let (step, next) = moves.swap_remove(case.dice.below(moves.len()));
                played.push(step);
                at = next;
            }
        }
        let mut seen = 0;
        let next = |at: &oracle::Position| {
            seen += 1;
            let moves = if seen > MOST_POSITIONS { Vec::new() } else { oracle.moves(at) };
            moves.into_iter().map(|(_, next)| next)
        };
        let way = pathfinding::prelude::bfs(&at, next, |at| oracle.is_solved(at));
        if seen > MOST_POSITIONS {
            continue;
        }
        let edits = Edits { played: played.iter().copied().collect(), ..Edits::default() };
        let puzzle = edits.apply(case.puzzle.clone()).unwrap();
        let options = Options::new().must_turn(true).all_solutions(case.dice.below(2) == 0);
        let outcome = solve(&puzzle, &options, case.limits, &case.tuning).outcome;
        let name = format!("after {played:?}: {}", case.name);
        let length = outcome.solution().map(|solution| solution.moves().len());
        assert_eq!(length, way.map(|way| way.len() - 1), "{name}");
        if let Some(solution) = outcome.solution() {
            assert!(oracle.is_solution(&[&played, solution.moves()].concat()), "{name}");
            compared += 1;
        }
    }
    assert!(compared > 0);
}

/// As a resume does, and the check of a solution.
#[test]
fn a_search_that_starts_from_earlier_bounds_matches_the_oracle() {
    let mut split = 0;
    for mut case in cases::each(17, 1000) {
        let Some((length, _)) = case.shortest() else { continue };
        let mut options = Options::new().must_turn(case.must_turn);
        let first = solve(&case.puzzle, &options, case.limits, &case.tuning).outcome;
        (options.lower_bound, options.best) =
            (case.dice.below(length.max(1)) as u32, first.best().cloned());
        let report = solve(&case.puzzle, &options, case.limits, &case.tuning);
        let solution = report.outcome.solution().expect(&case.name);
        assert_eq!(solution.len(), length, "{}", case.name);
        assert!(case.oracle().is_solution(solution.moves()), "{}", case.name);
        let is_start = |event: &&Event| event.kind == EventKind::Table("rook distances");
        split += usize::from(report.history.events.iter().filter(is_start).count() > 2);
    }
    assert!(split > 0);
}

#[test]
fn reach_maps_match_the_oracle() {
    for mut case in cases::each(2, 600) {
        case.must_turn = false;
        let (robots, index) = (case.puzzle.robots(), case.dice.below(case.puzzle.robots().len()));
        let mapped = if case.dice.below(3) == 0 { 0..robots.len() } else { index..index + 1 };
        let found = case.oracle().explore(MOST_POSITIONS, |_| false);
        let cols = case.puzzle.cols() as usize;
        let mut expected = vec![Reach::Never; case.puzzle.rows() as usize * cols];
        for (depth, layer) in found.layers.iter().enumerate().rev() {
            for cell in layer.keys().flat_map(|at| &at.cells[mapped.clone()]) {
                expected[(cell.row as usize - 1) * cols + cell.col as usize - 1] =
                    Reach::Moves(depth as u32);
            }
        }
        let options =
            Options::new().max_moves((!found.is_complete).then_some(found.depth() as u64));
        let map = reach(&case.puzzle, &robots[mapped], &options, case.limits, &case.tuning);
        assert_eq!(
            map.rows().flatten().copied().collect::<Vec<_>>(),
            expected,
            "{index}: {}",
            case.name
        );
    }
}

#[test]
fn the_referee_allows_the_same_moves_as_the_oracle() {
    for mut case in cases::each(6, 1000) {
        let oracle = oracle::Oracle { puzzle: &case.puzzle, must_turn: case.must_turn };
        let (mut game, mut at) =
            (Replay::new(&case.puzzle, case.must_turn).unwrap(), oracle.start());
        let mut position = Puzzle { must_turn: case.must_turn, ..case.puzzle.clone() };
        for _ in 0..60 {
            assert_eq!(game.open_goal().is_none(), oracle.is_solved(&at), "{}", case.name);
            let robot = case.dice.pick(case.puzzle.robots()).name;
            let step =
                crate::robots::Move { robot, direction: case.dice.pick(&crate::Direction::ALL) };
            let next =
                oracle.play(&at, step).filter(|_| !(case.must_turn && oracle.is_solved(&at)));
            assert_eq!(game.play(step).is_ok(), next.is_some(), "{step}: {}", case.name);
            assert_eq!(position.legal_moves().contains(&step), next.is_some(), "{}", case.name);
            position = position.step(step).unwrap_or(position);
            assert_eq!(
                (position.robots(), position.is_solved()),
                (game.robots(), game.open_goal().is_none())
            );
            at = next.unwrap_or(at);
            assert!(game.robots().iter().map(|robot| robot.cell).eq(at.cells.iter().copied()));
        }
    }
}

#[test]
fn bounds_hold_wherever_a_search_is_stopped() {
    let mut stopped = 0;
    let mut with_solution = 0;
    for mut case in cases::each(9, 1500) {
        let Some((depth, _)) = case.shortest() else { continue };
        let (depth, name) = (depth as u64, case.name.clone());
        let options = Options::new().must_turn(case.must_turn);
        let options = options.all_solutions(case.dice.below(2) == 0);
        let most = case.dice.pick(&[4, 16, 64]);
        let (checks, stop) = (case.dice.below(most), case.dice.pick(&[Stop::Time, Stop::Memory]));
        let limits = match case.dice.below(2) {
            0 => case.limits.clone().stop_after(checks as u64, stop),
            _ => case.limits.clone().fake_time(8 * checks as u32),
        };
        match solve(&case.puzzle, &options, &limits, &case.tuning).outcome {
            Outcome::Solved { solution, .. } => assert_eq!(solution.moves().len() as u64, depth),
            Outcome::GaveUp { lower_bound, best, .. } => {
                assert!(lower_bound <= depth, "after {checks} checks: {name}");
                with_solution += usize::from(best.is_some());
                assert!(best.is_none_or(|best| case.oracle().is_solution(best.moves())), "{name}");
                stopped += 1;
            }
            outcome => panic!("{outcome:?} after {checks} checks: {name}"),
        }
    }
    assert!(0 < with_solution && with_solution < stopped, "{with_solution} of {stopped}");
}

#[test]
fn the_core_and_the_schedule_import_no_accelerator() {
    const ACCELERATORS: [&str; 5] = ["tables", "refutations", "prices", "beams", "meetings"];

    let mut waiting =
        Vec::from(["core", "schedule"].map(|it| Path::new("src/robots/search").join(it)));
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(ACCELERATORS.iter().all(|it| !text.contains(&format!("{it}::"))), "{path:?}");
        }
    }
}
