//! Random mazes, open and sealed, under every disguise and any mix of them. A sealed one is never solved,
//! and an open one gives its cost or is refused.

use std::f64::consts::TAU;

use ricochet::answer::{MazeQuestion, MazeResponse};
use ricochet::maze::{Maze, Router};
use ricochet::{Error, Input, Limits};

use crate::canvas::{BLACK, Canvas, Colour, WHITE};
use crate::sample::{Dice, Sample, Tile, cases};

const MARKS: [[Colour; 2]; 4] = [
    [[0, 255, 0, 255], [255, 0, 0, 255]],
    [[46, 125, 50, 255], [198, 40, 40, 255]],
    [[112, 173, 71, 255], [255, 0, 0, 255]],
    [[255, 0, 0, 255], [0, 0, 255, 255]],
];

pub fn solve(file: &[u8]) -> Result<(Maze, MazeResponse), Error> {
    let limits = Limits::new().threads(1).memory(64 << 20);
    let maze = Input::open(file)?.maze(&limits)?;
    let response = MazeQuestion::default().ask(&mut Router::new(&maze), &limits)?;
    Ok((maze, response))
}

/// A maze with a tile for each cell, wall and post.
struct Plan {
    tiles: Vec<Vec<Tile>>,
    ends: [[usize; 2]; 2],
    has_marks: bool,
    /// The pixels across a wall and across a cell.
    widths: [u32; 2],
}

impl Plan {
    fn new(sample: &mut Sample) -> Self {
        let (tiles, cols) = (sample.tiles(), sample.maze.cols() as usize);
        let mut ends =
            sample.ends.map(|it| [it as usize / cols * 2 + 1, it as usize % cols * 2 + 1]);
        if !sample.has_marks {
            (ends[0][0], ends[1][0]) = (0, tiles.len() - 1);
        }
        let widths = [[1, 1], [2, 2], [5, 5], [8, 8], [1, 3], [1, 9], [2, 14], [3, 6], [4, 11]];
        Self { tiles, ends, has_marks: sample.has_marks, widths: sample.dice.pick(&widths) }
    }

    /// The tiles of a shortest path, by a search of its own.
    fn path(&self) -> Option<Vec<[usize; 2]>> {
        let is_open = |[row, col]: &[usize; 2]| {
            self.tiles.get(*row).and_then(|it| it.get(*col)).is_some_and(|&it| it != Tile::Solid)
        };
        let steps = |&[row, col]: &[usize; 2]| {
            let around = [
                [row + 1, col],
                [row, col + 1],
                [row.wrapping_sub(1), col],
                [row, col.wrapping_sub(1)],
            ];
            around.into_iter().filter(is_open)
        };
        pathfinding::directed::bfs::bfs(&self.ends[0], steps, |it| *it == self.ends[1])
    }

    /// Walls up passages between cells until no path is left.
    fn seal(&mut self, dice: &mut Dice) {
        while let Some(path) = self.path() {
            let inner = path[1..path.len() - 1].iter().filter(|[row, col]| (row + col) % 2 == 1);
            let [row, col] = dice.pick(&Vec::from_iter(inner.copied()));
            self.tiles[row][col] = Tile::Solid;
        }
    }

    /// The pixels of a row or a column of tiles.
    fn span(&self, tile: usize) -> std::ops::Range<u32> {
        let from = |tile: u32| tile.div_ceil(2) * self.widths[0] + tile / 2 * self.widths[1];
        from(tile as u32)..from(tile as u32 + 1)
    }

    fn draw(&self, dice: &mut Dice) -> Canvas {
        let size = [self.tiles.len(), self.tiles[0].len()].map(|tiles| self.span(tiles).start);
        self.draw_on(Canvas::new(size, self.widths[0] < self.widths[1], dice), dice)
    }

