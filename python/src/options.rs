//! Keyword arguments, which are the command's flags with underscores.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use ricochet::answer::{Mapped, MazeQuestion, PuzzleQuestion};
use ricochet::maze::{Legend, Spot};
use ricochet::robots::Solution;
use ricochet::{Error, Limits};

use crate::cancel::Cancel;
use crate::errors::OrRaise;
use crate::values;

type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;

pub struct Options<'a, 'py> {
    given: Keywords<'a, 'py>,
    known: Vec<&'static str>,
}

impl<'a, 'py> Options<'a, 'py> {
    /// Passes the keywords to `read`, and refuses any that it did not ask for.
    pub fn read<T>(
        given: Keywords<'a, 'py>,
        read: impl FnOnce(&mut Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut options = Self { given, known: Vec::new() };
        let result = read(&mut options)?;
        let mut names = given.into_iter().flatten().map(|(name, _)| name.to_string());
        match names.find(|name| !options.known.contains(&name.as_str())) {
            Some(name) => Err(PyTypeError::new_err(format!(
                "unexpected option `{name}`; there are {}",
                options.known.join(", ")
            ))),
            None => Ok(result),
        }
    }

    pub fn value(&mut self, name: &'static str) -> PyResult<Option<Bound<'py, PyAny>>> {
        if !self.known.contains(&name) {
            self.known.push(name);
        }
        Ok(self
            .given
            .map(|given| given.get_item(name))
            .transpose()?
            .flatten()
            .filter(|it| !it.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(&mut self, name: &'static str) -> PyResult<Option<T>> {
        let refused =
            |value: &Bound<PyAny>| PyValueError::new_err(format!("`{name}` cannot be {value}"));
        self.value(name)?.map(|value| value.extract().map_err(|_| refused(&value))).transpose()
    }

    pub fn flag(&mut self, name: &'static str) -> PyResult<bool> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    pub fn limits(&mut self) -> PyResult<Limits> {
        let unread = |error: &dyn ToString| PyValueError::new_err(error.to_string());
        let bytes = self.value("memory_limit")?.map(|value| match value.extract::<f64>() {
            Ok(bytes) if bytes >= 0.0 => Ok(bytes as u64),
            _ => value.to_string().parse().map(|size: bytesize::ByteSize| size.0),
        });
        let bytes = bytes.transpose().map_err(|error| unread(&error))?;
        let time =
            self.value("time_limit")?.map(|value| match (value.extract(), value.extract()) {
                (Ok(seconds), _) => {
                    Duration::try_from_secs_f64(seconds).map_err(|error| unread(&error))
                }
                (_, Ok(time)) => Ok(time),
                _ => humantime::parse_duration(&value.to_string()).map_err(|error| unread(&error)),
            });
        let threads = self.threads()?.into_iter().max();
        let limits = shared_limits(threads.map(|threads| threads.min(1024)))
            .keep_going(self.flag("keep_going")?);
        let limits = bytes.into_iter().fold(limits, Limits::memory);
        let cancel: Option<Py<Cancel>> = self.get("cancel")?;
        let limits = cancel.map(|it| it.get().0.clone()).into_iter().fold(limits, Limits::cancel);
        Ok(time.transpose()?.into_iter().fold(limits, Limits::time))
    }

    /// One number, or for a batch a list of them.
    pub fn threads(&mut self) -> PyResult<Vec<u16>> {
        match self.get::<Vec<u16>>("threads") {
            Ok(Some(list)) if self.known.contains(&"csv") => Ok(list),
            _ => Ok(Vec::from_iter(self.get::<u16>("threads")?)),
        }
    }

    /// A question that says only how to set the puzzle up.
    pub fn setup(&mut self) -> PyResult<PuzzleQuestion> {
        let mut asked = PuzzleQuestion::default();
        asked.barriers = self.flag("barriers")?;
        asked.edits.goals =
            self.value("goal")?.map(|it| values::goals(&it)).transpose()?.unwrap_or_default();
        asked.edits.robots =
            self.value("robot")?.map(|it| values::robots(&it)).transpose()?.unwrap_or_default();
        asked.edits.after =
            self.value("after")?.map(|it| moves(&it)).transpose()?.unwrap_or_default();
        Ok(asked)
    }

    pub fn puzzle_question(&mut self) -> PyResult<PuzzleQuestion> {
        let mut asked = self.setup()?;
        asked.edits.played =
            self.value("played")?.map(|it| moves(&it)).transpose()?.unwrap_or_default();
        (asked.all_solutions, asked.limit) = (self.flag("all_solutions")?, self.get("limit")?);
        (asked.count, asked.max_moves) = (self.flag("count")?, self.get("max_moves")?);
        (asked.must_turn, asked.hardest) = (self.flag("must_turn")?, self.flag("hardest")?);
        asked.visualize =
            match self.value("visualize")?.map(|value| (value.extract::<bool>(), value)) {
                None | Some((Ok(false), _)) => None,
                Some((Ok(true), _)) => Some(Mapped::Each),
                Some((_, robot)) => Some(parsed(&robot)?),
            };
        Ok(asked)
    }

    /// The values are the start, the end, and the costs of brick and adobe.
    pub fn maze_question(&mut self, values: [Option<Bound<PyAny>>; 4]) -> PyResult<MazeQuestion> {
        let (mut asked, [start, end, brick, adobe]) = (MazeQuestion::default(), values);
        let query = &mut asked.query;
        for (field, value) in [(&mut query.start, start), (&mut query.end, end)] {
            let Some(value) = value else { continue };
            *field = spot(&value)?;
        }
        let [brick, adobe] =
            [brick, adobe].map(|cost| cost.map(|it| values::cost(&it)).transpose());
        asked.set_costs(brick?, adobe?);
        (asked.all_solutions, asked.limit) = (self.flag("all_solutions")?, self.get("limit")?);
        (asked.count, asked.diagonal) = (self.flag("count")?, self.flag("diagonal")?);
        Ok(asked)
    }
}

/// Asking the machine takes longer than most searches, so it is done once, and the helper threads are
/// kept. A forked process has none of those, and starts afresh.
pub fn shared_limits(threads: Option<u16>) -> Limits {
    static KNOWN: Mutex<BTreeMap<(u32, Option<u16>), Limits>> = Mutex::new(BTreeMap::new());
    let limits = || {
        threads.map(usize::from).into_iter().fold(Limits::new(), Limits::threads).machine_memory()
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry((std::process::id(), threads)).or_insert_with(limits).clone()
}

pub fn spot(value: &Bound<PyAny>) -> PyResult<Spot> {
    match value.extract::<u32>() {
        Ok(cell) => Ok(cell.into()),
        Err(_) => {
            values::pair(value).map(|(row, col)| Spot::At(row, col)).or_else(|_| parsed(value))
        }
    }
}

pub fn parsed<T: FromStr<Err = Error>>(value: &Bound<PyAny>) -> PyResult<T> {
    value.to_string().parse().or_raise()
}

/// One text, or a list of them.
pub fn words(value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    value.extract().map(|word| vec![word]).or_else(|_| value.extract())
}

pub fn moves(value: &Bound<PyAny>) -> PyResult<Solution> {
    words(value)?.join(" ").parse().or_raise()
}

/// Text, or a file's bytes.
pub fn bytes(value: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    value.extract().map(String::into_bytes).or_else(|_| value.extract())
}

pub fn legend(text: Option<&str>) -> PyResult<Legend> {
    text.map_or(Ok(Legend::default()), |text| text.parse().or_raise())
}
