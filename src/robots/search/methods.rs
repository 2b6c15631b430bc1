//! The list of the methods. Where several could go next, the earlier one does.

use super::beams::finders;
use super::core::Game;
use super::meetings::Meetings;
use super::plain::Plain;
use super::prices::PricedSearch;
use super::refutations::refuters;
use super::schedule::{Job, Known, Methods};
use super::tables::{Tables, table_builders};
use super::tuning::Tuning;
use crate::robots::EventKind;

/// Those that can take on the job. `labelled` is its game, with all the robots told apart.
pub fn all_methods<'a>(
    job: Job<'a>,
    labelled: &'a Game,
    tables: &'a Tables,
    tuning: &'a Tuning,
    known: &mut Known,
) -> Methods<'a> {
    let labelled = Job { game: labelled, ..job };
    let mut methods = Methods::new();
    methods.extend(table_builders(job.game, tables, &tuning.tables));
    methods.extend(refuters(job, &tuning.refutations));
    methods.push(Box::new(Plain::new(job, tables)));
    methods.push(Box::new(PricedSearch::new(job, tables, &tuning.prices)));
    methods.extend(finders(labelled, tables, &tuning.beams, tuning.meetings.fee_on(job.game)));
    match Meetings::new(labelled, tables, &tuning.meetings) {
        Ok(meetings) => methods.push(Box::new(meetings)),
        Err(reason) => known.record(Meetings::NAME, EventKind::RuledOut(reason)),
    }
    methods
}
