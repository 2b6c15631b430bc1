//! How a command ends: its exit code, and the report of an error.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use crate::answer::Status;
use crate::{Error, Fault, Kind, Stop};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// From best to worst. A run of many inputs ends as its worst one does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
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

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status.stop() {
            Some(stop) => stop.into(),
            None if status.is_proven() => Self::Answered,
            None if status == Status::Skipped => Self::Limit,
            None => Self::Failed,
        }
    }
}

/// Arguments that parse, but make no sense together.
pub fn usage(message: impl ToString) -> Error {
    Error::Usage(message.to_string())
}

/// Names the input in an error.
pub fn blame<E: Into<Error>>(path: &Path) -> impl FnOnce(E) -> Error {
    move |error| error.into().in_file(path)
}

/// Says what could not be done to which file.
pub fn cannot<E: Into<anyhow::Error>>(verb: &str, path: &Path) -> impl FnOnce(E) -> anyhow::Error {
    move |error| error.into().context(format!("cannot {verb} {}", path.display()))
}

/// A reader that has gone, as `head` does, is no error, and must not hide how the work ended.
pub fn unless_closed<T: Default>(written: io::Result<T>) -> io::Result<T> {
    written
        .or_else(|it| if it.kind() == ErrorKind::BrokenPipe { Ok(T::default()) } else { Err(it) })
}

pub fn report(error: &anyhow::Error) -> Exit {
    let (name, cause) = match error.downcast_ref::<Error>() {
        Some(Error::File { name, error, .. }) => (Some(name), Some(&**error)),
        other => (None, other),
    };
    let of_output = error.downcast_ref::<io::Error>().filter(|_| error.chain().count() == 1);
    match (name, cause, of_output) {
        (_, _, Some(error)) if error.kind() == ErrorKind::BrokenPipe => return Exit::Answered,
        (_, _, Some(error)) => note!("error: cannot write the output: {error}"),
        (Some(name), Some(Error::Invalid(fault)), _) => note!("{}", diagnose(name, fault)),
        (Some(name), Some(Error::Stopped(stop)), _) => {
            note!("gave up while reading {name}: {stop}")
        }
        _ => note!("error: {error:#}"),
    }
    match cause {
        Some(Error::Stopped(stop)) => (*stop).into(),
        Some(Error::Usage(_)) => Exit::Usage,
        _ => Exit::Failed,
    }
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
    let command = fault.holds.map(|kind| match kind {
        Kind::Maze => "use `ricochet maze`",
        Kind::GameIds => "use `ricochet batch`",
        _ => "use `ricochet solve`",
    });
    let help = fault.help.as_deref().into_iter().chain(command).map(|it| Level::HELP.message(it));
    let report = Level::ERROR.primary_title(title).elements(snippet).elements(help);
    let renderer =
        if console::colors_enabled_stderr() { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[report])
}
