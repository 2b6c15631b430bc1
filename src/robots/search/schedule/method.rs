//! What the schedule knows of a way to work on a puzzle.

use super::known::Known;
use super::pace::Pace;
use crate::Stop;
use crate::limits::Budget;
use crate::robots::Puzzle;
use crate::robots::search::core::AllSolutions;

/// What ends a search.
pub enum Proof {
    /// The best solution that is known is a shortest one.
    BoundsMeet,
    /// One shortest solution, or all of them if they are wanted.
    Solved(AllSolutions),
    /// The puzzle falls into these parts, which are quicker to solve apart.
    Apart(Vec<Puzzle>),
    Unsolvable,
    OverMaxMoves,
}

/// The result of a step: a proof, if it has found one.
pub type Stepped = Result<Option<Proof>, Stop>;

/// It owns its state. With the others it shares only what is [`Known`], and tables that are never changed
/// once they are built.
pub trait Method: Send {
    /// As `--explain` and a trace show it.
    fn name(&self) -> &'static str;
    fn role(&self) -> Role;
    /// The work that the provers must have done before its next step, and so before it builds anything.
    /// `None` if it wants no more steps.
    fn fee(&self) -> Option<usize>;
    /// Works for some milliseconds, and adds what it finds to `known`.
    fn step(&mut self, budget: &Budget, known: &mut Known) -> Stepped;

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

    /// Goes on within the memory that there is, less about `bytes_for_others`, if it can.
    fn use_less_memory(&mut self, _bytes_for_others: usize) -> Result<(), Stop> {
        Err(Stop::Memory)
    }

    /// Starts again in that way after it has given way, if it can.
    fn come_back(&mut self, _bytes_for_others: usize) -> Result<(), Stop> {
        Err(Stop::Memory)
    }
}

pub type Methods<'a> = Vec<Box<dyn Method + 'a>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It raises the lower bound, and ends the search if it is given enough time and memory.
    Prover,
    /// It only finds solutions.
    Finder,
    /// It has one job to do, such as building a table.
    Once,
}

/// What leads from one of a search's nodes to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Branching {
    #[default]
    ByMove,
    /// All the moves up to one in which a robot stops another.
    ByMeeting,
}

/// How a method has done so far.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub work: usize,
    pub states: usize,
    /// What a prover would free by giving way.
    pub bytes: usize,
    /// What a finder needs, and a prover that is short of memory should leave it.
    pub least_bytes: usize,
    /// Whether a prover that takes on any puzzle has had to give way. Another could take hours to fill the
    /// same memory, so it then goes on only while the next bound is within its reach.
    pub has_filled_memory: bool,
    pub branching: Branching,
    /// How a prover's work grows from round to round.
    pub pace: Pace,
}
