//! Random mazes.

use super::{Maze, Wall};
use crate::dice::Dice;
use crate::error::Fault;
use crate::{Direction, Error};

/// How to make random mazes.
///
/// A depth-first walk first joins all the cells, with one way between any two. A share of the
/// other pairs is then joined too, which makes cycles. Each joined pair gets a random wall.
///
/// ```
/// let perfect = ricochet::maze::MazeRecipe::new(3, 4).extra_openings(0.0).maze(1, 0)?;
/// assert_eq!(perfect.to_string().lines().count(), 1 + 11);
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MazeRecipe {
    rows: u32,
    cols: u32,
    shares: [f64; 3],
    extra_openings: f64,
    connected: bool,
}

impl MazeRecipe {
    /// No wall, brick and adobe in the ratio 3:2:1, and a quarter of the extra openings.
    pub fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols, shares: [3.0, 2.0, 1.0], extra_openings: 0.25, connected: true }
    }

    /// The ratio of the three kinds among the joined pairs.
    pub fn shares(self, none: f64, brick: f64, adobe: f64) -> Self {
        Self { shares: [none, brick, adobe], ..self }
    }

    /// The share of the other pairs that are joined: 0 for a perfect maze, and 1 for all of them.
    pub fn extra_openings(self, extra_openings: f64) -> Self {
        Self { extra_openings, ..self }
    }

    /// Without the walk, every pair is left to chance, and some cells may be out of reach.
    pub fn connected(self, connected: bool) -> Self {
        Self { connected, ..self }
    }

    /// One maze of a seed's series. The same `seed` and `draw` give the same maze everywhere.
    pub fn maze(&self, seed: u64, draw: u64) -> Result<Maze, Error> {
        let total: f64 = self.shares.iter().sum();
        if self.shares.iter().any(|&share| share < 0.0) || !total.is_normal() {
            return Err(Fault::new("the walls' shares must be 0 or more, and not all 0").into());
        } else if !(0.0..=1.0).contains(&self.extra_openings) {
            return Err(Fault::new("the share of extra openings must be from 0 to 1").into());
        }
        let (mut maze, mut dice) = (Maze::new(self.rows, self.cols)?, Dice::new(seed, draw));
        if self.connected {
            self.join_all(&mut maze, &mut dice);
        }
        for cell in 0..maze.shape.cells() {
            for side in [Direction::East, Direction::South] {
                let is_shut =
                    maze.shape.has_neighbour(cell, side) && maze.wall(cell, side) == Wall::Carbon;
                if is_shut && dice.fraction() < self.extra_openings {
                    maze.put(cell, side, self.wall(&mut dice));
                }
            }
        }
        Ok(maze)
    }

    fn wall(&self, dice: &mut Dice) -> Wall {
        let [none, brick, adobe] = self.shares;
        let drawn = dice.fraction() * (none + brick + adobe);
        Wall::LISTED[usize::from(drawn >= none) + usize::from(drawn >= none + brick)]
    }

    fn join_all(&self, maze: &mut Maze, dice: &mut Dice) {
        let (shape, mut steps) = (maze.shape, Vec::new());
        let mut cell = dice.below(shape.cells() as usize) as u32;
        loop {
            let mut sides = Direction::ALL;
            dice.shuffle(&mut sides);
            let is_new = |&side: &Direction| {
                shape.has_neighbour(cell, side)
                    && maze.sides[shape.toward(cell, side) as usize] == 0
            };
            if let Some(side) = sides.into_iter().find(is_new) {
                maze.put(cell, side, self.wall(dice));
                steps.push(side);
                cell = shape.toward(cell, side);
            } else if let Some(side) = steps.pop() {
                cell = shape.toward(cell, side.opposite());
            } else {
                return;
            }
        }
    }
}
