//! The PDDL of the International Planning Competition of 2023. `cell-X-Y` is a column and a row.
//!
//! A problem lists five facts for each cell, so it is read in place, as slices of its text.

use super::brackets::{Items, head};
use crate::error::{Checked, Fault};
use crate::limits::Budget;
use crate::robots::{Cell, Puzzle};
use crate::sort::sort_short;
use crate::text::{Source, lines, quote, without_prefix};
use crate::{Direction, Error};

/// The order in which the competition's converter numbers the colours, and then silver.
const NUMBERED_COLOURS: [char; 5] = ['R', 'B', 'G', 'Y', 'S'];

/// `robot-1` is A, and so on.
pub(crate) fn robot_letter(name: &str) -> Option<char> {
    let number: usize = without_prefix(name, "robot-")?.parse().ok()?;
    ('A'..='Z').nth(number.checked_sub(1)?)
}

impl Puzzle {
    /// A robot's number in a plan: by its colour if all the robots have one, and else by its letter.
    pub(crate) fn plan_number(&self, robot: char) -> usize {
        let by_colour = NUMBERED_COLOURS.iter().position(|&colour| colour == robot);
        1 + by_colour.filter(|_| self.has_colours()).unwrap_or(robot as usize - 'A' as usize)
    }

    /// The robot that a plan means by the number of this `letter`.
    #[cfg(feature = "check")]
    pub(crate) fn robot_of_plan(&self, letter: char) -> char {
        let colour = NUMBERED_COLOURS.get(letter as usize - 'A' as usize);
        colour.copied().filter(|_| self.has_colours()).unwrap_or(letter)
    }

    fn has_colours(&self) -> bool {
        self.robots.iter().all(|robot| NUMBERED_COLOURS.contains(&robot.name))
    }
}

pub(super) fn opens(line: &str) -> bool {
    let word = line.trim_start().strip_prefix('(').map(str::trim_start);
    word.is_some_and(|word| without_prefix(word, "define").is_some())
}

pub(super) fn parse(source: Source, budget: &Budget) -> Result<Puzzle, Error> {
    let opening = lines(source.0).find(|line| opens(line)).unwrap_or(source.0);
    let problem = Problem::split(source, opening, budget)?;
    let is_own = |name: &&str| name.to_ascii_lowercase().contains("ricochet");
    match (problem.puzzle(), problem.domain.filter(|name| !is_own(name))) {
        (Err(Error::Invalid(_)), Some(name)) => {
            let message = format!("this problem is of another domain, {}", quote(name));
            Err(source.fault(name, message).help("only `ricochet-robots` is read").into())
        }
        (puzzle, _) => puzzle,
    }
}

struct Problem<'a> {
    source: Source<'a>,
    budget: &'a Budget<'a>,
    domain: Option<&'a str>,
    objects: &'a str,
    init: &'a str,
    goal: &'a str,
}

impl<'a> Problem<'a> {
    fn split(source: Source<'a>, opening: &'a str, budget: &'a Budget) -> Result<Self, Error> {
        let names = [":domain", ":objects", ":init", ":goal", "domain"];
        let mut sections = [None; 5];
        let mut items = Items::of(&source.0[source.offset(opening)..]);
        for (turn, item) in items.by_ref().enumerate() {
            budget.check_at(turn)?;
            let head = head(item).unwrap_or_default();
            if let Some(index) = names.iter().position(|name| head.eq_ignore_ascii_case(name)) {
                sections[index].get_or_insert(item);
            }
        }
        let Some(after) = items.after_list() else {
            let last = lines(source.0.trim_end()).last().unwrap_or(opening);
            return Err(source.fault(last, "a bracket is never closed").into());
        };
        if let Some(more) = Items::first_of(after) {
            return Err(source.fault(more, "this follows the problem's last bracket").into());
        }
        let [domain, Some(objects), Some(init), Some(goal), _] = sections else {
            let what = if sections[4].is_some() { "a domain" } else { "incomplete" };
            let fault = source.fault(opening, format!("this PDDL is {what}, and no puzzle"));
            return Err(fault.help("a problem has `:objects`, `:init` and `:goal`").into());
        };
        let domain = domain.and_then(|domain| Items::of(domain).nth(1));
        Ok(Self { source, budget, domain, objects, init, goal })
    }

    fn puzzle(&self) -> Result<Puzzle, Error> {
        let mut last = Cell::new(0, 0);
        for (turn, name) in Items::of(self.objects).enumerate() {
            self.budget.check_at(turn)?;
            if let Some(Cell { row, col }) = cell(name) {
                last = Cell::new(last.row.max(row), last.col.max(col));
            }
        }
        let mut puzzle = Puzzle::empty(last.row.into(), last.col.into())
            .map_err(|fault| self.source.locate(self.objects, fault))?;
        self.add_facts(&mut puzzle, self.init, false)?;
        sort_short(&mut puzzle.robots, |robot| robot.name);
        let is_list =
            |condition: &&str| head(condition).is_some_and(|it| it.eq_ignore_ascii_case("and"));
        let list = Items::of(self.goal).nth(1).filter(is_list);
        self.add_facts(&mut puzzle, list.unwrap_or(self.goal), true)?;
        if list.is_some()
            && let Some(more) = Items::of(self.goal).nth(2)
        {
            return Err(self.source.fault(more, "this stands outside the goal's `and`").into());
        }
        if puzzle.goals.is_empty() {
            return Err(self.source.fault(self.goal, "the goal places no robot").into());
        }
        Ok(puzzle)
    }

    fn add_facts(&self, puzzle: &mut Puzzle, list: &str, is_goal: bool) -> Result<(), Error> {
        for (turn, fact) in Items::of(list).skip(1).enumerate() {
            self.budget.check_at(turn)?;
            add_fact(puzzle, fact, is_goal).map_err(|fault| self.source.locate(fact, fault))?;
        }
        Ok(())
    }
}

fn add_fact(puzzle: &mut Puzzle, fact: &str, is_goal: bool) -> Checked<()> {
    let misread =
        |word: &str, form: &str| Fault::new(format!("expected {form}, but found {}", quote(word)));
    let cell = |word| cell(word).ok_or_else(|| misread(word, "a cell such as `cell-3-5`"));
    let robot = |word| {
        robot_letter(word).ok_or_else(|| misread(word, "a robot from `robot-1` to `robot-26`"))
    };
    let mut words = Items::of(fact);
    let head = words.next().unwrap_or_default();
    let is = |name: &str| head.eq_ignore_ascii_case(name);
    if is("nothing-is-moving") || !is_goal && (is("next") || is("free") || is("=")) {
        return Ok(());
    }
    match [words.next(), words.next(), words.next()] {
        [Some(name), Some(at), None] if is("at") && is_goal => {
            puzzle.place_goal(Some(robot(name)?), cell(at)?)
        }
        [Some(name), Some(at), None] if is("at") => puzzle.place_robot(robot(name)?, cell(at)?),
        [Some(at), Some(way), None] if is("blocked") && !is_goal => {
            let side = Direction::from_word(way).ok_or_else(|| misread(way, "a direction"))?;
            puzzle.place_wall(cell(at)?, side)
        }
        _ => Err(misread(fact, "a fact of the ricochet-robots domain")),
    }
}

fn cell(name: &str) -> Option<Cell> {
    let (col, row) = without_prefix(name, "cell-")?.split_once('-')?;
    Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
}
