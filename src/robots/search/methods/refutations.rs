//! The arguments of `refute` as a method. Even these cost more than an easy deal does, so each waits
//! until the proof has paid its price, and then goes first.

use super::job::Job;
use super::known::Known;
use super::tables::Tables;
use super::{Method, Proof, Role, Situation, Standing, if_memory_allows};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::refute::{
    has_no_way_in, is_refuted_by, resting_cells, split_into_rooms,
};
use crate::robots::search::tuning::Tuning;

pub struct Refutations<'a> {
    job: Job<'a>,
    has_inspected: bool,
    price_of_way_back: usize,
}

impl<'a> Refutations<'a> {
    pub fn new(job: Job<'a>) -> Self {
        Self { job, has_inspected: false, price_of_way_back: Tuning::PRICE_OF_WAY_BACK }
    }

    /// What follows from the cells on which the robots could ever rest.
    fn inspect(&self) -> Result<Option<Proof>, Stop> {
        let Job { game, budget, wants_all, .. } = self.job;
        let rests = resting_cells(game, budget)?;
        if is_refuted_by(game, &rests, budget)? {
            return Ok(Some(Proof::Unsolvable));
        }
        Ok(split_into_rooms(game, &rests, wants_all).map(Proof::Apart))
    }
}

impl Method for Refutations<'_> {
    fn name(&self) -> &'static str {
        "refutations"
    }

    fn role(&self) -> Role {
        Role::Inspector
    }

    fn share(&self, situation: &Situation, _: &Known) -> f64 {
        let Job { game, tuning, .. } = self.job;
        let price = match self.has_inspected {
            false => tuning.price_of_inspection(game),
            true => self.price_of_way_back,
        };
        let is_due = situation.is_settled && situation.proof_work >= game.work_of(price);
        if is_due { f64::INFINITY } else { 0.0 }
    }

    fn step(&mut self, _: &Budget, _: &Tables, _: &mut Known) -> Result<Option<Proof>, Stop> {
        if !self.has_inspected {
            self.has_inspected = true;
            return if_memory_allows(self.inspect());
        }
        let positions = self.price_of_way_back / Tuning::WORK_PER_POSITION_BACK;
        self.price_of_way_back = self.price_of_way_back.saturating_mul(2);
        let is_shut = if_memory_allows(has_no_way_in(self.job.game, positions, self.job.budget))?;
        Ok(is_shut.then_some(Proof::Unsolvable))
    }

    fn standing(&self) -> Standing {
        Standing::default()
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        Box::new(())
    }
}
