//! A guide that charges a *toll* for each stop that needs a blocker.
//!
//! Each goal is given a robot, its *owner*, and costs the lesser of two ways. Either walls alone bring the owner home.
//! Or it comes by stops, at their tolls, and the best placed of the other robots has to get to where it
//! can be the last blocker. The goals' costs are added up.

use std::sync::Arc;

use fearless_simd::{Level, prelude::*};

use super::attempt::Guide;
use super::toll_distances::{NO_WAY, Tolls, stops_needed};
use super::tuning::TOLL;
use crate::Stop;
use crate::dice::Dice;
use crate::hardware::{dispatch, gather_halves};
use crate::limits::{Budget, Charge};
use crate::robots::search::core::{Cells, Columns, Game};
use crate::robots::search::tables::LoneWays;

#[derive(Clone)]
pub struct TollGuide {
    flag_bits: u32,
    goals: Arc<[GoalTables]>,
    /// The slot of each goal's owner.
    pub owners: Vec<usize>,
}

/// Each table has an entry for each cell.
struct GoalTables {
    home: u32,
    /// The moves by walls alone.
    alone: Vec<u16>,
    /// The cost by stops too.
    aided: Vec<u16>,
    /// What a robot pays to be the blocker, beyond what the best stop needs anyway.
    help: Vec<u16>,
    _charge: Charge,
}

impl TollGuide {
    /// Making it takes about this much work.
    pub fn work(game: &Game) -> usize {
        game.grid.area * game.goals.len() * 2 / 3
    }

    /// Its goals have no owners yet.
    pub fn new(game: &Game, lone_ways: &LoneWays, budget: &Budget) -> Result<Self, Stop> {
        /// The tracks' costs, and a queue that may hold every cell.
        const WORKING_BYTES_PER_CELL: usize = 24;

        let grid = &*game.grid;
        let wanted = if grid.len() > 1 << 12 { 2 } else { 1 };
        let threads = budget.affordable(wanted, 0, grid.len() * WORKING_BYTES_PER_CELL);
        let _working = budget.charge(grid.len() * (1 + threads * WORKING_BYTES_PER_CELL))?;
        let tolls = Tolls { grid, stops_needed: &stops_needed(game, budget)? };
        let tables = |goal: usize| {
            let home = game.goals[goal].cells[0];
            let _charge = budget.charge(3 * grid.len() * size_of::<u16>())?;
            // Whole words are read from the table.
            let alone = [lone_ways.by_walls(game, goal, budget)?, &[NO_WAY]].concat();
            let (aided, help) = budget.join(
                threads,
                || tolls.distances(|cell| (cell == home).then_some(0), budget),
                || help(tolls, &alone, budget),
            );
            Ok(GoalTables { home, alone, aided: aided?, help: help?, _charge })
        };
        let goals = (0..game.goals.len()).map(tables).collect::<Result<_, _>>()?;
        Ok(Self { flag_bits: game.flag_bits, goals, owners: Vec::new() })
    }

    /// Gives each `any` goal a spare robot that starts near it: the nearest, give or take a toll.
    pub fn with_owners(&self, game: &Game, dice: &mut Dice) -> Self {
        let mut owners = Vec::new();
        for (goal, tables) in game.goals.iter().zip(self.goals.iter()) {
            let cost = |slot: usize| {
                let handicap = dice.below(2 * usize::from(TOLL));
                (usize::from(tables.aided[game.cell(game.start[slot]) as usize]) + handicap, slot)
            };
            let nearest = game.spare_slots().filter(|slot| !owners.contains(slot)).map(cost).min();
            owners.push(goal.slot.or(nearest.map(|(_, slot)| slot)).unwrap_or(0));
        }
        Self { owners, ..self.clone() }
    }

    #[inline]
    pub fn home(&self, goal: usize) -> u32 {
        self.goals[goal].home
    }

    pub fn goal_of(&self, slot: usize) -> Option<usize> {
        self.owners.iter().position(|&owner| owner == slot)
    }

    /// What a goal costs with its owner on `cell`, if the best blocker pays `help`.
    #[inline]
    pub fn cost(&self, goal: usize, cell: u32, help: u32) -> u32 {
        let GoalTables { alone, aided, .. } = &self.goals[goal];
        u32::from(alone[cell as usize]).min(u32::from(aided[cell as usize]) + help)
    }

    /// Whether walls alone bring a goal's owner home from `cell`.
    pub fn needs_no_help(&self, goal: usize, cell: u32) -> bool {
        self.goals[goal].alone[cell as usize] < NO_WAY
    }

    /// What a robot pays from each cell to be a goal's blocker.
    #[inline]
    pub fn help(&self, goal: usize) -> &[u16] {
        &self.goals[goal].help
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, cells: &Cells<S>) -> S::u32s {
        let (simd, mut sum) = (cells.simd, cells.splat(0));
        for (tables, &owner) in self.goals.iter().zip(&self.owners) {
            let mut help = cells.splat(LONE_HELP);
            for slot in (0..cells.states.robots).filter(|&slot| slot != owner) {
                help = help.min(gather_halves(simd, &tables.help, cells.of(slot)));
            }
            let aided = gather_halves(simd, &tables.aided, cells.of(owner)) + help;
            sum += gather_halves(simd, &tables.alone, cells.of(owner)).min(aided);
        }
        sum
    }
}

/// What help costs where no robot can give it. The owner is still drawn to its goal.
pub const LONE_HELP: u32 = 1 << 12;

impl Guide for TollGuide {
    fn estimate(&self, level: Level, states: &mut Columns) {
        dispatch!(level, simd => states.fill_bounds(simd, self.flag_bits, #[inline(always)] |cells| self.sum(cells)));
    }
}

/// [`GoalTables::help`].
fn help(tolls: Tolls, alone: &[u16], budget: &Budget) -> Result<Vec<u16>, Stop> {
    // Where the goal can be reached by walls from far and wide, its owner needs help to get away from its
    // start, if at all. So stops that are further from the goal than this are all alike.
    const NEAR: u16 = 6;
    // A blocker's cell, with the moves that the owner has left after its best stop there.
    let seed = |cell: u32| {
        let onward = tolls.grid.stops_against(cell).map(|stop| alone[stop as usize]).min()?;
        (onward < NO_WAY).then_some(onward.min(NEAR))
    };
    tolls.distances(seed, budget)
}
