//! Robots in a corridor cannot pass each other, so they reach their goals in order or not at all.
//!
//! A *corridor* is a line of cells, straight, winding or closed into a ring, which no robot can
//! leave: any track that branches off it has no resting cell.

use foldhash::HashMap;

use crate::Direction;
use crate::robots::search::core::{Game, Grid};

/// Whether some corridor's robots do not fit its goals. `rests` holds the slots that may rest on
/// each cell, and every goal is among its robot's. The board has no barriers.
pub fn is_jammed(game: &Game, rests: &[u32]) -> bool {
    let mut done = 0;
    (0..game.robots()).any(|slot| {
        let line = (done >> slot & 1 == 0)
            .then(|| line_through(&game.grid, rests, game.cell(game.start[slot])));
        line.flatten().is_some_and(|(cells, is_ring)| {
            done |= cells.iter().fold(0, |slots, &cell| slots | rests[cell as usize]);
            !fits(game, &cells, is_ring)
        })
    })
}

/// The cells of the corridor in order, and whether it is a ring. `None` if it branches.
fn line_through(grid: &Grid, rests: &[u32], start: u32) -> Option<(Vec<u32>, bool)> {
    let is_used = |cell: u32, way: Direction| {
        let mut cells =
            [way, way.opposite()].into_iter().flat_map(|it| grid.track(cell, it).cells());
        cells.any(|cell| rests[cell] != 0)
    };
    let exits = |cell: u32, came: Option<Direction>| {
        Direction::ALL.into_iter().filter(move |&way| {
            !grid.is_walled(cell, way)
                && came != Some(way.opposite())
                && (came == Some(way) || is_used(cell, way))
        })
    };
    let (mut line, ways) = (vec![start], Vec::from_iter(exits(start, None)));
    if ways.len() > 2 {
        return None;
    }
    for mut way in ways {
        line.reverse();
        let mut cell = grid.advance(start, way, 1);
        loop {
            if cell == start {
                return Some((line, true));
            }
            line.push(cell);
            let mut onward = exits(cell, Some(way));
            match (onward.next(), onward.next()) {
                (None, _) => break,
                (Some(next), None) => (way, cell) = (next, grid.advance(cell, next, 1)),
                _ => return None,
            }
        }
    }
    Some((line, false))
}

/// The named goals cut the line into stretches. Each needs a cell for each of the robots that are
/// caught in it, and a robot for each of its `any` goals.
fn fits(game: &Game, line: &[u32], is_ring: bool) -> bool {
    let slot_on: HashMap<u32, usize> =
        game.start.iter().map(|&it| game.cell(it)).zip(0..).collect();
    let order: Vec<usize> = line.iter().filter_map(|cell| slot_on.get(cell).copied()).collect();
    // For each named goal in the line's order: its place, its robot's rank, and the `any` goals before it.
    let (mut posts, mut open) = (Vec::new(), 0);
    for (place, cell) in (0..).zip(line) {
        match game.goals.iter().find(|goal| goal.cells[0] == *cell).map(|goal| goal.slot) {
            Some(Some(slot)) => posts.push((
                place,
                order.iter().position(|&it| it == slot).unwrap_or(0) as i64,
                open,
            )),
            Some(None) => open += 1,
            None => {}
        }
    }
    let (cells, robots) = (line.len() as i64, order.len() as i64);
    match posts.first().copied().filter(|_| is_ring) {
        Some((place, rank, before)) => {
            posts.iter_mut().for_each(|post| post.1 = rank + (post.1 - rank).rem_euclid(robots));
            posts.push((place + cells, rank + robots, before + open));
        }
        None => {
            posts.insert(0, (-1, -1, 0));
            posts.push((cells, robots, open));
        }
    }
    posts.windows(2).all(|pair| {
        let (from, to) = (pair[0], pair[1]);
        (to.2 - from.2..to.0 - from.0).contains(&(to.1 - from.1 - 1))
    })
}
