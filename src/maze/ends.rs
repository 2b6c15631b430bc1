//! Where the path of a drawn maze starts and ends, and the line that says how the maze was read.
//!
//! Ends are never made up. They are the marks, a lone start mark and the one gap, or the two gaps. Only a plain
//! grid without marks and gaps runs from its first open cell to its last. Otherwise the query must name them.

use foldhash::HashSet;

use super::{Maze, Query, Spot, Wall};
use crate::Direction;
use crate::error::Fault;

/// Opens the comment by which a list of walls keeps the reason that its ends are unknown.
pub(super) const UNKNOWN_ENDS_LINE: &str = "# ends unknown:";
const TEXT_MARKS: [&str; 2] = ["the start mark", "the goal mark"];
/// A refusal gives the places of so many gaps.
const MOST_LISTED: usize = 4;

/// How a drawing or a picture was understood.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// Its size and its unit.
    grid: String,
    /// What its start mark and its goal marks stand for.
    ends: [&'static str; 2],
}

/// The cells of an opening in the outer wall, in rising order.
pub(super) struct Gap(Vec<u32>);

impl Gap {
    pub fn middle(&self) -> u32 {
        self.0[(self.0.len() - 1) / 2]
    }

    pub fn has(&self, cell: u32) -> bool {
        self.0.binary_search(&cell).is_ok()
    }
}

impl Maze {
    /// How the drawing or the picture was read, in one line: its size, its unit, and the ends that this
    /// query has in it. `None` for a list of walls or a map, which leave nothing to interpret.
    pub fn reading(&self, query: &Query) -> Option<String> {
        let Reading { grid, ends: names } = self.reading.as_ref()?;
        let Ok((start, ends)) = query.cells(self) else { return Some(format!("read as {grid}")) };
        let is_plain = self.marks.start.is_none() && self.unknown_ends.is_none();
        let Query { start: from, end: to, .. } = query.in_maze(self);
        let from = match from {
            Spot::Mark => names[0],
            _ if is_plain && start == self.first_open_cell() => "the first open cell",
            _ => "the given cell",
        };
        let to = match to {
            Spot::Mark => names[1],
            _ if is_plain && ends[0] == self.last_open_cell() => "the last open cell",
            _ => "the given cell",
        };
        let goal = match ends[..] {
            [end] => self.place(end),
            _ => format!("the nearest of {} places", ends.len()),
        };
        Some(format!("read as {grid}; from {from} at {} to {to} at {goal}", self.place(start)))
    }

    /// The fault of a query that leaves an end to a maze which does not show it.
    pub(super) fn fault_of_ends(&self, cause: &str) -> Box<Fault> {
        let read_as = self.reading.iter().map(|it| format!("it was read as {}; ", it.grid));
        Fault::new(format!("the maze does not show where the path starts and ends: {cause}")).help(
            read_as.collect::<String>() + "give --start ROW,COL and --end ROW,COL, counted from 0",
        )
    }

    /// Joins the open cells of a drawn map, and chooses its ends. It has gaps only if it has an outer wall.
    pub(super) fn finish_map(&mut self) {
        self.join_cells();
        let (rows, cols, last) = (self.rows(), self.cols(), self.shape.cells() - 1);
        let corners = [0, cols - 1, last + 1 - cols, last];
        let mut rim = Vec::new();
        if rows.min(cols) >= 3 {
            let across = (0..cols).flat_map(|col| [col, last - col]);
            let down = (1..rows - 1).flat_map(|row| [row * cols, last - row * cols]);
            rim.extend(across.chain(down).filter(|&cell| !self.is_solid(cell)));
        }
        // A gap may be at a corner, if three quarters of the border are solid.
        if !corners.iter().all(|&it| self.is_solid(it)) && 2 * rim.len() as u32 >= rows + cols - 2 {
            rim.clear();
        }
        self.finish_drawing("cells that are open or solid", rim);
    }

    /// Chooses the ends of a drawing in text. The `rim` has the cells that are open to the outside.
    pub(super) fn finish_drawing(&mut self, unit: &str, rim: Vec<u32>) {
        let grid = format!("{} by {} {unit}", self.rows(), self.cols());
        self.choose_ends(grid, &self.gaps(rim, 1), Ok(TEXT_MARKS), true);
    }

