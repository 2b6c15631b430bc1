//! What the passes over a board need to run on all the threads: a table that they share, and a way to share out
//! one *layer* of a breadth-first search, which is all that lies at one distance.
//!
//! A layer is cut into long pieces, which keep their order. So each thread has its own stretch of the front, and
//! two write to one cache line only where their stretches touch.

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, Ordering::Relaxed};

use crate::Stop;
use crate::limits::Budget;

/// Fewer cells or tracks of a layer are not worth waking a thread for.
const NODES_PER_THREAD: usize = if cfg!(test) { 4 } else { 1 << 9 };
const PIECES_PER_THREAD: usize = 2;
/// On an empty board, one layer holds nearly every cell. It is gathered so many at a time, and so never held twice.
const NODES_TO_GATHER: usize = 1 << 18;

/// A number of moves that saturates. Its greatest value means "at least that many".
pub trait Moves: Copy + Ord + Send + Sync {
    const NONE: Self;
    const MOST: Self;
    type Atomic: From<Self> + Sync;

    fn and_one(self) -> Self;
    fn index(self) -> usize;
    fn load(from: &Self::Atomic) -> Self;
    fn store(self, to: &Self::Atomic);
    fn fetch_min(self, of: &Self::Atomic) -> Self;
    fn unshared(atomic: Self::Atomic) -> Self;
}

macro_rules! moves {
    ($($type:ty: $atomic:ty),*) => {$(
        impl Moves for $type {
            const NONE: Self = 0;
            const MOST: Self = Self::MAX;
            type Atomic = $atomic;

            fn and_one(self) -> Self {
                self.saturating_add(1)
            }

            fn index(self) -> usize {
                self as usize
            }

            fn load(from: &$atomic) -> Self {
                from.load(Relaxed)
            }

            fn store(self, to: &$atomic) {
                to.store(self, Relaxed);
            }

            fn fetch_min(self, of: &$atomic) -> Self {
                of.fetch_min(self, Relaxed)
            }

            fn unshared(atomic: $atomic) -> Self {
                atomic.into_inner()
            }
        }
    )*};
}

moves!(u8: AtomicU8, u16: AtomicU16, u32: AtomicU32);

/// The same table, for several threads. Nothing is copied.
pub fn shared<M: Moves>(table: Vec<M>) -> Vec<M::Atomic> {
    table.into_iter().map(Into::into).collect()
}

pub fn unshared<M: Moves>(table: Vec<M::Atomic>) -> Vec<M> {
    table.into_iter().map(M::unshared).collect()
}

/// Has `expand` add to `next` what follows from the nodes of a `layer`, on up to so many `threads`.
#[inline]
pub fn expand_layer<T: Send>(
    layer: &[u32],
    next: &mut Vec<T>,
    threads: usize,
    budget: &Budget,
    expand: impl Fn(&[u32], &mut Vec<T>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let team = budget.team(threads.min(layer.len() / NODES_PER_THREAD));
    if team.size() == 1 {
        return expand(layer, next);
    }
    let pieces: Vec<_> =
        layer.chunks(layer.len().div_ceil(PIECES_PER_THREAD * team.size())).collect();
    let of_piece = |piece: usize| {
        let mut found = Vec::with_capacity(2 * pieces[piece].len());
        expand(pieces[piece], &mut found).map(|()| found)
    };
    for mut found in team.try_map(pieces.len(), of_piece)? {
        while !found.is_empty() {
            next.extend(found.drain(found.len().saturating_sub(NODES_TO_GATHER)..));
            found.shrink_to_fit();
        }
    }
    Ok(())
}

/// A breadth-first search from a first `layer`. `expand` is also given the number of its layer.
#[inline]
pub fn breadth_first(
    mut layer: Vec<u32>,
    budget: &Budget,
    expand: impl Fn(&[u32], u32, &mut Vec<u32>) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let (mut next, mut number) = (Vec::new(), 0);
    while !layer.is_empty() {
        budget.check_at(number as usize)?;
        expand_layer(&layer, &mut next, usize::MAX, budget, |nodes, next| {
            expand(nodes, number, next)
        })?;
        std::mem::swap(&mut layer, &mut next);
        next.clear();
        number += 1;
    }
    Ok(())
}
