//! Reads a summary, or another program's table of answers, one row at a time.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::Path;

use csv::{ByteRecord, StringRecord};

use super::spreadsheet::restore;
use crate::answer::{Answer, Status};
use crate::error::{Fault, Place};
use crate::text::{self, quote};
use crate::{Error, open};

/// The header must come within this many lines and bytes.
const HEAD: (usize, u64) = (8, 1 << 16);

/// Which columns a table has.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// Any other table has `file`, and `moves` or `cost`.
    pub is_summary: bool,
    pub has_queries: bool,
}

/// Reads a summary. A last line that is half written is dropped.
pub fn read(path: &Path) -> Result<Vec<Answer>, Error> {
    let mut answers = Vec::new();
    read_each(path, true, &mut |answer, _| {
        answers.push(answer);
        Ok(())
    })?;
    Ok(answers)
}

pub(crate) fn read_each(
    path: &Path,
    needs_summary: bool,
    take: &mut dyn FnMut(Answer, Layout) -> Result<(), Error>,
) -> Result<(), Error> {
    let in_file = |error: Error| error.in_file(path);
    let mut short = None;
    records(path, &mut |header, record, is_ended| {
        let at_line = |error: Error| in_file(locate(error, record));
        let place = |name| header.iter().position(|it| it == name);
        let layout =
            Layout { is_summary: place("status").is_some(), has_queries: place("query").is_some() };
        // A spreadsheet leaves out the empty cells at the end of a row.
        let least = place("message").unwrap_or(header.len() - 1) + usize::from(!is_ended);
        if let Some(above) = short.take() {
            return Err(in_file(locate(Fault::new("the row is cut off").into(), &above)));
        } else if needs_summary && !layout.is_summary {
            return Err(in_file(
                Fault::new("this is no summary: it has no `status` column").into(),
            ));
        } else if layout.is_summary && record.len() < least {
            short = Some(record.clone());
            return Ok(());
        }
        match answer(header, record, layout) {
            Err(_) if !is_ended && layout.is_summary && record.len() < header.len() => Ok(()),
            read => take(read.map_err(at_line)?, layout),
        }
    })
}

fn answer(header: &StringRecord, record: &StringRecord, layout: Layout) -> Result<Answer, Error> {
    let (mut answer, mut has_cost) = (Answer::default(), false);
    for (column, cell) in restore(header, record) {
        match (column, cell.trim().to_lowercase().as_str()) {
            ("status", "") => {
                return Err(Fault::new("the row has no `status`").help("delete it").into());
            }
            ("moves" | "cost", word) if !layout.is_summary && !has_cost => {
                has_cost = true;
                answer.status = match word {
                    "none" | "unsolvable" | "inf" => Status::Unsolvable,
                    "unknown" | "timeout" | "" => Status::TimeLimit,
                    _ => Status::Solved,
                };
                let misread = |_| {
                    Fault::new(format!(
                        "expected a number, `none` or `unknown`, not {}",
                        quote(&cell)
                    ))
                };
                if answer.status == Status::Solved {
                    answer.set_cell("cost", &cell).map_err(misread)?;
                }
            }
            // Another program's other columns may mean anything.
            ("file" | "query" | "solutions" | "seconds", _) if !layout.is_summary => {
                _ = answer.set_cell(column, &cell);
            }
            _ if layout.is_summary => answer.set_cell(column, &cell)?,
            _ => {}
        }
    }
    if !layout.is_summary && !has_cost {
        return Err(Fault::new("expected a `moves` or `cost` column, or a summary").into());
    }
    Ok(answer)
}

pub(super) fn locate(error: Error, record: &StringRecord) -> Error {
    let Error::Invalid(mut fault) = error else { return error };
    let line = record.position().map_or(0, csv::Position::line) as usize;
    let text = crate::units::printable(&record.iter().take(6).collect::<Vec<_>>().join(","));
    fault.place = Some(Place { line, span: 0..text.len(), text });
    fault.into()
}

/// Whether the table has this column.
#[cfg(feature = "report")]
pub(super) fn has_column(path: &Path, name: &str) -> Result<bool, Error> {
    Ok(Opening::of(path)?.header.iter().any(|column| column == name))
}

/// A table whose header has been found.
struct Opening {
    /// In lower case.
    header: StringRecord,
    /// The one that gives a column `file`.
    separator: u8,
    /// The records above the header.
    above: usize,
    /// The whole table, from its first byte.
    reader: Box<dyn Read>,
}

impl Opening {
    fn of(path: &Path) -> Result<Self, Error> {
        let unreadable = |error: io::Error| Error::from(error).in_file(path);
        let mut reader = text::decoded(open(path).map_err(unreadable)?);
        let mut head = Vec::new();
        reader.by_ref().take(HEAD.1).read_to_end(&mut head).map_err(unreadable)?;
        let is_header = |it: &StringRecord| it.len() > 1 && it.iter().any(|name| name == "file");
        for separator in *b",;\t" {
            let records = table(separator, &head[..]).into_byte_records().map_while(Result::ok);
            let mut headers = records.take(HEAD.0).map(names).enumerate();
            if let Some((above, header)) = headers.find(|(_, names)| is_header(names)) {
                let reader = Box::new(io::Cursor::new(head.clone()).chain(reader));
                return Ok(Self { header, separator, above, reader });
            }
        }
        Err(Error::from(Fault::new("line 1: no header with a `file` column")).in_file(path))
    }
}

/// What is done with the header, a record, and whether a line end follows that.
type Take<'a> = &'a mut dyn FnMut(&StringRecord, &StringRecord, bool) -> Result<(), Error>;

/// Passes on each record of a table.
pub(super) fn records(path: &Path, take: Take) -> Result<(), Error> {
    let unreadable = |error: io::Error| Error::from(error).in_file(path);
    let Opening { header, separator, above, reader } = Opening::of(path)?;
    let last_byte = Cell::new(0);
    let whole = LastByte(reader, &last_byte);
    let mut records = table(separator, whole).into_byte_records().skip(above + 1).peekable();
    while let Some(record) = records.next() {
        let record = record.map_err(|error| unreadable(error.into()))?;
        let (position, mut record) =
            (record.position().cloned(), StringRecord::from_byte_record_lossy(record));
        record.set_position(position);
        let is_ended = records.peek().is_some() || last_byte.get() == b'\n';
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            take(&header, &record, is_ended)?;
        }
    }
    Ok(())
}

fn table<R: Read>(separator: u8, reader: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(reader)
}

fn names(record: ByteRecord) -> StringRecord {
    record.iter().map(|name| text::as_str(name).trim().to_lowercase().replace(' ', "_")).collect()
}

struct LastByte<'a, R>(R, &'a Cell<u8>);

impl<R: Read> Read for LastByte<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        buffer[..len].last().inspect(|&&byte| self.1.set(byte));
        Ok(len)
    }
}
