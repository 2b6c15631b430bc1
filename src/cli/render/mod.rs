//! Answers as text, JSON and pictures.

mod board;
mod canvas;
pub mod maze_picture;
mod maze_png;
mod maze_svg;
pub mod maze_text;
mod printer;
pub mod puzzle_svg;
pub mod route;
mod scene;

pub use printer::{Format, Printer, shown_solution};
pub use scene::Scene;
