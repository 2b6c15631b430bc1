//! The prices on stops, and the search under them alone.

use std::collections::HashMap;

use pathfinding::prelude::{bfs_reach, dijkstra_all};

use super::bound::{Priced, Prices};
use super::method::priced;
use crate::limits::Budget;
use crate::robots::search::core::{Game, LowerBound, State};
use crate::robots::search::schedule::{Job, Known, Proof};
use crate::robots::search::tables::Tables;
use crate::robots::search::tests::{Case, MOST_POSITIONS, cases};

fn cases_with_prices(seed: u64, usual: u64) -> impl Iterator<Item = Case> {
    let tuned = |mut case: Case| {
        (case.tuning.core.most_small_cells, case.tuning.prices.training_steps) = (1024, 100);
        let game = case.game(&Budget::start(case.limits))?;
        Prices::slides_per_step(&game).map(|_| case)
    };
    cases::each_tiny(seed, usual).filter_map(tuned)
}

/// The moves that each state needs, of those that can be reached and solved. `None` if they are too many.
fn moves_left(game: &Game) -> Option<Vec<(State, u32)>> {
    let successors = |state: &State| game.successors(state).collect::<Vec<_>>();
    let states: Vec<_> = bfs_reach(game.start.clone(), successors).take(MOST_POSITIONS).collect();
    // The search backwards starts from `None`, which leads to every solved state.
    let mut parents: HashMap<Option<State>, Vec<(Option<State>, u32)>> = HashMap::new();
    for state in &states {
        let onward = game.successors(state).map(|next| (Some(next), 1));
        for (next, moves) in onward.chain(game.is_solved(state).then_some((None, 0))) {
            parents.entry(next).or_default().push((Some(state.clone()), moves));
        }
    }
    let reached = dijkstra_all(&None, |state| parents.get(state).cloned().unwrap_or_default());
    let moves = reached.into_iter().filter_map(|(state, (_, moves))| Some((state?, moves)));
    (states.len() < MOST_POSITIONS).then(|| moves.collect())
}

#[test]
fn prices_raise_the_bound_and_never_past_the_moves_that_are_left() {
    let mut raised = 0;
    for case in cases_with_prices(15, 1000) {
        let (budget, level) = (Budget::start(case.limits), case.tuning.core.level);
        let game = case.game(&budget).unwrap();
        let tables = &case.tables(&game, &budget);
        let Some(mut states) = moves_left(&game).filter(|it| !it.is_empty()) else { continue };
        states.sort();
        let sample: Vec<_> = states.iter().map(|(state, _)| state.clone()).collect();
        let mut bound = Priced { prices: Prices::none(&budget), tables };
        for steps in [7, 200] {
            bound.prices.train(&game, &sample, steps, &budget).unwrap();
        }
        for (state, moves) in states {
            let priced = bound.of(level, &state);
            assert!(priced <= moves, "{state:?}: {priced} > {moves}: {}", case.name);
            raised += usize::from(priced > tables.of(level, &state));
        }
    }
    assert!(raised > 0);
}

#[test]
fn the_priced_search_alone_solves_and_counts_as_the_oracle_does() {
    let mut trained = 0;
    for case in cases_with_prices(16, 1000) {
        let Some((length, count)) = case.shortest() else { continue };
        let budget = Budget::start(case.limits);
        let game = case.game(&budget).unwrap();
        // Without a count, a round also looks one move past its limit.
        for wants_all in [true, false] {
            let tables = Tables::new(&game, &budget).unwrap();
            let mut known = Known::nothing(crate::Limits::new().stopwatch());
            let job = Job { wants_all, ..case.job(&game, &budget) };
            let mut method = priced(job, &tables, &case.tuning.prices).unwrap();
            let mut steps = std::iter::repeat_with(|| method.step(&budget, &mut known));
            let Some(Proof::Solved(all)) = steps.find_map(Result::unwrap) else {
                panic!("not solved: {}", case.name)
            };
            let first = all.iter().next().unwrap();
            assert!(case.oracle().is_solution(first.moves()), "{}", case.name);
            assert_eq!(first.len(), length, "{}", case.name);
            assert!(known.lower as usize <= length, "{}", case.name);
            if wants_all {
                assert_eq!(all.count().to_u128(), Some(count), "{}", case.name);
                assert_eq!(known.lower as usize, length, "{}", case.name);
            }
            trained += known.events.iter().filter(|event| event.method == "priced").count();
        }
    }
    assert!(trained > 0);
}
