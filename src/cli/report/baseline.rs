//! Compares a summary with an earlier one.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use super::markdown::write_list;
use super::tables::timing;
use crate::cli::summary::{Key, Row};
use crate::cli::units::{counted, ratio};

pub struct Baseline(pub BTreeMap<Key, Row>);

impl Baseline {
    /// The geometric mean of the old time over the new, and the number of rows behind it. Only
    /// rows that both runs answered count, since a limit's time says nothing of speed.
    pub fn speed_up<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Option<(f64, usize)> {
        let time = |row: &Row| row.seconds.filter(|&time| time > 0.0 && row.status.is_proven());
        let ratios = rows.filter_map(|row| Some(time(self.0.get(&row.key())?)? / time(row)?));
        let logs: Vec<f64> = ratios.map(f64::ln).collect();
        (!logs.is_empty())
            .then(|| ((logs.iter().sum::<f64>() / logs.len() as f64).exp(), logs.len()))
    }

    pub fn write_findings(&self, rows: &BTreeMap<Key, Row>, out: &mut dyn Write) -> io::Result<()> {
        match self.speed_up(rows.values()) {
            Some((mean, number)) => writeln!(
                out,
                "\nSpeed-up over the baseline: **{}**, the geometric mean of the {} that both runs answered.",
                ratio(mean),
                counted(number, "row")
            )?,
            None => writeln!(out, "\nNo row is answered in both this run and the baseline.")?,
        }
        let pairs = || rows.iter().filter_map(|(key, new)| Some((self.0.get(key)?, new)));
        let only_in = |here: &BTreeMap<Key, Row>, there: &BTreeMap<Key, Row>| -> Vec<String> {
            here.iter()
                .filter(|(key, _)| !there.contains_key(key))
                .map(|(_, row)| row.label())
                .collect()
        };
        let edited = pairs()
            .filter(|(old, new)| old.input_hash.iter().zip(&new.input_hash).any(|(a, b)| a != b));
        let timings =
            pairs().map(|(old, new)| (timing(old), timing(new))).filter(|(old, new)| old != new);
        let timings: BTreeSet<_> =
            timings.map(|(old, new)| format!("{old} before, {new} now")).collect();
        let findings = [
            ("Changed answers", pairs().filter_map(|(old, new)| change(old, new)).collect()),
            ("Changed inputs", edited.map(|(_, new)| new.label()).collect()),
            ("Missing from this run", only_in(&self.0, rows)),
            ("Missing from the baseline", only_in(rows, &self.0)),
            ("Different timing mode, so the ratios may mislead", Vec::from_iter(timings)),
        ];
        findings.iter().try_for_each(|(title, lines)| write_list(title, lines, out))
    }
}

/// A row's answer is its status, cost and number of solutions.
pub fn change(old: &Row, new: &Row) -> Option<String> {
    let is_exact = !old.is_rounded() && !new.is_rounded();
    let differs = old.status != new.status
        || is_exact && (&old.cost, &old.solutions) != (&new.cost, &new.solutions);
    let words = |row: &Row| match &row.solutions {
        Some(count) => format!("{} with {count} solutions", row.answer()),
        None => row.answer(),
    };
    differs.then(|| format!("{}: {} before, {} now", new.label(), words(old), words(new)))
}
