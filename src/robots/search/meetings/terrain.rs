//! The tables that every round of the search over meetings reads.
//!
//! A side group is of use only once a goal's robot stops against one of its robots, or against the end of a
//! `chain` from one. Say that the goal's robot needs 5 moves to make some stop and 4 from there to its goal,
//! and a helper is 2 rook's moves from that stop's blocker cell. By this stop, the helper's cell costs
//! 5 + 2 + 4 = 11 on top of what its group has spent. [`Terrain::table_of_stops`] takes the least over all
//! stops, and three tables do so with different figures for the 5 and the 4. Bytes saturate, which keeps
//! them bounds.

use smallvec::SmallVec;

use super::chain::Chain;
use super::cuts::{Cut, Faults};
use super::group::{Anchor, Group};
use super::tuning::MeetingTuning;
use super::turning::Turning;
use crate::limits::{Budget, Charge};
use crate::robots::search::core::{Crossings, FAR, Game, Grid, Tracks, spread};
use crate::robots::search::tables::{Tables, saturate};
use crate::{Direction, Stop};

/// Fewer are not worth waking a thread for.
const CELLS_PER_THREAD: usize = 1 << 12;
const ROWS_PER_BAND: usize = 32;

pub struct Terrain<'a> {
    pub game: &'a Game,
    pub tables: &'a Tables,
    pub tuning: &'a MeetingTuning,
    pub budget: &'a Budget<'a>,
    pub faults: Faults,
    /// Each slot's starting cell.
    pub start: Vec<u32>,
    /// The slots of the *main* group, which are together from the start: those that have a goal.
    /// One `any` goal needs none, since whichever group gets there will do.
    pub main: u32,
    pub crossings: &'a Crossings,
    pub turning: Turning<'a>,
    /// For each goal, the distances by walls alone.
    pub wall_only: Vec<&'a [u16]>,
    /// For each goal and each track, the least of those over its cells.
    pub finish_by_track: Vec<Vec<u8>>,
    /// For each named goal, its robot's rook distances from its start.
    pub from_start: Vec<&'a [u32]>,
    /// The goal's robot comes and goes as a rook. This holds for any robot of a side group that matters.
    pub side_chain: Vec<u8>,
    /// It goes on by the zones, with blockers from their starts. This holds if no robot of the group is the
    /// last blocker. It is empty until [`Terrain::use_zones`].
    pub with_other_blocker: Vec<u8>,
    /// It comes at the cost that a survey has found. This holds for the first robot of the group that matters,
    /// since the goal's robot has got there without the group's help.
    pub surveyed_contact: Vec<u8>,
    _charge: Charge,
}

/// [`Terrain::surveyed_contact`].
#[derive(Clone, Copy)]
pub struct Contact<'a>(&'a [u8]);

/// For each goal: the slot that takes it, and that robot's distance by walls alone.
pub type Finish = SmallVec<[(usize, u16); 4]>;

impl<'a> Terrain<'a> {
    pub fn new(
        game: &'a Game,
        tables: &'a Tables,
        tuning: &'a MeetingTuning,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (grid, goals) = (&*game.grid, &game.goals);
        let start: Vec<_> = game.start.iter().map(|&field| game.cell(field)).collect();
        let owners: Vec<_> = goals.iter().filter_map(|goal| goal.slot).collect();
        let has_any_goals = goals.len() > 1 && owners.len() < goals.len();
        let named = owners.iter().fold(0, |all, slot| all | 1 << slot);
        let main = if has_any_goals { (1 << game.robots()) - 1 } else { named };
        let has_sides = main != 0 && main != (1 << game.robots()) - 1;
        let is_named = |&goal: &usize| has_sides && goals[goal].slot.is_some();
        let comers: Vec<_> = (0..goals.len()).filter(is_named).collect();
        let _charge = budget.charge((3 + goals.len()) * grid.len())?;
        let to_goal = |goal: usize| tables.lone_ways.by_walls(game, goal, budget);
        let from_start = |comer: usize| tables.lone_ways.as_rook(game, comers[comer], budget);
        let threads = grid.len() / CELLS_PER_THREAD;
        let team = |jobs: usize| budget.team(jobs.min(threads));
        let (wall_only, from_start) = budget.join(
            threads,
            || game.crossings(budget).and_then(|_| team(goals.len()).try_map(goals.len(), to_goal)),
            || team(comers.len()).try_map(comers.len(), from_start),
        );
        let mut terrain = Self {
            game,
            tables,
            tuning,
            budget,
            faults: tuning.faults,
            start,
            main,
            crossings: game.crossings(budget)?,
            turning: Turning::new(game),
            wall_only: wall_only?,
            finish_by_track: Vec::new(),
            from_start: from_start?,
            side_chain: Vec::new(),
            with_other_blocker: Vec::new(),
            surveyed_contact: Vec::new(),
            _charge,
        };
        terrain.finish_by_track = (0..goals.len())
            .map(|goal| terrain.finishes_by_track(goal))
            .collect::<Result<_, _>>()?;
        if main == 0 {
            terrain.side_chain = tables.rook_table(0).iter().copied().map(saturate).collect();
        } else if has_sides {
            terrain.side_chain = terrain.make_side_chain(&owners)?;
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

    /// The slots that are no members of the group.
    #[inline]
    pub fn outside(&self, group: &Group) -> u32 {
        !group.members & ((1 << self.start.len()) - 1)
    }

    /// The greatest finite distance to any goal, for a rook or by walls alone.
    pub fn longest_distance(&self) -> u32 {
        let by_walls = self.wall_only.iter().copied().flatten().filter(|&&moves| moves < u16::MAX);
        let rooks = (0..self.game.goals.len()).flat_map(|goal| self.tables.rook_table(goal));
        let as_rook = rooks.copied().filter(|&moves| moves < FAR);
        by_walls.map(|&moves| moves.into()).chain(as_rook).max().unwrap_or(0)
    }

    /// The robots of `members` on their starts.
    pub fn at_start(&self, members: u32) -> Group {
        Group::at_start(members, &self.start, |slot| self.turning.owed(slot) != 0)
    }

    #[inline]
    pub fn chain(&self, group: &Group) -> Chain<'_> {
        match self.is_side(group) {
            true => Chain::Side(&self.side_chain),
            false => Chain::of_main_group(self.game, self.tables, group),
        }
    }

    /// The survey's table, if there is one and this is a side group. A main group has made its contact.
    #[inline]
    pub fn contact(&self, group: &Group) -> Option<Contact<'_>> {
        let table = &self.surveyed_contact;
        (self.is_side(group) && !table.is_empty()).then_some(Contact(table))
    }

