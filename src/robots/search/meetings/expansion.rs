//! One pass of a round: some groups are expanded, on all the threads.
//!
//! It has up to four steps. Groups are walked, side groups' rests are filed, rests are paired, and the children
//! are registered. In each step, a thread writes only to its own outboxes or to one shard at a time.

use std::cmp::Reverse;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::cuts::Cut;
use super::group::Group;
use super::part::Part;
use super::register::{Arrival, Due, Edge, Intake, Layer, Register};
use super::rest::{Branch, Rest};
use super::scope::Scope;
use super::sides::{self, Parent, SideGroup, Sides};
use super::tuning::MOVES_TO_NEAR_ENDS;
use super::workers::{Walked, Worker, Workers};
use crate::Stop;
use crate::limits::ChargedVec;

/// A group is *long* if it has work for so many threads. Then they share its rests.
const THREADS_OF_LONG_GROUP: usize = 4;
/// The rests of a pass's long groups are cut into about this many parts for each thread.
const PARTS_PER_THREAD: usize = 4;

/// What a pass shows of each main group: its cost and its rests.
pub type Watch<'a> = &'a (dyn Fn(u32, &[Rest]) + Sync);

/// The rests of the main group on its start, and the limit under which they were found. That is the longest walk
/// of a round, and needs no side group. So with threads to spare, it is made beside the first of those.
pub type MainWalk = OnceLock<(Vec<Rest>, u32)>;

pub struct Expansion<'a> {
    pub scope: Scope<'a>,
    /// The cheapest first.
    pub groups: &'a [Due],
    /// That of the first.
    pub layer: Layer,
    pub intake: Intake<'a>,
    pub watch: Watch<'a>,
    /// The highest cost of a rest that was kept, with that of its group.
    pub dearest_rest: &'a AtomicU32,
    pub main_walk: &'a MainWalk,
    pub workers: &'a Workers,
    /// A guess.
    pub work_per_group: usize,
}

