//! The numbers by which the methods share the work. They change how soon an answer comes, and never the answer.

use std::time::Duration;

/// The share of a time limit that goes to the methods. The rest is for tracing and clearing up.
pub const SEARCH_SHARE: f64 = 0.97;

/// A prover that is just behind gets this share of the leader's work, and half of it at twice the forecast.
pub const SHARE_OF_RUNNER_UP: f64 = 0.25;
/// However far behind it is, it gets one part of the work for this many of the leader's.
pub const MOST_ODDS: f64 = 48.0;
/// Once the finders have failed for so much work, a prover whose rounds hardly grow gets a full share.
pub const FINDERS_TRIAL: f64 = 5e5;
/// A bound that would take this many times all the work so far is out of reach.
pub const OUT_OF_REACH: f64 = 20.0;

/// The finders' work for each part of the provers'. It falls while they find nothing shorter.
pub const SHARE_OF_FINDERS: f64 = 0.2;
pub const LEAST_SHARE_OF_FINDERS: f64 = 0.04;
/// A finder gets this many times the others' work if it holds the best solution, or is promising.
pub const FAVOUR: f64 = 4.0;
/// Past this part of a time limit, if the proof is out of reach, a solution is all that can still be
/// won. Then the finders get this share, and start at this part of their fee.
pub const LATE: f64 = 0.4;
pub const LATE_SHARE_OF_FINDERS: f64 = 4.0;
pub const LATE_DISCOUNT: usize = 8;
/// With so many goals a proof is rare, and it is late that much sooner, with that share.
pub const GOALS_OF_RARE_PROOF: usize = 8;
pub const LATE_FOR_RARE_PROOF: f64 = 0.1;
pub const LATE_SHARE_FOR_RARE_PROOF: f64 = 16.0;
/// Once it is late, a step is charged for its time, but for at least one part in so many of its counted work.
pub const NANOSECONDS_PER_WORK: u128 = 100;
pub const MOST_WORK_PER_TIME: usize = 8;

/// Methods run aside once the search has done this much work, or on a board of this many cells. Starting a
/// thread would slow a smaller one. Tests have them do so at once.
pub const WORK_BEFORE_ASIDE: usize = if cfg!(test) { 1 } else { 1 << 14 };
/// One thread in so many may run aside, and at least one.
pub const THREADS_PER_ASIDE: usize = 4;
/// A method is lent for this much work, or for its share of one part in so many of the provers' so far.
pub const WORK_ASIDE: usize = if cfg!(test) { 1 << 6 } else { 1 << 15 };
pub const PROOF_PER_WORK_ASIDE: f64 = 2.0;
/// A short search leaves many threads idle. So the fees of those that may go aside are due at one part in as
/// many as may do so, up to this.
pub const MOST_DISCOUNT_ASIDE: usize = 3;
/// From so many threads on, a step that can use only two or three is *narrow*, and goes aside. Tables that are
/// built that way hold nothing up, so they are begun at one part in so many of their fee.
pub const MANY_THREADS: usize = 8;
pub const HEAD_START: usize = 4;
/// While others can go aside, they get a turn on all the threads only once they are behind by one part in so
/// many of the provers' work.
pub const PROOF_PER_LEAD: f64 = 8.0;

/// After a stop, the finders get a moment, which a user hardly notices, or one part for so many of the
/// search's time and work. Without any solution they get several moments, unless the user has cancelled.
pub const MOMENT: Duration = Duration::from_millis(250);
pub const SEARCH_PER_LAST_ATTEMPT: u32 = 8;
pub const MOMENTS_WITHOUT_SOLUTION: u32 = 8;
/// On top of twice their fee, which pays for their tables.
pub const LEAST_WORK_OF_LAST_ATTEMPTS: usize = 1 << 12;

/// A prover that can choose its next limit aims at this many times the last round's work. With less, the
/// earlier rounds add up, and with more, a round overshoots the shortest solution by too much.
pub const ROUND_GROWTH: f64 = 3.0;
/// A short round cannot keep many threads busy, and so takes them nearly as long as a far larger one. It aims
/// higher, until there is so much work for each helper, but at no more than the second factor.
pub const ROUND_WORK_PER_HELPER: usize = 200_000;
pub const MOST_ROUND_GROWTH: f64 = 8.0;
/// Further helpers do not count, since a long round that overshoots wastes more than they save.
pub const MOST_HELPERS_OF_ROUND: usize = 15;
/// Rounds that do not grow count as growing by this factor, so that a forecast never falls.
pub const LEAST_GROWTH: f64 = 1.01;
/// A round that has taken this many times as much, in place of the usual, starts again, with a stride so many times shorter.
pub const OVERSHOOT: f64 = 16.0;
pub const RETREAT: u32 = 4;
/// A round that would prove the best solution shortest goes on so many times longer, since it mostly has to be
/// run in the end.
pub const PATIENCE_IN_LAST_ROUND: f64 = 8.0;

/// Setting up a pass of the core's search takes about as long as this many states. The plain search's
/// passes are long enough to do without it.
pub const STATES_PER_PASS: usize = 16;
