//! Finds the inputs under the given paths: each file once, however many ways lead to it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::convert::Infallible;
use std::fs::{self, File, FileType, Metadata};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glob::{MatchOptions, Pattern};
use walkdir::{DirEntry, WalkDir};

use super::Batch;
use super::lists::{Folders, has_ending, is_list, is_scenarios, lists_in, maps_named_in};
use crate::answer::file_cell;
use crate::limits::{Budget, Charge};
use crate::maze::Legend;
use crate::text::quote;
use crate::{Error, Input, Limits, open};

/// In a folder, files with these endings are no inputs. `docs/batch.md` lists them too.
const SKIPPED_ENDINGS: &str =
    "bak log err plan md svg pdf rs py sh sbatch c cc cpp h hpp java js ts go";
/// And files with these are inputs only if they hold a maze.
const DOUBTFUL_ENDINGS: &str = "csv png jpg jpeg gif bmp webp";
const BY_NAME: &str = "by name";
const EXCLUDED: &str = "by --exclude";
const OWN: &str = "as the run's own";

pub(super) struct Discovered {
    /// This shard's inputs, sorted.
    pub inputs: Vec<Entry>,
    /// The inputs of all shards.
    pub total: usize,
    /// Each file or folder that was left out, and why.
    pub skipped: BTreeMap<String, String>,
    pub strays: Vec<String>,
}

pub(super) struct Entry {
    pub path: PathBuf,
    /// The files of queries and of scenarios that are for it.
    pub lists: Vec<PathBuf>,
    content: Content,
    /// Whether it was found in a folder, and not asked for by name.
    is_found: bool,
}

enum Content {
    File,
    /// Standard input or a pipe, held because a row may be tried twice. Or a text that was added to the batch.
    Held(Arc<[u8]>, #[expect(dead_code, reason = "it is held until it is dropped")] Charge),
    Unreadable(Box<str>),
}

impl Entry {
    /// Whether reading has failed because it is some other file that lies among the inputs.
    pub fn is_stray(&self, error: &Error) -> bool {
        self.is_found
            && self.lists.is_empty()
            && matches!(error, Error::Invalid(fault) if fault.is_in_no_format)
    }

    /// A file with the same bytes, if the input is in none.
    pub fn temporary_copy(&self) -> io::Result<Option<tempfile::TempPath>> {
        let Content::Held(bytes, _) = &self.content else { return Ok(None) };
        let path = tempfile::NamedTempFile::new()?.into_temp_path();
        fs::write(&path, bytes).map(|()| Some(path))
    }

    pub fn input(&self, legend: Legend) -> Result<Input<'_>, Error> {
        Input::open_with_legend(self.open()?, legend)
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        match &self.content {
            Content::File => Ok(Box::new(File::open(&self.path)?)),
            Content::Held(bytes, _) => Ok(Box::new(&bytes[..])),
            Content::Unreadable(why) => Err(io::Error::other(&**why)),
        }
    }
}

pub(super) fn find(batch: &Batch, limits: &Limits) -> Result<Discovered, Error> {
    let own = [&batch.csv, &batch.solutions, &batch.expect, &batch.queries, &batch.trace];
    let own = own.into_iter().flatten().filter_map(|it| Some(identity(it, &it.metadata().ok()?)));
    let pattern = |text: &String| {
        Pattern::new(
            text.replace(MAIN_SEPARATOR, "/").trim_start_matches("./").trim_end_matches('/'),
        )
        .map_err(|error| Error::Usage(format!("cannot exclude {}: {error}", quote(text))))
    };
    let excluded = batch.exclude.iter().map(pattern).collect::<Result<_, _>>()?;
    let (own, legend) = (own.collect(), batch.maze_question.legend);
    let mut finder = Finder { own, excluded, limits: limits.clone(), legend, ..Finder::default() };
    // Links come last, so that a file goes by its real name where that is found too.
    let (links, plain): (Vec<_>, _) = batch.paths.iter().partition(|path| path.is_symlink());
    for path in plain.into_iter().chain(links) {
        match batch.added.get(path) {
            Some(text) => {
                finder.add(path, Content::Held(Arc::clone(text), Budget::start(limits).no_charge()))
            }
            None => finder.add_argument(path).map_err(|error| error.in_file(path))?,
        }
    }
    while let Some(link) = finder.links.pop_front() {
        finder.walk(&link);
    }
    finder.match_lists(batch.queries.is_none());
    let Finder { mut inputs, skipped, .. } = finder;
    // By the names that the summary has, so that shards are the same on every system.
    inputs.sort_by_cached_key(|input| file_cell(&input.path));
    inputs.dedup_by(|a, b| a.path == b.path);
    let named: HashSet<_> = batch.paths.iter().collect();
    inputs.iter_mut().for_each(|input| input.is_found = !named.contains(&input.path));
    // Strays show when they are read. But all the shards have to agree on the number of inputs beforehand.
    let is_stray = |input: &mut Entry| {
        batch.shard.is_some() && input.input(legend).is_err_and(|error| input.is_stray(&error))
    };
    let strays = inputs.extract_if(.., is_stray).map(|stray| file_cell(&stray.path)).collect();
    let (total, mut indices) = (inputs.len(), 0..);
    inputs.retain(|_| batch.shard.zip(indices.next()).is_none_or(|(it, index)| it.has(index)));
    Ok(Discovered { inputs, total, skipped, strays })
}

