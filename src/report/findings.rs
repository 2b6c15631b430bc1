//! What has changed since the baseline. A contradiction is kept apart from progress.

use std::collections::{BTreeSet, HashSet};
use std::io;

use super::baseline::Baseline;
use super::figures::{Comparison, NOISE, is_slower};
use super::footer::timing;
use super::markdown::List;
use crate::answer::Answer;
use crate::units::{counted, time};

#[derive(Default)]
pub(super) struct Findings {
    comparison: Comparison,
    slower: List,
    contradictions: List,
    changed_inputs: List,
    answered: List,
    no_longer_answered: List,
    changed_bounds: List,
    new_rows: List,
    /// How each two rows were timed, the baseline's first.
    timings: HashSet<[String; 2]>,
    clocks: BTreeSet<[Clock; 2]>,
}

/// What a row's time covers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clock {
    Search,
    Process,
    Unknown,
}

impl Findings {
    pub fn add(&mut self, new: &Answer, old: Option<&Answer>) {
        let Some(old) = old else { return self.new_rows.push(new.label()) };
        self.comparison.add(old, new);
        if is_slower(old, new, None) {
            let [before, now] = [old, new].map(|row| time(row.seconds.unwrap_or_default()));
            self.slower.push(format!("{}: {before} before, {now} now", new.label()));
        }
        self.clocks.insert([old, new].map(Clock::of));
        if old.mode.is_some() && timing(old) != timing(new) {
            self.timings.insert([old, new].map(timing));
        }
        let list = match [old, new].map(|row| row.status.is_proven()) {
            _ if old.has_other_input(new) => &mut self.changed_inputs,
            _ if is_contradiction(old, new) => &mut self.contradictions,
            [false, true] => &mut self.answered,
            [true, false] => &mut self.no_longer_answered,
            [false, false] if old.claim() != new.claim() => &mut self.changed_bounds,
            _ => return,
        };
        list.push(change(old, new));
    }

    /// The line above the table.
    pub fn write_verdict(&self, text: &mut String) {
        let (slower, lost) = (self.slower.count, self.no_longer_answered.count);
        let mut verdict = match slower {
            0 if self.comparison.rows == 0 => "No time can be compared with the baseline".into(),
            0 if self.comparison.is_slower(NOISE) => {
                "The rows together got slower than the baseline".into()
            }
            0 => "Nothing got slower than the baseline, beyond the noise".into(),
            _ => {
                format!("{} got slower than the baseline, beyond the noise", counted(slower, "row"))
            }
        };
        if lost > 0 {
            verdict += &format!("; no longer answered: {}", counted(lost, "row"));
        }
        *text += &format!("**{verdict}.**\n\n");
    }

    pub fn write(self, baseline: &Baseline, text: &mut String) -> io::Result<()> {
        self.write_speed_ups(text);
        let mut missing = List::default();
        for old in baseline.unpaired() {
            missing.push(old?.label());
        }
        let mut timings = List::default();
        self.timings.iter().for_each(|[old, new]| timings.push(format!("{old} before, {new} now")));
        self.contradictions.write("Changed answers, which contradict the baseline", text);
        self.slower.write("Slower", text);
        self.changed_inputs.write("Changed inputs, which are not compared", text);
        self.answered.write("Newly answered", text);
        self.no_longer_answered.write("No longer answered", text);
        self.changed_bounds.write("Other bounds, where both gave up", text);
        missing.write("Missing from this run", text);
        self.new_rows.write("Missing from the baseline", text);
        timings.write("Different timing mode, so the ratios may mislead", text);
        Ok(())
    }

    fn write_speed_ups(&self, text: &mut String) {
        let Comparison { rows, before, now, .. } = &self.comparison;
        if *rows == 0 {
            return text.push_str("\nNo row is answered in both this run and the baseline.\n");
        }
        let total = match self.comparison.total_speed_up() {
            none if none == "none" => "none, within the spread of the times".into(),
            ratio => ratio,
        };
        *text += &format!(
            "\nAgainst the baseline:\n\n\
             - Typical speed-up over the baseline: **{}**, the geometric mean of the {} that both runs answered.\n\
             - Total speed-up: **{total}**. Those rows took {} in the baseline, and {} in this run.\n",
            self.comparison.typical_speed_up(),
            counted(*rows, "row"),
            time(before.usual),
            time(now.usual),
        );
        for [old, new] in &self.clocks {
            *text += &format!(
                "- The baseline's times are {}, and this run's {}.",
                old.words(),
                new.words()
            );
            if old != new {
                text.push_str(
                    " **These may not be alike**, least of all on quick rows. To time whole processes \
                     on both sides, use `batch --run` for each: ours is `--run 'ricochet {} --format moves'`.",
                );
            }
            text.push('\n');
        }
    }
}

impl Clock {
    fn of(row: &Answer) -> Self {
        match (row.query.program(), &row.mode) {
            (Some(_), _) => Self::Process,
            (None, Some(_)) => Self::Search,
            (None, None) => Self::Unknown,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Search => "of the search alone",
            Self::Process => "of a whole process",
            Self::Unknown => "of a kind that its table does not state",
        }
    }
}

/// Whether two rows about the same input cannot both be true.
pub(super) fn is_contradiction(old: &Answer, new: &Answer) -> bool {
    !old.has_other_input(new) && old.claim().contradicts(&new.claim())
}

pub(super) fn change(old: &Answer, new: &Answer) -> String {
    format!("{}: {} before, {} now", new.label(), old.claim(), new.claim())
}
