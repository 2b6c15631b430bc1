//! A puzzle as a picture: with its numbered moves, with the moves played, or with its maps.

use std::io::{self, Write};

use super::arrows::{draw_arrow, draw_numbers, tracks};
use super::board::{self, CELL, MARGIN, centre, colour};
use super::canvas::{Canvas, INK, PAPER, Pen, Point, sheet_size};
use super::image::Image;
use crate::Limits;
use crate::answer::PuzzleResponse;
use crate::render::listing::shown_moves;
use crate::robots::{Cell, Move, Outcome, Puzzle, Reach, ReachMap, Replay, Robot};
use crate::units;

const LEAST_WIDTH: f32 = 430.0;
const MAX_MOVES: usize = 1000;
/// In seconds: the pause at the start and at the end, each move, and the slide within it.
const TIMES: [f32; 3] = [1.5, 0.8, 0.55];

/// A puzzle, with the moves or the maps of a response if there is one.
#[derive(Clone, Copy, Debug)]
pub struct PuzzlePicture<'a> {
    /// The position.
    pub puzzle: &'a Puzzle,
    /// What was found.
    pub response: Option<&'a PuzzleResponse>,
    /// Draw only this many moves.
    pub hint: Option<usize>,
    /// In an SVG, let the robots make the moves, over and over. It needs no script.
    pub is_animated: bool,
}

impl PuzzlePicture<'_> {
    /// Draws it. See [`Image::check_puzzle`] for the limit on its size.
    /// A PNG gets fewer pixels if memory is short. If a limit is reached even
    /// so, the error holds its [`Stop`](crate::Stop).
    pub fn write(&self, image: Image, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
        const COLUMNS: usize = 2;
        let puzzle = self.response.map_or(self.puzzle, |it| it.position_of(self.puzzle));
        let picture = PuzzlePicture { puzzle, ..*self };
        let maps = self.response.map_or(&[][..], |response| &response.maps);
        if maps.is_empty() {
            return picture.write_moves(image, limits, out);
        }
        let part = board::size(self.puzzle, LEAST_WIDTH, 1);
        Canvas::paint(sheet_size(maps.len(), COLUMNS, part), image, limits, out, &|canvas| {
            for (index, (robot, map)) in maps.iter().enumerate() {
                canvas.go_to_part(index, COLUMNS, part);
                picture.draw_map(canvas, *robot, map);
            }
        })
    }

    fn write_moves(&self, image: Image, limits: &Limits, out: &mut dyn Write) -> io::Result<()> {
        let hardest = self.response.and_then(|it| it.hardest.as_ref()?.starts.first());
        let puzzle = hardest.unwrap_or(self.puzzle);
        let outcome = self.response.and_then(|it| it.outcome.as_ref());
        let moves = shown_moves(outcome, self.hint);
        if moves.len() > MAX_MOVES {
            let too_many =
                format!("{} moves are too many to draw: the limit is {MAX_MOVES}", moves.len());
            return Err(io::Error::other(too_many));
        }
        let mut game = Replay::new(puzzle, false).map_err(io::Error::other)?;
        let courses: Vec<_> = moves.iter().map_while(|&step| game.play(step).ok()).collect();
        let tracks = tracks(&courses);
        let emphasis = board::emphasis(puzzle);
        let width = (puzzle.cols() as f32 * CELL / emphasis).max(LEAST_WIDTH - 2.0 * MARGIN);
        let captions = captions(outcome, moves, (width / 62.0) as usize);
        let size = board::size(puzzle, LEAST_WIDTH, captions.len());
        Canvas::paint(size, image, limits, out, &|canvas| {
            board::draw_grid(canvas, puzzle, &captions);
            puzzle.targets().iter().for_each(|target| board::draw_target(canvas, target));
            board::draw_walls(canvas, puzzle);
            for (step, track) in moves.iter().zip(&tracks) {
                draw_arrow(canvas, track, colour(step.robot), emphasis);
            }
            draw_numbers(canvas, puzzle, moves, &tracks);
            board::draw_goals(canvas, puzzle);
            for robot in puzzle.robots() {
                let draw = |canvas: &mut Canvas| board::draw_robot(canvas, robot, emphasis);
                if self.is_animated && moves.iter().any(|step| step.robot == robot.name) {
                    canvas.moving(&timeline(robot, moves, &courses), draw);
                } else {
                    draw(canvas);
                }
            }
        })
    }

    fn draw_map(&self, canvas: &mut Canvas, robot: Option<char>, map: &ReachMap) {
        const SHADES: [&str; 6] =
            ["#8fc7f2", "#a9d4f5", "#c0dff8", "#d3e9fa", "#e3f1fc", "#f0f7fd"];
        let who = robot.map_or("any robot".into(), |name| format!("robot {name}"));
        let caption = format!("The fewest moves after which {who} rests on a cell.");
        board::draw_grid(canvas, self.puzzle, &[caption]);
        let most_moves = map.most_moves() as usize;
        for (cell, reach) in self.puzzle.board.cells().zip(map.rows().flatten()) {
            match *reach {
                Reach::Moves(moves) => {
                    let shade = SHADES[moves as usize * SHADES.len() / (most_moves + 1)];
                    canvas.square(centre(cell), CELL / 2.0 - 0.5, Pen::solid(shade, 0.0), shade);
                    canvas.label(centre(cell), moves, 16.0, INK);
                }
                Reach::Open => canvas.label(centre(cell), '?', 16.0, INK),
                Reach::Never => {}
            }
        }
        board::draw_walls(canvas, self.puzzle);
        board::draw_goals(canvas, self.puzzle);
        // Small and in the corner, so that the cell's number shows.
        for robot in self.puzzle.robots() {
            let at = (centre(robot.cell).0 + 13.0, centre(robot.cell).1 + 13.0);
            canvas.circle(at, 7.5, Pen::solid(INK, 1.0), colour(robot.name));
            canvas.label(at, robot.name, 10.0, PAPER);
        }
    }
}

