//! What each thread works with in a pass. None of it grows with the board.

use std::sync::Mutex;

use super::pairing::Pairer;
use super::register::Arrival;
use super::sides::{Outbox, SideRest};
use super::walk::Walker;
use crate::Stop;
use crate::limits::{Budget, Charge, locked};

#[derive(Default)]
pub struct Worker {
    pub walker: Walker,
    pub pairer: Pairer,
    /// For each shard of the register.
    pub children: Vec<Vec<Arrival>>,
    /// For each shard of the side groups' rests.
    pub side_rests: Vec<Outbox>,
    /// The rests and meetings that it has tried.
    pub work: usize,
}

/// Workers that wait for the next pass.
pub struct Workers {
    idle: Mutex<Vec<Worker>>,
    /// The most that one has held.
    bytes_of_each: usize,
    charge: Charge,
}

impl Workers {
    pub fn new(budget: &Budget) -> Self {
        Self { idle: Mutex::default(), bytes_of_each: 0, charge: budget.no_charge() }
    }

    /// Runs `work` for each number below `count`, on up to `wanted` threads and as many as memory
    /// allows. The workers that took part are to be [given back](Self::give_back).
    pub fn share(
        &self,
        count: usize,
        wanted: usize,
        shards: usize,
        budget: &Budget,
        work: &(dyn Fn(&mut Worker, usize) + Sync),
    ) -> Result<Vec<Worker>, Stop> {
        let paid_for = locked(&self.idle).len();
        let team = budget.team(budget.affordable(wanted, paid_for, self.bytes_of_each));
        let next_worker = || {
            let mut worker = locked(&self.idle).pop().unwrap_or_default();
            worker.children.iter_mut().for_each(Vec::clear);
            worker.children.resize_with(shards, Vec::new);
            worker.side_rests.iter_mut().for_each(Vec::clear);
            worker.side_rests.resize_with(shards, Vec::new);
            worker
        };
        team.share(count, budget, next_worker, work)
    }

    /// Returns their work.
    pub fn give_back(&mut self, mut workers: Vec<Worker>) -> Result<usize, Stop> {
        let work = workers.iter_mut().map(|worker| std::mem::take(&mut worker.work)).sum();
        let mut idle = locked(&self.idle);
        idle.append(&mut workers);
        self.bytes_of_each = idle.iter().map(Worker::bytes).max().unwrap_or(0);
        self.charge.resize(idle.iter().map(Worker::bytes).sum())?;
        Ok(work)
    }
}

impl Worker {
    fn bytes(&self) -> usize {
        self.walker.bytes()
            + self.pairer.bytes()
            + self.children.iter().map(Vec::capacity).sum::<usize>() * size_of::<Arrival>()
            + self.side_rests.iter().map(Vec::capacity).sum::<usize>()
                * size_of::<(u32, SideRest)>()
    }
}
