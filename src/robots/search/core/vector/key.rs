//! Canonical states packed into the narrowest integer that holds them, slot 0 in the lowest bits.
//!
//! A key holds every bit of its state, so two states never share one. A [`Node`] has the move that
//! reached the state in the bits above.

use std::hash::Hash;

use smallvec::SmallVec;

use super::columns::{Columns, Extra};
use crate::robots::search::core::game::{Game, LastMove, State};

/// Seven words hold 24 robots on 131,072 cells without going to the heap.
pub type WideKey = SmallVec<[u64; 7]>;

pub trait Key: Clone + Eq + Hash + Send + Sync + 'static {
    /// The key of `bits` zeros.
    fn zero(bits: u32) -> Self;

    /// Sets the field that begins at bit `at`, which is still zero.
    fn put(&mut self, at: u32, field: u32);

    /// The 32 bits from bit `at` on.
    fn bits(&self, at: u32) -> u32;

    /// The 64 bits from bit `64 * index` on.
    fn word(&self, index: usize) -> u64;

    /// The same key with only its lowest `bits`.
    fn truncated(&self, bits: u32) -> Self;

    /// What each key holds on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }

    fn pack(game: &Game, state: &[u32]) -> Self {
        let mut key = Self::zero(game.node_bits());
        (0..).zip(state).for_each(|(slot, &field)| key.put(slot * game.field_bits(), field));
        key
    }
}

/// A canonical state, and the move that first reached it.
#[derive(Clone)]
pub struct Node<K>(K);

impl<K: Key> Node<K> {
    #[inline(always)]
    pub fn new(mut key: K, state_bits: u32, last: LastMove) -> Self {
        key.put(state_bits, last.0);
        Self(key)
    }

    pub fn root(game: &Game) -> Self {
        let key = K::pack(game, &game.canonical(game.start.clone()));
        Self::new(key, game.state_bits(), LastMove::NONE)
    }

    #[inline(always)]
    pub fn key(&self, state_bits: u32) -> K {
        self.0.truncated(state_bits)
    }

    pub fn last_move(&self, game: &Game) -> LastMove {
        LastMove(self.0.bits(game.state_bits()))
    }

    pub fn state(&self, game: &Game) -> State {
        let width = game.field_bits();
        (0..game.robots() as u32).map(|slot| self.0.bits(slot * width) & low_bits(width)).collect()
    }

    pub fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

/// [`Key::pack`] for a batch, in loops that the compiler turns into vector code.
#[inline(always)]
pub fn pack_all<K: Key>(game: &Game, states: &Columns, keys: &mut Vec<K>) {
    let width = game.field_bits();
    keys.clear();
    keys.resize(states.len, K::zero(game.node_bits()));
    for slot in 0..states.robots {
        for (key, &field) in keys.iter_mut().zip(states.column(slot)) {
            key.put(slot as u32 * width, field);
        }
    }
}

/// The states and the last moves of a batch.
#[inline(always)]
pub fn unpack_all<K: Key>(game: &Game, nodes: &[Node<K>], states: &mut Columns) {
    let width = game.field_bits();
    states.reset(game.robots(), nodes.len());
    states.len = nodes.len();
    for column in 0..=states.index(Extra::Move) {
        let mask = if column < states.robots { low_bits(width) } else { u32::MAX };
        for (field, node) in states.column_mut(column).iter_mut().zip(nodes) {
            *field = node.0.bits(column as u32 * width) & mask;
        }
    }
}

const fn low_bits(width: u32) -> u32 {
    u32::MAX >> (u32::BITS - width)
}

macro_rules! integer_key {
    ($key:ty) => {
        impl Key for $key {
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

            #[inline(always)]
            fn word(&self, index: usize) -> u64 {
                self.unbounded_shr(64 * index as u32) as u64
            }

            #[inline(always)]
            fn truncated(&self, bits: u32) -> Self {
                self & !(Self::MAX << bits)
            }
        }
    };
}

integer_key!(u64);
integer_key!(u128);

impl Key for WideKey {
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
        ((u128::from(self.word(word + 1)) << 64 | u128::from(self[word])) >> (at % 64)) as u32
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.get(index).copied().unwrap_or(0)
    }

    fn truncated(&self, bits: u32) -> Self {
        let (mut key, last) = (self.clone(), bits as usize / 64);
        key[last] = key[last].truncated(bits % 64);
        key[last + 1..].fill(0);
        key
    }

    fn heap_bytes(&self) -> usize {
        // The allocator's own header is about two words.
        if self.spilled() { (self.capacity() + 2) * size_of::<u64>() } else { 0 }
    }
}
