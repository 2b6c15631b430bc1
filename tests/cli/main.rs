//! The real binary, driven as a user would.

mod bad_files;
mod batch;
mod check;
mod cliffs;
mod commands;
mod formats;
mod game;
mod generate;
mod grading;
mod hardest;
mod known_answers;
mod limits;
mod manual;
mod maze;
mod maze_formats;
mod moving_ai;
mod ordinary_files;
mod outputs;
mod queries;
mod report;
mod resume;
mod sandbox;
mod solve;
