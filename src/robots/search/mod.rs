//! The robot search. `rounds` is its core, and `docs/search.md` explains the whole.

mod agenda;
mod any_solution;
mod beam;
mod bound;
mod columns;
mod corridor;
mod crossings;
mod expand;
mod game;
mod grid;
pub(super) mod hardest;
mod impossible;
mod key;
mod listing;
mod meetings;
mod method;
mod open_table;
mod plain;
mod reach;
mod resting_cells;
mod rooms;
mod rounds;
mod rules;
mod schedule;
mod solve;
mod step;
#[cfg(test)]
mod tests;
mod trace;
mod transpositions;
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
    /// Memory counts as short past this many states.
    most_stored_states: usize,
    /// Pair tables grow with the square of the cells. Beyond this many, zones take their place.
    most_pair_cells: usize,
    /// Building this many bytes of table takes about as long as visiting one state.
    table_bytes_per_state: usize,
    /// The same for the triple table, which takes more passes.
    triple_bytes_per_state: usize,
    /// Finding where the robots could ever rest takes about as long as this many states a cell.
    states_per_inspected_cell: usize,
    /// Fewer due nodes than this are not worth waking a thread for.
    nodes_per_worker: usize,
    /// On a board as small as the printed one, robots meet at every turn. So the search over
    /// meetings starts there only after this many states, and sooner the larger the board is.
    price_of_meetings: usize,
    /// A survey may take this share of the work that side groups took in the last round.
    survey_share: f64,
    /// The time that the search over meetings gets for each part of the plain one's, if that is not
    /// to follow from their costs.
    fixed_odds: Option<f64>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            least_key_bits: 0,
            most_stored_states: usize::MAX,
            most_pair_cells: 1024,
            table_bytes_per_state: 512,
            triple_bytes_per_state: 24,
            states_per_inspected_cell: 2,
            nodes_per_worker: 1024,
            price_of_meetings: 1 << 23,
            survey_share: 0.5,
            fixed_odds: None,
        }
    }
}

impl Tuning {
    fn key_bits(&self, game: &game::Game) -> u32 {
        game.state_bits().max(self.least_key_bits)
    }

    fn node_bits(&self, game: &game::Game) -> u32 {
        game.node_bits() - game.state_bits() + self.key_bits(game)
    }

    fn price_of_meetings(&self, game: &game::Game) -> usize {
        const PRINTED_BOARD: usize = 256;
        let times_as_large = game.grid.len().div_ceil(PRINTED_BOARD).min(64);
        (self.price_of_meetings / times_as_large.pow(5)).saturating_mul(game.aims.len().pow(2))
    }

    fn has_pair_tables(&self, grid: &grid::Grid) -> bool {
        grid.len() <= self.most_pair_cells
    }
}
