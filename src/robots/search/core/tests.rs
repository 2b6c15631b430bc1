//! The core alone, with no schedule and no bound but the rook's.

use super::bound::Rooks;
use super::game::{Crossings, Grid, Tracks, distance, spread};
use super::rounds::start_search;
use super::search::Order;
use crate::Limits;
use crate::dice::cases as draws;
use crate::limits::Budget;
use crate::robots::PuzzleRecipe;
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

#[test]
fn the_passes_over_a_board_make_the_same_tables_on_any_number_of_threads() {
    let crews = [1, 8].map(|threads| Limits::new().threads(threads));
    for draw in draws(40) {
        let puzzle = PuzzleRecipe::new(40, 50).puzzle(35, draw).unwrap();
        let [alone, shared] = crews.each_ref().map(|limits| {
            let budget = &Budget::start(limits);
            let grid = &Grid::new(&puzzle.board, budget).unwrap();
            let (goal, crossings) =
                ([grid.number(puzzle.goals()[0].cell)], Crossings::new(grid, budget).unwrap());
            let rook = distance::rook(grid, None, &goal, budget).unwrap();
            let mut by_tracks = vec![u8::MAX; grid.len()];
            by_tracks[goal[0] as usize] = 0;
            spread(&crossings, &mut by_tracks, budget).unwrap();
            assert!(
                by_tracks.iter().map(|&it| u32::from(it)).eq(rook.iter().map(|&it| it.min(255)))
            );
            for (number, track) in (1..).zip(&crossings.tracks) {
                let axis = usize::from(track.step == 1);
                assert!(track.cells().all(|cell| crossings.number(cell as u32, axis) == number));
            }
            (rook, distance::wall_only(grid, None, &goal, u16::MAX, budget).unwrap())
        });
        assert!(alone == shared, "draw {draw}");
    }
}
