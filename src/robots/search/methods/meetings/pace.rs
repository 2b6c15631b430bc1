//! How the work of a round grows with its limit, and so which limit the next is to have.

use crate::robots::search::tuning::Tuning;

#[derive(Default)]
pub struct Pace {
    /// The limit and the work of the last round.
    last_round: Option<(u32, usize)>,
    /// The factor for each further move, once there have been two rounds.
    growth: Option<f64>,
    /// How far the last round looked past the one before.
    last_stride: u32,
}

impl Pace {
    pub fn note(&mut self, limit: u32, work: usize) {
        if let Some((last_limit, last_work)) = self.last_round.filter(|last| last.0 < limit) {
            self.last_stride = limit - last_limit;
            let factor = (work as f64 / last_work.max(1) as f64).max(1.01);
            self.growth = Some(libm::pow(factor, 1.0 / f64::from(self.last_stride)));
        }
        self.last_round = Some((limit, work));
    }

    pub fn last_limit(&self) -> Option<u32> {
        self.last_round.map(|(limit, _)| limit)
    }

    /// The work to expect of a round.
    pub fn work_of(&self, limit: u32) -> f64 {
        let (last_limit, work) = self.last_round.unwrap_or_default();
        let growth = self.growth.unwrap_or(Tuning::ROUND_GROWTH);
        work as f64 * libm::pow(growth, limit.saturating_sub(last_limit).into())
    }

    /// A limit from `least` on. A round with the limit `last` would end the search.
    pub fn next_limit(&self, least: u32, last: u32) -> u32 {
        let Some(growth) = self.growth else { return least };
        let moves_for = |factor: f64| (libm::log(factor) / libm::log(growth)).round() as u32;
        let longest = (2 * self.last_stride).min(Tuning::LONGEST_STRIDE);
        let stride = moves_for(Tuning::ROUND_GROWTH).clamp(1, longest);
        let leap = moves_for(Tuning::LAST_ROUND_GROWTH).clamp(1, 2 * longest);
        if last.saturating_sub(least) < leap { last.max(least) } else { least + stride - 1 }
    }
}
