//! The targets that are printed on the tiles, and the colours that they share with the robots.

use std::fmt;

use super::Cell;

/// Red, green, blue, yellow and silver.
pub(super) const COLOURS: [char; 5] = ['R', 'G', 'B', 'Y', 'S'];
pub(super) const COLOUR_NAMES: [&str; 5] = ["red", "green", "blue", "yellow", "silver"];

/// The place of a robot's letter among the [`COLOURS`].
pub(super) fn colour_index(robot: Option<char>) -> Option<usize> {
    COLOURS.iter().position(|&colour| Some(colour) == robot)
}

/// The symbol of a printed target.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Shape {
    /// A circle.
    Circle,
    /// A triangle.
    Triangle,
    /// A square.
    Square,
    /// A hexagon.
    Hexagon,
    /// The one target for any robot.
    Vortex,
    /// A moon. It and the next three are the symbols of another edition of the game.
    Moon,
    /// A sun.
    Sun,
    /// A star.
    Star,
    /// A planet with rings.
    Saturn,
    /// A symbol that has no name here. A target with one is called `red-target`, for example.
    #[strum(serialize = "target")]
    Other,
}

/// A printed target. It is displayed as its name, such as `red-triangle` or `vortex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Target {
    /// The robot of its colour, or `None` for the vortex.
    pub robot: Option<char>,
    /// Its symbol.
    pub shape: Shape,
    /// Where it is.
    pub cell: Cell,
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(self.robot, self.shape, f)
    }
}

pub(super) fn write_name(
    robot: Option<char>,
    shape: Shape,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    match colour_index(robot) {
        Some(colour) => write!(f, "{}-{shape}", COLOUR_NAMES[colour]),
        None => write!(f, "{shape}"),
    }
}
