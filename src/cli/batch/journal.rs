//! The summary on disk: a row is appended as it finishes, and the sorted whole replaces them.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Rows;
use crate::cli::destination::probe;
use crate::cli::exit::cannot;
use crate::cli::source::is_stdin;
use crate::cli::summary::{self, Appender, Row};

/// Work that took less than this is quicker to do again than to force onto the disk.
const PRECIOUS: Duration = Duration::from_secs(1);

pub enum Journal {
    Stdout,
    /// A pipe or a device, which cannot be replaced, and so gets only the sorted whole.
    Stream(PathBuf, File),
    File {
        path: PathBuf,
        appender: Box<Appender<File>>,
        started: Instant,
        is_resumed: bool,
    },
}

impl Journal {
    /// Also returns the rows that are there to resume from.
    pub fn open(path: Option<&Path>, resumes: bool) -> Result<(Self, Rows)> {
        let Some(path) = path.filter(|path| !is_stdin(path)) else {
            return Ok((Self::Stdout, Vec::new()));
        };
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) || path.starts_with("/dev/stdout") {
            let stream =
                OpenOptions::new().append(true).open(path).map_err(cannot("write", path))?;
            return Ok((Self::Stream(path.into(), stream), Vec::new()));
        }
        probe(path)?;
        let is_filled = old.is_some_and(|old| old.len() > 0);
        let rows: Rows = if resumes && is_filled { summary::read(path)? } else { Vec::new() };
        // A spreadsheet may have added columns of its own, which a resumed summary would lose.
        if is_filled && !(resumes && summary::has_own_header(path)) {
            let backup = path.with_added_extension("bak");
            fs::copy(path, &backup).map_err(cannot("write", &backup))?;
        }
        let is_resumed = !rows.is_empty();
        let mut kept: Vec<_> = rows.iter().map(Box::as_ref).collect();
        let file = summary::write_file(path, &mut kept, is_resumed)?;
        let appender = Box::new(Appender::new(file));
        Ok((Self::File { path: path.into(), appender, started: Instant::now(), is_resumed }, rows))
    }

    pub fn is_on_stdout(&self) -> bool {
        !matches!(self, Self::File { .. })
    }

    pub fn append(&mut self, row: &Row) -> Result<()> {
        let Self::File { path, appender, .. } = self else { return Ok(()) };
        appender.append([row]).map_err(cannot("write", path))
    }

    pub fn finish(self, rows: &mut [&Row], out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Stdout => Ok(summary::write(out, rows)?),
            Self::Stream(path, file) => summary::write(file, rows).map_err(cannot("write", &path)),
            Self::File { path, appender, started, is_resumed } => {
                drop(appender);
                summary::write_file(&path, rows, is_resumed || started.elapsed() > PRECIOUS)
                    .map(drop)
            }
        }
    }
}
