//! Files that are written: checked before the work starts, and replaced in one step after it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::PersistError;

use crate::{Error, Stop, text};

/// What a [`Destination`] is for, and so what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// A batch's summary.
    Summary,
    /// A table of verdicts.
    Verdicts,
    /// An SVG or PNG picture.
    Picture,
    /// The printed answer to a question.
    Printout,
    /// A puzzle or a maze, which replaces any text.
    Input,
    /// The changes of some searches' bounds.
    Trace,
}

impl Content {
    fn name(self) -> &'static str {
        ["summary", "table of verdicts", "picture", "printed answer", "text", "trace"]
            [self as usize]
    }

    fn is_in(self, file: File) -> io::Result<bool> {
        let mut head = Vec::new();
        text::decoded(file).take(4096).read_to_end(&mut head)?;
        let text = text::as_str(&head).to_lowercase();
        let has_header = |column| {
            let has = |line, name| text::Words::new(line).any(|word| word == name);
            text::lines(&text).take(8).any(|line| has(line, "file") && has(line, column))
        };
        let is_board = || {
            text::lines(&text)
                .next()
                .is_some_and(|it| it.trim_end().len() > 4 && it.starts_with("     "))
        };
        Ok(text.trim().is_empty()
            || match self {
                Self::Summary => has_header("status"),
                Self::Verdicts => has_header("verdict"),
                Self::Trace => has_header("method"),
                Self::Picture => text.contains("<svg") || head.starts_with(b"\x89PNG"),
                Self::Printout => {
                    let openings = [
                        "lowest cost",
                        "no path",
                        "no solutions",
                        "gave up",
                        "reachable by",
                        "hardest",
                    ];
                    openings.iter().any(|opening| text.starts_with(opening))
                        || text::Words::new(&text).nth(1) == Some("different")
                        || is_board()
                }
                Self::Input => !text.contains('\0'),
            })
    }
}

/// A file that is to be written.
///
/// It never replaces an input, or a file that holds something else. A link stays a link, and a
/// pipe or a device is written to. Until the writing has succeeded, the old file stays whole.
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    content: Content,
    /// The regular file at the end of any links. `None` for a pipe or a device.
    target: Option<PathBuf>,
    _lock: Option<Lock>,
}

impl Destination {
    /// Finds out whether `path` can be written, and leaves no trace. A summary is also locked
    /// against other runs until this is dropped.
    pub fn new(path: &Path, content: Content, inputs: &[&Path]) -> Result<Self, Error> {
        let mut destination = Self::unprobed(path, content, inputs)?;
        if let Some(target) = &destination.target {
            let claim = || match content {
                Content::Summary => Lock::new(target).map(Some),
                _ => draft_of(target).map(|_| None),
            };
            destination._lock = claim().map_err(cannot_write(path))?;
        }
        Ok(destination)
    }

    /// The same without a trial, for a file that is written at once.
    pub fn unprobed(path: &Path, content: Content, inputs: &[&Path]) -> Result<Self, Error> {
        let target = || -> io::Result<Option<PathBuf>> {
            let refuse =
                |why: &str| Err(io::Error::other(format!("{why}, so it was left as it is")));
            let Ok(old) = fs::metadata(path) else { return follow_links(path).map(Some) };
            if old.is_dir() {
                return refuse("it is a folder");
            } else if !old.is_file() {
                return Ok(None);
            }
            let own = Handle::from_path(path)?;
            let is_own = |input: &&Path| match input.as_os_str() == "-" {
                true => Handle::stdin().is_ok_and(|it| it == own),
                false => input.is_file() && Handle::from_path(input).is_ok_and(|it| it == own),
            };
            if inputs.iter().any(is_own) {
                refuse("it is one of the inputs")
            } else if path.is_symlink() && Handle::stdout().is_ok_and(|it| it == own) {
                Ok(None)
            } else if !content.is_in(File::open(path)?)? {
                refuse(&format!("it holds something other than a {}", content.name()))
            } else {
                OpenOptions::new()
                    .append(true)
                    .open(path)
                    .and_then(|_| follow_links(path).map(Some))
            }
        };
        Ok(Self {
            path: path.into(),
            content,
            target: target().map_err(cannot_write(path))?,
            _lock: None,
        })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe or a device, which can be written once and never read back.
    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }

    /// Replaces the file with what `write` writes.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.replace(false, |out| Ok(write(out)?)).map(drop)
    }

    /// Returns the new file, open at its end. If it `is_precious` it also survives a loss of power.
    pub(crate) fn replace(
        &self,
        is_precious: bool,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<File, Error> {
        let fill = |file: &File| -> Result<(), Error> {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out)?;
            Ok(out.flush()?)
        };
        let replace = || -> Result<File, Error> {
            let Some(target) = &self.target else {
                let stream = OpenOptions::new().append(true).open(&self.path)?;
                return fill(&stream).map(|()| stream);
            };
            let draft = draft_of(target)?;
            if let Ok(old) = fs::metadata(target) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            fill(draft.as_file())?;
            if is_precious {
                draft.as_file().sync_data()?;
            }
            match draft.persist(target) {
                Ok(file) => Ok(file),
                Err(refused) if self.content == Content::Summary => {
                    Err(rescue(refused, target).into())
                }
                Err(refused) => Err(refused.error.into()),
            }
        };
        replace().map_err(|error| match error {
            Error::Io(error) => match error.downcast::<Stop>() {
                Ok(stop) => Error::Stopped(stop),
                Err(error) => cannot_write(&self.path)(error),
            },
            other => other,
        })
    }
}

pub(crate) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())).into()
    }
}

/// Unlike `canonicalize`, it also follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(std::path::absolute(path)?), next);
    let end = chain.take(MOST_LINKS).find(|path| !path.is_symlink());
    end.ok_or_else(|| io::Error::other("its links go round in a circle"))
}

/// A hidden file beside the target, which goes away unless it is kept.
fn draft_of(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    tempfile::Builder::new()
        .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))
}

/// Keeps a whole summary that could not take its target's place, and says where. Windows replaces no
/// file that a spreadsheet has open.
fn rescue(refused: PersistError, target: &Path) -> io::Error {
    let PersistError { error, file: mut draft } = refused;
    for number in 1.. {
        let other = numbered(target, number);
        match draft.persist_noclobber(&other) {
            Ok(_) => {
                let whereabouts = format!("all the rows are in {}", other.display());
                return io::Error::other(format!(
                    "{error}; is it open in another program? {whereabouts}"
                ));
            }
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(_) => break,
        }
    }
    error
}

/// `night.csv` becomes `night.2.csv`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    path.with_extension(number.to_string())
        .with_added_extension(path.extension().unwrap_or_default())
}

/// A hidden file beside a summary, locked by the one run that may write it. The summary itself
/// will not do, for it is replaced.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    fn new(target: &Path) -> io::Result<Self> {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!(".{name}.lock"));
        loop {
            // Windows locks no file that is opened only to append.
            let file = OpenOptions::new().read(true).append(true).create(true).open(&path)?;
            // Some network drives have no locks, and that is no reason to refuse them.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other(
                    "another run is writing it; wait, or choose another file",
                ));
            }
            // The run before may have removed the file between the opening and the locking.
            let held = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|current| current == held) {
                return Ok(Self { path, _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
