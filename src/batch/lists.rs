//! Matches files of queries and of scenarios with their mazes. Names match in any letter case.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::tasks::{Ask, Tasks};
use crate::maze::Scenario;
use crate::{Error, Fault, Line};

/// How many folders above a file of scenarios its `maps` folder may be.
const MOST_LEVELS_UP: usize = 3;

pub(super) fn is_list(path: &Path) -> bool {
    has_ending(path, "queries scen")
}

pub(super) fn is_scenarios(path: &Path) -> bool {
    has_ending(path, "scen")
}

/// The `endings` have spaces between them.
pub(super) fn has_ending(path: &Path, endings: &str) -> bool {
    is_listed(endings, path.extension())
}

pub(super) fn is_listed(list: &str, word: Option<&OsStr>) -> bool {
    word.is_some_and(|word| list.split(' ').any(|listed| word.eq_ignore_ascii_case(listed)))
}

/// The files in each folder, by their stems. A folder is listed once, at first need.
#[derive(Default)]
pub(super) struct Folders(HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>);

impl Folders {
    /// The files that have the same folder and stem, with the exact stem first.
    pub fn namesakes(&mut self, path: &Path) -> Vec<PathBuf> {
        let folder = self.listing(path.parent().unwrap_or(path));
        let mut found = folder.get(&folded(path.file_stem())).cloned().unwrap_or_default();
        let is_stranger = |other: &Path| other.file_stem() != path.file_stem();
        found.sort_by(|a, b| (is_stranger(a), a).cmp(&(is_stranger(b), b)));
        found
    }

    /// A map that is beside the scenarios, or in a folder `maps` beside or above them.
    pub fn map_of(&mut self, scenarios: &Path, map: &str) -> Option<PathBuf> {
        let folder = scenarios.parent()?;
        let own_name = folder.file_name().unwrap_or_default();
        let above =
            (0..=MOST_LEVELS_UP).map(|levels| folder.join("../".repeat(levels)).join("maps"));
        let above = above.map(path_clean::clean).flat_map(|maps| [maps.join(own_name), maps]);
        std::iter::once(folder.into()).chain(above).find_map(|folder: PathBuf| {
            let is_named = |path: &PathBuf| folded(path.file_name()) == map.to_lowercase();
            self.namesakes(&folder.join(map)).into_iter().find(is_named)
        })
    }

    fn listing(&mut self, folder: &Path) -> &HashMap<String, Vec<PathBuf>> {
        self.0.entry(folder.into()).or_insert_with(|| {
            let mut stems: HashMap<_, Vec<_>> = HashMap::new();
            for entry in fs::read_dir(folder.join(".")).into_iter().flatten().flatten() {
                let path = folder.join(entry.file_name());
                stems.entry(folded(path.file_stem())).or_default().push(path);
            }
            stems
        })
    }
}

pub(super) fn lists_in(folder: &Path) -> BTreeSet<PathBuf> {
    let names = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let lists = names.map(|entry| entry.file_name()).filter(|name| is_list(name.as_ref()));
    lists.map(|name| folder.join(name)).collect()
}

fn folded(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The maps that a file of scenarios is for. If it cannot be read, the one in its own name.
pub(super) fn maps_named_in(path: &Path) -> BTreeSet<String> {
    let own = || BTreeSet::from([path.file_stem().unwrap_or_default().to_string_lossy().into()]);
    read_scenarios(path).map_or_else(|_| own(), |lines| lines.into_iter().map(|it| it.0).collect())
}

/// Adds a list's questions about `maze`. A list that cannot be read becomes one bad question.
pub(super) fn add_list(tasks: &mut Tasks, list: &Path, maze: &Path) -> Result<(), Error> {
    let added = if is_scenarios(list) {
        tasks.begin_list(list);
        read_scenarios(list).and_then(|lines| {
            let is_own = |(map, _): &(String, _)| map.to_lowercase() == folded(maze.file_name());
            let mut own = lines.into_iter().filter(is_own);
            Ok(own.try_for_each(|(_, line)| tasks.add_line(line, |it| Ask::Scenario(it.into())))?)
        })
    } else {
        check_is_regular(list).and_then(|()| tasks.add_queries(list))
    };
    match added {
        Err(Error::Stopped(stop)) => Err(stop.into()),
        Err(error) => Ok(tasks.add(Ask::Refused(error.in_file(list).to_string().into()), 0)?),
        Ok(()) => Ok(()),
    }
}

/// Each line with its map. A bad one goes to the map of its neighbours.
fn read_scenarios(path: &Path) -> Result<Vec<(String, Line<Scenario>)>, Error> {
    check_is_regular(path)?;
    let lines = Scenario::read_all(File::open(path)?)?;
    let map_of = |line: &Line<Scenario>| line.item.as_ref().ok().map(|it| it.map.clone());
    let own = || path.file_stem().unwrap_or_default().to_string_lossy().into();
    let mut map = lines.iter().find_map(map_of).unwrap_or_else(own);
    if lines.is_empty() {
        return Err(Fault::new("no scenarios found").into());
    }
    let with_map = |line| {
        map = map_of(&line).unwrap_or(map.clone());
        (map.clone(), line)
    };
    Ok(lines.into_iter().map(with_map).collect())
}

/// Opening a named pipe could block for ever.
fn check_is_regular(path: &Path) -> Result<(), Error> {
    let is_regular = fs::metadata(path)?.is_file();
    if is_regular {
        Ok(())
    } else {
        Err(std::io::Error::other("this is not a regular file").into())
    }
}
