//! What the schedule knows of a way to work on a puzzle.

use std::time::Duration;

use super::known::Known;
use super::pace::Pace;
use super::tuning;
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
/// once they are built. It tells the schedule how it does through its `own` [`Standing`].
pub trait Method: Send {
    /// Works for some milliseconds, and adds what it finds to `known`.
    fn step(&mut self, own: &mut Standing, budget: &Budget, known: &mut Known) -> Stepped;

    /// Whether the proof so far speaks for this finder.
    fn is_promising(&self, _known: &Known) -> bool {
        false
    }

    /// Gives up its memory, and returns what is slow to free. A prover then gets no more turns.
    fn give_way(&mut self, _own: &mut Standing) -> Box<dyn Send> {
        Box::new(())
    }

    /// Goes on within the memory that there is, less about `bytes_for_others`, if it can.
    fn use_less_memory(&mut self, _bytes_for_others: usize) -> Result<(), Stop> {
        Err(Stop::Memory)
    }

    /// Gets ready to do that from the start, after it has given way. False if it cannot.
    fn come_back(&mut self, _own: &mut Standing) -> bool {
        false
    }
}

/// A method as the schedule takes it.
pub struct Entry<'a> {
    pub standing: Standing,
    pub method: Box<dyn Method + 'a>,
}

impl<'a> Entry<'a> {
    pub fn new(
        name: &'static str,
        role: Role,
        fee: Option<usize>,
        method: impl Method + 'a,
    ) -> Self {
        Self {
            standing: Standing { name, role, fee, ..Standing::default() },
            method: Box::new(method),
        }
    }

    /// Its first step builds tables, and is narrow. That is begun early.
    pub fn give_head_start(&mut self) {
        (self.standing.is_narrow, self.standing.has_head_start) = (true, true);
        self.standing.fee = self.standing.fee.map(|fee| fee / tuning::HEAD_START);
    }

    pub fn step(&mut self, budget: &Budget, known: &mut Known) -> Stepped {
        if !budget.is_past(tuning::LATE_FOR_RARE_PROOF) {
            return self.method.step(&mut self.standing, budget, known);
        }
        let (started, threads) = (budget.elapsed(), budget.idle_threads() as u32);
        let step = self.method.step(&mut self.standing, budget, known);
        self.standing.time += budget.elapsed().saturating_sub(started) * threads;
        step
    }

    pub fn give_way(&mut self) -> Box<dyn Send> {
        if self.standing.role == Role::Prover {
            (self.standing.fee, self.standing.holds_memory) = (None, false);
        }
        self.method.give_way(&mut self.standing)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// It raises the lower bound, and ends the search if it is given enough time and memory.
    #[default]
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

/// All that decides whose turn it is.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// As `--explain` and a trace show it.
    pub name: &'static str,
    pub role: Role,
    /// The work that the provers must have done before its next step, and so before it builds anything.
    /// `None` if it wants no more steps.
    pub fee: Option<usize>,
    pub work: usize,
    /// For how long its steps have held threads, from the earliest moment at which it can be late.
    pub time: Duration,
    /// How a prover's work grows from round to round.
    pub pace: Pace,
    pub branching: Branching,
    /// Whether a prover would free any memory by giving way.
    pub holds_memory: bool,
    /// Whether a prover fills its memory as fast as any could. Once it has given way, another might take
    /// hours to fill the same, so that goes on only while the next bound is within its reach.
    pub is_first_to_fill: bool,
    /// What a finder needs, and a prover that is short of memory should leave it.
    pub least_bytes: usize,
    /// Whether a finder has nothing to do until there is a solution.
    pub needs_solution: bool,
    /// Whether its next step would leave most of the threads idle.
    pub is_narrow: bool,
    /// See [`Entry::give_head_start`].
    pub has_head_start: bool,
    /// Whether it is running aside.
    pub is_away: bool,
}

impl Standing {
    pub fn is_building_tables(&self) -> bool {
        self.has_head_start && self.is_narrow
    }
}
