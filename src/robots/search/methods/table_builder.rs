//! Adds a table to the shared lower bound, once the proof has cost as much as that table will.

use super::job::Job;
use super::known::Known;
use super::method::{Method, Role, Stepped};
use super::tables::Tables;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::bound::Bound;

pub struct TableBuilder<'a> {
    job: Job<'a>,
    table: &'static str,
    /// `None` once it is built, or if the game has no such table.
    price: Option<usize>,
    build: fn(&mut Bound, Job) -> Result<(), Stop>,
}

impl<'a> TableBuilder<'a> {
    pub fn of_blockers(job: Job<'a>) -> Self {
        let has_pairs = job.tuning.has_pair_tables(job.game.grid.len());
        Self {
            job,
            table: if has_pairs { "pair table" } else { "zones" },
            price: Bound::price_of_tables(job.game, job.tuning),
            build: |bound, job| bound.add_tables(job.game, &job.game.goals, job.budget, job.tuning),
        }
    }

    pub fn of_triples(job: Job<'a>) -> Self {
        let prices =
            Self::of_blockers(job).price.zip(Bound::price_of_triples(job.game, job.tuning));
        Self {
            job,
            table: "triple table",
            price: prices.map(|(blockers, triples)| triples.max(blockers)),
            build: |bound, job| bound.add_triples(job.game, job.budget, job.tuning),
        }
    }

    pub fn of_groups(job: Job<'a>) -> Self {
        Self {
            job,
            table: "group tables",
            price: Bound::price_of_groups(job.game, job.tuning),
            build: |bound, job| bound.add_groups(job.game, job.budget, job.tuning),
        }
    }
}

impl Method for TableBuilder<'_> {
    fn name(&self) -> &'static str {
        Tables::NAME
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn price(&self) -> Option<usize> {
        self.price
    }

    fn step(&mut self, _: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        self.price = None;
        match (self.build)(&mut tables.bound, self.job) {
            Ok(()) => known.record(Tables::NAME, EventKind::Table(self.table)),
            Err(Stop::Memory) => {
                known.record(self.table, EventKind::Memory("left out, for lack of memory"));
            }
            Err(stop) => return Err(stop),
        }
        Ok(None)
    }
}
