//! The search over meetings as a method: which games it takes, and its life from its tables to its end.

use super::rounds::{MeetingRounds, NAME};
use super::terrain::Terrain;
use super::tuning::{MOST_ANY_GOALS, MeetingTuning};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::schedule::{
    Branching, Entry, Job, Known, Method, Proof, Role, Standing, Stepped,
};
use crate::robots::search::tables::Tables;

/// `None` if they cannot take on the job, and then `known` has the reason. Its game tells all the robots apart.
pub fn meetings<'a>(
    job: Job<'a>,
    tables: &'a Tables,
    tuning: &'a MeetingTuning,
    known: &mut Known,
) -> Option<Entry<'a>> {
    let game = job.game;
    let reason = if game.robots() < 2 || game.goals.is_empty() {
        "they need a goal and a second robot"
    } else if game.goals.iter().filter(|goal| goal.slot.is_none()).count() > MOST_ANY_GOALS {
        "they take up to four `any` goals"
    } else if game.grid.has_colours() {
        "with barriers, they need a board larger than 32×32 where those join few tracks"
    } else {
        let method = Meetings { job, tables, tuning, rounds: None };
        let mut entry = Entry::new(NAME, Role::Prover, Some(tuning.fee_on(game)), method);
        entry.standing.branching = Branching::ByMeeting;
        if !game.is_small() && job.has_many_threads() {
            entry.give_head_start();
        }
        return Some(entry);
    };
    known.record(NAME, EventKind::RuledOut(reason));
    None
}

pub struct Meetings<'a> {
    pub job: Job<'a>,
    pub tables: &'a Tables,
    pub tuning: &'a MeetingTuning,
    /// `None` before its first step, and after its last.
    pub rounds: Option<Box<MeetingRounds<'a>>>,
}

impl Method for Meetings<'_> {
    fn step(&mut self, own: &mut Standing, _: &Budget, known: &mut Known) -> Stepped {
        if self.job.is_over_cap(known.lower) {
            return Ok(Some(Proof::OverMaxMoves));
        }
        let Some(rounds) = &mut self.rounds else {
            let terrain = Terrain::new(self.job.game, self.tables, self.tuning, self.job.budget)?;
            (self.rounds, own.holds_memory) =
                (Some(Box::new(MeetingRounds::new(self.job, terrain))), true);
            (own.is_narrow, own.fee) = (false, Some(self.tuning.fee_on(self.job.game)));
            known.record(NAME, EventKind::Table("distances by walls, and of chains"));
            return Ok(None);
        };
        let step = rounds.step(known);
        (own.work, own.pace) = (rounds.work, rounds.pace.times(self.tuning.doubt));
        if let Some(reason) = rounds.reason_to_end {
            known.record(NAME, EventKind::RuledOut(reason));
            (self.rounds, own.fee, own.holds_memory) = (None, None, false);
        }
        step
    }

    fn give_way(&mut self, _: &mut Standing) -> Box<dyn Send> {
        Box::new(self.rounds.take().map(|rounds| rounds.into_garbage()))
    }

    fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        self.rounds.as_mut().ok_or(Stop::Memory)?.use_less_memory(bytes_for_others)
    }
}
