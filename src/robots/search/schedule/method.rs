//! What the schedule knows of a way to work on a puzzle.

use super::known::Known;
use super::pace::Pace;
use super::proof::Proof;
use super::tables::Tables;
use crate::Stop;
use crate::limits::Budget;

/// The result of a step: a proof that ends the search, if it has found one.
pub type Stepped = Result<Option<Proof>, Stop>;

pub trait Method {
    /// As `--explain` and a trace show it.
    fn name(&self) -> &'static str;
    fn role(&self) -> Role;
    /// The work that the provers must have done before its next step. `None` if it wants no more.
    fn price(&self) -> Option<usize>;
    /// Works for some milliseconds, and adds what it finds to `known`.
    fn step(&mut self, budget: &Budget, tables: &mut Tables, known: &mut Known) -> Stepped;

    fn standing(&self) -> Standing {
        Standing::default()
    }

    /// Whether the proof so far speaks for this finder.
    fn is_promising(&self, _known: &Known) -> bool {
        false
    }

    /// Gives up its memory, and returns what is slow to free. A prover then wants no more turns.
    fn give_way(&mut self) -> Box<dyn Send> {
        Box::new(())
    }

    /// Goes on with less memory, if it can.
    fn use_less_memory(&mut self, _tables: &Tables) -> Result<(), Stop> {
        Err(Stop::Memory)
    }

    /// Starts again with little memory after it has given way, if it can.
    fn come_back(&mut self, _tables: &Tables) -> Result<(), Stop> {
        Err(Stop::Memory)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It raises the lower bound, and ends the search if it is given enough time and memory.
    Prover,
    /// It only finds solutions.
    Finder,
    /// It has one job to do, such as building a table.
    Once,
}

/// How a method has done so far.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub work: usize,
    pub states: usize,
    pub bytes: usize,
    /// How a prover's work grows from round to round.
    pub pace: Pace,
}
