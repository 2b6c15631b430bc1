//! The arguments of `refute` as methods. Even these cost more than an easy deal does, so each waits
//! until the proof has paid its price.

use super::impossible::{has_no_way_in, is_refuted_by};
use super::resting_cells::resting_cells;
use super::rooms::split_into_rooms;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::schedule::{Job, Known, Method, Proof, Role, Stepped, Tables};
use crate::robots::search::tuning::Tuning;

const NAME: &str = "refutations";

/// What follows from the cells on which the robots could ever rest: that there is no solution, or rooms.
pub struct ByRestingCells<'a> {
    job: Job<'a>,
    /// `None` after its try.
    price: Option<usize>,
}

impl<'a> ByRestingCells<'a> {
    pub fn new(job: Job<'a>) -> Self {
        /// Most deals end soon after they have paid for their own cells, and hardly any is unsolvable.
        const LEAST_CELLS: usize = 1 << 13;

        let cells = job.game.grid.len().max(LEAST_CELLS);
        Self { job, price: Some(cells * job.tuning.states_per_inspected_cell) }
    }

    fn argue(&self, known: &Known) -> Stepped {
        let Job { game, budget, wants_all, .. } = self.job;
        let rests = resting_cells(game, budget)?;
        if known.best.is_none() && is_refuted_by(game, &rests, budget)? {
            return Ok(Some(Proof::Unsolvable));
        }
        Ok(split_into_rooms(game, &rests, wants_all).map(Proof::Apart))
    }
}

impl Method for ByRestingCells<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn price(&self) -> Option<usize> {
        self.price
    }

    fn step(&mut self, _: &Budget, _: &mut Tables, known: &mut Known) -> Stepped {
        let Job { game, tuning, .. } = self.job;
        let for_rooms = Tuning::WAIT_FOR_ROOMS * game.grid.len() * tuning.states_per_inspected_cell;
        if self.price.take().is_some_and(|paid| known.best.is_some() && paid < for_rooms) {
            self.price = Some(for_rooms);
            return Ok(None);
        }
        if_memory_allows(self.argue(known))
    }
}

/// Searches back from the one final position, further with each try.
pub struct BySearchingBackwards<'a> {
    job: Job<'a>,
    tries: u32,
}

impl<'a> BySearchingBackwards<'a> {
    const MOST_TRIES: u32 = 4;

    pub fn new(job: Job<'a>) -> Self {
        Self { job, tries: 0 }
    }
}

impl Method for BySearchingBackwards<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn price(&self) -> Option<usize> {
        let first = Tuning::POSITIONS_BACK * Tuning::WORK_PER_POSITION_BACK;
        (self.tries < Self::MOST_TRIES).then(|| first << (3 * self.tries))
    }

    fn step(&mut self, budget: &Budget, _: &mut Tables, known: &mut Known) -> Stepped {
        let positions = Tuning::POSITIONS_BACK << (2 * self.tries);
        self.tries += 1;
        let is_shut = known.best.is_none()
            && if_memory_allows(has_no_way_in(self.job.game, positions, budget))?;
        Ok(is_shut.then_some(Proof::Unsolvable))
    }
}
