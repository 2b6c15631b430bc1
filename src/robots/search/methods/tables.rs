//! The lower bound that all the methods share. Each of its tables is bought once the proof has cost
//! as much as the table will.

use super::job::Job;
use super::known::Known;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::bound::Bound;
use crate::robots::search::game::Game;
use crate::robots::search::tuning::Tuning;

pub struct Tables {
    pub bound: Bound,
    /// Each is `None` once it is bought, or if the game has no such table.
    price_of_blockers: Option<usize>,
    price_of_triples: Option<usize>,
}

impl Tables {
    pub const NAME: &str = "tables";

    pub fn new(game: &Game, budget: &Budget, tuning: &Tuning) -> Result<Self, Stop> {
        let price_of_blockers = Bound::price_of_tables(game, tuning);
        Ok(Self {
            bound: Bound::new(game, &game.aims, budget)?,
            price_of_blockers,
            price_of_triples: price_of_blockers.and(Bound::price_of_triples(game, tuning)),
        })
    }

    pub fn are_bought(&self) -> bool {
        self.price_of_blockers.is_none()
    }

    /// Buys what `work` has paid for, as far as memory allows.
    pub fn buy(&mut self, job: Job, work: usize, known: &mut Known) -> Result<(), Stop> {
        let Job { game, budget, tuning, .. } = job;
        // A price is in states, however many robots they have.
        let is_paid = |price: &mut usize| work >= game.work_of(*price);
        if self.price_of_blockers.take_if(is_paid).is_some() {
            let name = if tuning.has_pair_tables(&game.grid) { "pair table" } else { "zones" };
            record(self.bound.add_tables(game, &game.aims, budget, tuning), name, known)?;
        }
        if self.are_bought() && self.price_of_triples.take_if(is_paid).is_some() {
            record(self.bound.add_triples(game, budget, tuning), "triple table", known)?;
        }
        Ok(())
    }
}

fn record(built: Result<(), Stop>, table: &'static str, known: &mut Known) -> Result<(), Stop> {
    match built {
        Ok(()) => known.record(Tables::NAME, EventKind::Table(table)),
        Err(Stop::Memory) => known.record(table, EventKind::Memory("left out, for lack of memory")),
        Err(stop) => return Err(stop),
    }
    Ok(())
}
