//! What stands below the table: the counts, and a list of how to read it and how the rows were timed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use super::grouping::{Grouping, phrase};
use super::labels::{Labels, without_folders};
use super::markdown::escape;
use super::paths::natural;
use super::view::View;
use crate::answer::{Answer, Mode, Status};
use crate::batch::Tally;
use crate::units::{bytes, count, counted, time};

/// What makes boards easier or harder, so that a grid must say if it pools them.
const HARDNESS: [Grouping; 3] = [Grouping::Size, Grouping::Robots, Grouping::Goals];

pub(super) struct Footer<'a> {
    view: &'a View,
    labels: &'a Labels,
    tally: Tally,
    /// How many of the tally's errors are another program's wrong answers.
    wrong: u64,
    /// How the rows were timed, and what each solver ran.
    conditions: BTreeSet<String>,
    conditions_of_failures: BTreeSet<String>,
    /// The time limits of the rows that are answered, and of those that have reached theirs.
    answered_under: BTreeSet<Duration>,
    gave_up_under: BTreeSet<Duration>,
    programs: BTreeMap<String, BTreeSet<String>>,
    has_searches: bool,
    has_processes: bool,
    /// Each of those keys' value in the first row of each cell, and the values that share a cell.
    first_in_cell: HashMap<String, [String; 3]>,
    pooled: [BTreeSet<String>; 3],
}

impl<'a> Footer<'a> {
    pub fn new(view: &'a View, labels: &'a Labels) -> Self {
        let (tally, conditions, conditions_of_failures, programs, first_in_cell, pooled) =
            Default::default();
        Self {
            view,
            labels,
            tally,
            wrong: 0,
            conditions,
            conditions_of_failures,
            answered_under: BTreeSet::new(),
            gave_up_under: BTreeSet::new(),
            programs,
            has_searches: false,
            has_processes: false,
            first_in_cell,
            pooled,
        }
    }

    pub fn add(&mut self, row: &Answer) {
        self.tally.count(row);
        self.wrong +=
            u64::from(row.status == Status::Error && row.verdict.as_deref() == Some("wrong"));
        if row.seconds.is_none() {
            return;
        }
        // A row that gave up or was wrong has had only one run, so it speaks only if no other does.
        let list = match row.status.is_proven() {
            true => &mut self.conditions,
            false => &mut self.conditions_of_failures,
        };
        list.insert(conditions(row, self.labels.rivals().contains(&Grouping::Threads)));
        self.answered_under.extend(row.time_limit_seconds.filter(|_| row.status.is_proven()));
        self.gave_up_under
            .extend(row.time_limit_seconds.filter(|_| row.status == Status::TimeLimit));
        let program = match (row.query.program(), &row.version) {
            (Some(command), _) => Some(format!("whole runs of {}", without_folders(command))),
            (None, version) => version.as_ref().map(|version| format!("ricochet {version}")),
        };
        self.programs.entry(self.labels.solver(row)).or_default().extend(program);
        self.has_searches |= row.query.program().is_none();
        self.has_processes |= row.query.program().is_some();
        if let Some(across) = self.view.across.filter(|across| !across.is_rival()) {
            let keys: Vec<_> =
                [self.view.by, across].into_iter().chain(self.view.section).collect();
            let own = HARDNESS.map(|key| key.name(row, self.labels));
            let first =
                self.first_in_cell.entry(phrase(&keys, row, self.labels)).or_insert(own.clone());
            for (pooled, values) in self.pooled.iter_mut().zip(first.iter().zip(&own)) {
                if values.0 != values.1 {
                    pooled.extend([values.0.clone(), values.1.clone()]);
                }
            }
        }
    }

    pub fn is_stress_test(&self) -> bool {
        let has = |status| self.tally.statuses.contains_key(&status);
        let is_by_size =
            self.view.has(Grouping::Size) && self.view.across.is_some_and(|it| !it.is_rival());
        has(Status::Skipped) || is_by_size && (has(Status::TimeLimit) || has(Status::MemoryLimit))
    }

    pub fn write(self, has_speed_ups: bool, text: &mut String) {
        *text += &format!("\n{}: {}.\n\n", counted(self.tally.rows(), "row"), self.counts());
        for note in self.on_reading(has_speed_ups).into_iter().chain(self.on_timing()) {
            *text += &format!("- {note}\n");
        }
        text.truncate(text.trim_end().len() + 1);
    }

