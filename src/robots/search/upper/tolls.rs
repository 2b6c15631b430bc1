//! The guide that both beams follow.
//!
//! Each goal has a *taker*, and costs the lesser of two ways. Either walls alone bring the taker home.
//! Or it comes by stops, at their tolls, and the best placed of the other robots has to get to where it
//! can be the last blocker. The goals' costs are added up.

use fearless_simd::{Level, prelude::*};

use super::Guide;
use super::toll_distances::{NO_WAY, Tolls, stops_needed};
use crate::Stop;
use crate::hardware::{dispatch, gather_halves};
use crate::limits::{Budget, Charge};
use crate::robots::search::batch::{Cells, Columns, Extra};
use crate::robots::search::bound::distance;
use crate::robots::search::game::{Game, Grid};

/// Beyond this many entries, a blocker's own goal is left out of its way to another's.
const MOST_ERRAND_ENTRIES: usize = 1 << 21;

pub struct TollGuide {
    pub toll: u16,
    flag_bits: u32,
    goals: Vec<GoalTables>,
    /// The slot of each goal's taker.
    pub takers: Vec<usize>,
    /// The goal of each slot that has one.
    goal_of: Vec<Option<usize>>,
    _charge: Charge,
}

/// Each table has an entry for each cell.
struct GoalTables {
    home: u32,
    /// The moves by walls alone.
    alone: Vec<u16>,
    /// The cost by stops too.
    aided: Vec<u16>,
    /// What a robot pays to be the blocker, beyond what the best stop needs anyway. The first is for a
    /// robot without a goal. Any others are its detours on the way to each goal.
    help: Vec<Vec<u16>>,
}

impl TollGuide {
    /// Making it takes about this much work.
    pub fn price(game: &Game) -> usize {
        game.grid.area * game.aims.len() * (1 + Self::help_tables(game)) / 3
    }

    fn help_tables(game: &Game) -> usize {
        let goals = game.aims.len();
        if goals > 1 && goals * goals * game.grid.len() <= MOST_ERRAND_ENTRIES {
            1 + goals
        } else {
            1
        }
    }

    pub fn new(game: &Game, toll: u16, budget: &Budget) -> Result<Self, Stop> {
        /// The tracks' costs, and a queue that may hold every cell.
        const WORKING_BYTES_PER_CELL: usize = 24;
        let grid = &*game.grid;
        let goals = game.aims.len();
        let kinds = Self::help_tables(game);
        let _charge = budget.charge(goals * (2 + kinds) * grid.len() * size_of::<u16>())?;
        let wanted = if grid.len() > 1 << 12 { goals * (1 + kinds) } else { 1 };
        let team = budget.team(budget.affordable(wanted, 0, grid.len() * WORKING_BYTES_PER_CELL));
        let _working = budget.charge(grid.len() * (1 + team.size() * WORKING_BYTES_PER_CELL))?;
        let stops_needed = &stops_needed(game, budget)?;
        let tolls = Tolls { grid, stops_needed, toll };
        let home = |goal: usize| game.aims[goal].cells[0];
        let alone = team.try_map(goals, |goal| by_walls_alone(grid, home(goal), budget))?;
        // Each goal's `aided` and first `help`, by turns.
        let mut plain = team.try_map(2 * goals, |task| match (task / 2, task % 2) {
            (goal, 0) => tolls.distances(|cell| (cell == home(goal)).then_some(0), budget),
            (goal, _) => help(tolls, &alone[goal], None, budget),
        })?;
        let errands = kinds - 1;
        let detours =
            team.try_map(goals * errands, |task| match (task / errands, task % errands) {
                (goal, errand) if goal == errand => Ok(Vec::new()),
                (goal, errand) => help(tolls, &alone[goal], Some(&plain[2 * errand]), budget),
            })?;
        let mut detours = detours.into_iter();
        let tables = |(goal, alone)| {
            let aided = std::mem::take(&mut plain[2 * goal]);
            let mut help = vec![std::mem::take(&mut plain[2 * goal + 1])];
            help.extend(detours.by_ref().take(errands));
            GoalTables { home: home(goal), alone, aided, help }
        };
        let goals = alone.into_iter().enumerate().map(tables).collect();
        Ok(Self {
            toll,
            flag_bits: game.flag_bits,
            goals,
            takers: Vec::new(),
            goal_of: Vec::new(),
            _charge,
        })
    }

