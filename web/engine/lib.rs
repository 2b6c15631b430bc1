//! The library for the page. A request and its reply are JSON, and `src/engine.ts` has their types.
//!
//! The engine keeps no state: a position is its text, and the moves that have been played on it.

mod maze;
mod puzzle;

use std::sync::Mutex;
use std::time::Duration;

use ricochet::{Cancel, Error, Input, Kind, Limits, Progress};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

/// Larger inputs than this are too fine to see, and too long for a link.
const MOST_CELLS: u32 = 256 * 256;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Tiles,
    Deal { seed: u32 },
    Blank { rows: u32, cols: u32 },
    View(puzzle::Position),
    Edit { position: puzzle::Position, edit: puzzle::Edit },
    Picture(puzzle::Position),
    Solve { position: puzzle::Position, mebibytes: u64 },
    Reach { position: puzzle::Position, robot: char, mebibytes: u64 },
    NewMaze { rows: u32, cols: u32, seed: u32 },
    Route(maze::Trip),
    MazePicture(maze::Trip),
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = globalThis, js_name = reportProgress)]
    fn report_progress(figures: &str);
}

/// Answers a request.
#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|error| Error::Usage(error.to_string()));
    reply(request.and_then(|request| match request {
        Request::Tiles => Ok(puzzle::tiles()),
        Request::Deal { seed } => puzzle::deal(seed),
        Request::Blank { rows, cols } => {
            check_size(rows, cols).and_then(|()| puzzle::blank(rows, cols))
        }
        Request::View(position) => position.view(),
        Request::Edit { position, edit } => position.edited(edit),
        Request::Picture(position) => position.picture(),
        Request::Solve { position, mebibytes } => position.solve(&watched(mebibytes)),
        Request::Reach { position, robot, mebibytes } => position.reach(robot, &watched(mebibytes)),
        Request::NewMaze { rows, cols, seed } => {
            check_size(rows, cols).and_then(|()| maze::generate(rows, cols, seed))
        }
        Request::Route(trip) => trip.route(),
        Request::MazePicture(trip) => trip.picture(),
    }))
}

/// Reads a file in any format, and replies with its kind and its text in the project's own.
#[wasm_bindgen]
pub fn open(file: &[u8]) -> String {
    let limits = &Limits::new().threads(1).memory(64 << 20);
    reply(Input::open(file).and_then(|input| {
        if input.kind() == Kind::Maze {
            let maze = input.maze(limits)?;
            return check_size(maze.rows(), maze.cols())
                .map(|()| json!({ "kind": "maze", "text": maze }));
        }
        let puzzle = input.puzzle(limits)?;
        check_size(puzzle.rows(), puzzle.cols())
            .map(|()| json!({ "kind": "puzzle", "text": puzzle::text(&puzzle) }))
    }))
}

fn reply(result: Result<Value, Error>) -> String {
    let failure = |error: Error| {
        let place = if let Error::Invalid(fault) = &error { fault.place.as_ref() } else { None };
        json!({ "error": error.to_string(), "line": place.map(|place| &place.text) })
    };
    result.map_or_else(failure, |value| json!({ "value": value })).to_string()
}

fn check_size(rows: u32, cols: u32) -> Result<(), Error> {
    let too_large =
        || Error::Usage(format!("the page takes up to {MOST_CELLS} cells; the command takes more"));
    (rows.saturating_mul(cols) <= MOST_CELLS).then_some(()).ok_or_else(too_large)
}

/// A worker has one thread, so the search itself reports its figures. The page stops it from outside.
fn watched(mebibytes: u64) -> Limits {
    let (progress, last) = (Progress::new(), Mutex::new(Instant::now()));
    let limits = Limits::new().threads(1).memory(mebibytes << 20).progress(progress.clone());
    limits.cancel(Cancel::when(move || {
        if let Some(mut last) = last.lock().ok().filter(|last| last.elapsed() > PROGRESS_INTERVAL) {
            let (lower, upper, states) =
                (progress.lower_bound(), progress.upper_bound(), progress.states());
            report_progress(
                &json!({ "lower": lower, "upper": upper, "states": states }).to_string(),
            );
            *last = Instant::now();
        }
        false
    }))
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<Value, Error> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
