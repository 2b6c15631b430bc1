//! The tables that every round of the search over meetings reads.
//!
//! A side group is of use only once a goal's robot stops against one of its robots, or against the end
//! of a chain from one. That robot has had to get there, and has to go on. Three tables charge a side
//! group's cells for that, all made by [`Terrain::table_of_stops`]. Bytes saturate, which keeps them bounds.

use smallvec::SmallVec;

use super::chain::Chain;
use super::cuts::{Cut, Faults};
use super::group::{Anchor, Group};
use super::turning::Turning;
use crate::limits::{Budget, Charge};
use crate::robots::search::bound::{Bound, FAR, distance, saturate};
use crate::robots::search::game::{Crossings, Game, Grid};
use crate::robots::search::methods::job::Job;
use crate::{Direction, Stop};

pub struct Terrain<'a> {
    pub game: &'a Game,
    pub faults: Faults,
    /// Each slot's starting cell.
    pub start: Vec<u32>,
    /// The slots of the *main* group, which are together from the start: those that have a goal.
    /// One `any` goal needs none, since whichever group gets there will do.
    pub main: u32,
    pub crossings: &'a Crossings,
    pub turning: Turning<'a>,
    /// For each aim, the distances by walls alone.
    wall_only: Vec<Vec<u16>>,
    /// For each named aim, its robot's rook distances from its start.
    pub from_start: Vec<Vec<u32>>,
    /// The moves besides a side group's own, if one of its robots matters from this cell. The goal's
    /// robot comes and goes as a rook.
    pub side_chain: Vec<u8>,
    /// Those moves, if no robot of the group is the last blocker. Then the goal's robot goes on by the
    /// zones, with blockers from their starts. It is for one goal with zones.
    pub with_other_blocker: Vec<u8>,
    /// Those moves, if this robot is the first of its group to matter. Then the goal's robot has come
    /// without the group's help, at the cost that a survey has found.
    pub surveyed_contact: Vec<u8>,
    /// The same for a group that has all the helpers, so that the goal's robot comes by walls alone.
    pub unaided_contact: Vec<u8>,
    _charge: Charge,
}

/// One of the tables of contact.
#[derive(Clone, Copy)]
pub struct Contact<'a>(&'a [u8]);

/// For each aim: the slot that takes it, and that robot's distance by walls alone.
pub type Finish = SmallVec<[(usize, u16); 4]>;

impl<'a> Terrain<'a> {
    pub fn new(job: Job<'a>, bound: &Bound) -> Result<Self, Stop> {
        let Job { game, budget, tuning, .. } = job;
        let (grid, aims) = (&*game.grid, &game.aims);
        let start: Vec<_> = game.start.iter().map(|&field| game.cell(field)).collect();
        let takers: Vec<_> = aims.iter().filter_map(|aim| aim.slot).collect();
        let has_spare_takers = aims.len() > 1 && takers.len() < aims.len();
        let named = takers.iter().fold(0, |all, slot| all | 1 << slot);
        let main = if has_spare_takers { (1 << game.robots()) - 1 } else { named };
        let has_sides = main != 0 && main != (1 << game.robots()) - 1;
        let comers = if has_sides { &takers[..] } else { &[] };
        let _charge = budget.charge(grid.len() * (4 + 2 * aims.len() + 4 * comers.len()))?;
        let _queues = budget.charge(grid.len() * 2 * size_of::<u32>())?;
        let (wall_only, from_start) = budget.join(
            grid.len() >> 12,
            || {
                aims.iter()
                    .map(|aim| distance::wall_only(grid, None, &aim.cells, budget))
                    .collect::<Result<_, _>>()
            },
            || {
                comers
                    .iter()
                    .map(|&slot| distance::rook(grid, None, &[start[slot]], budget))
                    .collect::<Result<_, _>>()
            },
        );
        let mut terrain = Self {
            game,
            faults: tuning.faults,
            start,
            main,
            crossings: game.crossings(budget)?,
            turning: Turning::new(game),
            wall_only: wall_only?,
            from_start: from_start?,
            side_chain: Vec::new(),
            with_other_blocker: Vec::new(),
            surveyed_contact: Vec::new(),
            unaided_contact: Vec::new(),
            _charge,
        };
        if main == 0 {
            terrain.side_chain = bound.rook_table(0).iter().copied().map(saturate).collect();
        } else if has_sides {
            let (side_chain, with_other_blocker) = budget.join(
                grid.len() >> 12,
                || terrain.make_side_chain(bound, &takers, budget),
                || terrain.make_with_other_blocker(job, bound),
            );
            terrain.side_chain = side_chain?;
            terrain.with_other_blocker = with_other_blocker?;
        }
        Ok(terrain)
    }

