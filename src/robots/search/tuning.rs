//! All the numbers that steer the search. They change how soon an answer comes, and never the answer.
//!
//! *Work* is counted in states of the plain search with four robots, of which a thread visits some ten
//! million a second. A *price* is the work that the proof must have cost before something is bought,
//! which is about what that thing will cost. So an easy puzzle buys nothing, and no puzzle pays more
//! than twice what it had to.
//!
//! Sizes of buffers and loads of tables steer nothing, and stand beside their code.

use fearless_simd::Level;

use super::game::{Game, Grid};
use super::methods::Faults;
use super::upper::TollGuide;

/// The numbers that tests vary, so that small puzzles take the paths of large ones.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub level: Level,
    pub least_key_bits: u32,
    /// Memory counts as short past this many states.
    pub most_stored_states: usize,
    /// Pair tables grow with the square of the cells. Beyond this many, zones take their place.
    pub most_pair_cells: usize,
    /// On a board of more cells than this, the meetings are worth more than each colour's own bounds.
    pub most_coloured_cells: usize,
    /// Building this many bytes of table takes about as long as visiting one state.
    pub table_bytes_per_state: usize,
    /// The same for the triple table, which takes more passes.
    pub triple_bytes_per_state: usize,
    /// Finding where the robots could ever rest takes about as long as this many states a cell.
    pub states_per_inspected_cell: usize,
    /// Fewer due nodes than this are not worth waking a thread for.
    pub nodes_per_worker: usize,
    /// The same for the rests and meetings that are tried.
    pub tries_per_worker: usize,
    /// On the printed board robots meet at every turn, so the meetings start there only this late.
    pub price_of_meetings: usize,
    /// A survey may take this share of the work that side groups took in the last round.
    pub survey_share: f64,
    /// The meetings' share beside the plain method's 1, if that is not to follow from their costs.
    pub share_of_meetings: Option<f64>,
    /// The beams' price on the printed board. Hardly any deal gets this far.
    pub price_of_beams: usize,
    pub faults: Faults,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            level: Level::new(),
            least_key_bits: 0,
            most_stored_states: usize::MAX,
            most_pair_cells: 1024,
            most_coloured_cells: PRINTED_CELLS as usize,
            table_bytes_per_state: 512,
            triple_bytes_per_state: 24,
            states_per_inspected_cell: 2,
            nodes_per_worker: 1024,
            tries_per_worker: 2048,
            price_of_meetings: 1 << 23,
            survey_share: 0.5,
            share_of_meetings: None,
            price_of_beams: 1 << 21,
            faults: Faults::default(),
        }
    }
}

const PRINTED_CELLS: f64 = 256.0;

impl Tuning {
    /// The share of a time limit that goes to the methods. The rest is for tracing and clearing up.
    pub const SEARCH_SHARE: f64 = 0.97;
    /// Under the turning rule, the share of a time limit that may go to the standard game.
    pub const STANDARD_SHARE: f64 = 0.85;

    /// A method that is behind still gets one part of the time for this many of the leader's.
    pub const MOST_ODDS: f64 = 48.0;
    /// About how many times as much the plain method pays for each further move.
    pub const PLAIN_GROWTH: f64 = 3.0;

    /// A long search looks back from the goals, each time that its work has doubled from this price,
    /// at one position for so many of its own.
    pub const PRICE_OF_WAY_BACK: usize = 1 << 18;
    pub const WORK_PER_POSITION_BACK: usize = 16;

    /// Once the plain method is out of memory, meetings that are behind get this many times their trial
    /// share. They can take hours to fill the same memory, and seldom catch up.
    pub const LAST_TRIAL: f64 = 8.0;
    /// A round of the meetings aims at this many times the last one's work. With less, the earlier
    /// rounds add up, and with more, a round overshoots the shortest solution by too much.
    pub const ROUND_GROWTH: f64 = 3.0;
    /// A round that would prove the best solution shortest is worth this many times as much, since it
    /// spares all that lie between.
    pub const LAST_ROUND_GROWTH: f64 = 12.0;
    /// Work grows in fits and starts, so a round looks no more than this many moves past the last.
    pub const LONGEST_STRIDE: u32 = 6;
    /// With more plans than this, the relaxed game is too far from the real one to be of use.
    pub const MOST_PLANS: usize = 1 << 18;
    /// Most plans can be played as they are, so a beam this narrow finds out.
    pub const WIDTH_ALONG_PLANS: usize = 32;

