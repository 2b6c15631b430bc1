//! The ways to work on a puzzle. Each is a [`Method`], so the schedule knows none of them by name.
//!
//! To add one, implement the trait in a file here, and list it in [`all_methods`]. Methods share the
//! [`Tables`] and what is [`Known`], and know nothing of each other. They may use every folder above.

use super::beams::{Beam, BeamKind, Drawn, Stages};
use super::core::Game;
use super::meetings::Meetings;
use super::plain::Plain;
use super::prices::PricedSearch;
use super::refutations::{ByRestingCells, BySearchingBackwards};
use super::schedule::{Job, Known, Method, Tables};
use super::tables::TableBuilder;
use crate::robots::EventKind;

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
