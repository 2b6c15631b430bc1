//! A board as a picture: its walls, targets, goals and robots. Colour only repeats what letters say.

use std::f32::consts::TAU;

use super::canvas::{Align, Canvas, Font, INK, NO_FILL, PAPER, Pen, Point, corners};
use crate::Direction::{self, East, South};
use crate::render::marks::goal_symbol;
use crate::robots::{Cell, Lean, Puzzle, Robot, Shape, Target, Tile};

pub const CELL: f32 = 44.0;
pub const MARGIN: f32 = 32.0;
const LINE: f32 = 20.0;
const FAINT: &str = "#777777";

pub fn centre(cell: Cell) -> Point {
    (MARGIN + (cell.col as f32 - 0.5) * CELL, MARGIN + (cell.row as f32 - 0.5) * CELL)
}

/// The colour of the robot with this capital letter, as `#rrggbb`. No two letters have the same.
pub fn colour(robot: char) -> &'static str {
    // From A to Z. B, G, R, S and Y have the printed game's.
    const COLOURS: [&str; 26] = [
        "#7b1fa2", "#1565c0", "#e65100", "#00838f", "#d81b60", "#6d4c41", "#2e7d32", "#1a237e",
        "#827717", "#880e4f", "#004d40", "#9575cd", "#0091ea", "#a1665e", "#455a64", "#c45100",
        "#aa00ff", "#c62828", "#616161", "#00a152", "#4a148c", "#5c6bc0", "#3e2723", "#689f38",
        "#b07d00", "#e05a8a",
    ];
    COLOURS[(robot as usize).saturating_sub('A' as usize) % COLOURS.len()]
}

/// How much the robots, goals, arrows and captions of a large board are enlarged.
pub fn emphasis(puzzle: &Puzzle) -> f32 {
    super::canvas::emphasis(post(puzzle.rows(), puzzle.cols()))
}

/// The size of a board's picture that is at least so wide, and has so many lines of text below it.
pub fn size(puzzle: &Puzzle, least_width: f32, captions: usize) -> Point {
    let (right, bottom) = post(puzzle.rows(), puzzle.cols());
    let emphasis = emphasis(puzzle);
    let width = (right + MARGIN * emphasis).max(least_width * emphasis);
    (width, bottom + (captions + 1) as f32 * LINE * emphasis)
}

/// The empty board, with its numbers and its captions.
pub fn draw_grid(canvas: &mut Canvas, puzzle: &Puzzle, captions: &[String]) {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let across = (1..rows).map(|row| [post(row, 0), post(row, cols)]);
    let down = (1..cols).map(|col| [post(0, col), post(rows, col)]);
    canvas.lines(across.chain(down), Pen::solid("#dddddd", 1.0), NO_FILL);
    for row in 1..=rows {
        canvas.label((MARGIN / 2.0, centre(Cell::new(row, 1)).1), row, 11.0, FAINT);
    }
    for col in 1..=cols {
        canvas.label((centre(Cell::new(1, col)).0, MARGIN / 2.0), col, 11.0, FAINT);
    }
    let emphasis = emphasis(puzzle);
    for (line, caption) in (1u16..).zip(captions) {
        let y = post(rows, cols).1 + f32::from(line) * LINE * emphasis;
        canvas.text((MARGIN, y), caption, Font::plain(13.0 * emphasis, Align::Start));
    }
}

pub fn draw_tile(canvas: &mut Canvas, tile: &Tile) {
    draw_grid(canvas, &tile.board, &[format!("Tile {} ({})", tile.digit, tile.name)]);
    tile.targets.iter().for_each(|target| draw_target(canvas, target));
    draw_walls(canvas, &tile.board);
}

/// The corner below a row and to the right of a column.
fn post(row: u32, col: u32) -> Point {
    (MARGIN + col as f32 * CELL, MARGIN + row as f32 * CELL)
}

