//! What an answer says of the least cost, as a range in which "unsolvable" is infinity.
//!
//! Ranges that do not meet contradict each other, so even an answer that gave up can be wrong.

use std::fmt;

use super::{Answer, Number, Status};
use crate::maze::Cost;

const INFINITY: u128 = u128::MAX;

/// The part of an [`Answer`] that can be true or false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// In millionths.
    least: u128,
    most: u128,
    solutions: Option<Box<Number>>,
    status: Status,
}

impl Answer {
    /// What it says of the least cost, and of the number of solutions.
    pub(crate) fn claim(&self) -> Claim {
        let amount = |bound: &Option<Number>| self.cost.as_ref().or(bound.as_ref())?.millionths();
        let floor = if self.status == Status::Unsolvable { INFINITY } else { 0 };
        Claim {
            least: amount(&self.lower_bound).unwrap_or(floor),
            most: amount(&self.upper_bound).unwrap_or(INFINITY),
            solutions: self.solutions.clone().filter(|count| !count.is_rounded()).map(Box::new),
            status: self.status,
        }
    }
}

impl Claim {
    /// Whether the two cannot both be true.
    pub fn contradicts(&self, other: &Self) -> bool {
        let counts = self.solutions.as_ref().zip(other.solutions.as_ref());
        self.least > other.most || other.least > self.most || counts.is_some_and(|(a, b)| a != b)
    }

    /// Adds what a later claim about the same cost says. One that contradicts this replaces it.
    pub fn tighten(&mut self, later: &Self) {
        if self.contradicts(later) {
            self.clone_from(later);
        }
        (self.least, self.most) = (self.least.max(later.least), self.most.min(later.most));
        self.solutions = self.solutions.take().or_else(|| later.solutions.clone());
        self.status = self.status.min(later.status);
    }

    /// Whether its bounds are at least as tight as those of `other`.
    #[cfg(feature = "batch")]
    pub fn lies_within(&self, other: &Self) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    /// Whether this is proven, and says just what `other` does of the cost.
    pub fn confirms(&self, other: &Self) -> bool {
        self.status.is_proven() && (self.least, self.most) == (other.least, other.most)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([least, most], words) =
            ([self.least, self.most].map(Cost::from_millionths), self.status.words());
        match (self.least, self.most) {
            (0 | INFINITY, INFINITY) => f.write_str(&words),
            (_, INFINITY) => write!(f, "{words} (at least {least})"),
            _ if self.status == Status::Solved => least.fmt(f),
            _ => write!(f, "{words} ({least} to {most})"),
        }?;
        self.solutions.iter().try_for_each(|count| write!(f, " with {count} solutions"))
    }
}
