//! A path through a maze, and what it costs.

use super::{Cost, Maze, Query, Wall};
use crate::{Direction, Error, Fault};

/// A way through a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// One for each step, and the costs of the walls that it breaks.
    pub cost: Cost,
    /// The cells, with both ends.
    pub path: Vec<u32>,
    /// The walls that it breaks, in order.
    pub broken: Vec<Breach>,
}

/// A wall that a route breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The cell before it.
    pub from: u32,
    /// The cell after it.
    pub to: u32,
    /// Brick or adobe.
    pub wall: Wall,
}

impl Maze {
    /// The route along these cells. It is an error, which says why, if that is no legal path
    /// between the query's ends.
    pub(crate) fn follow(&self, query: &Query, path: &[u64]) -> Result<Route, Error> {
        let (start, ends) = query.cells(self)?;
        let is_end = |last: &u64| ends.iter().any(|&end| u64::from(end) == *last);
        if path.first() != Some(&start.into())
            || !path.last().is_some_and(is_end)
            || self.is_solid(start)
        {
            let end = if let [end] = ends[..] { format!("cell {end}") } else { "a goal".into() };
            return Err(
                Fault::new(format!("the path does not lead from cell {start} to {end}")).into()
            );
        }
        let step = |pair: &[u64]| {
            let (low, side) = self.shape.pair(pair[0], pair[1])?;
            let wall = self.wall(low, side);
            let closed = || {
                Fault::new(format!(
                    "the {wall} wall between cells {} and {} cannot be broken",
                    pair[0], pair[1]
                ))
            };
            query.step_through(wall).ok_or_else(closed)?;
            Ok(if pair[0] == u64::from(low) { side } else { side.opposite() })
        };
        let steps = path.windows(2).map(step).collect::<Result<Vec<_>, Error>>()?;
        Ok(self.route_of(query, start, &steps).ok_or_else(|| Fault::new("the path is blocked"))?)
    }

    /// `None` if a step leads through a wall that is never broken.
    pub(super) fn route_of(&self, query: &Query, start: u32, steps: &[Direction]) -> Option<Route> {
        let mut path = Vec::with_capacity(steps.len() + 1);
        let (mut from, mut cost, mut broken) = (start, 0, Vec::new());
        for &side in steps {
            let (to, wall) = (self.shape.toward(from, side), self.wall(from, side));
            cost += query.step_through(wall)?;
            if wall != Wall::None {
                broken.push(Breach { from, to, wall });
            }
            path.push(std::mem::replace(&mut from, to));
        }
        path.push(from);
        Some(Route { cost: Cost(cost), path, broken })
    }
}