    /// Gives each `any` goal the spare robot that is nearest in `state`, after `handicap` is added.
    pub fn choose_takers(&mut self, game: &Game, state: &[u32], mut handicap: impl FnMut() -> u32) {
        self.takers.clear();
        self.goal_of = vec![None; game.robots()];
        for (goal, aim) in game.aims.iter().enumerate() {
            let free = game.spare_slots().filter(|&slot| self.goal_of[slot].is_none());
            let cost =
                |slot: usize| u32::from(self.goals[goal].aided[game.cell(state[slot]) as usize]);
            let nearest =
                free.map(|slot| (cost(slot) + handicap(), slot)).min().map(|(_, slot)| slot);
            let taker = aim.slot.or(nearest).unwrap_or(0);
            self.takers.push(taker);
            self.goal_of[taker] = Some(goal);
        }
    }

    #[inline]
    pub fn home(&self, goal: usize) -> u32 {
        self.goals[goal].home
    }

    pub fn goal_of(&self, slot: usize) -> Option<usize> {
        self.goal_of[slot]
    }

    /// What a goal costs with its taker on `cell`, if the best blocker pays `help`.
    #[inline]
    pub fn cost(&self, goal: usize, cell: u32, help: u32) -> u32 {
        let GoalTables { alone, aided, .. } = &self.goals[goal];
        u32::from(alone[cell as usize]).min(u32::from(aided[cell as usize]) + help)
    }

    /// Whether walls alone bring a goal's taker home from `cell`.
    pub fn needs_no_help(&self, goal: usize, cell: u32) -> bool {
        self.goals[goal].alone[cell as usize] < NO_WAY
    }

    /// What the robot in `slot` pays from each cell to be a goal's blocker.
    #[inline]
    pub fn help(&self, goal: usize, slot: usize) -> &[u16] {
        let help = &self.goals[goal].help;
        self.goal_of[slot].and_then(|errand| help.get(1 + errand)).unwrap_or(&help[0])
    }

    #[inline(always)]
    fn estimate_vectors<S: Simd>(&self, simd: S, states: &mut Columns) {
        for at in (0..states.len).step_by(S::u32s::LEN) {
            let cells = Cells { simd, states, at, flag_bits: self.flag_bits };
            let mut sum = cells.splat(0);
            for (goal, (tables, &taker)) in self.goals.iter().zip(&self.takers).enumerate() {
                let mut help = cells.splat(LONE_HELP);
                for slot in (0..states.robots).filter(|&slot| slot != taker) {
                    help = help.min(gather_halves(simd, self.help(goal, slot), cells.of(slot)));
                }
                let aided = gather_halves(simd, &tables.aided, cells.of(taker)) + help;
                sum += gather_halves(simd, &tables.alone, cells.of(taker)).min(aided);
            }
            states.store::<S>(states.index(Extra::Bound), at, sum);
        }
    }
}

/// What help costs where no robot can give it. The taker is still drawn to its goal.
pub const LONE_HELP: u32 = 1 << 12;

impl Guide for TollGuide {
    fn estimate(&self, level: Level, states: &mut Columns) {
        dispatch!(level, simd => self.estimate_vectors(simd, states));
    }
}

fn by_walls_alone(grid: &Grid, goal: u32, budget: &Budget) -> Result<Vec<u16>, Stop> {
    let mut moves = distance::wall_only::<u16>(grid, None, &[goal], budget)?;
    // Whole words are read from the table.
    moves.reserve_exact(1);
    moves.push(NO_WAY);
    Ok(moves)
}

/// The table of help for a goal, for a robot that then has to go on by the costs of its `errand`.
fn help(
    tolls: Tolls,
    alone: &[u16],
    errand: Option<&[u16]>,
    budget: &Budget,
) -> Result<Vec<u16>, Stop> {
    let grid = tolls.grid;
    let errand = |cell: usize| errand.map_or(0, |costs| costs[cell]);
    // Where the goal can be reached by walls from far and wide, its taker needs help to get away from its
    // start, if at all. So stops that are further from the goal than this are all alike.
    const NEAR: u16 = 6;
    // A blocker's cell, with the moves that the taker has left after its best stop there.
    let seed = |cell: u32| {
        let onward = grid.stops_against(cell).map(|stop| alone[stop as usize]).min()?;
        let cost = onward.min(NEAR).saturating_add(errand(cell as usize));
        (onward < NO_WAY && cost < NO_WAY).then_some(cost)
    };
    let mut costs = tolls.distances(seed, budget)?;
    for (cell, cost) in costs.iter_mut().enumerate().filter(|it| *it.1 < NO_WAY) {
        budget.check_at(cell)?;
        *cost = cost.saturating_sub(errand(cell));
    }
    Ok(costs)
}
