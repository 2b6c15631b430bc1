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
mod pace;
mod pairing;
mod plans;
mod register;
mod rest;
mod rounds;
mod sides;
mod survey;
mod terrain;
mod turning;
mod walk;
mod workers;
mod zone_filter;

use super::job::Job;
use super::known::Known;
use super::tables::Tables;
use super::{Method, Proof, Role, Situation, Standing};
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
use crate::robots::search::tuning::Tuning;
#[cfg(test)]
pub use cuts::Cut;
pub use cuts::Faults;
use rounds::MeetingRounds;

/// The ways to give out `any` goals multiply with each one.
const MOST_ANY_GOALS: usize = 4;

pub struct Meetings<'a> {
    /// Its game tells all the robots apart.
    job: Job<'a>,
    /// `None` before its first step, and after its last.
    rounds: Option<Box<MeetingRounds<'a>>>,
    standing: Standing,
}

impl<'a> Meetings<'a> {
    pub const NAME: &'static str = "meetings";

    /// The error says why the method cannot take on the job.
    pub fn new(job: Job<'a>) -> Result<Self, &'static str> {
        let game = job.game;
        if game.robots() < 2 || game.aims.is_empty() {
            Err("they need a goal and a second robot")
        } else if game.aims.iter().filter(|aim| aim.slot.is_none()).count() > MOST_ANY_GOALS {
            Err("they take up to four `any` goals")
        } else if game.grid.has_colours() {
            Err("with barriers, they need a board larger than 16×16 where those join few tracks")
        } else {
            Ok(Self { job, rounds: None, standing: Standing::default() })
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

    /// While they lead, that is what the plain method would pay to catch up, over what they have paid.
    /// Otherwise they get a share to prove themselves with, by the size of the board. That trial ends soon
    /// after the plain method has run out of memory.
    fn share(&self, situation: &Situation, _: &Known) -> f64 {
        let Job { game, tuning, .. } = self.job;
        let plain = situation.yardstick;
        let is_due = situation.has_tables && plain.states >= tuning.price_of_meetings(game);
        if self.standing.has_given_way || !situation.is_settled || !is_due {
            return 0.0;
        }
        let trial = Tuning::trial_share_of_meetings(game);
        let has_led = self.standing.lower_bound > plain.lower_bound;
        let is_trial_over =
            self.standing.work as f64 > Tuning::LAST_TRIAL * trial * plain.work as f64;
        if plain.has_given_way && !has_led && is_trial_over {
            return 0.0;
        }
        // A round that looks several moves ahead shows nothing until it ends, and must not starve for that.
        let reach = self.rounds.as_ref().map_or(0, |rounds| rounds.limit_under_way());
        let reach = reach.max(self.standing.lower_bound);
        let earned = match reach.saturating_sub(plain.lower_bound).min(64) {
            0 => 0.0,
            lead => {
                plain.work as f64 * libm::pow(Tuning::PLAIN_GROWTH, lead.into())
                    / self.standing.work as f64
            }
        };
        let share = earned.max(trial);
        tuning.share_of_meetings.unwrap_or(share.clamp(1.0 / Tuning::MOST_ODDS, Tuning::MOST_ODDS))
    }

    fn step(
        &mut self,
        _: &Budget,
        tables: &Tables,
        known: &mut Known,
    ) -> Result<Option<Proof>, Stop> {
        if self.job.is_over_cap(known.lower) {
            return Ok(Some(Proof::OverMaxMoves));
        }
        let Some(rounds) = &mut self.rounds else {
            self.rounds = Some(Box::new(MeetingRounds::new(self.job, &tables.bound)?));
            known.record(Self::NAME, EventKind::Table("distances by walls, and of chains"));
            return Ok(None);
        };
        let proven = known.lower;
        let step = rounds.step(&tables.bound, known);
        self.standing.work = rounds.work;
        self.standing.states = rounds.states;
        if known.lower > proven {
            self.standing.lower_bound = known.lower;
        }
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
        self.standing.has_given_way = true;
        Box::new(self.rounds.take().map(|rounds| rounds.into_garbage()))
    }

    fn forget(&mut self, _: &Tables) -> Result<(), Stop> {
        self.rounds.as_mut().ok_or(Stop::Memory)?.forget()
    }
}