    fn draw_on(&self, mut canvas: Canvas, dice: &mut Dice) -> Canvas {
        let [wall, cell] = self.widths;
        let has_grid_lines = wall == cell && wall >= 8 && canvas.floor == WHITE && dice.one_in(3);
        if has_grid_lines {
            canvas.fill(0..u32::MAX, 0..u32::MAX, [215, 215, 215, 255]);
        }
        for (row, tiles) in self.tiles.iter().enumerate() {
            for (col, &tile) in tiles.iter().enumerate() {
                let [rows, cols] = [row, col]
                    .map(|it| self.span(it))
                    .map(|it| it.start + u32::from(has_grid_lines)..it.end);
                canvas.fill(
                    rows,
                    cols,
                    if tile == Tile::Solid { canvas.wall } else { canvas.floor },
                );
            }
        }
        let marks = dice.pick(&MARKS);
        if marks[1][2] != 255 && dice.one_in(5) {
            canvas.notes.push("painted".into());
            for [row, col] in self.path().unwrap_or_default() {
                canvas.fill(self.span(row), self.span(col), [0, 0, 255, 255]);
            }
        }
        let middle = |tile| (self.span(tile).start + self.span(tile).end) / 2;
        if self.has_marks {
            let are_dots = cell >= 6 && dice.one_in(2);
            for ([row, col], colour) in self.ends.into_iter().zip(marks) {
                match are_dots {
                    true => canvas.dot([middle(row), middle(col)], cell / 3, colour),
                    false => canvas.fill(self.span(row), self.span(col), colour),
                }
            }
        } else if cell >= 5 && dice.one_in(5) {
            canvas.notes.push("marks outside".into());
            canvas.pad(2 * cell, canvas.floor);
            let rows = [cell, canvas.image.height() - cell];
            for end in 0..2 {
                canvas.dot([rows[end], middle(self.ends[end][1]) + 2 * cell], cell / 3, marks[end]);
            }
        }
        canvas
    }

    /// Checks the cost in the unit that the answer names. Returns whether that is the plan's own.
    fn check(&self, maze: &Maze, response: &MazeResponse, scale: f64) -> Result<bool, String> {
        let reading = response.answer.message.as_deref().unwrap_or_default();
        let (path, route) = match (self.path(), response.route()) {
            (None, None) => return Ok(true),
            (Some(path), Some(route)) => (path, route),
            (path, _) => return Err(format!("a path: {}, but {reading}", path.is_some())),
        };
        let (steps, found) = (path.len() - 1, route.path.len() - 1);
        let size = [maze.rows(), maze.cols()].map(|it| it as usize);
        let tiles = [self.tiles.len(), self.tiles[0].len()];
        let expected = if size == tiles && !reading.contains("in pixels") {
            steps
        } else if size == tiles.map(|it| it / 2) {
            steps / 2 - usize::from(!self.has_marks)
        } else {
            // In a finer unit a path cuts its corners.
            let unit =
                reading.split(" of ").nth(1).and_then(|it| it.split(' ').next()?.parse().ok());
            let pixels = found as f64 * unit.unwrap_or(1.0);
            let along_middles =
                steps as f64 * f64::from(self.widths[0] + self.widths[1]) / 2.0 * scale;
            let is_near =
                (0.45..1.15).contains(&(pixels / along_middles)) && !reading.contains("open cell");
            return if is_near {
                Ok(false)
            } else {
                Err(format!("{found} for {steps}: {reading}"))
            };
        };
        if found == expected {
            Ok(true)
        } else {
            Err(format!("{found}, not {expected}: {reading}"))
        }
    }
}

/// What became of many pictures.
#[derive(Default)]
struct Tally {
    all: usize,
    read: usize,
    wrong: Vec<String>,
}

impl Tally {
    fn add(
        &mut self,
        canvas: &Canvas,
        file: &[u8],
        check: impl Fn(&Maze, &MazeResponse) -> Result<bool, String>,
    ) {
        let result = solve(file).map(|(maze, response)| check(&maze, &response));
        match result {
            Ok(Ok(is_read)) => self.read += usize::from(is_read),
            Ok(Err(why)) => {
                self.wrong.push(format!("draw {}: {why}; {:?}", self.all, canvas.notes))
            }
            Err(error) => assert!(matches!(error, Error::Invalid(_)), "{error}"),
        }
        self.all += 1;
    }

