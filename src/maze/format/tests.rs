//! The fast reader against the plain one: the same mazes, and the same faults on the same lines.

use super::{clean, plain};
use crate::dice::{Dice, cases};
use crate::hardware::dispatch;
use crate::limits::Budget;
use crate::maze::shape::Shape;
use crate::maze::{Maze, MazeRecipe};
use crate::text::Source;
use crate::{Input, Limits, hardware};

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
