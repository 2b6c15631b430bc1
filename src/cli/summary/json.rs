//! A row as one JSON object: numbers as numbers, and empty cells as `null`.

use std::io::{self, Write};

use serde::Serializer as _;
use serde::ser::{Error, SerializeMap};
use serde_json::value::RawValue;

use super::cell::is_numeric;
use super::{Row, file};

type Object<'a, 'b> =
    serde_json::ser::Compound<'a, &'b mut dyn Write, serde_json::ser::CompactFormatter>;

/// `first` adds its own keys, and may still change the row, whose columns follow them.
pub fn write_json(
    out: &mut dyn Write,
    row: &mut Row,
    first: impl FnOnce(&mut Object, &mut Row) -> serde_json::Result<()>,
) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *out as &mut dyn Write);
    let mut object = serializer.serialize_map(None)?;
    first(&mut object, row)?;
    let (columns, cells) = file::cells(row).map_err(serde_json::Error::custom)?;
    for (column, cell) in columns.iter().zip(&cells) {
        if cell.is_empty() {
            object.serialize_entry(column, &())?;
        } else if is_numeric(column) {
            object.serialize_entry(column, &RawValue::from_string(cell.into())?)?;
        } else {
            object.serialize_entry(column, cell)?;
        }
    }
    object.end()?;
    writeln!(out)
}
