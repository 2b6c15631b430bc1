//! A lock-free set of keys of two words, whose slots can be prefetched.
//!
//! It probes linearly, and a slot's words are claimed one after the other. If two keys agree in their first
//! word, the slot goes to the one that claims the second, and the other looks further. A word that is set never
//! changes, so all the threads that bring one key end at one slot, and for just one of them the key is new.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use foldhash::HashSet;

use super::game::mix;
use super::open_table::Slot;
use crate::hardware::{prefetch, zeroed_table_by};
use crate::limits::{Team, locked};

/// Zero marks an empty word, and is common in keys. So each word is stored with these bits flipped.
const FLIPPED: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct DoubleTable {
    /// A power of two of them, of which some stay empty.
    slots: Vec<[AtomicU64; 2]>,
    /// The rare keys that have a word which would look empty.
    overflow: Mutex<HashSet<[u64; 2]>>,
}

impl DoubleTable {
    pub fn new(slots: usize, team: &Team) -> Self {
        Self { slots: zeroed_table_by(slots, team), overflow: Mutex::default() }
    }

    #[inline(always)]
    fn home(&self, [low, high]: [u64; 2]) -> usize {
        mix(mix(0, low), high) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: [u64; 2]) {
        prefetch(&self.slots, self.home(key));
    }

    /// Whether the key is new.
    #[inline(always)]
    pub fn insert(&self, key: [u64; 2]) -> bool {
        if key.contains(&FLIPPED) {
            return locked(&self.overflow).insert(key);
        }
        let (marks, mut place) = (key.map(|word| word ^ FLIPPED), self.home(key));
        // What a word held before. It is written only if it is empty.
        let claim = |word: &AtomicU64, mark| match word.peek() {
            0 => word.claim(mark).err().unwrap_or(0),
            held => held,
        };
        loop {
            let [first, second] = &self.slots[place];
            if [0, marks[0]].contains(&claim(first, marks[0])) {
                let held = claim(second, marks[1]);
                if held == 0 || held == marks[1] {
                    return held == 0;
                }
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::limits::Budget;

    #[test]
    fn each_key_is_new_to_just_one_of_the_threads_that_bring_it() {
        let words = || (0..9).chain([FLIPPED]);
        let keys: Vec<_> = words().flat_map(|low| words().map(move |high| [low, high])).collect();
        let limits = Limits::new();
        let team = Budget::start(&limits).team(1);
        for _ in 0..100 {
            let (table, new) = (DoubleTable::new(128, &team), Mutex::new(Vec::new()));
            let insert_all = || {
                let own: Vec<_> = keys.iter().copied().filter(|&key| table.insert(key)).collect();
                locked(&new).extend(own);
            };
            std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(insert_all)));
            locked(&new).sort_unstable();
            assert_eq!(*locked(&new), keys);
        }
    }
}
