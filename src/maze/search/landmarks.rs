//! Landmarks for the costs that a maze is asked about again and again (Goldberg and Harrelson, 2005).
//!
//! Two cells are at least as far apart as their distances to a landmark differ.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use fearless_simd::{Level, prelude::*, u16x32};

use super::flood::{Flood, Origin};
use super::guided::FLOODED_PER_CELL;
use super::rough::Rough;
use crate::Stop;
use crate::hardware::{prefetch, zeroed_table};
use crate::limits::{Budget, Charge, locked};
use crate::maze::shape::Shape;

/// A cell's distances fill a cache line.
const COUNT: usize = 32;
/// They are placed once the queries of one cost have flooded every cell this many times. That is more than
/// they take, so a run that ends just then has lost less than it had spent.
const PRICE: usize = if cfg!(test) { 1 } else { 128 };

/// The landmarks of a maze, for the costs that were last asked about.
#[derive(Debug, Default)]
pub(in crate::maze) struct SharedLandmarks(Mutex<Ledger>);

#[derive(Debug, Default)]
struct Ledger {
    weights: [Option<u128>; 3],
    queries: usize,
    flooded: usize,
    placed: Option<Arc<Landmarks>>,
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
    usual_cells: usize,
    spared: AtomicI64,
    _charge: Charge,
}

impl SharedLandmarks {
    /// Those for these weights, unless they have turned out to be slower than the flood.
    pub(super) fn get(&self, weights: [Option<u128>; 3]) -> Option<Arc<Landmarks>> {
        let ledger = locked(&self.0);
        ledger.placed.clone().filter(|it| ledger.weights == weights && it.spared.load(Relaxed) >= 0)
    }

    /// Notes a query that did without them. The one that pays the price places them, limits allowing.
    pub(super) fn note_query(
        &self,
        origin: Origin,
        flooded: usize,
        shape: Shape,
        sides: &[u8],
        level: Level,
        budget: &Budget,
    ) {
        let mut ledger = locked(&self.0);
        if ledger.weights != origin.weights {
            *ledger = Ledger { weights: origin.weights, ..Ledger::default() };
        }
        let price = PRICE.saturating_mul(shape.cells() as usize);
        let is_due = ledger.flooded < price && ledger.flooded.saturating_add(flooded) >= price;
        ledger.queries += 1;
        ledger.flooded = ledger.flooded.saturating_add(flooded);
        let usual_cells = ledger.flooded / ledger.queries;
        drop(ledger);
        if is_due
            && let Some(rough) = Rough::of(origin.weights)
            && let Ok(distances) = place(
                Origin { weights: rough.weights, ..origin },
                shape,
                sides,
                level,
                &budget.until_share(0.5),
            )
        {
            let (distances, _charge) = distances;
            let spared = AtomicI64::new(8 * usual_cells as i64);
            let placed = Landmarks {
                distances,
                cols: shape.cols as usize,
                unit: rough.unit,
                usual_cells,
                spared,
                _charge,
            };
            let mut ledger = locked(&self.0);
            if ledger.weights == origin.weights {
                ledger.placed = Some(Arc::new(placed));
            }
        }
    }
}

impl Landmarks {
    pub fn reaches(&self, cell: u32) -> bool {
        self.distances[cell as usize].0[0] > 0
    }

    /// The bound on the way from any cell to `end`.
    #[inline(always)]
    pub fn bound<S: Simd>(&self, simd: S, end: u32) -> impl Fn(u32) -> u64 {
        let of_end = u16x32::from_slice(simd, &self.distances[end as usize].0);
        #[inline(always)]
        move |cell| {
            for step in [1, self.cols] {
                prefetch(&self.distances, (cell as usize).wrapping_add(step));
                prefetch(&self.distances, (cell as usize).wrapping_sub(step));
            }
            let own = u16x32::from_slice(simd, &self.distances[cell as usize].0);
            u64::from((own.max(of_end) - own.min(of_end)).reduce_max()) * self.unit
        }
    }

    pub fn note_use(&self, expanded: usize) {
        self.spared
            .fetch_add(self.usual_cells as i64 - (FLOODED_PER_CELL * expanded) as i64, Relaxed);
    }
}

/// A landmark bounds best the ways that lead straight towards it, so they are spread along the border: each
/// on the nearest cell that can be reached from the origin's start.
fn place(
    origin: Origin,
    shape: Shape,
    sides: &[u8],
    level: Level,
    budget: &Budget,
) -> Result<(Vec<Distances>, Charge), Stop> {
    let Shape { rows, cols } = shape;
    let charge = budget.charge((shape.cells() as usize).saturating_mul(size_of::<Distances>()))?;
    let mut distances = zeroed_table::<Distances>(shape.cells() as usize);
    let mut flood = Flood::new(shape, budget)?;
    flood.note_rough_distances()?;
    flood.restart(origin);
    flood.run(level, sides, &[], usize::MAX, budget)?;
    for landmark in 0..COUNT {
        // The second half of the border mirrors the first.
        let along = (u64::from(rows + cols - 2) * (landmark % (COUNT / 2)) as u64
            / (COUNT / 2) as u64) as u32;
        let [row, col] = [along.saturating_sub(cols - 1), along.min(cols - 1)];
        let [row, col] =
            if landmark < COUNT / 2 { [row, col] } else { [rows - 1 - row, cols - 1 - col] };
        let reached = (0..shape.cells()).filter(|&cell| flood.rough_distance(cell).is_some());
        let start =
            reached.min_by_key(|cell| row.abs_diff(cell / cols) + col.abs_diff(cell % cols));
        flood.restart(Origin { start: start.unwrap_or(origin.start), ..origin });
        flood.run(level, sides, &[], usize::MAX, budget)?;
        for (cell, all) in (0..).zip(&mut distances) {
            let distance = flood.rough_distance(cell).map_or(0, |it| it.saturating_add(1));
            all.0[landmark] = distance.try_into().unwrap_or(u16::MAX);
        }
    }
    Ok((distances, charge))
}