    fn counts(&self) -> String {
        let mut counts = Vec::new();
        for (&status, &rows) in &self.tally.statuses {
            let wrong = if status == Status::Error { self.wrong } else { 0 };
            counts.extend((wrong > 0).then(|| format!("{} wrong", count(wrong))));
            counts.extend(
                (rows > wrong).then(|| format!("{} {}", count(rows - wrong), status.words())),
            );
        }
        counts.join(", ")
    }

    fn on_reading(&self, has_speed_ups: bool) -> Vec<String> {
        let View { by, across, .. } = *self.view;
        let has_medians = by != Grouping::Input;
        let has_failures = self.tally.statuses.keys().any(|status| !status.is_proven());
        let notes = [
            (
                has_medians && across.is_some(),
                "A cell has the rows that are answered, and the median time.",
            ),
            (
                has_medians && has_failures,
                "In a median, a row without a right answer ranks after all that have one.",
            ),
            (
                across == Some(Grouping::Solver),
                "The best of a line is bold, if it leads by more than the noise.",
            ),
            (
                has_speed_ups,
                "A speed-up is over the fewest threads: the geometric mean of the rows that both answered, or for a total the ratio of their sums.",
            ),
            (
                self.is_stress_test(),
                "A largest size has the boards of it that are answered. With ≥, no larger one was tried.",
            ),
        ];
        let mut notes: Vec<String> = notes.iter().filter(|it| it.0).map(|it| it.1.into()).collect();
        for (key, values) in HARDNESS.iter().zip(&self.pooled).filter(|it| !it.1.is_empty()) {
            let mut values: Vec<_> = values.iter().map(|value| key.phrase(value)).collect();
            values.sort_by(|a, b| natural(a, b));
            notes.push(format!(
                "Cells pool boards that differ in {}: {}.",
                key.word(),
                values.join(", ")
            ));
        }
        notes.extend(self.tally.published_lengths().map(|published| format!("{published}.")));
        notes
    }

    fn on_timing(&self) -> Vec<String> {
        let listed =
            |items: &BTreeSet<String>| escape(&Vec::from_iter(items.iter().cloned()).join("; "));
        let conditions = match self.conditions.is_empty() {
            true => &self.conditions_of_failures,
            false => &self.conditions,
        };
        let mut notes = match conditions.len() {
            0 => Vec::new(),
            1 => vec![format!("Timed {}.", listed(conditions))],
            _ => vec![format!("**Timed in different ways:** {}.", listed(conditions))],
        };
        if !self.conditions.is_empty() && !self.gave_up_under.is_subset(&self.answered_under) {
            let limits = Vec::from_iter(self.gave_up_under.iter().map(|&limit| time(limit)));
            notes.push(format!("The rows that ran out of time had {}.", limits.join(" or ")));
        }
        for (solver, programs) in self.programs.iter().filter(|it| !it.1.is_empty()) {
            let name = if self.programs.len() > 1 { escape(solver) } else { "Solver".into() };
            notes.push(format!("{name}: {}.", listed(programs)));
        }
        notes.extend(self.has_searches.then(|| match self.has_processes {
            true => "**Some times are of the search alone, and others of a whole process.** Use `batch --run` for each solver.".into(),
            false => "Times leave out reading the input.".into(),
        }));
        notes.extend(self.tally.busy_machine().map(|warning| format!("**{warning}.**")));
        notes
    }
}

/// The threads are left out if the table `shows_threads`.
fn conditions(row: &Answer, shows_threads: bool) -> String {
    let parts = [
        Some(if shows_threads { mode(row).into() } else { timing(row) }),
        row.runs.filter(|&runs| runs > 1).map(|runs| format!("median of {runs} runs")),
        row.time_limit_seconds.map(|limit| format!("time limit {}", time(limit))),
        row.memory_limit_bytes.map(|limit| format!("memory limit {}", bytes(limit))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// What two times must share to be comparable.
pub(super) fn timing(row: &Answer) -> String {
    let on_threads =
        row.threads.map(|threads| format!(" on {}", counted(threads.into(), "thread")));
    format!("{}{}", mode(row), on_threads.unwrap_or_default())
}

fn mode(row: &Answer) -> &'static str {
    if row.mode == Some(Mode::OneAtATime) { "one at a time" } else { "side by side" }
}
