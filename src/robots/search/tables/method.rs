//! Builds a table once the proof has cost as much as that table will.

use super::Tables;
use super::offer::Offer;
use super::tuning::TableTuning;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::core::Game;
use crate::robots::search::schedule::{Entry, Known, Method, Role, Standing, Stepped};

pub fn table_builders<'a>(
    game: &'a Game,
    tables: &'a Tables,
    tuning: &TableTuning,
) -> Vec<Entry<'a>> {
    let builder = |offer: Offer<'a>| {
        let fee = Some(offer.fee);
        Entry::new(Tables::NAME, Role::Once, fee, TableBuilder { tables, offer: Some(offer) })
    };
    tables.offers(game, tuning).into_iter().map(builder).collect()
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
