//! The recursive search: depth-first through the states of one round, on all the threads.
//!
//! Each `rayon` worker claims a block of the states that are due, and searches below it. The workers share
//! the set of visited states, so none repeats what another has done. `worker` has the steps that this calls.

use std::sync::Mutex;

use super::vector::{Key, Node};
use super::worker::{Pass, Scratch, Worker};
use crate::limits::{Team, locked};

/// Searches below the states that are due, until none is left or the pass is to end. Returns the workers,
/// which hold what they have found.
pub fn search_in_parallel<'a, K: Key>(
    pass: &'a Pass<K>,
    team: &Team,
    scratch: &mut Vec<Scratch<K>>,
) -> Vec<Worker<'a, K>> {
    let (scratch, finished) = (Mutex::new(scratch), Mutex::new(Vec::new()));
    team.run(|| {
        let mut worker = Worker::new(pass, locked(&scratch).pop().unwrap_or_default());
        while let Some(due) = worker.claim() {
            search_below(&mut worker, &due.nodes, due.depth);
        }
        locked(&finished).push(worker);
    });
    std::mem::take(&mut locked(&finished))
}

/// Visits all that the round holds below the `parents`, which are `depth` moves from the start.
fn search_below<K: Key>(worker: &mut Worker<K>, mut parents: &[Node<K>], depth: u32) {
    let mut children = worker.borrow_list();
    while !parents.is_empty() {
        // A few hundred children at a time: those that are new, and whose depth plus bound is the round.
        let expanded = worker.visit_children(&mut parents, depth, &mut children);
        if !children.is_empty() {
            let before = worker.unfinished();
            search_below(worker, &children, depth + 1);
            worker.keep_for_tracing(expanded, depth, before);
            children.clear();
        }
    }
    worker.return_list(children);
}