/// What a file in a folder turns out to be.
enum Finding {
    Skipped(String),
    List,
    Link,
    File(io::Result<(Identity, FileType)>),
}

#[derive(Default)]
struct Finder {
    limits: Limits,
    legend: Legend,
    /// The run's own outputs, answers and queries.
    own: Vec<Identity>,
    excluded: Vec<Pattern>,
    /// Each file and folder, and for a file its place among the inputs.
    seen: HashMap<Identity, usize>,
    links: VecDeque<PathBuf>,
    inputs: Vec<Entry>,
    /// The folders of the files that were named or linked to. Their lists are yet to be looked for.
    unwalked: BTreeSet<PathBuf>,
    /// The lists that were named, or found in a folder that was.
    lists: BTreeSet<PathBuf>,
    skipped: BTreeMap<String, String>,
}

impl Finder {
    fn add_argument(&mut self, path: &Path) -> Result<(), Error> {
        let is_stream = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        if self.is_excluded(path) {
            self.skip(path, EXCLUDED);
        } else if is_list(path) && path.exists() && !path.is_dir() {
            self.add_list(path);
        } else if path.as_os_str() != "-" && !is_stream {
            self.walk(path);
        } else if self.inputs.iter().all(|input| input.path != path) {
            self.add(path, hold(path, &self.limits)?);
        }
        Ok(())
    }

    /// A pattern may match the name, or the path from any folder on.
    fn is_excluded(&self, path: &Path) -> bool {
        if self.excluded.is_empty() {
            return false;
        }
        let options = MatchOptions {
            case_sensitive: !cfg!(windows),
            require_literal_separator: true,
            require_literal_leading_dot: false,
        };
        let path = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
        let mut tails = std::iter::successors(Some(&*path), |tail| Some(tail.split_once('/')?.1));
        tails.any(|tail| self.excluded.iter().any(|pattern| pattern.matches_with(tail, options)))
    }

    fn add_list(&mut self, path: &Path) {
        match fs::metadata(path).is_ok_and(|it| self.own.contains(&identity(path, &it))) {
            true => self.skip(path, OWN),
            false => _ = self.lists.insert(path.into()),
        }
    }

    /// Gives each list to its mazes. One that was asked for brings them in, or is an error without
    /// them. One that only lies beside an input counts for that input alone.
    fn match_lists(&mut self, are_used: bool) {
        let (mut folders, found) = (Folders::default(), self.inputs.len());
        let beside = self.unwalked.iter().flat_map(|folder| lists_in(folder));
        let mut lists: BTreeMap<_, _> =
            beside.map(|list| (path_clean::clean(&list), (list, false))).collect();
        lists.extend(self.lists.iter().map(|list| (path_clean::clean(list), (list.clone(), true))));
        lists.retain(|list, _| !self.is_excluded(list));
        for (list, is_asked_for) in lists.into_values() {
            let mut missing = Vec::new();
            for (name, maze) in self.mazes_of(&list, &mut folders) {
                if maze.as_ref().is_some_and(|maze| self.is_excluded(maze)) {
                    continue;
                } else if let Some(maze) = maze.as_ref().filter(|_| is_asked_for) {
                    self.visit(maze);
                }
                let place = maze.and_then(|it| self.seen.get(&identity(&it, &it.metadata().ok()?)));
                match place
                    .filter(|&&place| is_asked_for || place < found)
                    .and_then(|&it| self.inputs.get_mut(it))
                {
                    Some(input) => input.lists.push(list.clone()),
                    None => missing.push(name),
                }
            }
            if let Some(name) = missing.first().filter(|_| is_asked_for && are_used) {
                self.add(
                    &list,
                    Content::Unreadable(format!("its maze, {name}, was not found").into()),
                );
            }
        }
    }

