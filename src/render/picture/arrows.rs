//! A solution's moves as numbered arrows.
//!
//! Moves that share a stretch of a row or a column run side by side, each in its own offset.

use super::board::{CELL, centre, colour, emphasis};
use super::canvas::{Canvas, INK, NO_FILL, PAPER, Pen, Point};
use crate::robots::{Cell, Move, Puzzle};

/// How far from the middle of a row or column each offset runs.
const OFFSETS: [f32; 7] = [0.0, 11.0, -11.0, 5.5, -5.5, 16.5, -16.5];

/// Each course as points, in the first offset in which it overlaps no earlier one.
pub fn tracks(courses: &[Vec<Cell>]) -> Vec<Vec<Point>> {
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
    let length = self::distance(from, to);
    let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    (from.0 + dx * distance - dy * aside, from.1 + dy * distance + dx * aside)
}

pub fn draw_arrow(canvas: &mut Canvas, track: &[Point], colour: &'static str, emphasis: f32) {
    let [.., before, end] = *track else { return };
    // It stops short of the middle, which may hold a robot or a target, or another arrow's head.
    let tip = along(end, before, 9.0, 0.0);
    // An enlarged head must still fit on its move.
    let head = emphasis.min(distance(tip, before) / 11.0).max(1.0);
    let neck = along(tip, before, 9.0 * head, 0.0);
    let shaft = track[..track.len() - 1].iter().copied().chain([neck]);
    canvas.lines([shaft], Pen::solid(colour, 2.5 * emphasis), NO_FILL);
    let barb = |side: f32| along(tip, before, 11.0 * head, side * head);
    canvas.lines([[tip, barb(5.0), barb(-5.0), tip]], Pen::solid(colour, 1.0), colour);
}

/// Each number goes on its move's first stretch, at the first spot that is clear of the others.
pub fn draw_numbers(canvas: &mut Canvas, puzzle: &Puzzle, moves: &[Move], tracks: &[Vec<Point>]) {
    // Numbers that grew as much as the arrows would hide a large board's short moves.
    let unit = (emphasis(puzzle) * 0.7).max(1.0);
    let mut taken: Vec<Point> = puzzle.robots().iter().map(|robot| centre(robot.cell)).collect();
    taken.extend(
        tracks.iter().map(|track| along(track[track.len() - 1], track[track.len() - 2], 14.0, 0.0)),
    );
    for (number, (step, track)) in (1..).zip(moves.iter().zip(tracks)) {
        let length = distance(track[0], track[1]);
        let distances =
            (1u16..).map(|half| f32::from(half) * CELL / 2.0).take_while(|&it| it < length);
        let mut spots = distances.map(|distance| along(track[0], track[1], distance, 0.0));
        let is_clear = |&spot: &Point| taken.iter().all(|&it| distance(it, spot) > 17.0 * unit);
        let beside = || along(track[0], track[1], CELL / 2.0, 9.0 * unit);
        let spot = spots.find(is_clear).unwrap_or_else(beside);
        canvas.circle(spot, 8.5 * unit, Pen::solid(colour(step.robot), 1.5 * unit), PAPER);
        canvas.label(spot, number, if number < 100 { 10.5 } else { 7.5 } * unit, INK);
        taken.push(spot);
    }
}

fn distance(from: Point, to: Point) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}
