//! The commands. Each has a file or a folder here, with its own arguments.

/// Prints a line to standard error. If nobody is listening, that is no reason to stop.
macro_rules! note {
    ($($words:tt)*) => {{
        use std::io::Write as _;
        _ = writeln!(std::io::stderr(), $($words)*);
    }};
}

mod batch;
mod check;
mod command;
mod convert;
mod exit;
mod generate;
mod interrupt;
mod limits;
mod maze;
mod progress;
mod question;
mod report;
mod solve;
mod source;
mod table;
mod tiles;
mod wildcards;

use std::ffi::OsString;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::CommandFactory;

use command::{Cli, Command};
use exit::Exit;

/// Runs the `ricochet` command with these arguments, of which the first is its own name.
///
/// Unlike the rest of the library, it prints, takes over Ctrl-C, and may end the process.
pub fn run_command(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout());
    let command = command::parse(arguments.into_iter().collect());
    interrupt::listen();
    let exit = dispatch(command, &mut out);
    let flushed = exit::unless_closed(out.flush());
    let exit = exit.and_then(|exit| Ok(flushed.map(|()| exit)?));
    exit.unwrap_or_else(|error| exit::report(&error)).into()
}

fn dispatch(command: Command, out: &mut (dyn Write + Send)) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(arguments) => solve::run(&arguments, out),
        Command::Maze(arguments) => maze::run(&arguments, out),
        Command::Batch(arguments) => batch::run(&arguments, out),
        Command::Report(arguments) => report::run(&arguments, out),
        Command::Generate(arguments) => generate::run(&arguments, out),
        Command::Check(arguments) => check::run(&arguments, out),
        Command::Convert(arguments) => convert::run(&arguments, out),
        Command::Tiles(arguments) => tiles::run(&arguments, out),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ricochet", &mut script);
            out.write_all(&script)?;
            Ok(Exit::Answered)
        }
        Command::Man { out: folder } => {
            match folder {
                Some(folder) => std::fs::create_dir_all(&folder)
                    .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
                    .map_err(exit::cannot("write to", &folder))?,
                None => clap_mangen::Man::new(Cli::command()).render(out)?,
            }
            Ok(Exit::Answered)
        }
    }
}
