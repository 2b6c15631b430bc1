//! Mazes: their walls, and the path between their marks.

use ricochet::answer::{MazeQuestion, MazeResponse};
use ricochet::maze::{Cost, Maze, MazeRecipe, Router, Spot, Wall};
use ricochet::render::Image;
use ricochet::{Direction, Error, Input};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::board::Walls;
use crate::{Picture, Place, check_size, small_limits, without_lines, words};

#[derive(Deserialize, Serialize, TS)]
pub struct Trip {
    /// The maze, with its ends as marks.
    text: String,
    brick: String,
    adobe: String,
    /// How the drawing or the picture that it came from was read.
    #[ts(optional)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reading: Option<String>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum End {
    Start,
    End,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct MazeView {
    rows: u32,
    cols: u32,
    carbon: Walls,
    brick: Walls,
    adobe: Walls,
    solid: Vec<Place>,
    start: Option<Place>,
    ends: Vec<Place>,
    path: Vec<Place>,
    broken: Vec<[Place; 2]>,
    cost: Option<String>,
    has_solid_end: bool,
    /// Why no path was looked for: the maze does not show its ends.
    refusal: Option<String>,
}

pub fn generate(rows: u32, cols: u32, seed: u32) -> Result<String, Error> {
    check_size(rows, cols)?;
    Ok(MazeRecipe::new(rows, cols).maze(seed.into(), 0)?.to_string())
}

/// A cost in its usual spelling, which a link carries unharmed.
pub fn cost(typed: String) -> Result<String, Error> {
    Ok(typed.parse::<Cost>()?.to_string())
}

pub fn read(text: &str) -> Result<Maze, Error> {
    let maze = Input::open(text.as_bytes())?.maze(&small_limits())?;
    check_size(maze.rows(), maze.cols())?;
    Ok(maze)
}

impl Trip {
    /// The same with one of its ends on another cell.
    pub fn marked(self, end: End, [row, col]: Place) -> Result<Self, Error> {
        let maze = read(&self.text)?;
        if !(1..=maze.rows()).contains(&row) || !(1..=maze.cols()).contains(&col) {
            return Err(Error::Usage(format!("the maze has no row {row}, column {col}")));
        }
        let word = match end {
            End::Start => "start",
            End::End => "end",
        };
        let cell = (row - 1) * maze.cols() + col - 1;
        let text = format!("{}{word} {cell}\n", without_lines(&self.text, word));
        Ok(Self { text: read(&text)?.to_string(), reading: None, ..self })
    }

    /// The inner error is that of a maze whose ends have yet to be marked.
    fn answer(&self) -> Result<(Maze, Result<MazeResponse, Error>), Error> {
        let maze = read(&self.text)?;
        let mut asked = MazeQuestion::default();
        asked.set_costs(Some(self.brick.parse()?), Some(self.adobe.parse()?));
        let response = asked.ask(&mut Router::new(&maze), &small_limits());
        Ok((maze, response))
    }

    pub fn route(self) -> Result<MazeView, Error> {
        let (maze, response) = &self.answer()?;
        let route = response.as_ref().ok().and_then(MazeResponse::route);
        let last = maze.rows() * maze.cols() - 1;
        let place = |cell: u32| [cell / maze.cols() + 1, cell % maze.cols() + 1];
        let cells =
            |test: &dyn Fn(u32) -> bool| (0..=last).filter(|&it| test(it)).map(place).collect();
        let walls = |wall: Wall| Walls {
            east: cells(&|cell| maze.wall(cell, Direction::East) == wall),
            south: cells(&|cell| maze.wall(cell, Direction::South) == wall),
        };
        let cells_of = |spot, marks: &[u32]| match spot {
            Spot::Cell(cell) => vec![place(cell as u32)],
            Spot::Mark => marks.iter().copied().map(place).collect(),
            _ => vec![place(last)],
        };
        let query = MazeQuestion::default().in_maze(maze).query;
        let broken = route.iter().flat_map(|route| &route.broken);
        Ok(MazeView {
            rows: maze.rows(),
            cols: maze.cols(),
            carbon: walls(Wall::Carbon),
            brick: walls(Wall::Brick),
            adobe: walls(Wall::Adobe),
            solid: cells(&|cell| maze.is_solid(cell)),
            start: cells_of(query.start, maze.start_mark().as_slice()).pop(),
            ends: cells_of(query.end, maze.end_marks()),
            path: route.iter().flat_map(|route| &route.path).copied().map(place).collect(),
            broken: broken.map(|wall| [place(wall.from), place(wall.to)]).collect(),
            cost: route.map(|route| route.cost.to_string()),
            has_solid_end: response.as_ref().is_ok_and(|it| it.answer.message.is_some()),
            refusal: response.as_ref().err().map(words::of_error),
        })
    }

    /// A maze that is too large for SVG becomes a PNG.
    pub fn picture(self) -> Result<Picture, Error> {
        let (maze, response) = &self.answer()?;
        let draw = |image: Image, name| {
            Ok(Picture {
                name,
                bytes: image.of_maze(maze, response.as_ref().ok(), &small_limits())?,
            })
        };
        draw(Image::Svg, "maze.svg").or_else(|_: Error| draw(Image::Png, "maze.png"))
    }
}
