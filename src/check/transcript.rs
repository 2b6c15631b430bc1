//! Reads the statements out of a program's text, line by line.
//!
//! Titles and other lines that say nothing are passed over. One that is meant as moves and cannot
//! be read is an error, for no move may be dropped unnoticed.

use super::statement::{Listener, Statement};
use crate::error::Fault;
use crate::limits::{Budget, Charge};
use crate::robots::format::drawing::{drawn_part, is_border};
use crate::robots::format::pddl_facts::robot_letter;
use crate::robots::{Move, Puzzle, Reach, Solution};
use crate::text::{Words, quote};
use crate::{Direction, Error};

/// The names of DriftingDroids' robots, whose first letters are their names here.
const COLOURS: [&str; 5] = ["red", "green", "blue", "yellow", "silver"];

/// A sentence is known by its first words. Only moves and maps go on for longer.
const SENTENCE_WORDS: usize = 16;

pub(super) struct Transcript<'a, 'b> {
    puzzle: &'a Puzzle,
    listener: &'a mut Listener<'b>,
    /// The map that bare rows of numbers belong to, if one was asked for.
    untitled_map: Option<Option<char>>,
    is_in_map: bool,
    /// A row of numbers that may yet turn out to be the heading of a board.
    row: Option<Vec<Reach>>,
    board: String,
    board_charge: Charge,
    has_moves: bool,
    /// A number that stands alone, as the length does above a solution for Lisbon's course.
    length: Option<u64>,
    stated_length: Option<u64>,
    /// Whether there have been lines, and all of them were empty.
    is_blank: Option<bool>,
}

impl<'a, 'b> Transcript<'a, 'b> {
    pub fn new(
        puzzle: &'a Puzzle,
        listener: &'a mut Listener<'b>,
        untitled_map: Option<Option<char>>,
        budget: &Budget,
    ) -> Self {
        let (is_in_map, row, board, has_moves, length, stated_length) = Default::default();
        Self {
            puzzle,
            listener,
            untitled_map,
            is_in_map,
            row,
            board,
            board_charge: budget.no_charge(),
            has_moves,
            length,
            stated_length,
            is_blank: None,
        }
    }

    pub fn line(&mut self, number: usize, line: &str) -> Result<(), Error> {
        // The piece after the last line end is no line.
        if number > 1 || !line.is_empty() {
            self.is_blank = Some(self.is_blank != Some(false) && line.trim().is_empty());
        }
        if drawn_part(line).is_some_and(|part| {
            !self.board.is_empty() || is_border(part) && part.matches('+').count() > 2
        }) {
            (self.row, self.is_in_map) = (None, false);
            // The text may double as it grows, and is read into a board.
            self.board_charge.resize(4 * (self.board.len() + line.len()))?;
            self.board.extend([line, "\n"]);
            return Ok(());
        }
        if words_of(line).next().is_none() {
            return Ok(());
        }
        self.flush()?;
        // One cell too many shows that a row is too long.
        let cells = words_of(line).take(self.puzzle.cols() as usize + 1);
        if (self.is_in_map || self.untitled_map.is_some())
            && let Some(row) = map_row(cells)
        {
            self.row = Some(row);
            return Ok(());
        }
        self.is_in_map = false;
        let lower: Vec<_> =
            bare_words_of(line).take(SENTENCE_WORDS).map(str::to_lowercase).collect();
        let words: Vec<_> = lower.iter().map(String::as_str).collect();
        let misread = || Fault::new(format!("line {number}: cannot read {}", quote(line.trim())));
        self.sentence(&words, line)?.ok_or_else(|| misread().into())
    }

    pub fn pass_on(&mut self, statement: Statement) -> Result<(), Error> {
        (self.listener)(statement)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.flush()?;
        // An empty line is how a solution without moves is written.
        let is_solved = || self.puzzle.check(&Solution::default(), false).is_ok();
        if self.length == Some(0) && !self.has_moves || self.is_blank == Some(true) && is_solved() {
            return (self.listener)(Statement::End(Some(0)));
        }
        self.end_moves()
    }

    /// `None` if the line is meant to say something, and cannot be read.
    fn sentence(&mut self, words: &[&str], line: &str) -> Result<Option<()>, Error> {
        let length = self.length.take();
        let step = match *words {
            ["robot", robot, "moves", way] => read_move(robot, way),
            ["go", robot, way] if robot.starts_with("robot") => {
                let robot = robot_letter(robot).map(|letter| self.puzzle.robot_of_plan(letter));
                let step = robot.and_then(|robot| read_move(&robot.to_string(), way));
                self.has_moves = true;
                return step.map(|step| (self.listener)(Statement::Go(step))).transpose();
            }
            ["step" | "stop-at-barrier" | "stop-at-robot", robot, ..]
                if robot.starts_with("robot") =>
            {
                let action: Vec<_> = words
                    .iter()
                    .copied()
                    .take(4 + usize::from(words[0] != "stop-at-barrier"))
                    .collect();
                return (self.listener)(Statement::Action(format!("({})", action.join(" "))))
                    .map(Some);
            }
            [robot, way @ ("u" | "d" | "l" | "r")] if robot.len() == 1 => {
                self.stated_length = self.stated_length.or(length);
                read_move(robot, ["n", "s", "w", "e"]["udlr".find(way).unwrap_or(0)])
            }
            [number, _, colour, way, ..] | [number, colour, way, ..]
                if COLOURS.contains(&colour) && number.parse::<u64>().is_ok() =>
            {
                if number == "1" {
                    self.end_moves()?;
                }
                self.has_moves = true;
                let step = read_move(&colour[..1], way);
                return step.map(|step| (self.listener)(Statement::ColourMove(step))).transpose();
            }
            _ => return self.remark(words, line),
        };
        self.has_moves = true;
        step.map(|step| (self.listener)(Statement::Move(step))).transpose()
    }

