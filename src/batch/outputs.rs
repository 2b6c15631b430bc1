//! The folder of printed answers, which mirrors the inputs' tree.
//!
//! A file's name does not say which question it answers, or that it is an answer at all. So each file
//! that is written gets a line in a hidden list, with two hashes: its *stamp*, of the row's key, input and
//! answer and of the file's bytes, and that of its bytes alone. A resumed row has its output only if the
//! file that is there has the stamp. A file is replaced only if its bytes are listed.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use xxhash_rust::xxh3::xxh3_64;

use super::Batch;
use super::lists::has_ending;
use crate::answer::{Answer, Fingerprint, Fingerprinted};
use crate::destination::{cannot_write, set_aside};
use crate::limits::locked;
use crate::{Content, Destination, Error, Stop};

const STAMPS: &str = ".ricochet-stamps";

pub(super) struct Outputs {
    folder: PathBuf,
    /// Those of earlier runs, sorted.
    stamps: Vec<u64>,
    /// Those of this run too, since a row may have a second try.
    contents: Mutex<HashSet<Fingerprint>>,
    /// Whether the list has lines with a stamp alone, as it had up to 0.3.0. Then a file that
    /// is not known is moved aside.
    has_unlisted_files: bool,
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
        let text = fs::read(&list).map_err(cannot_write(folder))?;
        let (mut stamps, mut contents, mut has_unlisted_files) =
            (Vec::new(), HashSet::new(), false);
        for line in String::from_utf8_lossy(&text).lines() {
            let (stamp, content) = line.split_once(' ').unwrap_or((line, ""));
            stamps.extend(u64::from_str_radix(stamp, 16));
            contents.extend(content.parse::<Fingerprint>());
            has_unlisted_files |= content.is_empty();
        }
        stamps.sort_unstable();
        Ok(Self {
            folder: folder.into(),
            stamps,
            contents: contents.into(),
            has_unlisted_files,
            stamp_list,
        })
    }

    /// It stays inside the folder, whatever the input's path is. An input with several rows gets a
    /// folder, in which each has its `name`. The text about `k.png` is `k.png.txt`.
    pub fn path(&self, solver: &Path, input: &Path, name: Option<String>) -> PathBuf {
        let input =
            path_clean::clean(if input.as_os_str() == "-" { Path::new("stdin") } else { input });
        let parts = input.components().filter_map(|part| match part {
            Component::Normal(name) => Some(name),
            Component::ParentDir => Some("__".as_ref()),
            _ => None,
        });
        let mut path = self.folder.join(solver);
        path.extend(parts.chain(name.as_ref().map(AsRef::as_ref)));
        if has_ending(&path, "png jpg jpeg gif bmp") {
            path.add_extension("txt");
        }
        path
    }

    pub fn has(&self, path: &Path, answer: &Answer) -> bool {
        let is_listed = |content| self.stamps.binary_search(&stamp(answer, content)).is_ok();
        path.is_file() && fingerprint(path).is_ok_and(is_listed)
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
            self.clear_away(parent)?;
        } else if path.is_dir() && !path.is_symlink() {
            fs::read_dir(path)?.try_for_each(|entry| self.clear_away(&entry?.path()))?;
            fs::remove_dir(path).map_err(cannot_write(path))?;
        } else if path.is_file() {
            self.check_is_own(path)?;
        }
        fs::create_dir_all(parent).map_err(cannot_write(path))?;
        Destination::unprobed(path, Content::Anything, &[])?.write(|out| {
            let mut out = Fingerprinted::new(out);
            print(&mut out)?.inspect(|&stop| answer.stop(stop));
            // It is listed before it has its name, so that no kill leaves a file that is not known.
            let content = out.fingerprint();
            locked(&self.contents).insert(content);
            (&self.stamp_list)
                .write_all(format!("{:x} {content}\n", stamp(answer, content)).as_bytes())
        })
    }

    fn clear_away(&self, path: &Path) -> Result<(), Error> {
        self.check_is_own(path)?;
        if path.is_file() && !path.is_symlink() {
            fs::remove_file(path).map_err(cannot_write(path))?;
        }
        Ok(())
    }

    /// Fails on a file that no run has written, or that has been changed since.
    fn check_is_own(&self, path: &Path) -> Result<(), Error> {
        let is_listed = |content| locked(&self.contents).contains(&content);
        if !path.is_file() || is_listed(fingerprint(path).map_err(cannot_write(path))?) {
            Ok(())
        } else if self.has_unlisted_files {
            set_aside(path, &path.with_added_extension("bak")).map(drop)
        } else {
            let why = "it holds something other than a printed answer, so it was left as it is";
            Err(cannot_write(path)(io::Error::other(why)))
        }
    }
}

fn fingerprint(path: &Path) -> io::Result<Fingerprint> {
    let mut file = Fingerprinted::new(File::open(path)?);
    io::copy(&mut file, &mut io::sink()).map(|_| file.fingerprint())
}

fn stamp(answer: &Answer, content: Fingerprint) -> u64 {
    let (key, input) =
        (answer.key(), answer.input_hash.map(|it| it.to_string()).unwrap_or_default());
    let parts = [&*key.file, &key.question, &input, &answer.words(), &content.to_string()];
    xxh3_64(parts.join("\n").as_bytes())
}
