//! Every cheapest route: the steps that keep to the distances, found backwards from the ends.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::Number;
use crate::limits::{Budget, Charge};
use crate::maze::search::Origin;
use crate::maze::shape::Shape;
use crate::maze::{Maze, Wall};
use crate::{Direction, Stop};

/// Every cheapest route of a query, held compactly and listed on demand.
#[derive(Clone, Debug)]
pub struct AllRoutes {
    shape: Shape,
    start: u32,
    /// For each cell, a bit for each direction in which a cheapest route goes on.
    onward: Arc<(Vec<u8>, Charge)>,
    count: Number,
}

impl AllRoutes {
    /// `distances` are one more than the true ones, and zero for a cell that is further than the `ends`.
    pub(super) fn new(
        maze: &Maze,
        origin: Origin,
        distances: &[u128],
        ends: &[u32],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (charge, mut working) = (budget.charge(distances.len())?, budget.no_charge());
        let (mut onward, mut count) = (vec![0; distances.len()], BigUint::ZERO);
        let reached =
            ends.iter().map(|&end| (distances[end as usize], end)).filter(|end| end.0 > 0);
        let mut waiting: BTreeMap<_, _> = reached.map(|end| (end, BigUint::from(1u8))).collect();
        for turn in 0.. {
            let Some(((distance, cell), ways)) = waiting.pop_last() else { break };
            if turn % 1024 == 1023 {
                budget.check()?;
                working.resize(waiting.len() * (96 + ways.bits() as usize / 8))?;
            }
            for side in Direction::ALL {
                let kind = Wall::LISTED.iter().position(|&wall| wall == maze.wall(cell, side));
                let Some(weight) = kind.and_then(|kind| origin.weights[kind]) else { continue };
                let before = maze.shape.toward(cell, side);
                if distances[before as usize] > 0 && distances[before as usize] + weight == distance
                {
                    onward[before as usize] |= 1 << side.opposite() as u8;
                    *waiting.entry((distance - weight, before)).or_default() += &ways;
                }
            }
            count = ways;
        }
        Ok(Self {
            shape: maze.shape,
            start: origin.start,
            onward: Arc::new((onward, charge)),
            count: Number::of_count(&count),
        })
    }

    /// How many there are.
    pub fn count(&self) -> &Number {
        &self.count
    }

    /// The cells of each, in order: north, south, east and west.
    pub fn paths(&self) -> impl Iterator<Item = Vec<u32>> + '_ {
        // Each cell of the path so far, with the directions that are yet to be tried from it.
        let mut trail = vec![(self.start, self.onward.0[self.start as usize])];
        std::iter::from_fn(move || {
            while let Some((cell, ways @ 1..)) = trail.last_mut() {
                let next = self.shape.toward(*cell, Direction::ALL[ways.trailing_zeros() as usize]);
                *ways &= *ways - 1;
                trail.push((next, self.onward.0[next as usize]));
            }
            let path: Vec<_> = trail.iter().map(|&(cell, _)| cell).collect();
            while trail.pop_if(|(_, ways)| *ways == 0).is_some() {}
            (!path.is_empty()).then_some(path)
        })
    }
}
