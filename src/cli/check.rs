//! `ricochet check`: judges a solution, a program's output, or a folder of them.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::answer::{MazeQuestion, PuzzleQuestion};
use crate::check::{Checker, Judgement, Verdict};
use crate::maze::{Maze, Query};
use crate::robots::{Puzzle, Solution};
use crate::units::{count, counted, printable};
use crate::{Content, Destination, Error, Input, Kind, Limits};

use super::exit::{Exit, blame, unless_closed, usage};
use super::interrupt;
use super::limits::LimitFlags;
use super::question::{LegendFlag, TextOrJson};
use super::source::{self, Source};
use super::table;

pub const ABOUT: &str = "Judge a solution, a program's output, or a folder of outputs";

#[derive(clap::Args)]
#[command(about = ABOUT, after_help = "\
Examples:
  ricochet check puzzle.txt \"AN AE AS CW BS BE\"
  ricochet check puzzle.txt --from student_output.txt --shortest
  ricochet check puzzle.txt --from class --all-solutions --strict --csv grades.csv
  ricochet check maze.txt --from class --query \"5 2 0 last\"")]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The moves: each a robot's letter and N, S, E or W
    #[arg(required_unless_present = "from")]
    moves: Vec<String>,
    /// Judge what a program printed, or every file in a folder
    #[arg(long, value_name = "FILE|DIR", conflicts_with = "moves")]
    from: Option<PathBuf>,
    /// Reject a solution that is not a shortest one
    #[arg(long)]
    shortest: bool,
    /// Also want the course's text byte for byte
    #[arg(long, conflicts_with = "moves")]
    strict: bool,
    /// Write the verdicts here
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// How to print the verdicts
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<TextOrJson>,
    /// What was asked of a maze: "BRICK_COST ADOBE_COST START END"
    #[arg(long, value_name = "QUERY")]
    query: Option<Query>,
    #[command(flatten)]
    legend: LegendFlag,
    #[command(flatten)]
    question: PuzzleQuestion,
    #[command(flatten)]
    limits: LimitFlags,
}

enum Subject {
    Puzzle(Puzzle),
    Maze(Box<Maze>),
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let Arguments { source: Source { path, .. }, from, csv, format, .. } = arguments;
    let inputs: Vec<&Path> = from.iter().chain([path]).map(PathBuf::as_path).collect();
    let csv = csv
        .as_deref()
        .map(|csv| Destination::new(csv, Content::Table(crate::table::Table::Verdicts), &inputs))
        .transpose()?;
    let judgements = arguments.judge().inspect_err(|error| {
        if *format == Some(TextOrJson::Json) {
            let mut failure = Judgement::default();
            (failure.verdict, failure.message) = (Verdict::Unchecked, error.to_string());
            _ = failure.write_json(out);
        }
    })?;
    csv.iter().try_for_each(|csv| csv.write(|out| Judgement::write_csv(&judgements, out)))?;
    unless_closed(match (&judgements[..], format) {
        (all, Some(TextOrJson::Json)) => all.iter().try_for_each(|it| it.write_json(out)),
        ([one], _) if arguments.folder().is_none() => write_notes(one, out),
        (all, _) => write_table(all, out),
    })?;
    Ok(judgements.iter().map(|it| arguments.exit(it)).max().unwrap_or_default())
}

impl Arguments {
    fn folder(&self) -> Option<&Path> {
        self.from.as_deref().filter(|from| from.is_dir())
    }