    /// A reader that refuses everything is never wrong either.
    #[track_caller]
    fn finish(self, least_percent: usize) {
        assert!(self.wrong.is_empty(), "{} wrong:\n{}", self.wrong.len(), self.wrong.join("\n"));
        assert!(100 * self.read >= least_percent * self.all, "{} of {} read", self.read, self.all);
    }
}

#[test]
fn clean_pictures_are_read_in_their_own_cells() {
    let mut tally = Tally::default();
    for mut sample in Sample::each(5, 150) {
        let (plan, dice) = (Plan::new(&mut sample), &mut sample.dice);
        let mut canvas = plan.draw(dice);
        while (canvas.wall, canvas.floor) != (BLACK, WHITE) {
            canvas = plan.draw(dice);
        }
        canvas.pad(dice.pick(&[0, 1, 5]), WHITE);
        let file = canvas.save(false, dice);
        tally.add(&canvas, &file, |maze, response| plan.check(maze, response, 1.0));
    }
    tally.finish(97);
}

#[test]
fn disguised_mazes_are_read_rightly_or_refused() {
    let mut tally = Tally::default();
    for mut sample in Sample::each(6, 300) {
        let (mut plan, dice) = (Plan::new(&mut sample), &mut sample.dice);
        if dice.one_in(2) {
            plan.seal(dice);
        }
        // With few cells, thick dark walls are also thin light ones.
        if plan.tiles.len().min(plan.tiles[0].len()) > 13 && dice.one_in(4) {
            plan.widths = [6, 3];
        }
        let mut canvas = plan.draw(dice);
        canvas.surround(dice);
        let file = canvas.save(plan.widths[1] >= 5, dice);
        canvas.notes.push(format!("widths {:?}", plan.widths));
        tally.add(&canvas, &file, |maze, response| plan.check(maze, response, canvas.scale));
    }
    tally.finish(80);
}

/// With few branches from its outer wall, such a maze is an ordinary one of dark squares in a light margin.
#[test]
fn light_squares_on_a_dark_floor_are_not_taken_for_the_floor() {
    let mut tally = Tally::default();
    for mut sample in Sample::each(10, 100) {
        let (mut plan, dice) = (Plan::new(&mut sample), &mut sample.dice);
        let (rows, cols) = (plan.tiles.len(), plan.tiles[0].len());
        let across = (1..cols - 1).flat_map(|col| [[1, col], [rows - 2, col]]);
        let down = (1..rows - 1).flat_map(|row| [[row, 1], [row, cols - 2]]);
        if across.chain(down).filter(|&[row, col]| plan.tiles[row][col] == Tile::Solid).count() < 3
        {
            continue;
        }
        plan.widths = [dice.pick(&[1, 2, 5]); 2];
        let mut canvas = Canvas::new([rows, cols].map(|it| plan.span(it).start), false, dice);
        (canvas.wall, canvas.floor) = (WHITE, BLACK);
        let mut canvas = plan.draw_on(canvas, dice);
        canvas.pad(dice.pick(&[0, 3, 10]), BLACK);
        let file = canvas.save(false, dice);
        tally.add(&canvas, &file, |maze, response| plan.check(maze, response, 1.0));
    }
    tally.finish(0);
}

