//! Landmarks for the costs that a maze is asked about again and again (Goldberg and Harrelson, 2005).
//!
//! Two cells are at least as far apart as their distances to a landmark differ.

use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use fearless_simd::{Level, prelude::*, u16x32};

use super::flood::{Flood, Origin};
use super::rough::Rough;
use super::terrain::Terrain;
use crate::Stop;
use crate::hardware::{dispatch, prefetch, zeroed_table};
use crate::limits::{Budget, Charge, OncePaid, locked};
use crate::maze::shape::Shape;

/// A cell's distances fill a cache line.
const COUNT: usize = 32;
/// They are placed once the queries of one cost have flooded every cell this many times. That is more than
/// they take, so a run that ends just then has lost less than it had spent.
const FEE: u64 = if cfg!(test) { 1 } else { 96 };

/// A cell of a search that they guide takes about as long as this many do in the flood.
const FLOODED_PER_CELL: usize = 8;
/// They start as if they had spared so many queries, so that a few slow ones do not put them out of use.
const QUERIES_OF_CREDIT: i64 = 8;

/// The landmarks of a maze, for the costs that were last asked about.
#[derive(Debug, Default)]
pub struct SharedLandmarks(Mutex<Arc<Ledger>>);

#[derive(Debug, Default)]
struct Ledger {
    weights: [Option<u128>; 3],
    queries: AtomicU64,
    placing: OncePaid<Placing>,
    placed: OnceLock<Arc<Landmarks>>,
}

/// Landmarks that are paid for. Each query that ends meanwhile takes on some of them, so nobody waits.
#[derive(Debug)]
struct Placing {
    /// They are for the cells that can be reached from here.
    origin: Origin,
    usual_cells: i64,
    next: AtomicUsize,
    /// Each landmark that is done, with its entry for each cell.
    columns: Mutex<Vec<(usize, Vec<u16>, Charge)>>,
}

/// One more than the rough distances, as far as they fit. Zeros for a cell that the landmarks do not reach.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(align(64))]
struct Distances([u16; COUNT]);

#[derive(Debug)]
pub struct Landmarks {
    distances: Vec<Distances>,
    cols: usize,
    unit: u64,
    /// The cells that a query flooded without them, and how many they have spared.
    usual_cells: i64,
    spared: AtomicI64,
    _charge: Charge,
}

impl SharedLandmarks {
    /// Those for these weights, unless they have turned out to be slower than the flood.
    pub fn get(&self, weights: [Option<u128>; 3]) -> Option<Arc<Landmarks>> {
        let ledger = locked(&self.0);
        let placed = ledger.placed.get().filter(|it| it.spared.load(Relaxed) >= 0);
        placed.filter(|_| ledger.weights == weights).cloned()
    }

    /// Notes a query that did without them. Placing them may take half of its time limit.
    pub fn note_query(&self, origin: Origin, flooded: usize, terrain: &Terrain, budget: &Budget) {
        let mut latest = locked(&self.0);
        if latest.weights != origin.weights {
            *latest = Arc::new(Ledger { weights: origin.weights, ..Ledger::default() });
        }
        let ledger = Arc::clone(&latest);
        drop(latest);
        ledger.queries.fetch_add(1, Relaxed);
        ledger.placing.pay(flooded as u64);
        let placing =
            ledger.placing.get_if_paid(FEE * u64::from(terrain.shape.cells()), |flooded| {
                let usual_cells = (flooded / ledger.queries.load(Relaxed).max(1)) as i64;
                Ok(Placing {
                    origin,
                    usual_cells,
                    next: AtomicUsize::new(0),
                    columns: Mutex::default(),
                })
            });
        match placing.map(|placing| placing.help(terrain, &budget.until_share(0.5))) {
            Some(Ok(Some(landmarks))) => _ = ledger.placed.set(Arc::new(landmarks)),
            // After a limit, the fee has to be paid again.
            Some(Err(_)) => *locked(&self.0) = Arc::default(),
            Some(Ok(None)) | None => {}
        }
    }
}

impl Landmarks {
    pub fn reaches(&self, cell: u32) -> bool {
        self.distances[cell as usize].0[0] > 0
    }

    /// Adds to each key how much further its step's cell is from the second of the `ends` than from the
    /// first, by the bounds.
    pub fn add_potentials(&self, level: Level, ends: [u32; 2], steps: &[u32], keys: &mut [u64]) {
        dispatch!(level, simd => self.add_by_vectors(simd, ends, steps, keys));
    }

