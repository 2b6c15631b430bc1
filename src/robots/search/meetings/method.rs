//! The search over meetings as a method: which games it takes, and its life from its tables to its end.

use rounds::MeetingRounds;

use super::rounds;
use super::terrain::Terrain;
use super::tuning::{MOST_ANY_GOALS, MeetingTuning};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::schedule::{
    Branching, Job, Known, Method, Proof, Role, Standing, Stepped,
};
use crate::robots::search::tables::Tables;

pub struct Meetings<'a> {
    /// Its game tells all the robots apart.
    job: Job<'a>,
    tables: &'a Tables,
    tuning: &'a MeetingTuning,
    /// `None` before its first step, and after its last.
    rounds: Option<Box<MeetingRounds<'a>>>,
    /// `None` after its last step.
    fee: Option<usize>,
    standing: Standing,
}

impl<'a> Meetings<'a> {
    pub const NAME: &'static str = rounds::NAME;

    /// The error says why the method cannot take on the job.
    pub fn new(
        job: Job<'a>,
        tables: &'a Tables,
        tuning: &'a MeetingTuning,
    ) -> Result<Self, &'static str> {
        let game = job.game;
        if game.robots() < 2 || game.goals.is_empty() {
            Err("they need a goal and a second robot")
        } else if game.goals.iter().filter(|goal| goal.slot.is_none()).count() > MOST_ANY_GOALS {
            Err("they take up to four `any` goals")
        } else if game.grid.has_colours() {
            Err("with barriers, they need a board larger than 32×32 where those join few tracks")
        } else {
            let standing = Standing { branching: Branching::ByMeeting, ..Standing::default() };
            Ok(Self { job, tables, tuning, rounds: None, fee: Some(tuning.fee_on(game)), standing })
        }
    }

    /// The length of the shortest relaxed solution, once a round has found it.
    #[cfg(test)]
    pub fn relaxed_length(&self) -> Option<u32> {
        self.rounds.as_ref()?.relaxed_length
    }
}

impl Method for Meetings<'_> {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn role(&self) -> Role {
        Role::Prover
    }

    fn fee(&self) -> Option<usize> {
        self.fee
    }

    fn step(&mut self, _: &Budget, known: &mut Known) -> Stepped {
        if self.job.is_over_cap(known.lower) {
            return Ok(Some(Proof::OverMaxMoves));
        }
        let Some(rounds) = &mut self.rounds else {
            let terrain = Terrain::new(self.job.game, self.tables, self.tuning, self.job.budget)?;
            self.rounds = Some(Box::new(MeetingRounds::new(self.job, terrain)));
            known.record(Self::NAME, EventKind::Table("distances by walls, and of chains"));
            return Ok(None);
        };

        let step = rounds.step(known);
        self.standing.work = rounds.work;
        self.standing.states = rounds.states;
        self.standing.pace = rounds.pace.times(self.tuning.doubt);
        if let Some(reason) = rounds.reason_to_end {
            known.record(Self::NAME, EventKind::RuledOut(reason));
            self.give_way();
        }
        step
    }

    fn standing(&self) -> Standing {
        Standing { bytes: self.rounds.as_ref().map_or(0, |rounds| rounds.bytes()), ..self.standing }
    }

    fn give_way(&mut self) -> Box<dyn Send> {
        self.fee = None;
        Box::new(self.rounds.take().map(|rounds| rounds.into_garbage()))
    }

    fn use_less_memory(&mut self, bytes_for_others: usize) -> Result<(), Stop> {
        self.rounds.as_mut().ok_or(Stop::Memory)?.use_less_memory(bytes_for_others)
    }
}
