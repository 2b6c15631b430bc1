//! Landmarks for the costs that a maze is asked about again and again (Goldberg and Harrelson, 2005).
//!
//! Two cells are at least as far apart as their distances to a landmark differ.

use std::sync::atomic::{AtomicI64, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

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
pub(in crate::maze) struct SharedLandmarks(Mutex<Arc<Ledger>>);

#[derive(Debug, Default)]
struct Ledger {
    weights: [Option<u128>; 3],
    queries: AtomicU64,
    placed: OncePaid<Arc<Landmarks>>,
}

/// One more than the rough distances, as far as they fit. Zeros for a cell that the landmarks do not reach.
#[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
#[repr(align(64))]
struct Distances([u16; COUNT]);

#[derive(Debug)]
pub(super) struct Landmarks {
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
    pub(super) fn get(&self, weights: [Option<u128>; 3]) -> Option<Arc<Landmarks>> {
        let ledger = locked(&self.0);
        let placed = ledger.placed.get().filter(|it| it.spared.load(Relaxed) >= 0);
        placed.filter(|_| ledger.weights == weights).cloned()
    }

    /// Notes a query that did without them. Placing them may take half of its time limit.
    pub(super) fn note_query(
        &self,
        origin: Origin,
        flooded: usize,
        terrain: &Terrain,
        budget: &Budget,
    ) {
        let mut latest = locked(&self.0);
        if latest.weights != origin.weights {
            *latest = Arc::new(Ledger { weights: origin.weights, ..Ledger::default() });
        }
        let ledger = Arc::clone(&latest);
        drop(latest);
        ledger.queries.fetch_add(1, Relaxed);
        ledger.placed.pay(flooded as u64);
        ledger.placed.get_if_paid(FEE * u64::from(terrain.shape.cells()), |flooded| {
            let usual_cells = (flooded / ledger.queries.swap(0, Relaxed).max(1)) as i64;
            place(origin, terrain, usual_cells, &budget.until_share(0.5)).map(Arc::new)
        });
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

/// A landmark bounds best the ways that lead straight towards it, so they are spread along the border: each
/// on the nearest cell that can be reached from the origin's start.
fn place(
    origin: Origin,
    terrain: &Terrain,
    usual_cells: i64,
    budget: &Budget,
) -> Result<Landmarks, Stop> {
    /// Each pass over the table fills in so many landmarks.
    const AT_ONCE: usize = 8;

    let (Terrain { shape, sides, level, .. }, Rough { weights, unit }) =
        (*terrain, Rough::of(terrain));
    let (origin, cells) = (Origin { weights, ..origin }, shape.cells() as usize);
    let _charge = budget.charge(cells.saturating_mul(size_of::<Distances>()))?;
    let _working = budget.charge(cells.saturating_mul(AT_ONCE * size_of::<u16>()))?;
    let mut distances = zeroed_table::<Distances>(cells);
    let mut columns = [(); AT_ONCE].map(|()| Vec::with_capacity(cells));
    let mut flood = Flood::new(shape, level, budget)?;
    flood.note_rough_distances()?;
    flood.restart(origin);
    flood.run(sides, &[], usize::MAX, budget)?;
    for first in (0..COUNT).step_by(AT_ONCE) {
        for (landmark, column) in (first..).zip(&mut columns) {
            let start = nearest_reached(&flood, shape, spot_on_border(shape, landmark));
            flood.restart(Origin { start: start.unwrap_or(origin.start), ..origin });
            flood.run(sides, &[], usize::MAX, budget)?;
            let entry = |distance: u32| distance.min(u32::from(u16::MAX) - 1) as u16 + 1;
            column.clear();
            column
                .extend((0..shape.cells()).map(|cell| flood.rough_distance(cell).map_or(0, entry)));
        }
        for (cell, all) in distances.iter_mut().enumerate() {
            all.0[first..][..AT_ONCE].copy_from_slice(&columns.each_ref().map(|it| it[cell]));
        }
    }
    let spared = AtomicI64::new(QUERIES_OF_CREDIT * usual_cells);
    Ok(Landmarks { distances, cols: shape.cols as usize, unit, usual_cells, spared, _charge })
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
