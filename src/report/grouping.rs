//! What a line of the table, or a series of the plot, stands for.

use std::collections::BTreeMap;

use crate::answer::Answer;

/// A way to group rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
}

impl Grouping {
    pub(super) fn title(self) -> &'static str {
        ["Folder", "Folder", "Size", "Robots", "Goals", "Moves"][self as usize]
    }

    /// Each group's name and rows, in the order that a reader expects.
    pub(super) fn groups<'a>(self, rows: &[&'a Answer]) -> Vec<(String, Vec<&'a Answer>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        rows.iter().for_each(|&row| groups.entry(self.name(row)).or_default().push(row));
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_cached_key(|(name, _)| natural(name));
        groups
    }

    fn name(self, row: &Answer) -> String {
        let name = match self {
            Self::Input | Self::Folder => {
                let folder = row.file.rsplit_once(['/', '\\']).map_or(".", |(folder, _)| folder);
                Some(folder.strip_prefix("./").unwrap_or(folder).into())
            }
            Self::Size => size(row),
            Self::Robots => row.robots.map(|robots| robots.to_string()),
            Self::Goals => row.goals.map(|goals| goals.to_string()),
            Self::Moves => {
                Some(row.cost.as_ref().map_or_else(|| row.status.words(), ToString::to_string))
            }
        };
        name.unwrap_or_else(|| "none".into())
    }
}

pub(super) fn size(row: &Answer) -> Option<String> {
    row.rows.zip(row.cols).map(|(rows, cols)| format!("{rows}×{cols}"))
}

/// A key under which `8x8` comes before `16x16`.
pub(super) fn natural(text: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.into()))
        .collect()
}
