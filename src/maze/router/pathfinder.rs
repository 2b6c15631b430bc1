//! Chooses how to find a cheapest path. Every way gives the same one.
//!
//! - The `flood` needs no preparation, and goes on from where it was for the next end.
//! - If its fronts turn out thin, a search from `both_ends` takes over.
//! - Once many queries have had the same costs, `landmarks` guide that search.

use fearless_simd::Level;

use crate::Stop;
use crate::limits::{Budget, if_memory_allows};
use crate::maze::Maze;
use crate::maze::search::{
    BothEnds, Flood, Label, Landmarks, Origin, Potential, SharedLandmarks, Steps, Task, Terrain,
    first_key,
};
use crate::maze::shape::Shape;

/// The cells after which a flood is judged, and the fewest to a distance that keep its vectors busy.
const TRIAL_CELLS: usize = if cfg!(test) { 8 } else { 1 << 10 };
const LEAST_FRONT: usize = 8;
/// A wider wave expands more cells twice, and a narrower one has too few cells. It takes this part of the
/// distance that the trial has reached, or with landmarks, of the bound on the whole way.
const WAVES_PER_TRIAL: u64 = 8;
const WAVES_PER_BOUND: u64 = 1024;

/// Its buffers are made at first need.
#[derive(Debug)]
pub(super) struct Pathfinder<'a> {
    maze: &'a Maze,
    landmarks: Option<&'a SharedLandmarks>,
    pub level: Level,
    pub flood: Option<Flood>,
    /// For costs that fit in 32 bits, and for the others.
    narrow: Option<BothEnds<u32>>,
    wide: Option<BothEnds<u64>>,
    /// The last search that landmarks have guided.
    last_guided: Option<Origin>,
    /// The cells of all the searches since it was last set to zero.
    pub visited: usize,
}

impl<'a> Pathfinder<'a> {
    pub fn new(maze: &'a Maze, landmarks: Option<&'a SharedLandmarks>) -> Self {
        let (flood, narrow, wide, last_guided) = Default::default();
        Self { maze, landmarks, level: Level::new(), flood, narrow, wide, last_guided, visited: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.flood.as_ref().map_or(0, |it| it.tab.bytes())
            + self.narrow.as_ref().map_or(0, |it| it.tab.bytes())
            + self.wide.as_ref().map_or(0, |it| it.tab.bytes())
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
        let terrain = Terrain::new(self.maze.shape, sides, origin.weights, self.level);
        let (&[end], Some(terrain), false) = (ends, &terrain, self.continues(origin)) else {
            return self.flood(sides, origin, ends, usize::MAX, budget).map(Option::flatten);
        };
        let landmarks = self.landmarks.and_then(|shared| shared.get(origin.weights));
        // Many ends of one start are cheaper by one flood.
        if let Some(landmarks) =
            landmarks.filter(|_| self.last_guided.replace(origin) != Some(origin))
        {
            let guided = self.by_landmarks(&landmarks, terrain, [origin.start, end], budget);
            if let Some(steps) = if_memory_allows(guided)? {
                return Ok(steps);
            }
        }
        let before = self.visited;
        let mut found = self.flood(sides, origin, ends, TRIAL_CELLS, budget)?;
        let thin_flood = self.flood.as_ref().filter(|flood| flood.mean_front() < LEAST_FRONT);
        if let (None, Some(flood)) = (&found, thin_flood) {
            let width = (flood.distance() / terrain.unit) as u64 / WAVES_PER_TRIAL;
            let none: Potential = &|_, _| ();
            let ends = [(origin.start, none), (end, none)];
            let task = Task { terrain, ends, width, budget };
            found = if_memory_allows(self.by_both_ends(task))?;
        }
        if found.is_none() {
            found = self.flood(sides, origin, ends, usize::MAX, budget)?;
        }
        if let Some(shared) = self.landmarks {
            let whole = Terrain { sides: &self.maze.sides, ..*terrain };
            shared.note_query(origin, self.visited - before, &whole, budget);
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
        let flood = at_hand(&mut self.flood, || Flood::new(self.maze.shape, self.level, budget))?;
        // A search that has passed several ends no longer knows which came first.
        if !flood.serves(origin) || ends.len() > 1 {
            flood.restart(origin);
        }
        let before = flood.settled;
        let reached = flood.run(sides, ends, most_cells, budget);
        self.visited += flood.settled - before;
        Ok(reached?.map(|end| end.map(|end| flood.steps_to(end))))
    }

    fn by_landmarks(
        &mut self,
        landmarks: &Landmarks,
        terrain: &Terrain,
        [start, end]: [u32; 2],
        budget: &Budget,
    ) -> Result<Option<Steps>, Stop> {
        match [start, end].map(|cell| landmarks.reaches(cell)) {
            [true, true] => {}
            [false, false] => return Ok(None),
            _ => return Ok(Some(None)),
        }
        let level = self.level;
        let forward: Potential =
            &|steps, keys| landmarks.add_potentials(level, [start, end], steps, keys);
        let backward: Potential =
            &|steps, keys| landmarks.add_potentials(level, [end, start], steps, keys);
        let ends = [(start, forward), (end, backward)];
        let width = first_key(start, forward) / WAVES_PER_BOUND;
        let before = self.visited;
        let steps = self.by_both_ends(Task { terrain, ends, width, budget });
        landmarks.note_use(self.visited - before);
        steps
    }

    fn by_both_ends(&mut self, task: Task) -> Result<Option<Steps>, Stop> {
        let Shape { rows, cols } = self.maze.shape;
        let across = u64::from(rows + cols) * task.terrain.dearest_step();
        if across < u32::MAX.into()
            && let Some(steps) = run(&mut self.narrow, task, &mut self.visited)?
        {
            return Ok(Some(steps));
        }
        run(&mut self.wide, task, &mut self.visited)
    }
}

fn run<L: Label>(
    search: &mut Option<BothEnds<L>>,
    task: Task,
    visited: &mut usize,
) -> Result<Option<Steps>, Stop> {
    let search = at_hand(search, || BothEnds::new(task.terrain.shape, task.budget))?;
    let steps = search.steps(task);
    *visited += search.expanded();
    steps
}

/// The buffer, which is made now unless it has been.
pub(super) fn at_hand<T>(
    buffer: &mut Option<T>,
    new: impl FnOnce() -> Result<T, Stop>,
) -> Result<&mut T, Stop> {
    match buffer {
        Some(made) => Ok(made),
        empty => Ok(empty.insert(new()?)),
    }
}