    #[inline(always)]
    fn add_by_vectors<S: Simd>(&self, simd: S, ends: [u32; 2], steps: &[u32], keys: &mut [u64]) {
        let [first, second] = [self.vector(simd, ends[0]), self.vector(simd, ends[1])];
        for &step in steps {
            for stride in [1, self.cols] {
                prefetch(&self.distances, (step as usize >> 2).wrapping_add(stride));
                prefetch(&self.distances, (step as usize >> 2).wrapping_sub(stride));
            }
        }
        for (&step, key) in steps.iter().zip(keys) {
            let own = self.vector(simd, step >> 2);
            *key = *key + bound(own, second) * self.unit - bound(own, first) * self.unit;
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, cell: u32) -> u16x32<S> {
        u16x32::from_slice(simd, &self.distances[cell as usize].0)
    }

    pub fn note_use(&self, expanded: usize) {
        self.spared.fetch_add(self.usual_cells - (FLOODED_PER_CELL * expanded) as i64, Relaxed);
    }
}

/// The bound on the way between the cells of these distances.
#[inline(always)]
fn bound<S: Simd>(a: u16x32<S>, b: u16x32<S>) -> u64 {
    (a.max(b) - a.min(b)).reduce_max().into()
}

impl Placing {
    /// Floods from the landmarks that are left. Whoever finishes the last one gets them all.
    ///
    /// A landmark bounds best the ways that lead straight towards it, so they are spread along the border: each
    /// on the nearest cell that can be reached from the origin's start.
    fn help(&self, terrain: &Terrain, budget: &Budget) -> Result<Option<Landmarks>, Stop> {
        if self.next.load(Relaxed) >= COUNT {
            return Ok(None);
        }
        let (Terrain { shape, sides, level, .. }, Rough { weights, unit }) =
            (*terrain, Rough::of(terrain));
        let (origin, cells) = (Origin { weights, ..self.origin }, shape.cells() as usize);
        // Landmarks that do not fit are to cost no time.
        drop(budget.charge(cells.saturating_mul(2 * size_of::<Distances>()))?);
        let mut flood = Flood::new(shape, level, budget)?;
        flood.note_rough_distances()?;
        flood.restart(origin);
        flood.run(sides, &[], usize::MAX, budget)?;
        while let landmark @ ..COUNT = self.next.fetch_add(1, Relaxed) {
            let charge = budget.charge(cells * size_of::<u16>())?;
            let start = nearest_reached(&flood, shape, spot_on_border(shape, landmark));
            flood.restart(Origin { start: start.unwrap_or(origin.start), ..origin });
            flood.run(sides, &[], usize::MAX, budget)?;
            let entry = |distance: u32| distance.min(u32::from(u16::MAX) - 1) as u16 + 1;
            let column = (0..shape.cells()).map(|cell| flood.rough_distance(cell).map_or(0, entry));
            let done = (landmark, column.collect(), charge);
            let mut columns = locked(&self.columns);
            columns.push(done);
            if columns.len() == COUNT {
                let _charge = budget.charge(cells * size_of::<Distances>())?;
                let mut distances = zeroed_table::<Distances>(cells);
                // A thousand cells at a time, which stay in the cache.
                for (first, distances) in (0..).step_by(1 << 10).zip(distances.chunks_mut(1 << 10))
                {
                    for (landmark, column, _) in &*columns {
                        distances
                            .iter_mut()
                            .zip(&column[first..])
                            .for_each(|(all, &it)| all.0[*landmark] = it);
                    }
                }
                columns.clear();
                let (cols, usual_cells) = (shape.cols as usize, self.usual_cells);
                let spared = AtomicI64::new(QUERIES_OF_CREDIT * usual_cells);
                return Ok(Some(Landmarks { distances, cols, unit, usual_cells, spared, _charge }));
            }
        }
        Ok(None)
    }
}

/// Its row and column. The second half of the border mirrors the first.
fn spot_on_border(Shape { rows, cols }: Shape, landmark: usize) -> [u32; 2] {
    const HALF: u64 = COUNT as u64 / 2;

    let along = (u64::from(rows + cols - 2) * (landmark as u64 % HALF) / HALF) as u32;
    let [row, col] = [along.saturating_sub(cols - 1), along.min(cols - 1)];
    if landmark < COUNT / 2 { [row, col] } else { [rows - 1 - row, cols - 1 - col] }
}

/// Of the cells that the flood has reached. It is mostly close by, so the rows are taken from there outwards.
fn nearest_reached(flood: &Flood, shape: Shape, [row, col]: [u32; 2]) -> Option<u32> {
    let mut nearest: Option<(u32, u32)> = None;
    for apart in 0..shape.rows {
        if nearest.is_some_and(|(steps, _)| steps <= apart) {
            break;
        }
        for row in [row.wrapping_sub(apart), row + apart].into_iter().filter(|&it| it < shape.rows)
        {
            let cells = (0..shape.cols).map(|it| (apart + col.abs_diff(it), row * shape.cols + it));
            nearest = cells.filter(|it| flood.rough_distance(it.1).is_some()).chain(nearest).min();
        }
    }
    nearest.map(|(_, cell)| cell)
}
