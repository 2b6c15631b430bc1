//! A response as one JSON object: its own keys, and then the answer's columns.
//!
//! Numbers keep all their digits, and empty cells are `null`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::listing::{Listing, movers, notation, shown_moves};
use crate::answer::{Answer, ColumnType, MazeResponse, PuzzleResponse};
use crate::maze::{self, Breach};
use crate::robots::{Outcome, Puzzle, Reach, Replay, Solution};

type Object<'a, 'b> =
    serde_json::ser::Compound<'a, &'b mut dyn Write, serde_json::ser::CompactFormatter>;

/// Writes an answer's columns as one line of JSON.
pub fn write_json(answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
    write_object(out, |object| write_columns(answer, object))
}

fn write_object(
    out: &mut dyn Write,
    entries: impl FnOnce(&mut Object) -> serde_json::Result<()>,
) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *out as &mut dyn Write);
    let mut object = serializer.serialize_map(None)?;
    entries(&mut object)?;
    object.end()?;
    writeln!(out)
}

fn write_columns(answer: &Answer, object: &mut Object) -> serde_json::Result<()> {
    answer.try_for_each_cell(|name, holds, cell| match holds {
        _ if cell.is_empty() => object.serialize_entry(name, &()),
        ColumnType::Text => object.serialize_entry(name, cell),
        _ => object.serialize_entry(name, serde_json::from_str::<&RawValue>(cell)?),
    })
}

/// The columns come last, so that they can say whether a list was cut short.
fn as_listed(answer: &Answer, listing: &Listing) -> Answer {
    let mut answer = answer.clone();
    listing.stop().inspect(|&stop| answer.stop(stop));
    answer
}

pub(super) fn write_puzzle(
    puzzle: &Puzzle,
    PuzzleResponse { question, answer, outcome, maps, hardest, .. }: &PuzzleResponse,
    hint: Option<usize>,
    listing: &Listing,
    out: &mut dyn Write,
) -> io::Result<()> {
    let outcome = outcome.as_ref();
    let solution = outcome.and_then(Outcome::solution);
    write_object(out, |object| {
        if question.all_solutions {
            let all = outcome.and_then(Outcome::all_solutions);
            let texts =
                || listing.of(all.iter().flat_map(|all| all.iter())).map(|it| it.to_string());
            object.serialize_entry("all_solutions", &Lazy(texts))?;
        }
        if question.visualize.is_some() {
            let rows =
                |map| Lazy(move || listing.rows(map).map(|row| Lazy(|| row.iter().map(reach))));
            let name = |robot: &Option<char>| robot.map_or("any".into(), String::from);
            let maps = maps.iter().map(|(robot, map)| (name(robot), rows(map)));
            object.serialize_entry("reach", &maps.collect::<BTreeMap<_, _>>())?;
        }
        if let Some(hardest) = hardest {
            object.serialize_entry("starts_by_moves", &hardest.starts_by_moves)?;
            object.serialize_entry("unsolvable_starts", &hardest.unsolvable_starts)?;
            object.serialize_entry("hardest", &hardest.starts)?;
        }
        let mut answer = as_listed(answer, listing);
        if hint.is_some() {
            answer.solution = None;
            object.serialize_entry("hint", &notation(shown_moves(outcome, hint)))?;
            object.serialize_entry("moving_robots", &solution.map(|it| movers(puzzle, it)))?;
        } else if let Some(end) = solution.and_then(|solution| end(puzzle, solution)) {
            object.serialize_entry("end", &end)?;
        }
        write_columns(&answer, object)
    })
}

/// The row and the column of each robot after the solution.
fn end(puzzle: &Puzzle, solution: &Solution) -> Option<BTreeMap<char, [u32; 2]>> {
    let mut game = Replay::new(puzzle, false).ok()?;
    game.play_all(solution).ok()?;
    Some(game.robots().iter().map(|robot| (robot.name, [robot.cell.row, robot.cell.col])).collect())
}

fn reach(reach: &Reach) -> serde_json::Value {
    match *reach {
        Reach::Moves(moves) => moves.into(),
        Reach::Never => serde_json::Value::Null,
        Reach::Open => "?".into(),
    }
}

pub(super) fn write_maze(
    MazeResponse { question, answer, outcome, all }: &MazeResponse,
    listing: &Listing,
    out: &mut dyn Write,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Broken {
        from: u32,
        to: u32,
        wall: &'static str,
    }
    let route = if let maze::Outcome::Solved(route) = outcome { Some(route) } else { None };
    let broken = |it: &Breach| Broken { from: it.from, to: it.to, wall: it.wall.name() };
    write_object(out, |object| {
        object.serialize_entry("path", &route.map_or(&[][..], |route| &route.path))?;
        let breaches = || route.iter().flat_map(|route| &route.broken).map(broken);
        object.serialize_entry("broken", &Lazy(breaches))?;
        if question.all_solutions {
            let paths = || listing.of(all.iter().flat_map(|all| all.paths()));
            object.serialize_entry("all_solutions", &Lazy(paths))?;
        }
        write_columns(&as_listed(answer, listing), object)
    })
}

/// An array whose items are made as they are written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
