//! Mazes: their walls, and the path between two cells.

use ricochet::answer::{MazeQuestion, MazeResponse};
use ricochet::maze::{Maze, MazeRecipe, Outcome, Route, Router, Spot, Wall};
use ricochet::render::{Image, Scene};
use ricochet::{Direction, Error, Limits};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::written;

/// Rows and columns count from 1, as on a board.
type Place = [u32; 2];

#[derive(Deserialize)]
pub struct Trip {
    text: String,
    brick: String,
    adobe: String,
    start: Option<Place>,
    end: Option<Place>,
}

pub fn generate(rows: u32, cols: u32, seed: u32) -> Result<Value, Error> {
    Ok(MazeRecipe::new(rows, cols).maze(seed.into(), 0)?.to_string().into())
}

impl Trip {
    fn answer(&self) -> Result<(Maze, MazeResponse), Error> {
        let (limits, mut asked) =
            (&Limits::new().threads(1).memory(64 << 20), MazeQuestion::default());
        let maze = ricochet::Input::open(self.text.as_bytes())?.maze(limits)?;
        crate::check_size(maze.rows(), maze.cols())?;
        let spot = |place: Option<Place>| {
            place.map_or(Spot::Mark, |[row, col]| {
                Spot::At(row.saturating_sub(1), col.saturating_sub(1))
            })
        };
        asked.query = asked
            .query
            .brick(self.brick.parse()?)
            .adobe(self.adobe.parse()?)
            .start(spot(self.start))
            .end(spot(self.end));
        let response = asked.ask(&mut Router::new(&maze), limits)?;
        Ok((maze, response))
    }

    pub fn route(&self) -> Result<Value, Error> {
        let (maze, response) = &self.answer()?;
        let (route, last) = (route_of(response), maze.rows() * maze.cols() - 1);
        let place = |cell: u32| [cell / maze.cols() + 1, cell % maze.cols() + 1];
        let cells = |test: &dyn Fn(u32) -> bool| {
            Vec::from_iter((0..=last).filter(|&it| test(it)).map(place))
        };
        let walls = |wall: Wall| {
            let [east, south] = [Direction::East, Direction::South]
                .map(|side| cells(&|it| maze.wall(it, side) == wall));
            json!({ "east": east, "south": south })
        };
        let marked = if maze.end_marks().is_empty() { &[last] } else { maze.end_marks() };
        let broken =
            route.iter().flat_map(|it| &it.broken).map(|it| [place(it.from), place(it.to)]);
        Ok(json!({
            "rows": maze.rows(),
            "cols": maze.cols(),
            "carbon": walls(Wall::Carbon),
            "brick": walls(Wall::Brick),
            "adobe": walls(Wall::Adobe),
            "solid": cells(&|cell| maze.is_solid(cell)),
            "start": self.start.unwrap_or(place(maze.start_mark().unwrap_or(0))),
            "ends": self.end.map_or_else(|| marked.iter().copied().map(place).collect(), |end| vec![end]),
            "path": Vec::from_iter(route.iter().flat_map(|it| &it.path).copied().map(place)),
            "broken": Vec::from_iter(broken),
            "cost": route.map(|route| route.cost),
            "message": response.answer.message,
        }))
    }

    pub fn picture(&self) -> Result<Value, Error> {
        let (maze, response) = &self.answer()?;
        Image::Svg.check_maze(maze)?;
        written(|out| {
            Scene::new(maze, Some(response.question.query), route_of(response))
                .write_picture(Image::Svg, out)
        })
    }
}

fn route_of(response: &MazeResponse) -> Option<&Route> {
    if let Outcome::Solved(route) = &response.outcome { Some(route) } else { None }
}
