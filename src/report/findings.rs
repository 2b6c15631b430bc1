//! What has changed since the baseline. A contradiction is kept apart from progress.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::baseline::{Baseline, Comparison};
use super::markdown::write_list;
use super::merge::change;
use super::tables::{ratio, timing};
use crate::answer::Answer;
use crate::units::{counted, time};

pub(super) fn write(baseline: &Baseline, rows: &[&Answer], out: &mut dyn Write) -> io::Result<()> {
    match baseline.compare(rows) {
        Some(Comparison { rows, before, now, geometric_mean }) => writeln!(
            out,
            "\nSpeed-up over the baseline: **{}**, the geometric mean of the {} that both runs answered.\n\
             Those took {} before and {} now. The table compares the same rows, by their total times.",
            ratio(geometric_mean),
            counted(rows as u64, "row"),
            time(before),
            time(now),
        )?,
        None => writeln!(out, "\nNo row is answered in both this run and the baseline.")?,
    }
    let pairs = || rows.iter().filter_map(|&new| Some((baseline.of(new)?, new)));
    let changes = |test: fn(&Answer, &Answer) -> bool| -> Vec<String> {
        pairs().filter(|(old, new)| test(old, new)).map(|(old, new)| change(old, new)).collect()
    };
    fn is_progress(old: &Answer, new: &Answer) -> bool {
        new.status.is_proven() && !old.status.is_proven() && !old.claim().contradicts(&new.claim())
    }
    let timings =
        pairs().filter(|(old, _)| old.mode.is_some()).map(|(old, new)| (timing(old), timing(new)));
    let timings: BTreeSet<_> = timings.filter(|(old, new)| old != new).collect();
    let new_rows = rows.iter().filter(|row| baseline.of(row).is_none());
    let findings = [
        (
            "Changed answers, which contradict the baseline",
            changes(|old, new| old.claim().contradicts(&new.claim())),
        ),
        ("Changed inputs", changes(Answer::has_other_input)),
        ("Newly answered", changes(is_progress)),
        ("No longer answered", changes(|old, new| is_progress(new, old))),
        ("Missing from this run", baseline.unpaired.iter().map(Answer::label).collect()),
        ("Missing from the baseline", new_rows.map(|row| row.label()).collect()),
        (
            "Different timing mode, so the ratios may mislead",
            timings.iter().map(|(old, new)| format!("{old} before, {new} now")).collect(),
        ),
    ];
    findings.iter().try_for_each(|(title, lines)| write_list(title, lines, out))
}
