//! The searches, which the page runs in a worker.

use std::sync::Mutex;
use std::time::Duration;

use ricochet::answer::{Mapped, PuzzleQuestion};
use ricochet::robots::{Cell, Move, Options, Outcome, Puzzle, Reach, Solution};
use ricochet::{Cancel, Error, Limits, Progress};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use crate::Place;
use crate::board::place;
use crate::puzzle::Position;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// No solution has fewer moves than `lower`, and `best` is the shortest that has been found.
#[derive(Deserialize, Serialize, TS)]
pub struct Bounds {
    lower: u32,
    best: Option<Vec<String>>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Solved,
    Unsolvable,
    OutOfMemory,
}

#[derive(Serialize, TS)]
pub struct Answer {
    ending: Ending,
    bounds: Bounds,
}

#[derive(Serialize, TS)]
pub struct Figures {
    bounds: Bounds,
    states: f64,
}

/// A cell of a reach map.
#[derive(Serialize, TS)]
pub struct Label {
    cell: Place,
    label: String,
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = globalThis, js_name = reportProgress)]
    fn report_progress(figures: &str);
}

/// Searches on from the moves that have been played, and from what is `known` of that position.
pub fn solve(position: Position, known: Bounds, mebibytes: u32) -> Result<Answer, Error> {
    let mut asked = PuzzleQuestion::default();
    asked.must_turn = position.must_turn;
    asked.edits.played = position.played()?;
    let puzzle = asked.set_up(position.start()?)?;
    let best = known.best.map(|moves| moves.join(" ").parse()).transpose()?;
    let options = Options::new().must_turn(position.must_turn).resume(known.lower, best);
    let limits = watched(puzzle.clone(), position.must_turn, mebibytes);
    let (ending, lower, best) = match puzzle.solve(&options, &limits)?.outcome {
        Outcome::Solved { solution, .. } => {
            (Ending::Solved, solution.moves().len() as u32, Some(solution))
        }
        Outcome::GaveUp { lower_bound, best, .. } => {
            (Ending::OutOfMemory, lower_bound as u32, best)
        }
        _ => (Ending::Unsolvable, 0, None),
    };
    Ok(Answer { ending, bounds: Bounds { lower, best: best.map(words) } })
}

pub fn reach(position: Position, robot: char, mebibytes: u32) -> Result<Vec<Label>, Error> {
    let mut asked = PuzzleQuestion::default();
    asked.visualize = Some(Mapped::Robot(robot));
    let puzzle = position.now()?;
    let response = asked.ask_for_maps(&puzzle, &watched(puzzle.clone(), false, mebibytes))?;
    let label = |(cell, reach): (Cell, &Reach)| {
        let label = if *reach == Reach::Open { "?".into() } else { reach.moves()?.to_string() };
        Some(Label { cell: place(cell), label })
    };
    let reaches = response.maps.iter().flat_map(|(_, map)| map.rows().flatten());
    Ok(puzzle.cells().zip(reaches).filter_map(label).collect())
}

fn words(solution: Solution) -> Vec<String> {
    solution.moves().iter().map(Move::to_string).collect()
}

/// A worker has one thread, so the search itself reports its figures. The page stops it from outside.
fn watched(puzzle: Puzzle, must_turn: bool, mebibytes: u32) -> Limits {
    let progress = Progress::new();
    let last = Mutex::new(Instant::now());
    let limits = Limits::new().threads(1).memory(u64::from(mebibytes) << 20);
    limits.progress(progress.clone()).cancel(Cancel::when(move || {
        if let Some(mut last) = last.lock().ok().filter(|last| last.elapsed() > PROGRESS_INTERVAL) {
            let best = progress
                .best()
                .and_then(|best| best.parse().ok())
                .filter(|best| puzzle.check(best, must_turn).is_ok());
            let bounds = Bounds { lower: progress.lower_bound() as u32, best: best.map(words) };
            let figures = Figures { bounds, states: progress.states() as f64 };
            report_progress(&json!(figures).to_string());
            *last = Instant::now();
        }
        false
    }))
}
