//! The hidden files that stand beside an output while it is written: its draft, and its lock.
//!
//! Each goes away when it is dropped. They are also listed, for a process that has to end at once.

use std::fs::{self, OpenOptions, Permissions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};
use xxhash_rust::xxh3::xxh3_64;

use crate::limits::locked;

static LISTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes them all. No more can be made for as long as the result is held.
#[cfg(feature = "cli")]
pub(crate) fn remove_scratch_files() -> impl Sized {
    let listed = locked(&LISTED);
    for path in listed.iter() {
        _ = fs::remove_file(path);
    }
    listed
}

/// A file's place in the list.
#[derive(Debug)]
pub(super) struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        locked(&LISTED).retain(|path| *path != self.0);
    }
}

/// An empty file beside the target. With `permissions` it is at no time open to more than those allow.
pub(super) fn draft_of(
    target: &Path,
    permissions: Option<Permissions>,
) -> io::Result<(Listing, NamedTempFile)> {
    let path = draft_path(target);
    let mut listed = locked(&LISTED);
    remove_draft(target);
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    if permissions.is_some() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let file = options.write(true).create_new(true).open(&path)?;
    let draft = NamedTempFile::from_parts(file, TempPath::try_from_path(&path)?);
    permissions.map(|permissions| draft.as_file().set_permissions(permissions)).transpose()?;
    listed.push(path.clone());
    Ok((Listing(path), draft))
}

/// Removes the draft that a killed run may have left.
pub(crate) fn remove_draft(target: &Path) {
    _ = fs::remove_file(draft_path(target));
}

/// A target's draft always has the same name, so that the next run finds it. The target's own name may
/// be too long to add to.
fn draft_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default();
    target.with_file_name(format!(".ricochet-{:016x}.draft", xxh3_64(name.as_encoded_bytes())))
}

/// Held by the one run that may write a summary. The summary itself will not do, for it is replaced.
#[derive(Debug)]
pub(super) struct Lock {
    listing: Listing,
    _held: Handle,
}

impl Lock {
    pub fn new(target: &Path) -> io::Result<Self> {
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = target.with_file_name(format!(".{name}.lock"));
        let mut listed = locked(&LISTED);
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
                listed.push(path.clone());
                return Ok(Self { listing: Listing(path), _held: held });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.listing.0);
    }
}
