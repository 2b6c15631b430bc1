//! A puzzle and its numbered moves as SVG.
//!
//! Colour only repeats what letters and numbers say. Moves that share a stretch of a row or a
//! column run side by side, each in its own offset.

use std::io::{self, Write};

use crate::Direction::{East, South};
use crate::robots::{Cell, Lean, Move, Outcome, Puzzle, Replay};

use super::Image;
use super::canvas::{Canvas, INK, PAPER, Pen, Point, corners};
use crate::answer::PuzzleResponse;
use crate::render::listing::shown_moves;
use crate::{Error, Fault};

const CELL: f32 = 44.0;
const MARGIN: f32 = 32.0;
const LINE: f32 = 20.0;
const LEAST_WIDTH: f32 = 430.0;
/// How far from the middle of a row or column each offset runs.
const OFFSETS: [f32; 7] = [0.0, 11.0, -11.0, 5.5, -5.5, 16.5, -16.5];
const MAX_MOVES: usize = 1000;

/// A puzzle, with the moves of a response if there is one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PuzzlePicture<'a> {
    /// The position.
    pub puzzle: &'a Puzzle,
    /// What was found.
    pub response: Option<&'a PuzzleResponse>,
    /// Draw only this many moves.
    pub hint: Option<usize>,
}

impl<'a> PuzzlePicture<'a> {
    /// The position alone.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, response: None, hint: None }
    }

    /// Draws it. See [`Image::check_puzzle`] for the limit on its size.
    pub fn write(&self, _image: Image, out: &mut dyn Write) -> io::Result<()> {
        let outcome = self.response.and_then(|response| response.outcome.as_ref());
        draw(self.puzzle, outcome, shown_moves(outcome, self.hint))
            .map_err(io::Error::other)?
            .write(out)
    }
}

fn draw(puzzle: &Puzzle, outcome: Option<&Outcome>, moves: &[Move]) -> Result<Canvas, Error> {
    if moves.len() > MAX_MOVES {
        return Err(Fault::new(format!(
            "{} moves are too many to draw: the limit is {MAX_MOVES}",
            moves.len()
        ))
        .into());
    }
    let mut game = Replay::new(puzzle, false)?;
    let courses: Vec<_> = moves.iter().map_while(|&step| game.play(step).ok()).collect();
    let width = (2.0 * MARGIN + puzzle.cols() as f32 * CELL).max(LEAST_WIDTH);
    let captions = captions(outcome, moves, ((width - 2.0 * MARGIN) / 62.0) as usize);
    let bottom = MARGIN + puzzle.rows() as f32 * CELL;
    let mut canvas = Canvas::new(width, bottom + (captions.len() + 1) as f32 * LINE);
    draw_board(&mut canvas, puzzle);
    let tracks = tracks(&courses);
    for (step, track) in moves.iter().zip(&tracks) {
        draw_arrow(&mut canvas, track, colour(step.robot));
    }
    for robot in puzzle.robots() {
        canvas.circle(centre(robot.cell), 13.0, Pen::solid(INK, 1.5), colour(robot.name));
        canvas.label(centre(robot.cell), robot.name, 16.0, PAPER);
    }
    draw_numbers(&mut canvas, puzzle, moves, &tracks);
    for (line, caption) in (1u16..).zip(captions) {
        canvas.caption((MARGIN, bottom + f32::from(line) * LINE), caption);
    }
    Ok(canvas)
}

fn captions(outcome: Option<&Outcome>, moves: &[Move], moves_per_line: usize) -> Vec<String> {
    let verdict = match outcome {
        Some(Outcome::Solved { solution, .. }) => {
            format!("A shortest solution has {} moves.", solution.moves().len())
        }
        Some(Outcome::GaveUp { lower_bound, .. }) => {
            format!("Not proven shortest: at least {lower_bound} moves.")
        }
        Some(Outcome::OverMaxMoves) => "No solution within the cap.".into(),
        _ => "No solution.".into(),
    };
    let numbered: Vec<_> =
        (1..).zip(moves).map(|(number, step)| format!("{number}:\u{a0}{step}")).collect();
    let lines = numbered.chunks(moves_per_line).map(|line| line.join(",\u{a0} "));
    ["Discs are robots, and dashed squares their goals.".into(), verdict]
        .into_iter()
        .chain(lines)
        .collect()
}

fn centre(cell: Cell) -> Point {
    (MARGIN + (cell.col as f32 - 0.5) * CELL, MARGIN + (cell.row as f32 - 0.5) * CELL)
}

fn colour(robot: char) -> &'static str {
    const COLOURS: [&str; 8] =
        ["#c62828", "#1565c0", "#2e7d32", "#b07d00", "#6a1b9a", "#00838f", "#ad1457", "#616161"];
    let printed =
        [('R', 0), ('B', 1), ('G', 2), ('Y', 3), ('S', 7)].into_iter().find(|it| it.0 == robot);
    COLOURS[printed.map_or((robot as usize - 'A' as usize) % COLOURS.len(), |it| it.1)]
}

