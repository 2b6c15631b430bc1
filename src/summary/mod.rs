//! The summary: answers as a CSV file, one to a row.
//!
//! It is read back even after a spreadsheet has saved it, and from any earlier version. All that changes a
//! summary goes through `journal`.

mod backup;
mod earlier;
mod journal;
mod layout;
mod read;
mod reference;
mod spool;
mod spreadsheet;
mod store;
mod trace;
mod upgrade;
mod write;

pub use read::read;
pub use trace::TraceFile;
pub(crate) use {
    earlier::{Found, Reading},
    journal::{Journal, OtherRows},
    reference::Reference,
    store::Index,
    write::Writer,
};
#[cfg(feature = "report")]
pub(crate) use {
    journal::write_merged,
    layout::Extras,
    read::read_each,
    store::{Repeat, Store, hash},
    trace::{Traced, read_trace},
};
