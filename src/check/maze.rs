//! Judges an output about a maze: its path, its cost and its count of broken walls.

use std::collections::HashSet;
use std::io::{self, Write};

use xxhash_rust::xxh3::xxh3_64;

use super::json::Printed;
use super::{Judgement, Verdict};
use crate::Number;
use crate::answer::MazeResponse;
use crate::limits::{Budget, Charge};
use crate::maze::{Maze, Outcome, Route};
use crate::render::write_route;
use crate::units::counted;
use crate::{Error, Fault};

/// What the table of paths holds for each at its worst, which is while it grows.
const BYTES_PER_PATH: usize = 32;

pub(super) struct MazeCheck<'a> {
    maze: &'a Maze,
    truth: &'a MazeResponse,
    judgement: &'a mut Judgement,
    cost: Option<Number>,
    count: Option<Number>,
    walls_broken: Option<u64>,
    is_denial: bool,
    /// The hashes of its paths, and the dearest that is legal.
    paths: HashSet<u64>,
    route: Option<Route>,
    charge: Charge,
}

impl<'a> MazeCheck<'a> {
    pub fn new(
        maze: &'a Maze,
        truth: &'a MazeResponse,
        judgement: &'a mut Judgement,
        budget: &Budget,
    ) -> Self {
        Self {
            maze,
            truth,
            judgement,
            cost: None,
            count: None,
            walls_broken: None,
            is_denial: false,
            paths: HashSet::new(),
            route: None,
            charge: budget.no_charge(),
        }
    }

    pub fn json(&mut self, printed: Printed) -> Result<(), Error> {
        [self.cost, self.count] =
            [printed.cost, printed.solutions].map(|it| it?.get().parse().ok());
        self.is_denial = printed.status == Some("unsolvable");
        for path in printed.all_solutions.into_iter().flatten() {
            let cells: Vec<u64> =
                serde_json::from_str(path.get()).map_err(|it| Fault::new(it.to_string()))?;
            self.path(&cells)?;
        }
        printed.path.iter().filter(|path| !path.is_empty()).try_for_each(|path| self.path(path))
    }

    pub fn line(&mut self, line: &str) -> Result<(), Error> {
        let line = line.trim().to_lowercase();
        let (label, values) =
            line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len()));
        let first =
            || values.split_whitespace().next().unwrap_or_default().trim_end_matches(['.', ',']);
        let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '-' | '>' | ']');
        let cells: Option<Vec<u64>> =
            values.split(is_gap).filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect();
        if label.starts_with("no path") {
            self.is_denial = true;
        } else if label.starts_with("lower bound") || values.is_empty() {
        } else if let Some((count, cost)) = values.split_once(" different paths of cost ") {
            (self.count, self.cost) = (count.parse().ok(), cost.parse().ok());
        } else if label.contains("cost") {
            self.cost = first().parse().ok();
        } else if label.contains("broken") {
            self.walls_broken = first().parse().ok();
        } else if let Some(cells) = cells
            && (self.paths.is_empty() || self.truth.question.all_solutions)
            && (label.contains("path") || label.trim_matches('[').is_empty())
        {
            self.path(&cells)?;
        }
        Ok(())
    }

    fn path(&mut self, cells: &[u64]) -> Result<(), Error> {
        self.charge.grow(BYTES_PER_PATH)?;
        self.paths.insert(xxh3_64(bytemuck::cast_slice(cells)));
        match self.truth.question.follow(self.maze, cells) {
            Err(fault) => self.judgement.reject(fault),
            Ok(route) if self.route.as_ref().is_none_or(|dearest| route.cost > dearest.cost) => {
                self.route = Some(route);
            }
            Ok(_) => {}
        }
        Ok(())
    }

    fn judge_count(&mut self) {
        let (question, Some(count)) = (self.truth.question, &self.truth.answer.solutions) else {
            return;
        };
        let wanted =
            count.to_u64().unwrap_or(u64::MAX).min(question.limit.map_or(u64::MAX, |it| it as u64));
        let (verdict, fault) = match &self.count {
            Some(stated) if stated != count => {
                (Verdict::Wrong, format!("rejected: it says {stated} paths, and there are {count}"))
            }
            None if question.count => {
                (Verdict::Incomplete, "it gives no count of the paths".into())
            }
            _ if question.all_solutions && (self.paths.len() as u64) < wanted => {
                (Verdict::Incomplete, format!("it lists {} of the {count} paths", self.paths.len()))
            }
            _ => return,
        };
        self.judgement.note(verdict, fault);
    }

    /// Returns the output's route, if it has a legal one.
    pub fn conclude(mut self) -> Result<Option<Route>, Error> {
        if !self.is_denial && self.cost.is_none() && self.paths.is_empty() {
            return Err(Fault::new(
                "no path found: expected lines such as `lowest cost: 7` and `path: 0 1 2`",
            )
            .into());
        }
        self.judge_count();
        let Self { truth, judgement, route, .. } = self;
        let own = route.as_ref().and_then(|route| route.cost.to_number());
        if let Some((own, stated)) =
            own.as_ref().zip(self.cost.as_ref()).filter(|(own, stated)| own != stated)
        {
            judgement.reject(format!("its path costs {own}, and it says {stated}"));
        }
        let broken = route.as_ref().map(|route| route.broken.len() as u64);
        if let Some((own, stated)) =
            broken.zip(self.walls_broken).filter(|(own, stated)| own != stated)
        {
            judgement.note(
                Verdict::Misprinted,
                format!(
                    "misprinted: its path breaks {}, and it says {stated}",
                    counted(own, "wall")
                ),
            );
        }
        (judgement.moves, judgement.shortest) =
            (own.clone().or(self.cost), truth.answer.cost.clone());
        judgement.is_valid = own.is_some() && judgement.verdict == Verdict::Correct;
        let (verdict, reason) = match (&truth.outcome, &judgement.shortest, &judgement.moves) {
            (Outcome::GaveUp { stop, .. }, ..) => {
                judgement.give_up(*stop, format!("not known to be cheapest: {stop}"));
                return Ok(route);
            }
            (_, Some(least), _) if self.is_denial => {
                (Verdict::Wrong, format!("rejected: it says `no path`, but one costs {least}"))
            }
            (_, None, None) if self.is_denial => {
                (Verdict::Correct, "valid: `no path` is right".into())
            }
            (_, None, _) => (Verdict::Wrong, "rejected: there is no path".into()),
            (_, Some(least), Some(cost)) if cost == least => {
                (Verdict::Correct, format!("valid: {cost} is the lowest cost"))
            }
            (_, Some(least), Some(cost)) if own.is_some() => {
                (Verdict::Longer, format!("not cheapest: it costs {cost}, and {least} is enough"))
            }
            (_, Some(least), _) => {
                (Verdict::Wrong, format!("rejected: the lowest cost is {least}"))
            }
        };
        judgement.note(verdict, reason);
        Ok(route)
    }
}

/// The exact text for a right answer: with the output's own route, if it has one.
pub(super) fn exact_text(
    route: Option<&Route>,
    truth: &MazeResponse,
    out: &mut dyn Write,
) -> io::Result<()> {
    match (route, &truth.outcome) {
        (Some(route), _) | (None, Outcome::Solved(route)) => write_route(route, out),
        _ => writeln!(out, "no path"),
    }
}
