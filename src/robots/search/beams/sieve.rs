//! What one thread keeps of the children that it makes for a beam over moves.

use super::rank::{Rank, keep_best};
use crate::robots::search::core::Step;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub rank: Rank,
    /// Its index in the layer.
    pub parent: u32,
    pub step: Step,
    /// That of the robot that has moved.
    pub field: u32,
}

impl Candidate {
    /// No two are level, so the order does not depend on how they are sorted.
    pub fn order(&self) -> (Rank, (u32, u32)) {
        (self.rank, (self.parent, self.step.0))
    }
}

pub struct Sieve {
    /// For each part of the next layer: its candidates, and the rank from which on none is wanted.
    pub kept: Vec<Vec<Candidate>>,
    worst: Vec<Rank>,
    /// How many a part wants.
    most: usize,
    /// The index in the layer of the batch's first parent.
    pub first_parent: usize,
}

impl Sieve {
    pub fn new(parts: usize, most: usize) -> Self {
        Self {
            kept: vec![Vec::new(); parts],
            worst: vec![Rank::WORST; parts],
            most,
            first_parent: 0,
        }
    }

    /// No part wants a child with a higher one.
    pub fn worst_estimate(&self) -> u32 {
        self.worst.iter().copied().max().unwrap_or(Rank::WORST).estimate()
    }

    #[inline]
    pub fn offer(&mut self, rank: Rank, step: Step, field: u32) {
        let part = rank.part(self.kept.len());
        if rank < self.worst[part] {
            let (kept, parent) = (&mut self.kept[part], (self.first_parent + step.parent()) as u32);
            kept.push(Candidate { rank, parent, step, field });
            if kept.len() >= 2 * self.most {
                self.worst[part] = keep_best(kept, self.most, Candidate::order);
            }
        }
    }
}
