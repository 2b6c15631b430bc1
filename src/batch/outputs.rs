//! The folder of printed answers, which mirrors the inputs' tree.
//!
//! A file's name does not say which question it answers. So each file that is written gets a
//! *stamp* in a hidden list: a hash of the row's key, input and answer, and of the file's bytes.
//! A resumed row has its output only if the file that is there has the stamp.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::Batch;
use crate::answer::{Answer, Fingerprinted};
use crate::destination::cannot_write;
use crate::{Content, Destination, Error, Stop};

const STAMPS: &str = ".ricochet-stamps";

pub(super) struct Outputs {
    folder: PathBuf,
    /// Those of earlier runs, sorted.
    stamps: Vec<u64>,
    /// Shards may share it, for each stamp is appended in one piece.
    stamp_list: File,
}

impl Outputs {
    pub fn new(folder: &Path, batch: &Batch) -> Result<Self, Error> {
        let real = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
        let real = real.map_err(cannot_write(folder))?;
        let is_inside = |path: &&PathBuf| path.canonicalize().is_ok_and(|it| it.starts_with(&real));
        if let Some(input) = batch.paths.iter().find(is_inside) {
            let (input, folder) = (input.display(), folder.display());
            return Err(Error::Usage(format!(
                "the input {input} lies in the folder for the solutions, {folder}; choose another folder"
            )));
        }
        let list = folder.join(STAMPS);
        let stamp_list = OpenOptions::new().append(true).create(true).open(&list);
        let stamp_list = stamp_list.map_err(cannot_write(folder))?;
        let text = if batch.resume {
            fs::read_to_string(&list).unwrap_or_default()
        } else {
            String::new()
        };
        let mut stamps: Vec<_> =
            text.lines().filter_map(|it| u64::from_str_radix(it, 16).ok()).collect();
        stamps.sort_unstable();
        Ok(Self { folder: folder.into(), stamps, stamp_list })
    }

    /// It stays inside the folder, whatever the input's path is. An input with several rows gets a
    /// folder, in which each has its `name`.
    pub fn path(&self, input: &Path, name: Option<String>) -> PathBuf {
        let input =
            path_clean::clean(if input.as_os_str() == "-" { Path::new("stdin") } else { input });
        let parts = input.components().filter_map(|part| match part {
            Component::Normal(name) => Some(name),
            Component::ParentDir => Some("__".as_ref()),
            _ => None,
        });
        let mut path = self.folder.clone();
        path.extend(parts.chain(name.as_ref().map(AsRef::as_ref)));
        path
    }

    pub fn has(&self, path: &Path, answer: &Answer) -> bool {
        let read = || {
            let mut file = Fingerprinted::new(File::open(path)?);
            io::copy(&mut file, &mut io::sink()).map(|_| stamp(answer, &file))
        };
        path.is_file() && read().is_ok_and(|stamp| self.stamps.binary_search(&stamp).is_ok())
    }

    /// If a limit cuts the printing short, that is noted in the answer.
    pub fn write(
        &self,
        path: &Path,
        answer: &mut Answer,
        print: impl FnOnce(&mut dyn Write) -> io::Result<Option<Stop>>,
    ) -> Result<(), Error> {
        let parent = path.parent().unwrap_or(&self.folder);
        // An input that has gained rows needs a folder where its one output was, and the reverse.
        if parent.is_file() {
            remove_printout(parent)?;
        } else if path.is_dir() && !path.is_symlink() {
            fs::read_dir(path)?.try_for_each(|entry| remove_printout(&entry?.path()))?;
            fs::remove_dir(path).map_err(cannot_write(path))?;
        }
        fs::create_dir_all(parent).map_err(cannot_write(path))?;
        let mut stamped = 0;
        Destination::unprobed(path, Content::Printout, &[])?.write(|out| {
            let mut out = Fingerprinted::new(out);
            print(&mut out)?.inspect(|&stop| answer.stop(stop));
            stamped = stamp(answer, &out);
            Ok(())
        })?;
        (&self.stamp_list)
            .write_all(format!("{stamped:x}\n").as_bytes())
            .map_err(cannot_write(&self.folder))
    }
}

/// Fails on a file that holds anything else.
fn remove_printout(path: &Path) -> Result<(), Error> {
    let destination = Destination::unprobed(path, Content::Printout, &[])?;
    if !destination.is_stream() && !path.is_symlink() {
        fs::remove_file(path).map_err(cannot_write(path))?;
    }
    Ok(())
}

fn stamp<T>(answer: &Answer, bytes: &Fingerprinted<T>) -> u64 {
    let (key, input) =
        (answer.key(), answer.input_hash.map(|it| it.to_string()).unwrap_or_default());
    let parts =
        [&*key.file, &key.question, &input, &answer.words(), &bytes.fingerprint().to_string()];
    xxh3_64(parts.join("\n").as_bytes())
}
