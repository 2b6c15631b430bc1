//! What a program is made of, so that a resume can tell whether it has changed.
//!
//! Its *code* is all that the command leads to: a file of code that it names, those in a folder or on a
//! class path, a module, and in turn what each script among them names. So `python3 -m solver {}` leads to
//! `solver.py`, and that one's `import board` to `board.py`.
//!
//! Any other file in the command is either *data* that the program reads, or a log that it writes. Only
//! running it tells which. So a row's hash leaves out the files that have been written, and an earlier
//! row is by this program if leaving out some of those files gives its hash.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::answer::{Fingerprint, Fingerprinted};
use crate::batch::lists::is_listed;

/// The endings of code that names other code by the words in its text.
const SCRIPTS: &str = "py sh bash bat cmd ps1 js mjs cjs ts rb pl pm lua php r jl lp";
const OTHER_CODE: &str =
    "class jar exe dll so dylib wasm beam c cc cpp h hpp cs go hs java kt rs scala";
/// These build what they run from the sources in the current folder.
const BUILDERS: &str = "cargo make dotnet mvn gradle gradlew npm stack cabal";
/// What those and others build or fetch, which follows from the sources.
const BUILT_FOLDERS: &str = "target node_modules site-packages __pycache__";
/// A folder is searched no further than this, since it may be a whole disk.
const MOST_ENTRIES: usize = 20_000;
/// Any further files of data count as code.
const MOST_DATA: usize = 10;

pub struct Identity {
    code: Fingerprint,
    /// Each with its contents and its stamp before the program ran.
    data: Vec<(PathBuf, Fingerprint, Option<Stamp>)>,
}

type Stamp = (SystemTime, u64);

impl Identity {
    pub fn of(words: &[String]) -> Self {
        let mut finder = Finder::default();
        let mut data = BTreeSet::new();
        // A word may be a shell's whole command, a flag with its value, or a class path.
        for name in words.iter().flat_map(|word| names(word).chain([&**word])) {
            let path = Path::new(name);
            if path.is_file() && !is_code(path) && data.len() < MOST_DATA {
                data.insert(path);
            } else if path.is_file() {
                finder.add(path);
            } else if let Ok(installed) = which::which(name) {
                // An installed script would name half of the system.
                finder.code.insert(installed);
            }
            finder.follow(name, Path::new(""));
            if is_listed(BUILDERS, path.file_stem()) {
                finder.add_folder(Path::new("."));
            }
        }
        let mut code = Fingerprinted::new(io::sink());
        _ = write!(code, "{words:?}");
        finder.code.iter().for_each(|path| _ = write!(code, "{}", contents(path)));
        let data = data.into_iter().map(|path| (path.into(), contents(path), stamp(path)));
        Self { code: code.fingerprint(), data: data.collect() }
    }

    /// The hash for a row that it has just run.
    pub fn hash(&self) -> Fingerprint {
        self.with_data(|index| stamp(&self.data[index].0) == self.data[index].2)
    }

    pub fn had(&self, hash: Fingerprint) -> bool {
        let mut choices = (0..1 << self.data.len()).rev();
        choices.any(|choice| hash == self.with_data(|index| choice >> index & 1 == 1))
    }

    fn with_data(&self, is_read: impl Fn(usize) -> bool) -> Fingerprint {
        let read = (0..self.data.len()).filter(|&index| is_read(index));
        let mut all = Fingerprinted::new(io::sink());
        for part in read.map(|index| self.data[index].1).chain([self.code]) {
            _ = write!(all, "{part}");
        }
        all.fingerprint()
    }
}

#[derive(Default)]
struct Finder {
    code: BTreeSet<PathBuf>,
    folders: HashSet<PathBuf>,
}

impl Finder {
    /// Adds the code that a name may stand for, in the command or in a script that lies in `home`.
    fn follow(&mut self, name: &str, home: &Path) {
        let listed = ["PYTHONPATH", "CLASSPATH"].into_iter().filter_map(std::env::var_os);
        let listed = listed.flat_map(|list| Vec::from_iter(std::env::split_paths(&list)));
        let module = name.trim_start_matches('.').replace('.', "/");
        let is_in_command = home.as_os_str().is_empty();
        for base in listed.chain([home.into(), PathBuf::new()]) {
            let path = base.join(name);
            // In a script, `.` and `/` are mostly no paths, and `/usr` is none of its own.
            if path.is_dir() && (is_in_command || name.starts_with(char::is_alphabetic)) {
                self.add_folder(&path);
            } else if path.is_file() && is_code(&path) {
                self.add(&path);
            }
            for ending in ["py", "js", "class"].iter().filter(|_| !module.starts_with('/')) {
                let file = base.join(&module).with_added_extension(ending);
                if file.is_file() {
                    self.add(&file);
                }
            }
        }
    }

    fn add(&mut self, file: &Path) {
        let Ok(file) = file.canonicalize() else { return };
        let home = file.parent().unwrap_or(&file);
        if !self.code.insert(file.clone()) {
            return;
        } else if is_listed("class", file.extension()) {
            // A class may use any other beside it.
            let beside = home.read_dir().into_iter().flatten().flatten().map(|it| it.path());
            self.code.extend(beside.filter(|other| other.extension() == file.extension()));
        }
        let mut opening = [0; 2];
        _ = File::open(&file).and_then(|mut it| it.read_exact(&mut opening));
        if opening == *b"#!" || is_listed(SCRIPTS, file.extension()) {
            let text = fs::read(&file).unwrap_or_default();
            let text = String::from_utf8_lossy(&text);
            // `$HERE/solver` is a file beside the script.
            let last_parts = names(&text).filter_map(|name| name.rsplit('/').next());
            for name in names(&text).chain(last_parts).collect::<BTreeSet<_>>() {
                self.follow(name, home);
            }
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let Ok(folder) = folder.canonicalize() else { return };
        if !self.folders.insert(folder.clone()) {
            return;
        }
        let is_wanted = |it: &walkdir::DirEntry| {
            let is_hidden = it.file_name().as_encoded_bytes().starts_with(b".");
            it.depth() == 0 || !is_hidden && !is_listed(BUILT_FOLDERS, Some(it.file_name()))
        };
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted);
        let paths = walk.flatten().take(MOST_ENTRIES).map(walkdir::DirEntry::into_path);
        self.code.extend(paths.filter(|path| path.is_file() && is_code(path)));
    }
}

/// The stretches of a text that could be a path or a module.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| !it.is_alphanumeric() && !"._-+/\\".contains(it);
    text.split(is_gap).filter(|name| !name.is_empty())
}

fn is_code(file: &Path) -> bool {
    #[cfg(unix)]
    if file.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o111 != 0) {
        // Some drives mark every file so.
        return !is_listed("txt csv log png svg md", file.extension());
    }
    is_listed(SCRIPTS, file.extension()) || is_listed(OTHER_CODE, file.extension())
}

/// A file that cannot be read counts as empty.
fn contents(file: &Path) -> Fingerprint {
    let mut hasher = Fingerprinted::new(io::sink());
    _ = File::open(file).and_then(|mut file| io::copy(&mut file, &mut hasher));
    hasher.fingerprint()
}

fn stamp(file: &Path) -> Option<Stamp> {
    file.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())))
}
