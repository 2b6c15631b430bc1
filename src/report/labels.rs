//! The short names that a report gives to its files and its solvers.

use std::collections::{HashMap, HashSet};

use super::paths::Prefix;
use crate::answer::{Answer, OWN_NAME};

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub prefix: Prefix,
    /// The commands that have run under each solver's name. This program's own search has none.
    commands: HashMap<String, HashSet<Option<String>>>,
}

impl Labels {
    pub fn add(&mut self, row: &Answer) {
        self.prefix.add(&row.file);
        let commands = self.commands.entry(row.solver_name().into()).or_default();
        commands.insert(row.query.program().map(String::from));
    }

    pub fn has_several_solvers(&self) -> bool {
        self.commands.values().map(HashSet::len).sum::<usize>() > 1
    }

    /// Where two commands share a name, as two scripts do that of their interpreter, each goes by its command.
    pub fn solver(&self, row: &Answer) -> String {
        let name = row.solver_name();
        match (self.commands.get(name).is_some_and(|it| it.len() > 1), row.query.program()) {
            (true, Some(command)) if command.contains(name) => command.into(),
            (true, Some(command)) => format!("{name}: {command}"),
            (true, None) if name != OWN_NAME => format!("{name}: {OWN_NAME}"),
            _ => name.into(),
        }
    }
}
