//! `ricochet solve`: one puzzle.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::answer::{Origin, PuzzleQuestion, PuzzleResponse, Question};
use crate::maze::Legend;
use crate::render::{Format, Image, Layout, Printer, PuzzlePicture};
use crate::robots::{Outcome, Puzzle, Replay, Solution};
use crate::summary::TraceFile;
use crate::{Content, Destination, Error, Limits};

use super::exit::{Exit, blame, unless_closed, usage};
use super::limits::{LimitFlags, duration};
use super::progress::watching;
use super::question::{EveryFlags, write_failure};
use super::source::{self, Source};

pub const ABOUT: &str = "Find a shortest solution of one robot puzzle";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "\
Examples:
  ricochet solve puzzle.txt                       one shortest solution, with the boards
  ricochet solve puzzle.txt --count               how many shortest solutions there are
  ricochet solve puzzle.txt --visualize A         how soon robot A can rest on each cell
  ricochet solve 0765+42+2E21BD0F+93 --hint 2     the first two moves of a game
  ricochet solve game.txt --after RE,RS --goal vortex --board compact
  ricochet solve game.txt --hardest               the starts that need the most moves
  ricochet solve big.txt --time-limit 30s --format json")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Give the length, the robots that move, and only the first N moves
    #[arg(long, value_name = "N", conflicts_with_all = ["all_solutions", "count", "visualize", "hardest"])]
    hint: Option<usize>,
    /// How to draw the board [default: course, unless the terminal is too narrow for it]
    #[arg(long, value_enum, ignore_case = true)]
    board: Option<Layout>,
    /// Draw the board and the numbered moves, or the map: FILE.svg or FILE.png
    #[arg(long, value_name = "FILE", conflicts_with = "all_targets")]
    picture: Option<PathBuf>,
    /// Play the moves in the SVG
    #[arg(long, requires = "picture", conflicts_with_all = ["visualize", "hardest"])]
    animate: bool,
    /// Print the bounds, the states and the memory at this interval, such as 60s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    progress: Option<Duration>,
    /// Say on standard error what the search did, and where its time went
    #[arg(long, conflicts_with = "hardest")]
    explain: bool,
    /// Write each change of a bound here, for `report` to plot
    #[arg(long, value_name = "FILE.csv", conflicts_with = "hardest")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    question: PuzzleQuestion,
    #[command(flatten)]
    every: EveryFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let limits = &arguments.limits.limits();
    let mut asked = arguments.source.edits.of(&arguments.question);
    asked.hardest = arguments.every.hardest;
    let exit = arguments.answer(asked.clone(), limits, out);
    if let (Err(error), Format::Json) = (&exit, arguments.format) {
        write_failure(&arguments.source.path, Question::Puzzle(asked), limits, error, out);
    }
    exit?
}

/// Finds out before the search whether the picture of `input` can be written.
pub fn picture_file(path: &Path, input: &Path) -> Result<(Image, Destination), Error> {
    Ok((Image::of(path)?, Destination::new(path, Content::Picture, &[input])?))
}

/// The limits of a search that must leave time to draw its picture.
pub fn before_picture(limits: &Limits) -> Limits {
    limits.keep_back(Duration::from_secs(1))
}

