//! `ricochet maze`: one query on one maze, or just its picture.

use std::io::Write;
use std::path::PathBuf;

use crate::answer::{MazeQuestion, MazeResponse, Question};
use crate::maze::{Cost, Legend, Maze, Router, Spot};
use crate::render::{Format, Image, MAZE_PNG_LEGEND, Printer, Scene};
use crate::{Error, Limits};

use super::exit::{Exit, blame, unless_closed, usage};
use super::limits::LimitFlags;
use super::question::{LegendFlag, TextOrJson, write_failure};
use super::solve::picture_file;
use super::source;

pub const ABOUT: &str = "Find the cheapest path through one maze, or draw it";

#[derive(clap::Args)]
#[command(
    about = ABOUT, allow_negative_numbers = true,
    after_help = "\
Examples:
  ricochet maze maze.txt 5 2 0 last               brick costs 5 and adobe 2, first cell to last
  ricochet maze maze.txt inf 0.5 3 17 --draw      never break brick, and show the path
  ricochet maze maze.txt 5 2 0 last --picture maze.svg
  ricochet maze pacman.lay --legend solid=%,start=P --end 3,4
  ricochet maze maze.txt                          from its start mark to a goal, or only draw it"
)]
pub struct Arguments {
    /// A maze in any supported format, or `-` for standard input
    file: PathBuf,
    /// What breaking brick adds to a step: 0 to 10^12 with up to six decimals, or `inf`
    #[arg(requires = "adobe_cost")]
    brick_cost: Option<TypedCost>,
    /// The same for adobe
    adobe_cost: Option<TypedCost>,
    /// The first cell of the path: its number from 0, row by row, or ROW,COL, or `last` [default: the start mark, a gap, or a plain grid's first open cell]
    #[arg(requires = "end")]
    start: Option<Spot>,
    /// The last cell of the path [default: the nearest goal mark, a gap, or a plain grid's last open cell]
    end: Option<Spot>,
    /// The first cell of the path, with or without the costs
    #[arg(long = "start", value_name = "CELL", conflicts_with = "start")]
    start_flag: Option<Spot>,
    /// The last cell of the path
    #[arg(long = "end", value_name = "CELL", conflicts_with = "end")]
    end_flag: Option<Spot>,
    #[command(flatten)]
    legend: LegendFlag,
    /// Allow diagonal steps of √2, on a map of open and solid cells
    #[arg(long, conflicts_with_all = ["count", "all_solutions"])]
    diagonal: bool,
    /// List every cheapest path
    #[arg(long)]
    all_solutions: bool,
    /// List only the first N of them
    #[arg(long, value_name = "N", requires = "all_solutions")]
    limit: Option<usize>,
    /// Count the cheapest paths without listing them
    #[arg(long)]
    count: bool,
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

/// A cost as it was typed.
#[derive(Clone)]
struct TypedCost {
    cost: Cost,
    text: String,
}

impl std::str::FromStr for TypedCost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self { cost: text.parse()?, text: text.into() })
    }
}

impl Arguments {
    fn question(&self) -> MazeQuestion {
        let mut asked = MazeQuestion::default();
        let [brick, adobe] = [&self.brick_cost, &self.adobe_cost].map(|it| Some(it.as_ref()?.cost));
        asked.set_costs(brick, adobe);
        let query = &mut asked.query;
        query.start = self.start.or(self.start_flag).unwrap_or(query.start);
        query.end = self.end.or(self.end_flag).unwrap_or(query.end);
        asked.legend = self.legend.legend();
        (asked.all_solutions, asked.limit) = (self.all_solutions, self.limit);
        (asked.count, asked.diagonal) = (self.count, self.diagonal);
        asked
    }

    /// If nothing asks for a path, the maze is only drawn.
    fn asks(&self, maze: &Maze) -> bool {
        let has_marks = match maze.unknown_ends {
            // The refusal says what was found. A drawing helps to choose the ends.
            Some(_) => !self.draw && self.picture.is_none(),
            None => maze.start_mark().is_some() || !maze.end_marks().is_empty(),
        };
        let mut asked = self.question();
        asked.legend = Legend::default();
        has_marks || maze.saved_costs != [None; 2] || asked != MazeQuestion::default()
    }

    /// Two numbers with a comma could as well be cells.
    fn check_commas(&self) -> Result<(), Error> {
        let has_ends = self.start.or(self.start_flag).or(self.end_flag).is_some();
        match (&self.brick_cost, &self.adobe_cost) {
            (Some(brick), Some(adobe))
                if !has_ends && (brick.text.contains(',') || adobe.text.contains(',')) =>
            {
                let (first, second) = (&brick.text, &adobe.text);
                Err(usage(format!(
                    "`{first} {second}` could be two cells or two costs. For cells, write \
                     `--start {first} --end {second}`, and for costs `{} {}`",
                    first.replace(',', "."),
                    second.replace(',', ".")
                )))
            }
            _ => Ok(()),
        }
    }

    fn draws(&self, maze: &Maze) -> bool {
        self.draw || !self.asks(maze) && self.picture.is_none()
    }

    fn answer(
        &self,
        image: Option<Image>,
        limits: &Limits,
    ) -> Result<(Maze, Option<MazeResponse>), Error> {
        let (maze, origin) =
            source::read(&self.file, self.legend.legend(), |input| input.maze(limits))?;
        if self.format == TextOrJson::Json && (self.draw || !self.asks(&maze)) {
            return Err(usage(
                "--format json prints a path and no drawing: give the two costs or the ends, and leave out --draw",
            ));
        }
        self.draws(&maze).then(|| Scene::check_text(&maze)).transpose()?;
        image.iter().try_for_each(|image| image.check_maze(&maze))?;
        let ask = || self.question().ask(&mut Router::new(&maze), limits);
        let mut response = self.asks(&maze).then(ask).transpose().map_err(blame(&self.file))?;
        response.iter_mut().for_each(|it| it.answer.set_origin(&origin));
        Ok((maze, response))
    }
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let Arguments { file, picture, .. } = arguments;
    let (asked, is_json) = (arguments.question(), arguments.format == TextOrJson::Json);
    arguments.check_commas()?;
    let limits = &arguments.limits.limits().start();
    let picture = picture.as_deref().map(|path| picture_file(path, file)).transpose()?;
    let image = picture.as_ref().map(|&(image, _)| image);
    let (maze, response) = arguments.answer(image, limits).inspect_err(|error| {
        if is_json {
            write_failure(file, Question::Maze(asked), limits, error, out);
        }
    })?;

    let scene = Scene::new(&maze, response.as_ref());
    if let Some((image, destination)) = picture {
        destination.write(|out| scene.write_picture(image, limits, out))?;
        if image == Image::Png {
            note!("{}: {MAZE_PNG_LEGEND}", destination.path().display());
        }
    }
    if arguments.draws(&maze) {
        unless_closed(scene.write_text(out))?;
    }
    let Some(response) = &response else {
        if let Some(cause) = &maze.unknown_ends {
            note!("note: no path is drawn, since {cause}; give --start and --end");
        }
        return Ok(Exit::Answered);
    };
    response.answer.message.iter().for_each(|remark| note!("note: {remark}"));
    let printer = Printer::new(if is_json { Format::Json } else { Format::Text });
    let stop = unless_closed(printer.maze(response, limits, out))?;
    Ok(stop.map_or(response.answer.status.into(), Exit::from))
}
