//! Random puzzles of any size, in the style of the printed board.

use super::{Cell, Puzzle};
use crate::Direction::{East, North, South, West};
use crate::Error;
use crate::dice::Dice;
use crate::error::Fault;

const CELLS_PER_CORNER: f64 = 15.0;
const CELLS_PER_EDGE_WALL: f64 = 8.0;
/// One goal in this many is for any robot.
const GOALS_PER_ANY: usize = 5;

/// How to make random puzzles.
///
/// A board gets an L-shaped corner for every 15 cells, never two side by side, and an edge wall for
/// every 8 cells of each side. Robots start anywhere, goals lie in corners while there are any,
/// and one goal in five is for any robot.
///
/// ```
/// let recipe = ricochet::robots::PuzzleRecipe::new(32, 32).robots(6).goals(2);
/// assert_eq!(recipe.puzzle(1, 0)?, recipe.puzzle(1, 0)?);
/// assert_ne!(recipe.puzzle(1, 0)?, recipe.puzzle(1, 1)?);
/// # Ok::<(), ricochet::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleRecipe {
    rows: u32,
    cols: u32,
    robots: usize,
    goals: usize,
    density: f64,
}

impl PuzzleRecipe {
    /// Four robots and one goal on a board of this size.
    pub fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols, robots: 4, goals: 1, density: 1.0 / CELLS_PER_CORNER }
    }

    /// From 1 to 26 robots.
    pub fn robots(self, robots: usize) -> Self {
        Self { robots, ..self }
    }

    /// No more goals than robots.
    pub fn goals(self, goals: usize) -> Self {
        Self { goals, ..self }
    }

    /// The share of the cells that get a corner, from 0 to 1. Edge walls keep in step with it.
    /// Corners never touch, so a board is full at about 0.18.
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// One puzzle of a seed's series. The same `seed` and `draw` give the same puzzle everywhere.
    pub fn puzzle(&self, seed: u64, draw: u64) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::new(self.rows, self.cols)?;
        self.check()?;
        let mut dice = Dice::new(seed, draw);
        let mut corners = self.add_corners(&mut puzzle, &mut dice);
        self.add_edge_walls(&mut puzzle, &mut dice);
        let mut names: Vec<char> = ('A'..='Z').take(self.robots).collect();
        for &name in &names {
            while puzzle.place_robot(name, self.any_cell(&mut dice)).is_err() {}
        }
        dice.shuffle(&mut names);
        while puzzle.goals.len() < self.goals {
            let cell = corners.pop().unwrap_or_else(|| self.any_cell(&mut dice));
            if puzzle.goals.iter().all(|goal| goal.cell != cell) {
                puzzle.place_goal(names.pop().filter(|_| dice.below(GOALS_PER_ANY) > 0), cell)?;
            }
        }
        Ok(puzzle)
    }

    /// The density that its boards reach, if that is less than the one asked for. No two corners touch,
    /// so about 0.18 is the most.
    pub fn density_if_short(&self) -> Option<f64> {
        let mut puzzle = Puzzle::new(self.rows, self.cols).ok()?;
        let corners = self.add_corners(&mut puzzle, &mut Dice::new(0, 0)).len() as f64;
        let cells = f64::from(self.rows) * f64::from(self.cols);
        (corners < (cells * self.density).round()).then_some(corners / cells)
    }

    fn check(&self) -> Result<(), Box<Fault>> {
        let most = (self.rows as usize * self.cols as usize).min(26);
        if !(1..=most).contains(&self.robots) {
            Err(Fault::new(format!("this board takes 1 to {most} robots, not {}", self.robots)))
        } else if self.goals > self.robots {
            Err(Fault::new(format!("{} goals need at least as many robots", self.goals)))
        } else if !(0.0..=1.0).contains(&self.density) {
            Err(Fault::new(format!(
                "the wall density is a share from 0 to 1, not {}",
                self.density
            )))
        } else {
            Ok(())
        }
    }

    fn any_cell(&self, dice: &mut Dice) -> Cell {
        let [row, col] = [self.rows, self.cols].map(|side| dice.below(side as usize) as u32 + 1);
        Cell::new(row, col)
    }

    /// Returns the corners, in random order.
    fn add_corners(&self, puzzle: &mut Puzzle, dice: &mut Dice) -> Vec<Cell> {
        let cells = self.rows as usize * self.cols as usize;
        let wanted = (cells as f64 * self.density).round() as usize;
        let (mut corners, mut is_crowded) = (Vec::new(), vec![false; cells]);
        for _ in 0..4 * cells {
            if corners.len() == wanted {
                break;
            }
            let cell @ Cell { row, col } = self.any_cell(dice);
            let is_inner = (2..self.rows).contains(&row) && (2..self.cols).contains(&col);
            if is_inner && !is_crowded[puzzle.board.index(cell)] {
                for near in [row - 1, row, row + 1] {
                    is_crowded[puzzle.board.index(Cell::new(near, col - 1))..][..3].fill(true);
                }
                puzzle.board_mut().add_wall(cell, [North, South][dice.below(2)]);
                puzzle.board_mut().add_wall(cell, [East, West][dice.below(2)]);
                corners.push(cell);
            }
        }
        corners
    }

    fn add_edge_walls(&self, puzzle: &mut Puzzle, dice: &mut Dice) {
        let share = self.density * CELLS_PER_CORNER / CELLS_PER_EDGE_WALL;
        let mut gaps = |side: u32| {
            let mut gaps: Vec<u32> = (1..side).collect();
            dice.shuffle(&mut gaps);
            gaps.into_iter().take((f64::from(side) * share).round() as usize)
        };
        for row in [1, self.rows] {
            gaps(self.cols).for_each(|col| puzzle.board_mut().add_wall(Cell::new(row, col), East));
        }
        for col in [1, self.cols] {
            gaps(self.rows).for_each(|row| puzzle.board_mut().add_wall(Cell::new(row, col), South));
        }
    }
}
