//! The questions that one input is asked, packed so that a million of them take 20 MB.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::answer::file_cell;
use crate::limits::{Budget, Charge};
use crate::maze::{Query, Scenario, Spot};
use crate::robots::{Deal, GoalChoice};
use crate::{Error, Fault, Limits, Line, Stop, open};

/// A packed end that stands for the last cell, and one that leaves the end to its [`Ask`].
const LAST: u32 = u32::MAX;
const UNPACKED: u32 = u32::MAX - 1;

pub(super) enum Ask {
    /// The input is one puzzle.
    Puzzle(Option<GoalChoice>),
    /// Each of these two may have a target in place of its goal.
    Deal(Deal, Option<GoalChoice>),
    /// Queries of the same costs share one of these.
    Route(Box<Query>),
    Scenario(Box<Scenario>),
    /// The line or the whole list is bad, for this reason.
    Refused(Box<str>),
}

/// One row's worth of work.
#[derive(Clone, Copy)]
pub(super) struct Task {
    ask: u32,
    ends: [u32; 2],
    /// Its line in its list, or in the input. 0 is no line.
    pub line: u32,
    /// How often the same has been asked, with this one.
    pub time: u32,
}

pub(super) struct Tasks {
    pub all: Vec<Task>,
    /// Each with the number of its list, from 1. 0 is the input itself.
    asks: Vec<(Ask, u32)>,
    lists: Vec<String>,
    charge: Charge,
}

impl Tasks {
    pub fn new(limits: &Limits) -> Self {
        let (all, asks, lists) = Default::default();
        Self { all, asks, lists, charge: Budget::start(limits).no_charge() }
    }

    pub fn for_every_maze(path: &Path, limits: &Limits) -> Result<Arc<Self>, Error> {
        let mut tasks = Self::new(limits);
        tasks.add_queries(path).map_err(|error| error.in_file(path))?;
        Ok(tasks.finish())
    }

    pub fn add(&mut self, ask: Ask, line: usize) -> Result<(), Stop> {
        let ask = self.add_ask(ask)?;
        self.push(ask, [UNPACKED; 2], line)
    }

    pub fn add_line<T>(&mut self, line: Line<T>, ask: impl Fn(T) -> Ask) -> Result<(), Stop> {
        let list = self.lists.last().map_or(String::new(), |list| format!("{list}: "));
        self.add(
            line.item.map_or_else(|fault| Ask::Refused(format!("{list}{fault}").into()), ask),
            line.number,
        )
    }

    pub fn add_queries(&mut self, path: &Path) -> Result<(), Error> {
        self.begin_list(path);
        let (before, mut shared) = (self.all.len(), HashMap::new());
        Query::read_each(open(path)?, |line| {
            let ends = line.item.as_ref().map(|query| [query.start, query.end].map(pack));
            match (&line.item, ends) {
                (Ok(query), Ok(ends)) if !ends.contains(&UNPACKED) => {
                    let ask = match shared.get(&(query.brick, query.adobe)) {
                        Some(&ask) => ask,
                        None => self.add_ask(Ask::Route(Box::new(*query)))?,
                    };
                    shared.insert((query.brick, query.adobe), ask);
                    Ok(self.push(ask, ends, line.number)?)
                }
                _ => Ok(self.add_line(line, |query| Ask::Route(query.into()))?),
            }
        })?;
        let none = || {
            Fault::new("no queries found")
                .help("write BRICK_COST ADOBE_COST START END, such as `5 2 0 last`")
        };
        if self.all.len() > before { Ok(()) } else { Err(none().into()) }
    }

    /// What is added from now on comes from this file.
    pub fn begin_list(&mut self, path: &Path) {
        self.lists.push(file_cell(path));
    }

