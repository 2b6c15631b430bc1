//! The options `explain` and `trace`: what a search says of itself.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::answer::PuzzleResponse;

use ricochet::robots::Event;
use ricochet::summary::TraceFile;

use crate::errors::OrRaise;
use crate::options::Options;

pub struct Records {
    explains: bool,
    traces: bool,
    trace_file: Option<TraceFile>,
}

impl Records {
    /// `trace` is `True`, or a file that is to get the trace too.
    pub fn read(options: &mut Options) -> PyResult<Self> {
        let mut records =
            Self { explains: options.flag("explain")?, traces: false, trace_file: None };
        if let Some(trace) = options.value("trace")? {
            records.traces = trace.is_truthy()?;
            if trace.extract::<bool>().is_err() {
                let path: PathBuf = trace.extract()?;
                records.trace_file = Some(TraceFile::create(&path, &[], false).or_raise()?);
            }
        }
        Ok(records)
    }

    pub fn add_to(&self, fields: &Bound<PyDict>, response: &PuzzleResponse) -> PyResult<()> {
        if self.explains {
            fields.set_item("explanation", response.explanation())?;
        }
        if self.traces {
            let changes = response.changes().map(|event| change(fields.py(), event));
            fields.set_item("trace", changes.collect::<PyResult<Vec<_>>>()?)?;
        }
        if let Some(file) = &self.trace_file {
            file.add(response).or_raise()?;
        }
        Ok(())
    }
}

fn change<'py>(py: Python<'py>, event: &Event) -> PyResult<Bound<'py, PyDict>> {
    let row = PyDict::new(py);
    row.set_item("seconds", event.time.as_secs_f64())?;
    row.set_item("method", event.method)?;
    row.set_item("lower_bound", event.lower_bound)?;
    row.set_item("upper_bound", event.upper_bound)?;
    row.set_item("states", event.states)?;
    Ok(row)
}
