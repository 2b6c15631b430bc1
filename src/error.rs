//! The library's one error type.

use std::fmt;
use std::ops::Range;

use crate::Stop;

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
    pub place: Option<Place>,
}

/// A marked stretch of one line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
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
    pub(crate) fn new(message: impl Into<String>) -> Box<Self> {
        Box::new(Self { message: message.into(), help: None, place: None })
    }

    pub(crate) fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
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
