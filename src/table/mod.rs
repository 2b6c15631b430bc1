//! CSV files: the kinds that are written, reading one as a spreadsheet may have saved it, and writing
//! cells that no spreadsheet runs.

mod cells;
mod read;

use std::path::Path;

pub(crate) use cells::{cell_as_given, csv_writer, io_error, push_cells};
pub(crate) use read::{Header, Reader, locate};

/// The kinds of CSV file that are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Table {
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
