//! A* between two cells, under any consistent bound. It gives the same path as the flood.
//!
//! It goes on until every cell that could lie on a cheapest path has its true distance. Then it walks back
//! from the end, and breaks ties as the flood does: by the kind of wall, and then by the direction.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::flood::Origin;
use crate::hardware::{prefetch, zeroed_table};
use crate::limits::{Budget, Charge};
use crate::maze::Wall;
use crate::maze::shape::Shape;
use crate::{Direction, Stop};

/// A cell takes about as long as this many do in the flood.
pub(super) const FLOODED_PER_CELL: usize = 6;

#[derive(Debug)]
pub(super) struct Guided {
    shape: Shape,
    /// One more than the cost of the cheapest way so far, or zero. The top bit says that it is final.
    costs: Vec<u64>,
    reached: Vec<u32>,
    /// Each cell with its cost plus its bound.
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
    /// Those of the least sum, which need no sorting.
    due: VecDeque<u32>,
    pub expanded: usize,
    charge: Charge,
}

impl Guided {
    pub fn new(shape: Shape, budget: &Budget) -> Result<Self, Stop> {
        let charge = budget.charge(shape.cells() as usize * size_of::<u64>())?;
        let (reached, waiting, due) = Default::default();
        let costs = zeroed_table(shape.cells() as usize);
        Ok(Self { shape, costs, reached, waiting, due, expanded: 0, charge })
    }

    pub fn bytes(&self) -> usize {
        let lists = self.reached.capacity() + self.due.capacity() + 4 * self.waiting.capacity();
        size_of_val(&*self.costs) + lists * size_of::<u32>()
    }

    /// The steps of the cheapest path. `None` if there is none, or if the bound is so weak that the flood
    /// would be faster. The weights are those that a [`Rough`](super::rough::Rough) takes.
    #[inline(always)]
    pub fn steps(
        &mut self,
        sides: &[u8],
        origin: Origin,
        end: u32,
        bound: impl Fn(u32) -> u64,
        budget: &Budget,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        const DONE: u64 = 1 << 63;

        self.reached.drain(..).for_each(|cell| self.costs[cell as usize] = 0);
        self.waiting.clear();
        self.due.clear();
        let [open, brick, adobe] = origin.weights.map(|weight| weight.unwrap_or(0) as u64);
        let weights = [0, open, brick, adobe];
        let strides = Direction::ALL.map(|side| self.shape.toward(0, side));
        let most_cells = self.costs.len() / FLOODED_PER_CELL + 64;
        let mut least = 1 + bound(origin.start);
        self.costs[origin.start as usize] = 1;
        self.reached.push(origin.start);
        self.due.push_back(origin.start);
        self.expanded = 0;
        loop {
            let cell = match self.due.pop_front() {
                Some(cell) => cell,
                None => match self.waiting.pop() {
                    Some(Reverse((sum, cell)))
                        if sum == least || self.costs[end as usize] < DONE =>
                    {
                        least = sum;
                        cell
                    }
                    _ => break,
                },
            };
            let cost = self.costs[cell as usize];
            if cost >= DONE {
                continue;
            }
            self.costs[cell as usize] |= DONE;
            self.expanded += 1;
            if self.expanded > most_cells {
                return Ok(None);
            } else if self.expanded.is_multiple_of(1 << 12) {
                budget.check()?;
                self.charge.resize(self.bytes())?;
            }
            // Which steps improve cannot be predicted, so they are all found without a branch first.
            let (mut improving, exits) = (0u32, usize::from(sides[cell as usize]));
            let step =
                |side: usize| (cell.wrapping_add(strides[side]), weights[exits >> (2 * side) & 3]);
            for side in 0..4 {
                let (next, weight) = step(side);
                let known = self.costs[(next as usize).min(self.costs.len() - 1)] & !DONE;
                improving |=
                    u32::from((weight > 0) & (known.wrapping_sub(1) >= cost + weight)) << side;
            }
            while improving != 0 {
                let (next, weight) = step(improving.trailing_zeros() as usize % 4);
                improving &= improving - 1;
                prefetch(&self.costs, next.wrapping_add(strides[0]) as usize);
                prefetch(&self.costs, next.wrapping_add(strides[1]) as usize);
                self.reached.push(next);
                self.costs[next as usize] = cost + weight;
                match cost + weight + bound(next) {
                    sum if sum == least => self.due.push_back(next),
                    sum => self.waiting.push(Reverse((sum, next))),
                }
            }
        }
        let cost = |cell: u32| self.costs[cell as usize].checked_sub(DONE);
        let (mut cell, mut steps) = (end, Vec::new());
        while cell != origin.start {
            let arrives = |&step: &Direction| {
                let (back, weight) = (
                    step.opposite(),
                    weights[Wall::on_side(sides[cell as usize], step.opposite()) as usize],
                );
                weight > 0
                    && cost(self.shape.toward(cell, back))
                        .is_some_and(|it| Some(it + weight) == cost(cell))
            };
            let kind =
                |&step: &Direction| Wall::on_side(sides[cell as usize], step.opposite()) as u8;
            let Some(step) = Direction::ALL.into_iter().filter(arrives).min_by_key(kind) else {
                return Ok(None);
            };
            cell = self.shape.toward(cell, step.opposite());
            steps.push(step);
        }
        steps.reverse();
        Ok(Some(steps))
    }
}
