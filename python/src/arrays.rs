//! Arrays to and from NumPy, as bytes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

pub fn to_numpy<'py>(
    py: Python<'py>,
    bytes: &[u8],
    kind: &str,
    shape: &[u32],
) -> PyResult<Bound<'py, PyAny>> {
    let flat =
        py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, bytes), kind))?;
    flat.call_method1("reshape", (shape,))
}

/// The shape, and whether each entry is other than zero.
pub fn from_numpy<const AXES: usize>(array: &Bound<PyAny>) -> PyResult<([u32; AXES], Vec<bool>)> {
    let (shape, bytes) = bytes_of(&numbers(array)?.call_method1("astype", ("bool",))?)?;
    Ok((shape, bytes.into_iter().map(|byte| byte != 0).collect()))
}

/// The shape, and the entries, which must be whole numbers from 0 to `most`.
pub fn small_numbers<const AXES: usize>(
    array: &Bound<PyAny>,
    most: u8,
) -> PyResult<([u32; AXES], Vec<u8>)> {
    let array = numbers(array)?;
    let is_allowed = array
        .py()
        .import("numpy")?
        .call_method1("isin", (&array, Vec::from_iter(0..=u32::from(most))))?;
    let refused = array.get_item(is_allowed.bitnot()?)?;
    if !refused.is_empty()? {
        let first = refused.get_item(0)?;
        return Err(PyValueError::new_err(format!(
            "expected whole numbers from 0 to {most}, not {first}"
        )));
    }
    bytes_of(&array.call_method1("astype", ("uint8",))?)
}

/// NumPy would make a truth value of anything: true of the text `0`, and of a missing number.
fn numbers<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let numpy = array.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (array,))?;
    let kind = array.getattr("dtype")?;
    let refuse = |what: String| {
        Err(PyValueError::new_err(format!("the array must hold numbers, not {what}")))
    };
    match kind.getattr("kind")?.extract()? {
        'f' if numpy.call_method1("isnan", (&array,))?.call_method0("any")?.is_truthy()? => {
            refuse("nan".into())
        }
        'b' | 'i' | 'u' | 'f' => Ok(array),
        'U' | 'S' => refuse("text; `Maze.parse` reads that".into()),
        _ => refuse(kind.to_string()),
    }
}

fn bytes_of<const AXES: usize>(array: &Bound<PyAny>) -> PyResult<([u32; AXES], Vec<u8>)> {
    let shape = array.getattr("shape")?.extract();
    let shape =
        shape.map_err(|_| PyValueError::new_err(format!("the array must have {AXES} axes")))?;
    Ok((shape, array.call_method0("tobytes")?.extract()?))
}
