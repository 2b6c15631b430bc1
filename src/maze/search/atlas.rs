//! A few cells' distances to all others, which bound any distance from below (Goldberg and Harrelson).
//!
//! Two cells are at least as far apart as their distances to a landmark differ. Among many obstacles
//! that is far nearer the truth than the straight line.

use std::collections::VecDeque;

use super::jumps::{DIAGONAL, Jumps, STRAIGHT};
use crate::Stop;
use crate::hardware::zeroed_table;
use crate::limits::{Budget, Charge, OncePaid};
use crate::maze::shape::Shape;

/// A cell's distances fill a cache line.
const COUNT: usize = 8;
/// They are placed once the queries have expanded more than this many jump points for each cell.
const FEE: u64 = 2;

/// A map's bits, and its landmarks once its queries have cost as much as those do.
#[derive(Debug)]
pub struct Atlas {
    pub jumps: Jumps,
    pub landmarks: OncePaid<OctileLandmarks>,
}

#[derive(Debug)]
pub struct OctileLandmarks {
    /// Zero for a cell that they do not reach.
    distances: Vec<[u64; COUNT]>,
    _charge: Charge,
}

impl Atlas {
    /// Notes a search from `start`. Placing the landmarks may take most of its time limit.
    pub fn note_work(&self, expanded: u64, shape: Shape, start: u32, budget: &Budget) {
        let place = |_| OctileLandmarks::new(&self.jumps, shape, start, &budget.until_share(0.9));
        self.landmarks.pay(expanded);
        self.landmarks.get_if_paid(FEE * u64::from(shape.cells()) + 1, place);
    }
}

impl OctileLandmarks {
    /// Each is as far as can be from those before it.
    fn new(jumps: &Jumps, shape: Shape, start: u32, budget: &Budget) -> Result<Self, Stop> {
        let cells = shape.cells() as usize;
        let (_charge, _working) =
            (budget.charge(cells.saturating_mul(8 * COUNT))?, budget.charge(cells * 16)?);
        let (mut distances, mut nearest) =
            (zeroed_table::<[u64; COUNT]>(cells), flood(jumps, shape, start, budget)?);
        for landmark in 0..COUNT {
            let farthest =
                (0..shape.cells()).max_by_key(|&cell| nearest[cell as usize]).unwrap_or(start);
            let found = flood(jumps, shape, farthest, budget)?;
            for ((all, nearest), distance) in distances.iter_mut().zip(&mut nearest).zip(found) {
                all[landmark] = distance;
                *nearest = if landmark == 0 { distance } else { distance.min(*nearest) };
            }
        }
        Ok(Self { distances, _charge })
    }

    #[inline(always)]
    pub fn least_distance(&self, from: u32, to: u32) -> u64 {
        let [from, to] = [from, to].map(|cell| &self.distances[cell as usize]);
        from.iter().zip(to).fold(0, |most, (from, to)| from.abs_diff(*to).max(most))
    }
}

/// One more than each cell's distance. There are two lengths of step, and a queue for each stays sorted.
fn flood(jumps: &Jumps, shape: Shape, start: u32, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let (mut distances, cols) = (vec![0u64; shape.cells() as usize], shape.cols as i32);
    let mut queues = [VecDeque::from([(1, start)]), VecDeque::new()];
    let first = |queue: &VecDeque<(u64, u32)>| queue.front().map_or(u64::MAX, |front| front.0);
    distances[start as usize] = 1;
    for turn in 0.. {
        budget.check_at(turn)?;
        let nearer = usize::from(first(&queues[1]) < first(&queues[0]));
        let Some((distance, cell)) = queues[nearer].pop_front() else { break };
        let (row, col) = (cell as i32 / cols + 1, cell as i32 % cols + 1);
        let is_open = |down, right| jumps.axes[0].is_open(row + down, col + right);
        let steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        for (down, right) in
            steps.into_iter().filter(|&(y, x)| is_open(y, x) & is_open(y, 0) & is_open(0, x))
        {
            let (kind, next) =
                (usize::from(down * right != 0), cell.wrapping_add_signed(down * cols + right));
            let (further, known) =
                (distance + [STRAIGHT, DIAGONAL][kind], &mut distances[next as usize]);
            if known.wrapping_sub(1) >= further {
                *known = further;
                queues[kind].push_back((further, next));
            }
        }
    }
    Ok(distances)
}
