//! Questions, and the one record that answers any of them.
//!
//! Every front end turns its input into a [`Question`], and an [`Answer`] into its output. The
//! answer's fields are the columns of a batch's summary, the keys of the JSON, and so on.
//!
//! ```
//! use ricochet::Limits;
//! use ricochet::answer::{PuzzleQuestion, Status};
//!
//! let mut question = PuzzleQuestion::default();
//! question.count = true;
//! let puzzle = "3 3  robot A 1 1  goal A 3 3".parse()?;
//! let answer = question.ask(&puzzle, &Limits::new())?.answer;
//! assert_eq!((answer.status, answer.query.to_string()), (Status::Solved, "count".into()));
//! assert_eq!((answer.cost, answer.solutions), (Some(2.into()), Some(2.into())));
//! # Ok::<(), ricochet::Error>(())
//! ```

mod ask;
mod claim;
mod columns;
mod identity;
mod origin;
mod position;
mod question;
mod record;
mod shortage;
mod status;
mod user_cells;

use crate::Number;
pub use ask::{MazeResponse, PuzzleResponse};
pub use columns::ColumnType;
pub use question::{Mapped, MazeQuestion, PuzzleQuestion, Question};
pub use record::Answer;
pub use status::Status;
pub(crate) use {
    claim::Claim,
    identity::{Doubts, Key, OWN_NAME, file_key, program_name},
    origin::{Fingerprint, Fingerprinted, Origin, Shard, density_in_name, file_cell, path_in_cell},
    status::{Mode, Subject},
    user_cells::{UserCells, UserColumn},
};
