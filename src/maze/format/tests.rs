//! The fast reader against the plain one: the same mazes, and the same faults on the same lines.

use super::{clean, plain};
use crate::dice::{Dice, cases};
use crate::hardware::dispatch;
use crate::limits::Budget;
use crate::maze::shape::Shape;
use crate::maze::{Maze, MazeRecipe, Wall};
use crate::text::Source;
use crate::{Direction, Input, Limits, hardware};

fn damage(text: &mut Vec<u8>, from: usize, dice: &mut Dice) {
    let (at, byte) = (from + dice.below(text.len() - from), dice.pick(b"0189 \t,;\r\n#.-bNx\xe9"));
    match dice.below(3) {
        0 => text[at] = byte,
        1 => text.insert(at, byte),
        _ => _ = text.remove(at),
    }
}

#[test]
fn a_line_that_the_vector_code_accepts_means_what_the_plain_reader_says() {
    let mut accepted = 0;
    for draw in cases(20_000) {
        let mut dice = Dice::new(1, draw);
        let [rows, cols] = [(); 2].map(|()| dice.pick(&[1, 2, 7, 1000, 16_384]));
        let (shape, a) =
            (Shape::new(rows as u64, cols as u64).unwrap(), dice.below(rows * cols + 1));
        let mut pair = [a, a + dice.pick(&[1, cols])];
        dice.shuffle(&mut pair);
        let (gap, wall) =
            (dice.pick(&[' ', '\t', ',', ';']), dice.pick(&["none", "Brick", "ADOBE"]));
        let end = dice.pick(&["\n", "\r\n"]);
        let mut text = format!("{}{gap}{}{gap}{wall}{end}", pair[0], pair[1]).into_bytes();
        (0..dice.below(3)).for_each(|_| damage(&mut text, 0, &mut dice));
        text.extend([b' '; 64]);

        let (mut fast, mut slow, level) = (Vec::new(), Vec::new(), dice.pick(&hardware::levels()));
        let rest = dispatch!(level, simd => clean::parse(simd, &text, shape, &mut fast));
        let read = String::from_utf8_lossy(&text[..text.len() - rest.len()]);
        let keep = |item| {
            slow.push(entry(item));
            Ok(())
        };
        plain::parse(Source(&read), shape, keep).unwrap();
        assert_eq!(fast, slow, "{read:?}");
        accepted += fast.len();
    }
    assert!(accepted > 0);
}

fn entry(item: plain::Item) -> plain::Entry {
    let plain::Item::Wall(entry) = item else { panic!("no mark was written") };
    entry
}

#[test]
fn chunks_on_several_threads_give_the_plain_readers_maze_or_fault() {
    let clean = MazeRecipe::new(150, 200).extra_openings(0.9).maze(1, 0).unwrap().to_string();
    for draw in cases(24) {
        let mut dice = Dice::new(2, draw);
        let mut text = clean.replace('\n', dice.pick(&["\n", "\r\n", "\r"])).into_bytes();
        (0..dice.below(3)).for_each(|_| damage(&mut text, 20, &mut dice));
        if dice.below(4) == 0 {
            text.extend(b"\n1 0 brick\n0 1 adobe");
        }
        let limits = Limits::new().threads(dice.pick(&[1, 2, 8]));
        let fast = Input::open(&text[..]).and_then(|input| input.maze(&limits));

        let mut maze =
            Maze::closed(Shape::new(150, 200).unwrap(), &Budget::start(&limits)).unwrap();
        let text = String::from_utf8_lossy(&text);
        let below_size = Source(&text[text.find(['\r', '\n']).unwrap()..]);
        let slow = plain::parse(below_size, maze.shape, |item| {
            entry(item).apply(&mut maze.sides).map_err(plain::Refusal::Twice)
        });
        maze.mirror();
        let slow = slow.map(|()| maze.to_string()).map_err(|fault| fault.to_string());
        let fast = fast.map(|maze| maze.to_string()).map_err(|error| error.to_string());
        assert!(fast == slow, "draw {draw}: {:?} against {:?}", fast.err(), slow.err());
    }
}

/// The solid cells and the walls of each cell, row by row.
fn cells_of(maze: &Maze) -> Vec<(bool, [Wall; 2])> {
    let walls = |cell| [Direction::East, Direction::South].map(|side| maze.wall(cell, side));
    (0..maze.rows() * maze.cols()).map(|cell| (maze.is_solid(cell), walls(cell))).collect()
}

#[test]
fn one_changed_character_is_an_error_or_changes_only_its_own_place() {
    let drawings = [
        "######\n#S..##\n#.#..#\n#..#E#\n######\n",
        "S...#\n.##..\n.....\n#..#E\n",
        "S . . #\n. # . .\n. . . E\n",
        "0 0 1 0\n1 0 0 0\n0 0 1 0\n",
        "0,0,1,0\n1,0,0,0\n0,0,1,0\n",
        "0010\n1000\n0010\n",
        "[[0,0,1],[1,0,0],[0,0,0]]\n",
        "[[0, 0, 1],\n [1, 0, 0],\n [0, 0, 0]]\n",
        "+--+--+--+\n|S    |  |\n+  +--+  +\n|       E|\n+--+--+--+\n",
        "type octile\nheight 3\nwidth 4\nmap\n..@.\n.@..\n....\n",
    ];
    let limits = Limits::new().threads(1);
    let read = |text: &[u8]| Input::open(text).and_then(|input| input.maze(&limits));
    let mut misread = Vec::new();
    for drawing in drawings {
        let right = read(drawing.as_bytes()).unwrap();
        let places = (0..drawing.len()).filter(|&at| drawing.as_bytes()[at] != b'\n');
        for (at, byte) in places.flat_map(|at| (b' '..=b'~').map(move |byte| (at, byte))) {
            let mut text = drawing.as_bytes().to_vec();
            text[at] = byte;
            let Ok(maze) = read(&text) else { continue };
            let pairs = cells_of(&maze).into_iter().zip(cells_of(&right));
            let (solids, walls) = pairs.fold((0, 0), |(solids, walls), (one, other)| {
                (solids + usize::from(one.0 != other.0), walls + usize::from(one.1 != other.1))
            });
            // A cell that turns solid or to water also shuts the way from its west and north neighbours.
            let is_water = byte.eq_ignore_ascii_case(&b'W');
            let is_local = solids <= 1 && walls <= 1 + 2 * solids.max(is_water.into());
            if (maze.rows(), maze.cols()) != (right.rows(), right.cols()) || !is_local {
                misread.push(String::from_utf8(text).unwrap());
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
}
