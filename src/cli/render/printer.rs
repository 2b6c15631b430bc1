//! Prints the answer to a puzzle, in each of the three formats.

use std::cell::Cell;
use std::io::{self, Write};

use ricochet::Stop;
use ricochet::robots::{
    AllSolutions, Move, Outcome, Puzzle, Reach, ReachMap, Replay, Robot, Solution,
};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::board::{write_board, write_map};
use crate::cli::answer::{Answer, Question};
use crate::cli::resources::Clock;
use crate::cli::summary::{Row, write_json};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The board after each move
    #[default]
    Text,
    /// One solution a line, such as `AN AE BS`
    Moves,
    /// One object, with the columns of the batch summary as keys
    Json,
}

pub struct Printer<'a> {
    pub puzzle: &'a Puzzle,
    pub question: &'a Question,
    pub format: Format,
    pub hint: Option<usize>,
    pub has_colour: bool,
    pub clock: &'a Clock,
}

/// The shortest solution or the best one known, as far as a hint gives it away.
pub fn shown_solution(outcome: Option<&Outcome>, hint: Option<usize>) -> &[Move] {
    let moves = match outcome {
        Some(Outcome::Solved { solution, .. } | Outcome::GaveUp { best: Some(solution), .. }) => {
            solution.moves()
        }
        _ => &[],
    };
    &moves[..hint.unwrap_or(usize::MAX).min(moves.len())]
}

fn notation(moves: &[Move]) -> String {
    moves.iter().copied().collect::<Solution>().to_string()
}

