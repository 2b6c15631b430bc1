//! The groups that a round has found, each with its least cost, and the edges that lead to them.
//!
//! It is cut into *shards* by the groups' hashes. A worker puts the children that it finds into an outbox for each
//! shard. Then each shard takes in its own, on one thread. So no lock is needed, and each look-up can be fetched ahead.

use super::blocks::Blocks;
use super::cuts::Cut;
use super::group::Group;
use super::rest::Meeting;
use super::terrain::Terrain;
use crate::hardware::{prefetch, zeroed_table};
use crate::limits::{ChargedVec, Tab};

/// How many children ahead a slot is fetched. Its group is fetched at half that distance.
const AHEAD: usize = 16;
/// Each worker has an outbox for each shard. With more, growing and freeing those costs more than they gain.
const MOST_SHARDS: usize = 32;
const LEAST_SLOTS: usize = 1 << 8;
const NO_SIDE: u32 = u32::MAX;

/// A meeting that leads from one group, or two, to another. Groups go by their numbers.
#[derive(Clone, Copy)]
pub struct Edge {
    pub child: u32,
    pub parent: u32,
    side: u32,
    /// The cost of the child by this way.
    pub cost: u16,
    pub meeting: Meeting,
}

/// A group from which walls alone lead to the goals.
#[derive(Clone, Copy)]
pub struct End {
    pub number: u32,
    pub own_cost: u32,
    pub whole_cost: u32,
}

/// A child on its way to the register.
pub struct Arrival {
    group: Group,
    hash: u32,
    edge: Edge,
}

/// The groups of one cost. All the side groups come before the main ones, which look them up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer {
    pub is_main: bool,
    pub cost: u16,
}

/// A group that is to be expanded, at the least cost that is known for it.
#[derive(Clone, Copy)]
pub struct Due {
    pub number: u32,
    pub cost: u16,
}

/// What a shard needs to know to take children in.
#[derive(Clone, Copy)]
pub struct Intake<'a> {
    pub terrain: &'a Terrain<'a>,
    /// An edge is kept if it is at most this much dearer than the best way to its child.
    pub slack: u32,
    /// The dearest end that is of interest.
    pub dearest_end: u32,
}

pub struct Register {
    pub shards: Vec<Shard>,
}

pub struct Shard {
    /// A group's number is its index, shifted past the shard's own.
    own_number: u32,
    shift: u32,
    /// An open table: a hash above one more than the group's index, or zero.
    slots: ChargedVec<u64>,
    groups: Blocks<Group>,
    costs: ChargedVec<u16>,
    /// The indices of the groups that are yet to be expanded: side ones and main ones, by cost.
    waiting: [Vec<ChargedVec<u32>>; 2],
    pub edges: Blocks<Edge>,
    pub ends: Vec<End>,
    tab: Tab,
}

impl Edge {
    #[inline]
    pub fn new(parent: u32, side: Option<u32>, cost: u32, meeting: Meeting) -> Self {
        Self { child: 0, parent, side: side.unwrap_or(NO_SIDE), cost: cost as u16, meeting }
    }

    pub fn side(&self) -> Option<u32> {
        (self.side != NO_SIDE).then_some(self.side)
    }
}

impl Arrival {
    /// Puts a child into the outbox of its shard.
    #[inline]
    pub fn post(group: Group, edge: Edge, outboxes: &mut [ChargedVec<Self>]) {
        let hash = group.hash();
        let shard = hash as usize & (outboxes.len() - 1);
        outboxes[shard].push(Self { group, hash: (hash >> 32) as u32, edge });
    }
}

impl Register {
    /// Several shards for each thread even out their loads.
    pub fn new(threads: usize, tab: &Tab) -> Self {
        let count =
            if threads > 1 { (2 * threads).next_power_of_two().min(MOST_SHARDS) } else { 1 };
        let shard = |own_number| Shard {
            own_number,
            shift: count.ilog2(),
            slots: tab.holding(vec![0; LEAST_SLOTS]),
            groups: Blocks::new(tab),
            costs: tab.empty(),
            waiting: Default::default(),
            edges: Blocks::new(tab),
            ends: Vec::new(),
            tab: tab.clone(),
        };
        Self { shards: (0..count as u32).map(shard).collect() }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.groups.len()).sum()
    }

    /// For each table that the next pass may double.
    pub fn room_to_grow(&self) -> usize {
        let nearly_full = self.shards.iter().filter(|it| it.groups.len() * 16 > it.slots.len() * 9);
        nearly_full.map(|shard| 2 * size_of_val(&*shard.slots)).sum()
    }

    #[inline]
    pub fn group(&self, number: u32) -> &Group {
        let shard = &self.shards[number as usize & (self.shards.len() - 1)];
        &shard.groups[(number >> shard.shift) as usize]
    }

    /// Adds a group that no meeting leads to.
    pub fn add_root(&mut self, group: Group, intake: Intake) {
        let hash = group.hash();
        let shard = hash as usize & (self.shards.len() - 1);
        self.shards[shard].visit(&group, (hash >> 32) as u32, 0, intake);
    }

    /// The first layer from this one on that has groups waiting, and costs less than the `limit`.
    pub fn next_layer(&self, from: Layer, limit: u32) -> Option<Layer> {
        let of_one_kind = |from: Layer| {
            let end =
                self.shards.iter().map(|it| it.waiting[usize::from(from.is_main)].len()).max();
            let costs = from.cost..limit.min(end.unwrap_or(0) as u32) as u16;
            costs.map(move |cost| Layer { cost, ..from })
        };
        let main = (!from.is_main).then(|| of_one_kind(Layer { is_main: true, cost: 0 }));
        let mut layers = of_one_kind(from).chain(main.into_iter().flatten());
        layers.find(|&layer| self.shards.iter().any(|shard| shard.has_waiting(layer)))
    }

    /// Moves about `count` groups of a layer to those that are `due`.
    pub fn take(&mut self, layer: Layer, count: usize, due: &mut Vec<Due>) {
        let from_each = count.div_ceil(self.shards.len());
        for shard in self.shards.iter_mut().filter(|shard| shard.has_waiting(layer)) {
            let waiting = &mut shard.waiting[usize::from(layer.is_main)][usize::from(layer.cost)];
            let first = waiting.len().saturating_sub(from_each);
            // A group that has been reached more cheaply since is in another layer too.
            let own = waiting[first..].iter().filter(|&&it| shard.costs[it as usize] == layer.cost);
            let number = |index: u32| index << shard.shift | shard.own_number;
            due.extend(own.map(|&index| Due { number: number(index), cost: layer.cost }));
            match first {
                0 => *waiting = shard.tab.empty(),
                _ => waiting.edit(|waiting| waiting.truncate(first)),
            }
        }
    }
}

