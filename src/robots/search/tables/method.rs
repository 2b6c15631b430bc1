//! Builds a table once the proof has cost as much as that table will.

use super::Tables;
use super::offer::Offer;
use super::tuning::TableTuning;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::schedule::{Entry, Job, Known, Method, Role, Standing, Stepped};

pub fn table_builders<'a>(
    job: Job<'a>,
    tables: &'a Tables,
    tuning: &TableTuning,
) -> Vec<Entry<'a>> {
    let builder = |offer: Offer<'a>| {
        let fee = Some(offer.fee);
        let builder = TableBuilder { tables, offer: Some(offer) };
        let mut entry = Entry::new(Tables::NAME, Role::Once, fee, builder);
        // A large board has only its zones, which are mostly passes for one thread.
        if !job.game.is_small() && job.has_many_threads() {
            entry.give_head_start();
        }
        entry
    };
    tables.offers(job.game, tuning).into_iter().map(builder).collect()
}

struct TableBuilder<'a> {
    tables: &'a Tables,
    /// `None` once it is built.
    offer: Option<Offer<'a>>,
}

impl Method for TableBuilder<'_> {
    fn step(&mut self, own: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped {
        own.fee = None;
        let Some(offer) = self.offer.take() else { return Ok(None) };
        let name = offer.name;
        match offer.build(self.tables, budget) {
            Ok(()) => known.record(Tables::NAME, EventKind::Table(name)),
            Err(Stop::Memory) => {
                known.record(name, EventKind::Memory("left out, for lack of memory"));
            }
            Err(stop) => return Err(stop),
        }
        Ok(None)
    }
}
