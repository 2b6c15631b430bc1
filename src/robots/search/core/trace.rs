//! Works back from the goal, layer by layer, to the states that lie on shortest solutions.
//!
//! No move is ever undone. A state's predecessors are found among the visited states of the layer
//! above by what they must share with it, all the cells but one, and confirmed by moving forwards.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;

use super::agenda::Agenda;
use super::game::{Game, State};
use super::vector::{Key, Node};
use crate::Stop;
use crate::limits::{Budget, Charge};

/// For the list of a layer's blocks, and later for the stack and the moves of a listing.
const BYTES_PER_MOVE: usize = 128;

/// The canonical states on shortest solutions, each with its depth.
#[derive(Debug)]
pub struct Trail {
    pub depths: HashMap<State, u32>,
    pub length: u32,
    /// The number of solutions through these states.
    pub count: BigUint,
    _charge: Charge,
}

/// The trail of one solution. `arrival` is `length` moves deep.
pub fn trace_one<K: Key>(
    game: &Game,
    agenda: &Agenda<K>,
    arrival: &Node<K>,
    length: u32,
    budget: &Budget,
) -> Result<Trail, Stop> {
    if game.must_turn() {
        // A node's last move does not tell what flags its parent had.
        return trace_all(game, agenda, std::slice::from_ref(arrival), length, budget);
    }
    let _charge = budget.charge(length as usize * (bytes_per_state(game) + BYTES_PER_MOVE))?;
    let mut depths = HashMap::from_iter([(arrival.state(game), length)]);
    let (mut node, state_bits) = (arrival, game.state_bits());
    for (depth, layer) in agenda.layers(length).into_iter().enumerate().rev() {
        let (state, last) = (node.state(game), node.last_move(game));
        let undone = |slot: usize| {
            let mut before = state.clone();
            before[slot] = last.origin();
            let is_parent = game.play(&before, slot, last.way()).is_some_and(|next| next == state);
            is_parent.then(|| K::pack(game, &game.canonical(before)))
        };
        let is_parent = |key: K| {
            let has_key = |node: &&Node<K>| node.key(state_bits) == key;
            layer.iter().find_map(|block| block.iter().find(has_key))
        };
        let found = (0..game.robots()).filter_map(undone).find_map(is_parent);
        node = found.expect("a visited state's parent is in the layer above it");
        depths.insert(node.state(game), depth as u32);
    }
    Ok(Trail { depths, length, count: BigUint::from(1u8), _charge })
}

/// The trail of every solution that ends in one of the `arrivals`.
///
/// Each move is counted, even where two lead to the same canonical state, so the count is that of
/// the labelled robots.
pub fn trace_all<K: Key>(
    game: &Game,
    agenda: &Agenda<K>,
    arrivals: &[Node<K>],
    length: u32,
    budget: &Budget,
) -> Result<Trail, Stop> {
    const BLOCKS_PER_WORKER: usize = 8;
    let mut charge =
        budget.charge(arrivals.len() * bytes_per_state(game) + length as usize * BYTES_PER_MOVE)?;
    let mut ways: HashMap<State, BigUint> =
        arrivals.iter().map(|node| (node.state(game), BigUint::from(1u8))).collect();
    let mut depths: HashMap<State, u32> =
        ways.keys().map(|state| (state.clone(), length)).collect();
    for (depth, layer) in agenda.layers(length).into_iter().enumerate().rev() {
        let marks: HashSet<u64> = ways.keys().flat_map(|state| marks(game, state)).collect();
        let leads_on = |node: &Node<K>| {
            let state = node.state(game);
            self::marks(game, &state).find(|mark| marks.contains(mark))?;
            let onward = game.successors(&state).filter_map(|next| ways.get(&game.canonical(next)));
            let count: BigUint = onward.sum();
            (count != BigUint::ZERO).then_some((state, count))
        };
        let found = budget.team(layer.len() / BLOCKS_PER_WORKER).try_map(layer.len(), |block| {
            budget.check().map(|()| layer[block].iter().filter_map(leads_on).collect::<Vec<_>>())
        })?;
        charge.grow(found.iter().map(Vec::len).sum::<usize>() * bytes_per_state(game))?;
        ways = found.into_iter().flatten().collect();
        depths.extend(ways.keys().map(|state| (state.clone(), depth as u32)));
    }
    Ok(Trail { depths, length, count: ways.into_values().sum(), _charge: charge })
}

/// Drops all the nodes that lie on the way to none that is due, or nearly all.
pub fn keep_ancestors<K: Key>(game: &Game, agenda: &mut Agenda<K>) {
    let (mut below, mut here, mut layer) = (HashSet::default(), HashSet::default(), u32::MAX);
    agenda.retain(|node, depth, is_due| {
        if std::mem::replace(&mut layer, depth) != depth {
            below = std::mem::take(&mut here);
        }
        let state = node.state(game);
        let whole = fingerprint(game, &state);
        let is_kept = is_due || below.contains(&whole);
        if is_kept {
            let origin = fingerprint(game, &[node.last_move(game).origin() << game.flag_bits]);
            here.extend(marks(game, &state).map(|others| others.wrapping_add(origin)));
        }
        is_kept
    });
}

/// It depends on neither the flags nor the order of the slots.
fn fingerprint(game: &Game, fields: &[u32]) -> u64 {
    let hash = |&field: &u32| FixedState::default().hash_one(game.cell(field));
    fields.iter().map(hash).fold(0, u64::wrapping_add)
}

/// For each robot, a fingerprint of the other robots' cells.
fn marks(game: &Game, state: &[u32]) -> impl Iterator<Item = u64> {
    let all = fingerprint(game, state);
    state.iter().map(move |&field| all.wrapping_sub(fingerprint(game, &[field])))
}

/// In the maps above, with their spare room.
fn bytes_per_state(game: &Game) -> usize {
    160 + 16 * game.robots()
}
