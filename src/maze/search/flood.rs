//! Dijkstra's algorithm without a heap, one distance at a time.
//!
//! There are three weights, and a queue for each stays sorted by itself. All the steps that arrive
//! at the least distance are taken together: one loop without branches settles their cells, and
//! vector code sorts those cells' own steps into the queues.
//!
//! Of two steps that reach a cell at once, the earlier wall kind wins, and then the earlier
//! direction. So a path depends on neither the order of the cells nor the instruction set.

use fearless_simd::{Level, prelude::*};

use super::queue::Queue;
use crate::hardware::{dispatch, gather_bytes};
use crate::limits::{Budget, ChargedVec, Tab};
use crate::maze::Wall;
use crate::maze::shape::Shape;
use crate::{Direction, Stop};

/// The mark of a settled cell. Its low bits are the direction of the step that settled it.
const SETTLED: u8 = 0b100;
/// With fewer cells at one distance than this, vectors would be mostly empty.
const WIDE_FRONT: usize = 8;
/// Once one cell in this many is settled, wiping all the marks beats keeping a list of them.
const LOG_SHARE: usize = 32;
/// Tests check often, so that they can stop a search of a small maze anywhere.
const CELLS_BETWEEN_CHECKS: usize = if cfg!(test) { 4 } else { 1 << 16 };

/// All that determines a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub start: u32,
    /// A step through no wall, brick and adobe, if it is possible.
    pub weights: [Option<u128>; 3],
    /// Whether it runs on the maze without its dead ends.
    pub is_core: bool,
}

#[derive(Debug)]
pub struct Flood {
    shape: Shape,
    level: Level,
    origin: Option<Origin>,
    marks: ChargedVec<u8>,
    queues: [Queue; 3],
    /// The steps that settled a cell at the current distance, and then those cells' open sides.
    front: ChargedVec<u32>,
    exits: ChargedVec<u32>,
    /// The steps that settled the first cells.
    log: ChargedVec<u32>,
    /// If it is not empty: one more than the distance of each settled cell.
    pub distances: ChargedVec<u128>,
    /// If it is not empty: the same distances themselves, as far as they fit.
    rough_distances: ChargedVec<u32>,
    pub settled: usize,
    /// How many distances have had their turn.
    fronts: usize,
    pub tab: Tab,
}

impl Flood {
    pub fn new(shape: Shape, level: Level, budget: &Budget) -> Result<Self, Stop> {
        let tab = Tab::new(budget);
        Ok(Self {
            shape,
            level,
            origin: None,
            marks: tab.zeros(shape.cells() as usize)?,
            queues: [&tab; 3].map(Queue::new),
            front: tab.empty(),
            exits: tab.empty(),
            log: tab.empty(),
            distances: tab.empty(),
            rough_distances: tab.empty(),
            settled: 0,
            fronts: 0,
            tab,
        })
    }

    pub fn serves(&self, origin: Origin) -> bool {
        self.origin == Some(origin)
    }

    /// No cell that is still to be settled is nearer than this.
    pub fn distance(&self) -> u128 {
        self.queues[0].nearest().min(self.queues[1].nearest()).min(self.queues[2].nearest())
    }

    /// No way to the `ends` is cheaper than this. The distance says nothing of a cell that is settled.
    pub fn lower_bound(&self, ends: &[u32]) -> u128 {
        if self.verdict(ends).is_some() { 0 } else { self.distance() }
    }

    /// The first of the `ends` that is reached, or that none can be, once that is known.
    #[inline(always)]
    fn verdict(&self, ends: &[u32]) -> Option<Option<u32>> {
        let settled = ends.iter().copied().find(|&end| self.marks[end as usize] != 0);
        (settled.is_some() || self.distance() == u128::MAX).then_some(settled)
    }

    /// Makes its one search note its distances.
    pub fn note_distances(&mut self) -> Result<(), Stop> {
        self.tab.zeros(self.marks.len()).map(|zeros| self.distances = zeros)
    }

    /// Makes its searches note their distances in 32 bits.
    pub fn note_rough_distances(&mut self) -> Result<(), Stop> {
        self.tab.zeros(self.marks.len()).map(|zeros| self.rough_distances = zeros)
    }

    /// `None` if the cell is not settled.
    #[inline(always)]
    pub fn rough_distance(&self, cell: u32) -> Option<u32> {
        (self.marks[cell as usize] != 0).then_some(self.rough_distances[cell as usize])
    }

    /// The cells that it has settled at each distance.
    pub fn mean_front(&self) -> usize {
        self.settled / self.fronts.max(1)
    }

    pub fn restart(&mut self, origin: Origin) {
        if self.log.len() == self.settled {
            self.log.iter().for_each(|&step| self.marks[step as usize >> 2] = 0);
        } else {
            self.marks.fill(0);
        }
        self.log.clear();
        self.queues.iter_mut().for_each(Queue::clear);
        self.queues[0].room(1)[0] = origin.start << 2;
        self.queues[0].commit(0, 1);
        (self.origin, self.settled, self.fronts) = (Some(origin), 0, 0);
    }

