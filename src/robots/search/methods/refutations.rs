//! The arguments of `refute` as methods. Even these cost more than an easy deal does, so each waits
//! until the proof has paid its price.

use super::job::Job;
use super::known::Known;
use super::method::{Method, Role, Stepped};
use super::proof::Proof;
use super::tables::Tables;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::refute::{
    has_no_way_in, is_refuted_by, resting_cells, split_into_rooms,
};
use crate::robots::search::tuning::Tuning;

pub struct Refutation<'a> {
    job: Job<'a>,
    /// `None` after its last try.
    price: Option<usize>,
    /// It takes the number of the try, from 0.
    argument: fn(Job, u32) -> Stepped,
    tries: std::ops::Range<u32>,
}

impl<'a> Refutation<'a> {
    /// What follows from the cells on which the robots could ever rest.
    pub fn by_resting_cells(job: Job<'a>) -> Self {
        /// Most deals end soon after they have paid for their own cells, and hardly any is unsolvable.
        const LEAST_CELLS: usize = 1 << 13;

        let price = job.game.grid.len().max(LEAST_CELLS) * job.tuning.states_per_inspected_cell;
        let argument = |Job { game, budget, wants_all, .. }: Job, _| {
            let rests = resting_cells(game, budget)?;
            if is_refuted_by(game, &rests, budget)? {
                return Ok(Some(Proof::Unsolvable));
            }
            Ok(split_into_rooms(game, &rests, wants_all).map(Proof::Apart))
        };
        Self { job, price: Some(price), argument, tries: 0..1 }
    }

    pub fn by_searching_backwards(job: Job<'a>) -> Self {
        let price = Tuning::POSITIONS_BACK * Tuning::WORK_PER_POSITION_BACK;
        let argument = |job: Job, earlier_tries: u32| {
            let positions = Tuning::POSITIONS_BACK << (2 * earlier_tries);
            let is_shut = has_no_way_in(job.game, positions, job.budget)?;
            Ok(is_shut.then_some(Proof::Unsolvable))
        };
        Self { job, price: Some(price), argument, tries: 0..4 }
    }
}

impl Method for Refutation<'_> {
    fn name(&self) -> &'static str {
        "refutations"
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn price(&self) -> Option<usize> {
        self.price
    }

    fn step(&mut self, _: &Budget, _: &mut Tables, known: &mut Known) -> Stepped {
        let this_try = self.tries.next().filter(|_| known.best.is_none());
        let goes_on = this_try.is_some() && !self.tries.is_empty();
        self.price = self.price.filter(|_| goes_on).map(|price| 8 * price);
        this_try.map_or(Ok(None), |number| if_memory_allows((self.argument)(self.job, number)))
    }
}
