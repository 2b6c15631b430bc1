//! `--skip-larger`: the inputs are run by size, and a kind of board is given up at the first size of which
//! none is answered.

use std::collections::HashMap;
use std::sync::Mutex;

use super::discover::Entry;
use super::entrant::Entrant;
use crate::answer::{Answer, Status};
use crate::limits::{Budget, locked};
use crate::maze::Legend;
use crate::{Error, Kind, Limits};

/// An entrant's number, and the robots and the goals of a board. A maze has neither.
type Group = (usize, Option<u32>, Option<u32>);

#[derive(Default)]
pub(super) struct Frontier {
    /// For each group that has been tried at the current size, whether any of its rows is answered.
    current: Mutex<HashMap<Group, (bool, String)>>,
    /// The size at which each of the hopeless groups was given up.
    given_up: Mutex<HashMap<Group, String>>,
}

impl Frontier {
    pub fn note(&self, entrant: &Entrant, row: &Answer) {
        if let (Some(size), Some(_)) = (row.size(), row.seconds) {
            let mut current = locked(&self.current);
            current.entry(group(entrant, row)).or_insert((false, size)).0 |= row.status.is_proven();
        }
    }

    pub fn end_size(&self) {
        let tried = std::mem::take(&mut *locked(&self.current)).into_iter();
        let hopeless = tried.filter(|(_, (is_answered, _))| !is_answered);
        let mut given_up = locked(&self.given_up);
        hopeless.for_each(|(group, (_, size))| _ = given_up.entry(group).or_insert(size));
    }

    /// Marks a blank row as skipped, if it is to be.
    pub fn skips(&self, entrant: &Entrant, row: &mut Answer) -> bool {
        let Some(size) = locked(&self.given_up).get(&group(entrant, row)).cloned() else {
            return false;
        };
        row.status = Status::Skipped;
        row.remark(&format!("no board of its kind was answered at {size}"));
        true
    }
}

fn group(entrant: &Entrant, row: &Answer) -> Group {
    (entrant.number, row.robots, row.goals)
}

/// The inputs of each number of cells, from the smallest. Those that cannot be read come first.
pub(super) fn by_size<'a>(
    inputs: &'a [Entry],
    legend: Legend,
    limits: &Limits,
) -> Vec<Vec<&'a Entry>> {
    let cells = |entry: &Entry| -> Result<u64, Error> {
        let (input, limits) = (entry.input(legend)?, &limits.start());
        let [rows, cols] = match input.kind() {
            Kind::GameIds => [16, 16],
            Kind::Maze => input.maze(limits).map(|maze| [maze.rows(), maze.cols()])?,
            _ => input.puzzle(limits).map(|puzzle| [puzzle.rows(), puzzle.cols()])?,
        };
        Ok(u64::from(rows) * u64::from(cols))
    };
    let team = Budget::start(limits).team(inputs.len());
    let Ok(sizes) = team.try_map(inputs.len(), |index| {
        Ok::<_, std::convert::Infallible>(cells(&inputs[index]).unwrap_or(0))
    });
    let mut sized: Vec<_> = sizes.into_iter().zip(inputs).collect();
    sized.sort_by_key(|&(cells, _)| cells);
    sized.chunk_by(|a, b| a.0 == b.0).map(|alike| alike.iter().map(|it| it.1).collect()).collect()
}
