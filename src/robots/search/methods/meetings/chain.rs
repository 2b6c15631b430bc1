//! What it costs at the least for a robot to matter again.
//!
//! A helper matters only by stopping a robot that matters in its turn. That hands the *chain* on by
//! one cell and takes one move, so the whole chain is a rook's way to some goal.

use smallvec::SmallVec;

use super::group::Group;
use super::terrain::Terrain;
use crate::robots::search::bound::Bound;

pub enum Chain<'a> {
    /// [`Terrain::side_chain`].
    Side(&'a [u8]),
    Main(SmallVec<[Way<'a>; 2]>),
}

/// The way to one aim.
pub struct Way<'a> {
    owner: Option<usize>,
    rook: &'a [u32],
    /// What the other named aims cost, whose robots have to get there as well.
    other_aims: u32,
}

impl<'a> Chain<'a> {
    #[inline]
    pub fn new(terrain: &'a Terrain, bound: &'a Bound, group: &Group) -> Self {
        if terrain.is_side(group) {
            return Self::Side(&terrain.side_chain);
        }
        let mut ways: SmallVec<[Way; 2]> = SmallVec::new();
        let mut total = 0;
        for (index, aim) in terrain.game.aims.iter().enumerate() {
            let rook = bound.rook_table(index);
            let own =
                aim.slot.and_then(|slot| group.anchor(slot)).map_or(0, |it| rook[it.cell as usize]);
            total += own;
            ways.push(Way { owner: aim.slot, rook, other_aims: own });
        }
        for way in &mut ways {
            way.other_aims = total - way.other_aims;
        }
        Self::Main(ways)
    }

    /// The fewest moves that are left if `slot` matters from `cell`, with the others on their anchors.
    #[inline]
    pub fn least(&self, slot: usize, cell: u32) -> u32 {
        let ways = match self {
            Self::Side(table) => return table[cell as usize].into(),
            Self::Main(ways) => ways,
        };
        let mut least = u32::MAX;
        for way in ways {
            let cost = way.other_aims + way.rook[cell as usize];
            if way.owner == Some(slot) {
                return cost;
            }
            least = least.min(cost);
        }
        least
    }
}
