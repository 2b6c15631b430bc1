//! What the text formats of other programs share: coloured robots, and entries in any order.

use crate::Direction;
use crate::error::Checked;
use crate::limits::ChargedList;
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

/// Entries that wait for the board's size, each with its cell and the text that it came from.
pub(super) type Entries<'a> = ChargedList<'a, (Entry, Cell, &'a str)>;

/// Builds a puzzle from entries. Its robots come first, by colour, so that each goal finds its own.
pub(super) fn assemble(
    source: Source,
    mut puzzle: Puzzle,
    entries: &[(Entry, Cell, &str)],
) -> Checked<Puzzle> {
    for colour in COLOURS {
        for (entry, cell, text) in entries {
            if matches!(*entry, Entry::Robot(name) if name == colour) {
                puzzle.place_robot(colour, *cell).map_err(|fault| source.locate(text, fault))?;
            }
        }
    }
    for (entry, cell, text) in entries {
        let placed = match *entry {
            Entry::Robot(_) => Ok(()),
            Entry::Goal(owner) => puzzle.place_goal(owner, *cell),
            Entry::Wall(side) => puzzle.place_wall(*cell, side),
            Entry::Target(robot, shape) => {
                puzzle.list_target(Target { robot: Some(robot), shape, cell: *cell })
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