    /// The mazes that a list is for: what each is called, and where it is if it is anywhere.
    fn mazes_of(&self, list: &Path, folders: &mut Folders) -> Vec<(String, Option<PathBuf>)> {
        if is_scenarios(list) {
            let among_inputs = |map: &str| {
                let mut named =
                    self.inputs.iter().filter(|it| it.path.file_name().is_some_and(|it| it == map));
                named.next().filter(|_| named.next().is_none()).map(|it| it.path.clone())
            };
            let locate = |map: String| {
                let path = folders.map_of(list, &map).or_else(|| among_inputs(&map));
                (map, path)
            };
            return maps_named_in(list).into_iter().map(locate).collect();
        }
        let name = format!("a file named {}.*", list.file_stem().unwrap_or_default().display());
        let namesakes = folders.namesakes(list).into_iter();
        let is_input = |path: &PathBuf| {
            let is_seen =
                path.metadata().is_ok_and(|it| self.seen.contains_key(&identity(path, &it)));
            !is_list(path)
                && path.is_file()
                && (is_seen || self.reason_to_skip(path, false).is_none())
        };
        // Of two lists whose names differ only in case, each maze takes the one that is spelt like it.
        let mut has_better = |maze: &PathBuf| {
            let exact = maze.with_extension("queries");
            exact.file_name() != list.file_name()
                && maze.file_stem() != list.file_stem()
                && folders.namesakes(maze).contains(&exact)
        };
        let mazes: Vec<_> = namesakes.filter(is_input).filter(|maze| !has_better(maze)).collect();
        if mazes.is_empty() {
            vec![(name, None)]
        } else {
            mazes.into_iter().map(|it| (name.clone(), Some(it))).collect()
        }
    }

    fn walk(&mut self, root: &Path) {
        // In one folder this is the order of the names, and far quicker to tell.
        let by_path = |a: &DirEntry, b: &DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        let mut walk = WalkDir::new(root).sort_by(by_path).into_iter();
        let mut files = Vec::new();
        while let Some(step) = walk.next() {
            match step {
                Err(error) => {
                    let why = error.io_error().map_or(error.to_string(), io::Error::to_string);
                    self.add(error.path().unwrap_or(root), Content::Unreadable(why.into()));
                }
                Ok(found) if found.depth() > 0 && !found.file_type().is_dir() => files.push(found),
                Ok(found) => {
                    let (is_root, path) = (found.depth() == 0, found.path());
                    let why = match self.is_excluded(path) {
                        true => Some(EXCLUDED.into()),
                        false if is_root => None,
                        false => self.reason_to_skip(path, true),
                    };
                    why.iter().for_each(|why| self.skip(path, why));
                    if why.is_none() && self.visit(path) {
                        continue;
                    } else if is_root {
                        let folder = path.parent().filter(|_| why.is_none() && path.is_file());
                        return self.unwalked.extend(folder.map(Into::into));
                    }
                    walk.skip_current_dir();
                }
            }
        }
        self.visit_all(files);
    }

    /// Each file takes a call to the system, and a picture has to be read. So the threads share that.
    fn visit_all(&mut self, files: Vec<DirEntry>) {
        const MOST_FILES_PER_TASK: usize = 256;
        let budget = Budget::start(&self.limits);
        let per_task = (files.len() / (4 * budget.threads())).clamp(1, MOST_FILES_PER_TASK);
        let tasks: Vec<_> = files.chunks(per_task).collect();
        let task = |at: usize| {
            Ok::<_, Infallible>(Vec::from_iter(tasks[at].iter().map(|it| self.examine(it))))
        };
        let Ok(findings) = budget.team(tasks.len()).try_map(tasks.len(), task);
        self.seen.reserve(files.len());
        for (file, finding) in files.iter().zip(findings.into_iter().flatten()) {
            match finding {
                Finding::Skipped(why) => self.skip(file.path(), &why),
                Finding::List => self.add_list(file.path()),
                Finding::Link => self.links.push_back(file.path().into()),
                Finding::File(found) => _ = self.take_in(file.path(), found),
            }
        }
    }

