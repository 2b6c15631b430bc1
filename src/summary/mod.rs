//! The summary: answers as a CSV file, one to a row.
//!
//! It is read back even after a spreadsheet has saved it, and from any earlier version.

mod read;
mod spreadsheet;
mod write;

pub use read::read;
pub(crate) use read::read_each;
pub use write::Writer;
pub(crate) use write::{has_own_header, push_cell};
