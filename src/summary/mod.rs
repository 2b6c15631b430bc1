//! The summary: answers as a CSV file, one to a row.
//!
//! It is read back even after a spreadsheet has saved it, and from any earlier version.

mod backup;
mod read;
mod sorter;
mod spool;
mod spreadsheet;
mod store;
mod table;
mod trace;
mod write;

pub(crate) use backup::back_up;
pub use read::read;
pub(crate) use read::{UserColumns, read_each};
pub(crate) use sorter::{Row, Sorter};
pub(crate) use store::{Store, hash};
pub(crate) use table::Table;
pub use trace::TraceFile;
pub(crate) use write::{Writer, has_own_header, push_cell};
#[cfg(feature = "report")]
pub(crate) use {
    store::Repeat,
    trace::{Traced, read_trace},
};