    /// Sorts the tasks so that those which share a search are together, and numbers the repeats.
    pub fn finish(mut self) -> Arc<Self> {
        let mut all = std::mem::take(&mut self.all);
        let identity = |task: &Task| match self.ask(task) {
            Ask::Deal(deal, _) => (None, Some(deal), self.target(task), 0),
            Ask::Refused(_) => (None, None, None, task.line),
            _ => (self.query(task), None, self.target(task), 0),
        };
        all.sort_unstable_by_key(|task| {
            (identity(task), self.asks[task.ask as usize].1, task.line)
        });
        for same in all.chunk_by_mut(|a, b| identity(a) == identity(b)) {
            same.iter_mut().zip(1..).for_each(|(task, time)| task.time = time);
        }
        // Deals share nothing, so they may as well be answered in the order of their lines.
        if self.lists.is_empty() {
            all.sort_unstable_by_key(|task| task.ask);
        }
        Arc::new(Self { all, ..self })
    }

    pub fn ask(&self, task: &Task) -> &Ask {
        &self.asks[task.ask as usize].0
    }

    pub fn target(&self, task: &Task) -> Option<GoalChoice> {
        if let Ask::Puzzle(target) | Ask::Deal(_, target) = self.ask(task) { *target } else { None }
    }

    pub fn query(&self, task: &Task) -> Option<Query> {
        let query = match self.ask(task) {
            Ask::Route(query) => **query,
            Ask::Scenario(scenario) => scenario.query,
            _ => return None,
        };
        let unpack = |end, own| match end {
            UNPACKED => own,
            LAST => Spot::Last,
            cell => Spot::from(cell),
        };
        Some(query.start(unpack(task.ends[0], query.start)).end(unpack(task.ends[1], query.end)))
    }

    /// The task at `first`, with all that share its search.
    pub fn group(&self, first: usize) -> Range<usize> {
        let search = |task| self.query(task).map(|it| (it.brick, it.adobe, it.start));
        let shared = self.all.get(first).and_then(search);
        let later = self
            .all
            .iter()
            .skip(first + 1)
            .take_while(|task| shared.is_some() && search(task) == shared);
        first..(first + 1 + later.count()).min(self.all.len())
    }

    pub fn list(&self, task: &Task) -> Option<&str> {
        self.lists
            .get((self.asks[task.ask as usize].1 as usize).checked_sub(1)?)
            .map(String::as_str)
    }

    /// A message with the task's place in front.
    pub fn blamed(&self, task: &Task, message: impl Display) -> String {
        match (self.list(task), task.line) {
            (_, 0) => message.to_string(),
            (None, line) => format!("line {line}: {message}"),
            (Some(list), line) => format!("{list}: line {line}: {message}"),
        }
    }

    /// Where there are several tasks, the name of one's output: by line, and by list if need be.
    pub fn output_name(&self, task: &Task) -> Option<String> {
        let list = self.list(task).filter(|_| self.lists.len() > 1);
        let list = list.and_then(|list| Path::new(list).file_name());
        let prefix = list.map_or(String::new(), |list| format!("{}-", list.display()));
        let name = match (task.line, self.target(task)) {
            (0, Some(target)) => target.to_string(),
            (line, Some(target)) => format!("{line}-{target}"),
            (line, None) => line.to_string(),
        };
        (self.all.len() > 1).then(|| format!("{prefix}{name}.txt"))
    }

    fn add_ask(&mut self, ask: Ask) -> Result<u32, Stop> {
        let held = match &ask {
            Ask::Puzzle(_) | Ask::Deal(..) => 0,
            Ask::Route(_) | Ask::Scenario(_) => 2 * size_of::<Scenario>(),
            Ask::Refused(why) => why.len(),
        };
        self.charge.grow(size_of::<(Ask, u32)>() + held)?;
        self.asks.push((ask, self.lists.len() as u32));
        Ok(self.asks.len() as u32 - 1)
    }

    fn push(&mut self, ask: u32, ends: [u32; 2], line: usize) -> Result<(), Stop> {
        self.charge.grow(size_of::<Task>())?;
        self.all.push(Task { ask, ends, line: line as u32, time: 1 });
        Ok(())
    }
}

fn pack(end: Spot) -> u32 {
    match end {
        Spot::Cell(cell) => cell.min(UNPACKED.into()) as u32,
        Spot::Last => LAST,
        Spot::At(..) | Spot::Mark => UNPACKED,
    }
}