    /// The beams' work for each part of the proof's: while they hold no solution, and then after an
    /// effort that found a shorter one. Each effort that does not halves it, down to the third.
    pub const SHARE_WITHOUT_SOLUTION: f64 = 0.25;
    pub const SHARE_AFTER_SUCCESS: f64 = 0.125;
    pub const LEAST_SHARE_OF_BEAMS: f64 = 0.04;
    /// Past this part of a time limit, a proof that needs more than so many times its work so far is
    /// out of reach. Then the solution is all that can still be won, and the beams get this share.
    pub const LATE: f64 = 0.4;
    pub const OUT_OF_REACH: f64 = 20.0;
    pub const SHARE_OUT_OF_REACH: f64 = 2.5;
    /// From then on, the beams start at this part of their price. With less work behind it, a search has
    /// no time for their guide, and may yet be done.
    pub const LATE_DISCOUNT: usize = 8;
    /// A search that is stopped gives its beams at least this much work, if there is time.
    pub const LEAST_LAST_EFFORT: usize = 1 << 12;
    /// Each effort of a beam is this many times as wide as its last.
    pub const WIDENING: f64 = 2.5;
    /// What a guide adds for a move that needs a blocker: about the moves that a robot nearby takes to
    /// get there. No one value suits every board, so efforts take these in turn.
    pub const TOLLS: [u16; 3] = [4, 7, 2];
    /// The beam that finds the shorter solutions gets up to this many times the other's work.
    pub const MOST_BEAM_ODDS: f64 = 8.0;

    /// The share of the beam over meetings beside that over moves, until either has found something.
    pub fn trial_share_of_meeting_beam(game: &Game) -> f64 {
        (game.grid.area as f64 / (4.0 * PRINTED_CELLS)).clamp(0.125, 4.0)
    }

    /// How many moves the walks of a beam over meetings may stray from the guide's way. The guide's
    /// errors add up along a solution, so a long one is allowed more.
    pub fn margin(width: f64, best_length: usize) -> u32 {
        4 + (width as u64).ilog2() + best_length as u32 / 16
    }

    /// For how many moves a beam over meetings goes on without getting nearer. A narrow one that is stuck
    /// seldom gets free, and another effort is cheap.
    pub fn patience(width: usize, longest_walk: u32) -> u32 {
        longest_walk + 2 * width.min(200) as u32
    }

    /// How much of the `spare` memory the table of a search that forgets may take. The rest is for its
    /// agenda, and for the beams, whose guide and walks grow with the board.
    pub fn bytes_for_forgetting(game: &Game, spare: usize) -> usize {
        const BEAMS_BYTES_PER_CELL: usize = 80;
        spare - (game.grid.len() * BEAMS_BYTES_PER_CELL).clamp(spare / 4, spare / 4 * 3)
    }

    pub fn key_bits(&self, game: &Game) -> u32 {
        game.state_bits().max(self.least_key_bits)
    }

    pub fn node_bits(&self, game: &Game) -> u32 {
        game.node_bits() - game.state_bits() + self.key_bits(game)
    }

    pub fn has_pair_tables(&self, grid: &Grid) -> bool {
        grid.len() <= self.most_pair_cells
    }

    /// A small board counts as larger than it is: most deals end soon after they have paid for their own
    /// cells, and hardly any is unsolvable.
    pub fn price_of_inspection(&self, game: &Game) -> usize {
        game.grid.len().max(1 << 13) * self.states_per_inspected_cell
    }

    /// It falls steeply but smoothly with the board's area: to a few thousand states on 32×32. Each
    /// further goal puts more robots in the main group, and so gains the method less.
    pub fn price_of_meetings(&self, game: &Game) -> usize {
        let times_as_large = (game.grid.area as f64 / PRINTED_CELLS).max(1.0);
        let price = self.price_of_meetings as f64 / libm::pow(times_as_large, 6.0);
        (price * game.aims.len().pow(2) as f64) as usize
    }

    /// The meetings' share until they lead. With one goal, it is even at 1,536 cells.
    pub fn trial_share_of_meetings(game: &Game) -> f64 {
        libm::pow(game.grid.area as f64 / (6.0 * PRINTED_CELLS), 2.0).min(2.0)
            / game.aims.len() as f64
    }

    /// It pays for their guide several times over, and their first efforts grow with the robots. A puzzle
    /// with many goals is seldom proven at all, so there they start sooner.
    pub fn price_of_beams(&self, game: &Game) -> usize {
        if self.price_of_beams == 0 {
            return 0;
        }
        let first_efforts = self.price_of_beams.saturating_mul(game.robots().div_ceil(8));
        first_efforts / (game.aims.len().pow(2) / 8).max(1) + 6 * TollGuide::price(game)
    }

    /// The width of the first beam over moves, which is to give some solution soon.
    pub fn first_width_of_move_beam(game: &Game) -> f64 {
        (256 / game.work_of(1)).max(16) as f64
    }
}
