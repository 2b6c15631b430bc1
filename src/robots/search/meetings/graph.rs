//! One round of the search over meetings: every group that may lead to a solution within a limit.
//!
//! Groups are expanded cheapest first, so each is expanded once, at its least cost. All the side
//! groups come before the main ones, which look them up. A layer of equal cost is sorted and cut
//! into passes, whose work the threads share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::buffers::Buffers;
use super::group::Group;
use super::judge::Scope;
use super::meeting::{Branch, Meeting, Rest};
use super::pairing::Pairer;
use super::register::{Node, Register, Visit};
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
    /// An end past the limit is noted too, if it costs at most this. It falls with each one.
    wanted: u32,
    /// An edge is kept if it is at most this much dearer than the best way to its child.
    pub slack: u32,
    register: Register,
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
    /// The part of that which went into side groups.
    pub side_work: usize,
    work_per_node: usize,
    found_bytes: usize,
    charge: Charge,
}

impl Graph {
    pub fn new(
        terrain: &Terrain,
        [floor, limit, wanted]: [u32; 3],
        slack: u32,
        budget: &Budget,
    ) -> Self {
        let mut graph = Self {
            limit,
            floor,
            wanted,
            slack,
            register: Register::new(),
            waiting: BTreeMap::new(),
            layer: Vec::new(),
            sides: Sides::new(terrain),
            edges: Vec::new(),
            ends: Vec::new(),
            work: 0,
            side_work: 0,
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
        self.register.len()
    }

    pub fn cheapest_end(&self) -> Option<u32> {
        self.ends.iter().map(|&(_, cost)| cost).min()
    }

    /// Expands some groups, and shows each main one's cost and rests to `watch`. False if there were
    /// none left.
    pub fn pass(
        &mut self,
        scope: Scope,
        watch: &(dyn Fn(u8, &[Rest]) + Sync),
        buffers: &Buffers,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        if self.layer.is_empty() {
            let next = self.waiting.pop_first().filter(|_| self.limit > 0);
            let Some((_, layer)) = next else { return Ok(false) };
            self.layer = layer;
            self.layer.sort_unstable_by_key(|node| Reverse(node.group.leading_anchors()));
        }
        let count = (WORK_PER_PASS / self.work_per_node).max(8).min(self.layer.len());
        let mut nodes = self.layer.split_off(self.layer.len() - count);
        nodes.retain(|node| u32::from(node.cost) < self.limit);
        let scope = &Scope { limit: self.limit, ..scope };
        let workers = (nodes.len() * self.work_per_node / WORK_PER_WORKER).min(nodes.len());
        let (terrain, first_side, before) = (scope.terrain, self.sides.groups.len(), self.work);
        let is_side = nodes.first().is_some_and(|node| terrain.is_side(&node.group));
        let walks = if is_side {
            self.file_sides(scope, &nodes, workers, buffers, budget)?
        } else {
            Vec::new()
        };
        let expand = |pairer: &mut Pairer, index: usize, found: &mut Found| {
            let node @ Node { group, number, cost } = &nodes[index];
            let (mut rests, mut sides_before) = (Vec::new(), u32::MAX);
            if is_side {
                pairer.walker.judge.turn_to(scope, group);
                sides_before = (first_side + index) as u32;
            } else {
                found.work += self.walk(scope, &mut pairer.walker, node);
                rests = std::mem::take(&mut pairer.walker.rests);
                watch(*cost, &rests);
            }
            let parent = Parent { group, cost: (*cost).into(), sides: &self.sides, sides_before };
            let mut add = |child, branch| self.add(terrain, *number, child, branch, found);
            let work = pairer.expand(scope, parent, walks.get(index).unwrap_or(&rests), &mut add);
            found.work += work;
            pairer.walker.rests = rests;
        };
        for found in buffers.share(terrain, nodes.len(), workers, budget, expand)? {
            self.absorb(terrain, found);
        }
        self.side_work += if is_side { self.work - before } else { 0 };
        self.work_per_node = (self.work - before) / nodes.len().max(1) + 1;
        self.charge.resize(self.bytes())?;
        Ok(true)
    }

    /// Walks side groups and files their offers. Returns each one's rests.
    fn file_sides(
        &mut self,
        scope: &Scope,
        nodes: &[Node],
        workers: usize,
        buffers: &Buffers,
        budget: &Budget,
    ) -> Result<Vec<Vec<Rest>>, Stop> {
        let first = self.sides.groups.len();
        let walk = |pairer: &mut Pairer, index: usize, walked: &mut Vec<_>| {
            let work = self.walk(scope, &mut pairer.walker, &nodes[index]);
            let rests = pairer.walker.rests.clone();
            let relay = Relay::new(scope.terrain, scope.bound, &nodes[index].group);
            let side = ((first + index) as u32, &nodes[index]);
            let offers = Offer::all(scope.terrain, &relay, scope.limit, side, &rests);
            walked.push((index, work, rests, offers));
        };
        let walked = buffers.share(scope.terrain, nodes.len(), workers, budget, walk)?;
        let mut walked: Vec<_> = walked.into_iter().flatten().collect();
        walked.sort_unstable_by_key(|&(index, ..)| index);
        self.work += walked.iter().map(|&(_, work, ..)| work).sum::<usize>();
        self.sides.groups.extend(nodes.iter().map(|node| (node.group.clone(), node.number)));
        self.sides.file(&Vec::from_iter(walked.iter().map(|(.., offers)| &offers[..])), budget)?;
        Ok(walked.into_iter().map(|(_, _, rests, _)| rests).collect())
    }

    /// A group that has been reached more cheaply since has no rests. Returns the work.
    fn walk(&self, scope: &Scope, walker: &mut Walker, node: &Node) -> usize {
        if self.register.is_best(node) {
            return walker.walk(scope, &node.group, node.cost.into());
        }
        walker.rests.clear();
        0
    }

    fn add(&self, terrain: &Terrain, parent: u32, child: Group, branch: Branch, found: &mut Found) {
        let cost = branch.cost as u8;
        if branch.cost + terrain.contact_of(&child, 0) <= self.limit
            && let Some(child) = self.visit(terrain, child, cost, found)
        {
            let side = branch.side.map(|index| self.sides.groups[index as usize].1);
            found.edges.push(Edge { child, parent, side, meeting: branch.meeting, cost });
        }
    }

    /// The group's number, unless this way to it is too dear to keep.
    fn visit(&self, terrain: &Terrain, group: Group, cost: u8, found: &mut Found) -> Option<u32> {
        let node = match self.register.visit(group, cost) {
            Visit::Best(node) => node,
            Visit::Again { number, dearer_by } => {
                return (u32::from(dearer_by) <= self.slack).then_some(number);
            }
        };
        let mut least = u32::MAX;
        terrain.finishes(
            &node.group,
            self.limit.max(self.wanted) - u32::from(cost),
            &mut |finish| {
                least = least.min(finish.iter().map(|&(_, moves)| u32::from(moves)).sum());
            },
        );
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
            self.wanted = self.wanted.min(cost.saturating_sub(1));
            self.ends.push((node, cost));
        }
    }

    fn bytes(&self) -> usize {
        let waiting = self.waiting.values().chain([&self.layer]).map(Vec::capacity).sum::<usize>();
        self.register.bytes()
            + (waiting + self.ends.capacity()) * size_of::<Node>()
            + self.sides.bytes()
            + self.found_bytes
    }
}
