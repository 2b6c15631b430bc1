//! How far the next round looks past the last one.

/// Work grows in fits and starts, so a round looks no further than this past the last one.
const MOST_MOVES: u32 = 6;
/// A round aims at this many times the last one's work, so that all the earlier rounds together add
/// half to it.
pub(super) const GROWTH: usize = 3;

#[derive(Default)]
pub(super) struct Stride {
    /// The limit and the work of the last round.
    pub last_round: Option<(u32, usize)>,
    /// The limits that the next round leaves out.
    pub skipped: u32,
}

impl Stride {
    pub fn note(&mut self, limit: u32, work: usize) {
        if let Some((last_limit, last_work)) = self.last_round.replace((limit, work)) {
            let growth = (work as f64 / last_work.max(1) as f64).max(1.01).ln();
            let moves = (GROWTH as f64).ln() / growth * f64::from(limit - last_limit);
            self.skipped =
                (moves.round() as u32).clamp(1, (2 * self.skipped + 2).min(MOST_MOVES)) - 1;
        }
    }
}
