//! One round of the search over meetings: every group that may lead to a solution within a limit.
//!
//! Groups are expanded cheapest first, in passes whose size follows the number of threads. If the cheapest
//! layer is too small to keep those busy, dearer ones go into the same pass. Now and then such a group is reached more cheaply
//! afterwards, and is expanded again. So in the end each has been expanded at its least cost, and on one thread only at that.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::expansion::{Expansion, MainWalk, Watch};
use super::pairing::ROUND_TRIP;
use super::register::{Due, End, Intake, Layer, Register};
use super::rest::Spare;
use super::scope::Scope;
use super::sides::Sides;
use super::terrain::Terrain;
use super::turning::MOST_MOVES_TO_TURN;
use super::workers::Workers;
use crate::Stop;
use crate::limits::{ChargedVec, Tab};
use crate::robots::search::core::Tracks;
use crate::robots::search::tables::Tables;

/// The rests and meetings that each thread is to try in a pass, which is some milliseconds of work.
const WORK_PER_THREAD: usize = 1 << 16;
/// However long their walks are, a thread gets this many groups, so that all finish at about one time.
const LEAST_GROUPS_PER_THREAD: usize = 4;
/// Dearer layers join a pass until it has this much work for each helper.
const LEAST_WORK_PER_HELPER: usize = 1 << 15;
/// The first main group looks up all the side groups. That is guessed to take one part in so many of their work.
const SIDE_WORK_PER_LOOK_UP: usize = 16;

/// Which solutions a round is after, by their numbers of moves. With 18 proven and the limit 22, an end of 20
/// lowers the limit to 20. If that is too few by the real rules, the next round has 21 as `proven`
/// and as its limit, and a slack of 1.
#[derive(Clone, Copy)]
pub struct Window {
    /// No real solution has fewer.
    pub proven: u32,
    /// It lists all that have no more. This falls to the cheapest end, but never below `proven`.
    pub limit: u32,
    /// An end past the limit is noted too, if it costs at most this. It falls with each one.
    pub of_interest: u32,
    /// How far above the cheapest end it still lists every solution.
    pub slack: u32,
}

/// What a pass has done.
#[derive(Clone, Copy, Default)]
pub struct Done {
    pub tries: usize,
    pub new_groups: usize,
}

pub struct Graph {
    pub window: Window,
    pub register: Register,
    sides: Sides,
    layer: Layer,
    pub ends: ChargedVec<End>,
    /// The rests and meetings tried.
    pub work: usize,
    /// The part of that which went into side groups.
    pub side_work: usize,
    work_per_group: usize,
    /// The highest cost of a rest that was kept, with that of its group.
    dearest_rest: AtomicU32,
    main_walk: MainWalk,
    tab: Tab,
}

impl Graph {
    pub fn new(terrain: &Terrain, window: Window) -> Self {
        let tab = Tab::new(terrain.budget);
        let register = Register::new(terrain.budget.threads(), &tab);
        let mut graph = Self {
            window,
            sides: Sides::new(terrain, register.shards.len(), &tab),
            register,
            layer: Layer { is_main: false, cost: 0 },
            ends: tab.empty(),
            work: 0,
            side_work: 0,
            dearest_rest: AtomicU32::new(0),
            main_walk: MainWalk::new(),
            work_per_group: terrain.crossings.numbers(),
            tab,
        };
        let loners = (0..terrain.start.len()).map(|slot| 1 << slot & !terrain.main);
        for members in loners.chain([terrain.main]).filter(|&members| members != 0) {
            graph.register.add_root(terrain.at_start(members), graph.intake(terrain));
        }
        graph.collect_ends();
        graph
    }

    pub fn cheapest_end(&self) -> Option<u32> {
        self.ends.iter().map(|end| end.whole_cost).min()
    }

