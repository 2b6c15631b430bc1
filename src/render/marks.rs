//! What the layouts of a board as text have in common.

use anstyle::AnsiColor;

use crate::robots::{Goal, Puzzle};

/// The width of the rows' numbers.
pub(super) fn margin(puzzle: &Puzzle) -> usize {
    puzzle.rows().to_string().len().max(2)
}

pub(super) fn goal_symbol(goal: &Goal) -> char {
    goal.robot.map_or('?', |name| name.to_ascii_lowercase())
}

/// A symbol in the colour of a robot, if there is one.
pub(super) fn paint(symbol: char, robot: Option<char>) -> String {
    let style = robot.map(|name| colour(name).on_default().bold());
    style.map_or(symbol.into(), |style| format!("{style}{symbol}{style:#}"))
}

fn colour(robot: char) -> AnsiColor {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    match robot {
        'R' => Red,
        'G' => Green,
        'B' => Blue,
        'Y' => Yellow,
        'S' => Cyan,
        other => [Yellow, Red, Blue, Green, Magenta, Cyan][(other as usize - '@' as usize) % 6],
    }
}
