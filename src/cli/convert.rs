//! `ricochet convert`: one position, in another format.

use std::io::Write;

use crate::answer::PuzzleQuestion;
use crate::robots::Puzzle;
use crate::{Input, Kind, Limits};

use super::exit::{Exit, blame};
use super::question::LegendFlag;
use super::source::{self, Source};

pub const ABOUT: &str =
    "Write a position or a maze in the project's text format, or a position as a dump or a game ID";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "\
Examples:
  ricochet convert 0765+42+2E21BD0F+93 > puzzle.txt
  ricochet convert level.txt --to dump
  ricochet convert 0765+42+2E21BD0F+93 --after RE,RS --goal vortex --to id
  ricochet convert maze.png > maze.txt
  ricochet convert maze.png --robot A=1,1 --robot B=2,5 --goal A=3,3 > puzzle.txt")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    to: Target,
    #[command(flatten)]
    legend: LegendFlag,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Target {
    #[default]
    Text,
    Dump,
    Id,
}

pub fn run(
    Arguments { source, to, legend }: &Arguments,
    out: &mut dyn Write,
) -> anyhow::Result<Exit> {
    let limits = &Limits::new().process_memory(None);
    let asked = source.edits.of(&PuzzleQuestion::default());
    let read = |input: Input| match input.kind() {
        Kind::Maze if *to == Target::Text && asked.edits == Default::default() => {
            input.maze(limits).map(Err)
        }
        Kind::Maze => asked.set_up_in_maze(&input.maze(limits)?).map(Ok),
        _ => asked.set_up(input.puzzle(limits)?).map(Ok),
    };
    let puzzle = match source::read(&source.path, legend.legend(), read)?.0 {
        Ok(puzzle) => puzzle,
        Err(maze) => return Ok(write!(out, "{maze}").map(|()| Exit::Answered)?),
    };
    if let Some(remark) = asked.remark_on_barriers(&puzzle).filter(|_| *to != Target::Id) {
        note!("note: {remark}");
    }
    match to {
        Target::Text => write!(out, "{puzzle}")?,
        Target::Id => {
            let deal = puzzle.to_deal().map_err(blame(&source.path))?;

            note_lost_targets(&puzzle, &deal.puzzle());
            writeln!(out, "{deal}")?;
        }
        Target::Dump => {
            let dump = puzzle.to_dump().map_err(blame(&source.path))?;
            let dumped = dump.parse()?;
            note_new_names(&puzzle, &dumped);
            note_lost_targets(&puzzle, &dumped);
            writeln!(out, "{dump}")?;
        }
    }
    Ok(Exit::Answered)
}

fn note_new_names(before: &Puzzle, after: &Puzzle) {
    let changes = before.robots().iter().filter_map(|old| {
        let new = after.robots().iter().find(|new| new.cell == old.cell && new.name != old.name)?;
        Some(format!("{} is now {}", old.name, new.name))
    });
    let changes: Vec<_> = changes.collect();
    if !changes.is_empty() {
        note!("note: a dump names its robots by colour, so {}", changes.join(", "));
    }
}

fn note_lost_targets(before: &Puzzle, after: &Puzzle) {
    let kept = after.targets();
    if before.targets().iter().any(|target| !kept.contains(target)) {
        note!("note: this format cannot hold the listed targets; the text format does");
    }
}
