//! The library for the page. A request and its reply are JSON, and [`types`] has them in TypeScript.
//!
//! The engine keeps no state: the page's document is text, and each request brings its part of that.

mod board;
mod edit;
mod maze;
mod packing;
mod puzzle;
mod search;
mod tiles;
mod words;

use std::collections::BTreeMap;

use ricochet::answer::MazeQuestion;
use ricochet::robots::Robot;
use ricochet::{Error, Input, Kind, Limits};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;
use wasm_bindgen::prelude::wasm_bindgen;

use board::TileView;
use edit::Edit;
use maze::{End, MazeView, Trip};
use puzzle::{GameId, Position, View};
use search::{Answer, Bounds, Label};

/// Larger inputs than this are too slow to draw.
const MOST_CELLS: u32 = 256 * 256;

/// A row and a column, from 1.
type Place = [u32; 2];

/// Declares each request with its fields, its reply, and the function that takes those fields.
macro_rules! requests {
    ($($name:ident($($field:ident: $type:ty),*) -> $reply:ty = $function:path;)*) => {
        #[derive(Deserialize, TS)]
        #[serde(tag = "ask")]
        #[expect(non_camel_case_types)]
        enum Request {
            $($name { $($field: $type),* }),*
        }

        /// Only its declaration is used.
        #[derive(TS)]
        #[expect(dead_code)]
        struct Replies {
            $($name: $reply),*
        }

        fn answer(request: Request) -> String {
            match request {
                $(Request::$name { $($field),* } => reply::<$reply>($function($($field),*))),*
            }
        }
    };
}

requests! {
    colours() -> BTreeMap<char, String> = colours;
    tiles() -> Vec<TileView> = board::tiles;
    deal(seed: u32, barriers: bool) -> String = puzzle::deal;
    blank(rows: u32, cols: u32) -> String = puzzle::blank;
    settle(position: Position) -> Position = Position::settled;
    view(position: Position) -> View = Position::view;
    edit(position: Position, edit: Edit) -> Position = edit::edited;
    picture(position: Position) -> Picture = Position::picture;
    game_id(position: Position) -> Option<GameId> = Position::game_id;
    solve(position: Position, known: Bounds, mebibytes: u32) -> Answer = search::solve;
    reach(position: Position, robot: char, mebibytes: u32) -> Vec<Label> = search::reach;
    new_maze(rows: u32, cols: u32, seed: u32) -> String = maze::generate;
    cost(typed: String) -> String = maze::cost;
    mark(trip: Trip, end: End, cell: Place) -> Trip = Trip::marked;
    route(trip: Trip) -> MazeView = Trip::route;
    maze_picture(trip: Trip) -> Picture = Trip::picture;
    pack(document: Document) -> String = packing::pack;
    unpack(packed: String) -> String = packing::unpack;
}

/// A puzzle or a maze, in the project's own text.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", content = "text", rename_all = "camelCase")]
enum Document {
    Puzzle(String),
    Maze(String),
}

/// What a file holds, with all that its `# page:` line adds kept apart from the text.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Opened {
    Puzzle {
        position: Position,
    },
    Maze {
        text: String,
        brick: Option<String>,
        adobe: Option<String>,
        /// How it was read, if it is drawn.
        reading: Option<String>,
    },
}

#[derive(Serialize, TS)]
struct Picture {
    name: &'static str,
    bytes: Vec<u8>,
}

/// Answers a request.
#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    match serde_json::from_str(request) {
        Ok(request) => answer(request),
        Err(_) => reply::<()>(Err(Error::Usage("a number or a name here is out of range".into()))),
    }
}

/// Reads a file in any format.
#[wasm_bindgen]
pub fn open(file: &[u8]) -> String {
    reply(opened(file))
}

/// The TypeScript declarations of all that passes between the engine and the page.
#[wasm_bindgen]
pub fn types() -> String {
    macro_rules! declarations {
        ($($type:ty),*) => { [$(<$type>::decl(&ts_rs::Config::default())),*] };
    }
    let declarations = declarations![
        Request,
        Replies,
        Document,
        Opened,
        Picture,
        TileView,
        board::Board,
        board::Walls,
        board::Target,
        board::Barrier,
        Edit,
        Position,
        View,
        GameId,
        puzzle::Robot,
        puzzle::Goal,
        puzzle::Trail,
        Answer,
        Bounds,
        search::Ending,
        Label,
        search::Figures,
        Trip,
        End,
        MazeView
    ];
    declarations.map(|declaration| format!("export {declaration}\n")).concat()
}

fn opened(file: &[u8]) -> Result<Opened, Error> {
    let input = Input::open(file)?;
    if input.kind() == Kind::Maze {
        let mut maze = input.maze(&small_limits())?;
        check_size(maze.rows(), maze.cols())?;
        let [brick, adobe] = maze.take_costs().map(|cost| cost.map(|cost| cost.to_string()));
        let reading = maze.reading(&MazeQuestion::default().query);
        return Ok(Opened::Maze { text: maze.to_string(), brick, adobe, reading });
    }
    let puzzle = input.puzzle(&small_limits())?;
    check_size(puzzle.rows(), puzzle.cols())?;
    Ok(Opened::Puzzle { position: Position::of(puzzle) })
}

fn colours() -> Result<BTreeMap<char, String>, Error> {
    Ok(('A'..='Z').map(|robot| (robot, Robot::colour(robot).into())).collect())
}

fn reply<T: Serialize>(result: Result<T, Error>) -> String {
    let failure = |error: Error| {
        let excerpt = if let Error::Invalid(fault) = &error { fault.excerpt() } else { None };
        json!({ "error": words::of_error(&error), "line": excerpt.map(|(text, _)| text) })
    };
    result.map_or_else(failure, |value| json!({ "value": value })).to_string()
}

fn check_size(rows: u32, cols: u32) -> Result<(), Error> {
    let too_large =
        || Error::Usage("the page takes up to 65,536 cells; the command takes more".into());
    (rows.saturating_mul(cols) <= MOST_CELLS).then_some(()).ok_or_else(too_large)
}

/// For the work that is done while the page waits.
fn small_limits() -> Limits {
    Limits::new().threads(1).memory(64 << 20)
}

/// A text without the lines that open with `word`. The library builds boards and mazes up, and has no
/// calls that take every kind of thing off them.
fn without_lines(text: &str, word: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.starts_with(word)).collect()
}
