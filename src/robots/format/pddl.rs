//! The PDDL of the International Planning Competition of 2023. `cell-X-Y` is a column and a row.

use lexpr::Value;

use crate::Direction;
use crate::error::{Checked, Fault};
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, lines, quote};

/// `robot-1` is A, and so on.
pub(crate) fn robot_letter(name: &str) -> Option<char> {
    let number: usize = name.to_ascii_lowercase().strip_prefix("robot-")?.parse().ok()?;
    ('A'..='Z').nth(number.checked_sub(1)?)
}

pub(super) fn opens(line: &str) -> bool {
    let word = line.trim_start().strip_prefix('(').map(str::trim_start);
    word.and_then(|word| word.get(..6)).is_some_and(|word| word.eq_ignore_ascii_case("define"))
}

pub(super) fn parse(source: Source) -> Checked<Puzzle> {
    let opening = lines(source.0).find(|line| opens(line)).unwrap_or(source.0);
    let body = &source.0[source.offset(opening)..];
    // A comment ends only at a line feed.
    let text = lines(body).map(str::to_ascii_lowercase).collect::<Vec<_>>().join("\n");
    let problem = lexpr::from_str(&text).map_err(|error| {
        let line = error.location().and_then(|at| lines(body).take(at.line()).last());
        let why = if error.is_eof() { "a bracket is never closed" } else { "this is no PDDL" };
        source.fault(line.unwrap_or(opening), why)
    })?;
    let section = |name| items(&problem).find(|it| head(it) == Some(name));
    let (Some(objects), Some(init), Some(goal)) =
        (section(":objects"), section(":init"), section(":goal"))
    else {
        let what = if section("domain").is_some() { "a domain" } else { "incomplete" };
        let fault = source.fault(opening, format!("this PDDL is {what}, and no puzzle"));
        return Err(fault.help("a problem has `:objects`, `:init` and `:goal`"));
    };
    let cells = || items(objects).filter_map(|name| cell(name.as_symbol()?));
    let [rows, cols] =
        [cells().map(|it| it.row).max(), cells().map(|it| it.col).max()].map(|it| it.unwrap_or(0));
    let mut puzzle =
        Puzzle::empty(rows.into(), cols.into()).map_err(|it| source.locate(opening, it))?;
    // Values keep no places, so a fault goes to the first line that has the fact's words.
    let blame = |fact: &Value, fault| {
        let words: Vec<_> = items(fact).filter_map(Value::as_symbol).collect();
        let has_all = |line: &&str| {
            let line = line.to_ascii_lowercase();
            words.iter().all(|word| line.split(['(', ')', ' ', '\t']).any(|it| it == *word))
        };
        source.locate(lines(body).find(has_all).unwrap_or(opening).trim(), fault)
    };
    for fact in items(init).skip(1) {
        add_fact(&mut puzzle, fact, false).map_err(|fault| blame(fact, fault))?;
    }
    puzzle.robots.sort_by_key(|robot| robot.name);
    for condition in items(goal).skip(1) {
        let is_list = head(condition) == Some("and");
        for fact in
            items(condition).skip(1).filter(|_| is_list).chain((!is_list).then_some(condition))
        {
            add_fact(&mut puzzle, fact, true).map_err(|fault| blame(fact, fault))?;
        }
    }
    if puzzle.goals.is_empty() {
        return Err(blame(goal, Fault::new("the goal places no robot")));
    }
    Ok(puzzle)
}

fn add_fact(puzzle: &mut Puzzle, fact: &Value, is_goal: bool) -> Checked<()> {
    let misread =
        |word: &str, form: &str| Fault::new(format!("expected {form}, but found {}", quote(word)));
    let cell = |word| cell(word).ok_or_else(|| misread(word, "a cell such as `cell-3-5`"));
    let robot = |word| {
        robot_letter(word).ok_or_else(|| misread(word, "a robot from `robot-1` to `robot-26`"))
    };
    let words: Vec<_> = items(fact).map(|word| word.as_symbol().unwrap_or("?")).collect();
    match words[..] {
        ["at", name, at] if is_goal => puzzle.place_goal(Some(robot(name)?), cell(at)?),
        ["at", name, at] => puzzle.place_robot(robot(name)?, cell(at)?),
        ["blocked", at, way] if !is_goal => puzzle.place_wall(
            cell(at)?,
            Direction::from_word(way).ok_or_else(|| misread(way, "a direction"))?,
        ),
        ["nothing-is-moving"] => Ok(()),
        ["next" | "free" | "=", ..] if !is_goal => Ok(()),
        _ => Err(misread(&words.join(" "), "a fact of the ricochet-robots domain")),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.list_iter().into_iter().flatten()
}

fn head(list: &Value) -> Option<&str> {
    items(list).next()?.as_symbol()
}

fn cell(name: &str) -> Option<Cell> {
    let (col, row) = name.strip_prefix("cell-")?.split_once('-')?;
    Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
}
