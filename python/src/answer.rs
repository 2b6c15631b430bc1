//! An answer: the summary's columns, and what is too large for a row.

use pyo3::exceptions::{PyAttributeError, PyIndexError, PyLookupError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyType};
use ricochet::answer::ColumnType;

type Drawing = Box<dyn Fn() -> Option<String> + Send + Sync>;

/// What is known of one question.
///
/// Every column of a batch's summary is an attribute, such as `lower_bound` and `states`. So is what
/// was asked for besides: `all_solutions`, `reach`, `starts_by_moves`, `hardest`, `explanation`
/// and `trace`.
#[pyclass(frozen, module = "ricochet")]
pub struct Answer {
    fields: Py<PyDict>,
    draw: Drawing,
}

impl Answer {
    pub fn of(
        fields: Bound<PyDict>,
        draw: impl Fn() -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { fields: fields.unbind(), draw: Box::new(draw) }
    }

    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.fields.bind(py).get_item(name)
    }
}

#[pymethods]
impl Answer {
    #[new]
    #[pyo3(signature = (fields, svg = None))]
    fn new(fields: Bound<PyDict>, svg: Option<String>) -> Self {
        Self::of(fields, move || svg.clone())
    }

    /// How it ended. Only `solved`, `unsolvable` and `over_max_moves` are proven.
    #[getter]
    fn status<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.field(py, "status")
    }

    /// The fewest moves or the lowest cost, if that is proven.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.field(py, "cost")
    }

    /// A puzzle's moves behind `cost` or `upper_bound`, such as `["AN", "BE"]`.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.field(py, "moves")
    }

    /// A maze's cheapest path, as the numbers of its cells.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.field(py, "path")
    }

    /// The fewest moves after which a robot can rest on a cell, from the map that `visualize` has asked for.
    /// The cell counts from 1, as in a puzzle. `None` means never, and a `LookupError` that a limit came first.
    fn reach_at(&self, py: Python, robot: &str, cell: &Bound<PyAny>) -> PyResult<Option<i32>> {
        let (row, col) = crate::values::pair(cell)?;
        let name = if robot.len() == 1 { robot.to_uppercase() } else { robot.into() };
        let map = self.__getattr__(py, "reach")?.get_item(name)?;
        let (rows, cols): (u32, u32) = map.getattr("shape")?.extract()?;
        if !(1..=rows).contains(&row) || !(1..=cols).contains(&col) {
            return Err(PyIndexError::new_err(format!(
                "{cell} is off the board, whose cells count from 1"
            )));
        }
        match map.get_item((row - 1, col - 1))?.extract()? {
            -1 => Ok(None),
            moves @ 0.. => Ok(Some(moves)),
            _ => Err(PyLookupError::new_err("a limit came before this cell was settled")),
        }
    }

    /// All of its attributes.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.fields.bind(py).copy()
    }

    fn __getattr__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        self.field(py, name)?
            .ok_or_else(|| PyAttributeError::new_err(format!("this answer has no `{name}`")))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let mut shown = Vec::new();
        for name in ["status", "cost", "lower_bound", "upper_bound", "solutions"] {
            if let Some(value) = self.field(py, name)?.filter(|value| !value.is_none()) {
                // Python refuses to print a very long number.
                shown.push(format!(
                    "{name}={}",
                    value.repr().map_or("…".into(), |it| it.to_string())
                ));
            }
        }
        Ok(format!("Answer({})", shown.join(", ")))
    }

    fn _repr_svg_(&self) -> Option<String> {
        (self.draw)()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (Py<PyDict>, Option<String>)) {
        (py.get_type::<Self>(), (self.fields.clone_ref(py), (self.draw)()))
    }
}

/// The columns, with `None` for an empty cell and exact integers of any size.
pub fn row<'py>(
    py: Python<'py>,
    answer: &ricochet::answer::Answer,
) -> PyResult<Bound<'py, PyDict>> {
    let row = PyDict::new(py);
    answer.try_for_each_cell(|name, holds, cell| match (holds, cell.parse::<u64>()) {
        _ if cell.is_empty() => row.set_item(name, py.None()),
        (ColumnType::Text, _) => row.set_item(name, cell),
        (ColumnType::Whole | ColumnType::Exact, Ok(whole)) => row.set_item(name, whole),
        (ColumnType::Exact, _) if !cell.contains(['.', 'E', 'e']) => {
            // `int` refuses text of over 4,300 digits, but takes a `Decimal` of any size.
            let decimal = py.import("decimal")?.call_method1("Decimal", (cell,))?;
            row.set_item(name, py.get_type::<PyInt>().call1((decimal,))?)
        }
        _ => row.set_item(name, cell.parse::<f64>().ok()),
    })?;
    Ok(row)
}

/// Collects a list that could be endless, within the limits.
pub fn listed<T>(
    items: impl Iterator<Item = Vec<T>>,
    limit: Option<usize>,
    limits: &ricochet::Limits,
) -> Result<Vec<Vec<T>>, ricochet::Error> {
    const MOST_STEPS: usize = 1 << 24;
    let mut steps = 0;
    let checked = |item: Vec<T>| {
        steps += item.len();
        limits.check()?;
        let too_many =
            || ricochet::Error::Usage("there are too many to list; give a `limit`".into());
        (steps <= MOST_STEPS).then_some(item).ok_or_else(too_many)
    };
    items.take(limit.unwrap_or(usize::MAX)).map(checked).collect()
}
