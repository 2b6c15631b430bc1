//! The set of visited states, which all the workers share.
//!
//! Keys of one word go into a lock-free table whose slots can be prefetched. Wider ones go into a
//! `DashMap`. Both are given room between passes, so that memory is charged before it is taken.

use std::hash::Hash;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;
use dashmap::DashMap;

use crate::Stop;
use crate::hardware::{prefetch, zeroed_table};
use crate::limits::{Budget, Charge};

pub(super) trait Visited<K>: Send + Sync + Sized + 'static {
    fn new(budget: &Budget) -> Result<Self, Stop>;

    /// Makes room for at least `least` keys beside the `len` that are there, and returns for how
    /// many there is room. No more than that may be inserted.
    fn make_room(&mut self, len: usize, least: usize, budget: &Budget) -> Result<usize, Stop>;

    fn prefetch(&self, _key: &K) {}

    /// Whether the key is new.
    fn insert(&self, key: &K) -> bool;

    /// Inserts the keys, and passes on the index of each that is new.
    fn insert_all(&self, keys: &[K], mut on_new: impl FnMut(usize)) {
        (0..keys.len()).filter(|&index| self.insert(&keys[index])).for_each(&mut on_new);
    }
}

/// An atomic word that holds a key's complement, or zero when it is empty. No key is all ones:
/// one field never fills a word, and two robots never share a cell.
pub(super) trait Slot: Zeroable + Send + Sync + 'static {
    type Key: Copy + Eq + Into<u64>;

    /// What an empty slot seems to hold.
    const EMPTY: Self::Key;

    fn peek(&self) -> Self::Key;

    /// Fills the slot if it is empty, and otherwise returns what is there.
    fn claim(&self, key: Self::Key) -> Result<(), Self::Key>;
}

macro_rules! atomic_slot {
    ($slot:ty, $key:ty) => {
        impl Slot for $slot {
            type Key = $key;

            const EMPTY: $key = <$key>::MAX;

            #[inline(always)]
            fn peek(&self) -> $key {
                !self.load(Relaxed)
            }

            #[inline(always)]
            fn claim(&self, key: $key) -> Result<(), $key> {
                self.compare_exchange(0, !key, Relaxed, Relaxed).map(drop).map_err(|word| !word)
            }
        }
    };
}

atomic_slot!(AtomicU32, u32);
atomic_slot!(AtomicU64, u64);

/// Open addressing with linear probing. A key's home comes from the *top* bits of its hash, so
/// growing reads and writes both tables in order.
pub(super) struct OpenTable<A> {
    slots: Vec<A>,
    shift: u32,
    _charge: Charge,
}

impl<A: Slot> OpenTable<A> {
    /// Probes lengthen quickly above this load.
    const LOAD_PERCENT: usize = 55;
    /// Slow probes are better than giving up, when memory is short.
    const LAST_LOAD_PERCENT: usize = 88;
    /// Below this size the table grows fourfold, since copying costs more than the memory.
    const SMALL_BYTES: usize = 8 << 20;
    const SLOTS_PER_TASK: usize = 1 << 15;

    fn with_slots(slots: usize, budget: &Budget) -> Result<Self, Stop> {
        let _charge = budget.charge(slots * size_of::<A>())?;
        Ok(Self { slots: zeroed_table(slots), shift: u64::BITS - slots.ilog2(), _charge })
    }

