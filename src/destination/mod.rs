//! Files that are written: checked before the work starts, and replaced in one step after it.

mod scratch;

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, PersistError};

use crate::table::Table;
use crate::{Error, Stop, text};
pub(crate) use scratch::remove_draft;
#[cfg(feature = "cli")]
pub(crate) use scratch::remove_scratch_files;
use scratch::{Lock, draft_of};

/// What a [`Destination`] is for, and so what it may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A CSV file of this kind.
    Table(Table),
    /// An SVG or PNG picture.
    Picture,
    /// It replaces any text.
    Text,
    /// The caller has looked at what it replaces.
    Anything,
}

impl Content {
    fn name(self) -> &'static str {
        match self {
            Self::Table(Table::Summary) => "a summary",
            Self::Table(Table::Trace) => "a trace",
            Self::Table(Table::Verdicts) => "a table of verdicts",
            Self::Picture => "a picture",
            Self::Text | Self::Anything => "text",
        }
    }

    fn is_in(self, path: &Path, head: &[u8]) -> bool {
        let text = text::as_str(head);
        match self {
            Self::Table(table) => table.is_all_of(path),
            Self::Picture => text.contains("<svg") || head.starts_with(b"\x89PNG"),
            Self::Text => !text.contains('\0'),
            Self::Anything => true,
        }
    }

    /// Whether there is nothing to read in a file that opens like this. A power cut can leave a summary
    /// with NUL bytes in place of its header, and whatever follows them is backed up.
    fn is_absent_from(self, head: &[u8]) -> bool {
        let is_blank = head.trim_ascii().is_empty() && head.len() < HEAD_BYTES;
        is_blank || self == Self::Table(Table::Summary) && head.iter().all(|&byte| byte == 0)
    }
}

/// What a file holds is told by this much of it.
const HEAD_BYTES: usize = 4096;

fn head_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    text::decoded(File::open(path)?).take(HEAD_BYTES as u64).read_to_end(&mut head)?;
    Ok(head)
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
    /// Those of the file that it replaces, if there is one.
    permissions: Option<Permissions>,
    _lock: Option<Lock>,
}

impl Destination {
    /// Finds out whether `path` can be written, and leaves no trace. A summary is also locked
    /// against other runs until this is dropped.
    pub fn new(path: &Path, content: Content, inputs: &[&Path]) -> Result<Self, Error> {
        let mut destination = Self::unprobed(path, content, inputs)?;
        if let Some(target) = &destination.target {
            let claim = || match content {
                Content::Table(Table::Summary) => Lock::new(target).map(Some),
                _ => draft_of(target, None).map(|_| None),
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
            } else if head_of(path)
                .map(|it| !content.is_absent_from(&it) && !content.is_in(path, &it))?
            {
                refuse(&format!("it holds something other than {}", content.name()))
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
            permissions: fs::metadata(path).ok().map(|old| old.permissions()),
            _lock: None,
        })
    }

    /// Copies the file to `backup`, for no more readers than it has itself.
    pub fn copy_to(&self, backup: &Path) -> Result<(), Error> {
        let backup = Self::unprobed(backup, self.content, &[&self.path])?;
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(&self.path)?, out).map(drop);
        Self { permissions: self.permissions.clone(), ..backup }.replace(true, copy).map(drop)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a pipe or a device, which can be written once and never read back.
    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }

    /// Whether it is a file with any bytes in it.
    pub fn is_filled(&self) -> bool {
        self.target.as_ref().is_some_and(|target| target.metadata().is_ok_and(|it| it.len() > 0))
    }

    /// Whether it is a file with something to read in it.
    pub fn has_text(&self) -> bool {
        self.is_filled() && !head_of(&self.path).is_ok_and(|it| self.content.is_absent_from(&it))
    }

    /// A file's name survives a power cut only once its folder is on the disk.
    ///
    /// Windows and some network drives cannot sync a folder, and that is no reason to refuse them.
    pub fn sync_folder(&self) {
        if let Some(folder) = self.target.as_deref().and_then(Path::parent) {
            _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
    }

    /// Replaces the file with what `write` writes.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.replace(false, write).map(drop)
    }

    /// Returns the new file, open at its end. If it `is_synced` it also survives a loss of power.
    pub(crate) fn replace(
        &self,
        is_synced: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<File, Error> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write(&mut out)?;
            out.flush()
        };
        let replace = || -> io::Result<File> {
            let Some(target) = &self.target else {
                let stream = OpenOptions::new().append(true).open(&self.path)?;
                return fill(&stream).map(|()| stream);
            };
            let (_listing, draft) = draft_of(target, self.permissions.clone())?;
            fill(draft.as_file())?;
            if is_synced {
                draft.as_file().sync_data()?;
            }
            match persist(draft, target) {
                Ok(file) => {
                    is_synced.then(|| self.sync_folder());
                    Ok(file)
                }
                Err(refused) if self.content == Content::Table(Table::Summary) => {
                    Err(rescue(refused, target))
                }
                Err(refused) => Err(refused.error),
            }
        };
        replace().map_err(|error| match error.downcast::<Stop>() {
            Ok(stop) => Error::Stopped(stop),
            Err(error) => cannot_write(&self.path)(error),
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

/// Windows replaces no file while a virus scanner or a viewer is reading it, which is mostly soon over.
fn persist(draft: NamedTempFile, target: &Path) -> Result<File, PersistError> {
    let retries = if cfg!(windows) { 50 } else { 0 };
    let mut result = draft.persist(target);
    for _ in 0..retries {
        result = result.or_else(|refused| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            refused.file.persist(target)
        });
    }
    result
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

/// Moves a file to a name `like` `night.csv.bak`, with the first number that is free: `night.csv.1.bak`.
pub(crate) fn set_aside(path: &Path, like: &Path) -> Result<PathBuf, Error> {
    let mut names = (1..).map(|number| numbered(like, number));
    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::rename(path, &free).map_err(cannot_write(&free))?;
    Ok(free)
}

/// `night.csv` becomes `night.2.csv`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    path.with_extension(number.to_string())
        .with_added_extension(path.extension().unwrap_or_default())
}
