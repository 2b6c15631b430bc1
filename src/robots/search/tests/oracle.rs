//! Plain breadth-first search over labelled robots, cell by cell. It shares no code with the search.

use std::collections::{BTreeMap, HashSet};

use crate::Direction::{self, East, North, South, West};
use crate::robots::{Cell, Lean, Move, Puzzle};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub cells: Vec<Cell>,
    /// Under the turning rule, for each robot: whether it last came to rest on a vertical way, and
    /// whether it has ricocheted.
    rested_vertically: Vec<Option<bool>>,
    has_ricocheted: Vec<bool>,
    last_mover: Option<usize>,
}

pub struct Oracle<'a> {
    pub puzzle: &'a Puzzle,
    pub must_turn: bool,
}

/// The positions that are new at each depth, with the number of ways to them.
pub struct Layers {
    pub layers: Vec<BTreeMap<Position, u128>>,
    /// Whether there are no other positions.
    pub is_complete: bool,
    /// The ways to the positions that it was looking for, which are all in the last layer.
    pub count: u128,
}

impl Layers {
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }
}

impl Oracle<'_> {
    pub fn start(&self) -> Position {
        let cells: Vec<_> = self.puzzle.robots().iter().map(|robot| robot.cell).collect();
        let count = if self.must_turn { cells.len() } else { 0 };
        let (rested_vertically, has_ricocheted) = (vec![None; count], vec![false; count]);
        Position { cells, rested_vertically, has_ricocheted, last_mover: None }
    }

    pub fn is_solved(&self, at: &Position) -> bool {
        self.puzzle.goals().iter().all(|goal| {
            let robot = at.cells.iter().position(|&cell| cell == goal.cell);
            robot.is_some_and(|robot| {
                goal.robot.is_none_or(|name| name == self.puzzle.robots()[robot].name)
                    && (!self.must_turn || at.has_ricocheted[robot])
            })
        })
    }

    /// Every legal move, in the order of listing.
    pub fn moves(&self, at: &Position) -> Vec<(Move, Position)> {
        let robots = self.puzzle.robots().iter();
        let steps = robots.flat_map(|it| {
            [North, South, East, West].map(|direction| Move { robot: it.name, direction })
        });
        steps.filter_map(|step| Some((step, self.play(at, step)?))).collect()
    }

    pub fn play(&self, at: &Position, step: Move) -> Option<Position> {
        let robot = self.puzzle.robots().iter().position(|robot| robot.name == step.robot)?;
        let mut next = at.clone();
        let last_way;
        (next.cells[robot], last_way) = self.slide(&at.cells, robot, step)?;
        if self.must_turn {
            let goal = self.puzzle.goals()[0];
            let is_vertical = |way| [North, South].contains(&way);
            let turns = at.rested_vertically[robot] == Some(!is_vertical(step.direction));
            next.has_ricocheted[robot] |= turns;
            next.rested_vertically[robot] = Some(is_vertical(last_way));
            next.last_mover = Some(robot);
            let claims =
                next.cells[robot] == goal.cell && goal.robot.is_none_or(|it| it == step.robot);
            if at.last_mover == Some(robot) && !turns || claims && !self.is_solved(&next) {
                return None;
            }
        }
        Some(next)
    }

    fn slide(&self, cells: &[Cell], robot: usize, step: Move) -> Option<(Cell, Direction)> {
        let (mut cell, mut way) = (cells[robot], step.direction);
        for _ in 0..4 * self.puzzle.rows() * self.puzzle.cols() {
            let ahead = match way {
                North => Cell::new(cell.row - 1, cell.col),
                South => Cell::new(cell.row + 1, cell.col),
                East => Cell::new(cell.row, cell.col + 1),
                West => Cell::new(cell.row, cell.col - 1),
            };
            if self.puzzle.has_wall(cell, way) || ahead != cells[robot] && cells.contains(&ahead) {
                return (cell != cells[robot] && self.puzzle.barrier(cell).is_none())
                    .then_some((cell, way));
            }
            cell = ahead;
            if let Some(barrier) = self.puzzle.barrier(cell).filter(|it| it.robot != step.robot) {
                way = turned(barrier.lean, way);
            }
        }
        None
    }

    /// Searches until it has a solution, or `most` positions.
    pub fn solve(&self, most: usize) -> Layers {
        self.explore(most, |at| self.is_solved(at))
    }

    /// Searches until a layer has a position that `is_last`, or there are `most` positions.
    pub fn explore(&self, most: usize, is_last: impl Fn(&Position) -> bool) -> Layers {
        let mut layers = vec![BTreeMap::from([(self.start(), 1)])];
        let mut seen = HashSet::from([self.start()]);
        loop {
            let layer = layers.last().unwrap();
            let count = layer.iter().filter(|(at, _)| is_last(at)).map(|(_, ways)| ways).sum();
            if seen.len() > most || count > 0 {
                return Layers { layers, is_complete: false, count };
            }
            let mut next = BTreeMap::new();
            for (at, ways) in layer {
                for (_, to) in self.moves(at).into_iter().filter(|(_, to)| !seen.contains(to)) {
                    *next.entry(to).or_insert(0) += ways;
                }
            }
            if next.is_empty() {
                return Layers { layers, is_complete: true, count };
            }
            seen.extend(next.keys().cloned());
            layers.push(next);
        }
    }

    /// The first `most` ways to a solved position in the last layer, in order.
    pub fn list(&self, layers: &Layers, most: usize) -> Vec<Vec<Move>> {
        let (last, earlier) = layers.layers.split_last().unwrap();
        let mut useful: Vec<HashSet<_>> =
            vec![last.keys().filter(|at| self.is_solved(at)).collect()];
        for layer in earlier.iter().rev() {
            let leads_on =
                |at: &&Position| self.moves(at).iter().any(|(_, to)| useful[0].contains(to));
            useful.insert(0, layer.keys().filter(leads_on).collect());
        }
        let mut ways = vec![(Vec::new(), self.start())];
        for useful in &useful[1..] {
            let onward = ways.iter().flat_map(|(moves, at)| {
                let steps = self.moves(at).into_iter().filter(|(_, to)| useful.contains(to));
                steps.map(move |(step, to)| ([&moves[..], &[step]].concat(), to))
            });
            ways = onward.take(most).collect();
        }
        ways.into_iter().map(|(moves, _)| moves).collect()
    }

    pub fn is_solution(&self, moves: &[Move]) -> bool {
        let end = moves.iter().try_fold(self.start(), |at, &step| self.play(&at, step));
        end.is_some_and(|end| self.is_solved(&end))
    }
}

fn turned(lean: Lean, way: Direction) -> Direction {
    match (lean == Lean::Slash, way) {
        (true, North) | (false, South) => East,
        (true, South) | (false, North) => West,
        (true, East) | (false, West) => North,
        (true, West) | (false, East) => South,
    }
}
