//! From a query to its route. The `pathfinder` picks a search, and [`DeadEnds`] spare it most of the cells.

mod all_routes;
mod octile;
mod pathfinder;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::search::{Atlas, Climb, DeadEnds, Flood, Jumps, Origin, SharedDeadEnds, Steps};
use super::{Cost, Maze, Query, Route, Wall};
use crate::limits::{Budget, OncePaid, locked};
use crate::{Direction, Error, Fault, Limits, Stop};
pub use all_routes::AllRoutes;
use octile::Octile;
use pathfinder::{Pathfinder, at_hand};

/// An outcome, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was proven.
    pub outcome: Outcome,
    /// The cells visited for this query, beyond those that earlier ones had visited.
    pub states: u64,
    /// The most memory that the maze and the search held.
    pub peak_bytes: u64,
    /// Every cheapest route, from [`Router::all_routes`].
    pub all: Option<AllRoutes>,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// No route is cheaper than this one.
    Solved(Route),
    /// There is no path.
    Unsolvable,
    /// A limit was reached first.
    #[non_exhaustive]
    GaveUp {
        /// Which limit.
        stop: Stop,
        /// No route is cheaper than this.
        lower_bound: Cost,
    },
}

/// Answers queries on one maze, on the caller's thread. Use one router for each thread.
///
/// A router reuses its buffers, and a query with the start and costs of the one before continues
/// that search. A query always gives the same route, whatever was asked before it.
#[derive(Debug)]
pub struct Router<'a> {
    maze: &'a Maze,
    dead_ends: Option<&'a SharedDeadEnds>,
    pathfinder: Pathfinder<'a>,
    climb: Option<Climb>,
    octile: Option<Octile>,
}

impl<'a> Router<'a> {
    /// A router that has yet to allocate anything.
    pub fn new(maze: &'a Maze) -> Self {
        let pathfinder = Pathfinder::new(maze, Some(&maze.landmarks));
        Self { dead_ends: Some(&maze.dead_ends), pathfinder, ..Self::isolated(maze) }
    }

    /// A router for timing. The routers of one maze share tables, which make later
    /// queries faster, and this one takes no part in that.
    pub fn isolated(maze: &'a Maze) -> Self {
        Self {
            maze,
            dead_ends: None,
            pathfinder: Pathfinder::new(maze, None),
            climb: None,
            octile: None,
        }
    }

