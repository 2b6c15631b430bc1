//! Dijkstra's algorithm over tracks. A slide takes a robot to any cell of a track for one cost, so each track
//! is swept once, when its cheapest slide is known. Costs are small, and each has a bucket. The threads share
//! the tracks of one bucket.

use super::layers::{Moves, expand_layer, shared, unshared};
use super::track::Track;
use crate::Stop;
use crate::limits::Budget;

/// Fewer are not worth waking a thread for.
const CELLS_PER_THREAD: usize = if cfg!(test) { 1 << 4 } else { 1 << 15 };

pub trait Tracks: Sync {
    type Cost: Moves;
    /// The tracks that each cell lies on.
    const AXES: usize = 2;

    /// One more than the highest number of a track.
    fn numbers(&self) -> usize;
    fn number(&self, cell: u32, axis: usize) -> usize;
    fn stretches(&self, number: usize) -> impl Iterator<Item = Track>;

    /// What the cells of a track cost by way of one that has this `cost`: at least one more.
    fn by_way_of(&self, _cell: u32, _axis: usize, cost: Self::Cost) -> Self::Cost {
        cost.and_one()
    }
}

/// Lowers the cost of each cell to that of its cheapest way to any other, plus the other's. Returns
/// what the cells of each track cost by way of it.
pub fn spread<T: Tracks>(
    tracks: &T,
    costs: &mut Vec<T::Cost>,
    budget: &Budget,
) -> Result<Vec<T::Cost>, Stop> {
    let bands = costs.len().div_ceil(CELLS_PER_THREAD);
    let threads = budget.idle_threads().min(bands);
    let by_track = shared(budget.filled(tracks.numbers(), T::Cost::MOST)?);
    let by_cell = shared(std::mem::take(costs));
    // Whether the track is cheaper by way of this cell. A thread that is alone needs no locked instruction.
    let lower = |cell: u32, axis: usize, cost: T::Cost| {
        let number = tracks.number(cell, axis);
        let (least, before) = (&by_track[number], T::Cost::load(&by_track[number]));
        let through = (before > cost.and_one()).then(|| tracks.by_way_of(cell, axis, cost));
        let through = through.filter(|&through| through < before)?;
        match threads {
            1 => through.store(least),
            _ => _ = through.fetch_min(least),
        }
        Some((number as u32, through))
    };
    budget.team(threads).try_map(bands, |band| {
        let first = band * CELLS_PER_THREAD;
        for (cell, cost) in
            (first..).zip(by_cell[first..].iter().take(CELLS_PER_THREAD).map(T::Cost::load))
        {
            if cost < T::Cost::MOST {
                (0..T::AXES).for_each(|axis| _ = lower(cell as u32, axis, cost));
            }
        }
        budget.check()
    })?;

    let mut buckets = Vec::new();
    let file = |buckets: &mut Vec<Vec<u32>>, (number, cost): (u32, T::Cost)| {
        if buckets.len() <= cost.index() {
            buckets.resize_with(cost.index() + 1, Vec::new);
        }
        buckets[cost.index()].push(number);
    };
    let seeds = (0..).zip(by_track.iter().map(T::Cost::load)).filter(|it| it.1 < T::Cost::MOST);
    seeds.for_each(|seed| file(&mut buckets, seed));
    let (mut cost, mut cheaper) = (T::Cost::NONE, Vec::new());
    while let Some(bucket) = buckets.get_mut(cost.index()).map(std::mem::take) {
        budget.check_at(cost.index())?;
        expand_layer(&bucket, &mut cheaper, threads, budget, |numbers, cheaper| {
            let mut turn = 0;
            for swept in numbers.iter().map(|&number| number as usize) {
                if T::Cost::load(&by_track[swept]) < cost {
                    continue;
                }
                for track in tracks.stretches(swept) {
                    for cell in track.cells() {
                        turn += 1;
                        budget.check_at(turn)?;
                        if T::Cost::load(&by_cell[cell]) > cost {
                            cost.store(&by_cell[cell]);
                            (0..T::AXES)
                                .for_each(|axis| cheaper.extend(lower(cell as u32, axis, cost)));
                        }
                    }
                }
            }
            Ok(())
        })?;
        cheaper.drain(..).for_each(|track| file(&mut buckets, track));
        cost = cost.and_one();
    }
    *costs = unshared(by_cell);
    Ok(unshared(by_track))
}
