//! Methods that run *aside*: each on one thread of its own, while the leading method has the others. Only
//! a narrow step may borrow idle threads there.
//!
//! A method is lent for so much work, with a copy of what is [`Known`]. When it comes back, what it has found
//! is added. So nothing is shared while it runs but the tables, which never change.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, Scope};

use super::known::Known;
use super::method::{Entry, Method, Standing, Stepped};
use crate::limits::{Budget, Spent, locked, with_teams_of_at_most};

/// A method that has come back.
pub struct Returned<'a> {
    /// Its place among the methods.
    pub index: usize,
    pub entry: Entry<'a>,
    pub known: Known,
    pub step: Stepped,
    pub spent: Spent,
}

type Loan<'scope, 'a> = Box<dyn FnOnce() -> Returned<'a> + Send + 'scope>;

/// Its threads sleep between loans, and end when it is dropped.
pub struct Aside<'scope, 'env, 'a: 'scope> {
    scope: &'scope Scope<'scope, 'env>,
    /// Set to have them all come back after their steps.
    recall: &'env AtomicBool,
    budget: &'a Budget<'a>,
    /// They are made with the first thread, which an easy puzzle never starts.
    channels: OnceCell<Channels<'scope, 'a>>,
    pub running: usize,
    threads: usize,
    /// Whether the system has refused a thread.
    is_refused: bool,
}

struct Channels<'scope, 'a> {
    loans: Sender<Loan<'scope, 'a>>,
    open_loans: Arc<Mutex<Receiver<Loan<'scope, 'a>>>>,
    /// A panic comes back too.
    sender: Sender<std::thread::Result<Returned<'a>>>,
    receiver: Receiver<std::thread::Result<Returned<'a>>>,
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
        let (channels, running, threads, is_refused) = Default::default();
        Self { scope, recall, budget, channels, running, threads, is_refused }
    }

    fn channels(&self) -> &Channels<'scope, 'a> {
        self.channels.get_or_init(|| {
            let ((loans, open_loans), (sender, receiver)) = (channel(), channel());
            Channels { loans, open_loans: Arc::new(Mutex::new(open_loans)), sender, receiver }
        })
    }

    /// Starts threads until it has those that are `wanted`, and returns how many of them it has.
    pub fn make_places(&mut self, wanted: usize) -> usize {
        while self.threads < wanted && !self.is_refused {
            let Channels { open_loans, sender, .. } = self.channels();
            let (open_loans, sender) = (Arc::clone(open_loans), sender.clone());
            let serve = move || {
                let next_loan = || locked(&open_loans).recv().ok();
                for loan in std::iter::from_fn(next_loan) {
                    _ = sender.send(catch_unwind(AssertUnwindSafe(loan)));
                }
            };
            self.is_refused = Builder::new().spawn_scoped(self.scope, serve).is_err();
            self.threads += usize::from(!self.is_refused);
        }
        self.threads.min(wanted)
    }

    /// Has a method do about so much `work`, if a thread is idle. It comes back sooner with any news.
    pub fn lend(
        &mut self,
        index: usize,
        place: &mut Entry<'a>,
        known: &Known,
        work: usize,
    ) -> bool {
        let (budget, recall) = (self.budget, self.recall);
        let team = budget.team(2);
        if team.size() == 1 {
            return false;
        }
        let mut own = known.copy_of_bounds();
        let threads = if place.standing.is_narrow { usize::MAX } else { 1 };
        let method = Box::new(Away { is_promising: place.method.is_promising(known) });
        let standing = Standing { is_away: true, ..place.standing };
        let mut entry = std::mem::replace(place, Entry { standing, method });
        let steps = move || {
            let steps = || run(&mut entry, &mut own, work, recall, budget);
            let (step, spent) = team.in_place_of_helper(|| with_teams_of_at_most(threads, steps));
            // Nothing is left for the others to do.
            if matches!(step, Ok(Some(_))) {
                budget.halt(true);
            }
            Returned { index, entry, known: own, step, spent }
        };
        self.channels().loans.send(Box::new(steps)).expect("it holds the receiver");
        self.running += 1;
        true
    }

    /// One that has come back. With `recalls`, all are called back, and it waits for the first.
    pub fn take_back(&mut self, recalls: bool) -> Option<Returned<'a>> {
        self.recall.store(recalls && self.running > 0, Relaxed);
        let receiver = &self.channels.get()?.receiver;
        let returned = match recalls && self.running > 0 {
            true => receiver.recv().ok()?,
            false => receiver.try_recv().ok()?,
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
        let was_narrow = entry.standing.is_narrow;
        let proof = entry.step(budget, known)?;
        let Standing { fee, work, .. } = entry.standing;
        let is_done = was_narrow || fee.is_none() || work >= end || recall.load(Relaxed);
        if proof.is_some() || is_done || bounds != (known.lower, known.upper()) {
            return Ok(proof);
        }
    }
}