fn draw_board(canvas: &mut Canvas, puzzle: &Puzzle) {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let at = |row: u32, col: u32| (MARGIN + col as f32 * CELL, MARGIN + row as f32 * CELL);
    let grid = (1..rows)
        .map(|row| [at(row, 0), at(row, cols)])
        .chain((1..cols).map(|col| [at(0, col), at(rows, col)]));
    canvas.lines(grid, Pen::solid("#dddddd", 1.0), "none");
    (1..=rows).for_each(|row| {
        canvas.label((MARGIN / 2.0, centre(Cell::new(row, 1)).1), row, 11.0, "#777777")
    });
    (1..=cols).for_each(|col| {
        canvas.label((centre(Cell::new(1, col)).0, MARGIN / 2.0), col, 11.0, "#777777")
    });
    for goal in puzzle.goals() {
        let ((x, y), colour) = (centre(goal.cell), goal.robot.map_or(INK, colour));
        canvas.square((x, y), 18.0, Pen { colour, width: 2.5, dashes: "6 3" }, "#f1f1f1");
        canvas.label(
            (x - 10.0, y - 10.0),
            goal.robot.map_or('?', |name| name.to_ascii_lowercase()),
            14.0,
            colour,
        );
    }
    let mut walls = vec![[at(0, 0), at(0, cols)], [at(0, 0), at(rows, 0)]];
    for cell in (1..=rows).flat_map(|row| (1..=cols).map(move |col| Cell::new(row, col))) {
        let [_, north_east, south_east, south_west, _] = corners(centre(cell), CELL / 2.0);
        walls.extend(puzzle.has_wall(cell, East).then_some([north_east, south_east]));
        walls.extend(puzzle.has_wall(cell, South).then_some([south_west, south_east]));
        if let Some(barrier) = puzzle.barrier(cell) {
            let [a, b, c, d, _] = corners(centre(cell), 16.0);
            let (ends, free) = if barrier.lean == Lean::Slash { ([b, d], a) } else { ([a, c], b) };
            canvas.lines([ends], Pen::solid(colour(barrier.robot), 6.0), "none");
            canvas.label((free.0, free.1 + 3.0), barrier.robot, 12.0, colour(barrier.robot));
        }
    }
    canvas.lines(walls, Pen::solid(INK, 4.5), "none");
}

/// Each course as points, in the first offset in which it overlaps no earlier one.
fn tracks(courses: &[Vec<Cell>]) -> Vec<Vec<Point>> {
    let overlap = |a: &[Cell], b: &[Cell]| {
        let shared = |along: fn(&Cell) -> u32| {
            let [a, b] = [a, b]
                .map(|it| (along(&it[0]).min(along(&it[1])), along(&it[0]).max(along(&it[1]))));
            i64::from(a.1.min(b.1)) - i64::from(a.0.max(b.0))
        };
        let (rows, cols) = (shared(|cell| cell.row), shared(|cell| cell.col));
        rows >= 0 && cols >= 0 && rows + cols > 0
    };
    let mut offsets: Vec<usize> = Vec::new();
    for course in courses {
        let meets =
            |other: &Vec<Cell>| course.windows(2).any(|a| other.windows(2).any(|b| overlap(a, b)));
        let taken: Vec<_> = courses
            .iter()
            .zip(&offsets)
            .filter(|(other, _)| meets(other))
            .map(|(_, &offset)| offset)
            .collect();
        offsets.push(
            (0..OFFSETS.len())
                .find(|offset| !taken.contains(offset))
                .unwrap_or(taken.len() % OFFSETS.len()),
        );
    }
    let shifted = |(course, &offset): (&Vec<Cell>, &usize)| {
        let runs_along = |same: fn(&[Cell]) -> bool| {
            if course.windows(2).any(same) { OFFSETS[offset] } else { 0.0 }
        };
        let (dx, dy) =
            (runs_along(|it| it[0].col == it[1].col), runs_along(|it| it[0].row == it[1].row));
        course.iter().map(|&cell| centre(cell)).map(|(x, y)| (x + dx, y + dy)).collect()
    };
    courses.iter().zip(&offsets).map(shifted).collect()
}

/// The point `distance` along the way from one point to another, and `aside` of it.
fn along(from: Point, to: Point, distance: f32, aside: f32) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    (from.0 + dx * distance - dy * aside, from.1 + dy * distance + dx * aside)
}

fn draw_arrow(canvas: &mut Canvas, track: &[Point], colour: &'static str) {
    let [.., before, tip] = *track else { return };
    let shaft = track[..track.len() - 1].iter().copied().chain([along(tip, before, 9.0, 0.0)]);
    canvas.lines([shaft], Pen::solid(colour, 2.5), "none");
    canvas.lines(
        [[tip, along(tip, before, 11.0, 5.0), along(tip, before, 11.0, -5.0), tip]],
        Pen::solid(colour, 1.0),
        colour,
    );
}

/// Each number goes on its move's first stretch, at the first spot that is clear of the others.
fn draw_numbers(canvas: &mut Canvas, puzzle: &Puzzle, moves: &[Move], tracks: &[Vec<Point>]) {
    let mut taken: Vec<Point> = puzzle.robots().iter().map(|robot| centre(robot.cell)).collect();
    for (number, (step, track)) in (1..).zip(moves.iter().zip(tracks)) {
        let length = (track[1].0 - track[0].0).hypot(track[1].1 - track[0].1);
        let distances =
            (1u16..).map(|half| f32::from(half) * CELL / 2.0).take_while(|&it| it < length);
        let mut spots = distances.map(|distance| along(track[0], track[1], distance, 0.0));
        let is_clear =
            |spot: &Point| taken.iter().all(|it| (it.0 - spot.0).hypot(it.1 - spot.1) > 17.0);
        let spot =
            spots.find(is_clear).unwrap_or_else(|| along(track[0], track[1], CELL / 2.0, 9.0));
        canvas.circle(spot, 8.5, Pen::solid(colour(step.robot), 1.5), PAPER);
        canvas.label(spot, number, if number < 100 { 10.5 } else { 7.5 }, INK);
        taken.push(spot);
    }
}
