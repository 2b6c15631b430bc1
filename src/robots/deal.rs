//! A position of the printed game: four tiles, the robots, and one of the printed targets.

use smallvec::SmallVec;

use super::target::{COLOURS, colour_index};
use super::tiles::{Laid, laid};
use super::{Cell, Puzzle, Target};
use crate::Direction::{East, North, South, West};
use crate::Error;
use crate::dice::Dice;
use crate::error::{Checked, Fault};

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
        let targets: Vec<Target> = laid(tiles).flat_map(Laid::targets).collect();
        let Target { robot: owner, cell, .. } = targets[dice.below(targets.len())];
        let goal = number(cell);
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
        puzzle.place_barriers_of(self.tiles)?;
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
        if let Some((name, _)) = COLOURS.iter().zip(robots).find(|(_, at)| CENTRE.contains(at)) {
            return Err(Fault::new(format!("robot {name} is inside the centre block"))
                .help("check the ID for a wrong digit"));
        }
        let no_colour =
            || Fault::new("the goal's colour must be a digit from 0 to 4, or F for any");
        let owner =
            owner.map(|owner| COLOURS.get(owner).copied().ok_or_else(no_colour)).transpose()?;
        // No target is printed in silver, so that robot may be sent to any of them.
        let is_goal = |target: Target| {
            target.cell == cell(goal) && [target.robot, Some('S')].contains(&owner)
        };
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
        let mut puzzle = bare_board(self.tiles)?;
        for (name, &at) in COLOURS.into_iter().zip(&self.robots) {
            puzzle.place_robot(name, cell(at))?;
        }
        puzzle.place_goal(self.owner, cell(self.goal))?;
        Ok(puzzle)
    }
}

impl Puzzle {
    /// A printed board without robots or goals, from the four digits that open a game ID.
    pub fn of_tiles(digits: &str) -> Result<Self, Error> {
        let tiles: Option<Vec<u8>> =
            digits.chars().map(|it| Some(it.to_digit(16)? as u8)).collect();
        let tiles = tiles.and_then(|tiles| tiles.try_into().ok());
        Ok(bare_board(tiles.ok_or_else(|| Fault::new("give four tiles' digits, such as `0765`"))?)?)
    }

    /// The position as a deal, whose display is its game ID. It is an error, which says why, unless
    /// it has printed tiles without their barriers, robots in the printed colours, and one printed target as its goal.
    pub fn to_deal(&self) -> Result<Deal, Error> {
        let refused = |why: &str| Fault::new(format!("no game ID can hold this position: {why}"));
        let tiles =
            self.tiles().ok_or_else(|| refused("its walls are not those of printed tiles"))?;
        let placed = COLOURS.iter().take(self.robots.len()).map(|&name| self.index_of(name));
        let robots: Option<Vec<u8>> =
            placed.map(|it| Some(number(self.robots[it?].cell))).collect();
        let robots = robots.filter(|robots| robots.len() == self.robots.len());
        let robots =
            robots.ok_or_else(|| refused("its robots must be the first of R, G, B, Y and S"))?;
        let [goal] = self.goals[..] else { return Err(refused("it must have one goal").into()) };
        let owner = colour_index(goal.robot);
        let deal = Deal::new(tiles, &robots, owner, number(goal.cell));
        let deal = deal.map_err(|fault| refused(&fault.message))?;
        if !self.board.barriers.is_empty() {
            let help = "an ID stands for the board without them; the text format holds them";
            Err(refused("it has barriers").help(help).into())
        } else if self.must_turn {
            Err(refused("it is played by the turning rule").into())
        } else {
            Ok(deal)
        }
    }

    /// The printed targets, by colour and shape: those that its file has listed, or else those of the
    /// four printed tiles whose walls it has, whichever format it came from.
    pub fn targets(&self) -> Vec<Target> {
        let mut targets = self.listed_targets.clone();
        if targets.is_empty() {
            targets.extend(self.tiles().into_iter().flat_map(laid).flat_map(Laid::targets));
        }
        targets.sort_by_key(|it| (colour_index(it.robot).unwrap_or(usize::MAX), it.shape));
        targets
    }

    /// The four digits that open a game ID, if the walls are just those of printed tiles.
    pub fn tile_digits(&self) -> Option<String> {
        self.tiles().map(|tiles| tiles.map(|tile| format!("{tile:X}")).concat())
    }

    /// Whether it is made of printed tiles, and barriers are printed on some of them.
    pub fn has_printed_barriers(&self) -> bool {
        self.tiles().into_iter().flat_map(laid).flat_map(Laid::barriers).next().is_some()
    }

    /// Adds the barriers that are printed on its tiles, if it has such. A robot on one is an error.
    pub fn add_printed_barriers(&mut self) -> Result<(), Error> {
        Ok(self.tiles().map_or(Ok(()), |tiles| self.place_barriers_of(tiles))?)
    }

    fn place_barriers_of(&mut self, tiles: [u8; 4]) -> Checked<()> {
        laid(tiles)
            .flat_map(Laid::barriers)
            .try_for_each(|(robot, cell, lean)| self.place_barrier(robot, cell, lean))
    }

    /// The tile in each quarter, if the walls are just theirs. Some programs leave out those that lie
    /// inside the centre, which make no difference while it is empty.
    pub(super) fn tiles(&self) -> Option<[u8; 4]> {
        let is_square = [self.rows(), self.cols()] == [SIDE as u32; 2];
        let mut board = is_square.then(|| (*self.board).clone())?;
        if self.robots.iter().all(|robot| !CENTRE.contains(&number(robot.cell))) {
            for (centre, side) in [(0x77, East), (0x77, South), (0x88, West), (0x88, North)] {
                board.add_wall(cell(centre), side);
            }
        }
        let tile_in = |quarter| {
            let fits = |&tile: &usize| {
                Laid { tile, quarter }.walls().all(|(cell, side)| board.has_wall(cell, side))
            };
            (0..Laid::TILES).find(fits).map(|tile| tile as u8)
        };
        let tiles = [tile_in(0)?, tile_in(1)?, tile_in(2)?, tile_in(3)?];
        let mut printed = std::sync::Arc::unwrap_or_clone(bare_board(tiles).ok()?.board);
        printed.barriers.clone_from(&board.barriers);
        (printed == board).then_some(tiles)
    }
}

fn bare_board(tiles: [u8; 4]) -> Checked<Puzzle> {
    let mut puzzle = Puzzle::empty(SIDE, SIDE)?;
    laid(tiles)
        .flat_map(Laid::walls)
        .for_each(|(cell, side)| puzzle.board_mut().add_wall(cell, side));
    Ok(puzzle)
}

pub(super) fn number(cell: Cell) -> u8 {
    ((cell.row - 1) << 4 | (cell.col - 1)) as u8
}

pub(super) fn cell(number: u8) -> Cell {
    Cell::new(u32::from(number >> 4) + 1, u32::from(number & 0xf) + 1)
}
