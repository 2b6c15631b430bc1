//! What the tables cost, and how large they may be.

use std::ops::Range;

/// The rows of zones are short, and so take this many times as long for their bytes.
pub const PASSES_OF_ZONES: usize = 3;
/// Pair tables grow with the square of the goals and of the cells: 26 goals take 81 MiB on 16×16, and
/// 1.3 GiB on 32×32. Past this size, they wait until a search could have filled as much memory, at so many
/// bytes for each state.
pub const CHEAP_PAIR_BYTES: usize = 128 << 20;
pub const DEAR_BYTES_PER_STATE: usize = 32;
/// So many look-ups in the tables take as long as all the rest of a state.
pub const LOOK_UPS_PER_STATE: usize = 256;

/// On a board of so many cells, idle threads make the tracks and the lone ways beforehand. On a larger one, an easy
/// puzzle would take hundreds of MiB in vain. So many bytes must be free for each cell and goal, which is far more
/// than they take.
pub const CELLS_FOR_HEAD_START: Range<usize> =
    if cfg!(test) { 1..1 << 22 } else { 1 << 15..1 << 22 };
pub const HEAD_START_BYTES_PER_CELL: usize = 64;

#[derive(Clone, Debug)]
pub struct TableTuning {
    /// Building this many bytes of blocker tables takes about as long as visiting one state.
    pub blocker_bytes_per_state: usize,
    /// The same for the triple table, which takes more passes.
    pub triple_bytes_per_state: usize,
    /// The same for the group tables, and the largest that one of them may be.
    pub group_bytes_per_state: usize,
    pub most_group_bytes: usize,
}

impl Default for TableTuning {
    fn default() -> Self {
        Self {
            blocker_bytes_per_state: 512,
            triple_bytes_per_state: 24,
            group_bytes_per_state: 1,
            most_group_bytes: 4 << 20,
        }
    }
}
