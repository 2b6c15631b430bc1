//! An input that has been read, and the rows that it asks for.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ricochet::maze::{Maze, Query};
use ricochet::robots::{Deal, Puzzle};
use ricochet::{Error, Input, Kind, Line};

use super::discover::Entry;
use super::{Run, locked};
use crate::cli::answer::note_maze;
use crate::cli::source::Hashed;
use crate::cli::summary::{self, Row};

/// One row's worth of work.
#[derive(Clone)]
pub struct Item {
    /// The `query` cell, which tells the rows of a file apart.
    pub query: String,
    pub ask: Ask,
    /// The file of queries that it comes from, and its line there or in the input. 0 is no line.
    pub list: Option<Arc<str>>,
    pub line: usize,
    /// The name of its output, in a file with several rows.
    pub output: Option<String>,
}

#[derive(Clone)]
pub enum Ask {
    Puzzle(Box<Puzzle>),
    Deal(Deal),
    Route(Query),
    /// The line is bad, for this reason.
    Refused(String),
}

impl Item {
    pub fn new(query: String, ask: Ask) -> Self {
        Self { query, ask, list: None, line: 0, output: None }
    }

    /// A message with the item's place in front.
    pub fn blamed(&self, message: impl Display) -> String {
        match (&self.list, self.line) {
            (_, 0) => message.to_string(),
            (None, line) => format!("line {line}: {message}"),
            (Some(list), line) => format!("{list}: line {line}: {message}"),
        }
    }

    fn route(&self) -> Option<Query> {
        if let Ask::Route(query) = self.ask { Some(query) } else { None }
    }
}

pub struct Sheet<'a> {
    pub entry: &'a Entry,
    /// The cells that all its rows share.
    pub base: Row,
    pub maze: Option<Maze>,
    /// The next item is the last.
    items: Mutex<Vec<Item>>,
}

impl<'a> Sheet<'a> {
    /// Notes in `base` what it learns, whether or not it fails.
    pub fn read(entry: &'a Entry, run: &Run, base: &mut Row) -> Result<Self, Error> {
        let (started, limits) = (Instant::now(), run.resources.clock(Duration::ZERO).rest());
        let mut reader = Hashed::new(entry.open()?);
        let input = Input::open(&mut reader)?;
        let (kind, mut maze) = (input.kind(), None);
        if kind == Kind::Maze {
            base.kind = Some(summary::Kind::Maze);
        } else {
            (base.kind, base.query) = (Some(summary::Kind::Robots), run.arguments.question.query());
        }
        let mut items = match kind {
            Kind::Maze => {
                note_maze(maze.insert(input.maze(&limits)?), base);
                Vec::new()
            }
            Kind::GameIds => deals(input.deals(&limits)?, &base.query),
            _ => vec![Item::new(base.query.clone(), Ask::Puzzle(input.puzzle(&limits)?.into()))],
        };
        base.parse_seconds = Row::time(started.elapsed());
        base.input_hash = Row::text(reader.fingerprint());
        items.extend(maze.iter().flat_map(|maze| run.queries.of(&entry.path, maze)));
        if items.len() > 1 {
            tell_apart(&mut items);
        }
        items.sort_by_key(Item::route);
        items.reverse();
        Ok(Self { entry, base: base.clone(), maze, items: Mutex::new(items) })
    }

    /// Drops the items that are not wanted, and returns how many are left.
    pub fn retain(&self, is_wanted: impl FnMut(&Item) -> bool) -> usize {
        let mut items = locked(&self.items);
        items.retain(is_wanted);
        items.len()
    }

    /// The next item, with all that share its search. Empty at the end.
    pub fn claim(&self) -> Vec<Item> {
        let search = |item: &Item| item.route().map(|it| (it.brick, it.adobe, it.start));
        let mut items = locked(&self.items);
        let mut claimed = Vec::from_iter(items.pop());
        if let Some(first) = claimed.first().and_then(search) {
            claimed.extend(std::iter::from_fn(|| items.pop_if(|it| search(it) == Some(first))));
        }
        claimed
    }
}

fn deals(lines: Vec<Line<Deal>>, options: &str) -> Vec<Item> {
    let is_alone = lines.len() == 1;
    let item = |Line { number, item, .. }: Line<Deal>| {
        let (name, ask) = match item {
            Ok(deal) => (deal.to_string(), Ask::Deal(deal)),
            Err(fault) => (format!("line {number}"), Ask::Refused(fault.to_string())),
        };
        let query =
            if is_alone { options.into() } else { format!("{name} {options}").trim().into() };
        Item { line: number, ..Item::new(query, ask) }
    };
    lines.into_iter().map(item).collect()
}

/// Numbers the repeats of a query, and names the outputs: by line, and by list if there are several.
fn tell_apart(items: &mut [Item]) {
    let has_one_list = items.windows(2).all(|pair| pair[0].list == pair[1].list);
    let mut seen: HashMap<String, usize> = HashMap::new();
    for item in items {
        let times = *seen.entry(item.query.clone()).and_modify(|times| *times += 1).or_insert(1);
        if times > 1 {
            item.query += &format!(" #{times}");
        }
        let list = item.list.as_deref().and_then(|list| Path::new(list).file_name());
        item.output = Some(match list.filter(|_| !has_one_list) {
            Some(list) => format!("{}-{}.txt", list.display(), item.line),
            None => format!("{}.txt", item.line),
        });
    }
}
