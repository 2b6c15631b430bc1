//! Splits a puzzle into parts whose robots can never touch another part's.
//!
//! A robot is stopped only by one on its own track. So robots that may rest on one track go
//! together, whether walls seal them off from the others or they merely never get through a door.

use super::crop::{part, stretched};
use crate::Direction;
use crate::robots::search::core::{Game, LAST_AXIS};
use crate::robots::{Cell, Goal, Puzzle};

/// A puzzle for each room that has goals, the fewest robots first, or `None` if nothing is gained by them.
/// `rests` holds the slots that may rest on each cell, and every goal has one.
pub fn split_into_rooms(
    puzzle: &Puzzle,
    game: &Game,
    rests: &[u32],
    wants_all: bool,
) -> Option<Vec<Puzzle>> {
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
    let goals_of = |slots: u32| {
        game.goals.iter().filter(move |goal| rests[goal.cells[0] as usize] & slots != 0)
    };
    let (mut rooms, idle): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|&slots| goals_of(slots).next().is_some());
    if game.must_turn() {
        // Any robot's move lets the last one go along the same axis again. For the length, one room
        // with a robot that can go to and fro is as good as many, but each adds to the count.
        let can_move = |room: &u32| {
            let slots = (0..game.robots()).filter(|slot| room >> slot & 1 == 1);
            let mut moves = slots.flat_map(|slot| Direction::ALL.map(|way| (slot, way)));
            moves.any(|(slot, way)| game.slide(&game.start, slot, way).is_some())
        };
        let kept = if wants_all || !game.is_straight() { usize::MAX } else { 1 };
        idle.into_iter().filter(can_move).take(kept).for_each(|room| rooms[0] |= room);
    }
    // Its board is cut to size, which may allow stronger tables.
    let puzzle_of = |&slots: &u32| {
        let cells = (0..).zip(rests).filter(|it| it.1 & slots != 0).map(|it| game.grid.cell(it.0));
        let corners = cells.fold([Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0)], stretched);
        let inside = puzzle.robots.iter().zip(&game.slots).filter(|it| slots >> it.1 & 1 == 1);
        let goals = goals_of(slots).map(|goal| Goal {
            robot: goal.slot.map(|slot| game.names[slot]),
            cell: game.grid.cell(goal.cells[0]),
        });
        part(puzzle, corners, &Vec::from_iter(inside.map(|it| *it.0)), &Vec::from_iter(goals))
    };
    let is_gain = rooms.iter().all(|slots| (slots.count_ones() as usize) < game.robots());
    is_gain.then(|| rooms.iter().map(puzzle_of).collect())
}
