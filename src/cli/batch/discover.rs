//! Finds the inputs under the given paths: each file once, however many ways lead to it.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;
use ricochet::maze::Scenario;
use walkdir::WalkDir;

use super::Arguments;
use crate::cli::{machine, source};

/// In a folder, files with these endings are no inputs. `docs/usage.md` lists them too.
const SKIPPED_ENDINGS: &str = "queries scen csv bak md svg png jpg jpeg gif webp bmp pdf \
                               rs py sh c cc cpp h hpp java js ts go";

pub struct Found {
    /// This shard's inputs, sorted.
    pub inputs: Vec<Entry>,
    /// The inputs of all shards.
    pub total: usize,
    pub skipped: usize,
}

pub struct Entry {
    pub path: PathBuf,
    content: Content,
}

enum Content {
    File,
    /// Standard input or a pipe, held because a row may be tried twice.
    Held(Box<[u8]>),
    Unreadable(Box<str>),
}

impl Entry {
    pub fn open(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        match &self.content {
            Content::File => Ok(Box::new(File::open(&self.path)?)),
            Content::Held(bytes) => Ok(Box::new(&bytes[..])),
            Content::Unreadable(why) => Err(io::Error::other(&**why)),
        }
    }
}

pub fn find(arguments: &Arguments) -> anyhow::Result<Found> {
    let own = [&arguments.csv, &arguments.solutions, &arguments.expect, &arguments.maze.queries];
    let own = own.into_iter().flatten().filter_map(|it| Some(identity(it, &it.metadata().ok()?)));
    let mut finder = Finder { own: own.collect(), ..Finder::default() };
    // Links come last, so that a file goes by its real name where that is found too.
    let (links, plain): (Vec<_>, _) = arguments.paths.iter().partition(|path| path.is_symlink());
    for path in plain.into_iter().chain(links) {
        finder.add_argument(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    while let Some(link) = finder.links.pop_front() {
        finder.walk(&link);
    }
    let Finder { mut inputs, skipped, .. } = finder;
    inputs.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    inputs.dedup_by(|a, b| a.path == b.path);
    let (total, mut indices) = (inputs.len(), 0..);
    inputs.retain(|_| arguments.shard.zip(indices.next()).is_none_or(|(it, index)| it.has(index)));
    Ok(Found { inputs, total, skipped: skipped.len() })
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

#[derive(Default)]
struct Finder {
    /// The run's own outputs, answers and queries.
    own: Vec<Identity>,
    seen: HashSet<Identity>,
    links: VecDeque<PathBuf>,
    inputs: Vec<Entry>,
    skipped: HashSet<PathBuf>,
}

impl Finder {
    fn add_argument(&mut self, path: &Path) -> io::Result<()> {
        let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        if source::is_stdin(path) || is_stream {
            if self.inputs.iter().all(|input| input.path != path) {
                self.add(path, Content::Held(machine::waiting(|| hold(path))?));
            }
        } else if has_ending(path, "scen") && path.is_file() {
            let lines = Scenario::read_all(File::open(path)?).map_err(io::Error::other)?;
            let maps: HashSet<_> =
                lines.into_iter().filter_map(|it| Some(it.item.ok()?.map)).collect();
            maps.iter().for_each(|map| self.walk(&path.with_file_name(map)));
        } else if has_ending(path, "queries") && path.is_file() {
            self.skipped.insert(path.into());
        } else {
            self.walk(path);
        }
        Ok(())
    }

    fn walk(&mut self, root: &Path) {
        let mut walk = WalkDir::new(root).sort_by_file_name().into_iter();
        while let Some(step) = walk.next() {
            match step {
                Err(error) => {
                    let why = error.io_error().map_or(error.to_string(), io::Error::to_string);
                    self.add(error.path().unwrap_or(root), Content::Unreadable(why.into()));
                }
                Ok(found) => {
                    let (is_root, is_folder) = (found.depth() == 0, found.file_type().is_dir());
                    let path = found.path();
                    let is_new = if !is_root && is_skipped(path, is_folder) {
                        self.skipped.insert(path.into());
                        false
                    } else if !is_root && found.path_is_symlink() {
                        self.links.push_back(path.into());
                        false
                    } else {
                        self.visit(path)
                    };
                    if !is_new && is_root {
                        return;
                    } else if !is_new && is_folder {
                        walk.skip_current_dir();
                    }
                }
            }
        }
    }

    /// Adds a file that is new. True for a folder that is.
    fn visit(&mut self, path: &Path) -> bool {
        match fs::metadata(path).map(|it| (identity(path, &it), it)) {
            Err(error) => self.add(path, Content::Unreadable(error.to_string().into())),
            Ok((identity, _)) if self.own.contains(&identity) => {
                _ = self.skipped.insert(path.into())
            }
            Ok((identity, metadata)) => match self.seen.insert(identity) {
                true if metadata.is_dir() => return true,
                true if metadata.is_file() => self.add(path, Content::File),
                // Opening a named pipe could block for ever.
                true => self.add(path, Content::Unreadable("this is not a regular file".into())),
                false => {}
            },
        }
        false
    }

    fn add(&mut self, path: &Path, content: Content) {
        self.inputs.push(Entry { path: path.into(), content });
    }
}

fn hold(path: &Path) -> io::Result<Box<[u8]>> {
    const MAX_BYTES: usize = 1 << 30;
    let mut bytes = Vec::new();
    if source::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES {
        return Err(io::Error::other("a batch takes up to 1 GiB from a pipe; save it as a file"));
    }
    Ok(bytes.into())
}

fn is_skipped(path: &Path, is_folder: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_no_input = || {
        ["readme", "license"].iter().any(|start| name.starts_with(start))
            || SKIPPED_ENDINGS.split_whitespace().any(|ending| has_ending(path, ending))
    };
    name.starts_with('.') || !is_folder && is_no_input()
}

#[cfg(unix)]
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(_: &Path, metadata: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (metadata.dev(), metadata.ino())
}

#[cfg(not(unix))]
type Identity = PathBuf;

#[cfg(not(unix))]
fn identity(path: &Path, _: &Metadata) -> Identity {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
