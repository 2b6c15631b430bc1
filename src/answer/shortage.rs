//! What an answer that gave up can say of its memory.

use super::{Answer, Status};
use crate::robots::{EventKind, History};

impl Answer {
    /// Says so if more time alone would not settle it, or if memory has slowed it.
    pub(super) fn remark_on_memory(&mut self, history: &History, used_ida_star: bool) {
        let has_length = self.upper_bound.is_some() && self.upper_bound == self.lower_bound;
        match self.status {
            _ if self.status.stop().is_none() => {}
            Status::MemoryLimit if has_length => {
                self.remark("the length is proven, but counting the solutions needs more memory");
            }
            _ if self.upper_bound.is_none() && used_ida_star => {
                self.remark(
                    "no solution was found; if there is none, proving that needs more memory",
                );
            }
            _ if self.was_short_of_memory(history) => self.remark("more memory would help"),
            _ => {}
        }
    }

    pub(crate) fn was_short_of_memory(&self, history: &History) -> bool {
        self.status == Status::MemoryLimit
            || history.events().iter().any(|event| matches!(event.kind, EventKind::Memory(_)))
    }
}
