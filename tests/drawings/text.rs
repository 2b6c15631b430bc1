//! Draws random mazes in each format, with margins, scales, marks and legends, and reads them back.

use crate::dice::{Dice, cases};
use crate::maze::{Maze, MazeRecipe, Wall};
use crate::{Direction, Input, Limits};

/// A random maze with plain walls, and how it is entered and left.
struct Sample {
    maze: Maze,
    /// The first is in the top row, and the second in the bottom row.
    ends: [u32; 2],
    /// Otherwise the border has a gap at each end.
    has_marks: bool,
    dice: Dice,
}

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Solid,
    Open,
    Start,
    Goal,
}

impl Sample {
    fn each(seed: u64) -> impl Iterator<Item = Self> {
        cases(300).map(move |draw| {
            let mut dice = Dice::new(seed, draw);
            let [rows, cols] = [(); 2].map(|()| 3 + dice.below(8) as u32);
            let recipe = MazeRecipe::new(rows, cols).shares(1.0, 0.0, 0.0).connected(true);
            let maze = recipe.extra_openings(dice.pick(&[0.0, 0.2])).maze(seed, draw).unwrap();
            let ends = [0, rows - 1].map(|row| row * cols + dice.below(cols as usize) as u32);
            Self { maze, ends, has_marks: dice.below(2) == 0, dice }
        })
    }

    /// The maze with a tile for each cell, wall and post.
    fn tiles(&self) -> Vec<Vec<Tile>> {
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

    /// Reads a drawing that has a cell for each tile.
    fn check_tiles(&self, file: &[u8], legend: &str) {
        let (maze, tiles) = (read(file, legend), self.tiles());
        let (shown, flat) = (String::from_utf8_lossy(file), tiles.concat());
        assert_eq!(
            [maze.rows(), maze.cols()],
            [tiles.len() as u32, tiles[0].len() as u32],
            "{shown}"
        );
        assert!(
            (0..).zip(&flat).all(|(cell, &it)| maze.is_solid(cell) == (it == Tile::Solid)),
            "{shown}"
        );
        let ends = match self.has_marks {
            true => [Tile::Start, Tile::Goal].map(|end| flat.iter().position(|&it| it == end)),
            false => [
                flat.iter().position(|&it| it == Tile::Open),
                flat.iter().rposition(|&it| it == Tile::Open),
            ],
        };
        check_ends(&maze, ends.map(|end| end.unwrap() as u32), &shown);
    }

    /// Reads a drawing that has walls between its cells.
    fn check_walls(&self, file: &[u8]) {
        let (maze, shown) = (read(file, ""), String::from_utf8_lossy(file));
        assert_eq!((maze.cols(), &maze.sides), (self.maze.cols(), &self.maze.sides), "{shown}");
        check_ends(&maze, self.ends, &shown);
    }

    /// The lines as a person might save them.
    fn saved(&mut self, lines: impl Iterator<Item = String>) -> Vec<u8> {
        let (margin, end) = (self.dice.pick(&["", " ", "    "]), self.dice.pick(&["\n", "\r\n"]));
        let title = self.dice.pick(&["", "My first maze\n", "\n"]);
        lines.fold(title.to_owned(), |text, line| text + margin + line.trim_end() + end).into()
    }

    /// Tiles of odd and of even index have the two `widths`.
    fn picture(&mut self, widths: [usize; 2]) -> Vec<u8> {
        let [green, red, blue, white] = [[0, 255, 0], [255, 0, 0], [0, 0, 255], [255; 3]];
        let marks = self.dice.pick(&[[green, red], [red, blue], [[0, 128, 0], [230, 30, 30]]]);
        let wall = self.dice.pick(&[[0; 3], [40, 40, 60]]);
        let (tiles, margin) = (self.tiles(), self.dice.pick(&[0, 1, 5]));
        let stretched = |count: usize| -> Vec<Option<usize>> {
            let inside = (0..count).flat_map(|tile| vec![Some(tile); widths[tile % 2]]);
            vec![None; margin].into_iter().chain(inside).chain(vec![None; margin]).collect()
        };
        let (rows, cols) = (stretched(tiles.len()), stretched(tiles[0].len()));
        let colour = |row: Option<usize>, col: Option<usize>| match row.zip(col) {
            Some((row, col)) => [wall, white, marks[0], marks[1]][tiles[row][col] as usize],
            None => white,
        };
        let pixels =
            rows.iter().flat_map(|&row| cols.iter().flat_map(move |&col| colour(row, col)));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, cols.len() as u32, rows.len() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::NoCompression);
        encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<u8>>()).unwrap();
        file
    }
}

