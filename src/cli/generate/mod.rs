//! `ricochet generate`: random puzzles, deals and mazes, from a seed.

mod arguments;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use crate::maze::{Legend, MazeRecipe};
use crate::robots::{Deal, Puzzle, PuzzleRecipe};
use crate::units::{count, counted};
use crate::{Content, Destination, Error, Stop};
use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::exit::{Exit, cannot, usage};
use super::interrupt;
use super::progress::styled;
use super::source;
pub use arguments::{ABOUT, Arguments};
use arguments::{Deals, Filter, Puzzles, Series};

/// The start of its files' names, and its endless draws.
type Kind<'a, T> = (String, Box<dyn Iterator<Item = Result<T>> + 'a>);

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<Exit> {
    let bar = &styled(ProgressBar::no_length(), "{wide_bar} {human_pos}/{human_len} made{msg}");
    let exit = match arguments {
        Arguments::Puzzle(Puzzles { starts_of: Some(path), series, filter, .. }) => {
            let limits = &filter.limits.limits().start();
            let (puzzle, _) = source::read(path, Legend::default(), |input| input.puzzle(limits))?;
            let starts = puzzle.starts(filter.moves, series.count as usize, series.seed, limits);
            let stem =
                filter.moves.map_or("start-hardest".into(), |moves| format!("start-m{moves}"));
            series.write(vec![(stem, Box::new(starts?.map(Ok)))], bar, out)
        }
        Arguments::Puzzle(puzzles) => puzzles.series.write(puzzles.kinds(bar)?, bar, out),
        Arguments::Deal(Deals { robots, barriers, series, filter }) => {
            let deals =
                (0..).map_while(|draw| Deal::random(series.seed, draw, (*robots).into()).ok());
            let set_up = |deal: Deal| {
                if *barriers { deal.puzzle_with_barriers() } else { Ok(deal.puzzle()) }
            };
            // A deal with a robot on a barrier is dealt again.
            let draws = deals.map(set_up).filter(Result::is_ok);
            series.write(
                vec![(format!("deal-r{robots}"), Box::new(filter.apply(draws, bar)))],
                bar,
                out,
            )
        }
        Arguments::Maze(mazes) => {
            let kind = |(rows, cols)| -> Kind<_> {
                let recipe = MazeRecipe::new(rows, cols)
                    .shares(mazes.none, mazes.brick, mazes.adobe)
                    .extra_openings(mazes.extra_openings)
                    .connected(!mazes.unconnected);
                let draws = (0..)
                    .map(move |draw| Ok(recipe.maze(mazes.series.seed, draw).map_err(usage)?));
                (format!("maze-{rows}x{cols}"), Box::new(draws))
            };
            mazes.series.write(mazes.size.list().into_iter().map(kind).collect(), bar, out)
        }
    };
    bar.finish_and_clear();
    exit
}

impl Puzzles {
    fn kinds<'a>(&'a self, bar: &'a ProgressBar) -> Result<Vec<Kind<'a, Puzzle>>> {
        let mut kinds: Vec<Kind<_>> = Vec::new();
        let teams = self.teams();
        for (rows, cols) in self.size.list() {
            let board = PuzzleRecipe::new(rows, cols);
            for (board, density_in_name) in self.densities(board) {
                for &(robots, goals) in &teams {
                    let recipe = board.clone().robots(robots).goals(goals);
                    let mut draws =
                        (0..).map(move |draw| recipe.puzzle(self.series.seed, draw)).peekable();
                    draws.next_if(Result::is_err).transpose().map_err(usage)?;
                    let stem = format!("puzzle-{rows}x{cols}-r{robots}-g{goals}{density_in_name}");
                    kinds.push((stem, Box::new(self.filter.apply(draws, bar))));
                }
                if let Some(reached) = board.density_if_short().filter(|_| !self.density.is_empty())
                {
                    note!(
                        "note: corners do not touch, so a {rows}×{cols} board reaches a density of only about {reached:.2}"
                    );
                }
            }
        }
        Ok(kinds)
    }

    /// The numbers of robots and of goals. A sweep leaves out those with more goals than robots, unless
    /// it has no others.
    fn teams(&self) -> Vec<(usize, usize)> {
        let with_goals = |&robots: &usize| self.goals.iter().map(move |&goals| (robots, goals));
        let (possible, skipped): (Vec<_>, Vec<_>) =
            self.robots.iter().flat_map(with_goals).partition(|(robots, goals)| goals <= robots);
        if possible.is_empty() {
            return skipped;
        }
        for (robots, goals) in skipped {
            note!("note: skipped {goals} goals with {}", counted(robots as u64, "robot"));
        }
        possible
    }

