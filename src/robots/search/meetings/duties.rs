//! Walks a round's edges backwards from its ends, and collects the plans of every solution.
//!
//! Take a solution in which B walks 2 moves, A slides against it, and A goes home in 3. Its last plan is
//! "A reaches the goal", with 0 moves after. Undoing the meeting gives "B rests there, and A is ready to
//! slide", with 1 + 3 after.
//!
//! A solution's meetings may be played in any order that keeps each robot's own. So the walk holds
//! some *open* groups, and undoes the last meeting of any one of them.

use std::hash::Hash;

use dashmap::DashMap;
use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::graph::Graph;
use super::plans::{Duty, Plan};
use super::register::Edge;
use super::terrain::Terrain;
use super::tuning::MOST_PLANS;
use crate::Stop;
use crate::limits::Budget;

/// Fewer are not worth waking a thread for. Up to the second number are taken between two looks at the limits.
const DRAFTS_PER_THREAD: usize = if cfg!(test) { 2 } else { 1 << 6 };
const DRAFTS_AT_ONCE: usize = 1 << 12;

/// A plan, and the groups that lead up to it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Draft {
    open: SmallVec<[u32; 4]>,
    /// By slot, each with the moves to it from the robot's anchor.
    duties: SmallVec<[(Duty, u16); 4]>,
}

struct Waiting {
    draft: Draft,
    /// The moves that come after its duties, and those of the whole solution.
    after: u32,
    whole: u32,
}

/// The plans of the graph's solutions of up to `limit` moves, or `None` if there are too many.
pub fn plans(graph: &Graph, limit: u32, terrain: &Terrain) -> Result<Option<Vec<Plan>>, Stop> {
    const BYTES_PER_DRAFT: usize = 4 * size_of::<Draft>();
    let (budget, mut charge) = (terrain.budget, terrain.budget.no_charge());
    let into = edges_to_ends(graph, limit, budget)?;
    let edge_bytes: usize = into.values().map(|edges| 64 + 2 * size_of_val(&**edges)).sum();
    let mut waiting = Vec::new();
    for end in graph.ends.iter().filter(|end| end.whole_cost <= limit) {
        terrain.finishes(graph.register.group(end.number), limit - end.own_cost, &mut |finish| {
            let mut draft =
                Draft { open: SmallVec::from_elem(end.number, 1), duties: SmallVec::new() };
            let mut whole = end.own_cost;
            for (&(slot, moves), goal) in finish.iter().zip(&terrain.game.goals) {
                let duty = Duty::new(terrain, slot as u8, goal.cells[0], None, false);
                draft.duties.push((duty, moves));
                whole += u32::from(moves);
            }
            draft.duties.sort_unstable();
            waiting.push(Waiting { draft, after: 0, whole });
        });
    }
    let shards = (4 * budget.threads()).next_power_of_two();
    // Each draft has the cost of its cheapest whole solution, and each plan the fewest moves after it.
    let drafts = DashMap::with_hasher_and_shard_amount(FixedState::default(), shards);
    let plans = DashMap::with_hasher_and_shard_amount(FixedState::default(), shards);
    while !waiting.is_empty() {
        let known = drafts.len() + waiting.len();
        if known > MOST_PLANS {
            return Ok(None);
        }
        charge.resize(edge_bytes + known * BYTES_PER_DRAFT)?;
        let taken = waiting.split_off(waiting.len().saturating_sub(DRAFTS_AT_ONCE));
        let undo_one = |earlier: &mut Vec<Waiting>, index: usize| {
            let Waiting { ref draft, after, whole } = taken[index];
            let duties: SmallVec<_> = draft.duties.iter().map(|&(duty, _)| duty).collect();
            lower(&plans, duties, after);
            for edges in draft.open.iter().filter_map(|number| into.get(number)) {
                let least = edges.iter().map(|edge| edge.cost).min().unwrap_or_default();
                for edge in edges {
                    let whole = whole + u32::from(edge.cost - least);
                    if whole <= limit
                        && let Some((draft, moves)) = draft.before(edge, terrain)
                        && lower(&drafts, draft.clone(), whole)
                    {
                        earlier.push(Waiting { draft, after: after + moves, whole });
                    }
                }
            }
        };
        let team = budget.team(taken.len() / DRAFTS_PER_THREAD);
        waiting.extend(team.share(taken.len(), budget, Vec::new, undo_one)?.into_iter().flatten());
    }
    Ok(Some(plans.into_iter().map(|(duties, after)| Plan { duties, after }).collect()))
}

/// Lowers the key's value to this one, and tells whether it was higher, or missing.
fn lower<K: Eq + Hash>(map: &DashMap<K, u32, FixedState>, key: K, value: u32) -> bool {
    let mut least = map.entry(key).or_insert(u32::MAX);
    let is_lower = value < *least;
    *least = value.min(*least);
    is_lower
}

impl Draft {
    /// The draft before a meeting, and the moves that come between the duties of the two. `None`
    /// if the mover has nothing more to do, since then the meeting is of no use.
    fn before(&self, edge: &Edge, terrain: &Terrain) -> Option<(Self, u32)> {
        let ([mover, blocker], [stop, held]) = (edge.meeting.slots, edge.meeting.cells);
        self.duties.iter().find(|(duty, _)| duty.slot == mover)?;
        let (mut draft, mut moves) = (self.clone(), 1);
        draft.open.retain(|number| *number != edge.child);
        draft.open.extend(edge.side().into_iter().chain([edge.parent]));
        draft.open.sort_unstable();
        draft.duties.retain(|&mut (duty, leg)| {
            let is_replaced = duty.slot == mover || duty.slot == blocker;
            moves += if is_replaced { u32::from(leg) } else { 0 };
            !is_replaced
        });
        let are_unturned = edge.meeting.are_unturned;
        let duties = [
            Duty::new(terrain, mover, stop, Some(held), are_unturned[0]),
            Duty::new(terrain, blocker, held, None, are_unturned[1]),
        ];
        draft.duties.extend(duties.into_iter().zip(edge.meeting.legs));
        draft.duties.sort_unstable();
        Some((draft, moves))
    }
}

/// The edges into each group that leads to an end. These are few, so the edges are scanned once for
/// each meeting of the longest chain instead of being indexed.
fn edges_to_ends(
    graph: &Graph,
    limit: u32,
    budget: &Budget,
) -> Result<HashMap<u32, Vec<Edge>>, Stop> {
    let ends = graph.ends.iter().filter(|end| end.whole_cost <= limit);
    let mut wanted: HashSet<u32> = ends.map(|end| end.number).collect();
    let shards = &graph.register.shards;
    let team = budget.team((graph.register.len() >> 14).min(shards.len()));
    let mut into: HashMap<u32, Vec<Edge>> = HashMap::default();
    while !wanted.is_empty() {
        into.extend(wanted.iter().map(|&number| (number, Vec::new())));
        let mut parents = HashSet::default();
        let scan = |shard: usize| {
            let edges = shards[shard].edges.iter().filter(|edge| wanted.contains(&edge.child));
            budget.check().map(|()| edges.copied().collect::<Vec<_>>())
        };
        for edge in team.try_map(shards.len(), scan)?.into_iter().flatten() {
            into.entry(edge.child).or_default().push(edge);
            parents.extend(edge.side().into_iter().chain([edge.parent]));
        }
        parents.retain(|number| !into.contains_key(number));
        wanted = parents;
    }
    Ok(into)
}
