//! Which printed tiles a board is made of.

use ricochet::robots::{Cell, Puzzle};

const DIGITS: &str = "0123456789ABCDEF";

/// The printed tiles of a board. Once its walls have been edited, they are known by their targets.
pub fn tile_digits(puzzle: &Puzzle) -> Option<String> {
    let by_targets = |quarter| {
        let targets_of = |puzzle: &Puzzle| {
            Vec::from_iter(puzzle.targets().into_iter().filter(|it| quarter_of(it.cell) == quarter))
        };
        let own = targets_of(puzzle);
        let is_tile = |digit: &char| {
            Puzzle::of_tiles(&digit.to_string().repeat(4)).is_ok_and(|it| targets_of(&it) == own)
        };
        DIGITS.chars().find(is_tile)
    };
    let has_size = (puzzle.rows(), puzzle.cols()) == (16, 16);
    puzzle.tile_digits().or_else(|| (0..4).map(by_targets).collect()).filter(|_| has_size)
}

pub fn quarter_of(cell: Cell) -> usize {
    match (cell.row > 8, cell.col > 8) {
        (false, false) => 0,
        (false, true) => 1,
        (true, true) => 2,
        (true, false) => 3,
    }
}
