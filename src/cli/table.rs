//! Columns that fit the terminal.

use std::io::{self, IsTerminal, Write};

use crate::units::printable;
use console::{Alignment, Term, measure_text_width, pad_str};

const GAP: &str = "  ";
const NARROWEST: usize = 8;

/// The first row is the header. A column that has nothing under it is left out.
pub fn write<const N: usize>(rows: &[[String; N]], out: &mut dyn Write) -> io::Result<()> {
    write_columns(rows, N, out)
}

/// The same, but the last column gets only the room that the others leave.
pub fn write_with_spare_column<const N: usize>(
    rows: &[[String; N]],
    out: &mut dyn Write,
) -> io::Result<()> {
    write_columns(rows, N - 1, out)
}

fn write_columns<const N: usize>(
    rows: &[[String; N]],
    spare: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let rows: Vec<_> = rows.iter().map(|row| row.each_ref().map(|it| printable(it))).collect();
    let is_used = |column: &usize| rows.iter().skip(1).any(|row| !row[*column].is_empty());
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let mut columns: Vec<_> =
        (0..N).filter(is_used).map(|it| (it, width(it).unwrap_or(0))).collect();
    if io::stdout().is_terminal() {
        let room = usize::from(Term::stdout().size().1).saturating_sub(GAP.len() * columns.len());
        if let Some((_, width)) = columns.pop_if(|(column, _)| *column == spare) {
            let left = room.saturating_sub(columns.iter().map(|(_, width)| width).sum());
            columns.extend((left >= NARROWEST).then_some((spare, width.min(left))));
        }
        for _ in room..columns.iter().map(|(_, width)| width).sum() {
            let widest = columns.iter_mut().map(|(_, width)| width).max();
            widest.into_iter().for_each(|width| *width = NARROWEST.max(*width - 1));
        }
    }
    rows.iter().try_for_each(|row| {
        let cell = |&(column, width): &(usize, usize)| fitted(&row[column], width, column == 0);
        writeln!(out, "{}", columns.iter().map(cell).collect::<Vec<_>>().join(GAP).trim_end())
    })
}

/// The end of a path says more than its start.
fn fitted(text: &str, width: usize, is_path: bool) -> String {
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let is_cut = is_path && measure_text_width(text) > width;
    let tail = tails.find(|it| !is_cut || measure_text_width(it) < width).unwrap_or_default();
    let text = if is_cut { format!("…{tail}") } else { text.into() };
    let text = if measure_text_width(&text) > width {
        console::truncate_str(&text, width, "…").into()
    } else {
        text
    };
    pad_str(&text, width, Alignment::Left, None).into()
}
