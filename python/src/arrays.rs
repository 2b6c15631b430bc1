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
    let array = array.py().import("numpy")?.call_method1("asarray", (array, "bool"))?;
    let shape = array.getattr("shape")?.extract();
    let shape =
        shape.map_err(|_| PyValueError::new_err(format!("the array must have {AXES} axes")))?;
    let bytes: Vec<u8> = array.call_method0("tobytes")?.extract()?;
    Ok((shape, bytes.into_iter().map(|byte| byte != 0).collect()))
}
