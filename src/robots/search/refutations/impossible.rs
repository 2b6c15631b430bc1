//! Arguments that prove a puzzle unsolvable without searching its states.

use foldhash::HashSet;

use super::corridor::is_jammed;
use super::resting_cells::resting_cells;
use super::tuning::FEW_POSITIONS_BACK;
use crate::limits::Budget;
use crate::robots::search::core::{Game, SlotGoal, State};
use crate::{Direction, Stop};

/// Tries the arguments that take a pass over the board.
pub fn is_refuted(game: &Game, budget: &Budget) -> Result<bool, Stop> {
    is_refuted_by(game, &resting_cells(game, budget)?, budget)
}

/// The same, given the slots that may rest on each cell.
pub fn is_refuted_by(game: &Game, rests: &[u32], budget: &Budget) -> Result<bool, Stop> {
    let mut able = u32::MAX;
    if game.must_turn() {
        let mut movers = [0; 2];
        for (cell, &slots) in (0..).zip(rests) {
            let open = Direction::ALL.into_iter().filter(|&way| !game.grid.is_walled(cell, way));
            open.for_each(|way| movers[way.axis()] |= slots);
        }
        for (slot, field) in game.start.iter().enumerate() {
            // The axes along which it has moved earlier in the round.
            (0..2).for_each(|axis| movers[axis] |= (field >> axis & 1) << slot);
        }
        able = movers[0] & movers[1];
    }
    let spare = game.spare_slots().fold(0, |slots, slot| slots | 1 << slot);
    let is_out_of_reach = |goal: &SlotGoal| {
        rests[goal.cells[0] as usize] & able & goal.slot.map_or(spare, |slot| 1 << slot) == 0
    };
    Ok(game.goals.iter().any(is_out_of_reach)
        || game.is_straight() && is_jammed(game, rests)
        || has_no_way_in(game, FEW_POSITIONS_BACK, budget)?)
}

/// Where every robot has a goal there is one final position. Often few positions lead to it, as
/// when no robot can have been the last to arrive. This lists up to `most`, and looks for the start.
pub fn has_no_way_in(game: &Game, most: usize, budget: &Budget) -> Result<bool, Stop> {
    if game.goals.len() != game.robots() || !game.is_straight() {
        return Ok(false);
    }
    let _charge = budget.charge(most * (4 * size_of::<State>() + 8 * game.robots()))?;
    let (grid, mut spare) = (&game.grid, game.spare_slots());
    let mut last = State::from_elem(0, game.robots());
    for goal in &game.goals {
        if let Some(slot) = goal.slot.or_else(|| spare.next()) {
            last[slot] = goal.cells[0];
        }
    }
    let start = game.canonical(game.start.iter().map(|&field| game.cell(field)).collect());
    let (mut waiting, mut seen) = (vec![game.canonical(last)], HashSet::default());
    while let Some(state) = waiting.pop() {
        budget.check()?;
        if state == start {
            return Ok(false);
        }
        let is_open =
            |cell, way| !grid.is_walled(cell, way) && !state.contains(&grid.advance(cell, way, 1));
        for (slot, &stop) in state.iter().enumerate() {
            for back in Direction::ALL.map(Direction::opposite) {
                let mut earlier = state.clone();
                while !is_open(stop, back.opposite()) && is_open(earlier[slot], back) {
                    earlier[slot] = grid.advance(earlier[slot], back, 1);
                    let earlier = game.canonical(earlier.clone());
                    waiting.extend(seen.insert(earlier.clone()).then_some(earlier));
                    if seen.len() > most {
                        return Ok(false);
                    }
                }
            }
        }
    }
    Ok(true)
}
