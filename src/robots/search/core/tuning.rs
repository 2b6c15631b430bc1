//! The core's numbers that tests vary, so that small puzzles take the paths of large ones.

use fearless_simd::Level;

#[derive(Clone, Copy, Debug)]
pub struct CoreTuning {
    /// The instruction set.
    pub level: Level,
    pub least_key_bits: u32,
    /// Memory counts as short past this many states.
    pub most_stored_states: usize,
    /// On a *small* board, a table may grow with the square of the cells, or be made for each colour.
    pub most_small_cells: usize,
    /// Fewer due nodes than this, of four robots under a simple bound, are not worth waking a thread for.
    pub nodes_per_worker: usize,
}

impl Default for CoreTuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            least_key_bits: 0,
            most_stored_states: usize::MAX,
            most_small_cells: 1024,
            nodes_per_worker: 1024,
        }
    }
}
