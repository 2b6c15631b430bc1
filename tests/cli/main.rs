//! The real binary, driven as a user would.

mod bad_files;
mod batch;
mod check;
mod cliffs;
mod commands;
mod formats;
mod generate;
mod known_answers;
mod limits;
mod maze;
mod ordinary_files;
mod report;
mod resume;
mod sandbox;
mod solve;
