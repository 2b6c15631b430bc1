//! One round of the search over meetings: every group that may lead to a solution within a limit.
//!
//! Groups are expanded cheapest first, so each is expanded once, at its least cost. All the side
//! groups come before the main ones, which look them up. A layer of equal cost is sorted and cut
//! into passes, whose work the threads share.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dashmap::{DashMap, Entry};
use foldhash::fast::FixedState;

use super::buffers::Buffers;
use super::group::Group;
use super::judge::Scope;
use super::meeting::{Branch, Meeting, Rest};
use super::pairing::Pairer;
use super::sides::{Offer, Parent, Sides};
use super::terrain::{Relay, Terrain};
use super::walk::Walker;
use crate::Stop;
use crate::limits::{Budget, Charge};

/// The rests and meetings that a pass aims to try, which is some milliseconds of work.
const WORK_PER_PASS: usize = 1 << 17;
/// Less work than this is not worth waking a thread for.
const WORK_PER_WORKER: usize = 1 << 10;

/// A meeting that leads from one group, or two, to another. Groups go by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub child: u32,
    pub parent: u32,
    pub side: Option<u32>,
    pub meeting: Meeting,
    /// The cost of the child by this way.
    pub cost: u8,
}

#[derive(Clone)]
pub(super) struct Node {
    pub group: Group,
    pub number: u32,
    pub cost: u8,
}

/// What one worker has found in a pass.
#[derive(Default)]
struct Found {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    ends: Vec<(Node, u32)>,
    heap_bytes: usize,
    work: usize,
}

pub(super) struct Graph {
    /// It falls to the cost of the cheapest end, but never below `floor`.
    pub limit: u32,
    floor: u32,
    /// An edge is kept if it is at most this much dearer than the best way to its child.
    pub slack: u32,
    /// The visited groups, each with its number and least cost.
    visited: DashMap<Group, (u32, u8), FixedState>,
    numbers: AtomicU32,
    /// Groups that are yet to be expanded: by whether they are main ones, and then by cost.
    waiting: BTreeMap<(bool, u8), Vec<Node>>,
    /// The rest of the current layer, last first.
    layer: Vec<Node>,
    sides: Sides,
    pub edges: Vec<Vec<Edge>>,
    /// Groups from which walls alone lead to the goals, each with the whole cost.
    pub ends: Vec<(Node, u32)>,
    /// The rests and meetings tried. Each takes about as long as a state of the plain search.
    pub work: usize,
    work_per_node: usize,
    found_bytes: usize,
    charge: Charge,
}

impl Graph {
    pub fn new(terrain: &Terrain, [floor, limit]: [u32; 2], slack: u32, budget: &Budget) -> Self {
        let mut graph = Self {
            limit,
            floor,
            slack,
            visited: DashMap::with_hasher_and_shard_amount(FixedState::default(), 64),
            numbers: AtomicU32::new(0),
            waiting: BTreeMap::new(),
            layer: Vec::new(),
            sides: Sides::new(terrain),
            edges: Vec::new(),
            ends: Vec::new(),
            work: 0,
            work_per_node: terrain.crossings.numbers(),
            found_bytes: 0,
            charge: budget.no_charge(),
        };
        let loners = (0..terrain.start.len()).map(|slot| 1 << slot & !terrain.main);
        let mut found = Found::default();
        for members in loners.chain([terrain.main]).filter(|&members| members != 0) {
            graph.visit(terrain, Group::at_start(members, &terrain.start), 0, &mut found);
        }
        graph.absorb(terrain, found);
        graph
    }

    pub fn groups(&self) -> usize {
        self.numbers.load(Relaxed) as usize
    }

    pub fn cheapest_end(&self) -> Option<u32> {
        self.ends.iter().map(|&(_, cost)| cost).min()
    }