    /// Whether a round that is over would have done the same under any higher limit. If it has no end,
    /// then, the puzzle has no solution.
    ///
    /// Each cut compares the limit with a cost plus an estimate. So under a limit above the greatest finite
    /// such sum, only infinite estimates have cut anything. A new cut has to stay within these terms.
    pub fn is_exhaustive(&self, terrain: &Terrain) -> bool {
        /// Two rests that were kept make a meeting. One may step aside and back, and then there is the slide.
        const BEYOND_RESTS: u32 = ROUND_TRIP as u32 + 1;
        /// An entry of a table of bytes, what a rest has to spare, a turn, and the first link of a chain.
        const BEYOND_DISTANCES: u32 = u8::MAX as u32 + Spare::MOST + MOST_MOVES_TO_TURN + 1;
        /// The argument needs none of these.
        const FOR_GOOD_MEASURE: u32 = 8;

        let cost = 2 * self.dearest_rest.load(Relaxed) + BEYOND_RESTS;
        // One for each goal, and one for a helper.
        let distances = || (terrain.game.goals.len() as u32 + 1) * terrain.longest_distance();
        let left = self.window.limit.checked_sub(cost + BEYOND_DISTANCES + FOR_GOOD_MEASURE);
        left.is_some_and(|left| left > distances())
    }

    /// Lists no solution of more `moves` from now on, unless no shorter one is possible.
    pub fn lower_limit(&mut self, moves: u32) {
        self.window.limit = self.window.limit.min(moves).max(self.window.proven);
    }

    /// Expands some groups, and cuts by this `bound`. `None` if there were none left.
    pub fn pass(
        &mut self,
        terrain: &Terrain,
        bound: &Tables,
        watch: Watch,
        workers: &Workers,
    ) -> Result<Option<Done>, Stop> {
        // A child costs at least one more than its parent.
        let Some(layer) = self.register.next_layer(self.layer, self.window.limit) else {
            return Ok(None);
        };
        if layer.is_main && !self.layer.is_main && self.side_work > 0 {
            self.work_per_group = self.side_work / SIDE_WORK_PER_LOOK_UP + 1;
        }
        self.layer = layer;
        let (groups, groups_before) =
            (self.take_due(terrain.budget.idle_threads()), self.register.len());
        if groups.is_empty() {
            return Ok(Some(Done::default()));
        }
        let expansion = Expansion {
            scope: Scope::new(terrain, bound, self.window.limit),
            groups: &groups,
            layer: self.layer,
            intake: self.intake(terrain),
            watch,
            dearest_rest: &self.dearest_rest,
            main_walk: &self.main_walk,
            workers,
            work_per_group: self.work_per_group,
        };
        let work = expansion.run(&mut self.register, &mut self.sides)?;
        self.collect_ends();
        self.work += work;
        self.side_work += if self.layer.is_main { 0 } else { work };
        self.work_per_group = work / groups.len() + 1;
        self.tab.settle_with(self.register.room_to_grow())?;
        Ok(Some(Done { tries: work, new_groups: self.register.len() - groups_before }))
    }

    fn take_due(&mut self, threads: usize) -> Vec<Due> {
        let groups_for = |work: usize| (work / self.work_per_group).max(LEAST_GROUPS_PER_THREAD);
        let most = threads * groups_for(WORK_PER_THREAD);
        let enough = (threads - 1) * groups_for(LEAST_WORK_PER_HELPER);
        let (mut due, mut next) = (Vec::new(), Some(self.layer));
        while let Some(layer) = next.filter(|it| it.is_main == self.layer.is_main) {
            let wanted = if layer == self.layer { most } else { enough };
            self.register.take(layer, wanted - due.len(), &mut due);
            if due.len() >= enough {
                break;
            }
            next = self.register.next_layer(layer, self.window.limit);
        }
        due
    }

    fn intake<'a>(&self, terrain: &'a Terrain) -> Intake<'a> {
        let Window { limit, of_interest, slack, .. } = self.window;
        Intake { terrain, slack, dearest_end: limit.max(of_interest) }
    }

    fn collect_ends(&mut self) {
        for shard in &mut self.register.shards {
            self.ends.edit(|ends| ends.append(&mut shard.ends));
        }
        if let Some(cost) = self.cheapest_end() {
            self.lower_limit(cost);
            self.window.of_interest = self.window.of_interest.min(cost.saturating_sub(1));
        }
    }
}
