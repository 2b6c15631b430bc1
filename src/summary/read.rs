//! Reads a summary, or another program's table of answers, one row at a time.

use std::path::Path;

use csv::{ByteRecord, StringRecord};

use super::layout::{Extras, Layout, Line};
use super::spreadsheet::restore;
use super::upgrade::upgrade;
use crate::Error;
use crate::answer::{Answer, Status};
use crate::error::Fault;
use crate::table::{Reader, cell_as_given, locate};
use crate::text::{as_str, quote};

type Take<'a> = &'a mut dyn FnMut(Answer) -> Result<(), Error>;

/// Reads a summary's rows. Its user's remarks are passed over, and so are lines that a kill or a power cut
/// has spoilt.
pub fn read(path: &Path) -> Result<Vec<Answer>, Error> {
    let mut answers = Vec::new();
    read_each(path, &mut |answer| {
        answers.push(answer);
        Ok(())
    })?;
    Ok(answers)
}

/// Passes each row of a summary to `take`.
pub(crate) fn read_each(path: &Path, take: Take) -> Result<Extras, Error> {
    let reader = Reader::open(path)?;
    if !reader.header.has("status") {
        let fault = Fault::new("this is no summary: it has no `status` column");
        return Err(Error::from(fault).in_file(path));
    }
    read_summary(reader, take).map_err(|error| error.in_file(path))
}

pub(super) fn read_summary(reader: Reader, take: Take) -> Result<Extras, Error> {
    let (mut layout, mut remarks, mut cut_off) = (Layout::of(&reader.header), Vec::new(), None);
    let with_nul = reader.records(&mut |_, record, is_ended| {
        if layout.swallows_row(record) {
            let fault = Fault::new("a cell holds a whole row, as if a quote is not closed")
                .help("close the quote, or delete it");
            return Err(locate(fault.into(), record));
        }
        let line = layout.line(record, is_ended);
        if line == Line::Remark {
            remarks.push(layout.remark(record));
            return Ok(());
        }
        // A kill cuts off only the last row.
        if let Some(above) = &cut_off {
            return Err(locate(Fault::new("the row is cut off").into(), above));
        } else if line == Line::PartOfRow {
            cut_off = Some(record.clone());
            return Ok(());
        }
        let (names, user_cells) = layout.split(record);
        let row = own_row(&names, record).map_err(|error| locate(error, record))?;
        take(Answer { user_cells, ..row })
    })?;
    let damaged_lines = with_nul + u64::from(cut_off.is_some());
    Ok(Extras { user_columns: layout.user_columns(), remarks, damaged_lines })
}

fn own_row(names: &StringRecord, record: &ByteRecord) -> Result<Answer, Error> {
    let mut row = Answer::default();
    let cells = record.iter().map(as_str).collect();
    for (place, (column, cell)) in restore(names, &cells).enumerate() {
        if column == "status" && cell.trim().is_empty() {
            return Err(Fault::new("the row has no `status`").help("delete it").into());
        }
        row.set_cell(column, &cell_as_given(&cell, place))?;
    }
    upgrade(&mut row);
    Ok(row)
}

/// Reads a table that has `file`, and `moves` or `cost`.
pub(super) fn read_foreign(reader: Reader, take: Take) -> Result<(), Error> {
    let mut take = |names: &StringRecord, record: &ByteRecord| {
        take(foreign_row(names, record).map_err(|error| locate(error, record))?)
    };
    reader.records(&mut |header, record, _| take(&header.names, record)).map(drop)
}

fn foreign_row(names: &StringRecord, record: &ByteRecord) -> Result<Answer, Error> {
    let (mut row, mut has_cost) = (Answer::default(), false);
    for (column, cell) in restore(names, &record.iter().map(as_str).collect()) {
        match column {
            "moves" | "cost" if !has_cost => {
                has_cost = true;
                row.status = match cell.trim().to_lowercase().as_str() {
                    "none" | "unsolvable" | "inf" => Status::Unsolvable,
                    "unknown" | "timeout" | "" => Status::TimeLimit,
                    _ => Status::Solved,
                };
                if row.status == Status::Solved && row.set_cell("cost", &cell).is_err() {
                    let why =
                        format!("expected a number, `none` or `unknown`, not {}", quote(&cell));
                    return Err(Fault::new(why).into());
                }
            }
            "file" | "query" | "solutions" | "seconds" => _ = row.set_cell(column, &cell),
            // Its other columns may mean anything.
            _ => {}
        }
    }
    if !has_cost {
        return Err(Fault::new("expected a `moves` or `cost` column, or a summary").into());
    }
    upgrade(&mut row);
    Ok(row)
}
