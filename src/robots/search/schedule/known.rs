//! The bounds on the length of a shortest solution, and the record of how they came about.

use super::method::Branching;
use crate::limits::Stopwatch;
use crate::robots::{Event, EventKind, Move};

pub struct Known {
    pub lower: u32,
    pub best: Option<Vec<Move>>,
    /// The states that all the methods have visited.
    pub states: usize,
    /// Whether the search has gone on past the memory limit.
    pub used_ida_star: bool,
    /// The method whose step ended the search.
    pub prover: &'static str,
    /// That of the prover that last raised the lower bound.
    pub leading: Branching,
    pub events: Vec<Event>,
    pub stopwatch: Stopwatch,
}

impl Known {
    pub fn nothing(stopwatch: Stopwatch) -> Self {
        Self {
            lower: 0,
            best: None,
            states: 0,
            used_ida_star: false,
            prover: "",
            leading: Branching::default(),
            events: Vec::new(),
            stopwatch,
        }
    }

    /// For a search that this one makes use of.
    pub fn for_part(&self) -> Self {
        Self { states: self.states, ..Self::nothing(self.stopwatch.clone()) }
    }

    /// For a method that runs aside.
    pub fn copy_of_bounds(&self) -> Self {
        let Self { lower, leading, .. } = *self;
        Self { lower, best: self.best.clone(), leading, ..Self::nothing(self.stopwatch.clone()) }
    }

    /// Adds what has been found with such a copy.
    pub fn add(&mut self, copy: Self) {
        self.states += copy.states;
        copy.events.iter().for_each(|event| self.record(event.method, event.kind));
        self.raise(copy.lower);
        self.offer(copy.best);
    }

    pub fn upper(&self) -> Option<u32> {
        self.best.as_ref().map(|moves| moves.len() as u32)
    }

    pub fn is_exact(&self) -> bool {
        self.upper() == Some(self.lower)
    }

    pub fn raise(&mut self, lower: u32) {
        self.lower = self.lower.max(lower);
    }

    /// Keeps the shorter solution.
    pub fn offer(&mut self, moves: Option<Vec<Move>>) {
        self.best = self.best.take().into_iter().chain(moves).min_by_key(Vec::len);
    }

    pub fn record(&mut self, method: &'static str, kind: EventKind) {
        // A method that is short of memory may try again many times in a row.
        let is_same = |last: &Event| last.method == method && last.kind == kind;
        if matches!(kind, EventKind::Memory(_)) && self.events.last().is_some_and(is_same) {
            return;
        }
        // A solution may have millions of moves, so past a thousand the rounds are kept a thousandth apart.
        if let [.., kept, last] = self.events[..]
            && [last.kind, kind] == [EventKind::Round; 2]
            && 1000 * (last.lower_bound - kept.lower_bound) < kept.lower_bound
        {
            self.events.pop();
        }
        self.events.push(Event {
            time: self.stopwatch.elapsed(),
            method,
            kind,
            lower_bound: self.lower.into(),
            upper_bound: self.upper().map(u64::from),
            states: self.states as u64,
        });
    }

    /// Records a change of either bound since the last event. True if the lower one has risen.
    pub fn record_bounds(&mut self, method: &'static str) -> bool {
        debug_assert!(
            self.upper().is_none_or(|upper| self.lower <= upper),
            "the bounds have crossed"
        );
        let last = self.events.last();
        let has_risen = last.is_none_or(|last| last.lower_bound != u64::from(self.lower));
        if has_risen {
            self.record(method, EventKind::Round);
        } else if last.is_some_and(|last| last.upper_bound != self.upper().map(u64::from)) {
            self.record(method, EventKind::Solution);
        }
        has_risen
    }
}
