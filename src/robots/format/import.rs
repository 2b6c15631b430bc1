//! What the text formats of other programs share: coloured robots, and entries in any order.

use crate::Direction;
use crate::error::Checked;
use crate::robots::target::{COLOUR_NAMES, COLOURS};
use crate::robots::{Cell, Puzzle, Shape, Target};
use crate::text::Source;

/// The letter of a colour that is given by its name or its initial.
pub(super) fn colour(source: Source, word: &str) -> Checked<char> {
    // Roboyard's red robot is pink.
    let word =
        if ["p", "pink"].iter().any(|it| word.eq_ignore_ascii_case(it)) { "red" } else { word };
    let is_meant = |name: &&str| [*name, &name[..1]].iter().any(|it| word.eq_ignore_ascii_case(it));
    let index = COLOUR_NAMES.iter().position(is_meant);
    index.map(|index| COLOURS[index]).ok_or_else(|| source.unknown(word, "colour", &COLOUR_NAMES))
}

pub(super) enum Entry {
    Wall(Direction),
    Robot(char),
    Goal(Option<char>),
    Target(char, Shape),
}

/// Builds a puzzle from entries, each with its cell and the text that it came from.
pub(super) fn assemble(
    source: Source,
    mut puzzle: Puzzle,
    mut entries: Vec<(Entry, Cell, &str)>,
) -> Checked<Puzzle> {
    entries.sort_by_key(|(entry, ..)| match entry {
        Entry::Robot(name) => COLOURS.iter().position(|colour| colour == name),
        Entry::Wall(_) | Entry::Goal(_) | Entry::Target(..) => Some(COLOURS.len()),
    });
    for (entry, cell, text) in entries {
        let placed = match entry {
            Entry::Robot(name) => puzzle.place_robot(name, cell),
            Entry::Goal(owner) => puzzle.place_goal(owner, cell),
            Entry::Wall(side) => puzzle.place_wall(cell, side),
            Entry::Target(robot, shape) => {
                puzzle.listed_targets.push(Target { robot: Some(robot), shape, cell });
                puzzle.board.check_cell(cell, "the target")
            }
        };
        placed.map_err(|fault| source.locate(text, fault))?;
    }
    // These programs always write both, so a file without them has lost its end.
    if puzzle.robots.is_empty() || puzzle.goals.is_empty() && puzzle.listed_targets.is_empty() {
        let last = source.0.trim_end().rsplit(['\n', '\r']).next().unwrap_or(source.0);
        let missing = if puzzle.robots.is_empty() { "robot" } else { "target" };
        return Err(source
            .fault(last, format!("the file ends without a {missing}"))
            .help("is it cut off?"));
    }
    Ok(puzzle)
}
