//! The cells on which each robot could ever rest, or a few more.
//!
//! A robot that may rest on a track may slide to either end, or up to any cell on which another
//! robot may rest. This applies that rule until nothing changes, as though robots could be in all
//! their possible cells at once.

use std::collections::VecDeque;

use crate::limits::Budget;
use crate::robots::search::core::Game;
use crate::{Direction, Stop};

/// For each cell, a bit for each slot.
pub fn resting_cells(game: &Game, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let grid = &game.grid;
    let _charge = budget.charge(grid.len() * 8)?;
    let mut rests = vec![0u32; grid.len()];
    if !game.is_straight() {
        return in_open_cells(game, &mut rests, budget).map(|()| rests);
    }
    let mut tracks = DueTracks { game, waiting: VecDeque::new(), is_waiting: vec![0; grid.len()] };
    for (slot, &field) in game.start.iter().enumerate() {
        rests[game.cell(field) as usize] = 1 << slot;
        tracks.push_both(game.cell(field));
    }
    let (mut coming, mut steps) = (Vec::new(), 0);
    while let Some((first, way)) = tracks.waiting.pop_front() {
        tracks.is_waiting[first as usize] &= !(1 << way.axis());
        for track in grid.track(first, way).both_ways() {
            coming.clear();
            coming.extend(
                track
                    .cells()
                    .scan(0, |behind, cell| Some(std::mem::replace(behind, *behind | rests[cell]))),
            );
            // From the far end, so that robots stack up in one sweep. A wall stops every robot.
            let mut blockers = u32::MAX;
            for (index, &coming) in coming.iter().enumerate().rev() {
                steps += 1;
                budget.check_at(steps)?;
                let cell = track.cell(index as u32);
                let stopped = match blockers.count_ones() {
                    0 => 0,
                    1 => coming & !blockers,
                    _ => coming,
                };
                if stopped & !rests[cell] != 0 {
                    rests[cell] |= stopped;
                    tracks.push_both(cell as u32);
                }
                blockers = rests[cell];
            }
        }
    }
    Ok(rests)
}

/// Barriers bend the tracks, so there a robot may rest on all the cells that walls leave open to it.
fn in_open_cells(game: &Game, rests: &mut [u32], budget: &Budget) -> Result<(), Stop> {
    for start in game.start.iter().map(|&field| game.cell(field)) {
        if rests[start as usize] != 0 {
            continue;
        }
        rests[start as usize] = u32::MAX;
        let cells =
            game.grid.flood(start, |_, cell| std::mem::replace(&mut rests[cell], u32::MAX) == 0);
        let checked = cells.enumerate().map(|(turn, cell)| budget.check_at(turn).map(|()| cell));
        let room: Vec<u32> = checked.collect::<Result<_, _>>()?;
        let is_inside = |&slot: &usize| rests[game.cell(game.start[slot]) as usize] == u32::MAX;
        let slots = (0..game.robots()).filter(is_inside).fold(0, |slots, slot| slots | 1 << slot);
        room.iter().for_each(|&cell| rests[cell as usize] = slots);
    }
    Ok(())
}

/// The tracks that have to be swept again, each named by its first cell and its direction.
struct DueTracks<'a> {
    game: &'a Game,
    waiting: VecDeque<(u32, Direction)>,
    is_waiting: Vec<u8>,
}

impl DueTracks<'_> {
    fn push_both(&mut self, cell: u32) {
        let grid = &self.game.grid;
        for way in [Direction::South, Direction::East] {
            let first = grid.first_of_track(cell, way.axis());
            let flags = &mut self.is_waiting[first as usize];
            if *flags >> way.axis() & 1 == 0 {
                *flags |= 1 << way.axis();
                self.waiting.push_back((first, way));
            }
        }
    }
}
