//! The groups that a round has visited, each with its number and its least cost.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dashmap::{DashMap, Entry};
use foldhash::fast::FixedState;

use super::group::Group;

#[derive(Clone)]
pub(super) struct Node {
    pub group: Group,
    pub number: u32,
    pub cost: u8,
}

pub(super) enum Visit {
    /// The group is new, or this way to it is the cheapest so far.
    Best(Node),
    Again {
        number: u32,
        dearer_by: u8,
    },
}

pub(super) struct Register {
    visited: DashMap<Group, (u32, u8), FixedState>,
    numbers: AtomicU32,
}

impl Register {
    pub fn new() -> Self {
        let visited = DashMap::with_hasher_and_shard_amount(FixedState::default(), 64);
        Self { visited, numbers: AtomicU32::new(0) }
    }

    pub fn len(&self) -> usize {
        self.numbers.load(Relaxed) as usize
    }

    /// With room for what the next pass may add. A shard of the table doubles at a load of 7/8.
    pub fn bytes(&self) -> usize {
        (self.len() * 5 / 4).next_power_of_two() * (size_of::<(Group, (u32, u8))>() + 1)
    }

    #[inline]
    pub fn visit(&self, group: Group, cost: u8) -> Visit {
        match self.visited.entry(group) {
            Entry::Occupied(mut known) => {
                let (number, least) = *known.get();
                if cost >= least {
                    return Visit::Again { number, dearer_by: cost - least };
                }
                known.get_mut().1 = cost;
                Visit::Best(Node { group: known.key().clone(), number, cost })
            }
            Entry::Vacant(new) => {
                let (group, number) = (new.key().clone(), self.numbers.fetch_add(1, Relaxed));
                new.insert((number, cost));
                Visit::Best(Node { group, number, cost })
            }
        }
    }

    /// Whether no cheaper way to the node's group has been found since.
    pub fn is_best(&self, node: &Node) -> bool {
        self.visited.get(&node.group).is_some_and(|known| known.1 == node.cost)
    }
}
