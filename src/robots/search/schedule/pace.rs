//! How the work of a prover's rounds grows with their limits, and so what a later round will cost.

use super::tuning;

#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// The limit and the work of the last round that was finished.
    last_round: Option<(u32, usize)>,
    /// The same of the round that is under way.
    running: Option<(u32, usize)>,
    /// Two earlier rounds, of which the second took at least twice the work of the first. Work grows in
    /// fits and starts, so its growth is measured from the first.
    milestones: [Option<(u32, usize)>; 2],
    /// The factor for each further move, once there have been two rounds.
    growth: Option<f64>,
    /// How far the last round looked past the one before.
    last_stride: u32,
    /// What the last round took more than the one before, and the most that any did.
    last_rise: usize,
    highest_rise: usize,
}

impl Pace {
    /// Notes that it has taken `work` to rule out solutions of up to `limit` moves.
    pub fn note_finished(&mut self, limit: u32, work: usize) {
        if let Some((last_limit, last_work)) = self.last_round.filter(|last| last.0 < limit) {
            self.last_stride = limit - last_limit;
            self.last_rise = work.saturating_sub(last_work);
            // A round that is cheaper than the last has had better tables, so the earlier ones say nothing.
            let earlier = if work < last_work { 0 } else { self.highest_rise };
            self.highest_rise = earlier.max(self.last_rise);
        }
        if self.milestones[1].is_none_or(|(_, earlier)| work >= 2 * earlier) {
            self.milestones = [self.milestones[1], Some((limit, work))];
        }
        let first = self.milestones[0].or(self.milestones[1]);
        if let Some((first_limit, first_work)) = first.filter(|first| first.0 < limit) {
            let factor = (work as f64 / first_work.max(1) as f64).max(tuning::LEAST_GROWTH);
            self.growth = Some(libm::pow(factor, 1.0 / f64::from(limit - first_limit)));
        }
        (self.last_round, self.running) = (Some((limit, work)), None);
    }

    /// Notes that a round has taken `work` so far.
    pub fn note_running(&mut self, limit: u32, work: usize) {
        self.running = Some((limit, work));
    }

    /// Whether the running round has looked so far ahead that it is better given up. If so, the next
    /// stride is shorter.
    pub fn has_overshot(&mut self, threads: usize, longest_wanted: u32) -> bool {
        let Some(((last_limit, last_work), (limit, work))) = self.last_round.zip(self.running)
        else {
            return false;
        };
        let patience = if limit < longest_wanted { 1.0 } else { tuning::PATIENCE_IN_LAST_ROUND };
        let most_growth = tuning::OVERSHOOT * patience * times_the_usual(last_work, threads);
        let is_too_far = limit > last_limit + 2 && work as f64 > most_growth * last_work as f64;
        if is_too_far {
            self.last_stride = (limit - last_limit) / tuning::RETREAT;
            self.running = None;
        }
        is_too_far
    }

    /// The same pace, if each round took so many times its work.
    pub fn times(self, factor: f64) -> Self {
        let scaled = |(limit, work): (u32, usize)| (limit, (work as f64 * factor) as usize);
        Self { last_round: self.last_round.map(scaled), running: self.running.map(scaled), ..self }
    }

    pub fn last_limit(&self) -> Option<u32> {
        self.last_round.map(|(limit, _)| limit)
    }

    pub fn growth(&self) -> f64 {
        self.growth.unwrap_or(tuning::ROUND_GROWTH)
    }

    /// Whether a round adds under a quarter, and under three quarters of what an earlier one did, as happens
    /// when few states are left.
    pub fn is_running_out(&self) -> bool {
        let adds_little = self.last_round.is_some_and(|(_, work)| self.last_rise < work / 4);
        adds_little && self.last_rise < self.highest_rise / 4 * 3
    }

    /// The work to expect of a round. It is at least 1, and finite.
    pub fn forecast(&self, limit: u32) -> f64 {
        let from = |(known_limit, work): (u32, usize)| {
            work as f64 * libm::pow(self.growth(), f64::from(limit) - f64::from(known_limit))
        };
        self.last_round.into_iter().chain(self.running).map(from).fold(1.0, f64::max).min(1e30)
    }

    /// The limit of a round that should take [`tuning::ROUND_GROWTH`] times the last one's work, or more
    /// on many `threads`. A stride is at most twice the last.
    pub fn next_limit(&self, first_limit: u32, threads: usize) -> u32 {
        let Some((limit, work)) = self.last_round else { return first_limit };
        let aim = tuning::ROUND_GROWTH * times_the_usual(work, threads);
        let moves = (libm::log(aim) / libm::log(self.growth())).round() as u32;
        limit + moves.min(2 * self.last_stride).max(1)
    }
}

/// How many times larger than on one thread the round after one of this `work` should be.
pub fn times_the_usual(work: usize, threads: usize) -> f64 {
    let helpers = (threads - 1).min(tuning::MOST_HELPERS_OF_ROUND);
    let to_fill = (helpers * tuning::ROUND_WORK_PER_HELPER) as f64 / work.max(1) as f64;
    to_fill.clamp(tuning::ROUND_GROWTH, tuning::MOST_ROUND_GROWTH) / tuning::ROUND_GROWTH
}
