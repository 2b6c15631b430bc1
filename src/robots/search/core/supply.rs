//! Where the workers of a pass get their work: from the agenda, and when that has none, from each other.
//!
//! A worker that finds nothing to claim asks for work, and sleeps. The next busy one to see that hands over half
//! of the parents that it has yet to expand. So a pass goes on for as long as any worker has work.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::agenda::{Agenda, Block};
use super::vector::Node;
use crate::limits::locked;

pub struct Supply<K> {
    round: u32,
    stock: Mutex<Stock<K>>,
    changed: Condvar,
    /// Those that nobody has answered. A busy worker reads it once for each batch.
    requests: AtomicUsize,
}

struct Stock<K> {
    agenda: Agenda<K>,
    /// The claims that are being worked on.
    claims: usize,
    sleepers: usize,
}

/// States that are due, so many moves from the start. Dropping it says that they are done.
pub struct Claim<'a, K> {
    pub depth: u32,
    pub nodes: Block<K>,
    supply: &'a Supply<K>,
}

impl<K: Clone> Supply<K> {
    pub fn new(agenda: Agenda<K>, round: u32) -> Self {
        let (changed, requests) = Default::default();
        Self {
            round,
            stock: Mutex::new(Stock { agenda, claims: 0, sleepers: 0 }),
            changed,
            requests,
        }
    }

    /// `None` once no work is left, or the pass `is_over`.
    pub fn claim(&self, is_over: impl Fn() -> bool) -> Option<Claim<'_, K>> {
        let mut stock = locked(&self.stock);
        while !is_over() {
            if let Some((depth, nodes)) = stock.agenda.take(self.round) {
                stock.claims += 1;
                return Some(Claim { depth, nodes, supply: self });
            } else if stock.claims == 0 {
                break;
            }
            self.requests.fetch_add(1, Relaxed);
            stock.sleepers += 1;
            stock = self.changed.wait(stock).unwrap_or_else(PoisonError::into_inner);
            stock.sleepers -= 1;
        }
        None
    }

    /// Hands the nodes over if a worker has asked for some, and tells whether it has.
    pub fn offer(&self, nodes: &[Node<K>], depth: u32) -> bool {
        let is_wanted =
            self.requests.fetch_update(Relaxed, Relaxed, |it| it.checked_sub(1)).is_ok();
        if is_wanted {
            locked(&self.stock).agenda.park(self.round, depth, nodes.iter().cloned());
            self.changed.notify_one();
        }
        is_wanted
    }

    pub fn take_agenda(&self) -> Agenda<K> {
        std::mem::take(&mut locked(&self.stock).agenda)
    }
}

impl<K> Drop for Claim<'_, K> {
    fn drop(&mut self) {
        let mut stock = locked(&self.supply.stock);
        stock.claims -= 1;
        if stock.claims == 0 && stock.sleepers > 0 {
            self.supply.changed.notify_all();
        }
    }
}