    /// Gathers the cells that are open to the outside into gaps, where a passage is so many cells wide.
    pub(super) fn gaps(&self, mut rim: Vec<u32>, passage: usize) -> Vec<Gap> {
        let steps = |cell: u32| {
            let sides =
                Direction::ALL.into_iter().filter(move |&it| self.wall(cell, it) == Wall::None);
            sides.map(move |side| self.shape.toward(cell, side))
        };
        rim.sort_unstable();
        let (mut left, mut gaps) = (HashSet::from_iter(rim.iter().copied()), Vec::new());
        for &first in &rim {
            let mut gap = Vec::from_iter(left.take(&first));
            for turn in 0.. {
                let Some(&cell) = gap.get(turn) else { break };
                // Among pixels, a gap may run at a slant.
                let further = steps(cell).filter(|_| passage > 1).flat_map(steps);
                gap.extend(steps(cell).chain(further).filter(|next| left.remove(next)));
            }
            // A dent in the outer wall leads nowhere: it is at most half a passage deep.
            let sides = |&cell: &u32| {
                rim.partition_point(|&it| it <= cell) - rim.partition_point(|&it| it < cell)
            };
            let dent = gap.iter().map(sides).sum::<usize>() * passage / 2;
            let (mut behind, mut queue) = (HashSet::from_iter(gap.iter().copied()), gap.clone());
            while let Some(cell) = queue.pop().filter(|_| behind.len() <= dent) {
                queue.extend(steps(cell).filter(|&next| behind.insert(next)));
            }
            gap.sort_unstable();
            gaps.extend((behind.len() > dent).then_some(Gap(gap)));
        }
        gaps.sort_by_key(Gap::middle);
        gaps
    }

    /// `marks` has what the maze's marks are called, or why they are in doubt.
    pub(super) fn choose_ends(
        &mut self,
        grid: String,
        gaps: &[Gap],
        marks: Result<[&'static str; 2], String>,
        is_plain: bool,
    ) {
        let mut ends = marks.clone().unwrap_or_default();
        let start = self.marks.start;
        let exits: Vec<_> =
            gaps.iter().filter(|gap| !start.is_some_and(|it| gap.has(it))).collect();
        let listed = gaps.iter().take(MOST_LISTED).map(|gap| self.place(gap.middle()));
        let listed = listed.chain((gaps.len() > MOST_LISTED).then(|| "others".into()));
        let found = match (gaps.len(), Vec::from_iter(listed).join(" and ")) {
            (0, _) => "no gap in an outer wall".into(),
            (1, place) => format!("one gap, at {place}"),
            (count, places) => format!("{count} gaps, at {places}"),
        };
        self.unknown_ends = match (marks, start, self.marks.ends.first(), &exits[..]) {
            (Err(doubt), ..) => Some(format!("{doubt}, and it has {found}")),
            (_, Some(_), Some(_), _) => None,
            (_, Some(_), None, [exit]) => {
                (self.marks.ends, ends[1]) = (vec![exit.middle()], "the gap");
                None
            }
            (_, None, None, [entrance, exit]) => {
                (self.marks.start, self.marks.ends) =
                    (Some(entrance.middle()), vec![exit.middle()]);
                ends = ["the gap"; 2];
                None
            }
            (_, None, None, []) if is_plain => None,
            (_, None, None, _) => Some(format!("it has no marks, and {found}")),
            (_, Some(cell), ..) | (_, _, Some(&cell), _) => {
                let name = ends[usize::from(start.is_none())];
                Some(format!("it has only {name} at {}, and {found}", self.place(cell)))
            }
        };
        self.reading = Some(Reading { grid, ends });
    }

    fn place(&self, cell: u32) -> String {
        format!("{},{}", cell / self.cols(), cell % self.cols())
    }

    /// Where the path of a plain grid starts.
    pub(super) fn first_open_cell(&self) -> u32 {
        (0..self.shape.cells()).find(|&cell| !self.is_solid(cell)).unwrap_or(0)
    }

    pub(super) fn last_open_cell(&self) -> u32 {
        let last = self.shape.cells() - 1;
        (0..=last).rfind(|&cell| !self.is_solid(cell)).unwrap_or(last)
    }
}
