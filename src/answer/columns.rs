//! An answer as named cells of text. CSV, JSON and Python all take it from here.
//!
//! A new column is a field of [`Answer`], its name at the end of the list below and in
//! `summary/upgrade.rs`, and a line in `docs/formats.md`. The compiler refuses a field that is not listed.

use std::fmt::Write;
use std::time::Duration;

use super::{Answer, Fingerprint, Mode, Number, Question, Shard, Status, Subject};
use crate::Error;
use crate::error::Fault;
use crate::robots::Solution;
use crate::text::quote;

/// One of the fields of an [`Answer`].
pub(crate) struct Column {
    /// The field's name.
    pub name: &'static str,
    /// What its cells hold.
    pub holds: ColumnType,
    /// Appends an answer's cell.
    write: fn(&Answer, &mut String),
}

/// What a column's cells hold, where they are not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnType {
    /// Any text.
    Text,
    /// A whole number of up to 64 bits.
    Whole,
    /// A [`Number`].
    Exact,
    /// A time, with no exponent, which `sort -n` and its like could not read.
    Seconds,
}

trait Cell: Sized {
    const TYPE: ColumnType;

    fn write(&self, text: &mut String);

    fn read(text: &str) -> Option<Self>;
}

macro_rules! displayed_cells {
    ($holds:ident: $($type:ty),*) => {$(
        impl Cell for $type {
            const TYPE: ColumnType = ColumnType::$holds;

            fn write(&self, text: &mut String) {
                _ = write!(text, "{self}");
            }

            fn read(text: &str) -> Option<Self> {
                text.trim().parse().ok()
            }
        }
    )*};
}

displayed_cells!(Text: Subject, Question, Status, Solution, Fingerprint, Mode, Shard);
displayed_cells!(Whole: u32, u64);
displayed_cells!(Exact: Number);

macro_rules! verbatim_cells {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const TYPE: ColumnType = ColumnType::Text;

            fn write(&self, text: &mut String) {
                text.push_str(self);
            }

            fn read(text: &str) -> Option<Self> {
                Some(text.into())
            }
        }
    )*};
}

verbatim_cells!(String, Box<str>);

impl Cell for bool {
    const TYPE: ColumnType = ColumnType::Text;

    fn write(&self, text: &mut String) {
        text.push_str(if *self { "yes" } else { "" });
    }

    fn read(text: &str) -> Option<Self> {
        Some(text.trim().eq_ignore_ascii_case("yes"))
    }
}

impl Cell for Duration {
    const TYPE: ColumnType = ColumnType::Seconds;

    fn write(&self, text: &mut String) {
        _ = write!(text, "{}.{:09}", self.as_secs(), self.subsec_nanos());
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }

    fn read(text: &str) -> Option<Self> {
        let seconds = text.trim().parse().ok().filter(|&seconds| seconds >= 0.0)?;
        Some(Self::try_from_secs_f64(seconds).unwrap_or(Self::MAX))
    }
}

impl<T: Cell> Cell for Option<T> {
    const TYPE: ColumnType = T::TYPE;

    fn write(&self, text: &mut String) {
        self.iter().for_each(|value| value.write(text));
    }

    fn read(text: &str) -> Option<Self> {
        if text.trim().is_empty() { Some(None) } else { T::read(text).map(Some) }
    }
}

const fn type_of<T: Cell>(_field: fn(&Answer) -> &T) -> ColumnType {
    T::TYPE
}

macro_rules! columns {
    ($($name:ident)*) => {
        impl Answer {
            /// The columns, in order. Later versions only add to its end.
            pub(crate) const COLUMNS: &[Column] = &[$(Column {
                name: stringify!($name),
                holds: type_of(|answer| &answer.$name),
                write: |answer, text| Cell::write(&answer.$name, text),
            }),*];

            /// Sets a field from its cell. A column that this version does not have is passed over.
            pub(crate) fn set_cell(&mut self, column: &str, text: &str) -> Result<(), Error> {
                // Taken apart in full, so that a new field cannot be forgotten.
                let Self { $($name: _,)* user_cells: _, doubts: _ } = self;
                let misread = || Fault::new(format!("{} is no `{column}`", quote(text)));
                match column {
                    $(stringify!($name) => self.$name = Cell::read(text).ok_or_else(misread)?,)*
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

columns! {
    file kind query status cost lower_bound upper_bound solutions solution rows cols robots goals
    states parse_seconds seconds runs min_seconds max_seconds time_limit_seconds memory_limit_bytes
    input_hash peak_bytes version threads mode message shard inputs
    scenario scenario_line start_x start_y goal_x goal_y published_length
    cpu_seconds density keep_going solver program_hash verdict
}

impl Answer {
    /// Passes the name and the type of each column to `take` with its cell, which is empty if it has no value.
    pub fn try_for_each_cell<E>(
        &self,
        mut take: impl FnMut(&'static str, ColumnType, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut text = String::new();
        for column in Self::COLUMNS {
            text.clear();
            (column.write)(self, &mut text);
            take(column.name, column.holds, &text)?;
        }
        Ok(())
    }
}
