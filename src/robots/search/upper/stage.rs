//! A first solution for many goals, a goal at a time. A beam that is drawn to them all at once spreads
//! itself too thinly to get any one past a place where it needs help.

use super::SlotMove;
use crate::robots::search::game::Game;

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
