//! Shortens a solution, a robot at a time.
//!
//! The other robots keep their moves, and each of those must end where it did. The one robot may make
//! any moves between them. Its shortest such way is a breadth-first search over pairs of its field and
//! the number of the others' moves that have been played. That drops the moves that nothing depends on,
//! and also finds other ways and other moments for the rest.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::attempt::{SlotMove, way_to};
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::core::Game;
use crate::robots::search::schedule::{Job, Known};
use crate::{Direction, Stop};

/// A robot's search is given up at this many pairs. Long ways are left to the beam over meetings, whose
/// walks are the shortest already.
const MOST_PAIRS: usize = 1 << 16;

/// Offers a solution, and again once it is shortened, since time may run out before. Returns the work.
pub fn offer_shortened(
    job: Job,
    known: &mut Known,
    moves: &mut Vec<SlotMove>,
    budget: &Budget,
) -> Result<usize, Stop> {
    job.offer(known, Some(job.game.named(moves)));
    let work = if_memory_allows(shorten(job.game, moves, budget))?;
    job.offer(known, Some(job.game.named(moves)));
    Ok(work)
}

/// Returns the work.
pub fn shorten(game: &Game, moves: &mut Vec<SlotMove>, budget: &Budget) -> Result<usize, Stop> {
    let _charge =
        budget.charge(MOST_PAIRS.min(game.grid.len() * moves.len()) * 4 * size_of::<Pair>())?;
    let mut work = 0;
    let mut unchanged = 0;
    for slot in (0..game.robots()).cycle() {
        budget.check()?;
        if unchanged == game.robots() {
            break;
        }
        unchanged += 1;
        if let Some(shorter) = reroute(game, moves, slot, &mut work) {
            *moves = shorter;
            unchanged = 1;
        }
    }
    Ok(work)
}

#[derive(Clone, Copy)]
struct Pair {
    field: u32,
    played: u32,
    own_moves: u32,
    /// The index of the pair before it, and the move between the two.
    link: Option<(u32, SlotMove)>,
}

/// A solution in which the robot in `slot` makes fewer moves, if there is one.
fn reroute(
    game: &Game,
    moves: &[SlotMove],
    slot: usize,
    work: &mut usize,
) -> Option<Vec<SlotMove>> {
    // The others' moves, and the state before each of them and after the last.
    let mut others = Vec::new();
    let mut states = vec![game.start.clone()];
    let mut state = game.start.clone();
    for &step in moves {
        state = game.play(&state, step.slot.into(), step.way)?;
        if usize::from(step.slot) != slot {
            others.push(step);
            states.push(state.clone());
        }
    }
    let most_moves = (moves.len() - others.len()).checked_sub(1)? as u32;
    let mut pairs: Vec<Pair> = Vec::new();
    let mut seen = HashSet::default();
    let mut queue =
        VecDeque::from([Pair { field: game.start[slot], played: 0, own_moves: 0, link: None }]);
    while let Some(pair) = queue.pop_front().filter(|_| pairs.len() < MOST_PAIRS) {
        if !seen.insert((pair.field, pair.played)) {
            continue;
        }
        *work += 2;
        let index = pairs.len() as u32;
        pairs.push(pair);
        let mut state = states[pair.played as usize].clone();
        state[slot] = pair.field;
        match others.get(pair.played as usize) {
            None if game.is_solved(&state) => {
                // Under the turning rule, whether the others' moves are legal depends on the order too.
                let shorter = way_to(index, |index| pairs[index as usize].link);
                return game.is_solved(&game.play_all(&game.start, &shorter)?).then_some(shorter);
            }
            None => {}
            Some(&step) => {
                let other = usize::from(step.slot);
                let meant = game.cell(states[pair.played as usize + 1][other]);
                if game.slide(&state, other, step.way) == Some(meant) {
                    let field = game.after_other_move(pair.field);
                    queue.push_front(Pair {
                        field,
                        played: pair.played + 1,
                        link: Some((index, step)),
                        ..pair
                    });
                }
            }
        }
        for way in Direction::ALL.into_iter().filter(|_| pair.own_moves < most_moves) {
            if let Some(field) = game.field_after(&state, slot, way) {
                let link = Some((index, SlotMove { slot: slot as u8, way }));
                queue.push_back(Pair { field, own_moves: pair.own_moves + 1, link, ..pair });
            }
        }
    }
    None
}
