//! The flags that say what is asked, and how the answer is printed.

use std::io::Write;
use std::path::Path;

use crate::answer::{Answer, PuzzleQuestion, Question};
use crate::maze::Legend;
use crate::robots::{Edits, GoalChoice, Robot, Solution};
use crate::{Error, Limits, render};

#[derive(clap::Args)]
pub struct EditFlags {
    /// Add the diagonal barriers that are printed on the board's tiles
    #[arg(long, visible_alias = "diagonals", help_heading = "Position")]
    barriers: bool,
    /// Replace the goals: R=3,5 or any=3,5 by row and column, or a printed target such as
    /// red-triangle or vortex
    #[arg(long, value_name = "GOAL", help_heading = "Position")]
    goal: Vec<GoalChoice>,
    /// Put a robot on this row and column
    #[arg(long, value_name = "R=ROW,COL", help_heading = "Position")]
    robot: Vec<Robot>,
    /// Then play these moves, such as "RE RS"
    #[arg(long, value_name = "MOVES", help_heading = "Position")]
    after: Vec<Solution>,
    /// The moves of this round so far. Unlike those of --after, they count for the turning rule
    #[arg(long, value_name = "MOVES", help_heading = "Position")]
    played: Vec<Solution>,
}

impl EditFlags {
    /// The same question, about the position that these flags set up.
    pub fn of(&self, asked: &PuzzleQuestion) -> PuzzleQuestion {
        let mut edits = Edits::default();
        (edits.goals, edits.robots) = (self.goal.clone(), self.robot.clone());
        edits.after = self.after.iter().flat_map(Solution::moves).copied().collect();
        edits.played = self.played.iter().flat_map(Solution::moves).copied().collect();
        PuzzleQuestion { edits, barriers: self.barriers, ..asked.clone() }
    }
}

/// The questions that `solve` and `batch` take, and `check` does not.
#[derive(clap::Args)]
#[command(next_help_heading = "Puzzle options")]
pub struct EveryFlags {
    /// Answer for each printed target in turn
    #[arg(long, conflicts_with_all = ["goal", "played"])]
    pub all_targets: bool,
    /// Solve every start of the board and the goal, and give the hardest. Up to 16 by 16, with up to
    /// four robots
    #[arg(long, conflicts_with_all = ["max_moves", "all_solutions", "count", "visualize", "must_turn"])]
    pub hardest: bool,
}

#[derive(clap::Args)]
pub struct LegendFlag {
    /// What a drawn maze's characters mean, such as solid=%,start=P,goal=. or solid=0,open=1
    #[arg(long)]
    legend: Option<Legend>,
}

impl LegendFlag {
    pub fn legend(&self) -> Legend {
        self.legend.unwrap_or_default()
    }
}

/// For the commands that have only these two.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

/// Gives a program that asked for JSON an object for bad input too.
pub fn write_failure(
    path: &Path,
    asked: Question,
    limits: &Limits,
    error: &Error,
    out: &mut dyn Write,
) {
    let mut answer = Answer::new(asked, limits);
    answer.file = path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    answer.fail(error);
    // The error is reported again, on standard error.
    _ = render::write_json(&answer, out);
}
