//! The lines below the table: the counts, and how the rows were timed.

use std::collections::{BTreeMap, BTreeSet};

use super::grouping::Grouping;
use super::labels::Labels;
use super::markdown::escape;
use super::view::View;
use crate::answer::{Answer, Mode};
use crate::batch::Tally;
use crate::units::{bytes, counted, time};

#[derive(Default)]
pub(super) struct Footer {
    tally: Tally,
    /// How the rows were timed, and what each solver ran.
    conditions: BTreeSet<String>,
    conditions_of_failures: BTreeSet<String>,
    programs: BTreeMap<String, BTreeSet<String>>,
    has_searches: bool,
    has_processes: bool,
}

impl Footer {
    pub fn add(&mut self, row: &Answer, labels: &Labels) {
        self.tally.count(row);
        if row.seconds.is_none() {
            return;
        }
        // A row that gave up or was wrong has had only one run, so it speaks only if no other does.
        let list = if row.status.is_proven() {
            &mut self.conditions
        } else {
            &mut self.conditions_of_failures
        };
        list.insert(conditions(row));
        let program = match (row.query.program(), &row.version) {
            (Some(command), _) => Some(format!("whole runs of {command}")),
            (None, version) => version.as_ref().map(|version| format!("ricochet {version}")),
        };
        self.programs.entry(labels.solver(row)).or_default().extend(program);
        self.has_searches |= row.query.program().is_none();
        self.has_processes |= row.query.program().is_some();
    }

    pub fn write(self, view: &View, text: &mut String) {
        let tally = &self.tally;
        *text += &format!("\n{}: {tally}.", counted(tally.rows(), "row"));
        if self.has_searches && !self.has_processes {
            text.push_str(" Times leave out reading the input.");
        }
        if view.across.is_some() && view.by != Grouping::Input {
            text.push_str(" A cell has the rows that are answered, and the median time.");
        }
        if view.across == Some(Grouping::Solver) {
            text.push_str(" The best of each line is bold.");
        }
        if view.by != Grouping::Input && tally.statuses.keys().any(|it| !it.is_proven()) {
            text.push_str(
                " In a median, a row without a right answer ranks after all that have one.",
            );
        }
        if let Some(published) = tally.published_lengths() {
            *text += &format!("\n{published}.");
        }
        self.write_methods(text);
        if self.has_searches && self.has_processes {
            text.push_str("\n**Some times are of the search alone, and others of a whole process.** Use `batch --run` for each solver.");
        }
        if let Some(warning) = tally.busy_machine() {
            *text += &format!("\n**{warning}.**");
        }
        text.push('\n');
    }

    fn write_methods(&self, text: &mut String) {
        let listed =
            |items: &BTreeSet<String>| escape(&Vec::from_iter(items.iter().cloned()).join("; "));
        let conditions = if self.conditions.is_empty() {
            &self.conditions_of_failures
        } else {
            &self.conditions
        };
        match conditions.len() {
            0 => {}
            1 => *text += &format!("\nTimed {}.", listed(conditions)),
            _ => *text += &format!("\n**Timed in different ways:** {}.", listed(conditions)),
        }
        for (solver, programs) in self.programs.iter().filter(|it| !it.1.is_empty()) {
            let name = if self.programs.len() > 1 { escape(solver) } else { "Solver".into() };
            *text += &format!("\n{name}: {}.", listed(programs));
        }
    }
}

fn conditions(row: &Answer) -> String {
    let parts = [
        Some(timing(row)),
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
