//! One pass of a round: some groups of one layer are expanded, on all the threads.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::cuts::Cut;
use super::group::Group;
use super::register::{Arrival, Edge, Intake, Layer, Register};
use super::rest::Rest;
use super::scope::Scope;
use super::sides::{self, Parent, SideGroup, Sides};
use super::workers::{Doors, Walked, Worker, Workers};
use crate::Stop;

/// What a pass shows of each main group: its cost and its rests.
pub type Watch<'a> = &'a (dyn Fn(u32, &[Rest]) + Sync);

pub struct Expansion<'a> {
    pub scope: Scope<'a>,
    /// Each with its number in the register.
    pub groups: &'a [(Group, u32)],
    pub layer: Layer,
    pub intake: Intake<'a>,
    pub watch: Watch<'a>,
    /// The highest cost of a rest that was kept, with that of its group.
    pub dearest_rest: &'a AtomicU32,
    pub workers: &'a Workers,
    /// The most that are worth waking.
    pub threads: usize,
}

impl Expansion<'_> {
    /// Returns the work.
    pub fn run(&self, register: &mut Register, sides: &mut Sides) -> Result<usize, Stop> {
        let first_side = sides.groups.len();
        let (walked, work) =
            if self.layer.is_main { (Vec::new(), 0) } else { self.file_sides(sides)? };
        let mut walks = vec![None; self.groups.len()];
        for Walked { groups, rests } in &walked {
            groups.iter().for_each(|(index, own)| walks[*index] = Some(&rests[own.clone()]));
        }
        let expand = |worker: &mut Worker, index: usize| {
            let side = walks[index].map(|rests| (first_side + index, rests));
            self.expand(worker, &self.groups[index], side, sides);
        };
        let (shards, doors) = (register.shards.len(), Doors::to(&mut register.shards));
        let deliver = |worker: &mut Worker| {
            doors.deliver(&mut worker.children, |shard, new| shard.take_in(new, self.intake));
        };
        let (count, budget) = (self.groups.len(), self.scope.terrain.budget);
        let busy = self.workers.share(count, self.threads, shards, budget, &expand, &deliver)?;
        Ok(work + self.workers.give_back(busy)?)
    }

    /// Walks side groups, and files their rests. Returns those, and the work.
    fn file_sides(&self, sides: &mut Sides) -> Result<(Vec<Walked>, usize), Stop> {
        let (first, cost) = (sides.groups.len(), self.layer.cost.into());
        sides.groups.edit(|all| all.extend_from_slice(self.groups));
        let walk = |worker: &mut Worker, index: usize| {
            let group = &self.groups[index].0;
            worker.work += worker.walker.walk(&self.scope, group, cost);
            let rests = &worker.walker.rests;
            self.note_dearest(rests);
            let side = SideGroup { group, index: (first + index) as u32, cost };
            side.post(&self.scope, rests, &mut worker.side_rests);
            let Walked { groups, rests: all } = &mut worker.walked;
            groups.push((index, all.len()..all.len() + rests.len()));
            all.extend_from_slice(rests);
        };
        let (shards, doors) = (sides.shards.len(), Doors::to(&mut sides.shards));
        let deliver =
            |worker: &mut Worker| doors.deliver(&mut worker.side_rests, sides::Shard::file);
        let (count, budget) = (self.groups.len(), self.scope.terrain.budget);
        let mut busy = self.workers.share(count, self.threads, shards, budget, &walk, &deliver)?;
        let walked = busy.iter_mut().map(|worker| std::mem::take(&mut worker.walked)).collect();
        let work = self.workers.give_back(busy)?;
        if sides.is_full() { Err(Stop::Memory) } else { Ok((walked, work)) }
    }

    /// Posts the children of a group. If it is a `side` group, it has an index and its rests already.
    fn expand(
        &self,
        worker: &mut Worker,
        &(ref group, number): &(Group, u32),
        side: Option<(usize, &[Rest])>,
        sides: &Sides,
    ) {
        let Worker { walker, pairer, children, work, .. } = worker;
        let (scope, cost) = (&self.scope, self.layer.cost.into());
        if side.is_some() {
            walker.filter.turn_to(scope, group);
        } else {
            *work += walker.walk(scope, group, cost);
            self.note_dearest(&walker.rests);
            (self.watch)(cost, &walker.rests);
        }
        let (sides_before, rests) = side.unwrap_or((usize::MAX, &walker.rests));
        let parent = Parent { group, cost, sides, sides_before: sides_before as u32 };
        *work += pairer.expand(scope, parent, rests, &mut walker.filter, &mut |child, branch| {
            // What leads the goal's robot to a side group shares no move with that group.
            let contact = scope.terrain.contact(&child).map_or(0, |table| {
                table.of_best(&child, 0) + scope.terrain.faults.of(Cut::MeetingByContact)
            });
            if branch.cost + contact <= scope.limit {
                let side = branch.side.map(|index| sides.groups[index as usize].1);
                let edge = Edge::new(number, side, branch.cost, branch.meeting);
                Arrival::post(child, edge, children);
            }
        });
    }

    fn note_dearest(&self, rests: &[Rest]) {
        let dearest = u32::from(self.layer.cost) + rests.last().map_or(0, |rest| rest.moves.into());
        if dearest > self.dearest_rest.load(Relaxed) {
            self.dearest_rest.fetch_max(dearest, Relaxed);
        }
    }
}
