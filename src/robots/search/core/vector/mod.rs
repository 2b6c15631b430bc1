//! Many states at once, for vector code: their columns, their moves, and their packed keys.
//!
//! The `rules` of the game are the plain version of `expand`.

mod columns;
mod expand;
mod key;

pub use columns::{Cells, Columns, Extra};
pub use expand::{expand, unrolled};
pub use key::{Key, Node, WideKey, pack_all, unpack_all};
