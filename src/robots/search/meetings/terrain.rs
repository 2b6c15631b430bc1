//! The tables that every round of the search over meetings reads.

use fearless_simd::Level;
use smallvec::SmallVec;

use super::group::Group;
use crate::limits::{Budget, Charge};
use crate::robots::search::bound::{Bound, distance, saturate};
use crate::robots::search::crossings::Crossings;
use crate::robots::search::game::Game;
use crate::robots::search::grid::Grid;
use crate::{Direction, Stop};

pub(super) struct Terrain<'a> {
    pub game: &'a Game,
    /// Each slot's starting cell.
    pub start: Vec<u32>,
    /// The slots of the *main* group, which are together from the start: those that have a goal.
    /// One `any` goal needs none, since whichever group gets there will do.
    pub main: u32,
    pub crossings: Crossings,
    /// For each aim, the distances by walls alone.
    wall_only: Vec<Vec<u8>>,
    /// What a solution costs at the least beside a side group's own moves, if a robot of that group
    /// matters from this cell.
    side_relay: Vec<u8>,
    /// The same if the last blocker is no robot of that group. It needs the zones of one goal.
    pub aside: Vec<u8>,
    /// The same if the robot is the first of its group to matter. Empty until there is a survey.
    pub first_contact: Vec<u8>,
    _charge: Charge,
}

/// For each aim: the slot that takes it, and that robot's distance by walls alone.
pub(super) type Finish = SmallVec<[(usize, u8); 4]>;

impl<'a> Terrain<'a> {
    pub fn new(game: &'a Game, bound: &Bound, level: Level, budget: &Budget) -> Result<Self, Stop> {
        let (grid, aims) = (&*game.grid, &game.aims);
        let _charge = budget.charge(grid.len() * (2 + aims.len()))?;
        let _working = budget.charge(grid.len() * 3 * size_of::<u32>())?;
        let named = aims.iter().filter_map(|aim| aim.slot).fold(0, |all, slot| all | 1 << slot);
        let has_spare_takers = aims.len() > 1 && aims.iter().any(|aim| aim.slot.is_none());
        let wall_only = aims.iter().map(|aim| distance::wall_only(grid, None, &aim.cells, budget));
        let mut terrain = Self {
            game,
            start: game.start.iter().map(|&field| game.cell(field)).collect(),
            main: if has_spare_takers { (1 << game.robots()) - 1 } else { named },
            crossings: Crossings::new(grid, budget)?,
            wall_only: wall_only.collect::<Result<_, _>>()?,
            side_relay: Vec::new(),
            aside: Vec::new(),
            first_contact: Vec::new(),
            _charge,
        };
        if named == 0 {
            terrain.side_relay = bound.rook_table(0).iter().copied().map(saturate).collect();
        } else if !has_spare_takers {
            terrain.add_side_tables(bound, level, budget)?;
        }
        Ok(terrain)
    }

