//! The moves of all the positions that share their helpers' cells.
//!
//! A *placing* is the helpers' cells in rising order. Placings are numbered so that those which
//! differ in the lowest cell are neighbours, and so a pass reads every table in a few streams.

use fearless_simd::{prelude::*, u64x4};

use super::cell_set::CellSet;
use crate::Direction;
use crate::hardware::prefetch;
use crate::robots::Puzzle;
use crate::robots::deal::cell;
use crate::robots::search::expand::unrolled;

pub(super) struct Moves {
    /// The cells on which a robot may start.
    pub free: CellSet,
    cells: Vec<u8>,
    /// For each direction, the cells that no wall closes that way.
    open: [CellSet; 4],
    /// Each cell alone, and then its neighbour in each direction.
    near: Box<[[CellSet; 5]; 256]>,
    /// The cells between each cell and the wall, in each direction.
    rays: Box<[[CellSet; 4]; 256]>,
    /// Where the four slides from a cell end, by the cell of another robot.
    ends: Vec<[[u8; 4]; 256]>,
    /// What a cell adds to a placing's number, as the lowest helper, the second or the third.
    ranks: [[u32; 256]; 3],
}

#[inline(always)]
fn toward(cell: u8, way: Direction) -> u8 {
    cell.wrapping_add_signed([-16, 16, 1, -1][way as usize])
}

