//! The response to a puzzle as text, in the course's wording.

use std::io::{self, Write};

use super::board::Layout;
use super::hardest_text;
use super::listing::{Listing, movers, notation, shown_moves};
use crate::Stop;
use crate::answer::PuzzleResponse;
use crate::robots::{Move, Outcome, Puzzle, Reach, ReachMap, Replay, Robot, Solution};
use crate::units::moves;

pub(super) struct PuzzleText<'a> {
    pub puzzle: &'a Puzzle,
    pub response: &'a PuzzleResponse,
    pub hint: Option<usize>,
    /// Without boards, a solution is one line.
    pub has_boards: bool,
    pub layout: Layout,
    pub has_colour: bool,
    pub listing: &'a Listing<'a>,
}

impl PuzzleText<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let PuzzleResponse { question, outcome, maps, hardest, .. } = self.response;
        hardest.iter().try_for_each(|hardest| hardest_text::write(hardest, out))?;
        if let Some(outcome) = outcome.as_ref().filter(|_| question.prints_solutions()) {
            self.outcome(outcome, out)?;
        }
        maps.iter().try_for_each(|(robot, map)| self.map(*robot, map, out))?;
        self.listing.write_stop(out)
    }

    fn outcome(&self, outcome: &Outcome, out: &mut dyn Write) -> io::Result<()> {
        let (question, shown) = (&self.response.question, shown_moves(Some(outcome), self.hint));
        if let Outcome::GaveUp { stop, lower_bound, best } = outcome {
            writeln!(out, "gave up: {stop}")?;
            writeln!(out, "lower bound: a solution takes at least {}", moves(*lower_bound))?;
            return best.iter().try_for_each(|best| {
                let length = best.moves().len() as u64;
                let proof = if length == *lower_bound {
                    "which is shortest"
                } else {
                    "not proven shortest"
                };
                writeln!(out, "upper bound: {}, {proof}: {}", moves(length), notation(shown))
            });
        }
        let only_counts = question.count && !question.all_solutions;
        if !only_counts {
            self.board(self.puzzle.robots(), out)?;
        }
        match (outcome.solution(), outcome.all_solutions(), question.max_moves) {
            (None, _, None) => writeln!(out, "no solutions"),
            (None, _, Some(cap)) => writeln!(out, "no solutions with {cap} or fewer moves"),
            (Some(_), Some(all), _) if only_counts => {
                writeln!(out, "{} different {} move solutions", all.count(), shown.len())
            }
            (Some(_), Some(all), _) if !self.has_boards || self.layout == Layout::Compact => {
                if self.has_boards {
                    writeln!(out, "{} different {} move solutions:", all.count(), shown.len())?;
                }
                self.listing.of(all.iter()).try_for_each(|solution| writeln!(out, "{solution}"))
            }
            (Some(_), Some(all), _) => {
                write_list(all.count(), shown.len(), self.listing.of(all.iter()), out)
            }
            (Some(solution), None, _) => self.single(solution, shown, out),
        }
    }

    fn single(&self, solution: &Solution, shown: &[Move], out: &mut dyn Write) -> io::Result<()> {
        if self.hint.is_some() {
            let (length, robots) =
                (moves(solution.moves().len() as u64), movers(self.puzzle, solution).join(" "));
            writeln!(out, "A shortest solution has {length}. Robots that move: {robots}")?;
        }
        if !self.has_boards {
            return writeln!(out, "{}", notation(shown));
        } else if self.layout == Layout::Compact {
            if self.hint.is_none() {
                writeln!(out, "A shortest solution has {}:", moves(shown.len() as u64))?;
            }
            return writeln!(out, "{}", notation(shown));
        }
        let mut game = Replay::new(self.puzzle, false).map_err(io::Error::other)?;
        let mut cut_short = None;
        for &step in shown {
            game.play(step).map_err(io::Error::other)?;
            write_move(step, out)?;
            // The moves are the answer, so at a limit it is the boards that are left out.
            cut_short = cut_short.or_else(|| self.listing.limits.check().err());
            if cut_short.is_none() {
                self.board(game.robots(), out)?;
            }
        }
        if self.hint.is_none() {
            write_ending(solution, out)?;
        }
        match cut_short {
            Some(Stop::Cancelled) => _ = self.listing.goes_on(),
            Some(limit) => writeln!(out, "some boards were left out: {limit}")?,
            None => {}
        }
        Ok(())
    }

    fn board(&self, robots: &[Robot], out: &mut dyn Write) -> io::Result<()> {
        if self.has_boards {
            self.layout.write(self.puzzle, robots, self.has_colour, out)
        } else {
            Ok(())
        }
    }

    fn map(&self, robot: Option<char>, map: &ReachMap, out: &mut dyn Write) -> io::Result<()> {
        let width = map.most_moves().to_string().len().max(2) + 1;
        match robot {
            Some(robot) => writeln!(out, "Reachable by robot {robot}:")?,
            None => writeln!(out, "Reachable by any robot:")?,
        }
        let [never, open] = ['.', '?'].map(|mark| format!("{mark:>width$}"));
        let mut line = Vec::new();
        for row in self.listing.rows(map) {
            for reach in row {
                match reach {
                    Reach::Moves(moves) => write!(line, "{moves:>width$}")?,
                    Reach::Never => line.extend(never.as_bytes()),
                    Reach::Open => line.extend(open.as_bytes()),
                }
            }
            line.push(b'\n');
            out.write_all(&line)?;
            line.clear();
        }
        Ok(())
    }
}

pub(crate) fn write_list(
    count: impl std::fmt::Display,
    length: usize,
    mut solutions: impl Iterator<Item = Solution>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{count} different {length} move solutions:\n")?;
    solutions.try_for_each(|solution| {
        solution.moves().iter().try_for_each(|&step| write_move(step, out))?;
        write_ending(&solution, out)
    })
}

fn write_move(step: Move, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "robot {} moves {}", step.robot, step.direction)
}

/// The course's wording has `1 moves`.
fn write_ending(solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "All goals are satisfied after {} moves\n", solution.moves().len())
}
