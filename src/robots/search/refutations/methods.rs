//! The arguments as methods, which each wait until the proof has paid their fee.

use super::impossible::{has_no_way_in, is_refuted_by};
use super::resting_cells::resting_cells;
use super::rooms::split_into_rooms;
use super::tuning::{LEAST_INSPECTED_CELLS, RefutationTuning, TRIES_BACK, WAIT_FOR_ROOMS};
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::core::Game;
use crate::robots::search::schedule::{Entry, Job, Known, Method, Proof, Role, Standing, Stepped};

pub fn refuters<'a>(job: Job<'a>, tuning: &RefutationTuning) -> [Entry<'a>; 2] {
    const NAME: &str = "refutations";

    let cells = job.game.grid.len();
    let fee = cells.max(LEAST_INSPECTED_CELLS) * tuning.states_per_cell;
    let fee_for_rooms = WAIT_FOR_ROOMS * cells * tuning.states_per_cell;
    [
        Entry::new(NAME, Role::Once, Some(fee), ByRestingCells { job, fee_for_rooms }),
        Entry::new(NAME, Role::Once, Some(TRIES_BACK[0].1), Backwards { game: job.game, tries: 0 }),
    ]
    .map(|mut entry| {
        entry.standing.is_narrow = true;
        entry
    })
}

struct ByRestingCells<'a> {
    job: Job<'a>,
    /// Once there is a solution, nothing but rooms is left to find.
    fee_for_rooms: usize,
}

impl Method for ByRestingCells<'_> {
    fn step(&mut self, own: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped {
        let Job { puzzle, game, wants_all, .. } = self.job;
        if own.fee.take() < Some(self.fee_for_rooms) && known.best.is_some() {
            own.fee = Some(self.fee_for_rooms);
            return Ok(None);
        }
        if_memory_allows(resting_cells(game, budget).and_then(|rests| {
            if known.best.is_none() && is_refuted_by(game, &rests, budget)? {
                return Ok(Some(Proof::Unsolvable));
            }
            Ok(split_into_rooms(puzzle, game, &rests, wants_all).map(Proof::Apart))
        }))
    }
}

struct Backwards<'a> {
    game: &'a Game,
    tries: usize,
}

impl Method for Backwards<'_> {
    fn step(&mut self, own: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped {
        let (positions, _) = TRIES_BACK[self.tries];
        self.tries += 1;
        own.fee = TRIES_BACK.get(self.tries).map(|&(_, fee)| fee);
        let is_shut =
            known.best.is_none() && if_memory_allows(has_no_way_in(self.game, positions, budget))?;
        Ok(is_shut.then_some(Proof::Unsolvable))
    }
}
