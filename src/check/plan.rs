//! The steps of a PDDL plan. After each `go`, the plan must list that very slide, cell by cell.

use std::collections::VecDeque;

use crate::render::plan::{actions_after_go, stop_at_robot};
use crate::robots::{Cell, Move, Puzzle, Robot};

#[derive(Default)]
pub(super) struct Slide {
    /// The actions that are still due.
    due: VecDeque<String>,
    /// Where a robot stands behind the wall, the slide may end in this way too.
    other_stop: Option<String>,
}

impl Slide {
    /// The `robots` are where the move has left them.
    pub fn new(puzzle: &Puzzle, step: Move, [start, end]: [Cell; 2], robots: &[Robot]) -> Self {
        let is_at_robot = robots.iter().any(|robot| robot.cell == end.toward(step.direction));
        Self {
            due: actions_after_go(puzzle, step, [start, end]).into(),
            other_stop: is_at_robot.then(|| stop_at_robot(puzzle, step, end)),
        }
    }

    /// Takes the plan's next action, or with `None` its next `go` or its end.
    pub fn take(&mut self, action: Option<&str>) -> Result<(), String> {
        let due = self.due.pop_front();
        let is_other_stop =
            self.due.is_empty() && due.is_some() && action == self.other_stop.as_deref();
        match (action, due) {
            (action, due) if action == due.as_deref() => Ok(()),
            (Some(_), _) if is_other_stop => Ok(()),
            (Some(action), Some(due)) => Err(format!("it has `{action}` where `{due}` is due")),
            (Some(action), None) => Err(format!("it has `{action}` while no robot is moving")),
            (None, due) => Err(format!("it lacks `{}`", due.unwrap_or_default())),
        }
    }
}
