//! Puzzles and mazes as SVG and PNG, and how large each may be.

mod arrows;
mod board;
pub(crate) mod canvas;
mod image;
mod maze_png;
mod maze_svg;
mod puzzle;
#[cfg(feature = "raster")]
mod raster;
mod surface;
mod vector;

use std::io::{self, Write};

pub use image::Image;
pub use maze_png::MAZE_PNG_LEGEND;
pub use puzzle::PuzzlePicture;

use super::Scene;
use crate::answer::{MazeResponse, PuzzleResponse};
use crate::maze::Maze;
use crate::robots::{Puzzle, Robot, Tile};
use crate::{Error, Fault, Limits};
use canvas::{Canvas, sheet_size};

/// 200 by 200, which is about a megabyte of SVG.
const MAX_SVG_MAZE_CELLS: u32 = 40_000;
/// At two pixels a cell, viewers open up to about this.
const MAX_PNG_MAZE_SIDE: u32 = 8192;
const MAX_BOARD_CELLS: u32 = 512 * 512;

impl Image {
    /// Draws a puzzle of up to 512 by 512 cells, with the moves or the maps of a `response`.
    pub fn of_puzzle(
        self,
        puzzle: &Puzzle,
        response: Option<&PuzzleResponse>,
        limits: &Limits,
    ) -> Result<Vec<u8>, Error> {
        self.check_puzzle(puzzle)?;
        let mut bytes = Vec::new();
        let picture = PuzzlePicture { puzzle, response, hint: None, is_animated: false };
        picture.write(self, limits, &mut bytes)?;
        Ok(bytes)
    }

    /// Draws a maze, with the path of a `response`. An SVG takes up to 40,000 cells, and a PNG 8,192 a side.
    pub fn of_maze(
        self,
        maze: &Maze,
        response: Option<&MazeResponse>,
        limits: &Limits,
    ) -> Result<Vec<u8>, Error> {
        self.check_maze(maze)?;
        let mut bytes = Vec::new();
        Scene::new(maze, response).write_picture(self, limits, &mut bytes)?;
        Ok(bytes)
    }
    /// Fails if the maze is too large to draw in this format.
    pub(crate) fn check_maze(self, maze: &Maze) -> Result<(), Error> {
        let (rows, cols) = (maze.rows(), maze.cols());
        let too_large = format!("a maze of {rows} by {cols} is too large to draw");
        if rows.max(cols) > MAX_PNG_MAZE_SIDE {
            Err(Fault::new(format!("{too_large}: the limit is {MAX_PNG_MAZE_SIDE} cells a side"))
                .into())
        } else if self == Self::Svg && rows * cols > MAX_SVG_MAZE_CELLS {
            let limit =
                format!("{too_large} as SVG, where the limit is {MAX_SVG_MAZE_CELLS} cells");
            Err(Fault::new(limit).help("give the picture a name that ends in .png").into())
        } else {
            Ok(())
        }
    }

    /// Draws the printed tiles, each with its digit and its targets.
    pub(crate) fn write_tiles(self, out: &mut dyn Write) -> io::Result<()> {
        const COLUMNS: usize = 4;
        let tiles: Vec<_> = Tile::all().collect();
        let part = board::size(&tiles[0].board, 0.0, 1);
        let size = sheet_size(tiles.len(), COLUMNS, part);
        Canvas::paint(size, self, &Limits::new().threads(1), out, &|canvas| {
            for (index, tile) in tiles.iter().enumerate() {
                canvas.go_to_part(index, COLUMNS, part);
                board::draw_tile(canvas, tile);
            }
        })
    }

    /// Fails if the board is too large to draw in this format.
    pub(crate) fn check_puzzle(self, puzzle: &Puzzle) -> Result<(), Error> {
        let (rows, cols) = (puzzle.rows(), puzzle.cols());
        if rows * cols <= MAX_BOARD_CELLS {
            return Ok(());
        }
        let too_large = format!("a board of {rows} by {cols} is too large to draw");
        Err(Fault::new(format!("{too_large}: the limit is {MAX_BOARD_CELLS} cells")).into())
    }
}

impl Robot {
    /// The colour in which the robot of this name is drawn, as `#rrggbb`.
    pub fn colour(name: char) -> &'static str {
        board::colour(name)
    }
}

impl Scene<'_> {
    /// Draws the maze and the path. See [`Image::check_maze`] for the limits.
    /// If a limit is reached, the error holds its [`Stop`](crate::Stop).
    pub fn write_picture(
        &self,
        image: Image,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match image {
            Image::Svg => {
                let draw = |canvas: &mut Canvas| maze_svg::draw(canvas, self);
                Canvas::paint(maze_svg::size(self), image, limits, out, &draw)
            }
            Image::Png => maze_png::write(self, limits, out),
        }
    }
}