/// When a robot is how far from its start.
fn timeline(robot: &Robot, moves: &[Move], courses: &[Vec<Cell>]) -> Vec<(f32, Point)> {
    let ([pause, each, slide], start) = (TIMES, centre(robot.cell));
    let mut stops = vec![(0.0, (0.0, 0.0))];
    for (number, (_, course)) in
        moves.iter().zip(courses).enumerate().filter(|(_, it)| it.0.robot == robot.name)
    {
        stops.extend(course.iter().enumerate().map(|(leg, &cell)| {
            let time =
                pause + each * number as f32 + slide * leg as f32 / (course.len() - 1) as f32;
            (time, (centre(cell).0 - start.0, centre(cell).1 - start.1))
        }));
    }
    stops.push((2.0 * pause + each * moves.len() as f32, stops[stops.len() - 1].1));
    stops
}

fn captions(outcome: Option<&Outcome>, moves: &[Move], moves_per_line: usize) -> Vec<String> {
    let verdict = match outcome {
        Some(Outcome::Solved { solution, .. }) => {
            format!("A shortest solution has {}.", units::moves(solution.moves().len() as u64))
        }
        Some(Outcome::GaveUp { lower_bound, .. }) => {
            format!("Not proven shortest: at least {}.", units::moves(*lower_bound))
        }
        Some(Outcome::OverMaxMoves) => "No solution within the cap.".into(),
        Some(Outcome::Unsolvable) => "No solution.".into(),
        None => String::new(),
    };
    let numbered: Vec<_> =
        (1..).zip(moves).map(|(number, step)| format!("{number}:\u{a0}{step}")).collect();
    let lines = numbered.chunks(moves_per_line).map(|line| line.join(",\u{a0} "));
    ["Discs are robots, and dashed squares their goals.".into(), verdict]
        .into_iter()
        .chain(lines)
        .collect()
}
