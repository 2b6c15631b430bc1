//! The board as a graph of tracks, which are far fewer than its cells.

use std::ops::Range;

use super::grid::{Colour, Grid};
use super::spread::Tracks;
use super::track::Track;
use crate::hardware::{push_if, zeroed_table};
use crate::limits::{Budget, Charge};
use crate::{Direction, Stop};

/// The number of "no track", for a cell that is walled on both sides of an axis.
pub const NO_TRACK: u32 = 0;

/// The threads share the board in bands of rows.
const ROWS_PER_BAND: usize = if cfg!(test) { 2 } else { 32 };
const LEAST_CELLS_PER_BAND: usize = if cfg!(test) { 1 } else { 1 << 14 };

#[derive(Debug)]
pub struct Crossings {
    /// Track number `n` is at index `n - 1`. The horizontal ones come first, row by row.
    pub tracks: Vec<Track>,
    pub horizontal: usize,
    /// For each cell, the numbers of its vertical and its horizontal track.
    pub track_of: Vec<[u32; 2]>,
    /// Those of a colour-blind game. Each counts as one track, and they are numbered after the `tracks`.
    pub networks: Vec<Vec<Track>>,
    /// Where barriers bend them, the cells of each track in order, and twice round a circle. Then
    /// `tracks` has only their horizontal stretches.
    pub courses: Vec<Vec<u32>>,
    _charge: Charge,
}

impl Crossings {
    pub fn new(grid: &Grid, budget: &Budget) -> Result<Self, Stop> {
        let mut _charge = budget.charge(grid.len() * size_of::<[u32; 2]>())?;
        let band = (ROWS_PER_BAND << grid.shift).max(LEAST_CELLS_PER_BAND);
        let (bands, ways) = (grid.len().div_ceil(band), [Direction::East, Direction::South]);
        let cells = |index: usize| (index * band) as u32..grid.len().min((index + 1) * band) as u32;
        let team = budget.team(bands);
        // For each way and then each band, the tracks that begin there.
        let lists = team.try_map(2 * bands, |list| {
            let (way, cells) = (ways[list / bands], cells(list % bands));
            let mut firsts = Vec::new();
            for cell in cells {
                push_if(
                    &mut firsts,
                    cell,
                    grid.is_walled(cell, way.opposite()) & !grid.is_walled(cell, way),
                );
            }
            let charge = budget.charge(firsts.len() * size_of::<Track>())?;
            budget
                .check()
                .map(|()| (Vec::from_iter(firsts.iter().map(|&it| grid.track(it, way))), charge))
        })?;
        _charge.grow(lists.iter().map(|(list, _)| size_of_val(&**list)).sum())?;
        let tracks = Vec::from_iter(lists.iter().map(|(list, _)| &list[..])).concat();
        drop(lists);
        let horizontal = tracks.partition_point(|track| track.step == 1);
        let mut track_of = zeroed_table::<[u32; 2]>(grid.len());
        team.for_each_mut(track_of.chunks_mut(band), |index, own| {
            if budget.check().is_ok() {
                let [across, down] = [0..horizontal, horizontal..tracks.len()];
                number_band(grid, Direction::East, &tracks, across, cells(index).start, own);
                number_band(grid, Direction::South, &tracks, down, cells(index).start, own);
            }
        });
        budget.check()?;
        let networks = grid.networks.as_ref().map_or_else(Vec::new, |it| it.all.clone());
        for (number, network) in (tracks.len() as u32 + 1..).zip(&networks) {
            for track in network {
                let axis = usize::from(track.step == 1);
                track.cells().for_each(|cell| track_of[cell][axis] = number);
            }
        }
        Ok(Self { tracks, horizontal, track_of, networks, courses: Vec::new(), _charge })
    }

    /// The tracks of one colour, on a small board with barriers.
    pub fn bent(grid: &Grid, colour: Colour, budget: &Budget) -> Result<Self, Stop> {
        let _charge = budget.charge(grid.len() * 8 * size_of::<u32>())?;
        let (mut track_of, mut courses) = (vec![[NO_TRACK; 2]; grid.len()], Vec::new());
        let resting = || (0..grid.len() as u32).filter(|&cell| grid.barrier(cell).is_none());
        for start in resting().flat_map(|cell| [(cell, Direction::South), (cell, Direction::East)])
        {
            if track_of[start.0 as usize][start.1.axis()] != NO_TRACK {
                continue;
            }
            let mut course: Vec<_> = grid.course(start, colour).collect();
            if course.last() == Some(&start) {
                course.extend_from_within(..);
            } else {
                course.reverse();
                course.push(start);
                course.extend(grid.course((start.0, start.1.opposite()), colour));
            }
            if course.len() > 1 {
                courses.push(course.iter().map(|&(cell, _)| cell).collect());
                course.retain(|&(cell, _)| grid.barrier(cell).is_none());
                for (cell, way) in course {
                    track_of[cell as usize][way.axis()] = courses.len() as u32;
                }
            }
        }
        let mut tracks: Vec<Track> = Vec::new();
        for cell in resting().filter(|&cell| track_of[cell as usize][1] != NO_TRACK) {
            match tracks.last_mut() {
                Some(it) if it.first + it.len == cell && !grid.is_walled(cell, Direction::West) => {
                    it.len += 1;
                }
                _ => tracks.push(Track { first: cell, step: 1, len: 1 }),
            }
        }
        let horizontal = tracks.len();
        Ok(Self { tracks, horizontal, track_of, networks: Vec::new(), courses, _charge })
    }

    /// Whether some track has several straight stretches.
    #[inline]
    pub fn is_bent(&self) -> bool {
        !self.networks.is_empty() || !self.courses.is_empty()
    }

    #[inline]
    pub fn is_network(&self, number: u32) -> bool {
        number as usize > self.tracks.len()
    }
}

/// Notes in a `band` of rows, which begins at the cell `start`, the tracks that run this `way`. Those are at these
/// `indices`. It goes row by row, so that a vertical track is not written across the cache.
fn number_band(
    grid: &Grid,
    way: Direction,
    tracks: &[Track],
    indices: Range<usize>,
    start: u32,
    band: &mut [[u32; 2]],
) {
    let before = |cell| {
        (indices.start + tracks[indices.clone()].partition_point(|it| it.first < cell)) as u32
    };
    let (axis, mut last) = (way.axis(), before(start));
    for (at, cell) in (start..).take(band.len()).enumerate() {
        if !grid.is_walled(cell, way.opposite()) {
            band[at][axis] = match grid.advance(cell, way.opposite(), 1).checked_sub(start) {
                Some(earlier) => band[earlier as usize][axis],
                None => before(grid.first_of_track(cell, axis)) + 1,
            };
        } else if !grid.is_walled(cell, way) {
            last += 1;
            band[at][axis] = last;
        }
    }
}

/// A rook's moves.
impl Tracks for Crossings {
    type Cost = u8;

    fn numbers(&self) -> usize {
        (self.tracks.len() + self.networks.len()).max(self.courses.len()) + 1
    }

    fn number(&self, cell: u32, axis: usize) -> usize {
        self.track_of[cell as usize][axis] as usize
    }

    fn stretches(&self, number: usize) -> impl Iterator<Item = Track> {
        let stretches = match number.checked_sub(self.tracks.len() + 1) {
            Some(network) => &self.networks[network][..],
            None => &self.tracks[number.saturating_sub(1)..number],
        };
        stretches.iter().copied()
    }
}
