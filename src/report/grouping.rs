//! The keys by which rows are grouped and chosen.

use std::collections::HashMap;

use super::labels::Labels;
use super::paths::natural;
use crate::Error;
use crate::answer::Answer;
use crate::text::quote;

/// A way to group rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(ascii_case_insensitive)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Grouping {
    /// A line for each row.
    #[default]
    Input,
    /// By the input's folder.
    Folder,
    /// By its rows and columns.
    Size,
    /// By its number of robots.
    Robots,
    /// By its number of goals.
    Goals,
    /// By the length of a shortest solution, or the lowest cost.
    Moves,
    /// By the share of its cells that have an L-shaped corner.
    Density,
    /// By the input, with all its queries together.
    Map,
    /// By the solver. With a second key, each solver gets a column.
    Solver,
    /// By the threads, with the speed-up over the fewest.
    Threads,
}

impl Grouping {
    pub(super) fn named(key: &str) -> Result<Self, Error> {
        let keys = "input, folder, size, robots, goals, moves, density, map, solver and threads";
        let unknown = |_| Error::Usage(format!("{} is no key; there are {keys}", quote(key)));
        key.trim().parse().map_err(unknown)
    }

    pub(super) fn title(self) -> &'static str {
        self.into()
    }

    pub(super) fn word(self) -> String {
        self.title().to_lowercase()
    }

    /// Whether its groups answer the same questions.
    pub(super) fn is_rival(self) -> bool {
        matches!(self, Self::Solver | Self::Threads)
    }

    /// Whether its groups lie along an axis.
    pub(super) fn is_number(self) -> bool {
        !matches!(self, Self::Input | Self::Folder | Self::Map | Self::Solver)
    }

    /// Where a row lies on that axis.
    pub(super) fn number(self, row: &Answer, labels: &Labels) -> Option<f64> {
        match self {
            Self::Size => Some(f64::from(row.rows?) * f64::from(row.cols?)),
            Self::Robots => row.robots.map(f64::from),
            Self::Goals => row.goals.map(f64::from),
            Self::Threads => row.threads.map(f64::from),
            Self::Moves => labels.length(row).map(|length| length.to_f64()),
            Self::Density => row.density.as_ref().map(|density| density.to_f64()),
            Self::Input | Self::Folder | Self::Map | Self::Solver => None,
        }
    }

    /// The name of a row's group.
    pub(super) fn name(self, row: &Answer, labels: &Labels) -> String {
        let prefix = &labels.prefix;
        let name = match self {
            Self::Input => {
                Some(format!("{} {}", prefix.file(&row.file), row.query.words()).trim_end().into())
            }
            Self::Folder => Some(prefix.folder(&row.file).into()),
            Self::Map => Some(prefix.file(&row.file).into()),
            Self::Solver => Some(labels.solver(row)),
            Self::Size => row.size(),
            Self::Moves => Some(labels.answer(row)),
            _ => self.number(row, labels).map(|number| number.to_string()),
        };
        name.unwrap_or_else(|| "none".into())
    }

    /// A group's name where no title says what it is, such as `2 goals`.
    pub(super) fn phrase(self, name: &str) -> String {
        match self {
            Self::Density => format!("density {name}"),
            Self::Size => name.into(),
            _ if !self.is_number() => name.into(),
            _ if name == "none" => format!("no {}", self.word()),
            _ if name == "1" => format!("1 {}", self.word().trim_end_matches('s')),
            _ if name.parse::<f64>().is_ok() => format!("{name} {}", self.word()),
            _ => name.into(),
        }
    }
}

/// The row's group by several keys, such as `2 goals, bfs`.
pub(super) fn phrase(keys: &[Grouping], row: &Answer, labels: &Labels) -> String {
    let phrases: Vec<_> = keys.iter().map(|key| key.phrase(&key.name(row, labels))).collect();
    phrases.join(", ")
}

/// The groups in the order that a reader expects.
pub(super) fn in_order<T>(groups: HashMap<String, T>) -> Vec<(String, T)> {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by(|a, b| natural(&a.0, &b.0));
    groups
}

/// A key and one of its values, from `KEY=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Filter(Grouping, String);

impl std::str::FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let malformed = || Error::Usage("write KEY=VALUE, such as goals=2".into());
        let (key, value) = text.split_once('=').ok_or_else(malformed)?;
        Ok(Self(Grouping::named(key)?, value.trim().into()))
    }
}

impl Filter {
    /// Whether the row has one of the values of each key.
    pub(super) fn all_pass(filters: &[Self], row: &Answer, labels: &Labels) -> bool {
        let passes = |key| filters.iter().any(|it| it.0 == key && it.matches(row, labels));
        filters.iter().all(|filter| passes(filter.0))
    }

    fn matches(&self, row: &Answer, labels: &Labels) -> bool {
        let Self(key, value) = self;
        let is_listed = |value: &str| match key {
            Grouping::Size => {
                let (rows, cols) = value.split_once(['x', 'X', '×']).unwrap_or((value, value));
                row.size() == Some(format!("{rows}×{cols}"))
            }
            Grouping::Input | Grouping::Map => std::path::Path::new(&row.file).ends_with(value),
            Grouping::Folder => {
                std::path::Path::new(&row.file).parent().is_some_and(|it| it.ends_with(value))
            }
            Grouping::Solver => *row.solver == *value,
            _ => value.parse().is_ok_and(|number| key.number(row, labels) == Some(number)),
        };
        key.name(row, labels) == *value || value.split(',').any(|it| is_listed(it.trim()))
    }
}
