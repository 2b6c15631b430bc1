//! Draws random mazes in each format of text, with margins, titles, marks and legends, and reads them back.

use ricochet::maze::Maze;
use ricochet::{Direction, Input, Limits};

use crate::sample::{Sample, Tile};

impl Sample {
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
        let walls = |maze: &Maze| {
            let cells = 0..maze.rows() * maze.cols();
            (
                maze.cols(),
                Vec::from_iter(cells.map(|it| Direction::ALL.map(|side| maze.wall(it, side)))),
            )
        };
        assert_eq!(walls(&maze), walls(&self.maze), "{shown}");
        check_ends(&maze, self.ends, &shown);
    }

    /// The lines as a person might save them.
    fn saved(&mut self, lines: impl Iterator<Item = String>) -> Vec<u8> {
        let (margin, end) = (self.dice.pick(&["", " ", "    "]), self.dice.pick(&["\n", "\r\n"]));
        let title = self.dice.pick(&["", "My first maze\n", "\n"]);
        lines.fold(title.to_owned(), |text, line| text + margin + line.trim_end() + end).into()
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
        ("#0AB", ""),
        ("█ SG", ""),
        ("#-SE", "open=-"),
        ("%.PG", "solid=%,start=P"),
        ("10SE", ""),
        ("01SE", "solid=0"),
        ("01SG", "open=1"),
    ];
    for mut sample in Sample::each(1, 300) {
        let (symbols, legend) = sample.dice.pick(&styles);
        let (symbols, gap) = (Vec::from_iter(symbols.chars()), sample.dice.pick(&["", " ", ","]));
        let line = |row: Vec<Tile>| {
            Vec::from_iter(row.iter().map(|&tile| symbols[tile as usize].to_string())).join(gap)
        };
        let mut file = sample.saved(sample.tiles().into_iter().map(line));
        file.extend(sample.dice.pick(&["", "\nThe easy one, for the first lesson\n"]).bytes());
        sample.check_tiles(&file, legend);
    }
}

#[test]
fn drawings_with_posts_read_back() {
    for mut sample in Sample::each(2, 300) {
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
    for mut sample in Sample::each(3, 300).filter(|sample| !sample.has_marks) {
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
fn drawings_without_posts_read_back() {
    const JOINTS: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
    for mut sample in Sample::each(4, 300) {
        let (tiles, has_boxes) = (sample.tiles(), sample.dice.one_in(2));
        let width = sample.dice.pick(&[1, 2, 3]);
        let is_wall = |row: usize, col: usize| {
            usize::from(tiles.get(row).and_then(|it| it.get(col)) == Some(&Tile::Solid))
        };
        let joint = |row: usize, col: usize| {
            let upright = is_wall(row.wrapping_sub(1), col) + 2 * is_wall(row + 1, col);
            let level = is_wall(row, col.wrapping_sub(1)) + 2 * is_wall(row, col + 1);
            JOINTS.chars().nth(if has_boxes { upright + 4 * level } else { 0 }).unwrap()
        };
        let [lying, standing] = if has_boxes { ["─", "│"] } else { ["-", "|"] };
        let text = |row: usize, col: usize| match (row % 2, col % 2, tiles[row][col]) {
            (0, 0, _) => joint(row, col).to_string(),
            (0, _, Tile::Solid) => lying.repeat(width),
            (_, 0, tile) => (if tile == Tile::Solid { standing } else { " " }).to_owned(),
            (.., tile) => format!("{:width$}", ["", "", "S", "E"][tile as usize]),
        };
        let line = |row: usize| (0..tiles[0].len()).map(|col| text(row, col)).collect();
        let file = sample.saved((0..tiles.len()).map(line));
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
