//! Maze searches beside those of `pathfinding` and `petgraph`.
//!
//!     cargo bench -p benches --bench mazes                 single searches, and many queries on a seeded maze
//!     cargo bench -p benches --bench mazes -- MAP SCEN     the queries of a Moving AI map
//!
//! Times leave out reading the maze and building a peer's graph, and answers are checked.

use std::fs::File;
use std::time::Instant;

use petgraph::graph::{NodeIndex, UnGraph};
use rayon::prelude::*;
use ricochet::maze::{Maze, MazeRecipe, Outcome, Query, Router, Spot, Wall};
use ricochet::{Direction, Input, Limits};

fn main() {
    let paths: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    if let [map, scenarios] = &paths[..] {
        let maze = Input::open(File::open(map).unwrap()).unwrap().maze(&Limits::new()).unwrap();
        return many(&maze, &Query::read_scenarios(File::open(scenarios).unwrap()).unwrap());
    }
    // Each pair is none, brick, adobe or unlisted in the ratio 3:2:1:1.
    let random = |side| MazeRecipe::new(side, side).connected(false).extra_openings(6.0 / 7.0);
    let usual = MazeRecipe::new(2000, 2000);
    println!("| Maze | `ricochet` | For each cell | `pathfinding` | `petgraph` |");
    println!("|---|--:|--:|--:|--:|");
    single("random, 2000×2000", &random(2000));
    single("perfect, 2000×2000", &usual.clone().extra_openings(0.0));
    single("open, 2000×2000", &usual.extra_openings(1.0).shares(1.0, 0.0, 0.0));
    single("random, 6325×6325", &random(6325));

    let corridors = MazeRecipe::new(256, 256).extra_openings(0.0).shares(1.0, 0.0, 0.0);
    let scattered = |draw: u32| draw.wrapping_mul(0x9e37_79b9) >> 16;
    let query = |draw: u32| Query::new().start(scattered(2 * draw)).end(scattered(2 * draw + 1));
    many(&corridors.maze(1, 0).unwrap(), &Vec::from_iter((0..2000).map(query)));
}

/// Corner to corner, on the first of the recipe's mazes in which there is a way.
fn single(name: &str, recipe: &MazeRecipe) {
    let limits = Limits::new().threads(1);
    let ours = |maze: &Maze| cost(&mut Router::isolated(maze), &Query::new(), &limits);
    let mut mazes = (0..).map(|draw| recipe.maze(1, draw).unwrap());
    let maze = &mazes.find(|maze| ours(maze).is_some()).unwrap();
    let last = maze.rows() * maze.cols() - 1;
    let mut runs = [(); 3].map(|()| timed(|| ours(maze)));
    runs.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (expected, seconds) = runs[1];

    let pathfinding = timed(|| {
        let found = pathfinding::prelude::dijkstra(&0, |&at| steps(maze, at), |&at| at == last);
        found.map(|(_, cost)| cost)
    });
    let edges =
        (0..=last).flat_map(|from| steps(maze, from).map(move |(to, cost)| (from, to, cost)));
    let graph = UnGraph::<(), u32>::from_edges(edges.filter(|it| it.0 < it.1));
    let petgraph = timed(|| {
        let costs =
            petgraph::algo::dijkstra(&graph, 0.into(), Some(last.into()), |it| *it.weight());
        costs.get(&NodeIndex::from(last)).copied()
    });
    let [pathfinding, petgraph] = [pathfinding, petgraph].map(|(found, its_seconds)| {
        assert_eq!(found, expected);
        format!("{its_seconds:.2} s, {:.1}×", its_seconds / seconds)
    });
    let each = seconds * 1e9 / f64::from(last + 1);
    println!("| {name} | {seconds:.3} s | {each:.1} ns | {pathfinding} | {petgraph} |");
}

/// Both sides share the queries among all the threads.
fn many(maze: &Maze, queries: &[Query]) {
    let limits = Limits::new();
    let route = |router: &mut Router, query| cost(router, query, &limits);
    let (expected, seconds) =
        timed(|| queries.par_iter().map_init(|| Router::new(maze), route).collect::<Vec<_>>());
    let (found, its_seconds) =
        timed(|| queries.par_iter().map(|query| a_star(maze, query)).collect::<Vec<_>>());
    assert_eq!(found, expected);
    let (count, ratio) = (queries.len(), its_seconds / seconds);
    println!("\n{count} queries: {seconds:.3} s, and {its_seconds:.2} s with A*: {ratio:.1}×");
}

fn a_star(maze: &Maze, query: &Query) -> Option<u32> {
    let (Spot::Cell(start), Spot::Cell(end)) = (query.start, query.end) else { unreachable!() };
    let (start, end, cols) = (start as u32, end as u32, maze.cols());
    let manhattan = |&at: &u32| (at / cols).abs_diff(end / cols) + (at % cols).abs_diff(end % cols);
    let found =
        pathfinding::prelude::astar(&start, |&at| steps(maze, at), manhattan, |&at| at == end);
    found.map(|(_, cost)| cost)
}

fn cost(router: &mut Router, query: &Query, limits: &Limits) -> Option<u32> {
    match router.route(query, limits).unwrap().outcome {
        Outcome::Solved(route) => Some((route.cost.millionths()? / 1_000_000) as u32),
        _ => None,
    }
}

/// The neighbours and their costs, with brick at 5 and adobe at 2.
fn steps(maze: &Maze, cell: u32) -> impl Iterator<Item = (u32, u32)> {
    let offsets = [maze.cols().wrapping_neg(), maze.cols(), 1, u32::MAX];
    Direction::ALL.into_iter().zip(offsets).filter_map(move |(side, offset)| {
        let cost = match maze.wall(cell, side) {
            Wall::None => 1,
            Wall::Brick => 6,
            Wall::Adobe => 3,
            _ => return None,
        };
        Some((cell.wrapping_add(offset), cost))
    })
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}
