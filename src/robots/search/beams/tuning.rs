//! When the beams start, how wide they are, and how long they go on.

use std::ops::Range;

use crate::robots::search::core::Game;
use crate::robots::search::schedule::GOALS_OF_RARE_PROOF;

/// With this many goals, stages, sums and stretches are of use.
pub const MANY_GOALS: usize = 3;
/// A puzzle with many goals is seldom proven at all, so the fee falls with their square once that is past this.
pub const SQUARED_GOALS_PER_FEE: usize = 8;
/// The beam over meetings starts with the provers that go by meetings, but at this part of the fee at the soonest.
pub const DISCOUNT_FOR_MEETINGS: usize = 4;
/// A fee also pays for the guides, so many times over.
pub const TIMES_THE_GUIDES: usize = 4;
/// About what the guides and the walks take.
pub const BYTES_PER_CELL: usize = 80;

/// The first beam over moves holds so many robots in each layer.
pub const FIRST_ROBOTS: usize = 1024;
/// The width of the first beam over meetings.
pub const NARROW_BEAM: usize = 8;
/// Each attempt is this many times as wide as the last, up to a width that holds any small puzzle whole.
pub const WIDENING: usize = 2;
pub const WIDEST: usize = 1 << 26;
/// A beam by sums has to be thousands wide before it is of much use.
pub const WIDENING_OF_SUMS: usize = 3;
/// An attempt that runs out of memory counts as one part in so many of all the work so far, and so much
/// more. That makes the next one wait.
pub const PART_FOR_FAILURE: usize = 8;
pub const WORK_OF_FAILURE: usize = 1024;

/// In a narrower beam than this, a stage moves only a goal's robot, and a helper for each so many of the width.
pub const WIDTH_FOR_ALL_ROBOTS: usize = 32;
pub const WIDTH_PER_HELPER: usize = 4;
/// Stages are promising as long as beams of this width get through them.
pub const PROMISING_WIDTH: usize = 64;

/// A layer of a beam over meetings may take so much work for each state of the width. Near the goals, that
/// is about what a state takes. A step ends once each of its threads has had the second amount.
pub const WORK_PER_STATE: usize = 256;
pub const WORK_PER_STEP: usize = 1 << 15;
/// So many tries, each of a slide or a pair of rests, are a unit of work. From the start, where walks are
/// long and miss the cache, fewer are.
pub const TRIES_PER_WORK: usize = 4;
pub const FIRST_TRIES_PER_WORK: usize = 2;
/// The work of playing a child's moves, and of setting up an expansion or a layer.
pub const WORK_PER_CHILD: usize = 8;
pub const WORK_OF_SETTING_UP: usize = 16;
/// For each place in the width, so many meetings are kept, since some cannot be played, and so many of
/// the children, since some are known already.
pub const MEETINGS_PER_PLACE: usize = 4;
pub const CHILDREN_PER_PLACE: usize = 2;

/// What a guide adds for a move that needs a blocker: about the moves that a robot nearby takes to get there.
pub const TOLL: u16 = 4;
/// In a guide by sums, a move costs so much. Each attempt draws its tolls for a stop: one for beside a cell that
/// a robot is known to use, and one for elsewhere. It also draws what each row and column adds.
pub const COST_OF_MOVE: u16 = 10;
pub const NEAR_TOLLS: [u16; 4] = [0, 2, 3, 4];
pub const FAR_TOLLS: [u16; 3] = [8, 11, 15];
pub const COSTS_OF_STEP: [u16; 4] = [0, 1, 2, 3];
/// A row or a column is one word there. Larger boards are left to the beam over meetings.
pub const LONGEST_SIDE_FOR_SUMS: usize = 64;
/// Such a beam keeps so many children for each place, since moves in any order lead to the same state.
pub const SUMS_PER_PLACE: usize = 5;

/// A stretch has so many moves. Before it is drawn, so many swaps are tried for each move of the solution.
pub const MOVES_OF_STRETCH: Range<usize> = 18..54;
pub const SHUFFLES_PER_MOVE: usize = 20;
/// The solution that they work on may grow to so many moves more than the best.
pub const MOST_DETOUR: usize = 4;
/// The work of setting up a step.
pub const WORK_OF_STRETCH: usize = 1024;
/// The widths of its beams.
pub const NARROWEST_STRETCH: usize = 16;
pub const WIDEST_STRETCH: usize = 512;

/// Whether the goals are so many and so close together that sums and stretches beat the other beams over moves.
pub fn is_packed(game: &Game) -> bool {
    const CELLS_PER_GOAL: usize = 32;
    game.goals.len() >= GOALS_OF_RARE_PROOF.max(game.grid.area / CELLS_PER_GOAL)
}

/// How many moves a walk may stray from the guide's way. Each doubling of the width adds one. The guide's
/// errors add up along a solution, so each so many moves of the best one add one too.
pub const MARGIN: u32 = 4;
pub const MOVES_PER_MARGIN: u32 = 16;

/// A beam over moves that has got no nearer for this many moves is going round in circles.
pub const PATIENCE: usize = 40;
/// One by sums fills up the hollows that it meets, and so gets out of any in the end.
pub const PATIENCE_OF_SUMS: usize = 300;
/// One over meetings waits so many moves for each state of its width, up to a most. A narrow one that is
/// stuck seldom gets free, and another attempt is cheap.
pub const PATIENCE_PER_WIDTH: usize = 2;
pub const MOST_PATIENCE: usize = 400;

#[derive(Clone, Debug)]
pub struct BeamTuning {
    /// On the printed board, where hardly any deal gets this far. Zero starts them at once.
    pub fee: usize,
}

impl Default for BeamTuning {
    fn default() -> Self {
        Self { fee: 1 << 20 }
    }
}
