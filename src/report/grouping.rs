//! What a line of the table, or a series of the plot, stands for.

use std::collections::HashMap;

use super::labels::Labels;
use super::paths::natural;
use crate::answer::{Answer, density_in_name};

/// A way to group rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Grouping {
    /// A line for each row. The plot has a series for each folder.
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
}

impl Grouping {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Input | Self::Folder => "Folder",
            Self::Size => "Size",
            Self::Robots => "Robots",
            Self::Goals => "Goals",
            Self::Moves => "Moves",
            Self::Density => "Density",
            Self::Map => "Map",
            Self::Solver => "Solver",
        }
    }

    /// The name of a row's group.
    pub(super) fn name(self, row: &Answer, labels: &Labels) -> String {
        let prefix = &labels.prefix;
        let name = match self {
            Self::Input | Self::Folder => Some(prefix.folder(&row.file).into()),
            Self::Size => size(row),
            Self::Robots => row.robots.map(|robots| robots.to_string()),
            Self::Goals => row.goals.map(|goals| goals.to_string()),
            Self::Moves => {
                Some(row.cost.as_ref().map_or_else(|| row.status.words(), ToString::to_string))
            }
            Self::Density => density(row).map(|density| density.to_string()),
            Self::Solver => Some(labels.solver(row)),
            Self::Map => Some(prefix.file(&row.file).into()),
        };
        name.unwrap_or_else(|| "none".into())
    }
}

pub(super) fn size(row: &Answer) -> Option<String> {
    row.rows.zip(row.cols).map(|(rows, cols)| format!("{rows}×{cols}"))
}

/// A summary from before there was such a column has only the file's name.
pub(super) fn density(row: &Answer) -> Option<f64> {
    row.density.clone().or_else(|| density_in_name(&row.file)).map(|it| it.to_f64())
}

/// The groups in the order that a reader expects.
pub(super) fn in_order<T>(groups: HashMap<String, T>) -> Vec<(String, T)> {
    let mut groups = Vec::from_iter(groups);
    groups.sort_by(|a, b| natural(&a.0, &b.0));
    groups
}
