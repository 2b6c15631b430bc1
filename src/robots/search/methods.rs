//! The list of the methods. Where several could go next, the earlier one does.

use super::beams::finders;
use super::core::Game;
use super::meetings::meetings;
use super::plain::plain;
use super::prices::priced;
use super::refutations::refuters;
use super::schedule::{Entry, Job, Known};
use super::tables::{Tables, table_builders};
use super::tuning::Tuning;

/// Those that can take on the job. `labelled` is its game, with all the robots told apart.
pub fn all_methods<'a>(
    job: Job<'a>,
    labelled: &'a Game,
    tables: &'a Tables,
    tuning: &'a Tuning,
    known: &mut Known,
) -> Vec<Entry<'a>> {
    let labelled = Job { game: labelled, ..job };
    let mut methods = table_builders(job, tables, &tuning.tables);
    methods.extend(refuters(job, &tuning.refutations));
    methods.push(plain(job, tables));
    methods.extend(priced(job, tables, &tuning.prices));
    methods.extend(finders(labelled, tables, &tuning.beams, tuning.meetings.fee_on(job.game)));
    methods.extend(meetings(labelled, tables, &tuning.meetings, known));
    methods
}
