//! Random mazes to draw.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use ricochet::Direction;
use ricochet::maze::{Maze, MazeRecipe, Wall};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64, draw: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed << 32 | draw))
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

pub fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("RICOCHET_CASES").map_or(usual, |count| count.parse().expect("a number"))
}

/// A random maze with plain walls, and how it is entered and left.
pub struct Sample {
    pub maze: Maze,
    /// The first is in the top row, and the second in the bottom row.
    pub ends: [u32; 2],
    /// Otherwise the border has a gap at each end.
    pub has_marks: bool,
    pub dice: Dice,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Solid,
    Open,
    Start,
    Goal,
}

impl Sample {
    pub fn each(seed: u64, usual_cases: u64) -> impl Iterator<Item = Self> {
        cases(usual_cases).map(move |draw| {
            let mut dice = Dice::new(seed, draw);
            let [rows, cols] = [(); 2].map(|()| 3 + dice.below(8) as u32);
            let recipe = MazeRecipe::new(rows, cols).shares(1.0, 0.0, 0.0).connected(true);
            let maze = recipe.extra_openings(dice.pick(&[0.0, 0.2])).maze(seed, draw).unwrap();
            let ends = [0, rows - 1].map(|row| row * cols + dice.below(cols as usize) as u32);
            Self { maze, ends, has_marks: dice.below(2) == 0, dice }
        })
    }

    /// The maze with a tile for each cell, wall and post.
    pub fn tiles(&self) -> Vec<Vec<Tile>> {
        let (rows, cols) = (self.maze.rows() as usize, self.maze.cols() as usize);
        let mut tiles = vec![vec![Tile::Solid; 2 * cols + 1]; 2 * rows + 1];
        let place = |cell: usize| (2 * (cell / cols) + 1, 2 * (cell % cols) + 1);
        for cell in 0..rows * cols {
            let ((row, col), is_open) =
                (place(cell), |it| self.maze.wall(cell as u32, it) == Wall::None);
            tiles[row][col] = Tile::Open;
            tiles[row + 1][col] = if is_open(Direction::South) { Tile::Open } else { Tile::Solid };
            tiles[row][col + 1] = if is_open(Direction::East) { Tile::Open } else { Tile::Solid };
        }
        let [start, goal] = self.ends.map(|end| place(end as usize));
        if self.has_marks {
            (tiles[start.0][start.1], tiles[goal.0][goal.1]) = (Tile::Start, Tile::Goal);
        } else {
            (tiles[0][start.1], tiles[2 * rows][goal.1]) = (Tile::Open, Tile::Open);
        }
        tiles
    }
}
