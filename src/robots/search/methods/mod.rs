//! The ways to work on a puzzle. Each is a [`Method`], so the schedule knows none of them by name.
//!
//! To add one, implement the trait in a file here, and list it in [`all_methods`]. Methods share the
//! [`Tables`] and what is [`Known`], and know nothing of each other. They may use every folder above.

mod attempts;
mod beam;
mod job;
mod known;
mod meetings;
mod method;
mod pace;
mod plain;
mod priced;
mod proof;
mod refutations;
mod stages;
mod table_builder;
mod tables;

use super::game::Game;
use super::upper::Drawn;
use crate::robots::EventKind;
use beam::{Beam, BeamKind};
pub use job::Job;
pub use known::Known;
#[cfg(test)]
pub use meetings::Cut;
pub use meetings::Meetings;
pub use method::{Method, Role};
use plain::Plain;
use priced::PricedSearch;
pub use proof::Proof;
use refutations::{ByRestingCells, BySearchingBackwards};
use stages::Stages;
use table_builder::TableBuilder;
pub use tables::Tables;
#[cfg(test)]
pub use {
    method::{Standing, Stepped},
    pace::Pace,
};

/// The methods that can take on the job. `labelled` is its game, with all the robots told apart.
pub fn all_methods<'a>(
    job: Job<'a>,
    labelled: &'a Game,
    tables: &Tables,
    known: &mut Known,
) -> Vec<Box<dyn Method + 'a>> {
    let labelled = Job { game: labelled, ..job };
    let offers = tables.bound.offers(job.game, job.tuning).into_iter();
    let mut methods: Vec<_> = offers.map(|it| Box::new(TableBuilder(Some(it))) as _).collect();
    methods.extend::<[Box<dyn Method>; _]>([
        Box::new(ByRestingCells::new(job)),
        Box::new(BySearchingBackwards::new(job)),
        Box::new(Plain::new(job, tables)),
        Box::new(PricedSearch::new(job)),
        Box::new(Stages::new(labelled)),
        Box::new(Beam::new(labelled, BeamKind::Moves)),
        Box::new(Beam::new(labelled, BeamKind::Bound)),
        Box::new(Beam::new(labelled, BeamKind::Meetings)),
        Box::new(Beam::new(labelled, BeamKind::Steps(Drawn::Nearest))),
        Box::new(Beam::new(labelled, BeamKind::Steps(Drawn::All))),
    ]);
    match Meetings::new(labelled) {
        Ok(meetings) => methods.push(Box::new(meetings)),
        Err(reason) => known.record(Meetings::NAME, EventKind::RuledOut(reason)),
    }
    methods
}
