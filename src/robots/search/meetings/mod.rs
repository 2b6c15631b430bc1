//! The method for large boards: branch only where robots meet. `docs/search.md` has the proof, and
//! follows it on a small board.
//!
//! In the *relaxed* game, robots pass through each other or stop against each other as they please.
//! A round lists its solutions within a limit, as a `graph` of meetings. If there are none, the real
//! game has none either. Otherwise their `duties` become the `plans` that bound a search by the real
//! rules.
//!
//! A `group` of robots is expanded by a `walk` and a `pairing`, and the `filter` drops what is too dear.
//! `cuts` lists all the reasons for that.

mod chain;
mod cuts;
mod duties;
mod filter;
mod graph;
mod group;
mod pairing;
mod plans;
mod register;
mod rest;
mod rounds;
mod scope;
mod sides;
mod survey;
mod terrain;
#[cfg(test)]
mod tests;
mod turning;
mod walk;
mod workers;
mod zone_filter;

use super::schedule::{Job, Known, Method, Proof, Role, Standing, Stepped, Tables};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use rounds::MeetingRounds;

/// The ways to give out `any` goals multiply with each one.
const MOST_ANY_GOALS: usize = 4;

pub struct Meetings<'a> {
    /// Its game tells all the robots apart.
    job: Job<'a>,
    /// `None` before its first step, and after its last.
    rounds: Option<Box<MeetingRounds<'a>>>,
    has_ended: bool,
    standing: Standing,
}

impl<'a> Meetings<'a> {
    pub const NAME: &'static str = rounds::NAME;

    /// The error says why the method cannot take on the job.
    pub fn new(job: Job<'a>) -> Result<Self, &'static str> {
        let game = job.game;
        if game.robots() < 2 || game.goals.is_empty() {
            Err("they need a goal and a second robot")
        } else if game.goals.iter().filter(|goal| goal.slot.is_none()).count() > MOST_ANY_GOALS {
            Err("they take up to four `any` goals")
        } else if game.grid.has_colours() {
            Err("with barriers, they need a board larger than 32×32 where those join few tracks")
        } else {
            Ok(Self { job, rounds: None, has_ended: false, standing: Standing::default() })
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

    fn price(&self) -> Option<usize> {
        (!self.has_ended).then(|| self.job.tuning.price_of_meetings_on(self.job.game.grid.area))
    }

    fn step(&mut self, _: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped {
        if self.job.is_over_cap(known.lower) {
            return Ok(Some(Proof::OverMaxMoves));
        }
        let Some(rounds) = &mut self.rounds else {
            self.rounds = Some(Box::new(MeetingRounds::new(self.job, &tables.bound)?));
            known.record(Self::NAME, EventKind::Table("distances by walls, and of chains"));
            return Ok(None);
        };

        let step = rounds.step(&tables.bound, known);
        self.standing.work = rounds.work;
        self.standing.states = rounds.states;
        self.standing.pace = rounds.pace.times(self.job.tuning.doubt_in_meetings);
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
        self.has_ended = true;
        Box::new(self.rounds.take().map(|rounds| rounds.into_garbage()))
    }

    fn use_less_memory(&mut self, _: &Tables) -> Result<(), Stop> {
        self.rounds.as_mut().ok_or(Stop::Memory)?.use_less_memory()
    }
}
