//! `ricochet maze`: one query on one maze, or just its picture.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ricochet::maze::{Cost, Maze, Outcome, Query, Router, Spot};
use ricochet::{Error, Input, Limits};

use super::exit::{Exit, Usage};
use super::render::{Scene, maze_picture, maze_text, route};
use super::resources::{LimitFlags, Resources};
use super::source::{self, Hashed, blame};
use super::summary::{Mode, Row};
use super::{answer, machine};

/// Find the cheapest path through one maze, or draw it
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  ricochet maze maze.txt 5 2 0 last               brick costs 5 and adobe 2, first cell to last
  ricochet maze maze.txt inf 0.5 3 17 --draw      never break brick, and show the path
  ricochet maze maze.txt 5 2 0 last --picture maze.svg
  ricochet maze maze.txt                          only draw the maze"
)]
pub struct Arguments {
    /// A maze, a Moving AI map, or `-` for standard input
    file: PathBuf,
    /// What breaking brick adds to a step: 0 to 10^12 with up to six decimals, or `inf`
    #[arg(requires_all = ["adobe_cost", "start", "end"])]
    brick_cost: Option<Cost>,
    /// The same for adobe
    adobe_cost: Option<Cost>,
    /// The first cell of the path: its number from 0, row by row, or `last`
    start: Option<Spot>,
    /// The last cell of the path
    end: Option<Spot>,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Draw the maze and the path: FILE.svg, or FILE.png for a large maze
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Draw the maze and the path in the terminal
    #[arg(long)]
    draw: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

impl Arguments {
    fn query(&self) -> Option<Query> {
        Some(
            Query::new()
                .brick(self.brick_cost?)
                .adobe(self.adobe_cost?)
                .start(self.start?)
                .end(self.end?),
        )
    }

    /// Only JSON shows the fingerprint, so only then is it worth its time.
    fn read(&self, limits: &Limits, row: &mut Row) -> Result<Maze, Error> {
        let reader = source::open(&self.file)?;
        if self.format == Format::Text {
            return Input::open(reader)?.maze(limits);
        }
        let mut reader = Hashed::new(reader);
        let maze = Input::open(&mut reader)?.maze(limits)?;
        row.input_hash = Row::text(reader.fingerprint());
        Ok(maze)
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let Arguments { file, picture, format, .. } = arguments;
    let query = arguments.query();
    if *format == Format::Json && (query.is_none() || arguments.draw) {
        anyhow::bail!(Usage(
            "--format json needs BRICK_COST ADOBE_COST START END, and cannot --draw".into()
        ));
    }
    let (resources, started) = (Resources::new(&arguments.limits), Instant::now());
    let (clock, mut row) =
        (resources.clock(Duration::ZERO), Row::new(file, &resources, Mode::OneAtATime));
    let maze = machine::waiting(|| arguments.read(&clock.rest(), &mut row)).map_err(blame(file))?;
    row.parse_seconds = Row::time(started.elapsed());
    answer::note_maze(&maze, &mut row);
    let draws = arguments.draw || query.is_none() && picture.is_none();
    draws.then(|| maze_text::check(&maze)).transpose()?;
    picture.iter().try_for_each(|path| maze_picture::check(&maze, path))?;

    let search = |query| answer::route(&mut Router::new(&maze), &query, &clock.rest(), &mut row);
    let outcome = query.map(search).transpose().map_err(blame(file))?;
    let found = if let Some(Outcome::Solved(found)) = &outcome { Some(found) } else { None };
    let scene = || Scene::new(&maze, query, found);
    picture.iter().try_for_each(|path| maze_picture::save(&scene(), path))?;
    if draws {
        maze_text::write(&scene(), out)?;
    }
    let Some((query, outcome)) = query.zip(outcome.as_ref()) else { return Ok(Exit::Answered) };
    row.query = query.to_string();
    match format {
        Format::Text => route::write_text(outcome, out)?,
        Format::Json => route::write_json(found, &mut row, out)?,
    }
    Ok(row.status.exit())
}
