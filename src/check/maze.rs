//! Judges an output about a maze: its path, its cost and its count of broken walls.

use std::io::{self, Write};

use super::json::Printed;
use super::{Judgement, Verdict};
use crate::answer::{MazeResponse, Number};
use crate::maze::{Maze, Outcome, Route};
use crate::render::write_route;
use crate::{Error, Fault};

/// What an output says.
#[derive(Default)]
pub(super) struct Stated {
    cost: Option<Number>,
    path: Option<Vec<u64>>,
    walls_broken: Option<u64>,
    is_denial: bool,
}

impl Stated {
    pub fn of_json(printed: Printed) -> Self {
        let (cost, is_denial) = (
            printed.cost.and_then(|it| it.get().parse().ok()),
            printed.status == Some("unsolvable"),
        );
        Self {
            cost,
            path: printed.path.filter(|path| !path.is_empty()),
            walls_broken: None,
            is_denial,
        }
    }

    pub fn line(&mut self, line: &str) {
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
        } else if label.contains("cost") {
            self.cost = first().parse().ok();
        } else if label.contains("broken") {
            self.walls_broken = first().parse().ok();
        } else if self.path.is_none()
            && (label.contains("path") || label.trim_matches('[').is_empty())
        {
            self.path = cells;
        }
    }

    /// Returns the output's route, if it has a legal one.
    pub fn judge(
        self,
        maze: &Maze,
        truth: &MazeResponse,
        judgement: &mut Judgement,
    ) -> Result<Option<Route>, Error> {
        if !self.is_denial && self.cost.is_none() && self.path.is_none() {
            return Err(Fault::new(
                "no path found: expected lines such as `lowest cost: 7` and `path: 0 1 2`",
            )
            .into());
        }
        let route = self.path.map(|path| truth.question.follow(maze, &path)).transpose();
        let route = route
            .inspect_err(|fault| judgement.note(Verdict::Wrong, format!("rejected: {fault}")))
            .unwrap_or(None);
        let own = route.as_ref().and_then(|route| Number::of_cost(route.cost));
        if let Some((own, stated)) =
            own.as_ref().zip(self.cost.as_ref()).filter(|(own, stated)| own != stated)
        {
            judgement.note(
                Verdict::Wrong,
                format!("rejected: its path costs {own}, and it says {stated}"),
            );
        }
        let broken = route.as_ref().map(|route| route.broken.len() as u64);
        if let Some((own, stated)) =
            broken.zip(self.walls_broken).filter(|(own, stated)| own != stated)
        {
            judgement.note(
                Verdict::Misprinted,
                format!("misprinted: its path breaks {own} walls, and it says {stated}"),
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
