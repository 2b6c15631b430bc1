//! Writes answers as rows.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::layout::{Extras, Remark};
use super::spool::Spool;
use crate::Limits;
use crate::answer::{Answer, UserCells, UserColumn};
use crate::limits::Budget;
use crate::table::{csv_writer, io_error, push_cells};

/// Writes a summary, row by row.
#[derive(Debug)]
pub struct Writer<W: Write> {
    csv: csv::Writer<W>,
    /// They come last.
    user_columns: Vec<UserColumn>,
}

impl<W: Write> Writer<W> {
    /// Begins with the header.
    pub fn new(out: W, user_columns: &[UserColumn]) -> io::Result<Self> {
        let mut writer = Self::below_header(out, user_columns);
        let own = Answer::COLUMNS.iter().map(|column| column.name.as_bytes());
        let titles = own.chain(user_columns.iter().map(|column| &*column.title));
        writer.csv.write_record(titles).map_err(io_error)?;
        Ok(writer)
    }

    fn below_header(out: W, user_columns: &[UserColumn]) -> Self {
        Self { csv: csv_writer(out), user_columns: user_columns.into() }
    }

    /// Adds a row, which may wait in a buffer.
    pub fn push(&mut self, answer: &Answer) -> io::Result<()> {
        let mut places = 0..;
        answer.try_for_each_cell(|_, _, cell| {
            push_cells(&mut self.csv, places.next().unwrap_or_default(), &[cell])
        })?;
        self.csv.write_record(in_columns(&answer.user_cells, &self.user_columns)).map_err(io_error)
    }

    /// Each cell stays below its title.
    fn push_remark(&mut self, remark: &Remark) -> io::Result<()> {
        let own = Answer::COLUMNS.iter().map(|column| {
            remark.cells.iter().find(|it| it.0 == column.name).map_or(&[][..], |it| &it.1)
        });
        let mut cells: Vec<_> =
            own.chain(in_columns(&remark.user_cells, &self.user_columns)).collect();
        while !remark.is_padded && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        self.csv.write_record(cells).map_err(io_error)
    }

    /// Empties the buffer.
    pub fn flush(&mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

/// Writes a whole summary: the `rows` at these `places`, and the user's remarks below them. The threads share
/// the formatting.
pub(super) fn write_all(
    out: &mut dyn Write,
    rows: &Spool,
    places: &[u32],
    extras: &Extras,
    limits: &Limits,
) -> io::Result<()> {
    const ROWS_PER_TASK: usize = 128;
    const TASKS_AT_ONCE: usize = 128;

    let columns = &extras.user_columns;
    Writer::new(&mut *out, columns)?.flush()?;
    for places in places.chunks(ROWS_PER_TASK * TASKS_AT_ONCE) {
        let tasks: Vec<_> = places.chunks(ROWS_PER_TASK).collect();
        let format = |task: usize| {
            let places = || tasks[task].iter().map(|&place| place as usize);
            match places().map(|place| rows.line_at(place)).collect::<Option<Vec<_>>>() {
                Some(made) => Ok(made.concat()),
                None => lines(places().map(|place| rows.at(place)), columns),
            }
        };
        let texts = Budget::start(limits).team(tasks.len()).try_map(tasks.len(), format)?;
        texts.iter().try_for_each(|text| out.write_all(text))?;
    }
    let mut writer = Writer::below_header(out, columns);
    extras.remarks.iter().try_for_each(|remark| writer.push_remark(remark))?;
    writer.flush()
}

/// The lines of these rows.
pub(super) fn lines(
    rows: impl IntoIterator<Item = io::Result<impl Borrow<Answer>>>,
    user_columns: &[UserColumn],
) -> io::Result<Vec<u8>> {
    let mut writer = Writer::below_header(Vec::new(), user_columns);
    rows.into_iter().try_for_each(|row| writer.push(row?.borrow()))?;
    writer.csv.into_inner().map_err(|error| error.into_error())
}

/// They go back as they came: a formula or a negative number there is the user's own.
fn in_columns<'a>(
    cells: &'a UserCells,
    columns: &'a [UserColumn],
) -> impl Iterator<Item = &'a [u8]> {
    columns.iter().map(|column| cells.get(column).unwrap_or_default())
}

/// Whether rows can go below the file as it is: it opens with exactly the header that would be written with
/// these columns, and its last line is ended.
pub(super) fn takes_more_rows(path: &Path, user_columns: &[UserColumn]) -> io::Result<bool> {
    let (mut own, mut found, mut last) = (Vec::new(), Vec::new(), [0]);
    Writer::new(&mut own, user_columns)?.flush()?;
    let mut file = File::open(path)?;
    (&file).take(own.len() as u64).read_to_end(&mut found)?;
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(found == own && last == *b"\n")
}
