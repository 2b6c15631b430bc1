//! Searches that go on with almost no memory.

use super::{MOST_POSITIONS, cases};
use crate::Stop;
use crate::robots::search::reach::reach;
use crate::robots::search::solve::solve;
use crate::robots::{Options, Outcome};

#[test]
fn lengths_match_the_oracle_under_ida_star() {
    let (mut solved, mut uncounted) = (0, 0);
    for mut case in cases::each(10, 2500) {
        case.tuning.core.most_stored_states = case.dice.pick(&[0, 8, 100]);
        let (bytes, wants_all) = (case.dice.pick(&[1 << 17, 1 << 30]), case.dice.below(4) == 0);
        let limits = case.limits.clone().memory(bytes).keep_going(true);
        let (oracle, name) = (case.oracle(), &case.name);
        let found = oracle.solve(MOST_POSITIONS / 4);
        let (depth, is_solvable) = (found.depth(), found.count > 0);
        let options = Options::new().must_turn(case.must_turn).all_solutions(wants_all);
        let options = options.max_moves((!is_solvable).then_some(depth.min(8) as u64));
        let report = solve(&case.puzzle, &options, &limits, &case.tuning);
        assert!(report.outcome.best().is_none_or(|it| oracle.is_solution(it.moves())), "{name}");
        let best = report.outcome.best().map(|best| best.moves().len());
        match report.outcome {
            Outcome::Solved { .. } => {
                assert_eq!(best, Some(depth), "{name}");
                solved += usize::from(report.used_ida_star);
            }
            Outcome::GaveUp { stop: Stop::Memory, lower_bound, .. } if bytes > 1 << 20 => {
                assert_eq!(
                    (wants_all, lower_bound as usize, best),
                    (true, depth, Some(depth)),
                    "{name}"
                );
                uncounted += 1;
            }
            Outcome::GaveUp { lower_bound, .. } => {
                assert!(!is_solvable || lower_bound as usize <= depth, "{name}");
            }
            _ => assert!(!is_solvable, "{name}"),
        }
    }
    assert!(solved > 0 && uncounted > 0);
}

#[test]
fn maps_are_the_same_under_ida_star() {
    for mut case in cases::each(11, 300) {
        let (robot, options) = (&case.puzzle.robots()[..1], Options::new().max_moves(4));
        let whole = reach(&case.puzzle, robot, &options, case.limits, &case.tuning);
        case.tuning.core.most_stored_states = case.dice.pick(&[0, 8, 100]);
        let limits = case.limits.clone().keep_going(true);
        let map = reach(&case.puzzle, robot, &options, &limits, &case.tuning);
        assert!(map.rows().eq(whole.rows()), "{}", case.name);
    }
}
