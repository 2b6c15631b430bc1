//! A small map from cells or tracks, for one walk. It grows with what a walk touches and not with the
//! board, so it stays in a core's cache, and each thread can have its own.

use crate::hardware::push_if;
use crate::limits::{ChargedVec, Tab};

const EMPTY: u32 = u32::MAX;
const LEAST_SLOTS: usize = 1 << 10;

pub struct CellMap<V> {
    /// A power of two of them, at most a quarter full, so that the first slot is nearly always the right one.
    slots: ChargedVec<(u32, V)>,
    /// The indices of those that are in use.
    used: Vec<u32>,
    tab: Tab,
}

impl<V: Copy + Default> CellMap<V> {
    pub fn new(tab: &Tab) -> Self {
        Self::with_slots(LEAST_SLOTS, tab)
    }

    fn with_slots(count: usize, tab: &Tab) -> Self {
        let mut slots = tab.holding(vec![(EMPTY, V::default()); count]);
        slots.add_heap(count / 4 * size_of::<u32>());
        Self { slots, used: Vec::new(), tab: tab.clone() }
    }

    /// A table that one long walk has made large is given back, for short walks are quicker without it.
    pub fn clear(&mut self) {
        if self.slots.len() > 16 * LEAST_SLOTS && self.used.len() * 64 < self.slots.len() {
            *self = Self::with_slots(self.slots.len() / 4, &self.tab);
        }
        for index in self.used.drain(..) {
            self.slots[index as usize] = (EMPTY, V::default());
        }
    }

    /// The default, if the key has no value.
    #[inline]
    pub fn get(&self, key: u32) -> V {
        self.slots[self.index_of(key)].1
    }

    /// The key's value, which is the default at first.
    #[inline(always)]
    pub fn entry(&mut self, key: u32) -> &mut V {
        debug_assert_ne!(key, EMPTY);
        if 4 * self.used.len() >= self.slots.len() {
            self.grow();
        }
        let index = self.index_of(key);
        let (held, value) = &mut self.slots[index];
        push_if(&mut self.used, index as u32, *held == EMPTY);
        *held = key;
        value
    }

    /// The slot that has the key, or else the one that it would get.
    #[inline(always)]
    fn index_of(&self, key: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = (u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & mask;
        // One test for both cases, since which of them it is cannot be predicted.
        while (self.slots[index].0 ^ key).min(self.slots[index].0 ^ EMPTY) != 0 {
            index = (index + 1) & mask;
        }
        index
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_slots(2 * self.slots.len(), &self.tab));
        for index in old.used {
            let (key, value) = old.slots[index as usize];
            *self.entry(key) = value;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::dice::Dice;
    use crate::limits::Budget;

    #[test]
    fn it_agrees_with_a_standard_map_as_it_grows_and_shrinks() {
        let mut map = CellMap::<u32>::new(&Tab::new(&Budget::start(&Limits::new())));
        let mut dice = Dice::new(1, 0);
        for count in [255, 256, 257, 511, 512, 513, 40_000, 3, 2049] {
            map.clear();
            let mut expected = std::collections::HashMap::new();
            for _ in 0..count {
                let key = dice.below(8 * count) as u32;
                *map.entry(key) += 1;
                *expected.entry(key).or_insert(0) += 1;
            }
            assert!(
                (0..8 * count as u32).all(|key| map.get(key) == *expected.get(&key).unwrap_or(&0))
            );
        }
    }
}