    /// For each cell, the least of: a rook's way to a blocker's cell, and the `cost` of a stop against
    /// it. That is given the stop's cell and the axis of its slide.
    pub fn table_of_stops(
        &self,
        cost: &(dyn Fn(u32, usize) -> u32 + Sync),
    ) -> Result<Vec<u8>, Stop> {
        let (grid, budget) = (self.grid(), self.budget);
        let mut table = budget.filled(grid.len(), u8::MAX)?;
        // Each band of rows also looks at the stops just above and below it.
        let (row, band) = (1 << grid.shift, (ROWS_PER_BAND << grid.shift).max(CELLS_PER_THREAD));
        let fill = |index: usize, cells: &mut &mut [u8]| {
            let first = index * band;
            let stops = first.saturating_sub(row) as u32..grid.len().min(first + band + row) as u32;
            for stop in stops {
                for way in [Direction::South, Direction::East] {
                    if !grid.is_walled(stop, way) && !grid.is_walled(stop, way.opposite()) {
                        let cost = saturate(cost(stop, way.axis()));
                        for side in [way, way.opposite()] {
                            let at = (grid.advance(stop, side, 1) as usize).wrapping_sub(first);
                            if let Some(blocker) = cells.get_mut(at) {
                                *blocker = cost.min(*blocker);
                            }
                        }
                    }
                }
            }
        };
        budget.team(grid.len() / band).for_each_mut(table.chunks_mut(band), |index, cells| {
            if budget.check().is_ok() {
                fill(index, cells);
            }
        });
        budget.check()?;
        spread(self.crossings, &mut table, budget)?;
        Ok(table)
    }

    fn finishes_by_track(&self, goal: usize) -> Result<Vec<u8>, Stop> {
        let mut least = vec![u8::MAX; self.crossings.numbers()];
        let bands = least.chunks_mut(CELLS_PER_THREAD);
        self.budget.team(bands.len()).for_each_mut(bands, |band, own| {
            for (number, least) in (band * CELLS_PER_THREAD..).zip(own.iter_mut()) {
                let cells = self.crossings.stretches(number).flat_map(|track| track.cells());
                let moves = cells.map(|cell| self.wall_only[goal][cell]).fold(u16::MAX, u16::min);
                *least = saturate(moves.into());
            }
        });
        self.budget.check().map(|()| least)
    }

    fn make_side_chain(&self, owners: &[usize]) -> Result<Vec<u8>, Stop> {
        let chain = self.chain(&self.at_start(self.main));
        let cost = |stop: u32, _| {
            let of_owner = |(&slot, moves): (&usize, &&[u32])| {
                moves[stop as usize].max(1) + chain.least(slot, stop)
            };
            owners.iter().zip(&self.from_start).map(of_owner).min().unwrap_or(FAR)
        };
        self.table_of_stops(&cost)
    }

    /// Makes the table that needs the zones of one named goal, if they are there and it is not.
    pub fn use_zones(&mut self) -> Result<(), Stop> {
        let (Some(zones), [from_start]) = (self.tables.zones(), &self.from_start[..]) else {
            return Ok(());
        };
        if self.with_other_blocker.is_empty() {
            let mut helpers = self.start.clone();
            helpers.remove(self.main.trailing_zeros() as usize);
            let onward = zones.with_blockers(self.game.level(), &helpers);
            let cost =
                |stop: u32, _| from_start[stop as usize].max(1) + u32::from(onward[stop as usize]);
            self.with_other_blocker = self.table_of_stops(&cost)?;
        }
        Ok(())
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

    /// Passes on each way to give the goals to the group's robots within `left` moves by walls alone.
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
        let goals = &self.game.goals;
        let Some(goal) = goals.get(so_far.len()) else { return found(so_far) };
        for Anchor { slot, cell, is_unturned, .. } in group.anchors() {
            let is_spare = || {
                goals.iter().all(|goal| goal.slot != Some(slot))
                    && so_far.iter().all(|&(taken, _)| taken != slot)
            };
            if goal.slot.map_or_else(is_spare, |own| own == slot) {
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
