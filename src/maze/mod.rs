//! Mazes with breakable walls: their formats, and their cheapest paths.
//!
//! A step costs 1, plus the cost of the wall that it breaks. Totals are exact.
//!
//! ```
//! use ricochet::Limits;
//! use ricochet::maze::{Maze, Outcome, Query, Router, Wall};
//!
//! let mut maze = Maze::new(2, 3)?;
//! maze.set_wall(0, 1, Wall::None)?;
//! maze.set_wall(1, 2, Wall::Brick)?;
//!
//! let query = Query::new().brick("2.5".parse()?).start(0).end(2);
//! let report = Router::new(&maze).route(&query, &Limits::new())?;
//! let Outcome::Solved(route) = report.outcome else { panic!("there is a path") };
//! assert_eq!(route.cost.to_string(), "4.5");
//! assert_eq!(route.path, [0, 1, 2]);
//! # Ok::<(), ricochet::Error>(())
//! ```

mod cost;
mod ends;
pub(crate) mod format;
mod generate;
mod grid;
mod legend;
mod parts;
mod query;
mod route;
mod router;
mod search;
mod shape;
mod wall;

pub use cost::Cost;
pub(crate) use format::moving_ai::Scenario;
pub use generate::MazeRecipe;
pub use grid::Maze;
pub use legend::Legend;
pub use query::{Query, Spot};
pub use route::{Breach, Route};
pub use router::{AllRoutes, Outcome, Report, Router};
pub use wall::Wall;
