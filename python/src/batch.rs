//! `ricochet.batch`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::batch::{Batch, Event};

use crate::answer::row;
use crate::errors::OrRaise;
use crate::maze::Maze;
use crate::options::{Options, legend, words};
use crate::puzzle::Puzzle;

/// Solves puzzles, mazes, files and folders, in parallel.
///
/// It returns a dict of the summary's columns for each row, in the order of the inputs, which `pandas.DataFrame` takes as they are.
/// `progress` is called with the rows that are done and their total: ten times a second, and at the end.
#[pyfunction]
#[pyo3(signature = (paths, progress = None, **options))]
pub fn batch<'py>(
    paths: &Bound<'py, PyAny>,
    progress: Option<Py<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let py = paths.py();
    let mut batch = Batch::default();
    if !add_input(&mut batch, paths)? {
        for input in paths.try_iter()? {
            let input = input?;
            if !add_input(&mut batch, &input)? {
                return Err(PyTypeError::new_err(format!("{input} is no puzzle, maze or path")));
            }
        }
    }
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
        match (it.value("run")?, it.get::<String>("name")?) {
            (None, name) => batch.solver = name,
            (Some(run), name) => batch.programs = programs(&run, name)?,
        }
        batch.ok_exit = it.get("ok_exit")?.unwrap_or_default();
        batch.skip_larger = it.flag("skip_larger")?;
        (batch.stdin, batch.warmup) = (it.flag("stdin")?, it.get("warmup")?.unwrap_or(0));
        batch.exclude = it.value("exclude")?.map(|it| words(&it)).transpose()?.unwrap_or_default();
        batch.prune = it.flag("prune")?;
        batch.moves_only = it.flag("moves_only")?;
        (batch.queries, batch.csv, batch.solutions) =
            (it.get("queries")?, it.get("csv")?, it.get("solutions")?);
        (batch.resume, batch.retry) = (it.flag("resume")?, it.flag("retry")?);
        (batch.one_at_a_time, batch.repeat) = (it.flag("one_at_a_time")?, it.get("repeat")?);
        it.get::<String>("shard")?.map(|shard| batch.set_shard(&shard)).transpose().or_raise()?;
        batch.threads = it.threads()?.into_iter().map(usize::from).collect();
        it.limits()
    })?;
    if batch.paths.is_empty() {
        return Ok(Vec::new());
    }
    let cancel = limits.cancellation().child();
    let limits = limits.cancel(cancel.clone());
    let report = |py: Python, done: u64, total: u64| {
        py.check_signals()?;
        progress.iter().try_for_each(|progress| progress.call1(py, (done, total)).map(drop))
    };
    let mut raised = None;
    let answers = py.detach(|| {
        batch.rows(&limits, |event| {
            if let (Event::Progress(now), None) = (event, &raised) {
                // If the interpreter is exiting, nobody is waiting for the rows.
                let reported = Python::try_attach(|py| report(py, now.done, now.total));
                if !matches!(reported, Some(Ok(()))) {
                    cancel.cancel();
                }
                raised = reported.and_then(Result::err);
            }
        })
    });
    let answers = raised.map_or_else(|| answers.or_raise(), Err)?;
    report(py, answers.len() as u64, answers.len() as u64)?;
    answers.iter().map(|answer| row(py, answer)).collect()
}

/// One command with its `name`, a list of commands, or a dict from names to commands.
fn programs(run: &Bound<PyAny>, name: Option<String>) -> PyResult<Vec<(String, Option<String>)>> {
    match (run.extract::<BTreeMap<String, String>>(), words(run), name) {
        (Ok(named), _, None) => Ok(named.into_iter().map(|(name, it)| (it, Some(name))).collect()),
        (_, Ok(commands), name) if commands.len() == 1 || name.is_none() => {
            Ok(commands.into_iter().map(|command| (command, name.clone())).collect())
        }
        _ => Err(PyTypeError::new_err(
            "`run` is one command, a list of them, or a dict from names to commands",
        )),
    }
}

/// False if it is no puzzle, maze or path.
fn add_input(batch: &mut Batch, input: &Bound<PyAny>) -> PyResult<bool> {
    if let Ok(puzzle) = input.cast::<Puzzle>() {
        batch.add_puzzle(&puzzle.try_borrow()?.0).or_raise()?;
    } else if let Ok(maze) = input.cast::<Maze>() {
        batch.add_maze(&maze.try_borrow()?.0);
    } else if let Ok(path) = input.extract::<PathBuf>() {
        batch.paths.push(path);
    } else {
        return Ok(false);
    }
    Ok(true)
}
