//! The kinds of input.

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// One robot puzzle.
    Puzzle,
    /// DriftingDroids game IDs, one to a line.
    GameIds,
    /// A maze, or a Moving AI map.
    Maze,
}
