//! The format of the AI course at Lisbon's Instituto Superior Técnico: the side, four robots, the goal,
//! the number of walls, and each wall as `ROW COL u|d|l|r`.

use super::import::{Entries, Entry, assemble, colour};
use crate::error::Checked;
use crate::limits::Budget;
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, Words, lines, quote, whole_number};
use crate::{Direction, Error};

const ROBOTS: usize = 4;

/// The text from the side on, which stands alone above the first robot.
fn body(text: &str) -> Option<&str> {
    let line = lines(text).find(|line| Words::new(line).next().and_then(whole_number).is_some())?;
    let body = &text[Source(text).offset(line)..];
    let [_, name, row, col] = Words::new(body).take(4).collect::<Vec<_>>()[..] else { return None };
    let is_robot = name.len() == 1 && colour(Source(name), name).is_ok();
    (is_robot && whole_number(row).and(whole_number(col)).is_some()).then_some(body)
}

pub(super) fn resembles(text: &str) -> bool {
    body(text).is_some()
}

pub(super) fn parse(source: Source, budget: &Budget) -> Result<Puzzle, Error> {
    let (mut words, mut last) = (Words::new(body(source.0).unwrap_or_default()), source.0);
    let mut next = |what: &str| {
        last = words
            .next()
            .ok_or_else(|| source.fault(last, format!("the file ends before {what}")))?;
        Checked::Ok(last)
    };
    let cell = |row, col| {
        Checked::Ok(Cell::clamped(
            source.number(row, "the row")?,
            source.number(col, "the column")?,
        ))
    };
    let side_text = next("the side")?;
    let mut entries = Entries::new(budget);
    let side = source.number(side_text, "the side")?;
    let puzzle = Puzzle::empty(side, side).map_err(|fault| source.locate(side_text, fault))?;
    for number in 0..=ROBOTS {
        let what = if number < ROBOTS { "the last robot" } else { "the goal" };
        let (name, row, col) = (next(what)?, next(what)?, next(what)?);
        let robot = colour(source, name)?;
        let entry = if number < ROBOTS { Entry::Robot(robot) } else { Entry::Goal(Some(robot)) };
        entries.push((entry, cell(row, col)?, source.span(name, col)))?;
    }
    let walls = source.number(next("the number of walls")?, "the number of walls")?;
    for _ in 0..walls {
        let what = "the last of the walls that it announces";
        let (row, col, way) = (next(what)?, next(what)?, next(what)?);
        let side = ["u", "d", "r", "l"].iter().position(|it| way.eq_ignore_ascii_case(it));
        let side = side.ok_or_else(|| source.unknown(way, "side", &["u", "d", "l", "r"]))?;
        entries.push((
            Entry::Wall(Direction::ALL[side]),
            cell(row, col)?,
            source.span(row, way),
        ))?;
    }
    if let Ok(more) = next("") {
        let fault =
            source.fault(more, format!("{} follows the last of {walls} walls", quote(more)));
        return Err(fault.help("correct the number of walls").into());
    }
    Ok(assemble(source, puzzle, &entries.items)?)
}
