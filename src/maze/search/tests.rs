//! The maze search against Dijkstra's algorithm with a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::*;
use crate::dice::{Dice, cases};
use crate::hardware;
use crate::maze::{Breach, MazeRecipe};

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
    let mut is_settled = vec![false; (maze.rows() * maze.cols()) as usize];
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((cost, cell))) = heap.pop() {
        if cell == end {
            return Some(cost);
        } else if !std::mem::replace(&mut is_settled[cell as usize], true) {
            let step = |(next, wall)| Some(Reverse((cost + weight(wall, query)?, next)));
            heap.extend(neighbours(maze, cell).filter_map(step));
        }
    }
    None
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

/// A router answers a whole series, so later queries continue searches and skip dead ends.
#[test]
fn routes_are_cheapest_and_the_same_whatever_came_before() {
    let costs = ["0", "1", "2", "5", "0.000001", "2.5", "1000000000000", "inf"];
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
        let mut router = Router { level: dice.pick(&hardware::levels()), ..Router::new(&maze) };
        let (mut query, mut start) = (Query::new(), 0);
        for _ in 0..20 {
            if dice.below(2) == 0 {
                start = dice.below((rows * cols) as usize) as u32;
                query = query.brick(dice.pick(&costs)).adobe(dice.pick(&costs)).start(start);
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
