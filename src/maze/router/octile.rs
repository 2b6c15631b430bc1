//! Diagonal steps, by jump point search (Harabor and Grastien, 2011, 2012 and 2014).
//!
//! Of all the shortest paths, one takes its diagonal steps as early as it can. That path leaves a
//! straight run only where a side opens just past a corner, so A* needs no other cells than those.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bytemuck::Zeroable;

use crate::Stop;
use crate::limits::{Budget, Charged, ChargedVec, Tab};
use crate::maze::search::{Atlas, DIAGONAL, Jumps, OctileLandmarks, STRAIGHT};
use crate::maze::shape::Shape;
use crate::maze::{Cost, Route};

/// A row and a column, from 1; or a step.
type Point = [i32; 2];

#[derive(Clone, Copy, Debug, Zeroable)]
struct Visit {
    length: u64,
    parent: u32,
    /// The number of the search that it belongs to, above [`CLOSED`] and two bits for the direction.
    state: u32,
}

#[derive(Clone, Copy)]
struct Map<'a> {
    jumps: &'a Jumps,
    landmarks: Option<&'a OctileLandmarks>,
}

const CLOSED: u32 = 0b100;
const SEARCH_SHIFT: u32 = 3;

#[derive(Debug)]
pub(super) struct Octile {
    shape: Shape,
    visits: ChargedVec<Visit>,
    search: u32,
    open: Charged<BinaryHeap<Reverse<u128>>>,
    ends: Vec<Point>,
    /// No path is shorter than this.
    least: u64,
    pub expanded: u64,
    pub tab: Tab,
}

impl Octile {
    pub fn new(shape: Shape, budget: &Budget) -> Result<Self, Stop> {
        let tab = Tab::new(budget);
        let (visits, open) = (tab.zeros(shape.cells() as usize)?, tab.empty());
        Ok(Self { shape, visits, search: 0, open, ends: Vec::new(), least: 0, expanded: 0, tab })
    }

    pub fn lower_bound(&self) -> Cost {
        Cost((u128::from(self.least) * 1_000_000 / u128::from(STRAIGHT)).saturating_sub(1))
    }

    /// A shortest route from an open cell to the nearest of the `ends`.
    pub fn route(
        &mut self,
        atlas: &Atlas,
        start: u32,
        ends: &[u32],
        budget: &Budget,
    ) -> Result<Option<Route>, Stop> {
        self.search = (self.search + 1) % (u32::MAX >> SEARCH_SHIFT);
        if self.search == 0 {
            self.visits.fill(Visit::zeroed());
            self.search = 1;
        }
        (self.ends, self.expanded) = (ends.iter().map(|&end| self.point(end)).collect(), 0);
        self.open.edit(BinaryHeap::clear);
        let map = Map { jumps: &atlas.jumps, landmarks: atlas.landmarks.get() };
        self.reach(map, self.point(start), 0, start, 0);
        while let Some(Reverse(entry)) = self.open.edit(BinaryHeap::pop) {
            let (cell, at) = (entry as u32, self.point(entry as u32));
            let Visit { length, state, .. } = self.visits[cell as usize];
            if state & CLOSED != 0 {
                continue;
            }
            (self.visits[cell as usize].state, self.least) =
                (state | CLOSED, (entry >> u64::BITS) as u64);
            if ends.contains(&cell) {
                return Ok(Some(self.trace(cell)));
            }
            self.expanded += 1;
            if self.expanded.is_multiple_of(1024) {
                budget.check()?;
                self.tab.settle()?;
            }
            if cell == start {
                [(0, -1), (0, 1), (1, -1), (1, 1)]
                    .into_iter()
                    .for_each(|(axis, step)| self.run(map, at, axis, step, length, cell));
                [[-1, -1], [-1, 1], [1, -1], [1, 1]]
                    .into_iter()
                    .for_each(|step| self.slant(map, at, step, length, cell));
                continue;
            }
            let (axis, step) = ((state >> 1 & 1) as usize, (state & 1) as i32 * 2 - 1);
            self.run(map, at, axis, step, length, cell);
            for side in [-1, 1] {
                let (lines, line, place) = (&map.jumps.axes[axis], at[axis] + side, at[1 - axis]);
                if lines.is_open(line, place) && !lines.is_open(line, place - step) {
                    self.run(map, at, 1 - axis, side, length, cell);
                    self.slant(
                        map,
                        at,
                        if axis == 0 { [side, step] } else { [step, side] },
                        length,
                        cell,
                    );
                }
            }
        }
        Ok(None)
    }

