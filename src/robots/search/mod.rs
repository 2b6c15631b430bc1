//! The robot search. `rounds` is its core, and `docs/search.md` explains the whole.

mod agenda;
mod beam;
mod bound;
mod closure;
mod columns;
mod expand;
mod game;
mod grid;
mod impossible;
mod key;
mod listing;
mod quick;
mod reach;
mod rounds;
mod solve;
#[cfg(test)]
mod tests;
mod trace;
mod visited;
mod worker;

use fearless_simd::Level;

pub use listing::{AllSolutions, Count};
pub(super) use reach::reach;
pub(super) use solve::solve;

/// Choices that change how fast an answer comes, and never the answer. Tests vary them, so that
/// small puzzles take the paths of large ones.
#[derive(Clone, Debug)]
pub(super) struct Tuning {
    level: Level,
    least_key_bits: u32,
    /// Pair tables grow with the square of the cells. Beyond this many, lanes take their place.
    most_pair_cells: usize,
    /// Building this many bytes of table takes about as long as visiting one state.
    table_bytes_per_state: usize,
    /// The same for the triple table, which takes more passes.
    triple_bytes_per_state: usize,
    /// Fewer due nodes than this are not worth waking a thread for.
    nodes_per_worker: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            least_key_bits: 0,
            most_pair_cells: 1024,
            table_bytes_per_state: 512,
            triple_bytes_per_state: 48,
            nodes_per_worker: 1024,
        }
    }
}

impl Tuning {
    fn key_bits(&self, game: &game::Game) -> u32 {
        (game.field_bits() * game.robots() as u32).max(self.least_key_bits)
    }

    fn has_pair_tables(&self, grid: &grid::Grid) -> bool {
        grid.len() <= self.most_pair_cells
    }
}
