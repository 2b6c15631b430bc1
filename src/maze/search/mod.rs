//! The searches, and the tables that queries share. They know a maze only by its shape and its cells' sides.

mod atlas;
mod both_ends;
mod buckets;
mod dead_ends;
mod flood;
mod jumps;
mod landmarks;
mod queue;
mod rough;
mod sweep;
mod terrain;

pub use atlas::{Atlas, OctileLandmarks};
pub use both_ends::{BothEnds, Steps, Task};
pub use dead_ends::{Climb, DeadEnds, SharedDeadEnds};
pub use flood::{Flood, Origin};
pub use jumps::{DIAGONAL, Jumps, STRAIGHT};
pub use landmarks::{Landmarks, SharedLandmarks};
pub use sweep::{Label, Potential, first_key};
pub use terrain::Terrain;
