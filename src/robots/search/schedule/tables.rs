//! The tables that the methods share.

use crate::Stop;
use crate::limits::Budget;
use crate::robots::search::beams::{StepGuide, TollGuide};
use crate::robots::search::core::Game;
use crate::robots::search::tables::Bound;

pub struct Tables {
    pub bound: Bound,
    /// Each guide is made by the first beam that needs it.
    tolls: Option<TollGuide>,
    steps: Option<StepGuide>,
}

impl Tables {
    pub const NAME: &str = "tables";

    pub fn new(game: &Game, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self { bound: Bound::new(game, budget)?, tolls: None, steps: None })
    }

    pub fn tolls(&mut self, game: &Game, budget: &Budget) -> Result<&TollGuide, Stop> {
        let guide = self.tolls.take().map_or_else(|| TollGuide::new(game, budget), Ok)?;
        Ok(self.tolls.insert(guide))
    }

    pub fn steps(&mut self, game: &Game, budget: &Budget) -> Result<&StepGuide, Stop> {
        let guide = self.steps.take().map_or_else(|| StepGuide::new(game, budget), Ok)?;
        Ok(self.steps.insert(guide))
    }
}
