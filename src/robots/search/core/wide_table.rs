//! A lock-free set of keys of two or more words, whose slots can be prefetched.
//!
//! It probes linearly, and a slot's words are claimed one after the other. If two keys agree in their first
//! words, the slot goes to the one that claims the word in which they differ, and the other looks further. A word that is set never
//! changes, so all the threads that bring one key end at one slot. The key is new to the one that claims the last word.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use foldhash::HashSet;

use super::game::mix;
use super::open_table::Slot;
use super::vector::Key;
use crate::hardware::{prefetch, zeroed_table_by};
use crate::limits::{Team, locked};

/// Zero marks an empty word, and is common in keys. So each word is stored with these bits flipped.
const FLIPPED: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct WideTable<K> {
    /// A power of two of slots, of which some stay empty.
    words: Vec<AtomicU64>,
    last_slot: usize,
    /// The words of a slot.
    width: usize,
    /// The rare keys that have a word which would look empty.
    overflow: Mutex<HashSet<K>>,
}

impl<K: Key> WideTable<K> {
    pub fn new(slots: usize, width: usize, team: &Team) -> Self {
        let words = zeroed_table_by(slots * width, team);
        Self { words, last_slot: slots - 1, width, overflow: Mutex::default() }
    }

    /// The compiler knows it for a key that is an integer.
    #[inline(always)]
    fn width(&self) -> usize {
        if size_of::<K>() <= size_of::<u128>() { 2 } else { self.width }
    }

    #[inline(always)]
    fn home(&self, key: &K) -> usize {
        (0..self.width()).fold(0, |hash, word| mix(hash, key.word(word))) as usize & self.last_slot
    }

    /// A slot may lie on two cache lines.
    #[inline(always)]
    pub fn prefetch(&self, key: &K) {
        let first = self.home(key) * self.width();
        prefetch(&self.words, first);
        prefetch(&self.words, first + self.width() - 1);
    }

    /// Whether the key is new.
    #[inline(always)]
    pub fn insert(&self, key: &K) -> bool {
        let (width, mut place) = (self.width(), self.home(key));
        if (0..width).any(|word| key.word(word) == FLIPPED) {
            return locked(&self.overflow).insert(key.clone());
        }
        'slots: loop {
            let (slot, mut held) = (&self.words[place * width..][..width], 0);
            place = (place + 1) & self.last_slot;
            for (index, word) in slot.iter().enumerate() {
                let mark = key.word(index) ^ FLIPPED;
                // A word is written only if it is empty.
                held = match word.peek() {
                    0 => word.claim(mark).err().unwrap_or(0),
                    held => held,
                };
                if held != 0 && held != mark {
                    continue 'slots;
                }
            }
            return held == 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::limits::Budget;
    use crate::robots::search::core::vector::WideKey;

    #[test]
    fn each_key_is_new_to_just_one_of_the_threads_that_bring_it() {
        let words = || (0..4).chain([FLIPPED]);
        let pairs = words().flat_map(|low| words().map(move |middle| (low, middle)));
        let with_third =
            |(low, middle)| words().map(move |high| WideKey::from_slice(&[low, middle, high]));
        let keys: Vec<_> = pairs.flat_map(with_third).collect();
        let limits = Limits::new();
        let team = Budget::start(&limits).team(1);
        for _ in 0..100 {
            let (table, new) = (WideTable::new(128, 3, &team), Mutex::new(Vec::new()));
            let insert_all = || {
                let own: Vec<_> = keys.iter().filter(|&key| table.insert(key)).cloned().collect();
                locked(&new).extend(own);
            };
            std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(insert_all)));
            locked(&new).sort_unstable();
            assert_eq!(*locked(&new), keys);
        }
    }
}
