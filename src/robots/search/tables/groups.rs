//! Group tables, for crowded boards: they charge for robots being in each other's way. They are the
//! additive pattern databases of Gliesch and Ritt, "Solving Atomix with Pattern Databases", 2016.
//!
//! The robots that have goals are split into groups. In a group's own game, a robot may stop anywhere,
//! but cannot pass another of the group. A table holds the moves that this game needs from each placing.
//!
//! **Proof.** Every real move is a move in the game of the mover's group, and changes no other group's
//! placing. So it lowers the sum of the tables by at most one, and the sum is zero on the goals.

use fearless_simd::{Level, prelude::*};

use super::offer::{Offer, Pieces};
use super::tuning::TableTuning;
use crate::hardware::{dispatch, gather, gather_bytes};
use crate::limits::Budget;
use crate::robots::search::core::{Cells, Columns, Game};
use crate::{Direction, Stop};

/// Pairs see too little to pay for their look-ups, and few boards have room for more than six.
const GROUP_SIZES: std::ops::RangeInclusive<u32> = 3..=6;

#[derive(Clone, Copy)]
pub enum Combine {
    Replace,
    Greater,
}

pub struct Groups {
    /// The number of each cell among the open ones.
    numbers: Vec<u32>,
    open_cells: u32,
    /// The slots of each group.
    groups: Vec<Vec<usize>>,
    /// For each group. A placing's index has a digit for each slot's cell.
    tables: Pieces<Vec<u8>>,
}

/// Groups that are as large as their tables may be. Robots whose goals lie side by side are the most in
/// each other's way, so a group grows by the nearest goal.
fn split(game: &Game, open_cells: usize, tuning: &TableTuning) -> Vec<Vec<usize>> {
    let fits = |&size: &u32| open_cells.saturating_pow(size) <= tuning.most_group_bytes;
    let Some(size) = GROUP_SIZES.rev().find(fits) else { return Vec::new() };
    let place = |slot: usize| game.grid.row_and_col(game.home_of(slot).unwrap_or(0));
    let steps = |a: usize, b: usize| {
        place(a).into_iter().zip(place(b)).map(|(a, b)| a.abs_diff(b)).sum::<u32>()
    };
    let mut left = game.slots_with_homes();
    left.sort_by_key(|&slot| place(slot));
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group = vec![left.remove(0)];
        while group.len() < size as usize {
            let way = |&at: &usize| group.iter().map(|&it| steps(it, left[at])).sum::<u32>();
            let Some(nearest) = (0..left.len()).min_by_key(way) else { break };
            group.push(left.remove(nearest));
        }
        groups.push(group);
    }
    groups
}

impl Groups {
    /// `None` if the game has no such tables.
    pub fn offer<'a>(game: &'a Game, tuning: &TableTuning) -> Option<Offer<'a>> {
        if game.goals.len() < 3 || !game.is_straight() || !game.is_small() {
            return None;
        }
        let cells = game.open_cells();
        let groups = split(game, cells.len(), tuning);
        let bytes =
            groups.iter().map(|slots| cells.len().pow(slots.len() as u32)).reduce(|a, b| a + b)?;
        let fee = bytes / tuning.group_bytes_per_state;
        Some(Offer::new("group tables", fee, bytes, move |shared, permit| {
            let (budget, mut numbers) = (permit.budget, vec![0; game.grid.len()]);
            (0..).zip(&cells).for_each(|(number, &cell)| numbers[cell as usize] = number);
            let team = permit.budget.team(groups.len());
            let tables = permit.make(bytes, groups.len(), team, &|group| {
                let homes: Vec<_> =
                    groups[group].iter().filter_map(|&it| game.home_of(it)).collect();
                distances(game, &cells, &numbers, &homes, budget)
            })?;
            shared.groups.get_or_init(|| Self {
                numbers,
                open_cells: cells.len() as u32,
                groups,
                tables,
            });
            Ok(())
        }))
    }

    /// Combines each state's bound with the sum of the tables.
    pub fn combine(&self, level: Level, states: &mut Columns, how: Combine) {
        dispatch!(level, simd => states.fill_bounds(simd, 0, #[inline(always)] |cells| {
            let sum = self.sum(cells);
            match how {
                Combine::Replace => sum,
                Combine::Greater => cells.bounds().max(sum),
            }
        }));
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, cells: &Cells<S>) -> S::u32s {
        let mut sum = cells.splat(0);
        for (slots, table) in self.groups.iter().zip(&*self.tables) {
            let mut index = cells.splat(0);
            for &slot in slots.iter().rev() {
                index = index * self.open_cells + gather(cells.simd, &self.numbers, cells.of(slot));
            }
            sum += gather_bytes(cells.simd, table, index);
        }
        sum
    }
}

/// A breadth-first search from the `homes`. In a group's game, every move can be taken back.
fn distances(
    game: &Game,
    cells: &[u32],
    numbers: &[u32],
    homes: &[u32],
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let grid = &game.grid;
    let digits: Vec<usize> = (0..homes.len() as u32).map(|at| cells.len().pow(at)).collect();
    let part = |cell: u32, digit: usize| numbers[cell as usize] as usize * digit;
    // Whole words are read, so three bytes follow.
    let mut table = vec![u8::MAX; cells.len().pow(homes.len() as u32) + 3];
    table[homes.iter().zip(&digits).map(|(&cell, &digit)| part(cell, digit)).sum::<usize>()] = 0;
    let mut placing = homes.to_vec();
    for moves in 0..u8::MAX - 1 {
        let mut next = 0;
        while let Some(skipped) = memchr::memchr(moves, &table[next..]) {
            let index = next + skipped;
            next = index + 1;
            budget.check_at(index)?;
            let mut rest = index as u32;
            for cell in &mut placing {
                *cell = cells[(rest % cells.len() as u32) as usize];
                rest /= cells.len() as u32;
            }
            for (&from, &digit) in placing.iter().zip(&digits) {
                let others = index - part(from, digit);
                for way in Direction::ALL {
                    let gaps = placing.iter().map(|&it| grid.gap(from, way, it).wrapping_sub(1));
                    for steps in 1..=gaps.fold(grid.run(from, way), u32::min) {
                        let entry =
                            &mut table[others + part(grid.advance(from, way, steps), digit)];
                        *entry = (*entry).min(moves + 1);
                    }
                }
            }
        }
        if next == 0 {
            break;
        }
    }
    Ok(table)
}