fn read(file: &[u8], legend: &str) -> Maze {
    let input = Input::open_with_legend(file, legend.parse().unwrap_or_default());
    let maze = input.and_then(|input| input.maze(&Limits::new().threads(1)));
    maze.unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file)))
}

fn check_ends(maze: &Maze, [start, end]: [u32; 2], shown: &str) {
    assert_eq!((maze.start_mark(), maze.end_marks()), (Some(start), &[end][..]), "{shown}");
}

#[test]
fn blocks_and_matrices_read_back() {
    let styles = [
        ("# SE", ""),
        ("#.AB", ""),
        ("█ SG", ""),
        ("#-SE", "open=-"),
        ("%.PG", "solid=%,start=P"),
        ("10SE", ""),
        ("01SE", "solid=0"),
        ("01SG", "open=1"),
    ];
    for mut sample in Sample::each(1) {
        let (symbols, legend) = sample.dice.pick(&styles);
        let (symbols, gap) = (Vec::from_iter(symbols.chars()), sample.dice.pick(&["", " ", ","]));
        let line = |row: Vec<Tile>| {
            Vec::from_iter(row.iter().map(|&tile| symbols[tile as usize].to_string())).join(gap)
        };
        let file = sample.saved(sample.tiles().into_iter().map(line));
        sample.check_tiles(&file, legend);
    }
}

#[test]
fn drawings_with_posts_read_back() {
    for mut sample in Sample::each(2) {
        let (post, width) = (sample.dice.pick(&["+", "o"]), sample.dice.pick(&[1, 2, 3]));
        let text = |row: usize, (col, tile): (usize, Tile)| match (row % 2, col % 2, tile) {
            (0, 0, _) => post.to_owned(),
            (0, _, Tile::Solid) => "-".repeat(width),
            (_, 0, _) => (if tile == Tile::Solid { "|" } else { " " }).to_owned(),
            _ => format!("{:width$}", ["", "", "S", "E"][tile as usize]),
        };
        let line = |(row, tiles): (usize, Vec<Tile>)| {
            tiles.into_iter().enumerate().map(|it| text(row, it)).collect()
        };
        let file = sample.saved(sample.tiles().into_iter().enumerate().map(line));
        sample.check_walls(&file);
    }
}

#[test]
fn drawings_of_underscores_read_back() {
    for mut sample in Sample::each(3).filter(|sample| !sample.has_marks) {
        let (tiles, between) = (sample.tiles(), sample.dice.pick(&[' ', '_']));
        let symbol = |row: usize, col: usize| match col % 2 {
            0 if row > 0 && tiles[row - 1][col] == Tile::Solid => '|',
            0 => between,
            _ => {
                if tiles[row][col] == Tile::Solid {
                    '_'
                } else {
                    ' '
                }
            }
        };
        let line = |row: usize| (0..tiles[0].len()).map(|col| symbol(row, col)).collect();
        let file = sample.saved((0..tiles.len()).step_by(2).map(line));
        sample.check_walls(&file);
    }
}

#[test]
fn pictures_of_squares_and_of_thin_walls_read_back() {
    for mut sample in Sample::each(4) {
        let side = sample.dice.pick(&[1, 2, 7]);
        let file = sample.picture([side; 2]);
        sample.check_tiles(&file, "");
        let widths = sample.dice.pick(&[[1, 3], [1, 9], [2, 14], [3, 6], [4, 11]]);
        let file = sample.picture(widths);
        sample.check_walls(&file);
    }
}

#[test]
fn a_drawing_may_be_open_for_any_length_before_its_first_wall() {
    for open in [".", " "] {
        let row = open.repeat(600) + "\n";
        let maze = read((row.repeat(599) + &open.repeat(599) + "#\n").as_bytes(), "");
        assert_eq!((maze.rows(), maze.cols(), maze.is_solid(600 * 600 - 1)), (600, 600, true));
    }
}
