//! What each thread works with in a pass. None of it grows with the board.

use std::ops::Range;
use std::sync::Mutex;

use super::pairing::Pairer;
use super::register::Arrival;
use super::rest::Rest;
use super::sides::Outbox;
use super::walk::Walker;
use crate::Stop;
use crate::limits::{Budget, ChargedVec, Tab, locked};

pub struct Worker {
    pub walker: Walker,
    pub pairer: Pairer,
    /// For each shard of the register.
    pub children: Vec<ChargedVec<Arrival>>,
    /// For each shard of the side groups' rests.
    pub side_rests: Vec<Outbox>,
    pub walked: Walked,
    /// The rests and meetings that it has tried.
    pub work: usize,
    tab: Tab,
}

/// The groups that a worker has walked in a pass, for any worker to pair.
#[derive(Default)]
pub struct Walked {
    /// Each group's index in the pass, and where its rests are.
    pub groups: Vec<(usize, Range<usize>)>,
    pub rests: Vec<Rest>,
}

/// Workers that wait for the next pass.
#[derive(Default)]
pub struct Workers(Mutex<Vec<Worker>>);

impl Workers {
    /// Runs `work` for each number below `count`, on up to `wanted` threads and as many as memory
    /// allows. Those that took part are to be [given back](Self::give_back).
    pub fn share(
        &self,
        count: usize,
        wanted: usize,
        shards: usize,
        budget: &Budget,
        work: &(dyn Fn(&mut Worker, usize) + Sync),
    ) -> Result<Vec<Worker>, Stop> {
        let paid_for = locked(&self.0).len();
        let bytes_of_each = locked(&self.0).iter().map(|it| it.tab.bytes()).max().unwrap_or(0);
        let next_worker = || {
            let mut worker = locked(&self.0).pop().unwrap_or_else(|| {
                let (tab, (children, side_rests, walked, work)) =
                    (Tab::new(budget), Default::default());
                Worker {
                    walker: Walker::new(&tab),
                    pairer: Pairer::new(&tab),
                    children,
                    side_rests,
                    walked,
                    work,
                    tab,
                }
            });
            worker.children.iter_mut().for_each(ChargedVec::clear);
            worker.children.resize_with(shards, || worker.tab.empty());
            worker.side_rests.iter_mut().for_each(ChargedVec::clear);
            worker.side_rests.resize_with(shards, || worker.tab.empty());
            worker
        };
        let team = budget.team(budget.affordable(wanted.min(count), paid_for, bytes_of_each));
        team.share(count, budget, next_worker, work)
    }

    /// Returns their work.
    pub fn give_back(&self, mut workers: Vec<Worker>) -> Result<usize, Stop> {
        workers.iter().try_for_each(|worker| worker.tab.settle())?;
        let work = workers.iter_mut().map(|worker| std::mem::take(&mut worker.work)).sum();
        locked(&self.0).append(&mut workers);
        Ok(work)
    }
}
