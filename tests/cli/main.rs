//! The real binary, driven as a user would.

mod bad_files;
mod batch;
mod check;
mod cliffs;
mod commands;
#[cfg(unix)]
mod contests;
mod drawn_mazes;
mod explain;
mod formats;
mod game;
mod generate;
mod grading;
mod hardest;
mod known_answers;
mod limits;
mod losses;
mod manual;
mod maze;
mod maze_formats;
mod moving_ai;
mod ordinary_files;
mod outputs;
mod pddl;
mod pictures;
mod portable;
mod queries;
mod report;
mod resume;
#[cfg(unix)]
mod rival;
mod sandbox;
#[cfg(unix)]
mod signals;
mod solve;
mod stored;
#[cfg(unix)]
mod summary_model;
mod sweeps;
mod thresholds;
mod verdicts;
