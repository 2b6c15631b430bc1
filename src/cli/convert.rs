//! `ricochet convert`: one position, in another format.

use std::io::Write;

use ricochet::Limits;
use ricochet::robots::Puzzle;

use super::exit::{Exit, blame};
use super::source::{self, Source};

/// Write a position in the project's text format, or as a DriftingDroids dump
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet convert 0765+42+2E21BD0F+93 > puzzle.txt
  ricochet convert level.txt --to dump")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Target {
    #[default]
    Text,
    Dump,
}

pub fn run(Arguments { source, to }: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let (puzzle, _) = source::read(&source.path, |it| {
        source.puzzle(it, &mut Default::default(), &Limits::new())
    })?;
    match to {
        Target::Text => write!(out, "{puzzle}")?,
        Target::Dump => {
            let dump = puzzle.to_dump().map_err(blame(&source.path))?;
            note_new_names(&puzzle, &dump.parse()?);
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
