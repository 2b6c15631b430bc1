//! Judges what a program has printed: its moves, maps and paths, and every count that it states.
//!
//! ```
//! use ricochet::Limits;
//! use ricochet::answer::PuzzleQuestion;
//! use ricochet::check::{Checker, Verdict};
//!
//! let puzzle = "3 3  robot A 1 1  goal A 3 3".parse()?;
//! let mut checker = Checker::puzzle(&puzzle, PuzzleQuestion::default(), &Limits::new())?;
//! assert_eq!(checker.judge("AS AE".as_bytes()).verdict, Verdict::Correct);
//! assert_eq!(checker.judge("AS AN AS AE".as_bytes()).verdict, Verdict::Longer);
//! # Ok::<(), ricochet::Error>(())
//! ```

mod checker;
mod json;
mod maps;
mod maze;
mod plan;
mod puzzle;
mod solutions;
mod statement;
mod strict;
mod transcript;
mod truth;
mod uncoloured;
mod verdict;

pub use checker::Checker;
pub use verdict::{Judgement, Verdict};