    /// Expands some groups. False if there were none left.
    pub fn pass(&mut self, scope: Scope, buffers: &Buffers, budget: &Budget) -> Result<bool, Stop> {
        if self.layer.is_empty() {
            let next = self.waiting.pop_first().filter(|_| self.limit > 0);
            let Some((_, layer)) = next else { return Ok(false) };
            self.layer = layer;
            self.layer
                .retain(|node| self.visited.get(&node.group).is_some_and(|it| it.1 == node.cost));
            self.layer.sort_unstable_by(|a, b| b.group.cmp(&a.group));
        }
        let count = (WORK_PER_PASS / self.work_per_node).max(8).min(self.layer.len());
        let mut nodes = self.layer.split_off(self.layer.len() - count);
        nodes.retain(|node| u32::from(node.cost) < self.limit);
        let scope = &Scope { limit: self.limit, ..scope };
        let workers = (nodes.len() * self.work_per_node / WORK_PER_WORKER).min(nodes.len());
        let first_side = self.sides.groups.len();
        let is_side = nodes.first().is_some_and(|node| scope.terrain.is_side(&node.group));
        if is_side {
            let walk = |pairer: &mut Pairer, index: usize, walked: &mut Vec<_>| {
                let number = (first_side + index) as u32;
                walked.push((index, offers(scope, &mut pairer.walker, &nodes[index], number)));
            };
            let walked = buffers.share(scope.terrain, nodes.len(), workers, budget, walk)?;
            let mut walked: Vec<_> = walked.into_iter().flatten().collect();
            walked.sort_unstable_by_key(|&(index, _)| index);
            self.sides.groups.extend(nodes.iter().map(|node| (node.group.clone(), node.number)));
            self.sides
                .file(&Vec::from_iter(walked.into_iter().map(|(_, offers)| offers)), budget)?;
        }
        let expand = |pairer: &mut Pairer, index: usize, found: &mut Found| {
            let Node { group, number, cost } = &nodes[index];
            let sides_before = if is_side { (first_side + index) as u32 } else { u32::MAX };
            let parent = Parent { group, cost: (*cost).into(), sides: &self.sides, sides_before };
            let mut add = |child, branch| self.add(scope.terrain, *number, child, branch, found);
            let work = pairer.expand(scope, parent, &mut add);
            found.work += work;
        };
        let before = self.work;
        for found in buffers.share(scope.terrain, nodes.len(), workers, budget, expand)? {
            self.absorb(scope.terrain, found);
        }
        self.work_per_node = (self.work - before) / nodes.len().max(1) + 1;
        self.charge.resize(self.bytes())?;
        Ok(true)
    }

    fn add(&self, terrain: &Terrain, parent: u32, child: Group, branch: Branch, found: &mut Found) {
        let cost = branch.cost as u8;
        if let Some(child) = self.visit(terrain, child, cost, found) {
            let side = branch.side.map(|index| self.sides.groups[index as usize].1);
            found.edges.push(Edge { child, parent, side, meeting: branch.meeting, cost });
        }
    }

    /// The group's number, unless this way to it is too dear to keep.
    fn visit(&self, terrain: &Terrain, group: Group, cost: u8, found: &mut Found) -> Option<u32> {
        let node = match self.visited.entry(group) {
            Entry::Occupied(mut known) => {
                let (number, least) = *known.get();
                if cost >= least {
                    return (u32::from(cost - least) <= self.slack).then_some(number);
                }
                known.get_mut().1 = cost;
                Node { group: known.key().clone(), number, cost }
            }
            Entry::Vacant(new) => {
                let node = Node {
                    group: new.key().clone(),
                    number: self.numbers.fetch_add(1, Relaxed),
                    cost,
                };
                new.insert((node.number, cost));
                node
            }
        };
        let mut least = u32::MAX;
        terrain.finishes(&node.group, self.limit - u32::from(cost), &mut |finish| {
            least = least.min(finish.iter().map(|&(_, moves)| u32::from(moves)).sum());
        });
        found.ends.extend((least < u32::MAX).then(|| (node.clone(), u32::from(cost) + least)));
        found.heap_bytes += 2 * node.group.heap_bytes();
        let number = node.number;
        found.nodes.push(node);
        Some(number)
    }

    fn absorb(&mut self, terrain: &Terrain, mut found: Found) {
        for node in found.nodes {
            self.waiting.entry((!terrain.is_side(&node.group), node.cost)).or_default().push(node);
        }
        found.edges.shrink_to_fit();
        self.found_bytes += found.heap_bytes + size_of_val(&*found.edges);
        self.edges.push(found.edges);
        self.work += found.work;
        for (node, cost) in found.ends {
            self.limit = self.limit.min(cost).max(self.floor);
            self.ends.push((node, cost));
        }
    }

    /// With room for what the next pass may add. A shard of the table doubles at a load of 7/8.
    fn bytes(&self) -> usize {
        let buckets = (self.groups() * 5 / 4).next_power_of_two();
        let waiting = self.waiting.values().chain([&self.layer]).map(Vec::capacity).sum::<usize>();
        buckets * (size_of::<(Group, (u32, u8))>() + 1)
            + (waiting + self.ends.capacity()) * size_of::<Node>()
            + self.sides.bytes()
            + self.found_bytes
    }
}

/// The rests of a side group that may be of use to another, as offers of the side group at `index`.
fn offers(scope: &Scope, walker: &mut Walker, node: &Node, index: u32) -> Vec<(u32, Offer)> {
    let (Node { group, cost, .. }, terrain) = (node, scope.terrain);
    // Without a main group, whichever group looks this one up costs at least as much.
    let least = u32::from(*cost) * if terrain.main == 0 { 2 } else { 1 };
    if least >= scope.limit || group.members.count_ones() as usize == terrain.start.len() {
        return Vec::new();
    }
    walker.walk(scope, group, (*cost).into());
    let relay = Relay::new(terrain, scope.bound, group);
    let fits = |it: &&Rest| {
        it.is_shortest && least + u32::from(it.moves) + relay.least(0, it.cell) <= scope.limit
    };
    let rests = walker.rests.iter().filter(fits);
    rests.flat_map(|rest| Offer::on_tracks(terrain, (index, group, *cost), rest)).collect()
}
