//! A large maze as pixels: a square for each cell, wall and corner, written row by row.
//!
//! The kinds of wall differ in lightness as well as in colour.

use std::io::{self, Write};

use crate::Direction::{East, South};
use crate::maze::Wall;

use crate::render::Scene;

/// A small maze is enlarged until its longer side has about this many pixels.
const LEAST_PIXELS: u32 = 1200;
/// What the colours of a maze's PNG mean.
pub const MAZE_PNG_LEGEND: &str = "black: carbon fibre; dark red: brick; light tan: adobe; blue: the path; \
                      magenta: walls broken; green square: start; orange square: end";

#[derive(Clone, Copy)]
enum Ink {
    Floor,
    Carbon,
    Brick,
    Adobe,
    Path,
    Broken,
    Start,
    End,
}

const PALETTE: [[u8; 3]; 8] = [
    [255; 3],
    [0; 3],
    [170, 70, 50],
    [232, 200, 140],
    [0, 90, 255],
    [255, 0, 255],
    [0, 170, 60],
    [255, 130, 0],
];

pub fn write(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let [height, width] = [scene.maze.rows(), scene.maze.cols()].map(|side| 2 * side + 1);
    let scale = (LEAST_PIXELS / height.max(width)).max(1);
    let mut encoder = png::Encoder::new(out, width * scale, height * scale);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Description".into(), MAZE_PNG_LEGEND.into())?;
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer()?;
    for y in 0..height {
        let squares =
            (0..width).map(|x| marker(scene, x, y).unwrap_or_else(|| ink(scene, x, y)) as u8);
        let line: Vec<u8> =
            squares.flat_map(|ink| std::iter::repeat_n(ink, scale as usize)).collect();
        (0..scale).try_for_each(|_| pixels.write_all(&line))?;
    }
    pixels.finish()?;
    Ok(writer.finish()?)
}

/// The start and the end are squares large enough to find.
fn marker(scene: &Scene, x: u32, y: u32) -> Option<Ink> {
    let cols = scene.maze.cols();
    let radius = scene.maze.rows().max(cols) / 64;
    let covers = |cell: u32| {
        x.abs_diff(cell % cols * 2 + 1) <= radius && y.abs_diff(cell / cols * 2 + 1) <= radius
    };
    scene
        .ends?
        .into_iter()
        .zip([Ink::Start, Ink::End])
        .find(|&(cell, _)| covers(cell))
        .map(|(_, ink)| ink)
}

fn ink(scene: &Scene, x: u32, y: u32) -> Ink {
    let (maze, Some((col, row))) = (scene.maze, x.checked_sub(1).zip(y.checked_sub(1))) else {
        return Ink::Carbon;
    };
    let cell = row / 2 * maze.cols() + col / 2;
    let is_open = |cell, side| maze.wall(cell, side) == Wall::None;
    let side = match (row % 2, col % 2) {
        (0, 0) if scene.is_on_path(cell) => return Ink::Path,
        (0, 0) => return if maze.is_solid(cell) { Ink::Carbon } else { Ink::Floor },
        (0, _) => East,
        (_, 0) => South,
        _ => {
            let is_free = is_open(cell, East)
                && is_open(cell, South)
                && is_open(cell + 1, South)
                && is_open(cell + maze.cols(), East);
            return if is_free { Ink::Floor } else { Ink::Carbon };
        }
    };
    match scene.side(cell, side) {
        (Wall::None, false) => Ink::Floor,
        (Wall::None, true) => Ink::Path,
        (_, true) => Ink::Broken,
        (Wall::Brick, _) => Ink::Brick,
        (Wall::Adobe, _) => Ink::Adobe,
        _ => Ink::Carbon,
    }
}