    fn judge(&self) -> Result<Vec<Judgement>, Error> {
        let (path, asked) = (&self.source.path, self.source.edits.of(&self.question));
        // In a folder each output has a clock of its own.
        let limits = self.limits.limits();
        let limits = &if self.folder().is_some() { limits } else { limits.start() };
        let (subject, _) =
            source::read(path, self.legend.legend(), |input| self.subject(input, &asked, limits))?;
        let checker = match &subject {
            Subject::Puzzle(puzzle) => Checker::puzzle(puzzle, asked, limits),
            Subject::Maze(maze) => {
                let PuzzleQuestion { all_solutions, limit, count, .. } = asked;
                let question = self.query.map_or_else(MazeQuestion::default, MazeQuestion::from);
                Checker::maze(
                    maze,
                    MazeQuestion { all_solutions, limit, count, ..question },
                    limits,
                )
            }
        };
        let mut checker = checker.map_err(blame(path))?.strict(self.strict);
        let judgements = match (self.folder(), &self.from) {
            (Some(folder), _) => {
                let skipped: Vec<_> = self.csv.iter().chain([path]).map(PathBuf::as_path).collect();
                checker.judge_folder(folder, &skipped)
            }
            (_, Some(file)) if file == Path::new("-") => {
                vec![interrupt::waiting(|| checker.judge_file(file))]
            }
            (_, Some(file)) => vec![checker.judge_file(file)],
            (_, None) => {
                let moves: Solution =
                    self.moves.join(" ").parse().map_err(blame("the moves".as_ref()))?;
                vec![checker.judge_solution(&moves)]
            }
        };
        match self.folder().filter(|_| judgements.is_empty()) {
            Some(folder) => Err(blame(folder)(io::Error::other("there is nothing in it to check"))),
            None => Ok(judgements),
        }
    }

    fn subject(
        &self,
        input: Input,
        asked: &PuzzleQuestion,
        limits: &Limits,
    ) -> Result<Subject, Error> {
        match (input.kind(), self.query) {
            (_, Some(_)) => Ok(Subject::Maze(input.maze(limits)?.into())),
            (Kind::Maze, None) if self.from.is_some() => match input.maze(limits)? {
                maze if maze.start_mark().is_some() || maze.saved_costs != [None; 2] => {
                    Ok(Subject::Maze(maze.into()))
                }
                _ => Err(usage("to check a maze, give its query, such as --query \"5 2 0 last\"")),
            },
            _ => {
                let puzzle = input.puzzle(limits)?;
                if let Some(remark) = asked.remark_on_barriers(&asked.set_up(puzzle.clone())?) {
                    note!("note: {remark}");
                }
                Ok(Subject::Puzzle(puzzle))
            }
        }
    }

    fn exit(&self, judgement: &Judgement) -> Exit {
        let wants_shortest = self.shortest || self.strict;
        // Scripts that ask only whether one answer is valid need no proof that it is the best.
        let wants_verdict = self.folder().is_some() || self.csv.is_some() || self.format.is_some();
        let stop = judgement.stop.map_or(Exit::Limit, Exit::from);
        match judgement.verdict {
            _ if stop == Exit::Interrupted => stop,
            Verdict::Correct => Exit::Answered,
            Verdict::Longer if !wants_shortest => Exit::Answered,
            Verdict::Unchecked if judgement.is_valid && !wants_shortest && !wants_verdict => {
                Exit::Answered
            }
            Verdict::Unchecked => stop,
            _ => Exit::Failed,
        }
    }
}

fn write_notes(judgement: &Judgement, out: &mut dyn Write) -> io::Result<()> {
    if judgement.verdict == Verdict::Unreadable {
        note!("error: {}: {}", printable(&judgement.file), printable(&judgement.message));
        return Ok(());
    }
    judgement.notes.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn write_table(judgements: &[Judgement], out: &mut dyn Write) -> io::Result<()> {
    let mut rows = vec![["file", "verdict", "moves", "shortest", "reason"].map(String::from)];
    let mut counts = BTreeMap::<Verdict, u64>::new();
    for judgement in judgements {
        rows.push(judgement.cells());
        *counts.entry(judgement.verdict).or_default() += 1;
    }
    table::write(&rows, out)?;
    let counts: Vec<_> =
        counts.iter().map(|(verdict, &files)| format!("{} {verdict}", count(files))).collect();
    writeln!(out, "\n{}: {}", counted(judgements.len() as u64, "file"), counts.join(", "))
}
