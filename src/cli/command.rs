//! The list of commands, and the spellings that `clap` cannot take as they are.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::maze::{Cost, Query};
use crate::{Input, Kind};
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::exit::usage;
use super::wildcards::is_pattern;
use super::{batch, check, convert, generate, maze, report, solve, source, tiles};

/// Solves Ricochet Robots puzzles and mazes with breakable walls: optimally, and in parallel
#[derive(Parser)]
#[command(
    name = "ricochet",
    version,
    propagate_version = true,
    after_help = "\
Examples:
  ricochet puzzle.txt                             the same as `ricochet solve puzzle.txt`
  ricochet puzzles *.txt                          the same as `ricochet batch puzzles *.txt`
  ricochet maze maze.txt 5 2 0 last               the cheapest path through a maze
  ricochet batch puzzles mazes --csv results.csv  whole folders

Exit codes:
  0 answered, 1 bad input or a wrong answer, 2 wrong usage, 3 a limit was reached, 130 interrupted"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the arguments of the command that is run are set up. So the list has to say what each is about.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(about = solve::ABOUT)]
    Solve(solve::Arguments),
    #[command(about = maze::ABOUT)]
    Maze(maze::Arguments),
    #[command(about = batch::ABOUT)]
    Batch(Box<batch::Arguments>),
    #[command(about = report::ABOUT)]
    Report(report::Arguments),
    #[command(subcommand, about = generate::ABOUT)]
    Generate(generate::Arguments),
    #[command(about = check::ABOUT)]
    Check(check::Arguments),
    #[command(about = convert::ABOUT)]
    Convert(convert::Arguments),
    #[command(about = tiles::ABOUT)]
    Tiles(tiles::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  ricochet completions bash > ~/.local/share/bash-completion/completions/ricochet"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, or write one for every command
    #[command(
        after_help = "Examples:\n  ricochet man | man -l -\n  ricochet man --out ~/.local/share/man/man1"
    )]
    Man {
        /// Write all the pages into this folder
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

/// Exits on wrong usage, and after `--help` or `--version`.
pub fn parse(mut arguments: Vec<OsString>) -> Command {
    if arguments.get(1).is_some_and(is_input) {
        arguments.insert(1, implied_command(&arguments).into());
    }
    let matches = Cli::command().get_matches_from(respelt(arguments));
    let mut command = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command;
    let own = matches.subcommand().map_or(&matches, |(_, own)| own);
    let threads = own.try_get_many::<u16>("threads").ok().flatten().map_or(0, Iterator::count);
    let checked = match &mut command {
        Command::Batch(arguments) => arguments.name_programs(own),
        _ if threads > 1 => Err(usage("only a batch takes a list of threads")),
        _ => Ok(()),
    };
    checked.unwrap_or_else(|error| Cli::command().error(ErrorKind::InvalidValue, error).exit());
    command
}

/// The command for arguments that open with an input. Several inputs are a batch, and so is one maze that
/// is asked nothing that only `maze` knows.
fn implied_command(arguments: &[OsString]) -> &'static str {
    let is_query = |words: &[OsString]| {
        words.join(" ".as_ref()).to_str().is_some_and(|text| text.parse::<Query>().is_ok())
    };
    let paths_of_batch = || {
        let mut arguments = arguments.to_vec();
        arguments.insert(1, "batch".into());
        match Cli::try_parse_from(respelt(arguments)).map(|cli| cli.command) {
            Ok(Command::Batch(arguments)) => arguments.batch.paths,
            _ => Vec::new(),
        }
    };
    let is_number =
        |path: &PathBuf| !path.exists() && path.to_string_lossy().parse::<Cost>().is_ok();
    let is_maze = |path: &Path| {
        let input = path.is_file().then(|| Input::open(std::fs::File::open(path).ok()?).ok());
        input.flatten().is_some_and(|input| input.kind() == Kind::Maze)
    };
    let first = Path::new(&arguments[1]);
    let may_be_several = arguments[1..].iter().filter(|it| Path::new(it).exists()).count() > 1
        || arguments.get(2).is_some_and(|it| !it.as_encoded_bytes().starts_with(b"-"));
    if first.is_dir() || is_pattern(first) && !source::is_position(first) {
        "batch"
    } else if arguments.get(2..6).is_some_and(is_query) {
        "maze"
    } else if is_maze(first) {
        let paths = paths_of_batch();
        if paths.is_empty() || paths.iter().any(is_number) { "maze" } else { "batch" }
    } else if may_be_several && paths_of_batch().len() > 1 {
        "batch"
    } else {
        "solve"
    }
}

/// Whether the first argument is neither a command nor a mistyped one.
fn is_input(first: &OsString) -> bool {
    let is_own = ["help", "-h", "--help", "-V", "--version"].iter().any(|own| first == own);
    if is_own || first.to_str().is_some_and(Command::has_subcommand) {
        return false;
    }
    let is_word = first.to_str().is_some_and(|word| word.chars().all(char::is_alphanumeric));
    let is_near_a_command = || {
        let parsed = Cli::command().try_get_matches_from(["ricochet".as_ref(), first.as_os_str()]);
        parsed.is_err_and(|error| error.get(ContextKind::SuggestedSubcommand).is_some())
    };
    !is_word || Path::new(first).exists() || !is_near_a_command()
}

/// Turns the course's flags into long ones, and joins `--visualize` to its robot, if it has one.
fn respelt(arguments: Vec<OsString>) -> Vec<OsString> {
    let is_batch = arguments.get(1).is_some_and(|command| command == "batch");
    let mut respelt: Vec<OsString> = Vec::new();
    let mut arguments = arguments.into_iter();
    for argument in arguments.by_ref() {
        let word = argument.to_str().unwrap_or_default();
        let (flag, value) = word.split_at(word.find('=').unwrap_or(word.len()));
        let name = flag.trim_start_matches('-');
        let is_robot = (word.len() == 1 && word != "-" || word.eq_ignore_ascii_case("any"))
            && !(is_batch && Path::new(word).exists());
        match respelt.last_mut() {
            Some(last) if last == "--visualize" && is_robot => last.push(format!("={word}")),
            _ if name != flag && name.replace('-', "_") == "visualize_accessibility" => {
                respelt.push("--visualize=any".into());
            }
            _ if name != flag && ["max_moves", "all_solutions", "visualize"].contains(&name) => {
                respelt.push(format!("--{}{value}", name.replace('_', "-")).into());
            }
            _ => respelt.push(argument),
        }
        if respelt.last().is_some_and(|last| last == "--") {
            break;
        }
    }
    respelt.extend(arguments);
    respelt
}
