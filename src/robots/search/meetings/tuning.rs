//! When the meetings start, what their work counts for, and when they give up.

use super::cuts::Faults;
use crate::robots::search::core::Game;

/// The ways to give out `any` goals multiply with each one.
pub const MOST_ANY_GOALS: usize = 4;
/// With more plans than this, the relaxed game is too far from the real one to be of use.
pub const MOST_PLANS: usize = 1 << 18;
/// Most plans can be played as they are, so a beam this narrow finds out. It gives up at twice their
/// limit and so many moves more.
pub const WIDTH_ALONG_PLANS: usize = 32;
pub const MOVES_PAST_PLANS: u32 = 8;
/// A round looks for ends this far past its limit, which is about the stride to the next.
pub const MOVES_TO_NEAR_ENDS: u32 = 4;

/// So many *tries*, each of a rest or a meeting, take as long as a state of the plain search.
pub const TRIES_PER_STATE: usize = 2;
/// With several goals, a try takes the whole bound, which weighs each robot for each pair of goals. So many
/// of those take as long as a try with one goal.
pub const WEIGHINGS_PER_TRY: usize = 24;
/// Collecting a plan takes the work of so many states, and so many bytes of their tables that of one.
pub const WORK_PER_PLAN: usize = 16;
pub const PLAN_BYTES_PER_STATE: usize = 32;

#[derive(Clone, Debug)]
pub struct MeetingTuning {
    /// On the printed board, where robots meet at every turn.
    pub fee: usize,
    /// Fewer tries than this are not worth waking a thread for.
    pub tries_per_worker: usize,
    /// A survey may take this share of the work that side groups took in the last round.
    pub survey_share: f64,
    /// The forecast of their own work is multiplied by this.
    pub doubt: f64,
    pub faults: Faults,
}

impl Default for MeetingTuning {
    fn default() -> Self {
        Self {
            fee: 1 << 20,
            tries_per_worker: 1024,
            survey_share: 1.0,
            doubt: 1.0,
            faults: Faults::default(),
        }
    }
}

impl MeetingTuning {
    /// The larger the board, the less often robots meet, and the sooner the meetings are worth a try: at
    /// twice the printed board's cells, for a sixteenth of the fee. On a very large one, they only pay for
    /// their tables.
    pub fn fee_on(&self, game: &Game) -> usize {
        const PRINTED_CELLS: f64 = 256.0;
        const TABLE_CELLS_PER_STATE: usize = 32;

        let times_as_large = (game.grid.area as f64 / PRINTED_CELLS).max(1.0);
        let squared = times_as_large * times_as_large;
        let trial = self.fee as f64 / (squared * squared);
        (trial as usize).max((game.grid.area / TABLE_CELLS_PER_STATE).min(self.fee))
    }
}
