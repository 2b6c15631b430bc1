//! The formats of mazes. A list of walls is defined by `plain`, and `stream` reads it at speed.

mod clean;
pub(crate) mod moving_ai;
pub(crate) mod plain;
mod queries;
pub(crate) mod stream;
#[cfg(test)]
mod tests;
