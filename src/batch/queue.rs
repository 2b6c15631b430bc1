//! Tasks for several threads, where one task may give rise to more.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::limits::locked;

pub(super) struct Queue<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    waiting: VecDeque<T>,
    running: usize,
}

impl<T> Queue<T> {
    pub fn new(tasks: impl IntoIterator<Item = T>) -> Self {
        let state = State { waiting: tasks.into_iter().collect(), running: 0 };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Adds tasks ahead of the others, so that few inputs are open at a time.
    pub fn push_front(&self, tasks: impl Iterator<Item = T>) {
        let mut state = locked(&self.state);
        tasks.for_each(|task| state.waiting.push_front(task));
        self.changed.notify_all();
    }

    pub fn push_back(&self, task: T) {
        locked(&self.state).waiting.push_back(task);
        self.changed.notify_all();
    }

    /// Runs tasks until there are none, and none is running that could add any.
    pub fn serve(&self, mut work: impl FnMut(T)) {
        while let Some(task) = self.next() {
            let _taken = Taken(self);
            work(task);
        }
    }

    fn next(&self) -> Option<T> {
        let is_unsettled = |state: &mut State<T>| state.waiting.is_empty() && state.running > 0;
        let state = self.changed.wait_while(locked(&self.state), is_unsettled);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.waiting.pop_front().inspect(|_| state.running += 1)
    }
}

/// Ends a task even if it panics, so that no thread waits for it for ever.
struct Taken<'a, T>(&'a Queue<T>);

impl<T> Drop for Taken<'_, T> {
    fn drop(&mut self) {
        let mut state = locked(&self.0.state);
        state.running -= 1;
        if state.running == 0 && state.waiting.is_empty() {
            self.0.changed.notify_all();
        }
    }
}
