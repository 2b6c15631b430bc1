//! Undoes what a spreadsheet does to numbers.

use std::borrow::Cow;

use csv::StringRecord;

use crate::answer::{Answer, ColumnType};

/// Each column's name, and its cell as it was before a spreadsheet saved it again.
pub(super) fn restore<'a>(
    header: &'a StringRecord,
    record: &'a StringRecord,
) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
    let cells = || header.iter().zip(record.iter().chain(std::iter::repeat("")));
    // Times have fractions, so they show which mark is the decimal one.
    let mut times = cells().filter(|(column, _)| column.ends_with("seconds"));
    let mark = times.find_map(|(_, cell)| cell.chars().rfind(|&c| c == '.' || c == ','));
    cells().map(move |(name, cell)| {
        let holds = || Answer::COLUMNS.iter().find(|it| it.name == name).map(|it| it.holds);
        let is_plain = cell.trim().bytes().all(|byte| byte.is_ascii_digit());
        let restored = match (!is_plain).then(holds).flatten() {
            None | Some(ColumnType::Text) => cell.into(),
            Some(ColumnType::Whole) => {
                let number = ungrouped(cell.trim(), mark).replace(',', ".").parse::<f64>();
                number.map_or(cell.into(), |number| format!("{number:.0}").into())
            }
            Some(_) if mark.is_some() => ungrouped(cell.trim(), mark).replace(',', ".").into(),
            Some(_) => cell.replace(',', ".").into(),
        };
        (name, restored)
    })
}

/// Takes out the separators between thousands, which are any but the decimal `mark`.
fn ungrouped(cell: &str, mark: Option<char>) -> String {
    let (whole, fraction) = cell.split_at(mark.and_then(|it| cell.find(it)).unwrap_or(cell.len()));
    let groups = whole.split(|c: char| matches!(c, ',' | '.' | '\'') || c.is_whitespace());
    let is_grouped = !whole.starts_with('0') && groups.clone().skip(1).all(|it| it.len() == 3);
    if is_grouped { groups.chain([fraction]).collect() } else { cell.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_times_tell_a_decimal_mark_from_a_separator_of_thousands() {
        let header = StringRecord::from(vec!["cost", "states", "seconds"]);
        let restored = |cells: [&str; 3]| -> Vec<String> {
            restore(&header, &cells.into_iter().collect()).map(|(_, cell)| cell.into()).collect()
        };
        assert_eq!(restored(["1,132", "1,234,567", "0.5"]), vec!["1132", "1234567", "0.5"]);
        assert_eq!(restored(["1,132", "1.234", "0,5"]), vec!["1.132", "1234", "0.5"]);
        assert_eq!(restored(["3,5", "1.9E+03", "1.125"]), vec!["3.5", "1900", "1.125"]);
    }
}
