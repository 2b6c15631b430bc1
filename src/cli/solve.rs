//! `ricochet solve`: one puzzle.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use ricochet::Progress;
use ricochet::robots::{Outcome, Puzzle, Solution};

use super::answer::Question;
use super::exit::Exit;
use super::render::{Format, Printer, puzzle_svg, shown_solution};
use super::resources::{Clock, LimitFlags, Resources};
use super::source::{PuzzleSource, blame};
use super::summary::{Mode, Row};
use super::units;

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
    source: PuzzleSource,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Give the length, the robots that move, and only the first N moves
    #[arg(long, value_name = "N", conflicts_with_all = ["all_solutions", "count", "visualize"])]
    hint: Option<usize>,
    /// Draw the board and the numbered moves
    #[arg(long, value_name = "FILE.svg")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let Arguments { source, question, picture, format, hint, .. } = arguments;
    let (resources, started) = (Resources::new(&arguments.limits), Instant::now());
    let mut clock = resources.clock(Duration::ZERO);
    let mut row = Row::new(&source.path, &resources, Mode::OneAtATime);
    let (puzzle, fingerprint) = source.read(&clock.rest())?;
    (row.query, row.input_hash) = (question.query(), Row::text(fingerprint));
    row.parse_seconds = Row::time(started.elapsed());
    picture.iter().try_for_each(|path| puzzle_svg::check(&puzzle, path))?;

    let solves = question.prints_solutions() || *format == Format::Json || picture.is_some();
    let spinner = std::io::stderr().is_terminal().then(|| spinner(&mut clock));
    let answer = question.answer(&puzzle, solves, &clock, &mut row);
    spinner.inspect(ProgressBar::finish_and_clear);
    let answer = answer.map_err(blame(&source.path))?;

    let has_colour = std::io::stdout().is_terminal() && console::colors_enabled();
    let printer = Printer {
        puzzle: &puzzle,
        question,
        format: *format,
        hint: *hint,
        has_colour,
        clock: &clock,
    };
    let printed = printer.print(&answer, &mut row, out).and_then(|()| out.flush());
    let solution = answer.outcome.as_ref().and_then(Outcome::solution);
    if !question.must_turn && solution.is_some_and(|solution| is_straight_run(&puzzle, solution)) {
        note!(
            "note: the robot never turns, which the printed game would not allow; see --must-turn"
        );
    }
    if let Some(path) = picture {
        puzzle_svg::save(
            &puzzle,
            answer.outcome.as_ref(),
            shown_solution(answer.outcome.as_ref(), *hint),
            path,
        )?;
    }
    printed?;
    Ok(row.status.exit())
}

/// Shows the bound, the states and the memory of a search that takes a while.
fn spinner(clock: &mut Clock) -> ProgressBar {
    let progress = Progress::new();
    clock.limits = clock.limits.clone().progress(progress.clone());
    let limits = clock.limits.clone();
    let figures = move |state: &ProgressState, line: &mut dyn std::fmt::Write| {
        let (moves, states) = (progress.lower_bound(), units::count(progress.states()));
        let (memory, seconds) = (units::bytes(limits.memory_in_use()), state.elapsed().as_secs());
        if state.elapsed() > Duration::from_millis(300) {
            _ = write!(line, "at least {moves} moves, {states} states, {memory}, {seconds} s");
        }
    };
    let style = ProgressStyle::with_template("{figures}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::new_spinner().with_style(style.with_key("figures", figures));
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// Whether the robot that reaches the one goal keeps to one axis.
fn is_straight_run(puzzle: &Puzzle, solution: &Solution) -> bool {
    let Some(last) = solution.moves().last().filter(|_| puzzle.goals().len() == 1) else {
        return false;
    };
    let mut own = solution.moves().iter().filter(|step| step.robot == last.robot);
    own.all(|step| step.direction.is_vertical() == last.direction.is_vertical())
}
