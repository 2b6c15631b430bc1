//! A first solution for many goals, a goal at a time. A beam that is drawn to them all at once spreads
//! itself too thinly to get any one past a place where it needs help.

use super::{SlotMove, TollGuide};
use crate::robots::search::game::Game;
use crate::sort::sort_short;

/// The first few goals of a game, of which all but the last are met by `moves`.
pub struct Stage {
    pub game: Game,
    pub moves: Vec<SlotMove>,
    /// The efforts that have been made since the last goal was met.
    tries: usize,
}

impl Stage {
    /// `None` if the game has too few goals to gain by it.
    pub fn first(whole: &Game) -> Option<Self> {
        (whole.aims.len() > 2).then(|| Self::after(whole, Vec::new(), 0))
    }

    /// The stage that follows once these `moves` have met this one's goals.
    pub fn next(&self, whole: &Game, moves: Vec<SlotMove>) -> Self {
        Self::after(whole, moves, self.game.aims.len())
    }

    /// The slots that may move in this effort. In a crowd, the moves of the other robots would fill a beam,
    /// so two efforts in three move only the takers that are not home, and the best placed helpers.
    pub fn movers(&self, guide: &TollGuide, state: &[u32]) -> u32 {
        let helpers = match self.tries % 3 {
            1 => 2,
            2 => 4,
            _ => return u32::MAX,
        };
        let cell = |slot: usize| self.game.cell(state[slot]);
        let mut movers = 0;
        for (goal, &taker) in guide.takers.iter().enumerate() {
            if cell(taker) != guide.home(goal) {
                let mut free: Vec<_> =
                    (0..state.len()).filter(|&slot| guide.goal_of(slot).is_none()).collect();
                sort_short(&mut free, |&slot| guide.help(goal, slot)[cell(slot) as usize]);
                movers |=
                    free.iter().take(helpers).fold(1 << taker, |slots, slot| slots | 1 << slot);
            }
        }
        movers
    }

    pub fn is_untried(&self) -> bool {
        self.tries == 0
    }

    /// Whether the next effort is to go on with it. It may be a dead end, so after some failures every
    /// other effort takes on the whole game.
    pub fn takes_effort(&mut self) -> bool {
        const FREE_TRIES: usize = 3;
        self.tries += 1;
        self.tries <= FREE_TRIES || self.tries % 2 == 1
    }

    fn after(whole: &Game, moves: Vec<SlotMove>, met: usize) -> Self {
        let state = whole.play_all(&whole.start, &moves).unwrap_or_else(|| whole.start.clone());
        let mut game = whole.clone();
        game.aims.truncate(met);
        for aim in &whole.aims[met..] {
            game.aims.push(aim.clone());
            if !game.is_solved(&state) {
                break;
            }
        }
        Self { game, moves, tries: 0 }
    }
}
