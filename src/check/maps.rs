//! Holds an output's reachability maps against the true ones, row by row.

use super::truth::Truth;
use super::{Judgement, Verdict};
use crate::Stop;
use crate::answer::Mapped;
use crate::limits::Charge;
use crate::robots::Reach;

pub(super) struct Maps {
    /// Each map's robot, and how many rows it has had.
    pub seen: Vec<(Option<char>, usize)>,
    is_faulty: bool,
    charge: Charge,
}

impl Maps {
    pub fn new(charge: Charge) -> Self {
        Self { seen: Vec::new(), is_faulty: false, charge }
    }

    pub fn begin(&mut self, robot: Option<char>) -> Result<(), Stop> {
        self.seen.push((robot, 0));
        self.charge.grow(2 * size_of_val(&self.seen[0]))
    }

    pub fn row(&mut self, row: &[Reach], truth: &mut Truth, judgement: &mut Judgement) {
        let Some((robot, rows)) = self.seen.last_mut().filter(|_| !self.is_faulty) else { return };
        *rows += 1;
        let name = name(*robot);
        let fault = match truth.map(*robot).map(|map| map.rows().nth(*rows - 1)) {
            Err(error) => error.to_string(),
            Ok(None) => format!("{name} has too many rows"),
            Ok(Some(right)) if right.len() != row.len() => {
                let cells =
                    if row.len() > right.len() { "more".into() } else { row.len().to_string() };
                format!("row {rows} of {name} has {cells} cells, and the board {}", right.len())
            }
            Ok(Some(right)) => {
                let differs = |&col: &usize| right[col] != Reach::Open && right[col] != row[col];
                let Some(col) = (0..row.len()).find(differs) else { return };
                let [said, right] = [row[col], right[col]].map(words);
                format!(
                    "{name} has {said} at row {rows}, column {}, where {right} is right",
                    col + 1
                )
            }
        };
        judgement.reject(fault);
        self.is_faulty = true;
    }

    pub fn finish(&self, truth: &mut Truth, judgement: &mut Judgement) {
        for &(robot, rows) in self.seen.iter().filter(|_| !self.is_faulty) {
            let (name, needed) = (name(robot), truth.puzzle.rows() as usize);
            match truth.map(robot).ok().and_then(|map| map.stop) {
                _ if rows < needed => {
                    judgement.reject(format!("{name} has {rows} of its {needed} rows"))
                }
                Some(stop) => judgement
                    .give_up(stop, format!("not known whether all of {name} is right: {stop}")),
                None => judgement.note(Verdict::Correct, format!("valid: {name} is right")),
            }
        }
        let missing = truth
            .question
            .mapped_robots(&truth.puzzle)
            .into_iter()
            .find(|&robot| self.seen.iter().all(|it| it.0 != robot));
        if let Some(robot) = missing {
            let has_some = truth.question.visualize == Some(Mapped::Each) && !self.seen.is_empty();
            judgement.note(
                if has_some { Verdict::Incomplete } else { Verdict::Wrong },
                format!("{} is missing", name(robot)),
            );
        }
    }
}

fn name(robot: Option<char>) -> String {
    robot.map_or("the map of any robot".into(), |robot| format!("the map of robot {robot}"))
}

fn words(reach: Reach) -> String {
    match reach {
        Reach::Moves(moves) => moves.to_string(),
        Reach::Never => "`.`".into(),
        Reach::Open => "`?`".into(),
    }
}