pub fn draw_target(canvas: &mut Canvas, target: &Target) {
    let ((x, y), colour) = (centre(target.cell), target.robot.map_or(INK, colour));
    let at = |turns: f32, radius: f32| {
        (x + radius * (turns * TAU).sin(), y - radius * (turns * TAU).cos())
    };
    let polygon = |sides: u8, radius, first: f32| {
        (0..=sides)
            .map(move |corner| at(first + f32::from(corner) / f32::from(sides), radius))
            .collect()
    };
    let outline: Vec<_> = match target.shape {
        Shape::Circle => polygon(32, 12.0, 0.0),
        Shape::Triangle => polygon(3, 15.0, 0.0),
        Shape::Square => polygon(4, 15.0, 0.125),
        Shape::Hexagon => polygon(6, 13.0, 0.0),
        Shape::Moon | Shape::Sun | Shape::Star | Shape::Saturn | Shape::Other => {
            polygon(4, 15.0, 0.0)
        }
        Shape::Vortex => (0..60u8).map(f32::from).map(|step| at(step / 20.0, step / 4.5)).collect(),
    };
    canvas.lines([outline], Pen::solid(colour, 1.5), NO_FILL);
    target.robot.inspect(|name| canvas.label((x, y), name.to_ascii_lowercase(), 11.0, colour));
}

pub fn draw_walls(canvas: &mut Canvas, puzzle: &Puzzle) {
    let is_solid =
        |&cell: &Cell| Direction::ALL.into_iter().all(|side| puzzle.has_wall(cell, side));
    let solids =
        puzzle.board.cells().filter(is_solid).map(|cell| corners(centre(cell), CELL / 2.0));
    canvas.lines(solids, Pen::solid(INK, 0.0), "#555555");
    for (&cell, barrier) in &puzzle.board.barriers {
        let [a, b, c, d, _] = corners(centre(cell), 16.0);
        let (ends, free) = if barrier.lean == Lean::Slash { ([b, d], a) } else { ([a, c], b) };
        canvas.lines([ends], Pen::solid(colour(barrier.robot), 6.0), NO_FILL);
        canvas.label((free.0, free.1 + 3.0), barrier.robot, 12.0, colour(barrier.robot));
    }
    let border = [[post(0, 0), post(0, puzzle.cols())], [post(0, 0), post(puzzle.rows(), 0)]];
    let walls = puzzle.board.cells().flat_map(|cell| {
        let [_, north_east, south_east, south_west, _] = corners(centre(cell), CELL / 2.0);
        let east = puzzle.has_wall(cell, East).then_some([north_east, south_east]);
        east.into_iter().chain(puzzle.has_wall(cell, South).then_some([south_west, south_east]))
    });
    canvas.lines(walls.chain(border), Pen::solid(INK, 4.5), NO_FILL);
}

/// A goal's letter sits on the corner of its cell, where no robot or arrow covers it.
pub fn draw_goals(canvas: &mut Canvas, puzzle: &Puzzle) {
    let unit = emphasis(puzzle);
    for goal in puzzle.goals() {
        let (x, y) = centre(goal.cell);
        let colour = goal.robot.map_or(INK, colour);
        let pen = Pen::dashed(colour, 2.5 * unit, [6.0 * unit, 3.0 * unit]);
        canvas.square((x, y), 18.0 * unit, pen, NO_FILL);
        let corner = (x - 17.0 * unit, y - 17.0 * unit);
        canvas.square(corner, 7.0 * unit, Pen::solid(PAPER, unit), colour);
        canvas.label((corner.0, corner.1 - 0.5 * unit), goal_symbol(goal), 12.0 * unit, PAPER);
    }
}

pub fn draw_robot(canvas: &mut Canvas, robot: &Robot, emphasis: f32) {
    let at = centre(robot.cell);
    canvas.circle(at, 13.0 * emphasis, Pen::solid(INK, 1.5 * emphasis), colour(robot.name));
    canvas.label(at, robot.name, 16.0 * emphasis, PAPER);
}
