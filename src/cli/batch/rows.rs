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
    Moves(&'a mut dyn Write),
    Table {
        cells: Vec<[String; 9]>,
        left_out: u64,
        out: &'a mut dyn Write,
    },
}

impl<'a> Rows<'a> {
    pub fn new(format: Option<Format>, out: &'a mut dyn Write) -> Self {
        let header = [
            "file",
            "query",
            "solver",
            "threads",
            "answer",
            "solutions",
            "states",
            "time",
            "moves",
        ];
        match format {
            None => Self::Unwanted,
            Some(Format::Csv) => Self::CsvToCome(out),
            Some(Format::Json) => Self::Json(out),
            Some(Format::Moves) => Self::Moves(out),
            Some(Format::Table) => {
                Self::Table { cells: vec![header.map(String::from)], left_out: 0, out }
            }
        }
    }

    pub fn push(&mut self, answer: &Answer) -> io::Result<()> {
        self.begin()?;
        match self {
            Self::Unwanted | Self::CsvToCome(_) => {}
            Self::Csv(writer) => writer.push(answer)?,
            Self::Json(out) => render::write_json(answer, out)?,
            Self::Moves(out) => writeln!(out, "{}: {}", answer.label(), moves_or_words(answer))?,
            Self::Table { cells, left_out, .. } if cells.len() > MOST_TABLE_ROWS => *left_out += 1,
            Self::Table { cells, .. } => cells.push([
                answer.file.clone(),
                answer.query.words(),
                answer.solver.to_string(),
                answer.threads.map(|threads| threads.to_string()).unwrap_or_default(),
                answer.words(),
                answer.solutions.as_ref().map(ToString::to_string).unwrap_or_default(),
                answer.states.map(count).unwrap_or_default(),
                answer.seconds.map(time).unwrap_or_default(),
                answer.solution.as_ref().map(ToString::to_string).unwrap_or_default(),
            ]),
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.begin()?;
        match self {
            Self::Unwanted | Self::CsvToCome(_) => Ok(()),
            Self::Csv(mut writer) => writer.flush(),
            Self::Json(out) | Self::Moves(out) => out.flush(),
            Self::Table { mut cells, left_out, out } => {
                // The solver and the threads are shown only where they tell rows apart.
                for column in [2, 3] {
                    if cells[1..].iter().all(|row| row[column] == cells[1][column]) {
                        cells.iter_mut().for_each(|row| row[column].clear());
                    }
                }
                table::write_with_spare_column(&cells, out)?;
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
            *self = Self::Csv(summary::Writer::new(out, &[])?.into());
        }
        Ok(())
    }
}

/// Moves that are not proven shortest come after the bounds.
fn moves_or_words(answer: &Answer) -> String {
    match answer.solution.as_ref().filter(|moves| !moves.is_empty()) {
        Some(moves) if answer.status.is_proven() => moves.to_string(),
        Some(moves) => format!("{}, not proven shortest: {moves}", answer.words()),
        None => answer.words(),
    }
}
