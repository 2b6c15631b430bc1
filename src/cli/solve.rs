//! `ricochet solve`: one puzzle.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ricochet::answer::{PuzzleResponse, Question};
use ricochet::render::{self, Image, Printer, PuzzlePicture};
use ricochet::robots::{Outcome, Puzzle, Solution};
use ricochet::{Content, Destination, Error, Limits};

use super::exit::{Exit, blame, unless_closed};
use super::limits::{LimitFlags, duration};
use super::progress::watching;
use super::question::{PuzzleFlags, write_failure};
use super::source::{self, Source};

/// Find a shortest solution of one robot puzzle
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ricochet solve puzzle.txt                       one shortest solution, with the boards
  ricochet solve puzzle.txt --count               how many shortest solutions there are
  ricochet solve puzzle.txt --visualize A         how soon robot A can rest on each cell
  ricochet solve 0765+42+2E21BD0F+93 --hint 2     the first two moves of a game
  ricochet solve big.txt --time-limit 30s --format json")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Give the length, the robots that move, and only the first N moves
    #[arg(long, value_name = "N", conflicts_with_all = ["all_solutions", "count", "visualize"])]
    hint: Option<usize>,
    /// Draw the board and the numbered moves
    #[arg(long, value_name = "FILE.svg")]
    picture: Option<PathBuf>,
    /// Print the bounds, the states and the memory at this interval, such as 60s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    progress: Option<Duration>,
    #[command(flatten)]
    question: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// The board after each move
    #[default]
    Text,
    /// One solution a line, such as `AN AE BS`
    Moves,
    /// One object, with the columns of a summary among its keys
    Json,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let Arguments { source: Source { path, .. }, format, hint, .. } = arguments;
    let limits = &arguments.limits.limits().start();
    let picture = arguments.picture.as_deref().map(|to| picture_file(to, path)).transpose()?;
    let image = picture.as_ref().map(|&(image, _)| image);
    let (puzzle, response) = arguments.answer(image, limits).inspect_err(|error| {
        if *format == Format::Json {
            write_failure(
                path,
                Question::Puzzle(arguments.question.question()),
                limits,
                error,
                out,
            );
        }
    })?;

    let formats = [render::Format::Text, render::Format::Moves, render::Format::Json];
    let mut printer = Printer::new(formats[*format as usize]);
    printer.hint = *hint;
    printer.has_colour = std::io::stdout().is_terminal() && console::colors_enabled();
    let printed = printer.puzzle(&puzzle, &response, limits, out);
    let printed = unless_closed(printed.and_then(|stop| out.flush().map(|()| stop)));
    remark_on(&puzzle, &response);
    if let Some((image, destination)) = picture {
        let mut picture = PuzzlePicture::new(&puzzle);
        (picture.response, picture.hint) = (Some(&response), *hint);
        destination.write(|out| picture.write(image, out))?;
    }
    Ok(printed?.map_or(response.answer.status.into(), Exit::from))
}

/// Finds out before the search whether the picture of `input` can be written.
pub fn picture_file(path: &Path, input: &Path) -> Result<(Image, Destination), Error> {
    Ok((Image::of(path)?, Destination::new(path, Content::Picture, &[input])?))
}

impl Arguments {
    fn answer(
        &self,
        image: Option<Image>,
        limits: &Limits,
    ) -> Result<(Puzzle, PuzzleResponse), Error> {
        let (path, mut asked) = (&self.source.path, self.question.question());
        let (puzzle, origin) = source::read(path, |it| self.source.puzzle(it, &mut asked, limits))?;
        image.iter().try_for_each(|image| image.check_puzzle(&puzzle))?;
        let solves = asked.prints_solutions() || self.format == Format::Json;
        let ask = |limits: &Limits| match solves {
            true => asked.ask(&puzzle, limits),
            false => asked.ask_for_maps(&puzzle, limits),
        };
        let mut response = watching(limits, self.progress, ask).map_err(blame(path))?;
        response.answer.set_origin(&origin);
        Ok((puzzle, response))
    }
}

fn remark_on(puzzle: &Puzzle, response: &PuzzleResponse) {
    response.answer.message.iter().for_each(|remark| note!("note: {remark}"));
    let solution = response.outcome.as_ref().and_then(Outcome::solution);
    if !response.question.must_turn && solution.is_some_and(|it| is_straight_run(puzzle, it)) {
        note!(
            "note: the robot never turns, which the printed game would not allow; see --must-turn"
        );
    }
}

/// Whether the robot that reaches the one goal keeps to one axis.
fn is_straight_run(puzzle: &Puzzle, solution: &Solution) -> bool {
    let Some(last) = solution.moves().last().filter(|_| puzzle.goals().len() == 1) else {
        return false;
    };
    let mut own = solution.moves().iter().filter(|step| step.robot == last.robot);
    own.all(|step| step.direction.is_vertical() == last.direction.is_vertical())
}
