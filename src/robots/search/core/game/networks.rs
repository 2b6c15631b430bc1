//! Tracks that barriers join. A slide that starts on one of them ends on one of them, whatever the
//! robot's colour.
//!
//! A *colour-blind* game lets every robot slide from any cell of such a *network* to any end or blocker
//! in it. Every real move is among those, so its bounds hold, and one set of tables serves all the robots.

use foldhash::HashMap;

use super::grid::Grid;
use super::track::Networks;
use crate::limits::Budget;
use crate::{Direction, Stop};

/// Past this many tracks in one network, too few of its slides would be real ones.
const MOST_TRACKS: usize = 32;
const BYTES_PER_BARRIER: usize = 256;
/// The way in which a track of each axis runs.
const FORWARDS: [Direction; 2] = [Direction::South, Direction::East];

impl Networks {
    /// `None` if one of them is too large.
    pub fn new(grid: &Grid, budget: &Budget) -> Result<Option<Self>, Stop> {
        let _charge = budget.charge(grid.barriers.len() * BYTES_PER_BARRIER)?;
        let mut networks = Self { all: Vec::new(), index_of: HashMap::default(), _charge };
        let mut barriers: Vec<u32> = grid.barriers.keys().copied().collect();
        barriers.sort_unstable();
        for barrier in barriers {
            budget.check()?;
            let mut tracks = Vec::new();
            let mut joints = vec![barrier];
            while let Some(joint) = joints.pop() {
                for (axis, way) in FORWARDS.into_iter().enumerate() {
                    let track = grid.track(grid.first_of_track(joint, axis), way);
                    let name = (track.first, axis);
                    if track.len > 1 && !networks.index_of.contains_key(&name) {
                        networks.index_of.insert(name, networks.all.len());
                        tracks.push(track);
                        let cells = track.cells().map(|cell| cell as u32);
                        joints.extend(cells.filter(|&cell| grid.barrier(cell).is_some()));
                    }
                }
                if tracks.len() > MOST_TRACKS {
                    return Ok(None);
                }
            }
            if !tracks.is_empty() {
                networks.all.push(tracks);
            }
        }
        Ok(Some(networks))
    }
}