/// The ways to choose `k` of `n`.
pub(super) fn choose(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

impl Moves {
    pub fn new(puzzle: &Puzzle) -> Self {
        let is_open = |at: u8, way| !puzzle.has_wall(cell(at), way);
        let open = Direction::ALL.map(|way| (0..=u8::MAX).filter(|&at| is_open(at, way)).collect());
        let free = open.into_iter().fold(CellSet::EMPTY, |all, more| all | more);
        let ray = |at: u8, way| {
            let step = move |&at: &u8| is_open(at, way).then(|| toward(at, way));
            std::iter::successors(step(&at), step)
        };
        let end = |at: u8, other: u8, way| ray(at, way).take_while(|&it| it != other).last();
        let ends_of = |at| {
            std::array::from_fn(|other| {
                Direction::ALL.map(|way| end(at, other as u8, way).unwrap_or(at))
            })
        };
        let near = |at: u8| {
            let [a, b, c, d] = Direction::ALL.map(|way| ray(at, way).take(1).collect());
            [CellSet::from_iter([at]), a, b, c, d]
        };
        let cells: Vec<u8> = free.iter().collect();
        let rank =
            |k, at: usize| choose(cells.partition_point(|&it| usize::from(it) < at), k) as u32;
        Self {
            near: Box::new(std::array::from_fn(|at| near(at as u8))),
            rays: Box::new(std::array::from_fn(|at| {
                Direction::ALL.map(|way| ray(at as u8, way).collect())
            })),
            ends: (0..=u8::MAX).map(ends_of).collect(),
            ranks: [1, 2, 3].map(|k| std::array::from_fn(|at| rank(k, at))),
            free,
            cells,
            open,
        }
    }

    /// The placings of one part, in order. Part `n` has its highest helper on the `n`th cell.
    pub fn placings<const HELPERS: usize>(&self, part: usize) -> Vec<[u8; HELPERS]> {
        let (below, highest) = (&self.cells[..part], self.cells[part]);
        let mut placings = Vec::with_capacity(part_len(HELPERS, part));
        let placing = |cells: &[u8]| cells.last_chunk().copied().unwrap_or([highest; HELPERS]);
        match HELPERS {
            0 | 1 => placings.resize(part_len(HELPERS, part), [highest; HELPERS]),
            2 => placings.extend(below.iter().map(|&low| placing(&[low, highest]))),
            _ => below.iter().enumerate().for_each(|(index, &middle)| {
                placings.extend(below[..index].iter().map(|&low| placing(&[low, middle, highest])));
            }),
        }
        placings
    }

    /// The number of the placing in which one helper has moved to `end`.
    #[inline(always)]
    fn number<const HELPERS: usize>(&self, helpers: [u8; HELPERS], mover: usize, end: u8) -> usize {
        // Whole words are compared without a branch, and bytes are not.
        let (rank, end) = (
            |place: usize, cell: u32| self.ranks[place][cell as usize % 256] as usize,
            u32::from(end),
        );
        let other =
            |index: usize| u32::from(helpers[(index + usize::from(index >= mover)) % HELPERS]);
        match HELPERS {
            1 => rank(0, end),
            2 => rank(0, end.min(other(0))) + rank(1, end.max(other(0))),
            _ => {
                let (low, high) = (other(0), other(1));
                rank(0, end.min(low)) + rank(1, end.max(low).min(high)) + rank(2, end.max(high))
            }
        }
    }

    /// The cells that the helpers leave to the goal's robot.
    #[inline(always)]
    pub fn vacant<const HELPERS: usize>(&self, helpers: [u8; HELPERS]) -> CellSet {
        let mut cells = self.free;
        for at in helpers {
            cells = cells & !self.near[usize::from(at)][0];
        }
        cells
    }

    /// The cells of the goal's robot from which one move leads into `layer`, unless that is a helper's
    /// move which it ends. They may include the helpers' own cells.
    #[inline(always)]
    pub fn leading_into<S: Simd, const HELPERS: usize>(
        &self,
        simd: S,
        layer: &[CellSet],
        placing: usize,
        helpers: [u8; HELPERS],
    ) -> CellSet {
        let (own, mut cells) = (layer[placing].vector(simd), u64x4::splat(simd, 0));
        unrolled(
            #[inline(always)]
            |way| {
                let mut open = self.open[way as usize].vector(simd);
                for at in helpers {
                    open &= !self.near[usize::from(at)][1 + way.opposite() as usize].vector(simd);
                }
                cells |= CellSet::origins(own, way, open);
            },
        );
        for mover in 0..HELPERS {
            let (rays, ends) =
                (&self.rays[usize::from(helpers[mover])], self.ends_of(helpers, mover));
            unrolled(
                #[inline(always)]
                |way| {
                    // A helper that cannot move leads back to this placing, where nothing is new.
                    let (way, end) = (way as usize, ends[way as usize]);
                    let crossed =
                        rays[way].vector(simd) & !self.rays[usize::from(end)][way].vector(simd);
                    cells |= layer[self.number(helpers, mover, end)].vector(simd) & !crossed;
                },
            );
        }
        CellSet::of_vector(cells)
    }

    /// Starts to fetch what [`leading_into`](Self::leading_into) will read far away.
    #[inline(always)]
    pub fn prefetch<const HELPERS: usize>(&self, layer: &[CellSet], helpers: [u8; HELPERS]) {
        for mover in 1..HELPERS {
            for end in self.ends_of(helpers, mover) {
                prefetch(&layer[self.number(helpers, mover, end)]);
            }
        }
    }

    /// Passes on the placing and the robot's cell of each position from which a helper slides into
    /// this placing, and stops against the goal's robot on one of `own`.
    #[inline(always)]
    pub fn each_stopped<const HELPERS: usize>(
        &self,
        own: CellSet,
        helpers: [u8; HELPERS],
        mut take: impl FnMut(usize, u8),
    ) {
        for (mover, stop) in helpers.into_iter().enumerate() {
            let mut ways = 0u32;
            unrolled(
                #[inline(always)]
                |way| {
                    let is_blocked =
                        own.contains(toward(stop, way)) & self.open[way as usize].contains(stop);
                    ways |= u32::from(is_blocked) << way as u32;
                },
            );
            while ways != 0 {
                let way = Direction::ALL[ways.trailing_zeros() as usize % 4];
                let (farthest, mut origin) =
                    (self.ends_of(helpers, mover)[way.opposite() as usize], stop);
                while origin != farthest {
                    origin = toward(origin, way.opposite());
                    take(self.number(helpers, mover, origin), toward(stop, way));
                }
                ways &= ways - 1;
            }
        }
    }

    #[inline(always)]
    fn ends_of<const HELPERS: usize>(&self, helpers: [u8; HELPERS], mover: usize) -> [u8; 4] {
        let table = &self.ends[usize::from(helpers[mover])];
        let of = |other: usize| u32::from_le_bytes(table[usize::from(helpers[other % HELPERS])]);
        // Mostly one of the two is in nobody's way.
        let (own, a, b) = (of(mover), of(mover + 1), of(mover + 2));
        if a == own || b == own {
            return (a ^ b ^ own).to_le_bytes();
        }
        let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
        [a[0].max(b[0]), a[1].min(b[1]), a[2].min(b[2]), a[3].max(b[3])]
    }
}

/// The number of placings in a part.
pub(super) fn part_len(helpers: usize, part: usize) -> usize {
    helpers.checked_sub(1).map_or(usize::from(part == 0), |lower| choose(part, lower))
}

pub(super) fn first_placing(helpers: usize, part: usize) -> usize {
    if helpers == 0 { 0 } else { choose(part, helpers) }
}
