//! The core alone, with no schedule and no bound but the rook's.

use super::bound::Rooks;
use super::rounds::start_search;
use super::search::Order;
use crate::limits::Budget;
use crate::robots::search::tests::{MOST_POSITIONS, cases};

#[test]
fn the_core_alone_solves_counts_and_lists_as_the_oracle_does() {
    let mut solved = 0;
    for case in cases::each(18, 1000) {
        let (budget, found) = (&Budget::start(case.limits), case.oracle().solve(MOST_POSITIONS));
        let Some(game) = &case.game(budget) else { continue };
        let (bound, limit) = (&Rooks::new(game, budget).unwrap(), found.depth() as u32);
        for order in [Order::BestFirst(bound), Order::BreadthFirst { bound, limit, near: 0 }] {
            let mut search = start_search(game, order, budget);
            while !(search.has_arrival() && search.is_round_over())
                && search.has_work().unwrap()
                && search.round() <= limit
            {
                search.pass(order, false).unwrap();
            }
            assert_eq!(search.has_arrival(), found.count > 0, "{}", case.name);
            if search.has_arrival() {
                assert!(
                    case.are_all(&search.trace(true, budget).unwrap(), &found),
                    "{}",
                    case.name
                );
                solved += 1;
            }
        }
    }
    assert!(solved > 0);
}
