//! A lock-free set of keys of up to 64 bits, whose slots can be prefetched.
//!
//! It probes linearly. A key is multiplied by an odd number, which maps keys one to one, and the top
//! bits of that give its *home*. A slot holds the product's low bits, and need not hold them all:
//! the slot's place says the rest, as long as a key stays within a *window* of its home in which no
//! two homes agree in the bits that are held. So a large table keeps a key of 50 bits in 32.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use foldhash::HashSet;

use crate::hardware::{prefetch, zeroed_table_by};
use crate::limits::{Team, locked};

/// An atomic word, which is zero while it is empty.
pub trait Slot: Zeroable + Send + Sync + 'static {
    const BITS: u32;

    fn peek(&self) -> u64;

    /// Fills the slot if it is empty, and otherwise returns what is there.
    fn claim(&self, mark: u64) -> Result<(), u64>;
}

macro_rules! atomic_slot {
    ($slot:ty, $word:ty) => {
        impl Slot for $slot {
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn peek(&self) -> u64 {
                self.load(Relaxed).into()
            }

            #[inline(always)]
            fn claim(&self, mark: u64) -> Result<(), u64> {
                let swapped = self.compare_exchange(0, mark as $word, Relaxed, Relaxed);
                swapped.map(drop).map_err(u64::from)
            }
        }
    };
}

atomic_slot!(AtomicU32, u32);
atomic_slot!(AtomicU64, u64);

pub struct OpenTable<A> {
    slots: Vec<A>,
    factor: u64,
    key_bits: u32,
    window: usize,
    /// The products of the rare keys whose window is full, or whose mark looks like an empty slot.
    overflow: Mutex<HashSet<u64>>,
}

impl<A: Slot> OpenTable<A> {
    /// The window of a table of so many slots, which are a power of two.
    pub fn window(slots: usize, key_bits: u32) -> usize {
        slots.unbounded_shr(key_bits.saturating_sub(A::BITS))
    }

    pub fn new(slots: usize, key_bits: u32, team: &Team) -> Self {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let key_bits = key_bits.max(A::BITS).max(slots.ilog2());
        let spare = u64::BITS - key_bits;
        let (factor, window) =
            ((GOLDEN_RATIO >> spare | 1) << spare, Self::window(slots, key_bits));
        Self {
            slots: zeroed_table_by(slots, team),
            factor,
            key_bits,
            window,
            overflow: Mutex::default(),
        }
    }

    #[inline(always)]
    fn home_and_mark(&self, key: u64) -> (usize, u64) {
        self.split(key.wrapping_mul(self.factor))
    }

    #[inline(always)]
    fn split(&self, product: u64) -> (usize, u64) {
        let mark = product >> (u64::BITS - self.key_bits) & u64::MAX >> (u64::BITS - A::BITS);
        ((product >> (u64::BITS - self.slots.len().trailing_zeros())) as usize, mark)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(&self.slots, self.home_and_mark(key).0);
    }

    /// Inserts the keys, and passes on the index of each that is new.
    ///
    /// What a probe will find cannot be predicted. So each sweep only sorts the keys, without a
    /// branch, into those that have found an empty slot and those that must look further.
    #[inline(always)]
    pub fn insert_all<K>(
        &self,
        keys: &[K],
        word: impl Fn(&K) -> u64,
        mut on_new: impl FnMut(usize),
    ) {
        const RUN: usize = 256;
        let (mut looking, mut vacant) = ([0u8; RUN], [0u8; RUN]);
        let (mut probes, last) = ([(0, 0); RUN], self.slots.len() - 1);
        for (run, keys) in keys.chunks(RUN).enumerate() {
            for (index, key) in keys.iter().enumerate() {
                (looking[index], probes[index]) = (index as u8, self.home_and_mark(word(key)));
            }
            let (mut left, mut found, mut sweeps) = (keys.len(), 0, 0);
            while left > 0 && sweeps < self.window {
                for turn in 0..std::mem::take(&mut left) {
                    let index = looking[turn % RUN];
                    let (place, mark) = &mut probes[usize::from(index)];
                    let held = self.slots[*place & last].peek();
                    let is_other = (held != 0) & (held != *mark);
                    (looking[left % RUN], vacant[found % RUN]) = (index, index);
                    *place += usize::from(is_other);
                    left += usize::from(is_other);
                    found += usize::from(held == 0);
                }
                sweeps += 1;
            }
            for index in vacant[..found].iter().chain(&looking[..left]).map(|&it| usize::from(it)) {
                let (place, mark) = probes[index];
                let is_claimed = mark != 0
                    && sweeps < self.window
                    && self.slots[place & last].claim(mark).is_ok();
                if is_claimed || self.insert_product(word(&keys[index]).wrapping_mul(self.factor)) {
                    on_new(run * RUN + index);
                }
            }
        }
    }

    /// Inserts a key that is likely to be new. It writes without reading, so a fresh page faults once.
    #[inline(always)]
    pub fn insert(&self, key: u64) {
        self.insert_product(key.wrapping_mul(self.factor));
    }

    #[inline(always)]
    fn insert_product(&self, product: u64) -> bool {
        let (home, mark) = self.split(product);
        for place in (home..home + self.window).take_while(|_| mark != 0) {
            match self.slots[place & (self.slots.len() - 1)].claim(mark) {
                Ok(()) => return true,
                Err(held) if held == mark => return false,
                Err(_) => {}
            }
        }
        locked(&self.overflow).insert(product)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;
    use crate::dice::{Dice, cases};
    use crate::limits::Budget;

    #[test]
    fn keys_that_share_their_marks_stay_apart_in_any_window() {
        let limits = Limits::new();
        let team = Budget::start(&limits).team(2);
        for draw in cases(60) {
            let mut dice = Dice::new(1, draw);
            let bits = dice.pick(&[20, 33, 36, 38, 40]);
            let (table, mut plain) =
                (OpenTable::<AtomicU32>::new(256, bits, &team), HashSet::default());
            for _ in 0..8 {
                let mut key =
                    || ((dice.below(256) as u64) << 32 | dice.below(3) as u64) % (1 << bits);
                let (keys, mut new) = ([(); 30].map(|()| key()), Vec::new());
                table.insert_all(&keys, |&key| key, |index| new.push(keys[index]));
                let mut expected: Vec<_> =
                    keys.into_iter().filter(|&it| plain.insert(it)).collect();
                [&mut new, &mut expected].into_iter().for_each(|keys| keys.sort_unstable());
                assert_eq!(new, expected, "draw {draw}");
            }
        }
    }
}
