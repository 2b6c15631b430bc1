//! The ways of one robot on the empty board, which several methods need. Each takes a pass over the board on
//! one thread, so it is made once: at first need, or beforehand on a thread that would be idle.

use std::sync::OnceLock;

use crate::Stop;
use crate::limits::{Budget, Charge};
use crate::robots::search::core::{Game, at_first_need, distance};

type Table<T> = OnceLock<(Vec<T>, Charge)>;

/// Each call is given the game that this was made for. Colours are left out of account.
pub struct LoneWays {
    /// One of each for each goal.
    by_walls: Vec<Table<u16>>,
    from_start: Vec<Table<u32>>,
}

impl LoneWays {
    pub fn new(game: &Game) -> Self {
        Self {
            by_walls: game.goals.iter().map(|_| Table::new()).collect(),
            from_start: game.goals.iter().map(|_| Table::new()).collect(),
        }
    }

    /// Each cell's distance to a goal by walls alone.
    pub fn by_walls(&self, game: &Game, goal: usize, budget: &Budget) -> Result<&[u16], Stop> {
        let cells = &game.goals[goal].cells;
        let make = || distance::wall_only(&game.grid, None, cells, u16::MAX, budget);
        paid_for(&self.by_walls[goal], game, budget, make)
    }

    /// Each cell's rook distance from the start of a goal's robot. Empty for an `any` goal.
    pub fn as_rook(&self, game: &Game, goal: usize, budget: &Budget) -> Result<&[u32], Stop> {
        let Some(slot) = game.goals[goal].slot else { return Ok(&[]) };
        let make = || distance::rook(&game.grid, None, &[game.cell(game.start[slot])], budget);
        paid_for(&self.from_start[goal], game, budget, make)
    }
}

fn paid_for<'a, T>(
    table: &'a Table<T>,
    game: &Game,
    budget: &Budget,
    make: impl FnOnce() -> Result<Vec<T>, Stop>,
) -> Result<&'a [T], Stop> {
    let (entries, _) = at_first_need(table, || {
        let charge = budget.charge(game.grid.len() * size_of::<T>())?;
        let _queue = budget.charge(game.grid.len() * size_of::<u32>())?;
        Ok((make()?, charge))
    })?;
    Ok(entries)
}
