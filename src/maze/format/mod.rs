//! The formats of mazes. A list of walls is defined by `plain`, and `stream` reads it at speed.

mod clean;
pub(crate) mod moving_ai;
pub(crate) mod plain;
pub(crate) mod stream;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use super::Maze;
use crate::{Error, Input, Limits};

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Input::open(text.as_bytes())?.maze(&Limits::new().threads(1))
    }
}
