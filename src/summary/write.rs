//! Writes answers as rows.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::UserColumns;
use crate::answer::Answer;
use crate::text::is_formula;

/// Writes a summary, row by row.
#[derive(Debug)]
pub struct Writer<W: Write> {
    csv: csv::Writer<W>,
    user_columns: UserColumns,
}

impl<W: Write> Writer<W> {
    /// Begins with the header.
    pub fn new(out: W) -> io::Result<Self> {
        Self::with_user_columns(out, &UserColumns::default())
    }

    /// Those come last.
    pub(crate) fn with_user_columns(out: W, user_columns: &UserColumns) -> io::Result<Self> {
        let mut writer = Self::below_header(out, user_columns);
        let own = Answer::COLUMNS.iter().map(|column| column.name.as_bytes());
        let titles = own.chain(user_columns.0.iter().map(|column| &*column.title));
        writer.csv.write_record(titles).map_err(io_error)?;
        Ok(writer)
    }

    /// Adds a row, which may wait in a buffer.
    pub fn push(&mut self, answer: &Answer) -> io::Result<()> {
        answer.try_for_each_cell(|_, _, cell| push_cell(&mut self.csv, cell))?;
        // They go back as they came: a formula or a negative number there is the user's own.
        let cells = self.user_columns.0.iter().map(|it| answer.user_cells.get(it).unwrap_or(b""));
        self.csv.write_record(cells).map_err(io_error)
    }

    /// Empties the buffer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }

    pub(crate) fn below_header(out: W, user_columns: &UserColumns) -> Self {
        let csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        Self { csv, user_columns: user_columns.clone() }
    }
}

/// Users' text stays text: an apostrophe goes before what a spreadsheet would run.
pub(crate) fn push_cell(writer: &mut csv::Writer<impl Write>, cell: &str) -> io::Result<()> {
    match is_formula(cell) {
        true => writer.write_field(format!("'{cell}")),
        false => writer.write_field(cell),
    }
    .map_err(io_error)
}

fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Whether the file opens with exactly the header that would be written with these columns.
pub(crate) fn has_own_header(path: &Path, user_columns: &UserColumns) -> bool {
    let (mut own, mut found) = (Vec::new(), Vec::new());
    let written = Writer::with_user_columns(&mut own, user_columns).and_then(|mut it| it.flush());
    let read = File::open(path).and_then(|it| it.take(own.len() as u64).read_to_end(&mut found));
    written.and(read).is_ok() && found == own
}
