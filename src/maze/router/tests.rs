//! The maze search against Dijkstra's algorithm with a heap.

use super::*;
use crate::dice::{Dice, cases};
use crate::hardware;
use crate::maze::grid::Mark;
use crate::maze::{Breach, MazeRecipe, Spot};

fn weight(wall: Wall, query: &Query) -> Option<u128> {
    let extra = match wall {
        Wall::None => 0,
        Wall::Brick => query.brick.millionths()?,
        Wall::Adobe => query.adobe.millionths()?,
        Wall::Carbon => return None,
    };
    Some(1_000_000 + extra)
}

fn neighbours(maze: &Maze, cell: u32) -> impl Iterator<Item = (u32, Wall)> {
    let cols = maze.cols();
    let cells = [cell.wrapping_sub(cols), cell + cols, cell + 1, cell.wrapping_sub(1)];
    let walls = Direction::ALL.map(|side| maze.wall(cell, side));
    cells.into_iter().zip(walls).filter(|&(_, wall)| wall != Wall::Carbon)
}

fn dijkstra(maze: &Maze, query: &Query, start: u32, end: u32) -> Option<u128> {
    let step = |(next, wall)| Some((next, weight(wall, query)?));
    let steps = |&cell: &u32| neighbours(maze, cell).filter_map(step);
    pathfinding::prelude::dijkstra(&start, steps, |&cell| cell == end).map(|(_, cost)| cost)
}

fn check_route(maze: &Maze, query: &Query, route: &Route) {
    let (mut cost, mut broken) = (0, Vec::new());
    for pair in route.path.windows(2) {
        let (_, wall) = neighbours(maze, pair[0]).find(|it| it.0 == pair[1]).expect("a legal step");
        cost += weight(wall, query).expect("a wall that can be broken");
        broken.extend((wall != Wall::None).then_some(Breach { from: pair[0], to: pair[1], wall }));
    }
    assert_eq!((route.cost.millionths(), &route.broken), (Some(cost), &broken));
}

/// A router answers a whole series, so later queries continue searches, skip dead ends and use landmarks.
#[test]
fn routes_are_cheapest_and_the_same_whatever_came_before() {
    let costs =
        ["0", "1", "2", "5", "0.000001", "2.5", "5.371", "33.333333", "333", "1000", "1e12", "inf"];
    let (costs, limits) = (costs.map(|cost| cost.parse::<Cost>().unwrap()), Limits::new());
    for draw in cases(400) {
        let mut dice = Dice::new(1, draw);
        let most = dice.pick(&[4, 12, 60]);
        let [rows, cols] = [(); 2].map(|()| dice.below(most) as u32 + 1);
        let recipe = MazeRecipe::new(rows, cols)
            .shares(dice.pick(&[0.1, 3.0]), dice.pick(&[0.0, 2.0]), dice.pick(&[0.0, 1.0]))
            .extra_openings(dice.pick(&[0.0, 0.02, 0.5, 0.9, 1.0]))
            .connected(dice.below(3) > 0);
        let maze = recipe.maze(1, draw).unwrap();
        let mut router = Router::new(&maze);
        router.pathfinder.level = dice.pick(&hardware::levels());
        let (mut query, mut start) = (Query::new(), 0);
        for _ in 0..30 {
            if dice.below(4) > 0 {
                start = dice.below((rows * cols) as usize) as u32;
                query = query.start(start);
            }
            if dice.below(8) == 0 {
                query = query.brick(dice.pick(&costs)).adobe(dice.pick(&costs));
            }
            let end = dice.below((rows * cols) as usize) as u32;
            query = query.end(end);
            let outcome = router.route(&query, &limits).unwrap().outcome;
            let cost = if let Outcome::Solved(route) = &outcome {
                check_route(&maze, &query, route);
                assert_eq!((route.path[0], route.path.last()), (start, Some(&end)));
                route.cost.millionths()
            } else {
                None
            };
            assert_eq!(cost, dijkstra(&maze, &query, start, end), "draw {draw}: {query}");
            let fresh = Router::isolated(&maze).route(&query, &limits);
            assert_eq!(outcome, fresh.unwrap().outcome, "draw {draw}: {query}");
        }
    }
}

