//! The summary: one record for each answer, which feeds the CSV, the JSON and the reports.

mod cell;
mod file;
mod json;
mod row;

pub use cell::decimal;
pub use file::{Appender, has_own_header, read, records, write, write_file};
pub use json::write_json;
pub use row::{Key, Kind, Mode, Row, Status, file_key, statuses};