impl Printer<'_> {
    /// A list can be endless, so a limit may cut it short. That is noted in the `row`.
    pub fn print(&self, answer: &Answer, row: &mut Row, out: &mut dyn Write) -> io::Result<()> {
        if self.format == Format::Json {
            return self.json(answer, row, out);
        }
        let stop = Cell::new(None);
        if let Some(outcome) = answer.outcome.as_ref().filter(|_| self.question.prints_solutions())
        {
            self.outcome(outcome, &stop, out)?;
        }
        if let Some(stop) = stop.get() {
            row.stop(stop);
            writeln!(out, "gave up before the end of this output: {stop}")?;
        }
        answer.maps.iter().try_for_each(|(robot, map)| write_map(*robot, map, out))
    }

    fn outcome(
        &self,
        outcome: &Outcome,
        stop: &Cell<Option<Stop>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let shown = shown_solution(Some(outcome), self.hint);
        if let Outcome::GaveUp { stop, lower_bound, best, .. } = outcome {
            writeln!(
                out,
                "gave up: {stop}\nlower bound: a solution takes at least {lower_bound} moves"
            )?;
            return best.iter().try_for_each(|best| {
                writeln!(
                    out,
                    "upper bound: {} moves, not proven shortest: {}",
                    best.moves().len(),
                    notation(shown)
                )
            });
        }
        let only_counts = self.question.count && !self.question.all_solutions;
        if !only_counts {
            self.board(self.puzzle.robots(), out)?;
        }
        match (outcome.solution(), outcome.all_solutions(), self.question.max_moves) {
            (None, _, None) => writeln!(out, "no solutions"),
            (None, _, Some(cap)) => writeln!(out, "no solutions with {cap} or fewer moves"),
            (Some(_), Some(all), _) if only_counts => {
                writeln!(out, "{} different {} move solutions", all.count(), shown.len())
            }
            (Some(_), Some(all), _) if self.format == Format::Moves => {
                self.listed(all, stop).try_for_each(|solution| writeln!(out, "{solution}"))
            }
            (Some(_), Some(all), _) => {
                writeln!(out, "{} different {} move solutions:\n", all.count(), shown.len())?;
                self.listed(all, stop).try_for_each(|solution| {
                    solution.moves().iter().try_for_each(|&step| write_move(step, out))?;
                    write_ending(&solution, out)
                })
            }
            (Some(solution), None, _) => self.single(solution, shown, stop, out),
        }
    }

    fn single(
        &self,
        solution: &Solution,
        shown: &[Move],
        stop: &Cell<Option<Stop>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.hint.is_some() {
            let robots = self.movers(solution).join(" ");
            writeln!(
                out,
                "A shortest solution has {} moves. Robots that move: {robots}",
                solution.moves().len()
            )?;
        }
        if self.format == Format::Moves {
            return writeln!(out, "{}", notation(shown));
        }
        let mut game = Replay::new(self.puzzle, false).map_err(io::Error::other)?;
        let mut cut_short = None;
        for &step in shown {
            game.play(step).map_err(io::Error::other)?;
            write_move(step, out)?;
            // The moves are the answer, so at a limit it is the boards that are left out.
            cut_short = cut_short.or_else(|| self.clock.stop());
            if cut_short.is_none() {
                self.board(game.robots(), out)?;
            }
        }
        if self.hint.is_none() {
            write_ending(solution, out)?;
        }
        match cut_short {
            Some(Stop::Cancelled) => stop.set(cut_short),
            Some(limit) => writeln!(out, "some boards were left out: {limit}")?,
            None => {}
        }
        Ok(())
    }

    fn board(&self, robots: &[Robot], out: &mut dyn Write) -> io::Result<()> {
        if self.format == Format::Text {
            write_board(self.puzzle, robots, self.has_colour, out)
        } else {
            Ok(())
        }
    }

    fn movers(&self, solution: &Solution) -> Vec<String> {
        let names = self.puzzle.robots().iter().map(|robot| robot.name);
        names
            .filter(|&name| solution.moves().iter().any(|step| step.robot == name))
            .map(String::from)
            .collect()
    }

    fn listed<'a>(
        &'a self,
        all: &'a AllSolutions,
        stop: &'a Cell<Option<Stop>>,
    ) -> impl Iterator<Item = Solution> + 'a {
        all.iter().take(self.question.limit.unwrap_or(usize::MAX)).take_while(|_| {
            stop.set(self.clock.stop());
            stop.get().is_none()
        })
    }

    fn json(&self, answer: &Answer, row: &mut Row, out: &mut dyn Write) -> io::Result<()> {
        let outcome = answer.outcome.as_ref();
        write_json(out, row, |object, row| {
            if self.question.all_solutions {
                let (all, stop) = (outcome.and_then(Outcome::all_solutions), Cell::new(None));
                let texts = || {
                    all.into_iter().flat_map(|all| self.listed(all, &stop)).map(|it| it.to_string())
                };
                object.serialize_entry("all_solutions", &Lazy(texts))?;
                stop.get().inspect(|&stop| row.stop(stop));
            }
            if self.question.visualize.is_some() {
                let maps: std::collections::BTreeMap<_, _> =
                    answer.maps.iter().map(|(robot, map)| (robot, json_map(map))).collect();
                object.serialize_entry("reach", &maps)?;
            }
            if self.hint.is_some() {
                row.solution = None;
                object.serialize_entry("hint", &notation(shown_solution(outcome, self.hint)))?;
                object.serialize_entry(
                    "moving_robots",
                    &outcome.and_then(Outcome::solution).map(|it| self.movers(it)),
                )?;
            }
            Ok(())
        })
    }
}

fn write_move(step: Move, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "robot {} moves {}", step.robot, step.direction)
}

fn write_ending(solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "All goals are satisfied after {} moves\n", solution.moves().len())
}

fn json_map(map: &ReachMap) -> impl Serialize {
    let value = |reach: &Reach| match *reach {
        Reach::Moves(moves) => moves.into(),
        Reach::Never => serde_json::Value::Null,
        Reach::Open => "?".into(),
    };
    Lazy(move || map.rows().map(move |row| Lazy(move || row.iter().map(value))))
}

/// An array whose items are made as they are written.
pub(super) struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
