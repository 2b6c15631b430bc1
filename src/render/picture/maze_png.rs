//! A large maze as pixels: a square for each cell, wall and corner, written row by row.
//!
//! The kinds of wall differ in lightness as well as in colour.

use std::io::{self, Write};

use crate::Direction::{East, South};
use crate::Limits;
use crate::limits::Budget;
use crate::maze::Wall;
use crate::render::Scene;

/// A small maze is enlarged until its longer side has about this many pixels.
const LEAST_PIXELS: u32 = 1200;
/// The path reaches one square to each side for this many of the longer side.
const PIXELS_PER_PATH: u32 = 400;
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

pub fn write(scene: &Scene, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
    let budget = Budget::start(limits).even_if_cancelled();
    let [height, width] = [scene.maze.rows(), scene.maze.cols()].map(|side| 2 * side + 1);
    let scale = (LEAST_PIXELS / height.max(width)).max(1);
    let mut encoder = png::Encoder::new(out, width * scale, height * scale);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Description".into(), MAZE_PNG_LEGEND.into())?;
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer()?;
    // Where squares are too small to see, the path is drawn wider than they are.
    let (reach, cols) = (height.max(width) / PIXELS_PER_PATH, scene.maze.cols());
    let square = |cell: u32| (cell / cols * 2 + 1, cell % cols * 2 + 1);
    let route = scene.route.filter(|_| reach > 0);
    let steps = route.map_or(0, |route| route.path.len() + route.broken.len());
    let _charge = budget.charge(steps * size_of::<(u32, u32)>()).map_err(io::Error::other)?;
    let mut path: Vec<_> = route.iter().flat_map(|it| &it.path).map(|&it| square(it)).collect();
    path.sort_unstable();
    let middle = |a: (u32, u32), b: (u32, u32)| (a.0.midpoint(b.0), a.1.midpoint(b.1));
    let broken = route.iter().flat_map(|route| &route.broken);
    let mut broken: Vec<_> = broken.map(|it| middle(square(it.from), square(it.to))).collect();
    broken.sort_unstable();
    let ends = scene.ends.iter().map(|&end| (end, Ink::End));
    let marks: Vec<_> = ends.chain(scene.start.map(|start| (start, Ink::Start))).collect();
    for y in 0..height {
        budget.check().map_err(io::Error::other)?;
        let mut squares: Vec<_> = (0..width).map(|x| ink(scene, x, y) as u8).collect();
        let mut stamp = |(row, col): (u32, u32), reach: u32, ink: Ink| {
            if row.abs_diff(y) <= reach {
                squares[col.saturating_sub(reach) as usize..(col + reach + 1).min(width) as usize]
                    .fill(ink as u8);
            }
        };
        for (places, reach, ink) in [(&path, reach, Ink::Path), (&broken, reach + 1, Ink::Broken)] {
            let near = places[places.partition_point(|it| it.0 + reach < y)..].iter();
            near.take_while(|it| it.0 <= y + reach).for_each(|&at| stamp(at, reach, ink));
        }
        marks.iter().for_each(|&(cell, ink)| stamp(square(cell), height.max(width) / 128, ink));
        let line: Vec<u8> =
            squares.into_iter().flat_map(|ink| std::iter::repeat_n(ink, scale as usize)).collect();
        (0..scale).try_for_each(|_| pixels.write_all(&line))?;
    }
    pixels.finish()?;
    Ok(writer.finish()?)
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
