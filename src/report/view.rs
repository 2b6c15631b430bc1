//! What a report is to show.

use super::grouping::Grouping;
use super::labels::Labels;
use crate::Error;

/// By default: a line for each row, every column, and the chart that suits them.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// What a line of the table stands for.
    pub by: Grouping,
    /// What a column stands for, which makes the table a grid.
    pub across: Option<Grouping>,
    /// There is a table for each value of this.
    pub section: Option<Grouping>,
    /// The titles of the only columns that are wanted, in order.
    pub columns: Vec<String>,
    /// The chart that is wanted in place of the one that suits the keys.
    pub panel: Option<Panel>,
    pub title: Option<String>,
}

/// A chart that can be asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Panel {
    /// Time by the board's size.
    Size,
    /// Time by the solution's length.
    Moves,
    /// How many rows are answered within a time, beside the baseline's.
    Solved,
    /// Time by the number of robots.
    Robots,
    /// Time by the number of goals.
    Goals,
    /// Time by the density of the corners.
    Density,
    /// Each row's time against the baseline's.
    Baseline,
    /// The bounds of each search against time, from a trace.
    Bounds,
}

impl View {
    /// Of the first two keys, the solver or else the threads always get the columns.
    pub fn by(keys: &[Grouping]) -> Result<Self, Error> {
        let is_new = |&(place, key): &(usize, &Grouping)| !keys[..place].contains(key);
        let mut keys: Vec<_> = keys.iter().enumerate().filter(is_new).map(|it| *it.1).collect();
        if let [first, second, ..] = keys[..]
            && (first == Grouping::Solver || first == Grouping::Threads && !second.is_rival())
        {
            keys.swap(0, 1);
        }
        let is_misplaced = match keys[..] {
            [Grouping::Input, second, ..] if !second.is_rival() => true,
            _ => keys.iter().skip(1).any(|&key| key == Grouping::Input),
        };
        if keys.len() > 3 {
            return Err(Error::Usage("--by takes up to three keys".into()));
        } else if is_misplaced {
            return Err(Error::Usage(
                "in a grid, `input` goes only with `solver` or `threads`".into(),
            ));
        }
        let [by, across, section] = [0, 1, 2].map(|place| keys.get(place).copied());
        Ok(Self { by: by.unwrap_or_default(), across, section, ..Self::default() })
    }

    /// From keys such as `folder` or `solver,size`.
    pub(super) fn parse(keys: &str) -> Result<Self, Error> {
        Self::by(&keys.split(',').map(Grouping::named).collect::<Result<Vec<_>, _>>()?)
    }

    pub(super) fn has(&self, key: Grouping) -> bool {
        [Some(self.by), self.across, self.section].contains(&Some(key))
    }

    /// Whether each row has a line of its own.
    pub(super) fn is_list(&self) -> bool {
        self.by == Grouping::Input && self.across.is_none()
    }

    /// The solvers and the threads, where there are several and no key tells them apart. They are never pooled.
    pub(super) fn unnamed_rivals(&self, labels: &Labels) -> Vec<Grouping> {
        labels.rivals().into_iter().filter(|&key| !self.has(key)).collect()
    }
}
