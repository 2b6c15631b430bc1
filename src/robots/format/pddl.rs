//! The PDDL of the International Planning Competition of 2023.
//!
//! A problem lists five facts for each cell, so it is read in place, as slices of its text.

use super::brackets::{Items, head};
use super::pddl_facts::{CellFacts, Fact, cell};
use crate::Error;
use crate::error::{Checked, Fault};
use crate::limits::Budget;
use crate::robots::{Cell, Puzzle};
use crate::text::{Source, lines, quote, without_prefix};

/// The order in which the competition's converter numbers the colours, and then silver.
const NUMBERED_COLOURS: [char; 5] = ['R', 'B', 'G', 'Y', 'S'];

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
    Problem::split(source, opening, budget)?.puzzle()
}

struct Problem<'a> {
    source: Source<'a>,
    budget: &'a Budget<'a>,
    objects: &'a str,
    init: &'a str,
    goal: &'a str,
}

impl<'a> Problem<'a> {
    fn split(source: Source<'a>, opening: &'a str, budget: &'a Budget) -> Result<Self, Error> {
        let names =
            [":domain", ":objects", ":init", ":goal", ":metric", "problem", ":requirements"];
        let mut sections = [None; 7];
        let mut items = Items::of(&source.0[source.offset(opening)..]);
        let mut stranger = None;
        for (turn, item) in items.by_ref().skip(1).enumerate() {
            budget.check_at(turn)?;
            let head = head(item).unwrap_or(item);
            match names.iter().position(|name| head.eq_ignore_ascii_case(name)) {
                Some(index) if sections[index].is_none() => sections[index] = Some(item),
                _ => stranger = stranger.or(Some(head)),
            }
        }
        let Some(after) = items.after_list() else {
            let last = lines(source.0.trim_end()).last().unwrap_or(opening);
            return Err(source.fault(last, "a bracket is never closed").into());
        };
        if let Some(more) = Items::first_of(after) {
            return Err(source.fault(more, "this follows the problem's last bracket").into());
        }
        let [domain, Some(objects), Some(init), Some(goal), metric, ..] = sections else {
            let is_domain = stranger.is_some_and(|it| it.eq_ignore_ascii_case("domain"));
            let what = if is_domain { "a domain" } else { "incomplete" };
            let fault = source.fault(opening, format!("this PDDL is {what}, and no puzzle"));
            return Err(fault.help("a problem has `:objects`, `:init` and `:goal`").into());
        };
        let domain = domain.and_then(|domain| Items::of(domain).nth(1));
        if let Some(name) = domain.filter(|name| !name.to_ascii_lowercase().contains("ricochet")) {
            let message = format!("this problem is of another domain, {}", quote(name));
            return Err(source.fault(name, message).help("only `ricochet-robots` is read").into());
        } else if let Some(section) = stranger {
            let message = format!(
                "{} is a second section of its kind, or one that is not read",
                quote(section)
            );
            return Err(source.fault(section, message).into());
        } else if let Some(metric) = metric.filter(|it| !is_usual_metric(it)) {
            return Err(source.fault(metric, "only `minimize (total-cost)` is solved").into());
        }
        Ok(Self { source, budget, objects, init, goal })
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
        let mut facts = CellFacts::new(&puzzle, self.budget)?;
        self.each_fact(self.init, |fact| add_to_start(&mut puzzle, &mut facts, fact))?;
        self.each_fact(self.init, |fact| facts.check_fact(&puzzle, fact))?;
        facts.check_is_whole(&puzzle).map_err(|fault| self.source.locate(self.init, fault))?;
        puzzle.robots.sort_by_key(|robot| robot.name);
        let is_list =
            |condition: &&str| head(condition).is_some_and(|it| it.eq_ignore_ascii_case("and"));
        let list = Items::of(self.goal).nth(1).filter(is_list);
        let mut ends_at_rest = false;
        self.each_fact(list.unwrap_or(self.goal), |fact| match fact {
            Fact::At(robot, cell) => puzzle.place_goal(Some(robot), cell),
            Fact::NothingIsMoving => {
                ends_at_rest = true;
                Ok(())
            }
            _ => Err(Fault::new("a goal has only `at` and `nothing-is-moving`")),
        })?;
        if list.is_some()
            && let Some(more) = Items::of(self.goal).nth(2)
        {
            return Err(self.source.fault(more, "this stands outside the goal's `and`").into());
        }
        if puzzle.goals.is_empty() {
            return Err(self.source.fault(self.goal, "the goal places no robot").into());
        } else if !ends_at_rest {
            let message =
                "the goal lacks `(nothing-is-moving)`, so a robot could meet it in passing";
            return Err(self.source.fault(self.goal, message).into());
        }
        Ok(puzzle)
    }

    fn each_fact(
        &self,
        list: &str,
        mut take: impl FnMut(Fact) -> Checked<()>,
    ) -> Result<(), Error> {
        for (turn, text) in Items::of(list).skip(1).enumerate() {
            self.budget.check_at(turn)?;
            Fact::read(text)
                .and_then(&mut take)
                .map_err(|fault| self.source.locate(text, fault))?;
        }
        Ok(())
    }
}

fn add_to_start(puzzle: &mut Puzzle, facts: &mut CellFacts, fact: Fact) -> Checked<()> {
    match fact {
        Fact::At(robot, cell) => puzzle.place_robot(robot, cell)?,
        Fact::Blocked(cell, side) => puzzle.place_wall(cell, side)?,
        _ => {}
    }
    facts.note(puzzle, fact)
}

fn is_usual_metric(metric: &str) -> bool {
    let mut items = Items::of(metric).skip(1);
    let is = |item: Option<&str>, word| item.is_some_and(|it| it.eq_ignore_ascii_case(word));
    is(items.next(), "minimize") && is(items.next().and_then(head), "total-cost")
}
