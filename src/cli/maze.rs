//! `ricochet maze`: one query on one maze, or just its picture.

use std::io::Write;
use std::path::PathBuf;

use ricochet::answer::{MazeQuestion, MazeResponse, Question};
use ricochet::maze::{Cost, Maze, Outcome, Query, Router, Spot};
use ricochet::render::{Format, Image, MAZE_PNG_LEGEND, Printer, Scene};
use ricochet::{Error, Limits};

use super::exit::{Exit, blame, unless_closed, usage};
use super::limits::LimitFlags;
use super::question::{TextOrJson, write_failure};
use super::solve::picture_file;
use super::source;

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
    format: TextOrJson,
    /// Draw the maze and the path: FILE.svg, or FILE.png for a large maze
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Draw the maze and the path in the terminal
    #[arg(long)]
    draw: bool,
    #[command(flatten)]
    limits: LimitFlags,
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

    fn draws(&self) -> bool {
        self.draw || self.query().is_none() && self.picture.is_none()
    }

    fn answer(
        &self,
        image: Option<Image>,
        limits: &Limits,
    ) -> Result<(Maze, Option<MazeResponse>), Error> {
        let (maze, origin) = source::read(&self.file, |input| input.maze(limits))?;
        self.draws().then(|| Scene::check_text(&maze)).transpose()?;
        image.iter().try_for_each(|image| image.check_maze(&maze))?;
        let ask = |query| MazeQuestion::from(query).ask(&mut Router::new(&maze), limits);
        let mut response = self.query().map(ask).transpose().map_err(blame(&self.file))?;
        response.iter_mut().for_each(|it| it.answer.set_origin(&origin));
        Ok((maze, response))
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let Arguments { file, picture, .. } = arguments;
    let (query, is_json) = (arguments.query(), arguments.format == TextOrJson::Json);
    if is_json && (query.is_none() || arguments.draw) {
        anyhow::bail!(usage(
            "--format json needs BRICK_COST ADOBE_COST START END, and cannot --draw"
        ));
    }
    let limits = &arguments.limits.limits().start();
    let picture = picture.as_deref().map(|path| picture_file(path, file)).transpose()?;
    let image = picture.as_ref().map(|&(image, _)| image);
    let (maze, response) = arguments.answer(image, limits).inspect_err(|error| {
        if let Some(query) = query.filter(|_| is_json) {
            write_failure(file, Question::Maze(query.into()), limits, error, out);
        }
    })?;

    let outcome = response.as_ref().map(|it| &it.outcome);
    let route = if let Some(Outcome::Solved(route)) = outcome { Some(route) } else { None };
    let scene = Scene::new(&maze, query, route);
    if let Some((image, destination)) = picture {
        destination.write(|out| scene.write_picture(image, out))?;
        if image == Image::Png {
            note!("{}: {MAZE_PNG_LEGEND}", destination.path().display());
        }
    }
    if arguments.draws() {
        unless_closed(scene.write_text(out))?;
    }
    let Some(response) = &response else { return Ok(Exit::Answered) };
    let printer = Printer::new(if is_json { Format::Json } else { Format::Text });
    let stop = unless_closed(printer.maze(response, limits, out))?;
    Ok(stop.map_or(response.answer.status.into(), Exit::from))
}