    fn examine(&self, file: &DirEntry) -> Finding {
        let path = file.path();
        if self.is_excluded(path) {
            Finding::Skipped(EXCLUDED.into())
        } else if let Some(why) = self.reason_to_skip(path, false) {
            Finding::Skipped(why)
        } else if is_list(path) {
            Finding::List
        } else if file.path_is_symlink() {
            Finding::Link
        } else {
            Finding::File(look_up(path))
        }
    }

    fn visit(&mut self, path: &Path) -> bool {
        self.take_in(path, look_up(path))
    }

    /// Adds a file that is new. True for a folder that is.
    fn take_in(&mut self, path: &Path, found: io::Result<(Identity, FileType)>) -> bool {
        match found {
            Err(error) => self.add(path, Content::Unreadable(error.to_string().into())),
            Ok((identity, _)) if self.own.contains(&identity) => self.skip(path, OWN),
            Ok((identity, _)) if self.seen.contains_key(&identity) => {}
            Ok((identity, kind)) if kind.is_dir() => {
                return self.seen.insert(identity, usize::MAX).is_none();
            }
            Ok((identity, kind)) => {
                self.seen.insert(identity, self.inputs.len());
                // Opening a named pipe could block for ever.
                let irregular = || Content::Unreadable("this is not a regular file".into());
                self.add(path, if kind.is_file() { Content::File } else { irregular() });
            }
        }
        false
    }

    fn skip(&mut self, path: &Path, why: &str) {
        if !has_ending(path, "lock") {
            self.skipped.insert(file_cell(path), why.into());
        }
    }

    /// A picture is read in full, as `maze` reads it. A damaged one is an input, and gets its error row.
    fn reason_to_skip(&self, path: &Path, is_folder: bool) -> Option<String> {
        if is_skipped(path, is_folder) {
            return Some(BY_NAME.into());
        } else if !has_ending(path, DOUBTFUL_ENDINGS) || is_folder {
            return None;
        }
        let open = || Input::open_with_legend(File::open(path).ok()?, self.legend).ok();
        match path.is_file().then(open).flatten() {
            Some(input) if input.is_picture() => match input.maze(&self.limits) {
                Err(Error::Invalid(it)) if it.is_in_no_format => Some(format!("as {}", it.message)),
                _ => None,
            },
            Some(input) if input.is_bare_grid() => None,
            _ => Some(BY_NAME.into()),
        }
    }

    fn add(&mut self, path: &Path, content: Content) {
        self.inputs.push(Entry { path: path.into(), lists: Vec::new(), content, is_found: false });
    }
}

fn hold(path: &Path, limits: &Limits) -> Result<Content, Error> {
    const MAX_BYTES: usize = 1 << 30;
    const STEP: usize = 1 << 16;
    let (mut reader, mut bytes, mut charge) =
        (open(path)?, Vec::new(), Budget::start(limits).no_charge());
    while bytes.len() <= MAX_BYTES {
        if reader.by_ref().take(STEP as u64).read_to_end(&mut bytes)? < STEP {
            return Ok(Content::Held(bytes.into(), charge));
        }
        charge.resize(bytes.len())?;
    }
    Err(io::Error::other("a batch takes up to 1 GiB from a pipe; save it as a file").into())
}

fn is_skipped(path: &Path, is_folder: bool) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_no_input = || {
        ["readme", "license"].iter().any(|start| name.starts_with(start))
            || name.starts_with("domain") && has_ending(path, "pddl")
            || name.starts_with("sas_plan")
            || name.starts_with("slurm-") && has_ending(path, "out")
            || has_ending(path, SKIPPED_ENDINGS)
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

fn look_up(path: &Path) -> io::Result<(Identity, FileType)> {
    fs::metadata(path).map(|metadata| (identity(path, &metadata), metadata.file_type()))
}
