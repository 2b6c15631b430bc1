//! The rook bound: each goal needs a robot of its own, so their rook distances add up.
//!
//! The *rook distance* `R(a, b)` is the number of moves from `a` to `b` for a robot that may stop anywhere.
//! `any` goals take the cheapest assignment of the spare robots.
//!
//! **Proof.** Every real move is a rook's move of one robot, so it lowers the sum by at most one.

use fearless_simd::{Level, prelude::*};

use super::assignment::MOST;
use super::{ConsistentBound, LowerBound, assignment};
use crate::Stop;
use crate::hardware::{dispatch, gather};
use crate::limits::{Budget, Charge};
use crate::robots::search::core::game::{Colour, FAR, Game, distance};
use crate::robots::search::core::vector::{Cells, Columns};

/// Up to this many `any` goals are given robots by vector code, whose work doubles with each goal.
/// More are given them one state at a time.
const GROUP: usize = 6;

pub struct Rooks {
    flag_bits: u32,
    tables: Vec<Vec<u32>>,
    /// The goal and the colour of each table. With one colour, a goal's table has its own index.
    pub kinds: Vec<(usize, Colour)>,
    /// For each goal, its possible robots' slots, each with the index of its table.
    owners: Vec<Vec<(usize, usize)>>,
    named: Vec<usize>,
    unnamed: Vec<usize>,
    _charge: Charge,
}

impl Rooks {
    pub fn new(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        let goals = &game.goals;
        let mut wanted = Vec::new();
        let mut owners = Vec::new();
        for (index, goal) in goals.iter().enumerate() {
            let slots = goal.slot.map_or_else(|| game.spare_slots().collect(), |slot| vec![slot]);
            let owner = |slot| (slot, intern(&mut wanted, (index, game.colour(slot))));
            owners.push(slots.into_iter().map(owner).collect());
        }
        let table_bytes = game.grid.len() * size_of::<u32>();
        let _charge = budget.charge(wanted.len() * table_bytes)?;
        let team = budget.team(if table_bytes > 1 << 16 { wanted.len() } else { 1 });
        let _queues = budget.charge(team.size() * table_bytes)?;
        let tables = team.try_map(wanted.len(), |table| {
            let (goal, colour) = wanted[table];
            distance::rook(&game.grid, colour, &goals[goal].cells, budget)
        })?;
        let (named, unnamed) = (0..goals.len()).partition(|&goal| goals[goal].slot.is_some());
        Ok(Self {
            flag_bits: game.flag_bits,
            tables,
            kinds: wanted,
            owners,
            named,
            unnamed,
            _charge,
        })
    }

    #[inline(always)]
    pub fn table(&self, index: usize) -> &[u32] {
        &self.tables[index]
    }

    /// The index of the table of a slot that may take the goal.
    pub fn table_of(&self, goal: usize, slot: usize) -> Option<usize> {
        self.owners[goal].iter().find(|owner| owner.0 == slot).map(|owner| owner.1)
    }

    /// Fills in the bounds of states whose fields have so many `flag_bits`.
    pub fn fill(&self, level: Level, states: &mut Columns, flag_bits: u32) {
        dispatch!(level, simd => states.fill_bounds(simd, flag_bits, #[inline(always)] |cells| self.sum(cells)));
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, cells: &Cells<S>) -> S::u32s {
        let mut total = match self.unnamed.len() {
            0 => cells.splat(0),
            1..=GROUP => self.least_assignment(cells, &self.unnamed),
            _ => self.least_large_assignment(cells),
        };
        for &goal in &self.named {
            total += self.distance(cells, goal, 0);
        }
        total.min(FAR)
    }

    /// Offers the robots in turn. `least[set]` is the cheapest way so far to serve a set of goals.
    /// The sum of each goal's nearest robot would not do: one move could lower it by two.
    #[inline(always)]
    fn least_assignment<S: Simd>(&self, cells: &Cells<S>, group: &[usize]) -> S::u32s {
        let robots = self.owners[group[0]].len();
        if let &[goal] = group {
            let mut least = cells.splat(FAR);
            for robot in 0..robots {
                least = least.min(self.distance(cells, goal, robot));
            }
            return least;
        }
        let mut least = [cells.splat(FAR); 1 << GROUP];
        let mut distances = [cells.splat(0); GROUP];
        least[0] = cells.splat(0);
        for robot in 0..robots {
            for (index, &goal) in group.iter().enumerate() {
                distances[index] = self.distance(cells, goal, robot);
            }
            for set in (1..1 << group.len()).rev() {
                for goal in (0..group.len()).filter(|goal| set >> goal & 1 == 1) {
                    least[set] = least[set].min(least[set ^ 1 << goal] + distances[goal]);
                }
            }
        }
        least[(1 << group.len()) - 1]
    }

    #[inline(always)]
    fn least_large_assignment<S: Simd>(&self, cells: &Cells<S>) -> S::u32s {
        let (mut least, mut costs) = (cells.splat(0), [[0; MOST]; MOST]);
        let (costs, robots) =
            (&mut costs[..self.unnamed.len()], self.owners[self.unnamed[0]].len());
        for state in 0..S::u32s::LEN.min(cells.states.len - cells.at) {
            for (row, &goal) in costs.iter_mut().zip(&self.unnamed) {
                for (cost, &(slot, table)) in row.iter_mut().zip(&self.owners[goal]) {
                    let cell = cells.states.column(slot)[cells.at + state] >> cells.flag_bits;
                    *cost = self.tables[table][cell as usize];
                }
            }
            least[state] = assignment::least_cost(costs, robots).min(FAR.into()) as u32;
        }
        least
    }

    #[inline(always)]
    fn distance<S: Simd>(&self, cells: &Cells<S>, goal: usize, owner: usize) -> S::u32s {
        let (slot, table) = self.owners[goal][owner];
        gather(cells.simd, &self.tables[table], cells.of(slot))
    }
}

impl LowerBound for Rooks {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.fill(level, states, self.flag_bits);
    }
}

impl ConsistentBound for Rooks {}

/// The index of `item`, which is added if it is new.
pub fn intern<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
