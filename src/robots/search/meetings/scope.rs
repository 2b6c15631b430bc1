//! What all the steps of a pass read.

use fearless_simd::Level;

use super::group::Group;
use super::rest::Branch;
use super::terrain::Terrain;
use crate::hardware::prefetch;
use crate::robots::search::tables::{Tables, Zones};

/// What a pass holds fixed while its workers run.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub terrain: &'a Terrain<'a>,
    pub bound: &'a Tables,
    /// The first goal's rook distances.
    pub rook: &'a [u32],
    /// Those of the bound, if it has them.
    pub zones: Option<Zones<'a>>,
    pub level: Level,

    /// Only solutions of at most this many moves are wanted.
    pub limit: u32,
}

/// What takes each child that is kept, with the branch that leads to it.
pub type Found<'a, 'b> = &'a mut (dyn FnMut(Group, &Branch) + 'b);

impl<'a> Scope<'a> {
    pub fn new(terrain: &'a Terrain, bound: &'a Tables, limit: u32) -> Self {
        let (rook, zones) = (bound.rook_table(0), bound.zones());
        Self { terrain, bound, rook, zones, level: terrain.game.level(), limit }
    }

    /// Starts to fetch what is read of a cell to judge a rest on it, and to walk on.
    #[inline]
    pub fn prefetch(&self, cell: u32) {
        prefetch(&self.terrain.grid().runs, cell as usize);
        prefetch(self.rook, cell as usize);
    }
}