    /// The maze that it answers for.
    pub fn maze(&self) -> &'a Maze {
        self.maze
    }

    /// Finds a cheapest route. The only error is a start or an end that is out of range.
    pub fn route(&mut self, query: &Query, limits: &Limits) -> Result<Report, Error> {
        self.search(query, false, limits)
    }

    /// The same, and also finds every route of that cost, to be counted or listed.
    pub fn all_routes(&mut self, query: &Query, limits: &Limits) -> Result<Report, Error> {
        self.search(query, true, limits)
    }

    /// Finds a shortest route that may step diagonally, at a cost of √2, between two open cells. The
    /// cost is rounded to six decimals. It is an error unless the maze is a map of open and solid cells.
    /// Which of several shortest routes it gives may depend on the queries before it.
    pub fn diagonal_route(&mut self, query: &Query, limits: &Limits) -> Result<Report, Error> {
        let (maze, budget) = (self.maze, &Budget::start(limits));
        let (start, ends) = query.cells(maze)?;
        let prepared = self.atlas(maze.is_water(start), budget).and_then(|atlas| {
            Ok((atlas, at_hand(&mut self.octile, || Octile::new(maze.shape, budget))?))
        });
        let (outcome, states, held) = match prepared {
            Err(Error::Stopped(stop)) => (Outcome::GaveUp { stop, lower_bound: Cost(0) }, 0, 0),
            Err(error) => return Err(error),
            Ok(_) if maze.is_solid(start) => (Outcome::Unsolvable, 0, 0),
            Ok((atlas, octile)) => {
                let outcome = match octile.route(&atlas, start, &ends, budget) {
                    Ok(route) => route.map_or(Outcome::Unsolvable, Outcome::Solved),
                    Err(stop) => Outcome::GaveUp { stop, lower_bound: octile.lower_bound() },
                };
                if self.dead_ends.is_some() {
                    atlas.note_work(octile.expanded, maze.shape, start, budget);
                }
                (outcome, octile.expanded, octile.tab.bytes())
            }
        };
        let peak_bytes = (maze.sides.len() + maze.solid.len() + held) as u64;
        Ok(Report { outcome, states, peak_bytes, all: None })
    }

    fn atlas(&self, is_water: bool, budget: &Budget) -> Result<Arc<Atlas>, Error> {
        budget.check()?;
        let (maze, mut own) = (self.maze, None);
        let mut shared = self.dead_ends.map(|_| locked(&maze.atlases[usize::from(is_water)]));
        let atlas = shared.as_deref_mut().unwrap_or(&mut own);
        if let Some(atlas) = atlas {
            return Ok(Arc::clone(atlas));
        }
        let is_as_on_map = |(cell, side)| {
            maze.wall(cell, side)
                == if maze.is_open_on_map(cell, side) { Wall::None } else { Wall::Carbon }
        };
        if !maze.shape.inner_sides().all(is_as_on_map) {
            return Err(Fault::new(
                "diagonal steps need a map of open and solid cells, and this maze has walls",
            )
            .into());
        }
        let is_open = |cell| !maze.is_solid(cell) && maze.is_water(cell) == is_water;
        let jumps = Jumps::new(maze.shape, is_open, budget)?;
        Ok(Arc::clone(atlas.insert(Arc::new(Atlas { jumps, landmarks: OncePaid::default() }))))
    }

    fn search(&mut self, query: &Query, wants_all: bool, limits: &Limits) -> Result<Report, Error> {
        let (maze, budget) = (self.maze, &Budget::start(limits));
        let (start, ends) = query.cells(maze)?;
        let weights = Wall::LISTED.map(|wall| query.step_through(wall));
        let (origin, mut all) = (Origin { start, weights, is_core: false }, None);
        self.pathfinder.visited = 0;
        let mut outcome = match self.steps(origin, &ends, budget) {
            Ok(steps) => steps
                .and_then(|steps| maze.route_of(query, start, &steps))
                .map_or(Outcome::Unsolvable, Outcome::Solved),
            Err(stop) => {
                let flood = self.pathfinder.flood.as_ref().filter(|flood| flood.serves(origin));
                let lower_bound = Cost(flood.map_or(0, |flood| flood.lower_bound(&ends)));
                Outcome::GaveUp { stop, lower_bound }
            }
        };
        let (states, mut held) = (self.pathfinder.visited as u64, self.pathfinder.bytes());
        if let (Outcome::Solved(route), true) = (&outcome, wants_all) {
            match self.count(origin, &ends, &mut held, budget) {
                Ok(routes) => all = Some(routes),
                Err(stop) => outcome = Outcome::GaveUp { stop, lower_bound: route.cost },
            }
        }
        self.dead_ends.inspect(|shared| shared.found.pay(states));
        let peak_bytes = (maze.sides.len() + maze.solid.len() + held) as u64;
        Ok(Report { outcome, states, peak_bytes, all })
    }

    fn count(
        &self,
        origin: Origin,
        ends: &[u32],
        held: &mut usize,
        budget: &Budget,
    ) -> Result<AllRoutes, Stop> {
        let mut flood = Flood::new(self.maze.shape, self.pathfinder.level, budget)?;
        flood.note_distances()?;
        flood.restart(origin);
        flood.run(&self.maze.sides, ends, usize::MAX, budget)?;
        *held += flood.tab.bytes();
        AllRoutes::new(self.maze, origin, &flood.distances, ends, budget)
    }

    /// The steps of a cheapest path, which may still lead through a wall that is never broken.
    fn steps(&mut self, origin: Origin, ends: &[u32], budget: &Budget) -> Result<Steps, Stop> {
        budget.check()?;
        let (maze, own) = (self.maze, SharedDeadEnds::default());
        if maze.is_solid(origin.start) || ends.iter().all(|&end| maze.is_solid(end)) {
            return Ok(None);
        }
        if let (&[end], false) = (ends, self.pathfinder.continues(origin)) {
            let shared = self.dead_ends.unwrap_or(&own);
            shared.foresee(maze.shape, &maze.sides, [origin.start, end]);
            if let Some(dead_ends) = shared.get(maze.shape, &maze.sides, budget) {
                return self.steps_by_core(dead_ends, origin, end, budget);
            }
        }
        self.pathfinder.steps(&maze.sides, origin, ends, budget)
    }

    fn steps_by_core(
        &mut self,
        dead_ends: &DeadEnds,
        origin: Origin,
        end: u32,
        budget: &Budget,
    ) -> Result<Steps, Stop> {
        let climb = at_hand(&mut self.climb, || Climb::new(self.maze.shape, budget))?;
        let [(start, mut steps), (end, from_end)] = climb.climb(dead_ends, [origin.start, end]);
        self.pathfinder.visited += steps.len() + from_end.len();
        if start != end {
            let origin = Origin { start, is_core: true, ..origin };
            let Some(between) = self.pathfinder.steps(&dead_ends.core, origin, &[end], budget)?
            else {
                return Ok(None);
            };
            steps.extend(between);
        }
        steps.extend(from_end.into_iter().rev().map(Direction::opposite));
        Ok(Some(steps))
    }
}
