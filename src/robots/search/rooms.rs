//! Splits a puzzle into parts whose robots can never touch another part's.
//!
//! A robot is stopped only by one on its own track. So robots that may rest on one track go
//! together, whether walls seal them off from the others or they merely never get through a door.

use super::game::Game;
use crate::Direction;
use crate::robots::{Cell, Goal, Puzzle, Robot};
use crate::sort::sort_short;

/// Some robots, by a bit for each slot, and the indices of their aims.
pub(super) struct Room {
    pub slots: u32,
    pub aims: Vec<usize>,
    /// The upper left and lower right of the cells that its robots can reach.
    corners: [Cell; 2],
}

impl Room {
    /// The room as a puzzle of its own. Its board is cut to size, which may allow stronger tables.
    /// `game` was made from `puzzle` and `goals`.
    pub fn puzzle(&self, game: &Game, puzzle: &Puzzle, goals: &[Goal]) -> Puzzle {
        let [first, last] = self.corners;
        let moved = |cell: Cell| Cell::new(cell.row + 1 - first.row, cell.col + 1 - first.col);
        let inside = puzzle.robots.iter().zip(&game.slots).filter(|it| self.slots >> it.1 & 1 == 1);
        let goals = self.aims.iter().map(|&aim| goals[aim]);
        Puzzle::of_parts(
            puzzle.board.part(first, last),
            inside.map(|(&robot, _)| Robot { cell: moved(robot.cell), ..robot }).collect(),
            goals.map(|goal| Goal { cell: moved(goal.cell), ..goal }).collect(),
        )
    }
}

/// The rooms that have goals, the fewest robots first, or `None` if nothing is gained by them.
/// `rests` holds the slots that may rest on each cell, and every aim has one.
pub(super) fn split(game: &Game, rests: &[u32], wants_all: bool) -> Option<Vec<Room>> {
    let mut groups: Vec<u32> = (0..game.robots()).map(|slot| 1 << slot).collect();
    for track in game.grid.tracks() {
        let sharing = track.cells().fold(0, |slots, cell| slots | rests[cell]);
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
    sort_short(&mut groups, |&slots| (slots.count_ones(), slots));
    let room = |slots: u32| {
        let is_inside = |&aim: &usize| rests[game.aims[aim].cells[0] as usize] & slots != 0;
        let corners = [Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0)];
        Room { slots, aims: (0..game.aims.len()).filter(is_inside).collect(), corners }
    };
    let (mut rooms, idle): (Vec<_>, Vec<_>) =
        groups.into_iter().map(room).partition(|it| !it.aims.is_empty());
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
        for Room { corners: [first, last], .. } in
            rooms.iter_mut().filter(|it| it.slots & slots != 0)
        {
            let Cell { row, col } = game.grid.cell(cell);
            *first = Cell::new(first.row.min(row), first.col.min(col));
            *last = Cell::new(last.row.max(row), last.col.max(col));
        }
    }
    rooms.iter().all(|room| (room.slots.count_ones() as usize) < game.robots()).then_some(rooms)
}
