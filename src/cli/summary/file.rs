//! The summary as a CSV file: written row by row or whole, and read back even from a spreadsheet.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;

use super::Row;
use super::cell::restore;
use crate::cli::exit::cannot;
use crate::cli::source;

/// The columns' names and a row's cells.
pub(super) fn cells(row: &Row) -> csv::Result<(StringRecord, StringRecord)> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(row)?;
    let text = writer.into_inner().map_err(|error| error.into_error())?;
    let mut reader = csv::Reader::from_reader(&text[..]);
    Ok((reader.headers()?.clone(), reader.records().next().transpose()?.unwrap_or_default()))
}

/// Writes rows without a header.
pub struct Appender<W: Write>(csv::Writer<W>);

impl<W: Write> Appender<W> {
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().has_headers(false).from_writer(out))
    }

    pub fn header(&mut self) -> io::Result<()> {
        self.0.write_record(&cells(&Row::default()).map_err(io_error)?.0).map_err(io_error)?;
        self.0.flush()
    }

    pub fn append<'a>(&mut self, rows: impl IntoIterator<Item = &'a Row>) -> io::Result<()> {
        rows.into_iter().try_for_each(|row| self.0.serialize(row)).map_err(io_error)?;
        self.0.flush()
    }
}

fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Writes a whole summary, sorted by file and query.
pub fn write(out: impl Write, rows: &mut [&Row]) -> io::Result<()> {
    rows.sort_by(|a, b| (&a.file, &a.query).cmp(&(&b.file, &b.query)));
    let mut appender = Appender::new(out);
    appender.header()?;
    appender.append(rows.iter().copied())
}

/// Replaces `path` in one step, and returns the new file, open at its end.
pub fn write_file(path: &Path, rows: &mut [&Row], is_precious: bool) -> Result<File> {
    let mut write = || -> io::Result<File> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let create = |path: &Path| File::create_new(path);
        let mut draft =
            tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        write(draft.as_file_mut(), rows)?;
        if is_precious {
            draft.as_file().sync_data()?;
        }
        Ok(draft.persist(&target)?)
    };
    write().map_err(cannot("write", path))
}

/// Whether the file opens with exactly the header that is written here.
pub fn has_own_header(path: &Path) -> bool {
    let (mut own, mut found) = (Vec::new(), Vec::new());
    let read = write(&mut own, &mut [])
        .and_then(|()| File::open(path)?.take(own.len() as u64).read_to_end(&mut found));
    read.is_ok() && found == own
}

/// Passes each record of a table to `take`, with the header in lower case. The separator is the
/// one that follows the column `file`. `take` also learns whether a line end follows the record.
pub fn records(
    path: &Path,
    mut take: impl FnMut(&StringRecord, &StringRecord, bool) -> Result<()>,
) -> Result<()> {
    let mut bytes = Vec::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    source::open(path)
        .and_then(|file| decoder.strip_bom(true).build(file).read_to_end(&mut bytes))
        .map_err(cannot("read", path))?;
    let header_with = |separator| {
        let mut builder = csv::ReaderBuilder::new();
        let reader =
            builder.delimiter(separator).has_headers(false).flexible(true).from_reader(&bytes[..]);
        let mut records = reader
            .into_byte_records()
            .map_while(Result::ok)
            .map(StringRecord::from_byte_record_lossy);
        let names = |record: StringRecord| {
            record
                .iter()
                .map(|name| name.trim().to_lowercase().replace(' ', "_"))
                .collect::<StringRecord>()
        };
        let header = records
            .by_ref()
            .take(8)
            .map(names)
            .find(|it| it.len() > 1 && it.iter().any(|name| name == "file"))?;
        Some((header, records.peekable()))
    };
    let Some((header, mut records)) = b",;\t".iter().copied().find_map(header_with) else {
        bail!("{}: line 1: no header with a `file` column", path.display());
    };
    while let Some(record) = records.next() {
        let is_ended = records.peek().is_some() || bytes.ends_with(b"\n");
        if record.iter().any(|cell| !cell.trim().is_empty()) {
            let line = record.position().map_or(0, csv::Position::line);
            take(&header, &record, is_ended)
                .with_context(|| format!("{}: line {line}", path.display()))?;
        }
    }
    Ok(())
}

/// Reads a summary. A half-written last line is dropped.
pub fn read<R: From<Row>>(path: &Path) -> Result<Vec<R>> {
    let (mut rows, mut short) = (Vec::new(), None);
    records(path, |header, record, is_ended| {
        ensure!(
            header.iter().any(|name| name == "status"),
            "this is no summary: it has no `status` column"
        );
        if let Some(line) = short {
            bail!("the row above, on line {line}, is cut off");
        }
        // Only a spreadsheet leaves out cells, and only an empty `message` at the end.
        if record.len() + usize::from(is_ended) < header.len() {
            short = record.position().map(csv::Position::line);
            return Ok(());
        }
        let row: Row = restore(header, record)?.deserialize(Some(header))?;
        rows.push(row.into());
        Ok(())
    })?;
    Ok(rows)
}
