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
    let (shape, bytes) = bytes_of(array, "bool")?;
    Ok((shape, bytes.into_iter().map(|byte| byte != 0).collect()))
}

/// The shape, and the entries as this `kind`.
pub fn bytes_of<const AXES: usize>(
    array: &Bound<PyAny>,
    kind: &str,
) -> PyResult<([u32; AXES], Vec<u8>)> {
    let array = array.py().import("numpy")?.call_method1("asarray", (array, kind))?;
    let shape = array.getattr("shape")?.extract();
    let shape =
        shape.map_err(|_| PyValueError::new_err(format!("the array must have {AXES} axes")))?;
    Ok((shape, array.call_method0("tobytes")?.extract()?))
}