    /// The recipe for each density, and what its files' names get. Only those of a list need to differ.
    fn densities(&self, board: PuzzleRecipe) -> Vec<(PuzzleRecipe, String)> {
        match self.density[..] {
            [] => vec![(board, String::new())],
            [density] => vec![(board.density(density), String::new())],
            _ => self
                .density
                .iter()
                .map(|it| (board.clone().density(*it), format!("-d{it}")))
                .collect(),
        }
    }
}

impl Filter {
    /// The draws that pass. They end only at Ctrl-C.
    fn apply(
        &self,
        mut draws: impl Iterator<Item = Result<Puzzle, Error>>,
        bar: &ProgressBar,
    ) -> impl Iterator<Item = Result<Puzzle>> {
        let (wanted, limits) = (self.wanted(), self.limits.limits());
        let mut next = move || {
            let mut tried = 0;
            let passed_over = |undecided: Option<Stop>| {
                if let Some(stop) = undecided {
                    bar.suspend(|| warn_undecided(stop));
                }
                tried += 1;
                bar.set_message(format!(", {} for the next", counted(tried, "draw")));
            };
            let draws = draws.by_ref().take(self.max_draws).map(|draw| draw.map_err(usage));
            match wanted.first_of(draws, &limits, passed_over) {
                Ok(Some(puzzle)) => Ok(Some(puzzle)),
                Ok(None) => bail!(
                    "none of {} draws in a row passed the filter; ask for less, or raise --max-draws",
                    count(self.max_draws as u64)
                ),
                Err(Error::Stopped(Stop::Cancelled)) => Ok(None),
                Err(error) => Err(error.into()),
            }
        };
        std::iter::from_fn(move || next().transpose())
    }
}

fn warn_undecided(stop: Stop) {
    note!("warning: a draw was left out undecided ({stop}), and another machine may keep it");
}

impl Series {
    fn write(
        &self,
        mut kinds: Vec<Kind<impl Display>>,
        bar: &ProgressBar,
        out: &mut dyn Write,
    ) -> Result<Exit> {
        kinds.sort_by(|one, other| one.0.cmp(&other.0));
        kinds.dedup_by(|one, other| one.0 == other.0);
        let total = u64::from(self.count) * kinds.len() as u64;
        bar.set_length(total);
        let Some(folder) = &self.out else {
            ensure!(total == 1, usage("--count needs --out DIR, and so does a list"));
            let Some(item) = kinds[0].1.next() else { return Ok(Exit::Interrupted) };
            bar.finish_and_clear();
            write!(out, "{}", item?)?;
            return Ok(Exit::Answered);
        };
        self.write_files(kinds, folder, bar)?;
        let made = bar.position();
        bar.suspend(|| note!("wrote {} to {}", counted(made, "file"), folder.display()));
        Ok(if made == total { Exit::Answered } else { Exit::Interrupted })
    }

    fn write_files(
        &self,
        kinds: Vec<Kind<impl Display>>,
        folder: &Path,
        bar: &ProgressBar,
    ) -> Result<()> {
        let paths = |stem: String| {
            (0..self.count)
                .map(move |index| folder.join(format!("{stem}-s{}-{index:05}.txt", self.seed)))
        };
        let mut all = kinds.iter().flat_map(|(stem, _)| paths(stem.clone()));
        if let Some(taken) = all.find(|path| !self.force && path.symlink_metadata().is_ok()) {
            bail!(
                "{} exists, so nothing was written; use another --seed or --out, or --force",
                taken.display()
            );
        }
        drop(all);
        std::fs::create_dir_all(folder).map_err(cannot("create", folder))?;
        let files = kinds.into_iter().flat_map(|(stem, draws)| paths(stem).zip(draws));
        let cancel = interrupt::heeded();
        for (path, item) in files.take_while(|_| !cancel.is_cancelled()) {
            let item = item?;
            Destination::unprobed(&path, Content::Text, &[])?.write(|out| write!(out, "{item}"))?;
            bar.inc(1);
        }
        Ok(())
    }
}
