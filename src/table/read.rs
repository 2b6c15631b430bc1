//! Reads a CSV file as a spreadsheet may have saved it, or as a power cut may have left it.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use csv::{ByteRecord, StringRecord};

use crate::error::{Fault, Place};
use crate::{Error, open, text};

/// The header must come within this many lines and bytes.
const HEAD: (usize, u64) = (8, 1 << 16);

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

    /// Passes on each record that is not empty. Returns the number of lines that were left out for
    /// holding NUL bytes, which a power cut leaves where data had not reached the disk.
    pub fn records(self, take: Take) -> Result<u64, Error> {
        let (is_ended, damaged) = (&Cell::new(true), &Cell::new(0));
        let lines = SoundLines {
            bytes: BufReader::new(self.bytes),
            line: io::Cursor::default(),
            is_ended,
            damaged,
        };
        let whole = csv_reader(self.separator, lines);
        let mut records = whole.into_byte_records().skip(self.above + 1).peekable();
        while let Some(record) = records.next() {
            let record =
                record.map_err(|error| Error::from(io::Error::from(error)).in_file(self.path))?;
            let is_ended = records.peek().is_some() || is_ended.get();
            if record.iter().any(|cell| !cell.trim_ascii().is_empty()) {
                take(&self.header, &record, is_ended)?;
            }
        }
        Ok(damaged.get())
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

/// A text in which each line with a NUL is empty. That has to come before the cells are told apart,
/// since half a row may hold half a pair of quotes.
struct SoundLines<'a> {
    bytes: BufReader<Box<dyn Read>>,
    line: io::Cursor<Vec<u8>>,
    /// Whether the latest line has its line end.
    is_ended: &'a Cell<bool>,
    damaged: &'a Cell<u64>,
}

impl Read for SoundLines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            self.line.set_position(0);
            let line = self.line.get_mut();
            line.clear();
            self.bytes.read_until(b'\n', line)?;
            if line.contains(&0) {
                *line = b"\n".into();
                self.damaged.update(|lines| lines + 1);
            }
            line.last().inspect(|last| self.is_ended.set(matches!(last, b'\n' | b'\r')));
        }
        self.line.read(buffer)
    }
}
