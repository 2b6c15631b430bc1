//! The moves of all the positions that share their helpers' cells.

use fearless_simd::{prelude::*, u32x4, u64x4};

use super::cell_set::CellSet;
use super::layer::{Layer, Stopping};
use super::placings::{number_without, numbers_after};
use crate::Direction;
use crate::hardware::prefetch;
use crate::robots::Puzzle;
use crate::robots::deal::cell;
use crate::robots::search::core::unrolled;

/// Its tables go by a helper's rank among the free cells.
pub(super) struct Moves {
    /// The cells on which a robot may start.
    pub free: CellSet,
    pub cells: [u8; 256],
    /// For each direction, the cells that no wall closes that way.
    open: [CellSet; 4],
    spots: Box<[Spot; 256]>,
    /// Where the four slides from a cell end, by the cell of another robot.
    ends: Vec<[[u8; 4]; 256]>,
}

/// A cell and what lies round it, in each direction.
#[derive(Default)]
#[repr(align(32))]
struct Spot {
    alone: CellSet,
    neighbours: [CellSet; 4],
    all_neighbours: CellSet,
    /// The cells between it and the wall.
    rays: [CellSet; 4],
}

/// Each helper's four slides from one placing: where they end, and the placings that they lead to.
#[derive(Clone, Copy, Default)]
pub(super) struct Slides {
    ends: [[u8; 4]; 3],
    placings: [[u32; 4]; 3],
}

#[inline(always)]
fn toward(cell: u8, way: Direction) -> u8 {
    cell.wrapping_add_signed([-16, 16, 1, -1][way as usize])
}

impl Moves {
    pub fn new(puzzle: &Puzzle) -> Self {
        let is_open = |at: u8, way| !puzzle.has_wall(cell(at), way);
        let open = Direction::ALL.map(|way| (0..=u8::MAX).filter(|&at| is_open(at, way)).collect());
        let free = open.into_iter().fold(CellSet::EMPTY, |all, more| all | more);
        let listed: Vec<u8> = free.iter().collect();
        let cells = std::array::from_fn(|rank| listed.get(rank).copied().unwrap_or(0));
        let ray = |at: u8, way| {
            let step = move |&at: &u8| is_open(at, way).then(|| toward(at, way));
            std::iter::successors(step(&at), step)
        };
        let end = |at: u8, other: u8, way| {
            let end = ray(at, way).take_while(|&it| it != other).last().unwrap_or(at);
            listed.partition_point(|&it| it < end) as u8
        };
        let ends_of = |&at: &u8| cells.map(|other| Direction::ALL.map(|way| end(at, other, way)));
        let spot = |at: u8| Spot {
            alone: CellSet::from_iter([at]),
            neighbours: Direction::ALL.map(|way| ray(at, way).take(1).collect()),
            all_neighbours: Direction::ALL.iter().flat_map(|&way| ray(at, way).take(1)).collect(),
            rays: Direction::ALL.map(|way| ray(at, way).collect()),
        };
        let (spots, ends) = (Box::new(cells.map(spot)), listed.iter().map(ends_of).collect());
        Self { free, cells, open, spots, ends }
    }

    /// The cells that the helpers leave to the goal's robot.
    #[inline(always)]
    pub fn vacant<S: Simd, const HELPERS: usize>(
        &self,
        simd: S,
        helpers: [u8; HELPERS],
    ) -> u64x4<S> {
        let mut cells = self.free.vector(simd);
        for at in helpers {
            cells &= !self.spots[usize::from(at)].alone.vector(simd);
        }
        cells
    }

    /// The helpers' slides. It starts to fetch their sets of `layer`.
    #[inline(always)]
    pub fn slides<S: Simd, const HELPERS: usize>(
        &self,
        simd: S,
        layer: Layer,
        helpers: [u8; HELPERS],
        slides: &mut Slides,
    ) {
        for mover in 0..HELPERS {
            let ends = self.ends_of(helpers, mover);
            slides.ends[mover] = ends.to_le_bytes();
            let ends = u32x4::splat(simd, ends) >> u32x4::from_slice(simd, &[0, 8, 16, 24]) & 0xff;
            slides.placings[mover] = numbers_after(helpers, mover, ends).into();
        }
        for &placing in slides.placings[..HELPERS].as_flattened() {
            prefetch(layer.cells, placing as usize);
        }
    }

    /// The cells of the goal's robot from which one move leads into `layer`. They may include the
    /// helpers' own cells, and those that are in `layer` already.
    #[inline(always)]
    pub fn leading_into<S: Simd, const HELPERS: usize>(
        &self,
        simd: S,
        layer: Layer,
        (placing, helpers): (usize, [u8; HELPERS]),
        slides: &Slides,
    ) -> CellSet {
        let (own, mut cells) = (layer.cells[placing].vector(simd), u64x4::splat(simd, 0));
        unrolled(
            #[inline(always)]
            |way| {
                let mut open = self.open[way as usize].vector(simd);
                for at in helpers {
                    open &= !self.spots[usize::from(at)].neighbours[way.opposite() as usize]
                        .vector(simd);
                }
                cells |= CellSet::origins(own, way, open);
            },
        );
        for mover in 0..HELPERS {
            let rays = &self.spots[usize::from(helpers[mover])].rays;
            let stopping = &layer.stopping[number_without(helpers, mover)];
            for way in 0..4 {
                // Where the goal's robot is on a cell that the slide would cross, it ends the slide.
                let beyond = self.spots[usize::from(slides.ends[mover][way])].rays[way];
                let crossed = rays[way].vector(simd) & !beyond.vector(simd);
                let after = layer.cells[slides.placings[mover][way] as usize].vector(simd);
                cells |= after & !crossed | stopping[way].vector(simd) & crossed;
            }
        }
        CellSet::of_vector(cells)
    }

    /// Notes those of a placing's positions in which the goal's robot is next to a helper.
    #[inline(always)]
    pub fn note_stopping<const HELPERS: usize>(
        &self,
        own: CellSet,
        helpers: [u8; HELPERS],
        stopping: &Stopping,
    ) {
        for (mover, at) in helpers.into_iter().enumerate() {
            let spot = &self.spots[usize::from(at)];
            if (own & spot.all_neighbours).is_empty() {
                continue;
            }
            for way in Direction::ALL {
                if !(own & spot.neighbours[way as usize]).is_empty() {
                    let cell = toward(self.cells[usize::from(at)], way);
                    stopping.insert(number_without(helpers, mover), way as usize, cell);
                }
            }
        }
    }

    #[inline(always)]
    fn ends_of<const HELPERS: usize>(&self, helpers: [u8; HELPERS], mover: usize) -> u32 {
        let table = &self.ends[usize::from(helpers[mover])];
        let of = |other: usize| u32::from_le_bytes(table[usize::from(helpers[other % HELPERS])]);
        // Mostly one of the two is in nobody's way.
        let (own, a, b) = (of(mover), of(mover + 1), of(mover + 2));
        if a == own || b == own {
            return a ^ b ^ own;
        }
        let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
        u32::from_le_bytes([a[0].max(b[0]), a[1].min(b[1]), a[2].min(b[2]), a[3].max(b[3])])
    }
}
