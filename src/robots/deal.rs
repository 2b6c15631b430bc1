//! A position of the printed game: four tiles, the robots, and one of the printed targets.

use smallvec::SmallVec;

use super::tiles::Laid;
use super::{Cell, Goal, Puzzle};
use crate::Error;
use crate::dice::Dice;
use crate::error::{Checked, Fault};

/// Red, green, blue, yellow and silver.
pub(super) const COLOURS: [char; 5] = ['R', 'G', 'B', 'Y', 'S'];
const SIDE: u64 = 16;
const CENTRE: [u8; 4] = [0x77, 0x78, 0x87, 0x88];

/// A position of the printed game. It is parsed from and displayed as a DriftingDroids game ID.
///
/// ```
/// use ricochet::robots::Deal;
///
/// let deal = Deal::random(7, 0, 4)?;
/// assert_eq!(deal.to_string().parse::<Deal>()?, deal);
/// assert_eq!(deal.puzzle().robots().len(), 4);
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Deal {
    pub(super) tiles: [u8; 4],
    /// A cell is its row in the upper four bits and its column in the lower, both from 0.
    pub(super) robots: SmallVec<[u8; 5]>,
    pub(super) owner: Option<char>,
    pub(super) goal: u8,
}

impl Deal {
    /// Deals as players do: one side of each tile in any quarter, any target, and four or five
    /// robots on other cells. The same `seed` and `draw` give the same deal everywhere.
    pub fn random(seed: u64, draw: u64, robots: usize) -> Result<Self, Error> {
        if !(4..=5).contains(&robots) {
            return Err(Fault::new(format!("a deal has 4 or 5 robots, not {robots}")).into());
        }
        let mut dice = Dice::new(seed, draw);
        let mut tiles = [0, 1, 2, 3].map(|tile| tile + 4 * dice.below(4) as u8);
        dice.shuffle(&mut tiles);
        let targets: Vec<Goal> = laid(tiles).flat_map(Laid::targets).collect();
        let Goal { robot: owner, cell } = targets[dice.below(targets.len())];
        let goal = ((cell.row - 1) << 4 | (cell.col - 1)) as u8;
        let mut free: Vec<u8> =
            (0..=u8::MAX).filter(|at| *at != goal && !CENTRE.contains(at)).collect();
        let robots = (0..robots).map(|_| free.swap_remove(dice.below(free.len()))).collect();
        Ok(Self { tiles, robots, owner, goal })
    }

    /// The puzzle without diagonal barriers, which is what a game ID means to DriftingDroids.
    pub fn puzzle(&self) -> Puzzle {
        self.build().expect("a deal is checked when it is made")
    }

    /// The puzzle with the barriers that are printed on the D tiles. A robot on one is an error.
    pub fn puzzle_with_barriers(&self) -> Result<Puzzle, Error> {
        let mut puzzle = self.puzzle();
        for (robot, cell, lean) in laid(self.tiles).flat_map(Laid::barriers) {
            puzzle.place_barrier(robot, cell, lean)?;
        }
        Ok(puzzle)
    }

    /// Whether any of its tiles has barriers printed on it.
    pub fn has_barriers(&self) -> bool {
        laid(self.tiles).flat_map(Laid::barriers).next().is_some()
    }

    pub(super) fn new(
        tiles: [u8; 4],
        robots: &[u8],
        owner: Option<usize>,
        goal: u8,
    ) -> Checked<Self> {
        if !(1..=COLOURS.len()).contains(&robots.len()) {
            return Err(Fault::new(format!("a game has 1 to 5 robots, not {}", robots.len())));
        }
        let no_colour =
            || Fault::new("the goal's colour must be a digit from 0 to 4, or F for any");
        let owner =
            owner.map(|owner| COLOURS.get(owner).copied().ok_or_else(no_colour)).transpose()?;
        // No target is printed in silver, so that robot may be sent to any of them.
        let is_goal =
            |target: Goal| target.cell == cell(goal) && [target.robot, Some('S')].contains(&owner);
        if !laid(tiles).flat_map(Laid::targets).any(is_goal) {
            return Err(Fault::new(format!(
                "these tiles have no target of that colour at {}",
                cell(goal)
            ))
            .help("check the ID for a wrong digit"));
        }
        let deal = Self { tiles, robots: robots.into(), owner, goal };
        deal.build().map(|_| deal)
    }

    fn build(&self) -> Checked<Puzzle> {
        let mut puzzle = Puzzle::empty(SIDE, SIDE)?;
        laid(self.tiles)
            .flat_map(Laid::walls)
            .for_each(|(cell, side)| puzzle.board.add_wall(cell, side));
        for (name, &at) in COLOURS.into_iter().zip(&self.robots) {
            puzzle.place_robot(name, cell(at))?;
        }
        puzzle.place_goal(self.owner, cell(self.goal))?;
        Ok(puzzle)
    }
}

fn laid(tiles: [u8; 4]) -> impl Iterator<Item = Laid> {
    tiles.into_iter().enumerate().map(|(quarter, tile)| Laid { tile: tile.into(), quarter })
}

fn cell(number: u8) -> Cell {
    Cell::new(u32::from(number >> 4) + 1, u32::from(number & 0xf) + 1)
}
