//! Writes answers as rows.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::answer::Answer;
use crate::text::is_formula;

/// Writes a summary, row by row.
#[derive(Debug)]
pub struct Writer<W: Write>(csv::Writer<W>);

impl<W: Write> Writer<W> {
    /// Begins with the header.
    pub fn new(out: W) -> io::Result<Self> {
        let mut writer = Self::below_header(out);
        writer
            .0
            .write_record(Answer::COLUMNS.iter().map(|column| column.name))
            .map_err(io_error)?;
        Ok(writer)
    }

    /// Adds a row, which may wait in a buffer.
    pub fn push(&mut self, answer: &Answer) -> io::Result<()> {
        answer.try_for_each_cell(|_, cell| push_cell(&mut self.0, cell))?;
        self.0.write_record(None::<&[u8]>).map_err(io_error)
    }

    /// Empties the buffer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub(crate) fn below_header(out: W) -> Self {
        Self(csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out))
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

/// Whether the file opens with exactly the header that is written here.
pub(crate) fn has_own_header(path: &Path) -> bool {
    let (mut own, mut found) = (Vec::new(), Vec::new());
    let written = Writer::new(&mut own).and_then(|mut writer| writer.flush());
    let read = File::open(path).and_then(|it| it.take(own.len() as u64).read_to_end(&mut found));
    written.and(read).is_ok() && found == own
}
