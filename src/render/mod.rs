//! Answers as text, JSON and pictures. Nothing here changes what it shows.
//!
//! ```
//! use ricochet::Limits;
//! use ricochet::answer::PuzzleQuestion;
//! use ricochet::render::{Format, Printer};
//!
//! let (puzzle, limits) = ("1 3  robot A 1 1  goal A 1 3".parse()?, Limits::new());
//! let response = PuzzleQuestion::default().ask(&puzzle, &limits)?;
//! let mut text = Vec::new();
//! Printer::new(Format::Moves).puzzle(&puzzle, &response, &limits, &mut text)?;
//! assert_eq!(text, b"AE\n");
//! # Ok::<(), ricochet::Error>(())
//! ```

mod board;
mod compact_board;
mod explanation;
mod hardest_text;
#[cfg(feature = "serde")]
mod json;
mod listing;
mod marks;
mod maze_text;
#[cfg(feature = "pictures")]
mod picture;
pub(crate) mod plan;
mod printer;
mod puzzle_text;
mod route;
mod scene;

pub(crate) use board::{Layout, write_board};
pub(crate) use compact_board::write_tiles;
#[cfg(feature = "serde")]
pub(crate) use json::write_json;
#[cfg(feature = "pictures")]
pub use picture::Image;
#[cfg(feature = "pictures")]
pub(crate) use picture::{MAZE_PNG_LEGEND, PuzzlePicture, canvas};
pub use printer::{Format, Printer};
pub(crate) use scene::Scene;
#[cfg(feature = "check")]
pub(crate) use {puzzle_text::write_list, route::write_route};
