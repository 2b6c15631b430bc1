//! Where the long slides of a board end. Each row or column is listed once, at first need.

use std::sync::RwLock;

use foldhash::HashMap;

use crate::Direction;

/// For each direction and line that has been asked about: the places along it at which a slide ends or
/// meets a barrier. It is no part of a board's value, and a changed board starts with none.
#[derive(Debug, Default)]
pub(crate) struct SlideEnds(RwLock<HashMap<(Direction, u32), Vec<u32>>>);

impl Clone for SlideEnds {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for SlideEnds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for SlideEnds {}

impl SlideEnds {
    /// The steps from a `place` on a `line` to the next end. `list` gives all the ends of that line.
    pub fn steps(
        &self,
        way: Direction,
        line: u32,
        place: u32,
        list: impl FnOnce() -> Vec<u32>,
    ) -> u32 {
        let steps_by = |ends: &Vec<u32>| match way {
            Direction::South | Direction::East => {
                ends[ends.partition_point(|&end| end <= place)] - place
            }
            Direction::North | Direction::West => {
                place - ends[ends.partition_point(|&end| end < place) - 1]
            }
        };
        if let Some(steps) =
            self.0.read().ok().and_then(|known| known.get(&(way, line)).map(steps_by))
        {
            return steps;
        }
        let ends = list();
        let steps = steps_by(&ends);
        _ = self.0.write().map(|mut known| known.insert((way, line), ends));
        steps
    }
}