impl Expansion<'_> {
    /// Returns the work.
    pub fn run(&self, register: &mut Register, sides: &mut Sides) -> Result<usize, Stop> {
        let (budget, shards) = (self.scope.terrain.budget, register.shards.len());
        let first_side = sides.numbers.len();
        let guess = self.groups.len() * self.work_per_group;
        let are_long = shards > 1 && self.threads_for(self.work_per_group) >= THREADS_OF_LONG_GROUP;
        let (walked, walk_work) = match self.layer.is_main && !are_long {
            true => (Vec::new(), 0),
            false => self.walk_all(register, sides, self.threads_for(guess))?,
        };
        let mut walks = vec![None; if walked.is_empty() { 0 } else { self.groups.len() }];
        for Walked { groups, rests } in &walked {
            groups.iter().for_each(|(index, own)| walks[*index] = Some(&rests[own.clone()]));
        }
        let threads = self.threads_for(guess.max(walk_work)).min(budget.idle_threads());
        let parts = if are_long && threads > 1 { self.parts(&walks, threads) } else { Vec::new() };
        let expand = |worker: &mut Worker, task: usize| {
            let (index, part) = parts.get(task).copied().unwrap_or((task, Part::WHOLE));
            let Due { number, cost } = self.groups[index];
            let sides_before =
                if self.layer.is_main { u32::MAX } else { (first_side + index) as u32 };
            let (group, cost) = (register.group(number), cost.into());
            let parent = Parent { group, cost, register, sides, sides_before };
            self.expand(worker, parent, number, walks.get(index).copied().flatten(), part);
        };
        let tasks = parts.len().max(self.groups.len());
        let busy = self.workers.share(tasks, threads, shards, budget, &expand)?;
        let outboxes: Vec<_> = busy.iter().map(|worker| &worker.children[..]).collect();
        self.deliver(&outboxes, &mut register.shards, |shard, new| shard.take_in(new, self.intake));
        Ok(walk_work + self.workers.give_back(busy)?)
    }

    fn threads_for(&self, work: usize) -> usize {
        work / self.scope.terrain.tuning.tries_per_worker
    }

    /// Walks the groups, and files the rests of side groups. Returns all the rests, and the work.
    fn walk_all(
        &self,
        register: &Register,
        sides: &mut Sides,
        threads: usize,
    ) -> Result<(Vec<Walked>, usize), Stop> {
        let (first, least_cost) = (sides.numbers.len(), self.layer.cost.into());
        let Scope { terrain, limit, .. } = self.scope;
        let is_first = !self.layer.is_main && first == 0;
        let walks_main =
            is_first && terrain.main != 0 && terrain.budget.idle_threads().min(threads) > 1;
        let walk = |worker: &mut Worker, index: usize| {
            let Some(&Due { number, cost }) = self.groups.get(index) else {
                self.walk(worker, &terrain.at_start(terrain.main), 0);
                _ = self.main_walk.set((worker.walker.rests.to_vec(), limit));
                return;
            };
            let (group, cost) = (register.group(number), cost.into());
            self.walk(worker, group, cost);
            let rests = &worker.walker.rests;
            if !self.layer.is_main {
                let side = SideGroup { group, index: (first + index) as u32, cost, least_cost };
                side.post(&self.scope, rests, &mut worker.side_rests);
            }
            let Walked { groups, rests: all } = &mut worker.walked;
            groups.push((index, all.len()..all.len() + rests.len()));
            all.extend_from_slice(rests);
        };
        let (count, budget) = (self.groups.len() + usize::from(walks_main), terrain.budget);
        let mut busy = self.workers.share(count, threads, sides.shards.len(), budget, &walk)?;
        if !self.layer.is_main {
            sides.numbers.edit(|all| all.extend(self.groups.iter().map(|due| due.number)));
            let outboxes: Vec<_> = busy.iter().map(|worker| &worker.side_rests[..]).collect();
            self.deliver(&outboxes, &mut sides.shards, sides::Shard::file);
        }
        let walked = busy.iter_mut().map(|worker| std::mem::take(&mut worker.walked)).collect();
        let work = self.workers.give_back(busy)?;
        if sides.is_full() { Err(Stop::Memory) } else { Ok((walked, work)) }
    }

    fn walk(&self, worker: &mut Worker, group: &Group, cost: u32) {
        let is_main = !self.scope.terrain.is_side(group);
        if let Some((rests, limit)) = self.main_walk.get()
            && (is_main, cost, *limit) == (true, 0, self.scope.limit)
        {
            worker.walker.filter.turn_to(&self.scope, group);
            return worker.walker.rests.edit(|own| own.clone_from(rests));
        }
        worker.work += worker.walker.walk(&self.scope, group, cost);
        let rests = &worker.walker.rests;
        let dearest = cost + rests.last().map_or(0, |rest| rest.moves.into());
        if dearest > self.dearest_rest.load(Relaxed) {
            self.dearest_rest.fetch_max(dearest, Relaxed);
        }
        if is_main {
            (self.watch)(cost, rests);
        }
    }

    /// Each group's index with each of its parts. Its meetings grow with about the square of its rests.
    fn parts(&self, walks: &[Option<&[Rest]>], threads: usize) -> Vec<(usize, Part)> {
        let lengths = || walks.iter().map(|rests| rests.map_or(0, <[_]>::len));
        let weight = |rests: usize| (rests as u64).pow(2);
        let per_part = lengths().map(weight).sum::<u64>() / (PARTS_PER_THREAD * threads) as u64 + 1;
        let of_group = |(index, rests): (usize, usize)| {
            let parts = Part::all((weight(rests) / per_part) as usize, rests, self.scope.terrain);
            parts.into_iter().map(move |part| (index, part))
        };
        lengths().enumerate().flat_map(of_group).collect()
    }

    /// Posts the children of the group with this `number`. If it has been `walked`, those of one `part` of that.
    fn expand(
        &self,
        worker: &mut Worker,
        parent: Parent,
        number: u32,
        walked: Option<&[Rest]>,
        part: Part,
    ) {
        let scope = &self.scope;
        match walked {
            Some(_) => worker.walker.filter.turn_to(scope, parent.group),
            None => self.walk(worker, parent.group, parent.cost),
        }
        let Worker { walker, pairer, children, work, .. } = worker;
        let (rests, filter) = (walked.unwrap_or(&walker.rests), &mut walker.filter);
        let of_part = part.rests(rests);
        let rests = of_part.as_deref().unwrap_or(rests);
        let mut post = |child: Group, branch: &Branch| {
            Arrival::post(
                child,
                Edge::new(number, branch.side, branch.cost, branch.meeting),
                children,
            );
        };
        *work += pairer.expand(scope, parent, rests, part, filter, &mut |child, branch| {
            // What leads the goal's robot to a side group shares no move with that group.
            let contact = scope.terrain.contact(&child).map_or(0, |table| {
                table.of_best(&child, 0) + scope.terrain.faults.of(Cut::MeetingByContact)
            });
            if branch.cost + contact <= scope.limit {
                post(child, branch);
            }
        });
        let dearest = self.intake.dearest_end.min(scope.limit + MOVES_TO_NEAR_ENDS);
        if dearest > scope.limit && (self.layer.is_main || scope.terrain.main == 0) {
            *work += pairer.find_near_ends(scope, parent, rests, part, dearest, &mut post);
        }
    }

    /// Has each shard take in what the workers' `outboxes` have for it.
    fn deliver<S: Send, T: Sync>(
        &self,
        outboxes: &[&[ChargedVec<T>]],
        shards: &mut [S],
        take_in: impl Fn(&mut S, &[T]) + Sync,
    ) {
        let own = |shard: usize| outboxes.iter().map(move |of_worker| &*of_worker[shard]);
        let with_load = |(index, shard)| (own(index).map(<[T]>::len).sum::<usize>(), index, shard);
        let mut loaded: Vec<_> =
            shards.iter_mut().enumerate().map(with_load).filter(|it| it.0 > 0).collect();
        // The tracks near a goal get far more rests than others, so the largest load goes first.
        loaded.sort_unstable_by_key(|it| Reverse(it.0));
        let threads = self.threads_for(loaded.iter().map(|it| it.0).sum()).min(loaded.len());
        self.scope.terrain.budget.team(threads).for_each_mut(
            loaded.into_iter(),
            |_, (_, index, shard)| {
                own(*index)
                    .filter(|outbox| !outbox.is_empty())
                    .for_each(|outbox| take_in(shard, outbox));
            },
        );
    }
}
