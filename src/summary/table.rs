//! Reads a CSV file as a spreadsheet may have saved it, and tells its kind by its header.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::Path;

use csv::{ByteRecord, StringRecord};

use crate::error::{Fault, Place};
use crate::{Error, open, text};

/// The header must come within this many lines and bytes.
const HEAD: (usize, u64) = (8, 1 << 16);

/// The kinds of CSV file that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    Summary,
    Trace,
    Verdicts,
}

impl Table {
    /// The columns by which it is known. A summary has more.
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Summary => &["file", "query", "status"],
            Self::Trace => {
                &["file", "query", "seconds", "method", "lower_bound", "upper_bound", "states"]
            }
            Self::Verdicts => &["file", "verdict", "moves", "shortest", "message"],
        }
    }

    /// A summary may have any columns of its user's, so it is tried first.
    pub fn of(header: &Header) -> Option<Self> {
        let kinds = [Self::Summary, Self::Trace, Self::Verdicts];
        kinds.into_iter().find(|kind| kind.columns().iter().all(|name| header.has(name)))
    }

    /// Whether the file is such a table, and holds nothing that writing one anew would lose. The columns
    /// that a user has added to a summary are kept.
    pub fn is_all_of(self, path: &Path) -> bool {
        Reader::open(path).is_ok_and(|Reader { header, .. }| {
            let has_no_more = header.names.len() == self.columns().len();
            Self::of(&header) == Some(self) && (self == Self::Summary || has_no_more)
        })
    }
}

pub struct Header {
    /// In lower case, with `_` for a space.
    pub names: StringRecord,
    pub as_written: ByteRecord,
}

impl Header {
    pub fn has(&self, name: &str) -> bool {
        self.place(name).is_some()
    }

    /// Of two columns whose names differ only in their spelling, the one that is spelt like this.
    pub fn place(&self, name: &str) -> Option<usize> {
        let exact = self.as_written.iter().position(|it| it == name.as_bytes());
        exact.or_else(|| self.names.iter().position(|it| it == name))
    }
}

/// A table whose header has been found.
pub struct Reader<'a> {
    path: &'a Path,
    pub header: Header,
    /// The one that gives a column `file`.
    separator: u8,
    /// The records above the header.
    above: usize,
    /// The whole table, from its first byte.
    bytes: Box<dyn Read>,
}

/// What is done with the header, a record, and whether a line end follows that.
type Take<'a> = &'a mut dyn FnMut(&Header, &ByteRecord, bool) -> Result<(), Error>;

impl<'a> Reader<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        let unreadable = |error: io::Error| Error::from(error).in_file(path);
        let mut reader = text::decoded(open(path).map_err(unreadable)?);
        let mut head = Vec::new();
        reader.by_ref().take(HEAD.1).read_to_end(&mut head).map_err(unreadable)?;
        for separator in *b",;\t" {
            let records =
                csv_reader(separator, &head[..]).into_byte_records().map_while(Result::ok);
            let mut headers = records.take(HEAD.0).map(header).enumerate();
            if let Some((above, header)) =
                headers.find(|(_, it)| it.names.len() > 1 && it.has("file"))
            {
                let bytes = Box::new(io::Cursor::new(head.clone()).chain(reader));
                return Ok(Self { path, header, separator, above, bytes });
            }
        }
        Err(Error::from(Fault::new("line 1: no header with a `file` column")).in_file(path))
    }

    /// Passes on each record that is not empty.
    pub fn records(self, take: Take) -> Result<(), Error> {
        let last_byte = Cell::new(0);
        let whole = csv_reader(self.separator, LastByte(self.bytes, &last_byte));
        let mut records = whole.into_byte_records().skip(self.above + 1).peekable();
        while let Some(record) = records.next() {
            let record =
                record.map_err(|error| Error::from(io::Error::from(error)).in_file(self.path))?;
            let is_ended = records.peek().is_some() || last_byte.get() == b'\n';
            if record.iter().any(|cell| !cell.trim_ascii().is_empty()) {
                take(&self.header, &record, is_ended)?;
            }
        }
        Ok(())
    }
}

/// Points a fault at a record's line.
pub fn locate(error: Error, record: &ByteRecord) -> Error {
    let Error::Invalid(mut fault) = error else { return error };
    let line = record.position().map_or(0, csv::Position::line) as usize;
    let cells: Vec<_> = record.iter().take(6).map(text::as_str).collect();
    let text = crate::units::printable(&cells.join(","));
    fault.place = Some(Place { line, span: 0..text.len(), text });
    fault.into()
}

fn csv_reader<R: Read>(separator: u8, reader: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(reader)
}

fn header(as_written: ByteRecord) -> Header {
    let name = |name| text::as_str(name).trim().to_lowercase().replace(' ', "_");
    Header { names: as_written.iter().map(name).collect(), as_written }
}

struct LastByte<'a, R>(R, &'a Cell<u8>);

impl<R: Read> Read for LastByte<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        buffer[..len].last().inspect(|&&byte| self.1.set(byte));
        Ok(len)
    }
}
