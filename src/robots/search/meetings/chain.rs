//! What it costs at the least for a robot to *matter*: to have some effect on a goal.
//!
//! A helper matters only by stopping a robot that matters in its turn. Say that C stops B, which slides on
//! and stops A, which slides home. Follow that *chain* like a baton: it starts on C's cell, passes to B's
//! stop next to it, travels with B, passes to A, and ends on the goal. Each pass is a step of one cell and
//! comes with a move, and each slide is a move too. So the baton has gone a rook's way, and the rook
//! distance from C's cell to the goal bounds the moves.

use smallvec::SmallVec;

use super::group::Group;
use crate::robots::search::core::Game;
use crate::robots::search::tables::Tables;

pub enum Chain<'a> {
    /// For each cell, the moves besides a side group's own.
    Side(&'a [u8]),
    Main(SmallVec<[Way<'a>; 2]>),
}

/// The way to one goal.
pub struct Way<'a> {
    owner: Option<usize>,
    rook: &'a [u32],
    /// What the other named goals cost, whose robots have to get there as well.
    other_goals: u32,
}

impl<'a> Chain<'a> {
    #[inline]
    pub fn of_main_group(game: &Game, tables: &'a Tables, group: &Group) -> Self {
        let mut ways: SmallVec<[Way; 2]> = SmallVec::new();
        let mut total = 0;
        for (index, goal) in game.goals.iter().enumerate() {
            let rook = tables.rook_table(index);
            let own = goal
                .slot
                .and_then(|slot| group.anchor(slot))
                .map_or(0, |it| rook[it.cell as usize]);
            total += own;
            ways.push(Way { owner: goal.slot, rook, other_goals: own });
        }
        for way in &mut ways {
            way.other_goals = total - way.other_goals;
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
            let cost = way.other_goals + way.rook[cell as usize];
            if way.owner == Some(slot) {
                return cost;
            }
            least = least.min(cost);
        }
        least
    }
}
