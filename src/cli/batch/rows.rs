//! A batch's rows on standard output.

use std::io::{self, Write};

use crate::answer::Answer;
use crate::units::{count, counted, time};
use crate::{render, summary};

use super::arguments::Format;
use crate::cli::table;

/// A table is held until its widths are known, and nobody reads a longer one.
const MOST_TABLE_ROWS: usize = 1000;

pub enum Rows<'a> {
    Unwanted,
    /// The header waits for the first row, so that a run which cannot start prints nothing.
    CsvToCome(&'a mut dyn Write),
    Csv(Box<summary::Writer<&'a mut dyn Write>>),
    Json(&'a mut dyn Write),
    Table {
        cells: Vec<[String; 6]>,
        left_out: u64,
        out: &'a mut dyn Write,
    },
}

impl<'a> Rows<'a> {
    pub fn new(format: Option<Format>, out: &'a mut dyn Write) -> Self {
        let header = ["file", "query", "answer", "solutions", "states", "time"].map(String::from);
        match format {
            None => Self::Unwanted,
            Some(Format::Csv) => Self::CsvToCome(out),
            Some(Format::Json) => Self::Json(out),
            Some(Format::Table) => Self::Table { cells: vec![header], left_out: 0, out },
        }
    }

    pub fn push(&mut self, answer: &Answer) -> io::Result<()> {
        self.begin()?;
        match self {
            Self::Unwanted | Self::CsvToCome(_) => {}
            Self::Csv(writer) => writer.push(answer)?,
            Self::Json(out) => render::write_json(answer, out)?,
            Self::Table { cells, left_out, .. } if cells.len() > MOST_TABLE_ROWS => *left_out += 1,
            Self::Table { cells, .. } => cells.push([
                answer.file.clone(),
                answer.query.words(),
                answer.words(),
                answer.solutions.as_ref().map(ToString::to_string).unwrap_or_default(),
                answer.states.map(count).unwrap_or_default(),
                answer.seconds.map(time).unwrap_or_default(),
            ]),
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.begin()?;
        match self {
            Self::Unwanted | Self::CsvToCome(_) => Ok(()),
            Self::Csv(mut writer) => writer.flush(),
            Self::Json(out) => out.flush(),
            Self::Table { cells, left_out, out } => {
                table::write(&cells, out)?;
                if left_out > 0 {
                    writeln!(
                        out,
                        "and {}; --csv FILE keeps them all",
                        counted(left_out, "more row")
                    )?;
                }
                out.flush()
            }
        }
    }

    fn begin(&mut self) -> io::Result<()> {
        if matches!(self, Self::CsvToCome(_))
            && let Self::CsvToCome(out) = std::mem::replace(self, Self::Unwanted)
        {
            *self = Self::Csv(summary::Writer::new(out)?.into());
        }
        Ok(())
    }
}
