//! Finds the queries of a maze: `--queries`, else the files beside it, else the flags.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use ricochet::maze::{Maze, Query, Scenario};
use ricochet::{Error, Fault, Line};

use super::discover::has_ending;
use super::sheet::{Ask, Item};
use super::{Arguments, locked};
use crate::cli::source::{self, blame};

pub struct Queries {
    for_all: Option<Vec<Item>>,
    default: Query,
    /// A folder is listed once, when its first maze is read.
    folders: Mutex<HashMap<PathBuf, Arc<OnceLock<Folder>>>>,
}

impl Queries {
    pub fn new(arguments: &Arguments) -> anyhow::Result<Self> {
        let for_all = arguments.maze.queries.as_deref().map(|it| read_list(it).map_err(blame(it)));
        let (for_all, default) = (for_all.transpose()?, arguments.maze.query());
        Ok(Self { for_all, default, folders: Mutex::default() })
    }

    pub fn of(&self, path: &Path, maze: &Maze) -> Vec<Item> {
        let own = self.for_all.clone().unwrap_or_else(|| self.beside(path, maze));
        let default = || vec![Item::new(self.default.to_string(), Ask::Route(self.default))];
        if own.is_empty() { default() } else { own }
    }

    fn beside(&self, path: &Path, maze: &Maze) -> Vec<Item> {
        let Some(parent) = path.parent().filter(|_| !source::is_stdin(path)) else { return vec![] };
        let folder = Arc::clone(locked(&self.folders).entry(parent.into()).or_default());
        let folder = folder.get_or_init(|| Folder::read(parent));
        let exact = path.with_extension("queries");
        let lists = folder.lists.get(&folded(path.file_stem())).map_or(&[][..], Vec::as_slice);
        let list = lists.iter().find(|&list| *list == exact).or(lists.first());
        let listed = list.map(|list| read_list(list).unwrap_or_else(|error| unread(list, error)));
        let scenarios = folder.scenarios.get(&folded(path.file_name())).into_iter().flatten();
        let scenarios = scenarios.map(|(item, size)| match *size {
            Some((rows, cols)) if (rows, cols) != (maze.rows(), maze.cols()) => {
                let why = format!("the scenario is for a map {cols} wide and {rows} high");
                Item { ask: Ask::Refused(item.blamed(why)), ..item.clone() }
            }
            _ => item.clone(),
        });
        listed.into_iter().flatten().chain(scenarios).collect()
    }
}

/// A scenario, and the rows and columns that it expects.
type Sized = (Item, Option<(u32, u32)>);

/// The files of queries in one folder. Names are matched in any letter case.
#[derive(Default)]
struct Folder {
    lists: HashMap<String, Vec<PathBuf>>,
    scenarios: HashMap<String, Vec<Sized>>,
}

impl Folder {
    fn read(parent: &Path) -> Self {
        let entries = fs::read_dir(parent.join(".")).into_iter().flatten().flatten();
        let paths = entries.map(|entry| parent.join(entry.file_name()));
        let is_wanted = |path: &PathBuf| has_ending(path, "queries") || has_ending(path, "scen");
        let mut folder = Self::default();
        for path in paths.filter(is_wanted).collect::<BTreeSet<_>>() {
            if has_ending(&path, "scen") {
                folder.add_scenarios(&path);
            } else {
                folder.lists.entry(folded(path.file_stem())).or_default().push(path);
            }
        }
        folder
    }

    /// A bad line goes to the map of its neighbours, and else to the one in the file's own name.
    fn add_scenarios(&mut self, path: &Path) {
        let mut map = folded(path.file_stem());
        let lines = match File::open(path).map_err(Error::from).and_then(Scenario::read_all) {
            Ok(lines) if !lines.is_empty() => lines,
            failed => {
                let why = failed.map_or_else(|it| it.to_string(), |_| "no scenarios found".into());
                let items = unread(path, why).into_iter().map(|item| (item, None));
                return self.scenarios.entry(map).or_default().extend(items);
            }
        };
        let map_of =
            |line: &Line<Scenario>| line.item.as_ref().ok().map(|it| it.map.to_lowercase());
        map = lines.iter().find_map(map_of).unwrap_or(map);
        let name = Arc::from(path.display().to_string());
        for line in lines {
            map = map_of(&line).unwrap_or(map);
            let size = line.item.as_ref().ok().map(|it| (it.rows, it.cols));
            let item = item(&name, line.number, line.item.map(|it| it.query));
            self.scenarios.entry(map.clone()).or_default().push((item, size));
        }
    }
}

fn folded(name: Option<&OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read_list(path: &Path) -> Result<Vec<Item>, Error> {
    let (lines, name) = (Query::read_all(source::open(path)?)?, path.display().to_string().into());
    if lines.is_empty() {
        let why = "no queries found: write BRICK_COST ADOBE_COST START END, such as `5 2 0 last`";
        return Err(std::io::Error::other(why).into());
    }
    Ok(lines.into_iter().map(|line| item(&name, line.number, line.item)).collect())
}

fn item(list: &Arc<str>, line: usize, query: Result<Query, Box<Fault>>) -> Item {
    let item = match query {
        Ok(query) => Item::new(query.to_string(), Ask::Route(query)),
        Err(fault) => Item::new(format!("line {line}"), Ask::Refused(format!("{list}: {fault}"))),
    };
    Item { list: Some(Arc::clone(list)), line, ..item }
}

fn unread(list: &Path, error: impl Display) -> Vec<Item> {
    vec![Item::new(String::new(), Ask::Refused(format!("{}: {error}", list.display())))]
}
