//! What a report must know of all its rows to name one of them: the folder that they share, who their
//! solvers are, and the lengths that some have proven for others.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::grouping::Grouping;
use super::paths::Prefix;
use crate::Number;
use crate::answer::{Answer, Fingerprint, Key, Mode, OWN_NAME, Status, program_name};
use crate::summary::hash;

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub prefix: Prefix,
    solvers: HashMap<Box<str>, Solver>,
    /// The threads of this program's own rows, and whether any of those was timed one at a time.
    threads: BTreeSet<Option<u32>>,
    is_timed: bool,
    /// For each question that some row has left open, the status and the cost if another has proven them.
    lengths: HashMap<u64, Option<(Status, Option<Number>)>>,
}

/// The rows of one name.
#[derive(Debug, Default)]
struct Solver {
    /// This program's own search has no command, and no hash.
    commands: HashSet<Option<Box<str>>>,
    programs: HashSet<Option<Fingerprint>>,
    /// The hashes of the questions that its commands were asked, and whether two were asked the same.
    asked: HashSet<u64>,
    has_asked_twice: bool,
    /// Whether the name is other than the one that a command gets by default.
    is_chosen: bool,
}

impl Labels {
    pub fn add(&mut self, row: &Answer) {
        self.prefix.add(&row.file);
        if !row.status.is_proven() {
            self.lengths.insert(question(row), None);
        }
        // A file that could not be read was put to no command.
        if row.input_hash.is_none() && row.seconds.is_none() {
            return;
        }
        let (solver, command) =
            (self.solvers.entry(row.solver.clone()).or_default(), row.query.program());
        solver.commands.insert(command.map(Box::from));
        solver.programs.insert(row.program_hash);
        solver.is_chosen |= *row.solver != *command.map_or(OWN_NAME, program_name);
        match command {
            Some(_) => {
                let asked = hash(&Key::new(&row.file, row.query.without_program()));
                solver.has_asked_twice |= !solver.asked.insert(asked);
            }
            None => {
                self.threads.insert(row.threads);
                self.is_timed |= row.mode == Some(Mode::OneAtATime);
            }
        }
    }

    /// To be called for each row, once all have been added.
    pub fn add_length(&mut self, row: &Answer) {
        if row.status.is_proven()
            && let Some(length) = self.lengths.get_mut(&question(row))
        {
            let own = (row.status, row.cost.clone());
            *length = Some(length.take().filter(|known| known.0 < own.0).unwrap_or(own));
        }
    }

    pub fn lacks_lengths(&self) -> bool {
        !self.lengths.is_empty()
    }

    /// The length of a shortest solution, whoever has proven it.
    pub fn length<'a>(&'a self, row: &'a Answer) -> Option<&'a Number> {
        let by_checker = row.lower_bound.as_ref().filter(|_| row.is_too_long());
        row.cost
            .as_ref()
            .or(by_checker)
            .or_else(|| self.lengths.get(&question(row))?.as_ref()?.1.as_ref())
    }

    /// That length in words, or else what has been proven in its place.
    pub fn answer(&self, row: &Answer) -> String {
        let by_others = || Some(self.lengths.get(&question(row))?.as_ref()?.0);
        let status = || Some(row.status).filter(|it| it.is_proven()).or_else(by_others);
        let proven = || status().map_or("unknown".into(), Status::words);
        self.length(row).map_or_else(proven, Number::to_string)
    }

    pub fn fewest_threads(&self) -> Option<u32> {
        self.threads.iter().find_map(|&threads| threads)
    }

    /// The keys that tell apart rows about the same question.
    pub fn rivals(&self) -> Vec<Grouping> {
        let has_solvers = self.solvers.len() > 1 || self.solvers.values().any(Solver::is_several);
        let has_threads = self.is_timed && self.threads.len() > 1;
        let keys = [(Grouping::Solver, has_solvers), (Grouping::Threads, has_threads)];
        keys.into_iter().filter_map(|(key, has_several)| has_several.then_some(key)).collect()
    }

    pub fn solver(&self, row: &Answer) -> String {
        let is_shared = self.solvers.get(&row.solver).is_some_and(Solver::is_several);
        row.query.program().filter(|_| is_shared).map_or(row.solver.to_string(), without_folders)
    }
}

impl Solver {
    /// Rows with one name are one solver. But two scripts both get their interpreter's name by default, and
    /// then each goes by its command.
    fn is_several(&self) -> bool {
        !self.is_chosen
            && self.commands.len() > 1
            && (self.programs.len() > 1 || self.has_asked_twice)
    }
}

fn question(row: &Answer) -> u64 {
    hash(&(Key::new(&row.file, &row.query.of_cost_alone()), row.input_hash))
}

/// A command as it can be published, with each absolute path cut down to its last part.
pub(super) fn without_folders(command: &str) -> String {
    let is_absolute = |part: &str| part.starts_with('/') || part.get(1..3) == Some(":\\");
    let shorten = |part: &str| match part.rfind(['/', '\\']).filter(|_| is_absolute(part)) {
        Some(last) => part[last + 1..].to_string(),
        None => part.into(),
    };
    let shorten_words = |text: &str| text.split_inclusive([' ', '=', '>']).map(shorten).collect();
    // A path in quotes may have spaces.
    let is_path = |text: &str| is_absolute(text) && !text.contains("{}");
    let texts = command.split_inclusive(['\'', '"']);
    texts.map(|text| if is_path(text) { shorten(text) } else { shorten_words(text) }).collect()
}
