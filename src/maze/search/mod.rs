//! From a query to its route. `flood` is the search, and `dead_ends` spares it most of the cells.

mod flood;
mod queue;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use super::dead_ends::{Climb, DeadEnds, SharedDeadEnds};
use super::{Cost, Maze, Query, Route, Wall};
use crate::limits::Budget;
use crate::{Direction, Error, Limits, Stop};
use flood::{Flood, Origin};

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
    level: Level,
    flood: Option<Flood>,
    climb: Option<Climb>,
    visited: u64,
}

impl<'a> Router<'a> {
    /// A router that has yet to allocate anything.
    pub fn new(maze: &'a Maze) -> Self {
        Self { dead_ends: Some(&maze.dead_ends), ..Self::isolated(maze) }
    }

    /// A router for timing. The routers of one maze share a contraction of it, which makes later
    /// queries faster, and this one takes no part in that.
    pub fn isolated(maze: &'a Maze) -> Self {
        Self { maze, dead_ends: None, level: Level::new(), flood: None, climb: None, visited: 0 }
    }

    /// The maze that it answers for.
    pub fn maze(&self) -> &'a Maze {
        self.maze
    }

    /// Finds a cheapest route. The only error is a start or an end that is out of range.
    pub fn route(&mut self, query: &Query, limits: &Limits) -> Result<Report, Error> {
        let (maze, budget) = (self.maze, Budget::start(limits));
        let start = query.start.cell(maze.shape, "the start")?;
        let end = query.end.cell(maze.shape, "the end")?;
        let weights = Wall::LISTED.map(|wall| query.step_through(wall));
        let origin = Origin { start, weights, is_core: false };
        self.visited = 0;
        let outcome = match self.steps(origin, end, &budget) {
            Ok(steps) => steps
                .and_then(|steps| maze.route_of(query, start, &steps))
                .map_or(Outcome::Unsolvable, Outcome::Solved),
            Err(stop) => {
                let flood = self.flood.as_ref().filter(|flood| flood.serves(origin));
                let lower_bound = Cost(flood.map_or(0, |flood| flood.lower_bound(end)));
                Outcome::GaveUp { stop, lower_bound }
            }
        };
        self.dead_ends.inspect(|shared| shared.note_work(self.visited));
        let held =
            maze.sides.len() + maze.solid.len() + self.flood.as_ref().map_or(0, Flood::bytes);
        Ok(Report { outcome, states: self.visited, peak_bytes: held as u64 })
    }

    /// The steps of a cheapest path, which may still lead through a wall that is never broken.
    fn steps(
        &mut self,
        origin: Origin,
        end: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        budget.check()?;
        let maze = self.maze;
        if maze.is_solid(origin.start) || maze.is_solid(end) {
            return Ok(None);
        }
        let continues = self.flood.as_ref().is_some_and(|flood| flood.serves(origin));
        match self
            .dead_ends
            .filter(|_| !continues)
            .and_then(|shared| shared.get(maze.shape, &maze.sides, budget))
        {
            Some(dead_ends) => self.steps_by_core(dead_ends, origin, end, budget),
            None => self.flood(&maze.sides, origin, end, budget),
        }
    }

    fn steps_by_core(
        &mut self,
        dead_ends: &DeadEnds,
        origin: Origin,
        end: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let climb = match &mut self.climb {
            Some(climb) => climb,
            empty => empty.insert(Climb::new(self.maze.shape, budget)?),
        };
        let [(start, mut steps), (end, from_end)] = climb.climb(dead_ends, [origin.start, end]);
        self.visited += (steps.len() + from_end.len()) as u64;
        if start != end {
            let origin = Origin { start, is_core: true, ..origin };
            let Some(between) = self.flood(&dead_ends.core, origin, end, budget)? else {
                return Ok(None);
            };
            steps.extend(between);
        }
        steps.extend(from_end.into_iter().rev().map(Direction::opposite));
        Ok(Some(steps))
    }

    fn flood(
        &mut self,
        sides: &[u8],
        origin: Origin,
        end: u32,
        budget: &Budget,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        let flood = match &mut self.flood {
            Some(flood) => flood,
            empty => empty.insert(Flood::new(self.maze.shape, budget)?),
        };
        if !flood.serves(origin) {
            flood.restart(origin);
        }
        let before = flood.settled;
        let is_reached = flood.run(self.level, sides, end, budget);
        self.visited += (flood.settled - before) as u64;
        Ok(is_reached?.then(|| flood.steps_to(end)))
    }
}
