//! The cheapest way to give each goal a robot of its own, by the Hungarian method.

/// The most robots of a puzzle, and so the most goals that have any solution.
pub const MOST: usize = 26;

/// `costs` has a row for each goal, and in it a cost for each of at least as many `robots`.
///
/// The goals are added one at a time, each along the cheapest chain of robots that change goals.
/// *Potentials* on goals and robots keep every cost above their sum, so Dijkstra's search finds it.
pub fn least_cost(costs: &[[u32; MOST]], robots: usize) -> i64 {
    assert!(costs.len() <= robots, "a goal is left without a robot");
    let (mut goal_potential, mut robot_potential) = ([0i64; MOST], [0i64; MOST]);
    let mut goal_of: [Option<usize>; MOST] = [None; MOST];
    for newcomer in 0..costs.len() {
        let (mut distance, mut came_from) = ([i64::MAX; MOST], [None; MOST]);
        let (mut settled, mut last, mut goal, mut reached) = (0u32, None, newcomer, 0);
        let free = loop {
            let mut nearest = (i64::MAX, true, 0);
            for robot in (0..robots).filter(|robot| settled >> robot & 1 == 0) {
                let cost =
                    i64::from(costs[goal][robot]) - goal_potential[goal] - robot_potential[robot];
                if reached + cost < distance[robot] {
                    (distance[robot], came_from[robot]) = (reached + cost, last);
                }
                nearest = nearest.min((distance[robot], goal_of[robot].is_some(), robot));
            }
            let robot = nearest.2;
            reached = nearest.0;
            let Some(held) = goal_of[robot] else { break robot };
            (settled, last, goal) = (settled | 1 << robot, Some(robot), held);
        };
        goal_potential[newcomer] += reached;
        for robot in (0..robots).filter(|robot| settled >> robot & 1 == 1) {
            robot_potential[robot] -= reached - distance[robot];
            goal_of[robot].inspect(|&goal| goal_potential[goal] += reached - distance[robot]);
        }
        let mut next = Some(free);
        while let Some(robot) = next {
            next = came_from[robot];
            goal_of[robot] = next.map_or(Some(newcomer), |before| goal_of[before]);
        }
    }
    (0..robots).filter_map(|robot| Some(i64::from(costs[goal_of[robot]?][robot]))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Dice, cases};

    fn by_trying_all(costs: &[[u32; MOST]], robots: usize, taken: u32) -> i64 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..robots).filter(|robot| taken >> robot & 1 == 0);
        free.map(|it| i64::from(row[it]) + by_trying_all(rest, robots, taken | 1 << it))
            .min()
            .unwrap()
    }

    #[test]
    fn the_assignment_is_the_cheapest_of_all() {
        for draw in cases(500) {
            let mut dice = Dice::new(1, draw);
            let (robots, most) = (1 + dice.below(7), dice.pick(&[2, 6, 1 << 27]));
            let goals = 0..dice.below(robots + 1);
            let costs: Vec<_> = goals.map(|_| [0; MOST].map(|_| dice.below(most) as u32)).collect();
            assert_eq!(least_cost(&costs, robots), by_trying_all(&costs, robots, 0), "{draw}");
        }
    }
}
