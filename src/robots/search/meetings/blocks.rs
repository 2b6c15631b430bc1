//! A long list in blocks that never move.
//!
//! A vector is copied as it grows, and the allocator holds a lock meanwhile. The threads of a pass add to many lists
//! at once, and would wait for each other's copies.

use std::ops::Index;

use crate::limits::{ChargedVec, Tab};

const BLOCK: usize = if cfg!(test) { 1 << 2 } else { 1 << 10 };

pub struct Blocks<T> {
    blocks: ChargedVec<Vec<T>>,
    len: usize,
}

impl<T> Blocks<T> {
    pub fn new(tab: &Tab) -> Self {
        Self { blocks: tab.empty(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.len.is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
            self.blocks.add_heap(BLOCK * size_of::<T>());
        }
        self.blocks[self.len / BLOCK].push(item);
        self.len += 1;
    }

    /// Notes that its items have taken so many more `bytes` on the heap.
    pub fn add_heap(&mut self, bytes: usize) {
        self.blocks.add_heap(bytes);
    }

    /// Starts to fetch an item into the cache, if there is one.
    #[inline]
    pub fn prefetch(&self, index: usize) {
        if let Some(block) = self.blocks.get(index / BLOCK) {
            crate::hardware::prefetch(block, index % BLOCK);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.blocks.iter().flatten()
    }
}

impl<T> Index<usize> for Blocks<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.blocks[index / BLOCK][index % BLOCK]
    }
}