    pub fn grid(&self) -> &'a Grid {
        &self.game.grid
    }

    /// Whether other groups may join this one's robots to their own.
    pub fn is_side(&self, group: &Group) -> bool {
        group.members & self.main == 0
    }

    /// The fewest moves that are left if a side group's robot on `cell` is the first of it to matter.
    #[inline]
    pub fn contact_from(&self, cell: u32) -> u32 {
        self.first_contact.get(cell as usize).map_or(0, |&moves| moves.into())
    }

    /// The same for the best of a group's robots, but for the slots in `left_out`. A main group has
    /// made its contact.
    #[inline]
    pub fn contact_of(&self, group: &Group, left_out: u32) -> u32 {
        if self.first_contact.is_empty() || !self.is_side(group) {
            return 0;
        }
        let anchors = group.anchors.iter().filter(|anchor| left_out >> anchor.slot() & 1 == 0);
        anchors.map(|anchor| self.contact_from(anchor.cell())).min().unwrap_or(u8::MAX.into())
    }

    /// Passes on each way to give the aims to the group's robots within `left` moves by walls alone.
    pub fn finishes(&self, group: &Group, left: u32, found: &mut impl FnMut(&Finish)) {
        if group.members & self.main == self.main {
            self.finish_from(group, left, &mut Finish::new(), found);
        }
    }

    fn finish_from(
        &self,
        group: &Group,
        left: u32,
        so_far: &mut Finish,
        found: &mut impl FnMut(&Finish),
    ) {
        let aims = &self.game.aims;
        let Some(aim) = aims.get(so_far.len()) else { return found(so_far) };
        for anchor in &group.anchors {
            let (slot, moves) =
                (anchor.slot(), self.wall_only[so_far.len()][anchor.cell() as usize]);
            let is_spare = || {
                aims.iter().all(|aim| aim.slot != Some(slot))
                    && so_far.iter().all(|&(taken, _)| taken != slot)
            };
            if u32::from(moves) <= left && aim.slot.map_or_else(is_spare, |own| own == slot) {
                so_far.push((slot, moves));
                self.finish_from(group, left - u32::from(moves), so_far, found);
                so_far.pop();
            }
        }
    }

    /// A side group's chain reaches the main group where a goal's robot stops against it. That robot
    /// has had to get there, and has to go on.
    fn add_side_tables(
        &mut self,
        bound: &Bound,
        level: Level,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (grid, relay) = (self.grid(), Relay::new(self, bound, &self.main_root()));
        let mut tables = [(); 2].map(|()| vec![u8::MAX; grid.len()]);
        let zones = bound.zones();
        for slot in self.game.aims.iter().filter_map(|aim| aim.slot) {
            let from_start = distance::rook(grid, None, &[self.start[slot]], budget)?;
            let mut helpers = self.start.clone();
            helpers.remove(slot);
            let aided = zones.map(|zones| zones.with_blockers(level, &helpers));
            for (stop, &moves) in (0..).zip(&from_start) {
                budget.check_at(stop as usize)?;
                let aided = aided.as_ref().map_or(u8::MAX, |aided| aided[stop as usize]);
                let costs =
                    [relay.least(slot, stop), aided.into()].map(|it| saturate(moves.max(1) + it));
                for way in Direction::ALL {
                    if !grid.is_walled(stop, way) && !grid.is_walled(stop, way.opposite()) {
                        let blocker = grid.advance(stop, way, 1) as usize;
                        for (table, cost) in tables.iter_mut().zip(costs) {
                            table[blocker] = cost.min(table[blocker]);
                        }
                    }
                }
            }
        }
        drop(relay);
        [self.side_relay, self.aside] = tables;
        self.crossings.spread(&mut self.side_relay, budget)?;
        self.crossings.spread(&mut self.aside, budget)
    }

    pub fn main_root(&self) -> Group {
        Group::at_start(self.main, &self.start)
    }
}

/// The *relay* bound of one group: the fewest moves that are left if a robot is to matter again.
///
/// A helper matters only by stopping a robot that matters in its turn. That hands the chain on by
/// one cell and takes one move, so the whole chain is a rook's way to some goal.
pub(super) struct Relay<'a> {
    side: Option<&'a [u8]>,
    aims: SmallVec<[RelayAim<'a>; 2]>,
}

/// An aim's slot, its rook distances, and what the other named aims cost.
type RelayAim<'a> = (Option<usize>, &'a [u32], u32);

impl<'a> Relay<'a> {
    pub fn new(terrain: &'a Terrain, bound: &'a Bound, group: &Group) -> Self {
        let mut aims = SmallVec::new();
        if terrain.is_side(group) {
            return Self { side: Some(&terrain.side_relay), aims };
        }
        for (index, aim) in terrain.game.aims.iter().enumerate() {
            let (rook, cell) = (bound.rook_table(index), aim.slot.and_then(|it| group.cell_of(it)));
            aims.push((aim.slot, rook, cell.map_or(0, |cell| rook[cell as usize])));
        }
        let total: u32 = aims.iter().map(|aim| aim.2).sum();
        aims.iter_mut().for_each(|aim| aim.2 = total - aim.2);
        Self { side: None, aims }
    }

    /// The bound for `slot` on `cell`, with the other robots on their anchors.
    #[inline]
    pub fn least(&self, slot: usize, cell: u32) -> u32 {
        if let Some(side) = self.side {
            return side[cell as usize].into();
        }
        let mut least = u32::MAX;
        for &(owner, rook, others) in &self.aims {
            let cost = others + rook[cell as usize];
            if owner == Some(slot) {
                return cost;
            }
            least = least.min(cost);
        }
        least
    }
}
