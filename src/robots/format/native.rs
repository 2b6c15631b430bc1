//! The project's own format: the size, then entries in any order. Line breaks are free.

use std::fmt;

use crate::error::{Checked, Fault};
use crate::limits::{Budget, ChargedList};
use crate::robots::{Cell, Lean, Puzzle, Shape, Target};
use crate::text::{
    PAGE_LINE, Source, Words, find_size, page_fields, quote, split_line, whole_number,
};
use crate::{Direction, Error};

pub(crate) const KEYWORDS: [&str; 6] =
    ["robot", "vertical_wall", "horizontal_wall", "goal", "diagonal", "target"];
const FORMS: [&str; 6] = [
    "robot A 2 3",
    "vertical_wall 2 3.5",
    "horizontal_wall 1.5 4",
    "goal any 3 6",
    "diagonal G 2 5 /",
    "target R 2 5 triangle",
];
/// The name of [`Shape::Other`] is a keyword, so an entry has this one.
const OTHER_SHAPE: &str = "other";
/// About what a barrier takes in its map.
const BARRIER_BYTES: usize = 32;

pub(crate) fn keyword(word: &str) -> Option<usize> {
    KEYWORDS.iter().position(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// Whether these words open an entry, and not just a title such as "Robot puzzle 1".
pub(crate) fn is_entry(mut words: Words) -> bool {
    let opens = words.next().and_then(keyword).is_some();
    let is_short = |word: &str| word.len() <= 3 || word.starts_with(|c: char| c.is_ascii_digit());
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    opens && words.next().is_some_and(is_short) && words.next().is_some_and(is_number)
}

pub(crate) fn parse(source: Source, budget: &Budget) -> Result<Puzzle, Error> {
    let size = find_size(source, is_entry)?;
    let mut puzzle =
        Puzzle::empty(size.rows, size.cols).map_err(|f| source.locate(size.text, f))?;
    let mut words = Words::new(size.rest);
    // A goal may come before its robot.
    let mut goals = ChargedList::new(budget);
    let mut barriers = budget.no_charge();
    for turn in 0.. {
        let Some(first) = words.next() else { break };
        budget.check_at(turn)?;
        let kind = keyword(first).ok_or_else(|| source.unknown(first, "word", &KEYWORDS))?;
        let mut entry = Entry { source, words: &mut words, kind, first, last: first };
        let placed = match KEYWORDS[kind] {
            "robot" => puzzle.place_robot(entry.letter()?, entry.cell()?),
            "diagonal" => {
                barriers.grow(BARRIER_BYTES)?;
                puzzle.place_barrier(entry.letter()?, entry.cell()?, entry.lean()?)
            }
            "target" => {
                let robot = entry.owner()?.map(|letter| letter.to_ascii_uppercase());
                puzzle.list_target(Target { robot, cell: entry.cell()?, shape: entry.shape()? })
            }
            "vertical_wall" => {
                place_wall(&mut puzzle, [entry.whole("the row")?, entry.half()?], Direction::East)
            }
            "horizontal_wall" => {
                let numbers = [entry.half()?, entry.whole("the column")?];
                place_wall(&mut puzzle, numbers, Direction::South)
            }
            _ => {
                goals.push((entry.owner()?, entry.cell()?, entry.text()))?;
                Ok(())
            }
        };
        placed.map_err(|fault| source.locate(entry.text(), fault))?;
    }
    for (owner, cell, text) in goals.items {
        puzzle.place_goal(owner, cell).map_err(|fault| source.locate(text, fault))?;
    }
    for (at, _) in source.0.match_indices(PAGE_LINE) {
        let line = split_line(&source.0[at..]).0;
        if let Some([turn, moves]) = page_fields(source, line, ["turn", "moves"])? {
            puzzle.must_turn |= match turn.as_deref() {
                None | Some("0") => false,
                Some("1") => true,
                Some(_) => return Err(source.fault(line, "`turn` must be 0 or 1").into()),
            };
            let moves = moves.as_deref().unwrap_or("").parse();
            let played = moves.and_then(|moves| puzzle.play_in_round(&moves, false));
            played.map_err(|error| source.locate_error(line, error))?;
        }
    }
    Ok(puzzle)
}

/// Walls the east or south side of a cell. Before row or column 1, that is the border.
fn place_wall(puzzle: &mut Puzzle, [row, col]: [u64; 2], side: Direction) -> Checked<()> {
    let [in_row, in_col] = if side.is_vertical() { [row.max(1), col] } else { [row, col.max(1)] };
    puzzle.board.check_cell(Cell::clamped(in_row, in_col), "the wall")?;
    puzzle.board_mut().add_wall(Cell::clamped(row, col), side);
    Ok(())
}

/// Reads the words that follow one keyword.
struct Entry<'a, 'w> {
    source: Source<'a>,
    words: &'w mut Words<'a>,
    kind: usize,
    first: &'a str,
    last: &'a str,
}

impl<'a> Entry<'a, '_> {
    fn text(&self) -> &'a str {
        self.source.span(self.first, self.last)
    }

    fn fault(&self, word: &str, message: String) -> Box<Fault> {
        self.source.fault(word, message).help(format!("write it like `{}`", FORMS[self.kind]))
    }

    fn word(&mut self, what: &str) -> Checked<&'a str> {
        let word = self.words.next().filter(|word| keyword(word).is_none());
        let cut_off = || self.fault(self.text(), format!("the entry is cut off before {what}"));
        self.last = word.ok_or_else(cut_off)?;
        Ok(self.last)
    }

    fn wrong(&self, expected: &str) -> Box<Fault> {
        self.fault(self.last, format!("expected {expected}, but found {}", quote(self.last)))
    }

    fn letter(&mut self) -> Checked<char> {
        match self.word("the robot's letter")?.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() => Ok(letter.into()),
            _ => Err(self.wrong("a robot's letter from A to Z")),
        }
    }

    fn owner(&mut self) -> Checked<Option<char>> {
        match self.word("the robot's letter")?.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() => Ok(Some(letter.into())),
            word if word.eq_ignore_ascii_case(b"any") => Ok(None),
            _ => Err(self.wrong("a robot's letter or `any`")),
        }
    }

    fn whole(&mut self, what: &str) -> Checked<u64> {
        let number = whole_number(self.word(what)?);
        number.ok_or_else(|| self.wrong(&format!("{what} as a whole number from 1")))
    }

    fn cell(&mut self) -> Checked<Cell> {
        Ok(Cell::clamped(self.whole("the row")?, self.whole("the column")?))
    }

    /// Reads a coordinate such as `3.5`, and returns the row or column before it.
    fn half(&mut self) -> Checked<u64> {
        let word = self.word("the wall's half coordinate")?;
        // Among spaces, the word splitter takes `3,5` for two words. Here it can only be one.
        let after = &self.source.0[self.source.offset(word) + word.len()..];
        if after.starts_with(",5") && whole_number(word).is_some() {
            let fraction = self.word("the wall's half coordinate")?;
            self.last = self.source.span(word, fraction);
        }
        let halves = self.last.split_once(['.', ',']);
        let half = halves.filter(|(_, fraction)| fraction.trim_end_matches('0') == "5");
        half.and_then(|(whole, _)| if whole.is_empty() { Some(0) } else { whole_number(whole) })
            .ok_or_else(|| self.wrong("a half coordinate, since a wall lies between two cells"))
    }

    fn shape(&mut self) -> Checked<Shape> {
        match self.word("the target's symbol")? {
            word if word.eq_ignore_ascii_case(OTHER_SHAPE) => Ok(Shape::Other),
            word => word.parse().map_err(|_| self.wrong("a symbol, such as `circle` or `vortex`")),
        }
    }

    fn lean(&mut self) -> Checked<Lean> {
        match self.word("the barrier's lean")? {
            "/" => Ok(Lean::Slash),
            "\\" => Ok(Lean::Backslash),
            _ => Err(self.wrong("`/` or `\\`")),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.rows(), self.cols())?;
        // Under the turning rule, the moves that have led here are part of the position.
        let played = if self.must_turn { &self.round.moves[..] } else { &[] };
        for robot in if played.is_empty() { &self.robots } else { &self.round.start } {
            writeln!(f, "robot {} {} {}", robot.name, robot.cell.row, robot.cell.col)?;
        }
        let walled = |side| self.board.cells().filter(move |&cell| self.has_wall(cell, side));
        for Cell { row, col } in walled(Direction::East).filter(|cell| cell.col < self.cols()) {
            writeln!(f, "vertical_wall {row} {col}.5")?;
        }
        for Cell { row, col } in walled(Direction::South).filter(|cell| cell.row < self.rows()) {
            writeln!(f, "horizontal_wall {row}.5 {col}")?;
        }
        for (Cell { row, col }, barrier) in &self.board.barriers {
            writeln!(f, "diagonal {} {row} {col} {}", barrier.robot, barrier.lean.symbol())?;
        }
        let owner = |robot: Option<char>| robot.map_or("any".into(), String::from);
        for Target { robot, shape, cell: Cell { row, col } } in &self.listed_targets {
            let shape = if *shape == Shape::Other { OTHER_SHAPE.into() } else { shape.to_string() };
            writeln!(f, "target {} {row} {col} {shape}", owner(*robot))?;
        }
        for goal in &self.goals {
            writeln!(f, "goal {} {} {}", owner(goal.robot), goal.cell.row, goal.cell.col)?;
        }
        let moves: Vec<_> = played.iter().map(|(step, _)| step.to_string()).collect();
        match (self.must_turn, moves.is_empty()) {
            (false, _) => Ok(()),
            (true, true) => writeln!(f, "{PAGE_LINE} turn=1"),
            (true, false) => writeln!(f, "{PAGE_LINE} turn=1&moves={}", moves.join("+")),
        }
    }
}