    /// Searches on until one of the `ends` is settled, or it is known that none ever will be. `None` if it
    /// has settled `most_cells` before that.
    pub fn run(
        &mut self,
        sides: &[u8],
        ends: &[u32],
        most_cells: usize,
        budget: &Budget,
    ) -> Result<Option<Option<u32>>, Stop> {
        loop {
            let pause = most_cells.min(self.settled + CELLS_BETWEEN_CHECKS);
            let reached = dispatch!(self.level, simd => self.stint(simd, sides, ends, pause));
            if reached.is_some() || self.settled >= most_cells {
                return Ok(reached);
            }
            budget.check()?;
            self.tab.settle()?;
        }
    }

    /// The steps from the start to a settled cell.
    pub fn steps_to(&self, mut cell: u32) -> Vec<Direction> {
        let mut steps = Vec::new();
        while self.origin.is_some_and(|origin| origin.start != cell) {
            let step = Direction::ALL[usize::from(self.marks[cell as usize] & 3)];
            cell = self.shape.toward(cell, step.opposite());
            steps.push(step);
        }
        steps.reverse();
        steps
    }

    #[inline(always)]
    fn stint<S: Simd>(
        &mut self,
        simd: S,
        sides: &[u8],
        ends: &[u32],
        pause: usize,
    ) -> Option<Option<u32>> {
        let weights = self.origin?.weights;
        while self.settled < pause && self.verdict(ends).is_none() {
            let distance = self.distance();
            let len = self.settle(distance);
            if !self.distances.is_empty() {
                self.front[..len]
                    .iter()
                    .for_each(|&step| self.distances[step as usize >> 2] = distance + 1);
            }
            if !self.rough_distances.is_empty() {
                let (distances, distance) =
                    (&mut self.rough_distances[..], distance.try_into().unwrap_or(u32::MAX));
                self.front[..len].iter().for_each(|&step| distances[step as usize >> 2] = distance);
            }
            self.fronts += 1;
            let added = if len < WIDE_FRONT || distance == 0 {
                self.spread_plain(sides, len)
            } else {
                self.spread(simd, sides, len)
            };
            for (kind, queue) in self.queues.iter_mut().enumerate() {
                weights[kind].inspect(|weight| queue.commit(distance + weight, added[kind]));
            }
        }
        self.verdict(ends)
    }

    /// Settles the cells at `distance`, and returns how many there are in `front`.
    #[inline(always)]
    fn settle(&mut self, distance: u128) -> usize {
        let mut len = 0;
        for queue in &mut self.queues {
            let steps = queue.take(distance);
            if self.front.len() < len + steps.len() + 16 {
                self.front.edit(|front| front.resize(2 * (len + steps.len()) + 16, 0));
            }
            let (marks, front) = (&mut self.marks[..], &mut self.front[..]);
            for &step in steps {
                let mark = &mut marks[step as usize >> 2];
                let is_new = *mark == 0;
                *mark = std::hint::select_unpredictable(is_new, SETTLED | step as u8 & 3, *mark);
                front[len] = step;
                len += usize::from(is_new);
            }
        }
        if self.settled < self.marks.len() / LOG_SHARE {
            self.log.edit(|log| log.extend(&self.front[..len]));
        }
        self.settled += len;
        len
    }

    /// Writes the front's steps into the queues' room, and returns how many each has.
    #[inline(always)]
    fn spread_plain(&mut self, sides: &[u8], len: usize) -> [usize; 3] {
        let [open, brick, adobe] = &mut self.queues;
        let (rooms, mut added) =
            ([open.room(4 * len), brick.room(4 * len), adobe.room(4 * len)], [0; 3]);
        for side in Direction::ALL {
            for &step in &self.front[..len] {
                let wall = Wall::on_side(sides[step as usize >> 2], side) as usize;
                let next = self.shape.toward(step >> 2, side);
                if wall > 0 && self.marks[next as usize] == 0 {
                    rooms[wall - 1][added[wall - 1]] = next << 2 | side as u32;
                    added[wall - 1] += 1;
                }
            }
        }
        added
    }

    /// The same, but it looks at no marks, and leaves out only the steps that lead straight back.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S, sides: &[u8], len: usize) -> [usize; 3] {
        let lanes = S::u32s::LEN;
        self.exits.edit(|exits| exits.resize(self.front.len(), 0));
        let (front, exits) = (&self.front[..len.next_multiple_of(lanes)], &mut self.exits[..]);
        for (steps, exits) in front.chunks_exact(lanes).zip(exits.chunks_exact_mut(lanes)) {
            let steps = S::u32s::from_slice(simd, steps);
            let back = S::u32s::splat(simd, Wall::BITS.into()) << ((steps & 3 ^ 1) << 1);
            (gather_bytes(simd, sides, steps >> 2) & !back).store_slice(exits);
        }
        exits[len..front.len()].fill(0);
        let mut added = [0; 3];
        for (kind, queue) in self.queues.iter_mut().enumerate() {
            let (room, mut count) = (queue.room(4 * len), 0);
            for side in Direction::ALL {
                let onward = side.step(self.shape.cols) << 2 | side as u32;
                for (steps, exits) in front.chunks_exact(lanes).zip(exits.chunks_exact(lanes)) {
                    let walls = S::u32s::from_slice(simd, exits) >> Wall::shift(side)
                        & u32::from(Wall::BITS);
                    let chosen = walls.simd_eq(Wall::LISTED[kind] as u32);
                    let next = (S::u32s::from_slice(simd, steps) & !3) + onward;
                    next.compress(chosen).store_slice(&mut room[count..][..lanes]);
                    count += chosen.to_bitmask().count_ones() as usize;
                }
            }
            added[kind] = count;
        }
        added
    }
}
