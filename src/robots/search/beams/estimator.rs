//! What the guide says of one state, kept so that it is quick to say what a move or two would change.

use smallvec::SmallVec;

use super::tolls::{LONE_HELP, TollGuide};
use crate::robots::search::core::{Game, State};

pub struct Estimator<'a> {
    guide: &'a TollGuide,
    pub cells: State,
    /// For each goal, what its three best blockers pay, and their slots.
    helpers: SmallVec<[[(u32, usize); 3]; 4]>,
}

impl<'a> Estimator<'a> {
    pub fn new(game: &Game, guide: &'a TollGuide, state: &[u32]) -> Self {
        let cells: State = state.iter().map(|&field| game.cell(field)).collect();
        let best_three = |(goal, &owner): (usize, &usize)| {
            let mut best = [(LONE_HELP, usize::MAX); 4];
            for slot in (0..cells.len()).filter(|&slot| slot != owner) {
                best[3] = (guide.help(goal)[cells[slot] as usize].into(), slot);
                best.sort_by_key(|helper| helper.0);
            }
            [best[0], best[1], best[2]]
        };
        let helpers = guide.owners.iter().enumerate().map(best_three).collect();
        Self { guide, cells, helpers }
    }

    /// The estimate with two robots on other cells.
    #[inline]
    pub fn with(&self, moved: [(usize, u32); 2]) -> u32 {
        let mut sum = 0;
        for (goal, (&owner, helpers)) in self.guide.owners.iter().zip(&self.helpers).enumerate() {
            let staying = helpers.iter().find(|it| it.1 != moved[0].0 && it.1 != moved[1].0);
            let mut help = staying.map_or(LONE_HELP, |helper| helper.0);
            let mut own = self.cells[owner];
            for (slot, cell) in moved {
                if slot == owner {
                    own = cell;
                } else {
                    help = help.min(self.guide.help(goal)[cell as usize].into());
                }
            }
            sum += self.guide.cost(goal, own, help);
        }
        sum
    }

    /// How much nearer a robot is on `cell` to its own goal, and to being some blocker. It counts as
    /// the blocker even where another is better placed, so that a second helper is drawn in too.
    #[inline]
    pub fn gain(&self, slot: usize, cell: u32) -> i32 {
        let from = self.cells[slot];
        let mut own = 0;
        let mut helping = None;
        for (goal, (&owner, helpers)) in self.guide.owners.iter().zip(&self.helpers).enumerate() {
            if owner == slot {
                let cost = |cell| self.guide.cost(goal, cell, helpers[0].0) as i32;
                own = cost(from) - cost(cell);
                helping = helping.max(Some(0));
            } else if self.cells[owner] != self.guide.home(goal) {
                let help = self.guide.help(goal);
                helping = helping
                    .max(Some(i32::from(help[from as usize]) - i32::from(help[cell as usize])));
            }
        }
        own + helping.unwrap_or(0)
    }

    pub fn is_within(&self, margin: u32, slot: usize, cell: u32, moves: u16) -> bool {
        i32::from(moves) - self.gain(slot, cell) <= margin as i32
    }
}
