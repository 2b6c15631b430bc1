//! The Python module. Each call turns its options into the library's question, and the answer into
//! Python's types.

mod answer;
mod arrays;
mod batch;
mod cancel;
mod errors;
mod interrupt;
mod maze;
mod maze_arrays;
mod options;
mod puzzle;
mod records;
mod response;
mod values;

use pyo3::prelude::*;

#[pymodule]
fn _ricochet(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<answer::Answer>()?;
    module.add_class::<cancel::Cancel>()?;
    module.add_class::<maze::Maze>()?;
    module.add_class::<puzzle::Puzzle>()?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(batch::batch, module)?)
}
