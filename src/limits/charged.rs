//! Containers that count their own memory, so that their owner need not add it up.
//!
//! A list that grows in an inner loop cannot fail there. So it puts what it takes on a [`Tab`], every so
//! often, and its owner settles that against the memory limit between two pieces of work.

use std::collections::{BinaryHeap, VecDeque};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bytemuck::Zeroable;

use super::{Budget, Charge, Stop, locked};
use crate::hardware::{push_if, zeroed_table};

/// A container counts twice what it holds, but at most this much more. So threads seldom write to a tab.
const MOST_AHEAD: usize = 1 << 16;

/// What some containers hold together, and the charge for that. Its clones are the same tab.
#[derive(Clone, Debug)]
pub(crate) struct Tab(Arc<(AtomicUsize, Mutex<Charge>)>);

impl Tab {
    pub fn new(budget: &Budget) -> Self {
        Self(Arc::new((AtomicUsize::new(0), Mutex::new(budget.no_charge()))))
    }

    pub fn bytes(&self) -> usize {
        self.0.0.load(Relaxed)
    }

    /// Charges for what its containers hold now.
    pub fn settle(&self) -> Result<(), Stop> {
        self.settle_with(0)
    }

    /// The same, and for `more` until it is next settled.
    pub fn settle_with(&self, more: usize) -> Result<(), Stop> {
        locked(&self.0.1).resize(self.bytes().saturating_add(more))
    }

    pub fn empty<C: Default>(&self) -> Charged<C> {
        Charged { items: C::default(), counted: 0, of_items: 0, tab: self.clone() }
    }

    pub fn holding<T>(&self, items: Vec<T>) -> ChargedVec<T> {
        self.0.0.fetch_add(items.bytes(), Relaxed);
        Charged { counted: items.bytes(), items, of_items: 0, tab: self.clone() }
    }

    /// A table that is charged before it is allocated.
    pub fn zeros<T: Zeroable>(&self, len: usize) -> Result<ChargedVec<T>, Stop> {
        self.settle_with(len.saturating_mul(size_of::<T>()))?;
        Ok(self.holding(zeroed_table(len)))
    }
}

pub(crate) trait Container {
    /// Those of its items. Spare capacity takes no memory until it is written to.
    fn bytes(&self) -> usize;
}

macro_rules! containers {
    ($($container:ident),*) => {$(
        impl<T> Container for $container<T> {
            #[inline(always)]
            fn bytes(&self) -> usize {
                self.len() * size_of::<T>()
            }
        }
    )*};
}

containers!(Vec, VecDeque, BinaryHeap);

/// Its tab has the most that it has ever held, until it is dropped.
#[derive(Debug)]
pub(crate) struct Charged<C> {
    items: C,
    counted: usize,
    /// What its items hold on the heap.
    of_items: usize,
    tab: Tab,
}

pub(crate) type ChargedVec<T> = Charged<Vec<T>>;

impl<C: Container> Charged<C> {
    #[inline(always)]
    pub fn items(&self) -> &C {
        &self.items
    }

    /// The only way to make it grow.
    #[inline(always)]
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut C) -> R) -> R {
        let result = change(&mut self.items);
        if self.items.bytes() > self.counted {
            count(&self.tab, &mut self.counted, self.items.bytes());
        }
        result
    }

    /// Notes that its items have taken so many more `bytes` on the heap.
    pub fn add_heap(&mut self, bytes: usize) {
        self.of_items += bytes;
        self.tab.0.0.fetch_add(bytes, Relaxed);
    }
}

#[cold]
fn count(tab: &Tab, counted: &mut usize, bytes: usize) {
    let before = std::mem::replace(counted, bytes + bytes.min(MOST_AHEAD));
    tab.0.0.fetch_add(*counted - before, Relaxed);
}

impl<T> ChargedVec<T> {
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.edit(|items| items.push(item));
    }

    /// See [`push_if`].
    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool)
    where
        T: Copy,
    {
        self.edit(|items| push_if(items, item, is_wanted));
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.items.clear();
    }
}

impl<T> Deref for ChargedVec<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for ChargedVec<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<C> Drop for Charged<C> {
    fn drop(&mut self) {
        self.tab.0.0.fetch_sub(self.counted + self.of_items, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn a_list_counts_against_the_limit_until_it_is_dropped() {
        let limits = Limits::new().memory(1 << 20);
        let tab = Tab::new(&Budget::start(&limits));
        let mut list: ChargedVec<u64> = tab.empty();
        while tab.settle().is_ok() {
            assert!(limits.memory_in_use() >= 8 * list.len() as u64);
            list.push(0);
        }
        assert!(8 * list.len() + MOST_AHEAD > 1 << 20);
        list.add_heap(100);
        drop(list);
        assert_eq!((tab.settle(), limits.memory_in_use()), (Ok(()), 0));
        assert_eq!(tab.zeros::<u8>(2 << 20).err(), Some(Stop::Memory));
    }
}
