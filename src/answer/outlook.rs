//! What an answer that gave up can say of going on.

use super::{Answer, Status};
use crate::robots::{EventKind, History};
use crate::units::{rough_time, three_digits};

/// How the message of a row opens when more time would not have helped.
const COUNT_NEEDS_MEMORY: &str =
    "the length is proven, but counting the solutions needs more memory";
const REFUTING_NEEDS_MEMORY: &str =
    "no solution was found; if there is none, proving that needs more memory";

impl Answer {
    /// The short form of `--explain`, for a search that gave up.
    pub(super) fn remark_on_outlook(&mut self, history: &History, has_forgotten: bool) {
        if self.status.stop().is_none() {
            return;
        } else if self.status == Status::MemoryLimit
            && self.upper_bound.is_some()
            && self.upper_bound == self.lower_bound
        {
            return self.remark(COUNT_NEEDS_MEMORY);
        } else if self.upper_bound.is_none() && has_forgotten {
            self.remark(REFUTING_NEEDS_MEMORY);
        }
        let Some(forecast) = history.forecast() else {
            return self.remark("there were too few rounds for a forecast");
        };
        let proof =
            forecast.proof.map(|time| format!(", a proof within about {}", rough_time(time)));
        self.remark(&format!(
            "each further move takes {} times as long: the next at about {}{}; {}",
            three_digits(forecast.growth),
            rough_time(forecast.next_move),
            proof.unwrap_or_default(),
            self.need_of_memory(history),
        ));
    }

    /// Whether more memory would help.
    pub(crate) fn need_of_memory(&self, history: &History) -> &'static str {
        let was_short =
            history.events().iter().any(|event| matches!(event.kind, EventKind::Memory(_)));
        // Memory grows as the time does.
        let growth =
            history.forecast().map_or(1.0, |it| it.next_move.div_duration_f64(history.time));
        let next_peak = self.peak_bytes.unwrap_or(0) as f64 * growth;
        let will_be_short = self.memory_limit_bytes.is_some_and(|limit| next_peak > limit as f64);
        if was_short || self.status == Status::MemoryLimit {
            "more memory would help"
        } else if will_be_short && self.status.stop().is_some() {
            "the next move will want more memory"
        } else {
            "more memory would not help yet"
        }
    }

    /// Whether it stopped at the memory limit where it could have gone on more slowly.
    #[cfg(feature = "batch")]
    pub(crate) fn could_go_on(&self) -> bool {
        let message = self.message.as_deref().unwrap_or_default();
        let is_stuck =
            [COUNT_NEEDS_MEMORY, REFUTING_NEEDS_MEMORY].iter().any(|it| message.starts_with(it));
        self.kind == Some(super::Subject::Robots) && !is_stuck
    }
}
