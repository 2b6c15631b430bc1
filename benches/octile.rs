//! Diagonal steps beside `grid_pathfinding`'s jump point search and `pathfinding`'s A*.
//!
//!     cargo bench -p benches --bench octile               seeded maps
//!     cargo bench -p benches --bench octile -- FOLDER     Moving AI's `maps` and `scenarios`, as published
//!
//! All run on one thread and give the whole path, and times include each one's preparation. A* plays by
//! our rule, and must give our lengths. `grid_pathfinding` also cuts corners, which cannot be turned off,
//! and some of its paths are longer even so. Those of another length are counted.

use std::f64::consts::SQRT_2;
use std::fs::File;
use std::path::Path;
use std::time::Instant;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use ricochet::maze::{Maze, Outcome, Query, Router, Spot};
use ricochet::{Input, Limits};

type Ends = [[u32; 2]; 2];

fn main() {
    let folder = std::env::args().skip(1).find(|word| !word.starts_with("--"));
    let maps = folder.map_or_else(seeded, |folder| published(Path::new(&folder)));
    println!(
        "| Map | Queries | `ricochet` | `grid_pathfinding` | `pathfinding` A* |\n|---|--:|--:|--:|--:|"
    );
    let (mut queries, mut totals, mut shorter, mut longer) = (0, [0.0; 3], 0, 0);
    for (name, maze, ends) in &maps {
        let runs = [ours, jump_points, a_star].map(|solve| {
            let started = Instant::now();
            (solve(maze, ends), started.elapsed().as_secs_f64())
        });
        let lengths = |solver: usize| runs[0].0.iter().zip(&runs[solver].0);
        assert!(lengths(2).all(|(own, other)| (own - other).abs() < 1e-3), "{name}");
        shorter += lengths(1).filter(|&(own, other)| own - other > 1e-3).count();
        longer += lengths(1).filter(|&(own, other)| other - own > 1e-3).count();
        let times = runs.map(|(_, seconds)| seconds);
        print_row(name, ends.len(), times);
        (queries, totals) = (queries + ends.len(), [0, 1, 2].map(|it| totals[it] + times[it]));
    }
    print_row("**All**", queries, totals);
    println!("\nOf `grid_pathfinding`'s paths, {shorter} are shorter and {longer} longer.");
}

fn print_row(name: &str, queries: usize, [own, jump_points, a_star]: [f64; 3]) {
    let [jump_points, a_star] =
        [jump_points, a_star].map(|it| format!("{it:.3} s, {:.1}×", it / own));
    println!("| {name} | {queries} | {own:.4} s | {jump_points} | {a_star} |");
}

fn published(folder: &Path) -> Vec<(String, Maze, Vec<Ends>)> {
    let sorted = |folder: &Path| {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.collect::<std::collections::BTreeSet<_>>()
    };
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(folder.join("scenarios")).unwrap().with_extension("");
        let map = File::open(folder.join("maps").join(&name)).unwrap();
        let maze = Input::open(map).unwrap().maze(&Limits::new()).unwrap();
        let place = |spot| match spot {
            Spot::Cell(cell) => [cell as u32 % maze.cols(), cell as u32 / maze.cols()],
            spot => panic!("{spot:?}"),
        };
        let queries = Query::read_scenarios(File::open(&path).unwrap()).unwrap();
        let ends = queries.iter().map(|query| [query.start, query.end].map(place)).collect();
        (name.display().to_string(), maze, ends)
    };
    sorted(&folder.join("scenarios")).iter().flat_map(|set| sorted(set)).map(read).collect()
}

/// Pillars, which never cut a map in two, on a share of the cells whose row and column are both odd.
fn seeded() -> Vec<(String, Maze, Vec<Ends>)> {
    const SIDE: u32 = 512;
    let scattered =
        |draw: u32| draw.wrapping_mul(0x9e37_79b9).rotate_left(13).wrapping_mul(0x85eb_ca6b) >> 23;
    let map = |percent: u32| {
        let is_solid = |cell: u32| {
            cell % 2 == 1 && cell / SIDE % 2 == 1 && scattered(cell) * 100 < percent * SIDE
        };
        let maze = Maze::from_cells(SIDE, SIDE, (0..SIDE * SIDE).map(is_solid).collect()).unwrap();
        let ends = (0..500).map(|query| {
            [0, 2].map(|end| [0, 1].map(|axis| scattered(4 * query + end + axis) & !1))
        });
        (format!("{percent}% of the pillars"), maze, ends.collect())
    };
    [2, 20, 80].map(map).into()
}

fn ours(maze: &Maze, ends: &[Ends]) -> Vec<f64> {
    let (mut router, limits) = (Router::new(maze), Limits::new().threads(1));
    let length = |ends: &Ends| {
        let [start, end] = ends.map(|[x, y]| y * maze.cols() + x);
        match router.diagonal_route(&Query::new().start(start).end(end), &limits).unwrap().outcome {
            Outcome::Solved(route) => route.cost.millionths().unwrap() as f64 / 1e6,
            outcome => panic!("{outcome:?}"),
        }
    };
    ends.iter().map(length).collect()
}

fn jump_points(maze: &Maze, ends: &[Ends]) -> Vec<f64> {
    let mut grid = PathingGrid::new(maze.cols() as usize, maze.rows() as usize, false);
    for cell in (0..maze.rows() * maze.cols()).filter(|&cell| maze.is_solid(cell)) {
        grid.set((cell % maze.cols()) as i32, (cell / maze.cols()) as i32, true);
    }
    grid.generate_components();
    let length = |ends: &Ends| {
        let [start, end] = ends.map(|[x, y]| Point::new(x as i32, y as i32));
        let path = grid.get_path_single_goal(start, end, false).unwrap();
        path.windows(2)
            .map(|it| if it[0].x == it[1].x || it[0].y == it[1].y { 1.0 } else { SQRT_2 })
            .sum()
    };
    ends.iter().map(length).collect()
}

fn a_star(maze: &Maze, ends: &[Ends]) -> Vec<f64> {
    const STEPS: [u64; 2] = [543_339_720, 768_398_401];
    let (rows, cols) = (maze.rows(), maze.cols());
    let is_open = |x: u32, y: u32| x < cols && y < rows && !maze.is_solid(y * cols + x);
    let successors = |&[x, y]: &[u32; 2]| {
        let ways = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];
        ways.into_iter().filter_map(move |[dx, dy]| {
            let (to_x, to_y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let is_free = is_open(to_x, to_y) && is_open(to_x, y) && is_open(x, to_y);
            is_free.then_some(([to_x, to_y], STEPS[usize::from(dx * dy != 0)]))
        })
    };
    let length = |&[start, end]: &Ends| {
        let left = |at: &[u32; 2]| {
            let [across, down] = [0, 1].map(|axis| u64::from(at[axis].abs_diff(end[axis])));
            across.max(down) * STEPS[0] + across.min(down) * (STEPS[1] - STEPS[0])
        };
        pathfinding::prelude::astar(&start, successors, left, |&at| at == end).unwrap().1 as f64
            / STEPS[0] as f64
    };
    ends.iter().map(length).collect()
}
