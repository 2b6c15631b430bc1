//! Canonical states packed into the narrowest integer that holds them, slot 0 in the lowest bits.
//!
//! A key holds every bit of its state, so two states never share one.

use std::hash::Hash;
use std::sync::atomic::{AtomicU32, AtomicU64};

use smallvec::SmallVec;

use super::columns::Columns;
use super::game::{Game, State};
use super::visited::{OpenTable, ShardedTable, Visited};

/// Seven words hold 26 robots on 131,072 cells without going to the heap.
pub(super) type WideKey = SmallVec<[u64; 7]>;

pub(super) trait Key: Clone + Eq + Hash + Send + Sync + 'static {
    type Table: Visited<Self>;

    /// The key of `bits` zeros.
    fn zero(bits: u32) -> Self;

    /// Sets the field that begins at bit `at`, which is still zero.
    fn put(&mut self, at: u32, field: u32);

    /// The 32 bits from bit `at` on.
    fn bits(&self, at: u32) -> u32;

    /// What each key holds on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }

    fn pack(game: &Game, state: &[u32]) -> Self {
        let width = game.field_bits();
        let mut key = Self::zero(width * state.len() as u32);
        (0..).zip(state).for_each(|(slot, &field)| key.put(slot * width, field));
        key
    }

    fn unpack(&self, game: &Game) -> State {
        let width = game.field_bits();
        (0..game.robots() as u32).map(|slot| self.bits(slot * width) & low_bits(width)).collect()
    }
}

/// [`Key::pack`] for a batch, in loops that the compiler turns into vector code.
#[inline(always)]
pub(super) fn pack_all<K: Key>(game: &Game, states: &Columns, keys: &mut Vec<K>) {
    let width = game.field_bits();
    keys.clear();
    keys.resize(states.len, K::zero(width * states.robots as u32));
    for slot in 0..states.robots {
        for (key, &field) in keys.iter_mut().zip(states.column(slot)) {
            key.put(slot as u32 * width, field);
        }
    }
}

/// [`Key::unpack`] for a batch.
#[inline(always)]
pub(super) fn unpack_all<K: Key>(game: &Game, keys: &[K], states: &mut Columns) {
    let width = game.field_bits();
    states.reset(game.robots(), keys.len());
    states.len = keys.len();
    for slot in 0..states.robots {
        for (field, key) in states.column_mut(slot).iter_mut().zip(keys) {
            *field = key.bits(slot as u32 * width) & low_bits(width);
        }
    }
}

const fn low_bits(width: u32) -> u32 {
    u32::MAX >> (u32::BITS - width)
}

macro_rules! integer_key {
    ($key:ty, $table:ty) => {
        impl Key for $key {
            type Table = $table;

            fn zero(_: u32) -> Self {
                0
            }

            #[inline(always)]
            fn put(&mut self, at: u32, field: u32) {
                *self |= Self::from(field) << at;
            }

            #[inline(always)]
            fn bits(&self, at: u32) -> u32 {
                (self >> at) as u32
            }
        }
    };
}

integer_key!(u32, OpenTable<AtomicU32>);
integer_key!(u64, OpenTable<AtomicU64>);
integer_key!(u128, ShardedTable<u128>);

impl Key for WideKey {
    type Table = ShardedTable<Self>;

    fn zero(bits: u32) -> Self {
        smallvec::smallvec![0; bits.div_ceil(64) as usize]
    }

    #[inline(always)]
    fn put(&mut self, at: u32, field: u32) {
        let (word, both) = (at as usize / 64, u128::from(field) << (at % 64));
        self[word] |= both as u64;
        if let Some(next) = self.get_mut(word + 1) {
            *next |= (both >> 64) as u64;
        }
    }

    #[inline(always)]
    fn bits(&self, at: u32) -> u32 {
        let word = at as usize / 64;
        let next = self.get(word + 1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(self[word])) >> (at % 64)) as u32
    }

    fn heap_bytes(&self) -> usize {
        // The allocator's own header is about two words.
        if self.spilled() { (self.capacity() + 2) * size_of::<u64>() } else { 0 }
    }
}

/// Evaluates `$body` with `$key` as the narrowest key type of at least `$bits` bits.
macro_rules! with_key {
    ($bits:expr, $key:ident => $body:expr) => {
        match $bits {
            0..=32 => with_key!(@as u32, $key => $body),
            33..=64 => with_key!(@as u64, $key => $body),
            65..=128 => with_key!(@as u128, $key => $body),
            _ => with_key!(@as super::key::WideKey, $key => $body),
        }
    };
    (@as $type:ty, $key:ident => $body:expr) => {{
        type $key = $type;
        $body
    }};
}
pub(super) use with_key;
