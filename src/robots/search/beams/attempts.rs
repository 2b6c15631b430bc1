//! What the methods that run beams have in common. Each makes one attempt after another, wider than the last
//! until memory is short, and each with its own way to break ties.

use super::attempt::{Attempt, SlotMove};
use super::shorten::shorten;
use super::tolls::TollGuide;
use crate::Stop;
use crate::dice::Dice;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::schedule::{Job, Known};
use crate::robots::search::tuning::Tuning;

pub struct Attempts<'a> {
    /// Its game tells all the robots apart.
    pub job: Job<'a>,
    /// Of the attempt that is under way, or else of the next.
    pub width: usize,
    widest: usize,
    pub work: usize,
    pub dice: Dice,
}

impl<'a> Attempts<'a> {
    pub fn new(job: Job<'a>, width: usize) -> Self {
        /// A beam that holds every state of a small puzzle ends however wide it is.
        const WIDEST: usize = 1 << 26;

        Self { job, width, widest: WIDEST, work: 0, dice: Dice::new(0, 0) }
    }

    /// A puzzle with many goals is seldom proven at all, so there the beams start sooner.
    pub fn price(&self) -> usize {
        let Job { game, tuning, .. } = self.job;
        self.with_guides(tuning.price_of_beams / (game.goals.len().pow(2) / 8).max(1))
    }

    /// A price that also pays for the guides, several times over.
    pub fn with_guides(&self, price: usize) -> usize {
        match self.job.tuning.price_of_beams {
            0 => 0,
            _ => price.saturating_add(4 * TollGuide::price(self.job.game)),
        }
    }

    pub fn start(&mut self) -> Attempt {
        let salt = self.dice.below(u32::MAX as usize) as u64;
        Attempt { width: self.width, salt, seeks_novelty: true, frozen: 0 }
    }

    pub fn widen(&mut self) {
        self.go_on_at(self.width * Tuning::WIDENING);
    }

    pub fn go_on_at(&mut self, width: usize) {
        self.width = width.min(self.widest);
    }

    /// No attempt is as wide again. The failure counts as work, so that the next has to wait.
    pub fn note_lack_of_memory(&mut self) {
        self.width = (self.width / Tuning::WIDENING).max(1);
        self.widest = self.width;
        self.work += self.work / 8 + 1024;
    }

    /// Offers a solution as it is, since time may run out, and then shortened.
    pub fn offer(
        &mut self,
        mut moves: Vec<SlotMove>,
        budget: &Budget,
        known: &mut Known,
    ) -> Result<(), Stop> {
        let game = self.job.game;
        self.job.offer(known, Some(game.named(&moves)));
        self.work += if_memory_allows(shorten(game, &mut moves, budget))?;
        self.job.offer(known, Some(game.named(&moves)));
        Ok(())
    }
}
