//! How a command ends: its exit code, and the report of an error.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use ricochet::{Fault, Stop};

/// From best to worst. A run of many inputs ends as its worst one does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered,
    Limit,
    Failed,
    Usage,
    Interrupted,
}

impl Exit {
    pub const fn code(self) -> u8 {
        [0, 3, 1, 2, 130][self as usize]
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Cancelled { Self::Interrupted } else { Self::Limit }
    }
}

/// What is wrong with a named input.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {error}")]
pub struct BadInput {
    pub name: String,
    pub error: ricochet::Error,
}

/// Arguments that parse, but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Says what could not be done to which file.
pub fn cannot<E: Into<anyhow::Error>>(verb: &str, path: &Path) -> impl FnOnce(E) -> anyhow::Error {
    move |error| error.into().context(format!("cannot {verb} {}", path.display()))
}

/// Whether the reader of standard output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

pub fn report(error: &anyhow::Error) -> Exit {
    match error.downcast_ref::<BadInput>() {
        _ if is_closed_pipe(error) => return Exit::Answered,
        Some(BadInput { name, error: ricochet::Error::Invalid(fault) }) => {
            note!("{}", diagnose(name, fault))
        }
        Some(BadInput { name, error: ricochet::Error::Stopped(stop) }) => {
            note!("gave up while reading {name}: {stop}");
            return (*stop).into();
        }
        _ if error.is::<io::Error>() && error.chain().count() == 1 => {
            note!("error: cannot write the output: {error}");
        }
        _ => note!("error: {error:#}"),
    }
    if error.is::<Usage>() { Exit::Usage } else { Exit::Failed }
}

fn diagnose(name: &str, fault: &Fault) -> String {
    let title = match &fault.place {
        Some(place) => format!("line {}: {}", place.line, fault.message),
        None => format!("{name}: {}", fault.message),
    };
    let snippet = fault.place.as_ref().map(|place| {
        let mark = AnnotationKind::Primary.span(place.span.clone());
        Snippet::source(&place.text).line_start(place.line).path(name).annotation(mark)
    });
    let help = fault.help.as_ref().map(|help| Level::HELP.message(help));
    let report = Level::ERROR.primary_title(title).elements(snippet).elements(help);
    let renderer =
        if console::colors_enabled_stderr() { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[report])
}