    #[inline(always)]
    fn home(&self, key: A::Key) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        (key.into().wrapping_mul(GOLDEN_RATIO) >> self.shift) as usize
    }

    #[inline(always)]
    fn insert_from(&self, mut at: usize, key: A::Key) -> bool {
        loop {
            match self.slots[at].claim(key) {
                Ok(()) => return true,
                Err(held) if held == key => return false,
                Err(_) => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Copies a part of a smaller table.
    fn absorb(&self, slots: &[A]) {
        const RUN: usize = 256;
        let mut keys = [A::EMPTY; RUN];
        for slots in slots.chunks(RUN) {
            let mut len = 0;
            for key in slots.iter().map(A::peek) {
                keys[len % RUN] = key;
                len += usize::from(key != A::EMPTY);
            }
            keys[..len].iter().for_each(|key| _ = self.insert(key));
        }
    }

    fn room(&self, len: usize, percent: usize) -> usize {
        (self.slots.len() * percent / 100).saturating_sub(len)
    }

    fn grow(&mut self, needed: usize, budget: &Budget) -> Result<(), Stop> {
        let factor = if size_of_val(&*self.slots) < Self::SMALL_BYTES { 4 } else { 2 };
        let slots = (needed * 100 / Self::LOAD_PERCENT + 1).next_power_of_two();
        let larger = Self::with_slots(slots.max(self.slots.len() * factor), budget)?;
        let tasks: Vec<&[A]> = self.slots.chunks(Self::SLOTS_PER_TASK).collect();
        let copy = |task: usize| budget.check().map(|()| larger.absorb(tasks[task]));
        budget.team(tasks.len()).try_map(tasks.len(), copy)?;
        *self = larger;
        Ok(())
    }
}

impl<A: Slot> Visited<A::Key> for OpenTable<A> {
    fn new(budget: &Budget) -> Result<Self, Stop> {
        Self::with_slots(2048, budget)
    }

    fn make_room(&mut self, len: usize, least: usize, budget: &Budget) -> Result<usize, Stop> {
        if self.room(len, Self::LOAD_PERCENT) < least {
            let last_room = self.room(len, Self::LAST_LOAD_PERCENT);
            match self.grow(len + least, budget) {
                Err(Stop::Memory) if last_room >= least => return Ok(last_room),
                grown => grown?,
            }
        }
        Ok(self.room(len, Self::LOAD_PERCENT))
    }

    #[inline(always)]
    fn prefetch(&self, key: &A::Key) {
        prefetch(&self.slots[self.home(*key)]);
    }

    fn insert(&self, &key: &A::Key) -> bool {
        self.insert_from(self.home(key), key)
    }

    /// What a probe will find cannot be predicted. So each sweep only sorts the keys, without a
    /// branch, into those that have found an empty slot and those that must look further.
    #[inline(always)]
    fn insert_all(&self, keys: &[A::Key], mut on_new: impl FnMut(usize)) {
        const RUN: usize = 256;
        let (mut looking, mut vacant) = ([0u8; RUN], [0u8; RUN]);
        let (mut places, last) = ([0; RUN], self.slots.len() - 1);
        for (run, keys) in keys.chunks(RUN).enumerate() {
            for (index, &key) in keys.iter().enumerate() {
                (looking[index], places[index]) = (index as u8, self.home(key));
            }
            let (mut left, mut found) = (keys.len(), 0);
            while left > 0 {
                for turn in 0..std::mem::take(&mut left) {
                    let index = looking[turn % RUN];
                    let place = &mut places[usize::from(index)];
                    let held = self.slots[*place].peek();
                    let is_other = (held != A::EMPTY) & (held != keys[usize::from(index)]);
                    (looking[left % RUN], vacant[found % RUN]) = (index, index);
                    *place = (*place + usize::from(is_other)) & last;
                    left += usize::from(is_other);
                    found += usize::from(held == A::EMPTY);
                }
            }
            for index in vacant[..found].iter().map(|&index| usize::from(index)) {
                if self.insert_from(places[index], keys[index]) {
                    on_new(run * RUN + index);
                }
            }
        }
    }
}

pub(super) struct ShardedTable<K> {
    map: DashMap<K, (), foldhash::fast::FixedState>,
    charge: Charge,
}

impl<K: Clone + Eq + Hash + Send + Sync + 'static> Visited<K> for ShardedTable<K> {
    fn new(budget: &Budget) -> Result<Self, Stop> {
        // Many shards keep workers apart, and keep the pause short when one of them doubles.
        let map = DashMap::with_hasher_and_shard_amount(Default::default(), 256);
        Ok(Self { map, charge: budget.no_charge() })
    }

    /// The shards grow by themselves, so this only pays ahead. A shard doubles at a load of 7/8,
    /// which all of them reach at about the same time, and has a control byte for each bucket.
    fn make_room(&mut self, len: usize, least: usize, _: &Budget) -> Result<usize, Stop> {
        const LOAD_PERCENT: usize = 84;
        let buckets = ((len + least) * 100 / LOAD_PERCENT + 1).next_power_of_two();
        self.charge.resize(buckets * (size_of::<K>() + 1))?;
        Ok(buckets * LOAD_PERCENT / 100 - len)
    }

    fn insert(&self, key: &K) -> bool {
        self.map.insert(key.clone(), ()).is_none()
    }
}
