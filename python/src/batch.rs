//! `ricochet.batch`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::batch::{Batch, Event};

use crate::answer::row;
use crate::errors::OrRaise;
use crate::options::{Options, legend, words};

/// Solves every puzzle and maze in some files and folders, in parallel.
///
/// It returns a dict of the summary's columns for each row, which `pandas.DataFrame` takes as they are.
/// `progress` is called with the rows that are done and their total: ten times a second, and at the end.
#[pyfunction]
#[pyo3(signature = (paths, progress = None, **options))]
pub fn batch<'py>(
    paths: &Bound<'py, PyAny>,
    progress: Option<Py<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let py = paths.py();
    let mut batch =
        Batch::new(paths.extract().map(|path: PathBuf| vec![path]).or_else(|_| paths.extract())?);
    let limits = Options::read(options, |it| {
        let query = [
            it.value("start")?,
            it.value("end")?,
            it.value("brick_cost")?,
            it.value("adobe_cost")?,
        ];
        (batch.puzzle_question, batch.maze_question) =
            (it.puzzle_question()?, it.maze_question(query)?);
        batch.maze_question.legend = legend(it.get::<String>("legend")?.as_deref())?;
        batch.all_targets = it.flag("all_targets")?;
        batch.trace = it.get("trace")?;
        batch.program = it.get("run")?;
        batch.exclude = it.value("exclude")?.map(|it| words(&it)).transpose()?.unwrap_or_default();
        batch.prune = it.flag("prune")?;
        batch.moves_only = it.flag("moves_only")?;
        (batch.queries, batch.csv, batch.solutions) =
            (it.get("queries")?, it.get("csv")?, it.get("solutions")?);
        (batch.resume, batch.retry) = (it.flag("resume")?, it.flag("retry")?);
        (batch.one_at_a_time, batch.repeat) = (it.flag("one_at_a_time")?, it.get("repeat")?);
        it.get::<String>("shard")?.map(|shard| batch.set_shard(&shard)).transpose().or_raise()?;
        it.limits()
    })?;
    let cancel = limits.cancellation().child();
    let limits = limits.cancel(cancel.clone());
    let report = |py: Python, done: u64, total: u64| {
        py.check_signals()?;
        progress.iter().try_for_each(|progress| progress.call1(py, (done, total)).map(drop))
    };
    let (mut answers, mut raised) = (Vec::new(), None);
    let tally = py.detach(|| {
        batch.run(&limits, |event| match event {
            Event::Row(answer) => answers.push(answer.clone()),
            Event::Progress(now) if raised.is_none() => {
                // If the interpreter is exiting, nobody is waiting for the rows.
                let reported = Python::try_attach(|py| report(py, now.done, now.total));
                if !matches!(reported, Some(Ok(()))) {
                    cancel.cancel();
                }
                raised = reported.and_then(Result::err);
            }
            _ => {}
        })
    });
    let rows = raised.map_or_else(|| tally.or_raise(), Err)?.rows();
    report(py, rows, rows)?;
    answers.iter().map(|answer| row(py, answer)).collect()
}
