//! The library's errors as exceptions.

use pyo3::exceptions::{PyInterruptedError, PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use ricochet::{Error, Stop};

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(&error.into()))
    }
}

/// A `ValueError` has the line in its message, and as its attribute `line`.
fn exception(error: &Error) -> PyErr {
    let message = error.to_string();
    match error.cause() {
        Error::Io(cause) => std::io::Error::new(cause.kind(), message).into(),
        Error::Stopped(Stop::Memory) => PyMemoryError::new_err(message),
        Error::Stopped(Stop::Cancelled) => PyInterruptedError::new_err(message),
        Error::Stopped(_) => PyTimeoutError::new_err(message),
        Error::Invalid(fault) => Python::attach(|py| {
            let (error, line) = (PyValueError::new_err(message), fault.line());
            error.value(py).setattr("line", line).err().unwrap_or(error)
        }),
        _ => PyValueError::new_err(message),
    }
}
