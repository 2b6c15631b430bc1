//! Cells that stay text in a spreadsheet.
//!
//! A spreadsheet runs a cell such as `=2+2`, so an apostrophe goes in front of it. One that is set to
//! split at `;` or at tabs also finds a cell inside `x;=2+2`. Quotes prevent that only in the first column,
//! since it takes them for text anywhere but at the start of its own cell. So in the other columns that
//! becomes `x;'=2+2`, and reading takes the apostrophe out again.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::text::is_formula;

/// Lines are as long as their cells make them.
pub(crate) fn csv_writer<W: Write>(out: W) -> csv::Writer<W> {
    /// A summary makes a writer for each row that it appends.
    const BUFFER_BYTES: usize = 512;
    // The writer quotes each cell that holds the mark of a comment.
    csv::WriterBuilder::new()
        .buffer_capacity(BUFFER_BYTES)
        .comment(Some(b';'))
        .flexible(true)
        .from_writer(out)
}

/// Adds cells to a line. The first of them has this `place` in it.
pub(crate) fn push_cells(
    writer: &mut csv::Writer<impl Write>,
    place: usize,
    cells: &[&str],
) -> io::Result<()> {
    for (place, cell) in (place..).zip(cells) {
        // Most cells are empty, or a number or a word.
        if cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            writer.write_field(cell).map_err(io_error)?;
            continue;
        }
        let text = change_formulas(cell, place, |formula| format!("'{formula}"));
        match is_formula(cell) {
            true => writer.write_field(format!("'{text}")),
            false => writer.write_field(&*text),
        }
        .map_err(io_error)?;
    }
    Ok(())
}

/// With its own kind, by which a closed pipe is known.
pub(crate) fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// The cell at this `place` of a line, without the apostrophes that were put inside it.
pub(crate) fn cell_as_given(cell: &str, place: usize) -> Cow<'_, str> {
    change_formulas(cell, place, |formula| formula.strip_prefix('\'').unwrap_or(formula).into())
}

/// Changes each later part of a cell that is a formula, with any number of apostrophes in front.
fn change_formulas(cell: &str, place: usize, change: impl Fn(&str) -> String) -> Cow<'_, str> {
    let is_break = |it: char| it == '\t' || place > 0 && matches!(it, ';' | '\n' | '\r');
    let Some(first_break) = cell.find(is_break) else { return cell.into() };
    let (first, later) = cell.split_at(first_break + 1);
    let mut text = first.to_string();
    for part in later.split_inclusive(is_break) {
        match is_formula(part.trim_start_matches('\'').trim_end()) {
            true => text += &change(part),
            false => text += part,
        }
    }
    text.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_separator_makes_a_formula_and_the_text_reads_back() {
        let mut writer = csv_writer(Vec::new());
        push_cells(&mut writer, 0, &["x;=2+2;", "x;=2+2;", "a\t@b", "a;'-1", "-1"]).unwrap();
        writer.write_record(None::<&[u8]>).unwrap();
        let line = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert_eq!(line, "\"x;=2+2;\",\"x;'=2+2;\",a\t'@b,\"a;''-1\",'-1\n");
        let read = ["x;'=2+2;", "a\t'@b", "a;''-1"].map(|cell| cell_as_given(cell, 1));
        assert_eq!(read, ["x;=2+2;", "a\t@b", "a;'-1"]);
    }
}
