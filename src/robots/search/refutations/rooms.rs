//! Splits a puzzle into parts whose robots can never touch another part's.
//!
//! A robot is stopped only by one on its own track. So robots that may rest on one track go
//! together, whether walls seal them off from the others or they merely never get through a door.

use super::crop::{part, stretched};
use crate::Direction;
use crate::robots::search::core::{Game, LAST_AXIS, SlotGoal};
use crate::robots::{Cell, Goal, Puzzle};

/// Some robots, by a bit for each slot, and the indices of their goals.
pub struct Room {
    pub slots: u32,
    pub goals: Vec<usize>,
    /// The upper left and lower right of the cells that its robots can reach.
    corners: [Cell; 2],
}

impl Room {
    /// The room as a puzzle of its own. Its board is cut to size, which may allow stronger tables.
    /// `game` was made from `puzzle`.
    pub fn puzzle(&self, game: &Game, puzzle: &Puzzle) -> Puzzle {
        let inside = puzzle.robots.iter().zip(&game.slots).filter(|it| self.slots >> it.1 & 1 == 1);
        let robots: Vec<_> = inside.map(|(&robot, _)| robot).collect();
        let goal = |goal: &SlotGoal| Goal {
            robot: goal.slot.map(|slot| game.names[slot]),
            cell: game.grid.cell(goal.cells[0]),
        };
        let goals: Vec<_> = self.goals.iter().map(|&index| goal(&game.goals[index])).collect();
        part(puzzle, self.corners, &robots, &goals)
    }
}

/// The rooms that have goals, the fewest robots first, or `None` if nothing is gained by them.
/// `rests` holds the slots that may rest on each cell, and every goal has one.
pub fn split_into_rooms(game: &Game, rests: &[u32], wants_all: bool) -> Option<Vec<Room>> {
    // In the middle of a round, the turning rule depends on who moved last, in whichever room.
    if game.must_turn() && game.start.iter().any(|field| field & LAST_AXIS != 0) {
        return None;
    }
    let mut groups: Vec<u32> = (0..game.robots()).map(|slot| 1 << slot).collect();
    for track in game.grid.tracks() {
        let sharing = track.cells().fold(0u32, |slots: u32, cell| slots | rests[cell]);
        if sharing.count_ones() < 2 {
            continue;
        }
        let mut joined = 0;
        groups.retain(|&group| {
            joined |= if group & sharing != 0 { group } else { 0 };
            group & sharing == 0
        });
        groups.extend((joined != 0).then_some(joined));
        if groups.len() == 1 {
            return None;
        }
    }
    groups.sort_by_key(|&slots| (slots.count_ones(), slots));
    let room = |slots: u32| {
        let is_inside = |&goal: &usize| rests[game.goals[goal].cells[0] as usize] & slots != 0;
        let corners = [Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0)];
        Room { slots, goals: (0..game.goals.len()).filter(is_inside).collect(), corners }
    };
    let (mut rooms, idle): (Vec<_>, Vec<_>) =
        groups.into_iter().map(room).partition(|it| !it.goals.is_empty());
    if game.must_turn() {
        // Any robot's move lets the last one go along the same axis again. For the length, one room
        // with a robot that can go to and fro is as good as many, but each adds to the count.
        let can_move = |room: &&Room| {
            let slots = (0..game.robots()).filter(|slot| room.slots >> slot & 1 == 1);
            let mut moves = slots.flat_map(|slot| Direction::ALL.map(|way| (slot, way)));
            moves.any(|(slot, way)| game.slide(&game.start, slot, way).is_some())
        };
        let kept = if wants_all || !game.is_straight() { usize::MAX } else { 1 };
        idle.iter().filter(can_move).take(kept).for_each(|room| rooms[0].slots |= room.slots);
    }
    for (cell, &slots) in (0..).zip(rests) {
        for room in rooms.iter_mut().filter(|room| room.slots & slots != 0) {
            room.corners = stretched(room.corners, game.grid.cell(cell));
        }
    }
    rooms.iter().all(|room| (room.slots.count_ones() as usize) < game.robots()).then_some(rooms)
}
