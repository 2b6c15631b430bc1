//! Methods that run *aside*: each on one thread of its own, while the leading method has the others.
//!
//! A method is lent for so much work, with a copy of what is [`Known`]. When it comes back, what it has found
//! is added. So nothing is shared while it runs but the tables, which never change.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, Scope};

use super::known::Known;
use super::method::{Entry, Method, Role, Standing, Stepped};
use crate::limits::{Budget, Spent};

/// A method that has come back.
pub struct Returned<'a> {
    /// Its place among the methods.
    pub index: usize,
    pub entry: Entry<'a>,
    pub known: Known,
    pub step: Stepped,
    pub spent: Spent,
}

pub struct Aside<'scope, 'env, 'a: 'scope> {
    scope: &'scope Scope<'scope, 'env>,
    /// Set to have them all come back after their steps.
    recall: &'env AtomicBool,
    budget: &'a Budget<'a>,
    /// A panic comes back too.
    sender: Sender<std::thread::Result<Returned<'a>>>,
    receiver: Receiver<std::thread::Result<Returned<'a>>>,
    pub running: usize,
    /// Whether the system has refused a thread.
    pub is_refused: bool,
}

/// Keeps the place of a method that is away.
struct Away {
    is_promising: bool,
}

impl Method for Away {
    fn step(&mut self, _: &mut Standing, _: &Budget, _: &mut Known) -> Stepped {
        unreachable!("a method that is away gets no turn")
    }

    fn is_promising(&self, _: &Known) -> bool {
        self.is_promising
    }
}

impl<'scope, 'env, 'a> Aside<'scope, 'env, 'a> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        recall: &'env AtomicBool,
        budget: &'a Budget,
    ) -> Self {
        let (sender, receiver) = channel();
        Self { scope, recall, budget, sender, receiver, running: 0, is_refused: false }
    }

    /// Has a method do about so much `work`, if a thread is idle. It comes back sooner with any news.
    pub fn lend(
        &mut self,
        index: usize,
        place: &mut Entry<'a>,
        known: &Known,
        work: usize,
    ) -> bool {
        let (budget, recall, sender) = (self.budget, self.recall, self.sender.clone());
        let team = budget.team(2);
        if team.size() == 1 {
            return false;
        }
        // It is handed over only once the thread is there.
        let (hand_over, take_over) = channel();
        let mut own = known.copy_of_bounds();
        let steps = move |mut entry| {
            let (step, spent) =
                team.in_place_of_helper(|| run(&mut entry, &mut own, work, recall, budget));
            // Nothing is left for the others to do.
            if matches!(step, Ok(Some(_))) {
                budget.halt(true);
            }
            Returned { index, entry, known: own, step, spent }
        };
        let thread = move || {
            if let Ok(entry) = take_over.recv() {
                _ = sender.send(catch_unwind(AssertUnwindSafe(|| steps(entry))));
            }
        };
        self.is_refused = Builder::new().spawn_scoped(self.scope, thread).is_err();
        if !self.is_refused {
            let method = Box::new(Away { is_promising: place.method.is_promising(known) });
            let standing = Standing { is_away: true, ..place.standing };
            _ = hand_over.send(std::mem::replace(place, Entry { standing, method }));
            self.running += 1;
        }
        !self.is_refused
    }

    /// One that has come back. With `recalls`, all are called back, and it waits for the first.
    pub fn take_back(&mut self, recalls: bool) -> Option<Returned<'a>> {
        self.recall.store(recalls && self.running > 0, Relaxed);
        let returned = match recalls && self.running > 0 {
            true => self.receiver.recv().ok()?,
            false => self.receiver.try_recv().ok()?,
        };
        self.running -= 1;
        Some(returned.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

fn run(
    entry: &mut Entry,
    known: &mut Known,
    work: usize,
    recall: &AtomicBool,
    budget: &Budget,
) -> Stepped {
    let (bounds, end) = ((known.lower, known.upper()), entry.standing.work + work);
    loop {
        budget.check()?;
        let proof = entry.step(budget, known)?;
        let Standing { role, fee, work, .. } = entry.standing;
        let is_done = role == Role::Once || fee.is_none() || work >= end || recall.load(Relaxed);
        if proof.is_some() || is_done || bounds != (known.lower, known.upper()) {
            return Ok(proof);
        }
    }
}