    /// Runs along a row, for `axis` 0, or along a column.
    #[inline(always)]
    fn run(&mut self, map: Map, mut at: Point, axis: usize, step: i32, length: u64, parent: u32) {
        let (line, from) = (at[axis], at[1 - axis]);
        let stop = map.jumps.axes[axis].next_stop(line, from, step);
        let steps = (stop - from) * step;
        let to_ends = self
            .ends
            .iter()
            .filter(|end| end[axis] == line)
            .map(|end| (end[1 - axis] - from) * step);
        let to_end = to_ends.filter(|&to_end| 0 < to_end && to_end < steps).min();
        if let Some(steps) = to_end.or(map.jumps.axes[axis].is_open(line, stop).then_some(steps)) {
            at[1 - axis] += steps * step;
            self.reach(
                map,
                at,
                length + steps as u64 * STRAIGHT,
                parent,
                2 * axis as u32 + u32::from(step > 0),
            );
        }
    }

    /// Goes diagonally, and runs on from each cell in both of the step's directions.
    #[inline(always)]
    fn slant(
        &mut self,
        map: Map,
        [mut row, mut col]: Point,
        [down, right]: Point,
        mut length: u64,
        parent: u32,
    ) {
        let is_open = |row, col| map.jumps.axes[0].is_open(row, col);
        while is_open(row + down, col)
            & is_open(row, col + right)
            & is_open(row + down, col + right)
        {
            (row, col, length) = (row + down, col + right, length + DIAGONAL);
            if self.ends.contains(&[row, col]) {
                return self.reach(map, [row, col], length, parent, 0);
            }
            self.run(map, [row, col], 0, right, length, parent);
            self.run(map, [row, col], 1, down, length, parent);
        }
    }

    #[inline(always)]
    fn reach(&mut self, map: Map, at: Point, length: u64, parent: u32, direction: u32) {
        let cell = self.cell(at);
        let visit = &mut self.visits[cell as usize];
        if visit.state >> SEARCH_SHIFT != self.search || length < visit.length {
            *visit = Visit { length, parent, state: self.search << SEARCH_SHIFT | direction };
            let left = self.ends.iter().map(|&end| {
                let [down, right] = [0, 1].map(|axis| u64::from(at[axis].abs_diff(end[axis])));
                let direct = down.max(right) * STRAIGHT + down.min(right) * (DIAGONAL - STRAIGHT);
                direct.max(map.landmarks.map_or(0, |it| it.least_distance(cell, self.cell(end))))
            });
            // Of equal totals, the one that is nearer its end comes first.
            let left = left.min().unwrap_or(0);
            let tie = left >> u32::BITS << u32::BITS | u64::from(cell);
            let entry = u128::from(length + left) << u64::BITS | u128::from(tie);
            self.open.edit(|open| open.push(Reverse(entry)));
        }
    }

    /// From each jump point's parent, the way is diagonal first and then straight.
    fn trace(&self, end: u32) -> Route {
        let (mut path, mut cell, mut diagonals) = (vec![end], end, 0);
        while self.visits[cell as usize].parent != cell {
            let parent = self.visits[cell as usize].parent;
            let (mut at, to) = (self.point(cell), self.point(parent));
            while at != to {
                let left = [0, 1].map(|axis| (to[axis] - at[axis]).abs());
                diagonals += u64::from(left[0] == left[1]);
                at = [0, 1].map(|axis| {
                    at[axis]
                        + (to[axis] - at[axis]).signum() * i32::from(left[axis] >= left[1 - axis])
                });
                path.push(self.cell(at));
            }
            cell = parent;
        }
        path.reverse();
        let straight = (path.len() as u64 - 1 - diagonals) * 1_000_000;
        let slanted = (diagonals as f64 * std::f64::consts::SQRT_2 * 1e6).round() as u64;
        Route { cost: Cost((straight + slanted).into()), path, broken: Vec::new() }
    }

    #[inline(always)]
    fn point(&self, cell: u32) -> Point {
        [cell / self.shape.cols, cell % self.shape.cols].map(|it| it as i32 + 1)
    }

    #[inline(always)]
    fn cell(&self, [row, col]: Point) -> u32 {
        (row - 1) as u32 * self.shape.cols + (col - 1) as u32
    }
}
