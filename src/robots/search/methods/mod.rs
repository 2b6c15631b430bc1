//! The ways to work on a puzzle. Each is a [`Method`], so the scheduler knows none of them by name.
//!
//! To add one, implement the trait in a file here, and list it in [`all_methods`]. Methods share the
//! [`Tables`] and what is [`Known`], and know nothing of each other. They may use every folder above.

mod beams;
mod job;
mod known;
mod meetings;
mod plain;
mod refutations;
mod tables;

use super::astar::AllSolutions;
use super::game::Game;
use super::refute::Room;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::EventKind;
pub use job::Job;
pub use known::Known;
pub use meetings::Faults;
use plain::Plain;
use refutations::Refutations;
pub use tables::Tables;
#[cfg(test)]
pub use {
    beams::Beams,
    meetings::{Cut, Meetings},
};

pub trait Method {
    /// As `--explain` and a trace show it.
    fn name(&self) -> &'static str;

    fn role(&self) -> Role;

    /// The work that it should get for each part of the plain method's. Zero is "not now", and
    /// infinity is "next".
    fn share(&self, situation: &Situation, known: &Known) -> f64;

    /// Works for some milliseconds, and adds what it finds to `known`.
    fn step(
        &mut self,
        budget: &Budget,
        tables: &Tables,
        known: &mut Known,
    ) -> Result<Option<Proof>, Stop>;

    fn standing(&self) -> Standing;

    /// Gives up its memory, and returns what is slow to free. A prover then wants no more turns.
    fn give_way(&mut self) -> Box<dyn Send>;

    /// Goes on with less memory, if it can.
    fn forget(&mut self, _tables: &Tables) -> Result<(), Stop> {
        Err(Stop::Memory)
    }

    /// Starts again with little memory after it has given way, if it can.
    fn come_back(&mut self, _tables: &Tables) -> Result<(), Stop> {
        Err(Stop::Memory)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It raises the lower bound, and ends the search if it is given enough time and memory.
    Prover,
    /// It only finds solutions.
    Finder,
    /// It takes a quick look now and then, which may end the search.
    Inspector,
}

/// How a method has done so far.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub work: usize,
    pub states: usize,
    pub bytes: usize,
    /// The highest that it has proven itself.
    pub lower_bound: u32,
    pub has_given_way: bool,
    /// Under a cap, the plan of work may change only where every run agrees, whatever its threads
    /// did. Then all runs tell "unsolvable" from "over the cap" alike.
    pub is_unsettled: bool,
}

/// What a method may know of the others when it asks for its share.
#[derive(Clone, Copy)]
pub struct Situation {
    /// The work of all the provers.
    pub proof_work: usize,
    /// The standing of the first prover, whose share is 1.
    pub yardstick: Standing,
    /// Whether no method [is unsettled](Standing::is_unsettled).
    pub is_settled: bool,
    /// Whether the blocker tables are bought, or never will be.
    pub has_tables: bool,
}

pub enum Proof {
    /// [`Known::best`] is a shortest solution.
    BoundsMeet,
    /// One shortest solution, or all of them if they are wanted.
    Solved(AllSolutions),
    /// The puzzle falls into these parts, which are quicker to solve apart.
    Apart(Vec<Room>),
    Unsolvable,
    OverMaxMoves,
}

impl Situation {
    pub fn of(methods: &[Box<dyn Method + '_>], tables: &Tables) -> Self {
        let provers =
            || methods.iter().filter(|it| it.role() == Role::Prover).map(|it| it.standing());
        Self {
            proof_work: provers().map(|standing| standing.work).sum(),
            yardstick: provers().next().unwrap_or_default(),
            is_settled: provers().all(|standing| !standing.is_unsettled),
            has_tables: tables.are_bought(),
        }
    }
}

/// The methods that can take on the job. `labelled` is its game, with all the robots told apart.
pub fn all_methods<'a>(
    job: Job<'a>,
    labelled: &'a Game,
    tables: &Tables,
    known: &mut Known,
) -> Vec<Box<dyn Method + 'a>> {
    let labelled_job = Job { game: labelled, ..job };
    let mut methods: Vec<Box<dyn Method>> = vec![
        Box::new(Refutations::new(job)),
        Box::new(Plain::new(job, tables)),
        Box::new(beams::Beams::new(labelled_job)),
    ];
    match meetings::Meetings::new(labelled_job) {
        Ok(meetings) => methods.push(Box::new(meetings)),
        Err(reason) => known.record(meetings::Meetings::NAME, EventKind::RuledOut(reason)),
    }
    methods
}

/// The result of a step that the search can do without if memory is short.
pub fn if_memory_allows<T: Default>(result: Result<T, Stop>) -> Result<T, Stop> {
    match result {
        Err(Stop::Memory) => Ok(T::default()),
        result => result,
    }
}