    fn remark(&mut self, words: &[&str], line: &str) -> Result<Option<()>, Error> {
        let after = || words.iter().skip_while(|&&word| word != "after").nth(1)?.parse().ok();
        let statement = match *words {
            ["all", "goals", ..] | ["robot", _, "reaches", ..] => {
                (self.has_moves, self.stated_length) = (false, None);
                Some(Statement::End(after()))
            }
            ["robot", robot, ..] if robot.len() == 1 => None,
            [count, "different", length, ..] if count.starts_with(|c: char| c.is_ascii_digit()) => {
                count.parse().ok().map(|count| Statement::Count(count, length.parse().ok()))
            }
            ["no", "solution" | "solutions"] => Some(Statement::Denial(None)),
            ["no", "solution" | "solutions", "with", cap, ..] => {
                cap.parse().ok().map(|cap| Statement::Denial(Some(cap)))
            }
            ["reachable", "by", "robot", robot] | ["reachable", "by", robot, "robot"] => {
                self.is_in_map = true;
                Some(Statement::Map(robot.to_uppercase().parse().ok()))
            }
            // A plan's closing comment says all that there is to say if it has no moves.
            ["cost", "=", "0", ..] | ["a", "shortest", "solution", "has", "0", ..]
                if !self.has_moves =>
            {
                Some(Statement::End(Some(0)))
            }
            ["unsolvable"] => Some(Statement::Denial(None)),
            ["over", "max", "moves", "at", "least", least] => {
                least.parse().ok().map(|least: u64| Statement::Denial(least.checked_sub(1)))
            }
            // A search that has given up ends that line with its best solution.
            ["upper", "bound", ..] => match line.split_once("shortest:") {
                Some((_, moves)) if holds_moves(moves) => return self.list_of_moves(moves),
                _ => return Ok(Some(())),
            },
            _ if holds_moves(line) && !line.contains(['|', '#']) => {
                return self.list_of_moves(line);
            }
            _ => {
                self.length = words[0].parse().ok().filter(|_| words.len() == 1);
                return Ok(Some(()));
            }
        };
        statement.map(|statement| (self.listener)(statement)).transpose()
    }

    /// Reads a whole solution. `None` if a word is no move.
    fn list_of_moves(&mut self, list: &str) -> Result<Option<()>, Error> {
        self.end_moves()?;
        for word in bare_words_of(list).flat_map(Words::new) {
            let Ok(step) = word.parse() else { return Ok(None) };
            (self.listener)(Statement::Move(step))?;
        }
        (self.listener)(Statement::End(None)).map(Some)
    }

    /// Ends a solution that has no last line of its own.
    fn end_moves(&mut self) -> Result<(), Error> {
        let stated = self.stated_length.take();
        if std::mem::take(&mut self.has_moves) {
            (self.listener)(Statement::End(stated))
        } else {
            Ok(())
        }
    }

    /// Passes on the board or the row above.
    fn flush(&mut self) -> Result<(), Error> {
        if !self.board.is_empty() {
            (self.listener)(Statement::Board(std::mem::take(&mut self.board)))?;
        }
        let Some(row) = self.row.take() else { return Ok(()) };
        if let Some(robot) =
            self.untitled_map.filter(|_| !std::mem::replace(&mut self.is_in_map, true))
        {
            (self.listener)(Statement::Map(robot))?;
        }
        (self.listener)(Statement::MapRow(row))
    }
}

fn read_move(robot: &str, way: &str) -> Option<Move> {
    let robot = robot.parse::<char>().ok().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    Some(Move { robot, direction: Direction::from_word(way)? })
}

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || matches!(it, ',' | ';' | '"' | '(' | ')');
    line.split(is_gap).filter(|word| !word.is_empty())
}

fn bare_words_of(line: &str) -> impl Iterator<Item = &str> {
    words_of(line).map(|word| word.trim_end_matches(['.', ':', '!']))
}

fn map_row<'w>(words: impl Iterator<Item = &'w str>) -> Option<Vec<Reach>> {
    let reach = |word: &str| match word {
        "." => Some(Reach::Never),
        "?" => Some(Reach::Open),
        moves => moves.parse().ok().map(Reach::Moves),
    };
    words.map(reach).collect()
}

/// Whether a line is meant as a solution, even one with a fault in it.
fn holds_moves(line: &str) -> bool {
    let is_move = |word: &&str| {
        word.len() == 2 && word.is_ascii() && read_move(&word[..1], &word[1..]).is_some()
    };
    let words = || bare_words_of(line);
    words().take(3).filter(is_move).count() == 3
        || 2 * words().filter(is_move).count() >= words().count().max(1)
}