/// The notch is where the lower right of the maze was, so a path round by it would be a short cut.
#[test]
fn no_path_leaves_an_l_shaped_maze() {
    let mut tally = Tally::default();
    for mut sample in Sample::each(7, 250).filter(|it| it.maze.rows().min(it.maze.cols()) >= 6) {
        let (mut plan, dice) = (Plan::new(&mut sample), &mut sample.dice);
        let [top, left] = [plan.tiles.len(), plan.tiles[0].len()].map(|it| it / 4 * 2);
        if plan.ends[1][1] >= left {
            continue;
        }
        for (row, tiles) in plan.tiles.iter_mut().enumerate().skip(top) {
            tiles[left..].fill(if row == top { Tile::Solid } else { Tile::Open });
            tiles[left] = Tile::Solid;
        }
        let mut canvas = plan.draw(dice);
        canvas.surround(dice);
        let file = canvas.save(plan.widths[1] >= 5, dice);
        tally.add(&canvas, &file, |maze, response| plan.check(maze, response, canvas.scale));
    }
    tally.finish(70);
}

/// Rings, cut in half by a bar. Each has a door in either half, and the bar has one in the middle, unless it is sealed.
#[test]
fn no_path_leaves_a_round_maze() {
    let mut tally = Tally::default();
    for draw in cases(40) {
        let dice = &mut Dice::new(8, draw);
        let (rings, pitch, is_sealed) =
            (3 + dice.below(3), dice.pick(&[10.0, 15.0]), dice.one_in(2));
        let radius = rings as f64 * pitch;
        let mut canvas = Canvas::new([2 * radius as u32 + 3; 2], true, dice);
        let mut door = |half: f64| TAU * (half + 0.12 + dice.below(27) as f64 / 100.0);
        let doors: Vec<_> = (0..=rings).map(|_| [door(0.0), door(0.5)]).collect();
        for (x, y, pixel) in canvas.image.enumerate_pixels_mut() {
            let [dx, dy] = [x, y].map(|it| f64::from(it) - radius - 1.0);
            let (distance, angle) = (dx.hypot(dy), dy.atan2(dx).rem_euclid(TAU));
            let ring = (distance / pitch).round() as usize;
            let is_door = |door: &f64| (angle - door).abs() * distance < 0.4 * pitch;
            let is_ring =
                (1..=rings).contains(&ring) && (distance - ring as f64 * pitch).abs() < 1.1;
            let is_bar = dy.abs() < 1.1 && distance < radius && (is_sealed || distance > pitch);
            if is_bar || is_ring && !doors[ring].iter().any(is_door) {
                pixel.0 = canvas.wall;
            }
        }
        canvas.surround(dice);
        let file = canvas.save(true, dice);
        tally.add(&canvas, &file, |_, response| {
            let steps = response.route().map(|route| route.path.len() as f64);
            match steps {
                None if is_sealed => Ok(true),
                Some(steps) if !is_sealed && steps > 1.7 * radius * canvas.scale => Ok(true),
                _ => Err(format!("{steps:?}, sealed: {is_sealed}: {:?}", response.answer.message)),
            }
        });
    }
    tally.finish(70);
}

#[test]
fn a_crack_in_a_wall_is_no_way_through() {
    let picture = |opening: u32| {
        let mut image = image::GrayImage::from_pixel(211, 173, [255].into());
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let is_outer =
                (!(3..208).contains(&x) && !(70..95).contains(&y)) || !(3..170).contains(&y);
            let is_wall_at = |at: u32, gap: std::ops::Range<u32>| {
                (at..at + 3).contains(&(x + y / 16)) && !gap.contains(&y)
            };
            let is_inner = is_wall_at(40, 10..40)
                || is_wall_at(75, 130..160)
                || is_wall_at(112, 50..50 + opening)
                || is_wall_at(150, 20..50)
                || is_wall_at(183, 120..150);
            if is_outer || is_inner {
                pixel.0 = [0];
            }
        }
        let mut file = std::io::Cursor::new(Vec::new());
        image.write_to(&mut file, image::ImageFormat::Png).unwrap();
        solve(file.get_ref()).map(|(_, response)| response.route().is_some())
    };
    assert_eq!([0, 30].map(|opening| picture(opening).unwrap()), [false, true]);
    let refusal = picture(2).unwrap_err().to_string();
    assert!(refusal.contains("has a crack at"), "{refusal}");
}
