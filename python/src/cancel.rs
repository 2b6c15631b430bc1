//! `ricochet.Cancel`.

use pyo3::prelude::*;

/// Stops the calls that were given it as `cancel`, from any thread. They end as `interrupted`, with
/// the bounds that they have.
#[pyclass(frozen, module = "ricochet")]
pub struct Cancel(pub ricochet::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self(ricochet::Cancel::new())
    }

    /// Asks them to stop, and returns at once.
    fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether `cancel` has been called.
    #[getter]
    fn cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
