//! One row of the summary. The fields are its columns, in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use ricochet::Stop;
use serde::{Deserialize, Serialize, Serializer};

use crate::cli::exit::Exit;
use crate::cli::resources::Resources;
use crate::cli::units::{count, printable};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Row {
    pub file: String,
    pub kind: Option<Kind>,
    pub query: String,
    pub status: Status,
    /// Exact numbers of any size are kept as text.
    pub cost: Option<Box<str>>,
    pub lower_bound: Option<Box<str>>,
    pub upper_bound: Option<Box<str>>,
    pub solutions: Option<Box<str>>,
    pub solution: Option<Box<str>>,
    pub rows: Option<u32>,
    pub cols: Option<u32>,
    pub robots: Option<u32>,
    pub goals: Option<u32>,
    pub states: Option<u64>,
    #[serde(serialize_with = "plain_seconds")]
    pub parse_seconds: Option<f64>,
    #[serde(serialize_with = "plain_seconds")]
    pub seconds: Option<f64>,
    pub runs: Option<u32>,
    #[serde(serialize_with = "plain_seconds")]
    pub min_seconds: Option<f64>,
    #[serde(serialize_with = "plain_seconds")]
    pub max_seconds: Option<f64>,
    #[serde(serialize_with = "plain_seconds")]
    pub time_limit_seconds: Option<f64>,
    pub memory_limit_bytes: Option<u64>,
    pub input_hash: Option<Box<str>>,
    pub peak_bytes: Option<u64>,
    pub version: Option<Box<str>>,
    pub threads: Option<u32>,
    pub mode: Option<Mode>,
    pub message: Option<Box<str>>,
}

/// Never with an exponent, which `sort -n` and its like cannot read.
fn plain_seconds<S: Serializer>(seconds: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    seconds.map(|seconds| seconds.to_string()).serialize(serializer)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Robots,
    Maze,
}

/// From the most settled to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Solved,
    Unsolvable,
    OverMaxMoves,
    TimeLimit,
    MemoryLimit,
    Interrupted,
    #[default]
    Error,
}

impl Status {
    pub const fn words(self) -> &'static str {
        [
            "solved",
            "unsolvable",
            "over max moves",
            "time limit",
            "memory limit",
            "interrupted",
            "error",
        ][self as usize]
    }

    pub const fn exit(self) -> Exit {
        match self {
            Self::Solved | Self::Unsolvable | Self::OverMaxMoves => Exit::Answered,
            Self::TimeLimit | Self::MemoryLimit => Exit::Limit,
            Self::Interrupted => Exit::Interrupted,
            Self::Error => Exit::Failed,
        }
    }

    pub fn is_proven(self) -> bool {
        self.exit() == Exit::Answered
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time => Self::TimeLimit,
            Stop::Memory => Self::MemoryLimit,
            _ => Self::Interrupted,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    SideBySide,
    OneAtATime,
}

/// What rows are matched by: the normalised file, and the query.
pub type Key = (Box<str>, Box<str>);

impl Row {
    /// A row that says how it is run, and has no answer yet.
    pub fn new(path: &Path, resources: &Resources, mode: Mode) -> Self {
        Self {
            file: file_cell(path),
            time_limit_seconds: resources.time.map(Self::time).unwrap_or_default(),
            memory_limit_bytes: Some(resources.memory),
            version: Self::text(env!("CARGO_PKG_VERSION")),
            threads: Some(resources.threads as u32),
            mode: Some(mode),
            ..Self::default()
        }
    }

    pub fn text(value: impl ToString) -> Option<Box<str>> {
        Some(value.to_string().into())
    }

    pub fn time(duration: Duration) -> Option<f64> {
        Some(duration.as_nanos() as f64 / 1e9)
    }

    pub fn key(&self) -> Key {
        (file_key(&self.file), self.query.trim().into())
    }

    /// Notes that the input could not be read or used.
    pub fn fail(&mut self, error: &ricochet::Error) {
        match error {
            ricochet::Error::Stopped(stop) => self.stop(*stop),
            error => self.fail_with(error),
        }
    }

    pub fn fail_with(&mut self, message: impl ToString) {
        (self.status, self.cost, self.message) = (Status::Error, None, Self::text(message));
    }

    /// Notes a limit. If the cost was proven before it, that is now both of the bounds.
    pub fn stop(&mut self, stop: Stop) {
        if let Some(cost) = self.cost.take() {
            (self.lower_bound, self.upper_bound) = (Some(cost.clone()), Some(cost));
        }
        self.status = stop.into();
    }

    /// The answer in a few words, such as `6`, `unsolvable` or `time limit (11 to 14)`.
    pub fn answer(&self) -> String {
        let words = self.status.words();
        match (&self.cost, &self.lower_bound, &self.upper_bound) {
            (Some(cost), ..) => cost.to_string(),
            (_, Some(lower), Some(upper)) => format!("{words} ({lower} to {upper})"),
            (_, Some(lower), None) => format!("{words} (at least {lower})"),
            _ => words.into(),
        }
    }

    /// Whether a spreadsheet has cut digits off the answer.
    pub fn is_rounded(&self) -> bool {
        self.cost.iter().chain(&self.solutions).any(|number| number.contains(['e', 'E']))
    }

    /// The file and the query, for a message.
    pub fn label(&self) -> String {
        let query =
            if self.query.is_empty() { String::new() } else { format!(" ({})", self.query) };
        printable(&format!("{}{query}", self.file))
    }
}

/// How many rows have each status, such as `7 solved, 1 unsolvable`.
pub fn statuses<'a>(rows: impl IntoIterator<Item = &'a Row>) -> String {
    let mut counts = BTreeMap::new();
    rows.into_iter().for_each(|row| *counts.entry(row.status).or_insert(0) += 1);
    let words =
        counts.iter().map(|(status, &number)| format!("{} {}", count(number), status.words()));
    if counts.is_empty() { "none solved".into() } else { words.collect::<Vec<_>>().join(", ") }
}

/// A path as text that no spreadsheet runs. Bytes that are not UTF-8 are escaped, to stay apart.
fn file_cell(path: &Path) -> String {
    let pieces = path.as_os_str().as_encoded_bytes().utf8_chunks();
    let text: String =
        pieces.map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii())).collect();
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("./{text}") } else { text }
}

/// One spelling for all the ways to write a path: `./a//b`, `c/../a/b`, or in full.
pub fn file_key(cell: &str) -> Box<str> {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let path = path_clean::clean(HERE.join(cell));
    path.strip_prefix(&*HERE).unwrap_or(&path).to_string_lossy().into()
}