impl Shard {
    pub fn take_in(&mut self, arrivals: &[Arrival], intake: Intake) {
        let known = self.groups.len();
        for (turn, Arrival { group, hash, edge }) in arrivals.iter().enumerate() {
            if let Some(later) = arrivals.get(turn + AHEAD) {
                prefetch(&self.slots, self.home(later.hash));
            }
            if let Some(sooner) = arrivals.get(turn + AHEAD / 2) {
                let index = (self.slots[self.home(sooner.hash)] as u32 as usize).saturating_sub(1);
                self.groups.prefetch(index);
                prefetch(&self.costs, index);
            }
            let (index, least_cost) = self.visit(group, *hash, edge.cost, intake);
            // A solution that is `slack` dearer than the cheapest can take no edge that is dearer still.
            let dearer_by = u32::from(edge.cost - least_cost);
            let error = if dearer_by > 0 { intake.terrain.faults.of(Cut::DearerEdge) } else { 0 };
            if dearer_by + error <= intake.slack {
                self.edges.push(Edge { child: index << self.shift | self.own_number, ..*edge });
            }
        }
        let added = known..self.groups.len();
        self.groups.add_heap(added.map(|index| self.groups[index].heap_bytes()).sum());
    }

    /// The group's index, and its least cost with this one.
    #[inline]
    fn visit(&mut self, group: &Group, hash: u32, cost: u16, intake: Intake) -> (u32, u16) {
        let index = self.find_or_add(group, hash);
        let least = &mut self.costs[index as usize];
        if cost >= *least {
            return (index, *least);
        }
        *least = cost;
        let is_main = !intake.terrain.is_side(group);
        let by_cost = &mut self.waiting[usize::from(is_main)];
        if by_cost.len() <= usize::from(cost) {
            by_cost.resize_with(usize::from(cost) + 1, || self.tab.empty());
        }
        by_cost[usize::from(cost)].push(index);
        let own_cost = u32::from(cost);
        if let Some(moves) =
            intake.terrain.least_finish(group, intake.dearest_end.saturating_sub(own_cost))
        {
            self.ends.push(End {
                number: index << self.shift | self.own_number,
                own_cost,
                whole_cost: own_cost + moves,
            });
        }
        (index, cost)
    }

    #[inline]
    fn find_or_add(&mut self, group: &Group, hash: u32) -> u32 {
        let mut place = self.home(hash);
        while self.slots[place] != 0 {
            let index = self.slots[place] as u32 - 1;
            if (self.slots[place] >> 32) as u32 == hash && self.groups[index as usize] == *group {
                return index;
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        self.groups.push(group.clone());
        self.costs.push(u16::MAX);
        self.slots[place] = u64::from(hash) << 32 | self.groups.len() as u64;
        if self.groups.len() * 8 > self.slots.len() * 5 {
            self.grow();
        }
        self.groups.len() as u32 - 1
    }

    /// By the hash's top bits, so that the slots keep their order when the table grows.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[cold]
    fn grow(&mut self) {
        let larger = self.tab.holding(zeroed_table(2 * self.slots.len()));
        let old = std::mem::replace(&mut self.slots, larger);
        for &slot in old.iter().filter(|&&slot| slot != 0) {
            let mut place = self.home((slot >> 32) as u32);
            while self.slots[place] != 0 {
                place = (place + 1) & (self.slots.len() - 1);
            }
            self.slots[place] = slot;
        }
    }

    fn has_waiting(&self, layer: Layer) -> bool {
        let by_cost = &self.waiting[usize::from(layer.is_main)];
        by_cost.get(usize::from(layer.cost)).is_some_and(|waiting| !waiting.is_empty())
    }
}
