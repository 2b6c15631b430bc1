//! Cells, robots, goals and costs from Python's own values.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use ricochet::maze::Cost;
use ricochet::robots::{Cell, GoalChoice, Robot};

use crate::errors::OrRaise;

/// A row and a column, in any sequence of any kind of integer.
pub fn pair(value: &Bound<PyAny>) -> PyResult<(u32, u32)> {
    let refused = |_| PyValueError::new_err(format!("{value} is no row and column"));
    value.extract::<[u32; 2]>().map(Into::into).map_err(refused)
}

/// A cell that is given whole, or as its row and then its column.
pub fn cell(row: &Bound<PyAny>, col: Option<u32>) -> PyResult<Cell> {
    match col {
        Some(col) => Ok(Cell::new(row.extract()?, col)),
        None => pair(row).map(Cell::from),
    }
}

/// One side, two, or text such as `20x30`.
pub fn size(value: &Bound<PyAny>) -> PyResult<(u32, u32)> {
    let text = value.to_string();
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((&text, &text));
    rows.trim().parse().ok().zip(cols.trim().parse().ok()).map_or_else(|| pair(value), Ok)
}

/// A number is rounded to six decimals.
pub fn cost(value: &Bound<PyAny>) -> PyResult<Cost> {
    match value.extract::<String>() {
        Ok(text) => text.parse().or_raise(),
        Err(_) => Cost::try_from(value.extract::<f64>()?).or_raise(),
    }
}

pub fn robots(value: &Bound<PyAny>) -> PyResult<Vec<Robot>> {
    placings(value)?.iter().map(|text| text.parse().or_raise()).collect()
}

pub fn goals(value: &Bound<PyAny>) -> PyResult<Vec<GoalChoice>> {
    placings(value)?.iter().map(|text| text.parse().or_raise()).collect()
}

/// One text such as `A=1,2`, a dict of names and cells, or a list of texts or of such pairs. The library
/// knows the names, so each is given as it would be on the command line.
fn placings(value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    if value.is_instance_of::<PyString>() {
        return Ok(vec![value.extract()?]);
    }
    let items = if value.hasattr("items")? { value.call_method0("items")? } else { value.clone() };
    let placing = |item: Bound<PyAny>| {
        item.extract().or_else(|_| {
            let refused = |_| PyValueError::new_err(format!("{item} is no name with a cell"));
            let [name, place]: [Bound<PyAny>; 2] = item.extract().map_err(refused)?;
            let (name, (row, col)) = (name.extract::<Option<String>>()?, pair(&place)?);
            Ok(format!("{}={row},{col}", name.as_deref().unwrap_or("any")))
        })
    };
    items.try_iter()?.map(|item| placing(item?)).collect()
}
