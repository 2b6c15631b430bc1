//! Property tests of drawn mazes: random ones are drawn in text and as pictures, and read back.
//!
//! `RICOCHET_CASES` sets the number of draws.

mod canvas;
mod damage;
mod pictures;
mod sample;
mod text;