impl Arguments {
    /// The outer error comes before there is an answer, and the inner one while it is written.
    fn answer(
        &self,
        mut asked: PuzzleQuestion,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> Result<anyhow::Result<Exit>, Error> {
        let (path, clock) = (&self.source.path, &limits.start());
        let picture = self.picture.as_deref().map(|to| picture_file(to, path)).transpose()?;
        let is_one =
            !(asked.all_solutions || asked.count || asked.hardest || self.every.all_targets);
        if self.format == Format::Plan
            && !(is_one && asked.visualize.is_none() && self.hint.is_none())
        {
            return Err(usage("a plan is one whole solution"));
        } else if self.animate && picture.as_ref().is_some_and(|(image, _)| *image != Image::Svg) {
            return Err(usage("only an SVG can be animated"));
        }
        let (puzzle, origin) = source::read(path, Legend::default(), |it| it.puzzle(clock))?;
        let trace =
            self.trace.as_deref().map(|to| TraceFile::create(to, &[path], false)).transpose()?;
        picture.iter().try_for_each(|(image, _)| image.check_puzzle(&puzzle))?;
        if self.would_flood(&puzzle) {
            note!(
                "note: this board is too large to show; draw it with --picture FILE.png, or print it with --board compact"
            );
        }
        if !self.every.all_targets {
            let searching = &if picture.is_some() { before_picture(clock) } else { clock.clone() };
            let response = self.ask(&puzzle, &asked, &origin, trace.as_ref(), searching)?;
            return Ok(self.show(&puzzle, &response, picture, clock, out));
        }
        let position = asked.set_up(puzzle.clone()).map_err(blame(path))?;
        if let Some(remark) = asked.remark_on_barriers(&position) {
            note!("note: {remark}");
        }
        let mut exit = Exit::default();
        for target in position.target_goals().map_err(blame(path))? {
            asked.edits.goals = vec![target];

            let response = self.ask(&puzzle, &asked, &origin, trace.as_ref(), clock)?;
            match unless_closed(self.printer(&puzzle).target(&puzzle, &response, clock, out)) {
                Ok(stop) => exit = exit.max(stop.map_or(response.answer.status.into(), Exit::from)),
                Err(error) => return Ok(Err(error.into())),
            }
        }
        Ok(Ok(exit))
    }

    fn ask(
        &self,
        puzzle: &Puzzle,
        asked: &PuzzleQuestion,
        origin: &Origin,
        trace: Option<&TraceFile>,
        limits: &Limits,
    ) -> Result<PuzzleResponse, Error> {
        let solves = asked.prints_solutions() || self.format == Format::Json;
        let ask = |limits: &Limits| match solves {
            true => asked.ask(puzzle, limits),
            false => asked.ask_for_maps(puzzle, limits),
        };
        let mut response =
            watching(limits, self.progress, ask).map_err(blame(&self.source.path))?;
        response.answer.set_origin(origin);
        if self.explain {
            // If nobody is listening, that is no reason to stop.
            _ = std::io::stderr().write_all(response.explanation().as_bytes());
        }
        if let Some(trace) = trace {
            trace.add(&response)?;
        }
        Ok(response)
    }

    /// Whether the boards would go to a terminal, unasked, though they are far too large to read there.
    fn would_flood(&self, puzzle: &Puzzle) -> bool {
        const MOST_SIDE: u32 = 64;
        let has_boards = self.format == Format::Text && self.board.is_none();
        has_boards
            && std::io::stdout().is_terminal()
            && puzzle.rows().max(puzzle.cols()) > MOST_SIDE
    }

    fn printer(&self, puzzle: &Puzzle) -> Printer {
        let is_narrow = console::Term::stdout()
            .size_checked()
            .is_some_and(|(_, cols)| usize::from(cols) < Layout::Course.width(puzzle));
        Printer {
            format: if self.would_flood(puzzle) { Format::Moves } else { self.format },
            hint: self.hint,
            layout: self.board.unwrap_or(if is_narrow { Layout::Compact } else { Layout::Course }),
            has_colour: std::io::stdout().is_terminal() && console::colors_enabled(),
        }
    }

    fn show(
        &self,
        puzzle: &Puzzle,
        response: &PuzzleResponse,
        picture: Option<(Image, Destination)>,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> anyhow::Result<Exit> {
        let printed = self.printer(puzzle).puzzle(puzzle, response, limits, out);
        let printed = unless_closed(printed.and_then(|stop| out.flush().map(|()| stop)));
        remark_on(response.position_of(puzzle), response);
        if let Some((image, destination)) = picture {
            let (hint, is_animated) = (self.hint, self.animate);
            let picture = PuzzlePicture { puzzle, response: Some(response), hint, is_animated };
            destination.write(|out| picture.write(image, limits, out))?;
        }
        Ok(printed?.map_or(response.answer.status.into(), Exit::from))
    }
}

fn remark_on(position: &Puzzle, response: &PuzzleResponse) {
    response.answer.message.iter().for_each(|remark| note!("note: {remark}"));
    let solution = response.outcome.as_ref().and_then(Outcome::solution);
    if solution.is_some_and(|it| is_straight_run(position, it)) {
        note!(
            "note: the robot never turns, which the printed game would not allow; see --must-turn"
        );
    }
}

/// Whether the robot that reaches the one goal does so without a ricochet.
fn is_straight_run(puzzle: &Puzzle, solution: &Solution) -> bool {
    let mut game = Replay::without_turning_rule(puzzle);
    let has_run = game.play_all(solution).is_ok_and(|moves| !moves.is_empty());
    puzzle.goals().len() == 1 && has_run && !game.has_ricocheted()
}
