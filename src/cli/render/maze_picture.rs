//! Chooses between the two kinds of maze picture, and refuses one that would be too large.

use std::path::Path;

use anyhow::{Result, ensure};
use ricochet::maze::Maze;

use super::{Scene, maze_png, maze_svg};
use crate::cli::destination::{check_ending, probe};
use crate::cli::exit::cannot;

/// 200 by 200, which is about a megabyte of SVG.
const MAX_SVG_CELLS: u32 = 40_000;
/// At two pixels a cell, viewers open up to about this.
const MAX_PNG_SIDE: u32 = 8192;

pub fn check(maze: &Maze, path: &Path) -> Result<()> {
    let (rows, cols) = (maze.rows(), maze.cols());
    let too_large = format!("a maze of {rows} by {cols} is too large to draw");
    if check_ending(path, &["svg", "png"])? == "svg" {
        let raster = path.with_extension("png");
        ensure!(
            rows * cols <= MAX_SVG_CELLS,
            "{too_large} as SVG, where the limit is {MAX_SVG_CELLS} cells; use --picture {}",
            raster.display()
        );
    }
    ensure!(
        rows.max(cols) <= MAX_PNG_SIDE,
        "{too_large}: the limit is {MAX_PNG_SIDE} cells a side"
    );
    probe(path)
}

pub fn save(scene: &Scene, path: &Path) -> Result<()> {
    let saved = match check_ending(path, &["svg", "png"])? {
        "svg" => maze_svg::draw(scene).save(path),
        _ => maze_png::save(scene, path),
    };
    saved.map_err(cannot("write", path))
}
