//! The one rule for whose turn it is. It is *deficit round robin*: each method has a share of the work,
//! each step is credited to all of them by their shares and charged to the one that made it, and the
//! method with the most credit goes next.
//!
//! Nothing about a board tells in advance which method is the fastest, so the shares follow from what
//! the methods have shown. Work is counted rather than timed, so without a time limit one thread always
//! gives the same answer. Late in a time limit it is timed, since counts can be far off on unusual boards.

use smallvec::SmallVec;

use super::known::Known;
use super::method::{Entry, Role, Standing};
use super::tuning;
use crate::limits::Budget;

/// For each method. Those of the provers add up to 1.
type Shares = SmallVec<[f64; 16]>;

pub struct Turns {
    credits: Shares,
    /// By which the last turn was given.
    shares: Shares,
    /// The work of all the provers.
    pub proof_work: usize,
    /// That of all the finders.
    finder_work: usize,
    /// What the provers had done when the finders started, or last found a shorter solution.
    last_success: Option<usize>,
    /// The finder that found it.
    best_finder: Option<usize>,
    max_moves: Option<u32>,
    is_proof_rare: bool,
    is_late: bool,
}

impl Turns {
    /// No solution of more than `max_moves` is wanted.
    pub fn new(methods: usize, max_moves: Option<u64>, goals: usize) -> Self {
        let zeros = Shares::from_elem(0.0, methods);
        Self {
            credits: zeros.clone(),
            shares: zeros,
            proof_work: 0,
            finder_work: 0,
            last_success: None,
            best_finder: None,
            max_moves: max_moves.and_then(|cap| cap.try_into().ok()),
            is_proof_rare: goals >= tuning::GOALS_OF_RARE_PROOF,
            is_late: false,
        }
    }

    /// The method that is to make the next step. It is away only if it has the largest share. `None` if no
    /// prover is left. So many others may run `aside`.
    pub fn next(
        &mut self,
        methods: &[Entry],
        known: &Known,
        budget: &Budget,
        aside: usize,
    ) -> Option<usize> {
        let (late, late_share) = match self.is_proof_rare {
            true => (tuning::LATE_FOR_RARE_PROOF, tuning::LATE_SHARE_FOR_RARE_PROOF),
            false => (tuning::LATE, tuning::LATE_SHARE_OF_FINDERS),
        };
        let is_late = budget.is_past(late);
        self.is_late = is_late;

        let is_ready = |method: &Standing| match (method.role, method.fee) {
            (_, None) => false,
            (Role::Finder, Some(fee)) => {
                let discount = if is_late { tuning::LATE_DISCOUNT } else { discount(aside) };
                let has_work = known.best.is_some() || !method.needs_solution;
                has_work && !known.is_exact() && self.proof_work >= fee / discount
            }
            (Role::Once, _) if method.is_away || method.is_narrow && aside > 0 => false,
            (_, Some(fee)) => self.proof_work >= fee,
        };
        let ready = |role: Role| -> SmallVec<[usize; 8]> {
            let is_wanted =
                |&at: &usize| methods[at].standing.role == role && is_ready(&methods[at].standing);
            (0..methods.len()).filter(is_wanted).collect()
        };
        let [mut once, mut provers, finders] = [Role::Once, Role::Prover, Role::Finder].map(ready);
        if methods.iter().any(|it| it.standing.is_first_to_fill && it.standing.fee.is_none()) {
            provers.retain(|&mut at| self.is_in_reach(&methods[at], known.lower));
        }

        self.shares.fill(0.0);
        let is_hopeless =
            is_late && !finders.is_empty() && !self.may_end_soon(methods, &provers, known);
        // A table would take the threads from the finders, for a proof that will not come.
        if is_hopeless && self.is_proof_rare && known.best.is_some() {
            once.retain(|&mut at| methods[at].standing.is_narrow);
        }
        if provers.is_empty() || !once.is_empty() {
            return provers.first().and(once.first()).copied();
        }
        // The longer the finders fail, the likelier it is that there is no solution. Then the prover that
        // first runs out of states wins, however far behind it is. That is one whose rounds grow slowly.
        let failed_work = if known.best.is_none() { self.finder_work } else { 0 };
        let doubt = (failed_work as f64 / tuning::FINDERS_TRIAL).min(1.0);
        self.share_out(&provers, 1.0, |at| {
            let growth = methods[at].standing.pace.growth();
            let least = (doubt / (growth * growth * growth)).max(1.0 / tuning::MOST_ODDS);
            prover_weight(methods, &provers, at, known).max(least)
        });
        if !finders.is_empty() {
            let total = match is_hopeless {
                true => late_share,
                false => self.share_of_finders(known),
            };
            let best = self.best_finder;
            self.share_out(&finders, total, |at| {
                let reasons = usize::from(best == Some(at))
                    + usize::from(methods[at].method.is_promising(known));
                [1.0, tuning::FAVOUR, tuning::FAVOUR * tuning::FAVOUR][reasons]
            });
        }
        let lead = if aside > 0 { self.proof_work as f64 / tuning::PROOF_PER_LEAD } else { 0.0 };
        let largest = provers.iter().chain(&finders).map(|&at| self.shares[at]).fold(0.0, f64::max);
        let claim =
            |at: usize| self.credits[at] + if self.shares[at] == largest { lead } else { 0.0 };
        // Of several with the most credit, the first.
        let waiting = provers.iter().chain(&finders).copied().rev();
        let is_for_aside = |method: &Standing| method.is_away || method.is_narrow && aside > 0;
        let waiting = waiting
            .filter(|&at| !is_for_aside(&methods[at].standing) || self.shares[at] == largest);
        waiting.max_by(|&a, &b| claim(a).total_cmp(&claim(b)))
    }

