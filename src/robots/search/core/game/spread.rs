//! Dijkstra's algorithm over tracks. A slide takes a robot to any cell of a track for one cost, so each track
//! is swept once, when its cheapest slide is known. Costs are small, and each has a bucket.

use super::distance::Moves;
use super::track::Track;
use crate::Stop;
use crate::limits::Budget;

pub trait Tracks {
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
    costs: &mut [T::Cost],
    budget: &Budget,
) -> Result<Vec<T::Cost>, Stop> {
    let mut by_track = budget.filled(tracks.numbers(), T::Cost::MOST)?;
    for (cell, &cost) in (0..).zip(&*costs).filter(|it| *it.1 < T::Cost::MOST) {
        budget.check_at(cell as usize)?;
        for axis in 0..T::AXES {
            let least = &mut by_track[tracks.number(cell, axis)];
            *least = tracks.by_way_of(cell, axis, cost).min(*least);
        }
    }
    let mut buckets = Vec::new();
    let file = |buckets: &mut Vec<Vec<u32>>, number: usize, cost: T::Cost| {
        if buckets.len() <= cost.into() {
            buckets.resize_with(cost.into() + 1, Vec::new);
        }
        buckets[cost.into()].push(number as u32);
    };
    for (number, &cost) in by_track.iter().enumerate().filter(|it| *it.1 < T::Cost::MOST) {
        file(&mut buckets, number, cost);
    }
    let (mut cost, mut turn) = (T::Cost::NONE, 0);
    while let Some(bucket) = buckets.get_mut(cost.into()).map(std::mem::take) {
        for swept in bucket.into_iter().map(|number| number as usize) {
            if by_track[swept] < cost {
                continue;
            }
            for track in tracks.stretches(swept) {
                for cell in track.cells() {
                    turn += 1;
                    budget.check_at(turn)?;
                    if costs[cell] <= cost {
                        continue;
                    }
                    costs[cell] = cost;
                    for axis in 0..T::AXES {
                        let number = tracks.number(cell as u32, axis);
                        if by_track[number] > cost.and_one()
                            && let through = tracks.by_way_of(cell as u32, axis, cost)
                            && through < by_track[number]
                        {
                            by_track[number] = through;
                            file(&mut buckets, number, through);
                        }
                    }
                }
            }
        }
        cost = cost.and_one();
    }
    Ok(by_track)
}