    #[inline]
    pub fn grid(&self) -> &'a Grid {
        &self.game.grid
    }

    /// Whether other groups may join this one's robots to their own.
    #[inline]
    pub fn is_side(&self, group: &Group) -> bool {
        group.members & self.main == 0
    }

    /// The table that holds for a side group, once there is one. A main group has made its contact.
    #[inline]
    pub fn contact(&self, group: &Group) -> Option<Contact<'_>> {
        let has_all_helpers = (group.members | self.main).count_ones() as usize == self.start.len();
        let is_unaided = has_all_helpers && !self.unaided_contact.is_empty();
        let table = if is_unaided { &self.unaided_contact } else { &self.surveyed_contact };
        (self.is_side(group) && !table.is_empty()).then_some(Contact(table))
    }

    /// For each cell, the least of: a rook's way to a blocker's cell, and the `cost` of a stop against
    /// it. That is given the stop's cell and the axis of its slide.
    pub fn table_of_stops(
        &self,
        cost: &dyn Fn(u32, usize) -> u32,
        budget: &Budget,
    ) -> Result<Vec<u8>, Stop> {
        let grid = self.grid();
        let mut table = budget.filled(grid.len(), u8::MAX)?;
        for stop in 0..grid.len() as u32 {
            budget.check_at(stop as usize)?;
            for way in [Direction::South, Direction::East] {
                if !grid.is_walled(stop, way) && !grid.is_walled(stop, way.opposite()) {
                    let cost = saturate(cost(stop, way.axis()));
                    for side in [way, way.opposite()] {
                        let blocker = &mut table[grid.advance(stop, side, 1) as usize];
                        *blocker = cost.min(*blocker);
                    }
                }
            }
        }
        self.crossings.spread(&mut table, budget)?;
        Ok(table)
    }

    fn make_side_chain(
        &self,
        bound: &Bound,
        takers: &[usize],
        budget: &Budget,
    ) -> Result<Vec<u8>, Stop> {
        let chain = Chain::new(self, bound, &Group::at_start(self.main, self));
        let cost = |stop: u32, _| {
            let of_taker = |(&slot, moves): (&usize, &Vec<u32>)| {
                moves[stop as usize].max(1) + chain.least(slot, stop)
            };
            takers.iter().zip(&self.from_start).map(of_taker).min().unwrap_or(FAR)
        };
        self.table_of_stops(&cost, budget)
    }

    fn make_with_other_blocker(&self, job: Job, bound: &Bound) -> Result<Vec<u8>, Stop> {
        let Some(zones) = bound.zones() else { return Ok(Vec::new()) };
        let mut helpers = self.start.clone();
        helpers.remove(self.main.trailing_zeros() as usize);
        let onward = zones.with_blockers(job.tuning.level, &helpers);
        let cost = |stop: u32, _| {
            self.from_start[0][stop as usize].max(1) + u32::from(onward[stop as usize])
        };
        self.table_of_stops(&cost, job.budget)
    }

    /// The fewest moves with which walls alone bring a group home, if that takes no more than `left`.
    #[inline]
    pub fn least_finish(&self, group: &Group, left: u32) -> Option<u32> {
        let mut least = None;
        self.finishes(group, left, &mut |finish| {
            let moves = finish.iter().map(|&(_, moves)| u32::from(moves)).sum::<u32>();
            least = Some(least.map_or(moves, |least: u32| least.min(moves)));
        });
        least
    }

    /// Passes on each way to give the aims to the group's robots within `left` moves by walls alone.
    #[inline]
    pub fn finishes(&self, group: &Group, left: u32, found: &mut dyn FnMut(&Finish)) {
        if group.members & self.main == self.main {
            self.finish_from(group, left, &mut Finish::new(), found);
        }
    }

    fn finish_from(
        &self,
        group: &Group,
        left: u32,
        so_far: &mut Finish,
        found: &mut dyn FnMut(&Finish),
    ) {
        let aims = &self.game.aims;
        let Some(aim) = aims.get(so_far.len()) else { return found(so_far) };
        for Anchor { slot, cell, is_unturned, .. } in group.anchors() {
            let is_spare = || {
                aims.iter().all(|aim| aim.slot != Some(slot))
                    && so_far.iter().all(|&(taken, _)| taken != slot)
            };
            if aim.slot.map_or_else(is_spare, |own| own == slot) {
                let onward = |cell: u32| u32::from(self.wall_only[so_far.len()][cell as usize]);
                let moves = match is_unturned {
                    false => onward(cell),
                    true => self.turning.distance(cell, &onward) + self.faults.of(Cut::WayWithTurn),
                };
                if let Some(left) = left.checked_sub(moves) {
                    so_far.push((slot, moves as u16));
                    self.finish_from(group, left, so_far, found);
                    so_far.pop();
                }
            }
        }
    }
}

impl Contact<'_> {
    /// The fewest moves that are left if the robot on `cell` is the first of its group to matter.
    #[inline]
    pub fn from(self, cell: u32) -> u32 {
        self.0[cell as usize].into()
    }

    /// The same for the best placed of a group's robots, but for the slots in `left_out`.
    #[inline]
    pub fn of_best(self, group: &Group, left_out: u32) -> u32 {
        let anchors = group.anchors().filter(|anchor| left_out >> anchor.slot & 1 == 0);
        anchors.map(|anchor| self.from(anchor.cell)).min().unwrap_or(FAR)
    }
}
