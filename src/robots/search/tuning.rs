//! All the numbers that steer the search. They change how soon an answer comes, and never the answer.
//!
//! *Work* is counted in states of the plain search with four robots, of which a thread visits some ten
//! million a second. A *price* is the work that the proof must have cost before something is started,
//! which is about what that thing will cost. So an easy puzzle builds nothing, and no puzzle pays more
//! than twice what it had to.
//!
//! Sizes of buffers and loads of tables steer nothing, and stand beside their code.

use fearless_simd::Level;

/// The numbers that tests vary, so that small puzzles take the paths of large ones.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub level: Level,
    pub least_key_bits: u32,
    /// Memory counts as short past this many states.
    pub most_stored_states: usize,
    /// Pair tables grow with the square of the cells. Beyond this many, zones take their place, and
    /// barriers' colours are ignored.
    pub most_pair_cells: usize,

    /// Building this many bytes of table takes about as long as visiting one state.
    pub table_bytes_per_state: usize,
    /// The same for the triple table, which takes more passes.
    pub triple_bytes_per_state: usize,
    /// The same for the group tables, and the largest that one of them may be.
    pub group_bytes_per_state: usize,
    pub most_group_bytes: usize,
    /// The first training of prices follows a round of so many states, and takes so many steps.
    pub states_before_training: usize,
    pub training_steps: usize,
    /// A step weighs this many slides in the time that a state takes.
    pub slides_per_state: usize,
    /// Finding where the robots could ever rest takes about as long as this many states a cell.
    pub states_per_inspected_cell: usize,
    /// Fewer due nodes than this are not worth waking a thread for.
    pub nodes_per_worker: usize,
    /// The same for the rests and meetings that are tried.
    pub tries_per_worker: usize,
    /// The meetings' price on the printed board, where robots meet at every turn.
    pub price_of_meetings: usize,
    /// A survey may take this share of the work that side groups took in the last round.
    pub survey_share: f64,
    /// The meetings' forecast of their own work is multiplied by this.
    pub doubt_in_meetings: f64,
    /// The beams' price on the printed board. Hardly any deal gets this far.
    pub price_of_beams: usize,
    /// The number of the meetings' cut that is to be too eager.
    #[cfg(test)]
    pub faulty_cut: Option<usize>,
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
            group_bytes_per_state: 1,
            most_group_bytes: 4 << 20,
            states_before_training: 20_000,
            training_steps: 200,
            slides_per_state: 48,
            states_per_inspected_cell: 2,
            nodes_per_worker: 1024,
            tries_per_worker: 2048,
            price_of_meetings: 1 << 20,
            survey_share: 1.0,
            doubt_in_meetings: 1.0,
            price_of_beams: 1 << 20,
            #[cfg(test)]
            faulty_cut: None,
        }
    }
}

impl Tuning {
    /// The share of a time limit that goes to the methods. The rest is for tracing and clearing up.
    pub const SEARCH_SHARE: f64 = 0.97;
    /// Under the turning rule, the share of a time limit that may go to the standard game.
    pub const STANDARD_SHARE: f64 = 0.85;

    /// A prover that is behind still gets one part of the work for this many of the leader's.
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
    /// won. Then the finders get this share, and start at this part of their price.
    pub const LATE: f64 = 0.4;
    pub const LATE_SHARE_OF_FINDERS: f64 = 4.0;
    pub const LATE_DISCOUNT: usize = 8;

    /// A round of the meetings aims at this many times the last one's work. With less, the earlier
    /// rounds add up, and with more, a round overshoots the shortest solution by too much.
    pub const ROUND_GROWTH: f64 = 3.0;
    /// One that has taken this many times as much starts again with a lower limit.
    pub const OVERSHOOT: usize = 16;
    /// With more plans than this, the relaxed game is too far from the real one to be of use.
    pub const MOST_PLANS: usize = 1 << 18;
    /// Most plans can be played as they are, so a beam this narrow finds out.
    pub const WIDTH_ALONG_PLANS: usize = 32;

    /// The rows of zones are short, and so take this many times as long for their bytes.
    pub const PASSES_OF_ZONES: usize = 3;
    /// Pair tables grow with the square of the goals and of the cells: 26 goals take 86 MiB on 16×16, and
    /// 1.3 GiB on 32×32. Past this size, they wait until a search could have filled as much memory, at
    /// so many bytes for each state.
    pub const CHEAP_PAIR_BYTES: usize = 128 << 20;
    pub const DEAR_BYTES_PER_STATE: usize = 32;

    /// Each table of prices costs a look-up for each robot, and later ones gain little.
    pub const MOST_PRICE_TABLES: usize = 6;
    /// With so many goals, prices save most of the states.
    pub const GOALS_FOR_PRICES: usize = 6;
    /// With fewer moves than this left, a priced round also looks for a solution of one more move.
    pub const NEAR_THE_GOAL: u32 = 10;

    /// Once there is a solution, the resting cells can only split the board into rooms, which they seldom
    /// do. So they wait this many times as long.
    pub const WAIT_FOR_ROOMS: usize = 4;
    /// The search backwards from the goals first looks at so many positions, once the proof has cost
    /// `WORK_PER_POSITION_BACK` times as much. Each later try is four times as large, and waits eight times as long.
    pub const POSITIONS_BACK: usize = 1 << 15;
    pub const WORK_PER_POSITION_BACK: usize = 16;

    /// Each attempt of a beam is this many times as wide as its last.
    pub const WIDENING: usize = 2;
    /// The width of the first beam over meetings.
    pub const NARROW_BEAM: usize = 8;
    /// In a narrower beam than this, a stage moves only a goal's robot, and a helper for each four of the width.
    pub const WIDTH_FOR_ALL_ROBOTS: usize = 32;
    /// What a guide adds for a move that needs a blocker: about the moves that a robot nearby takes to
    /// get there.
    pub const TOLL: u16 = 4;
    /// How many moves the walks of the narrowest beam over meetings may stray from the guide's way.
    pub const MARGIN: u32 = 4;
    /// A beam that has got no nearer for this many moves is going round in circles.
    pub const PATIENCE: usize = 40;

    /// The larger the board, the less often robots meet, and the sooner the meetings are worth a try. On
    /// a very large one, they only pay for their tables.
    pub fn price_of_meetings_on(&self, area: usize) -> usize {
        const PRINTED_CELLS: f64 = 256.0;

        let times_as_large = (area as f64 / PRINTED_CELLS).max(1.0);
        let trial = self.price_of_meetings as f64 / libm::pow(times_as_large, 4.0);
        (trial as usize).max((area / 32).min(self.price_of_meetings))
    }

    pub fn has_pair_tables(&self, cells: usize) -> bool {
        cells <= self.most_pair_cells
    }
}