#[test]
fn every_instruction_set_visits_as_many_cells() {
    for draw in cases(6) {
        let maze = MazeRecipe::new(150, 150).extra_openings(0.5).maze(5, draw).unwrap();
        let states = |level| {
            // A copy has yet to place its landmarks.
            let (maze, mut dice) = (maze.clone(), Dice::new(5, draw));
            let mut router = Router::new(&maze);
            router.pathfinder.level = level;
            let costs = Query::new().brick("5.371".parse().unwrap()).adobe(333.into());
            let mut cell = || dice.below(150 * 150) as u32;
            let queries = [(); 12].map(|()| costs.start(cell()).end(cell()));
            queries.map(|query| router.route(&query, &Limits::new()).unwrap().states)
        };
        let all: Vec<_> = hardware::levels().into_iter().map(states).collect();
        assert!(all.iter().all(|states| *states == all[0]), "draw {draw}: {all:?}");
    }
}

#[test]
fn bounds_hold_wherever_a_search_is_stopped() {
    let mut stopped = 0;
    for draw in cases(400) {
        let mut dice = Dice::new(2, draw);
        let [rows, cols] = [(); 2].map(|()| dice.below(8) as u32 + 1);
        let maze = MazeRecipe::new(rows, cols).connected(dice.below(2) == 0).maze(2, draw).unwrap();
        let mut router = Router::new(&maze);
        for _ in 0..20 {
            let [start, end] = [2, rows * cols].map(|most| dice.below(most as usize) as u32);
            let start = start.min(rows * cols - 1);
            let query = Query::new().start(start).end(end);
            let limits = Limits::new().stop_after(dice.below(6) as u64, Stop::Time);
            let cheapest = dijkstra(&maze, &query, start, end);
            match router.route(&query, &limits).unwrap().outcome {
                Outcome::Solved(route) => assert_eq!(route.cost.millionths(), cheapest),
                Outcome::Unsolvable => assert_eq!(cheapest, None, "draw {draw}"),
                Outcome::GaveUp { lower_bound, .. } => {
                    let least = lower_bound.millionths().expect("a finite bound");
                    assert!(cheapest.is_none_or(|cost| least <= cost), "draw {draw}: {query}");
                    stopped += 1;
                }
            }
        }
    }
    assert!(stopped > 0);
}

/// Every cheapest path, by trying all that do not cross themselves.
fn cheapest_paths(maze: &Maze, query: &Query, ends: &[u32]) -> Vec<Vec<u32>> {
    let (mut waiting, mut found) = (vec![(0, vec![0])], Vec::new());
    while let Some((cost, path)) = waiting.pop() {
        let onward =
            neighbours(maze, path[path.len() - 1]).filter(|(next, _)| !path.contains(next));
        let step =
            |(next, wall)| Some((cost + weight(wall, query)?, [&path[..], &[next]].concat()));
        waiting.extend(onward.filter_map(step).collect::<Vec<_>>().into_iter().rev());
        found.extend(ends.contains(&path[path.len() - 1]).then_some((cost, path)));
    }
    let least = found.iter().map(|it| it.0).min();
    found.into_iter().filter(|it| Some(it.0) == least).map(|it| it.1).collect()
}

