//! What a report is to show.

use super::grouping::Grouping;
use crate::Error;

/// By default: a line for each row, every column, and every chart.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    /// What a line of the table stands for.
    pub by: Grouping,
    /// What a column stands for, which makes the table a grid.
    pub across: Option<Grouping>,
    /// The titles of the only columns that are wanted, in order.
    pub columns: Vec<String>,
    /// The only chart that is wanted.
    pub panel: Option<Panel>,
}

/// One of the charts of a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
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
    /// Of two keys, the solver always gets the columns.
    pub fn by(keys: &[Grouping]) -> Result<Self, Error> {
        let (by, across) = match *keys {
            [] => (Grouping::default(), None),
            [by] => (by, None),
            [by, across] if by == across => (by, None),
            [Grouping::Solver, by] => (by, Some(Grouping::Solver)),
            [by, across] => (by, Some(across)),
            _ => return Err(Error::Usage("--by takes one key, or two for a grid".into())),
        };
        Ok(Self { by, across, ..Self::default() })
    }

    /// From keys such as `folder` or `solver,size`.
    pub(super) fn parse(keys: &str) -> Result<Self, Error> {
        let key = |key: &str| {
            key.trim()
                .parse()
                .map_err(|_| Error::Usage(format!("rows cannot be grouped by `{key}`")))
        };
        Self::by(&keys.split(',').map(key).collect::<Result<Vec<_>, _>>()?)
    }

    /// What the plot's colours stand for. Of two keys, that is the one that is not along the axis.
    pub(super) fn series(&self, has_several_solvers: bool) -> Grouping {
        let along = match self.panel.unwrap_or(Panel::Size) {
            Panel::Size => Some(Grouping::Size),
            Panel::Moves => Some(Grouping::Moves),
            Panel::Robots => Some(Grouping::Robots),
            Panel::Goals => Some(Grouping::Goals),
            Panel::Density => Some(Grouping::Density),
            Panel::Solved | Panel::Baseline | Panel::Bounds => None,
        };
        match self.across {
            Some(across) if Some(across) != along => across,
            None if self.by == Grouping::Input && has_several_solvers => Grouping::Solver,
            _ => self.by,
        }
    }
}
