//! The summary's cells, and what a spreadsheet does to them.

use anyhow::{Context, Result, ensure};
use csv::StringRecord;

/// The columns that hold numbers, other than those of seconds.
const EXACT: [&str; 4] = ["cost", "lower_bound", "upper_bound", "solutions"];
const WHOLE: [&str; 9] = [
    "rows",
    "cols",
    "robots",
    "goals",
    "states",
    "runs",
    "memory_limit_bytes",
    "peak_bytes",
    "threads",
];

pub(super) fn is_numeric(column: &str) -> bool {
    column.ends_with("seconds") || EXACT.contains(&column) || WHOLE.contains(&column)
}

/// A record as it was written, before a spreadsheet saved it again.
pub(super) fn restore(header: &StringRecord, record: &StringRecord) -> Result<StringRecord> {
    let cells = || header.iter().zip(record.iter().chain([""]));
    // Times have fractions, so they show which mark is the decimal one.
    let mut times = cells().filter(|(column, _)| column.ends_with("seconds"));
    let mark = times.find_map(|(_, cell)| cell.chars().rfind(|&c| c == '.' || c == ','));
    let restore = |(column, cell): (&str, &str)| -> Result<String> {
        let bare = cell.trim();
        ensure!(column != "status" || !bare.is_empty(), "the row has no `status`; delete it");
        Ok(match column {
            "file" | "message" => cell.into(),
            "kind" | "status" | "mode" => bare.to_lowercase(),
            _ if bare.is_empty() || !is_numeric(column) => bare.into(),
            _ => {
                let is_whole = WHOLE.contains(&column);
                let is_told = mark.is_some() || is_whole;
                let number = decimal(&if is_told { ungrouped(bare, mark) } else { bare.into() });
                let number = number.with_context(|| format!("`{column}` is not a number"))?;
                if is_whole { format!("{:.0}", number.parse::<f64>()?) } else { number }
            }
        })
    };
    cells().map(restore).collect()
}

/// Takes out the separators between thousands, which are any but the decimal `mark`.
fn ungrouped(cell: &str, mark: Option<char>) -> String {
    let (whole, fraction) = cell.split_at(mark.and_then(|it| cell.find(it)).unwrap_or(cell.len()));
    let groups = whole.split(|c: char| matches!(c, ',' | '.' | '\'') || c.is_whitespace());
    let is_grouped = !whole.starts_with('0') && groups.clone().skip(1).all(|it| it.len() == 3);
    if is_grouped { groups.chain([fraction]).collect() } else { cell.into() }
}

/// A number with a decimal point, and without zeros at its end. One with an exponent keeps that.
pub fn decimal(cell: &str) -> Option<String> {
    let number = cell.trim().replace(',', ".");
    let is_number =
        number.starts_with(|c: char| c.is_ascii_digit()) && number.parse::<f64>().is_ok();
    let has_fraction = number.contains('.') && !number.contains(['e', 'E']);
    let trimmed =
        if has_fraction { number.trim_end_matches('0').trim_end_matches('.') } else { &number };
    is_number.then(|| trimmed.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_times_tell_a_decimal_mark_from_a_separator_of_thousands() {
        let header = StringRecord::from(vec!["cost", "states", "seconds"]);
        let restored = |cells: [&str; 3]| restore(&header, &cells.into_iter().collect()).unwrap();
        assert_eq!(restored(["1,132", "1,234,567", "0.5"]), vec!["1132", "1234567", "0.5"]);
        assert_eq!(restored(["1,132", "1.234", "0,5"]), vec!["1.132", "1234", "0.5"]);
        assert_eq!(restored(["3,5", "1.9E+03", "1.125"]), vec!["3.5", "1900", "1.125"]);
    }
}