#[test]
fn counts_and_lists_to_the_nearest_goals_match_trying_every_path() {
    for draw in cases(300) {
        let mut dice = Dice::new(3, draw);
        let recipe = MazeRecipe::new(4, 4).extra_openings(dice.pick(&[0.5, 1.0])).connected(false);
        let mut maze = recipe.shares(dice.pick(&[1.0, 9.0]), 1.0, 1.0).maze(3, draw).unwrap();
        (0..=dice.below(3)).for_each(|_| maze.mark(dice.below(16) as u32, Mark::End).unwrap());
        let query = Query::new().brick(dice.pick(&[0, 2]).into()).end(Spot::Mark);
        let expected = cheapest_paths(&maze, &query, maze.end_marks());
        let report = Router::new(&maze).all_routes(&query, &Limits::new()).unwrap();
        assert_eq!(
            Vec::from_iter(report.all.iter().flat_map(AllRoutes::paths)),
            expected,
            "{maze}"
        );
        assert_eq!(
            report.all.map_or(Some(0), |all| all.count().to_u128()),
            Some(expected.len() as u128)
        );
        assert!(
            !matches!(report.outcome, Outcome::Solved(route) if !expected.contains(&route.path))
        );
    }
}

/// The cost of a step in billionths, if the map allows it.
fn octile_step(maze: &Maze, from: u32, to: u32) -> Option<u64> {
    let [(row, col), (to_row, to_col)] =
        [from, to].map(|cell| (cell / maze.cols(), cell % maze.cols()));
    let passed = [to, row * maze.cols() + to_col, to_row * maze.cols() + col];
    let is_alike = |cell| !maze.is_solid(cell) && maze.is_water(cell) == maze.is_water(from);
    let is_near = to_row < maze.rows() && row.abs_diff(to_row).max(col.abs_diff(to_col)) == 1;
    (is_near && passed.into_iter().all(is_alike)).then_some(if row == to_row || col == to_col {
        1_000_000_000
    } else {
        1_414_213_562
    })
}

#[test]
fn diagonal_routes_are_as_short_as_dijkstras() {
    for draw in cases(200) {
        let mut dice = Dice::new(4, draw);
        let [rows, cols] = dice
            .pick(&[[5, 5], [12, 12], [30, 30], [3, 150], [150, 4]])
            .map(|it| dice.below(it) as u32 + 1);
        let (percent, kinds) = (dice.pick(&[2, 15, 35]), dice.pick(&[&b"@"[..], b"@W"]));
        let mut text = format!("type octile\nheight {rows}\nwidth {cols}\nmap");
        for cell in 0..rows * cols {
            text.extend((cell % cols == 0).then_some('\n'));
            text.push(if dice.below(100) < percent { dice.pick(kinds).into() } else { '.' });
        }
        let (mut maze, mut any_cell) =
            (text.parse::<Maze>().unwrap(), || dice.below((rows * cols) as usize) as u32);
        (0..=draw % 3).for_each(|_| maze.mark(any_cell(), Mark::End).unwrap());
        let (maze, mut router) = (&maze, Router::new(&maze));
        for start in [(); 60].map(|()| any_cell()) {
            let steps = |&from: &u32| {
                let near = [1, cols.wrapping_sub(1), cols, cols + 1]
                    .into_iter()
                    .flat_map(move |it| [from + it, from.wrapping_sub(it)]);
                near.filter_map(move |to| Some((to, octile_step(maze, from, to.min(rows * cols))?)))
            };
            let is_end = |at: &u32| maze.end_marks().contains(at);
            let expected = pathfinding::prelude::dijkstra(&start, steps, is_end)
                .filter(|_| !maze.is_solid(start));
            let report =
                router.diagonal_route(&Query::new().start(start).end(Spot::Mark), &Limits::new());
            let found = if let Outcome::Solved(Route { path, cost, .. }) = report.unwrap().outcome {
                let length: u64 =
                    path.windows(2).map(|it| octile_step(maze, it[0], it[1]).unwrap()).sum();
                assert!(
                    path[0] == start
                        && path.last().is_some_and(is_end)
                        && (cost.0 as u64 * 1000).abs_diff(length) < 1000
                );
                Some(length)
            } else {
                None
            };
            assert_eq!(found, expected.map(|it| it.1), "from {start} in {text}");
        }
    }
}
