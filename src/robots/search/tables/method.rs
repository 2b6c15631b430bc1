//! Adds a table to the shared lower bound, once the proof has cost as much as that table will.

use super::offer::Offer;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::schedule::{Known, Method, Role, Stepped, Tables};

/// `None` once it is built.
pub struct TableBuilder<'a>(pub Option<Offer<'a>>);

impl Method for TableBuilder<'_> {
    fn name(&self) -> &'static str {
        Tables::NAME
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn price(&self) -> Option<usize> {
        self.0.as_ref().map(|offer| offer.price)
    }

    fn step(&mut self, budget: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        let Some(offer) = self.0.take() else { return Ok(None) };
        let name = offer.name;
        match offer.build(&tables.bound, budget) {
            Ok(()) => known.record(Tables::NAME, EventKind::Table(name)),
            Err(Stop::Memory) => {
                known.record(name, EventKind::Memory("left out, for lack of memory"));
            }
            Err(stop) => return Err(stop),
        }
        Ok(None)
    }
}
