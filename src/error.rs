//! The library's one error type.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use crate::{Kind, Stop};

/// Why an input could not be read, built or used. A search that gives up is not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input breaks a rule of its format or of the game.
    #[error(transparent)]
    Invalid(#[from] Box<Fault>),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A limit was reached while the input was being read.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The request makes no sense, whatever the inputs hold.
    #[error("{0}")]
    Usage(String),
    /// One of the others, in a file that the library opened itself.
    #[error("{name}: {error}")]
    #[non_exhaustive]
    File {
        /// The file, as it was given.
        name: String,
        /// What went wrong in it.
        error: Box<Error>,
    },
}

impl Error {
    /// The same error, naming the file that it is about. `-` is standard input.
    pub fn in_file(self, path: &Path) -> Self {
        let is_stdin = path.as_os_str() == "-";
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        match self {
            Self::File { .. } | Self::Usage(_) => self,
            _ => Self::File { name, error: Box::new(self) },
        }
    }

    /// The error without the name of its file.
    pub fn cause(&self) -> &Self {
        if let Self::File { error, .. } = self { error } else { self }
    }
}

/// What is wrong with an input, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The cause, as a sentence without a full stop.
    pub message: String,
    /// The likely mend.
    pub help: Option<String>,
    /// Where the fault is, if it came from text.
    pub(crate) place: Option<Place>,
    /// What the input holds, if the fault is that it was taken for something else.
    pub(crate) holds: Option<Kind>,
    /// Whether nothing in the input looks like a puzzle or a maze.
    pub(crate) is_in_no_format: bool,
}

/// A marked stretch of one line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// The line's number, from 1.
    pub line: usize,
    /// The line, or the part of a very long one that is around the mark.
    pub text: String,
    /// The marked bytes of `text`.
    pub span: Range<usize>,
}

/// The result of a step that can only fail on bad input.
pub(crate) type Checked<T> = Result<T, Box<Fault>>;

impl Fault {
    /// The number of the line that it is in, from 1, if it came from text.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The text of that line, or the part of a very long one that is around the fault, and the bytes of
    /// it that are at fault.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.place.as_ref().map(|place| (place.text.as_str(), place.span.clone()))
    }

    /// What the input holds, if the fault is that it was taken for something else.
    pub fn holds(&self) -> Option<Kind> {
        self.holds
    }

    pub(crate) fn new(message: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            message: message.into(),
            help: None,
            place: None,
            holds: None,
            is_in_no_format: false,
        })
    }

    pub(crate) fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn holding(mut self: Box<Self>, kind: Kind) -> Box<Self> {
        self.holds = Some(kind);
        self
    }

    pub(crate) fn in_no_format(mut self: Box<Self>) -> Box<Self> {
        self.is_in_no_format = true;
        self
    }

    /// The same fault in a text that has this many more lines above it.
    pub(crate) fn below(mut self: Box<Self>, lines: usize) -> Box<Self> {
        self.place.iter_mut().for_each(|place| place.line += lines);
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}: ", place.line)?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Fault {}
