//! The set of visited states, which all the workers share.
//!
//! Keys of one word go into an `open_table`, and others into a `wide_table`. Both are lock-free, and are given room
//! between passes, so that memory is charged before it is taken.

use std::sync::atomic::{AtomicU32, AtomicU64};

use super::agenda::Agenda;
use super::open_table::OpenTable;
use super::vector::Key;
use super::wide_table::WideTable;
use crate::Stop;
use crate::limits::{Budget, Charge};

/// Probes lengthen quickly above this load.
const LOAD_PERCENT: usize = 62;
/// Slow probes are better than giving up, when memory is short.
const LAST_LOAD_PERCENT: usize = 80;
/// Below this many slots a table of narrow keys grows fourfold, since filling it again costs more than the memory.
const FEW_SLOTS: usize = 1 << 21;

/// With a window this wide, about one key in ten thousand overflows.
const LEAST_WINDOW: usize = 64;

pub struct Visited<K> {
    table: Table<K>,
    key_bits: u32,
    slots: usize,
    charge: Charge,
}

enum Table<K> {
    Empty,
    Half(OpenTable<AtomicU32>),
    Word(OpenTable<AtomicU64>),
    Wide(WideTable<K>),
}

impl<K: Key> Visited<K> {
    pub fn new(key_bits: u32, budget: &Budget) -> Self {
        Self { table: Table::Empty, key_bits, slots: 0, charge: budget.no_charge() }
    }

    /// Makes room for at least `least` keys beside the `len` of the `agenda`, and returns for how
    /// many there is room. No more than that may be inserted.
    pub fn make_room(
        &mut self,
        agenda: &Agenda<K>,
        state_bits: u32,
        [len, least]: [usize; 2],
        budget: &Budget,
    ) -> Result<usize, Stop> {
        let room = |slots: usize, percent| (slots as u64 * percent as u64 / 100) as usize;
        if room(self.slots, LOAD_PERCENT) < len + least {
            let factor = if self.key_bits <= u128::BITS && self.slots < FEW_SLOTS { 4 } else { 2 };
            let slots = ((len + least) / LOAD_PERCENT * 100 + 100).next_power_of_two();
            let slots = slots.max(self.slots * factor);
            match self.charge.resize(slots.saturating_mul(self.slot_bytes(slots))) {
                Err(_) if room(self.slots, LAST_LOAD_PERCENT) >= len + least => {
                    return Ok(room(self.slots, LAST_LOAD_PERCENT) - len);
                }
                paid => paid?,
            }
            self.slots = slots;
            self.refill(agenda, state_bits, budget)?;
        }
        Ok(room(self.slots, LOAD_PERCENT) - len)
    }

    #[inline(always)]
    pub fn prefetch_all(&self, keys: &[K]) {
        match &self.table {
            Table::Half(table) => keys.iter().for_each(|key| table.prefetch(key.word(0))),
            Table::Word(table) => keys.iter().for_each(|key| table.prefetch(key.word(0))),
            Table::Wide(table) => keys.iter().for_each(|key| table.prefetch(key)),
            Table::Empty => {}
        }
    }

    /// Inserts the keys, and passes on the index of each that is new.
    #[inline(always)]
    pub fn insert_all(&self, keys: &[K], on_new: impl FnMut(usize)) {
        match &self.table {
            Table::Empty => {}
            Table::Half(table) => table.insert_all(keys, |key| key.word(0), on_new),
            Table::Word(table) => table.insert_all(keys, |key| key.word(0), on_new),
            Table::Wide(table) => {
                (0..keys.len()).filter(|&at| table.insert(&keys[at])).for_each(on_new)
            }
        }
    }

    fn slot_bytes(&self, slots: usize) -> usize {
        match self.key_bits {
            bits if OpenTable::<AtomicU32>::window(slots, bits) >= LEAST_WINDOW && bits <= 64 => 4,
            bits => 8 * bits.div_ceil(64).max(1) as usize,
        }
    }

    /// The agenda has every key, so the old table can go before the new one comes.
    fn refill(&mut self, agenda: &Agenda<K>, state_bits: u32, budget: &Budget) -> Result<(), Stop> {
        const BLOCKS_PER_TASK: usize = 16;
        let slots = self.slots;
        let team = &budget.team(slots >> 16);
        self.table = Table::Empty;
        self.table = match (self.key_bits, self.slot_bytes(slots)) {
            (bits, 4) => Table::Half(OpenTable::new(slots, bits, team)),
            (bits @ 0..=64, _) => Table::Word(OpenTable::new(slots, bits, team)),
            (_, bytes) => Table::Wide(WideTable::new(slots, bytes / 8, team)),
        };
        let blocks: Vec<_> = agenda.blocks().collect();
        let tasks: Vec<_> = blocks.chunks(BLOCKS_PER_TASK).collect();
        let fill = |task: usize| {
            let mut keys = Vec::new();
            for block in tasks[task] {
                keys.clear();
                keys.extend(block.iter().map(|node| node.key(state_bits)));
                self.prefetch_all(&keys);
                match &self.table {
                    Table::Half(table) => keys.iter().for_each(|key| table.insert(key.word(0))),
                    Table::Word(table) => keys.iter().for_each(|key| table.insert(key.word(0))),
                    Table::Empty | Table::Wide(_) => self.insert_all(&keys, drop),
                }
            }
            budget.check()
        };
        team.try_map(tasks.len(), fill).map(drop)
    }
}
