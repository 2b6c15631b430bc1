//! Where visited states wait: filed by the round in which they are next due, and by their depth.
//!
//! No state ever leaves. One that has no children left to try is filed under [`NEVER`], so the
//! agenda also tells the depth of every visited state, and the visited table need not. Only a search
//! that is short of memory keeps less: the states that are due, and their ancestors.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::vector::Node;

pub const NEVER: u32 = u32::MAX;

/// The most nodes in a block, which is what a worker claims at a time: about 0.1 ms of work.
const BLOCK: usize = 1024;

pub type Block<K> = Vec<Node<K>>;

pub struct Agenda<K> {
    /// Earliest round first, and within it deepest first, which ends the last round early.
    blocks: BTreeMap<(u32, Reverse<u32>), Vec<Block<K>>>,
    /// The room in all the blocks, in nodes.
    capacity: usize,
}

impl<K> Default for Agenda<K> {
    fn default() -> Self {
        Self { blocks: BTreeMap::new(), capacity: 0 }
    }
}

impl<K> Agenda<K> {
    pub fn bytes(&self) -> usize {
        /// Its place in the map, its list of blocks, and the allocator's headers.
        const BYTES_PER_ENTRY: usize = 224;
        self.capacity * size_of::<Node<K>>() + self.blocks.len() * BYTES_PER_ENTRY
    }

    /// The earliest round in which anything is due.
    pub fn next_round(&self) -> Option<u32> {
        self.blocks.keys().next().map(|key| key.0).filter(|&round| round != NEVER)
    }

    /// The nodes that are due in `round`, counted no further than `enough`.
    pub fn due(&self, round: u32, enough: usize) -> usize {
        let due = self.blocks.iter().take_while(|(key, _)| key.0 == round);
        let mut count = 0;
        for block in due.flat_map(|(_, blocks)| blocks) {
            count += block.len();
            if count >= enough {
                break;
            }
        }
        count
    }

    /// The deepest block that is due in `round`, and its depth.
    pub fn take(&mut self, round: u32) -> Option<(u32, Block<K>)> {
        let mut entry = self.blocks.first_entry().filter(|entry| entry.key().0 == round)?;
        let (depth, block) = (entry.key().1.0, entry.get_mut().pop()?);
        if entry.get().is_empty() {
            entry.remove();
        }
        self.capacity -= block.capacity();
        Some((depth, block))
    }

    /// Files nodes, of which there is at least one.
    pub fn park(
        &mut self,
        round: u32,
        depth: u32,
        mut nodes: impl ExactSizeIterator<Item = Node<K>>,
    ) {
        let blocks = self.blocks.entry((round, Reverse(depth))).or_default();
        while nodes.len() > 0 {
            // A first block starts small, since an easy puzzle has only a few nodes for each.
            let least_room = if blocks.is_empty() { 0 } else { BLOCK };
            let (mut block, taken) = match blocks.pop_if(|block| block.len() < BLOCK) {
                Some(block) => (block, 0),
                None => (Vec::new(), least_room),
            };
            self.capacity -= block.capacity();
            let len = (block.len() + nodes.len()).min(BLOCK);
            block.reserve_exact(len.next_power_of_two().max(taken) - block.len());
            block.extend(nodes.by_ref().take(len - block.len()));
            self.capacity += block.capacity();
            blocks.push(block);
        }
    }

    pub fn merge(&mut self, other: Self) {
        for ((round, depth), blocks) in other.blocks {
            for block in blocks {
                let filed = self.blocks.entry((round, depth)).or_default();
                // Short blocks are joined, which saves memory and fills the batches. The threads wait meanwhile.
                if block.len() < BLOCK / 4 && !filed.is_empty() {
                    self.park(round, depth.0, block.into_iter());
                } else {
                    self.capacity += block.capacity();
                    let is_open = filed.last().is_some_and(|last| last.len() < BLOCK);
                    filed.insert(filed.len() - usize::from(is_open), block);
                }
            }
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Node<K>]> {
        self.blocks.values().flatten().map(Vec::as_slice)
    }

    /// Passes each node to `keep` with its depth and whether it is due, from the deepest up.
    pub fn retain(&mut self, mut keep: impl FnMut(&Node<K>, u32, bool) -> bool) {
        let mut filed: Vec<_> = std::mem::take(self).blocks.into_iter().collect();
        filed.sort_by_key(|((_, a), _)| *a);
        for ((round, Reverse(depth)), blocks) in filed {
            for mut block in blocks {
                block.retain(|node| keep(node, depth, round != NEVER));
                if !block.is_empty() {
                    self.park(round, depth, block.into_iter());
                }
            }
        }
    }

    /// Every node that is less than `end` deep, by depth.
    pub fn layers(&self, end: u32) -> Vec<Vec<&[Node<K>]>> {
        let mut layers = vec![Vec::new(); end as usize];
        for (&(_, Reverse(depth)), blocks) in &self.blocks {
            if let Some(layer) = layers.get_mut(depth as usize) {
                layer.extend(blocks.iter().map(Vec::as_slice));
            }
        }
        layers
    }
}