    /// The method that is to go aside next, while `turn` makes its step: a narrow job whose fee is paid, or
    /// else one that has credit.
    pub fn next_aside(&self, methods: &[Entry], turn: usize, aside: usize) -> Option<usize> {
        let mut at_hand =
            (0..methods.len()).filter(|&at| at != turn && !methods[at].standing.is_away);
        let with_credit =
            at_hand.clone().filter(|&at| self.shares[at] > 0.0 && self.credits[at] >= 0.0);
        let is_due = |&at: &usize| {
            let Standing { is_narrow, fee, .. } = methods[at].standing;
            is_narrow && fee.is_some_and(|fee| self.proof_work >= fee / discount(aside))
        };
        at_hand
            .find(is_due)
            .or(with_credit.max_by(|&a, &b| self.credits[a].total_cmp(&self.credits[b])))
    }

    /// How much a method is to do before it comes back.
    pub fn work_aside(&self, index: usize) -> usize {
        let ahead = self.shares[index] * self.proof_work as f64 / tuning::PROOF_PER_WORK_ASIDE;
        tuning::WORK_ASIDE.max(ahead as usize)
    }

    /// Notes what a method has done between two standings.
    pub fn charge(
        &mut self,
        turn: usize,
        [before, after]: [&Standing; 2],
        has_found_shorter: bool,
    ) {
        let (role, work) = (after.role, after.work - before.work);
        let by_time =
            ((after.time - before.time).as_nanos() / tuning::NANOSECONDS_PER_WORK) as usize;
        // A step counts for something even on a coarse clock.
        let cost = if self.is_late { by_time.max(work / tuning::MOST_WORK_PER_TIME) } else { work };
        let (total, charged) = (self.shares.iter().sum::<f64>(), cost as f64);
        if total > 0.0 {
            for (credit, share) in self.credits.iter_mut().zip(&self.shares) {
                *credit += charged * share / total;
            }
            self.credits[turn] -= charged;
        }
        match role {
            Role::Prover => self.proof_work += work,
            Role::Finder => self.finder_work += work,
            Role::Once => {}
        }
        if role == Role::Finder && has_found_shorter {
            self.last_success = Some(self.proof_work);
            self.best_finder = Some(turn);
        }
    }

    /// Whether a prover can hope to finish the round with this `limit`.
    fn is_in_reach(&self, prover: &Entry, limit: u32) -> bool {
        prover.standing.pace.forecast(limit) < tuning::OUT_OF_REACH * self.proof_work as f64
    }

    fn share_out(&mut self, among: &[usize], total: f64, weight: impl Fn(usize) -> f64) {
        among.iter().for_each(|&at| self.shares[at] = weight(at));
        let sum: f64 = among.iter().map(|&at| self.shares[at]).sum();
        among.iter().for_each(|&at| self.shares[at] *= total / sum);
    }

    /// Whether one of the `provers` has shown that it can hope to end the search.
    fn may_end_soon(&self, methods: &[Entry], provers: &[usize], known: &Known) -> bool {
        let below_best = known.upper().map(|upper| upper.saturating_sub(1));
        let last_round = below_best.into_iter().chain(self.max_moves).min();
        provers.iter().map(|&at| &methods[at]).any(|prover| {
            let pace = prover.standing.pace;
            let has_pace = pace.last_limit().is_some();
            last_round.is_some_and(|limit| has_pace && self.is_in_reach(prover, limit))
                || known.best.is_none() && pace.is_running_out()
        })
    }

    fn share_of_finders(&mut self, known: &Known) -> f64 {
        if known.best.is_none() {
            return tuning::SHARE_OF_FINDERS;
        }
        let freshness = *self.last_success.get_or_insert(self.proof_work) as f64
            / self.proof_work.max(1) as f64;
        (tuning::SHARE_OF_FINDERS * freshness).max(tuning::LEAST_SHARE_OF_FINDERS)
    }
}

/// The prover that expects to raise the lower bound soonest has the weight 1, and the others far less.
fn prover_weight(methods: &[Entry], provers: &[usize], at: usize, known: &Known) -> f64 {
    if provers.len() == 1 {
        return 1.0;
    }
    let forecast = |at: usize| methods[at].standing.pace.forecast(known.lower);
    let least = provers.iter().map(|&at| forecast(at)).fold(f64::MAX, f64::min);
    if forecast(at) == least { 1.0 } else { least / forecast(at) * tuning::SHARE_OF_RUNNER_UP }
}

fn discount(aside: usize) -> usize {
    aside.clamp(1, tuning::MOST_DISCOUNT_ASIDE)
}
