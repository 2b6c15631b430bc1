//! The lines below the table: the counts, and how the rows were timed.

use std::collections::HashSet;

use super::markdown::escape;
use super::{Grouping, View};
use crate::answer::{Answer, Mode};
use crate::batch::Tally;
use crate::units::{bytes, counted, time};

#[derive(Default)]
pub(super) struct Footer {
    tally: Tally,
    methods: HashSet<String>,
    has_searches: bool,
}

impl Footer {
    pub fn add(&mut self, row: &Answer) {
        self.tally.count(row);
        if row.seconds.is_some() {
            self.methods.insert(method(row));
            self.has_searches |= row.query.program().is_none();
        }
    }

    pub fn write(self, view: &View, text: &mut String) {
        let tally = &self.tally;
        *text += &format!("\n{}: {tally}.", counted(tally.rows(), "row"));
        if self.has_searches {
            text.push_str(" Times leave out reading the input.");
        }
        if view.across.is_some() {
            text.push_str(" A cell has the rows that are solved, and the median time.");
        }
        if view.by != Grouping::Input && tally.statuses.keys().any(|it| it.stop().is_some()) {
            text.push_str(" In a median, a row that gave up ranks after all that finished.");
        }
        if let Some(published) = tally.published_lengths() {
            *text += &format!("\n{published}.");
        }
        let mut methods: Vec<_> = self.methods.iter().map(|method| escape(method)).collect();
        methods.sort_by(String::cmp);
        match &methods[..] {
            [] => {}
            [method] => *text += &format!("\nTimed {method}."),
            several => *text += &format!("\n**Timed in different ways:** {}.", several.join("; ")),
        }
        text.push('\n');
    }
}

fn method(row: &Answer) -> String {
    let program = row.query.program().map(|program| format!("as whole runs of {program}"));
    let parts = [
        Some(timing(row)),
        program.or_else(|| row.version.as_ref().map(|version| format!("by ricochet {version}"))),
        row.runs.filter(|&runs| runs > 1).map(|runs| format!("median of {runs} runs")),
        row.time_limit_seconds.map(|limit| format!("time limit {}", time(limit))),
        row.memory_limit_bytes.map(|limit| format!("memory limit {}", bytes(limit))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What two times must share to be comparable.
pub(super) fn timing(row: &Answer) -> String {
    let mode = if row.mode == Some(Mode::OneAtATime) { "one at a time" } else { "side by side" };
    row.threads
        .map_or(mode.into(), |threads| format!("{mode} on {}", counted(threads.into(), "thread")))
}
