//! How a search went: each change of a bound, and each table.

use std::time::Duration;

/// The record of one search.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub(crate) events: Vec<Event>,
    pub(crate) time: Duration,
}

/// Something that a search has done, and where it stood then.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event {
    /// Since the search began.
    pub time: Duration,
    /// The method that it is about, such as `plain` or `meetings`.
    pub method: &'static str,
    /// What happened.
    pub(crate) kind: EventKind,
    /// No solution has fewer moves.
    pub lower_bound: u64,
    /// The length of the best solution.
    pub upper_bound: Option<u64>,
    /// The states that all the methods have visited.
    pub states: u64,
}

/// What an [`Event`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A round has raised the lower bound.
    Round,
    /// A shorter solution was found.
    Solution,
    /// This table was built.
    Table(&'static str),
    /// The method cannot be used, or no longer, for this reason.
    RuledOut(&'static str),
    /// Memory was short, and this is what the method did.
    Memory(&'static str),
}

impl History {
    /// All that happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events at which a bound changed.
    pub fn changes(&self) -> impl Iterator<Item = &Event> {
        let mut last = None;
        self.events.iter().filter(move |event| {
            let bounds = Some((event.lower_bound, event.upper_bound));
            std::mem::replace(&mut last, bounds) != bounds
        })
    }

    /// The factor by which the time has grown with each move of the lower bound, once there have been
    /// rounds enough to tell. Work grows in fits and starts, so it looks back to a round that came
    /// several times sooner.
    pub(crate) fn growth(&self) -> Option<f64> {
        const SPAN: u32 = 6;
        let mut earlier = self.events.iter().filter(|event| event.kind == EventKind::Round).rev();
        let last = earlier.next()?;
        let first =
            earlier.clone().find(|round| round.time * SPAN <= last.time).or(earlier.next_back())?;
        let moves = last.lower_bound.checked_sub(first.lower_bound).filter(|&moves| moves > 0)?;
        let factor = last.time.div_duration_f64(first.time).powf(1.0 / moves as f64);
        (factor.is_finite() && factor > 1.0).then_some(factor)
    }
}
