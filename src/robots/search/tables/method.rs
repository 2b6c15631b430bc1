//! Builds a table once the proof has cost as much as that table will.

use super::Tables;
use super::offer::Offer;
use super::tuning::TableTuning;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::core::Game;
use crate::robots::search::schedule::{Known, Method, Methods, Role, Stepped};

pub fn table_builders<'a>(game: &'a Game, tables: &'a Tables, tuning: &TableTuning) -> Methods<'a> {
    let builder = |offer| Box::new(TableBuilder { tables, offer: Some(offer) }) as _;
    tables.offers(game, tuning).into_iter().map(builder).collect()
}

struct TableBuilder<'a> {
    tables: &'a Tables,
    /// `None` once it is built.
    offer: Option<Offer<'a>>,
}

impl Method for TableBuilder<'_> {
    fn name(&self) -> &'static str {
        Tables::NAME
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn fee(&self) -> Option<usize> {
        self.offer.as_ref().map(|offer| offer.fee)
    }

    fn step(&mut self, budget: &Budget, known: &mut Known) -> Stepped {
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
