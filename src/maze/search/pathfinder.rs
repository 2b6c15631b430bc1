//! Chooses how to find a cheapest path. Every way gives the same one.
//!
//! - The `flood` needs no preparation, and goes on from where it was for the next end.
//! - If its fronts turn out thin, a flood from the end with `rough` weights guides an exact search.
//! - Once many queries have had the same costs, `landmarks` guide that search.

use fearless_simd::Level;

use super::flood::{Flood, Origin};
use super::guided::Guided;
use super::landmarks::{Landmarks, SharedLandmarks};
use super::rough::Rough;
use crate::hardware::dispatch;
use crate::limits::{Budget, if_memory_allows};
use crate::maze::Maze;
use crate::{Direction, Stop};

/// The cells after which a flood is judged, and the fewest to a distance that keep its vectors busy.
const TRIAL_CELLS: usize = if cfg!(test) { 8 } else { 1 << 12 };
const LEAST_FRONT: usize = 14;

/// `None` if there is no path.
pub(super) type Steps = Option<Vec<Direction>>;

/// Its buffers are made at first need.
#[derive(Debug)]
pub(super) struct Pathfinder<'a> {
    maze: &'a Maze,
    landmarks: Option<&'a SharedLandmarks>,
    pub level: Level,
    pub flood: Option<Flood>,
    rough_flood: Option<Flood>,
    guided: Option<Guided>,
    /// The last search that landmarks have guided.
    last_guided: Option<Origin>,
    /// The cells of all the searches since it was last set to zero.
    pub visited: usize,
}

impl<'a> Pathfinder<'a> {
    pub fn new(maze: &'a Maze, landmarks: Option<&'a SharedLandmarks>) -> Self {
        let (flood, rough_flood, guided, last_guided) = Default::default();
        Self {
            maze,
            landmarks,
            level: Level::new(),
            flood,
            rough_flood,
            guided,
            last_guided,
            visited: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        let floods = self.flood.iter().chain(&self.rough_flood).map(Flood::bytes);
        floods.chain(self.guided.iter().map(Guided::bytes)).sum()
    }

    /// Whether its flood can go on from where it was.
    pub fn continues(&self, origin: Origin) -> bool {
        self.flood.as_ref().is_some_and(|flood| flood.serves(origin))
    }

    /// The way to the nearest of the `ends`, by these `sides`: the maze's own, or those of its core.
    pub fn steps(
        &mut self,
        sides: &[u8],
        origin: Origin,
        ends: &[u32],
        budget: &Budget,
    ) -> Result<Steps, Stop> {
        let (&[end], false) = (ends, self.continues(origin)) else {
            return self.flood(sides, origin, ends, usize::MAX, budget).map(Option::flatten);
        };
        let landmarks = self.landmarks.and_then(|shared| shared.get(origin.weights));
        // Many ends of one start are cheaper by one flood.
        if let Some(landmarks) =
            landmarks.filter(|_| self.last_guided.replace(origin) != Some(origin))
        {
            let guided = self.by_landmarks(&landmarks, sides, origin, end, budget);
            if let Some(steps) = if_memory_allows(guided)? {
                return Ok(steps);
            }
        }
        let before = self.visited;
        let mut found = self.flood(sides, origin, ends, TRIAL_CELLS, budget)?;
        if found.is_none() && self.flood.as_ref().is_some_and(|it| it.mean_front() < LEAST_FRONT) {
            found = if_memory_allows(self.by_rough_flood(sides, origin, end, budget))?;
        }
        if found.is_none() {
            found = self.flood(sides, origin, ends, usize::MAX, budget)?;
        }
        if let Some(shared) = self.landmarks {
            let Maze { shape, sides, .. } = self.maze;
            shared.note_query(origin, self.visited - before, *shape, sides, self.level, budget);
        }
        Ok(found.flatten())
    }

    /// This and the next two give `None` if they have not found out.
    fn flood(
        &mut self,
        sides: &[u8],
        origin: Origin,
        ends: &[u32],
        most_cells: usize,
        budget: &Budget,
    ) -> Result<Option<Steps>, Stop> {
        let flood = at_hand(&mut self.flood, || Flood::new(self.maze.shape, budget))?;
        // A search that has passed several ends no longer knows which came first.
        if !flood.serves(origin) || ends.len() > 1 {
            flood.restart(origin);
        }
        let before = flood.settled;
        let reached = flood.run(self.level, sides, ends, most_cells, budget);
        self.visited += flood.settled - before;
        Ok(reached?.map(|end| end.map(|end| flood.steps_to(end))))
    }

    fn by_landmarks(
        &mut self,
        landmarks: &Landmarks,
        sides: &[u8],
        origin: Origin,
        end: u32,
        budget: &Budget,
    ) -> Result<Option<Steps>, Stop> {
        match [origin.start, end].map(|cell| landmarks.reaches(cell)) {
            [true, true] => {}
            [false, false] => return Ok(None),
            _ => return Ok(Some(None)),
        }
        let guided = at_hand(&mut self.guided, || Guided::new(self.maze.shape, budget))?;
        let steps = dispatch!(self.level, simd => guided.steps(sides, origin, end, landmarks.bound(simd, end), budget));
        landmarks.note_use(guided.expanded);
        self.visited += guided.expanded;
        Ok(steps?.map(Some))
    }

    fn by_rough_flood(
        &mut self,
        sides: &[u8],
        origin: Origin,
        end: u32,
        budget: &Budget,
    ) -> Result<Option<Steps>, Stop> {
        let Some(rough) = Rough::of(origin.weights).filter(|it| !it.is_exact(origin.weights))
        else {
            return Ok(None);
        };
        let shape = self.maze.shape;
        let guided = at_hand(&mut self.guided, || Guided::new(shape, budget))?;
        let flood = at_hand(&mut self.rough_flood, || Flood::new(shape, budget))?;
        flood.note_rough_distances()?;
        flood.restart(Origin { start: end, weights: rough.weights, ..origin });
        let run = flood.run(self.level, sides, &[origin.start], usize::MAX, budget);
        self.visited += flood.settled;
        run?;
        // No cell that the flood has left out is nearer than the start.
        let Some(farthest) = flood.rough_distance(origin.start) else { return Ok(Some(None)) };
        let bound = |cell| u64::from(flood.rough_distance(cell).unwrap_or(farthest)) * rough.unit;
        let steps = guided.steps(sides, origin, end, bound, budget);
        self.visited += guided.expanded;
        Ok(steps?.map(Some))
    }
}

fn at_hand<T>(
    buffer: &mut Option<T>,
    new: impl FnOnce() -> Result<T, Stop>,
) -> Result<&mut T, Stop> {
    match buffer {
        Some(made) => Ok(made),
        empty => Ok(empty.insert(new()?)),
    }
}
