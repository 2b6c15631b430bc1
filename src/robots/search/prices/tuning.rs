//! When prices are trained, and for how long.

/// With so many goals, prices save most of the states, and pay on a search that is this many trainings long.
pub const GOALS_FOR_PRICES: usize = 6;
pub const TRAININGS_OF_FEE: usize = 4;
/// The detours charge for one goal's blockers and prices for all. So each goal fewer leaves less to gain, and
/// makes the fee this many times as high.
pub const FEE_FOR_EACH_GOAL_FEWER: usize = 4;
/// The first rounds and trainings keep few threads busy, and hold up the others. So the fee is due once for each
/// so many threads, up to a most.
pub const THREADS_PER_FEE: usize = 4;
pub const MOST_FEES: usize = 4;

/// Each table of prices costs a look-up for each robot, and later ones gain little.
pub const MOST_PRICE_TABLES: usize = 6;
/// A later training about halves the next round, so it may take one part for so many of the last one's work.
pub const ROUND_PER_TRAINING: usize = 2;
/// It is left out if that pays for less than one part in so many of the first training's steps, and takes
/// at most so many times those steps.
pub const LEAST_PART_OF_STEPS: usize = 4;
pub const MOST_TIMES_THE_STEPS: usize = 16;
/// The states that a training is fitted to.
pub const SAMPLE: usize = 4096;

/// With fewer moves than this left, a round also looks for a solution of one more move.
pub const NEAR_THE_GOAL: u32 = 10;

#[derive(Clone, Debug)]
pub struct PriceTuning {
    /// The first training waits for a round of so many states, which shows where the search goes.
    pub states_before_training: usize,
    pub training_steps: usize,
    /// A step weighs this many slides in the time that a state takes.
    pub slides_per_state: usize,
}

impl Default for PriceTuning {
    fn default() -> Self {
        Self { states_before_training: 20_000, training_steps: 200, slides_per_state: 48 }
    }
}
