//! A first solution for many goals, a goal at a time. A beam that is drawn to them all at once spreads
//! itself too thinly to get any one past a place where it needs help.

use fearless_simd::Level;

use super::attempt::SlotMove;
use super::tolls::TollGuide;
use crate::robots::search::core::{Columns, Extra, Game, LowerBound};

pub struct Stage {
    /// It starts after the `moves`, and has the goals that those have met, and one more.
    pub game: Game,
    pub moves: Vec<SlotMove>,
}

impl Stage {
    /// The stage after these moves of the `whole` game. `None` if they solve it.
    pub fn after(whole: &Game, moves: Vec<SlotMove>) -> Option<Self> {
        let mut game = whole.clone();
        game.start = whole.play_all(&whole.start, &moves)?;
        game.goals.clear();
        for goal in &whole.goals {
            game.goals.push(goal.clone());
            if !game.is_solved(&game.start) {
                return Some(Self { game, moves });
            }
        }
        None
    }

    /// A bit for each slot but the owners that are not home, and so many of their best placed `helpers`. In
    /// a crowd, the moves of the others would fill a beam.
    pub fn bystanders(&self, guide: &TollGuide, helpers: usize) -> u32 {
        let cell = |slot: usize| self.game.cell(self.game.start[slot]);
        let mut free: Vec<_> =
            (0..self.game.robots()).filter(|&slot| guide.goal_of(slot).is_none()).collect();
        let mut movers = 0;
        for (goal, &owner) in guide.owners.iter().enumerate() {
            if cell(owner) != guide.home(goal) {
                free.sort_by_key(|&slot| guide.help(goal)[cell(slot) as usize]);
                free.iter().take(helpers).chain([&owner]).for_each(|slot| movers |= 1 << slot);
            }
        }
        !movers
    }
}

/// The whole game's bound does not hold for a part of its goals, so a stage has only zero.
impl LowerBound for Stage {
    fn evaluate(&self, _: Level, states: &mut Columns) {
        states.column_mut(states.index(Extra::Bound)).fill(0);
    }
}
