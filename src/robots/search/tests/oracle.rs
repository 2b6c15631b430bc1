//! Plain breadth-first search over labelled robots, cell by cell. It shares no code with the search.

use std::collections::{BTreeMap, HashSet};

use crate::Direction::{self, East, North, South, West};
use crate::robots::{Cell, Lean, Move, Puzzle};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub cells: Vec<Cell>,
    /// Under the turning rule: the axes along which each robot has moved, and the last move.
    axes: Vec<[bool; 2]>,
    last: Option<(usize, bool)>,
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
}

impl Oracle<'_> {
    pub fn start(&self) -> Position {
        let cells: Vec<_> = self.puzzle.robots().iter().map(|robot| robot.cell).collect();
        let axes = vec![[false; 2]; if self.must_turn { cells.len() } else { 0 }];
        Position { cells, axes, last: None }
    }

    pub fn is_solved(&self, at: &Position) -> bool {
        self.puzzle.goals().iter().all(|goal| {
            let robot = at.cells.iter().position(|&cell| cell == goal.cell);
            robot.is_some_and(|robot| {
                goal.robot.is_none_or(|name| name == self.puzzle.robots()[robot].name)
                    && (!self.must_turn || at.axes[robot] == [true; 2])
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
        next.cells[robot] = self.slide(&at.cells, robot, step)?;
        if self.must_turn {
            let (goal, is_vertical) =
                (self.puzzle.goals()[0], [North, South].contains(&step.direction));
            next.axes[robot][usize::from(is_vertical)] = true;
            next.last = Some((robot, is_vertical));
            let claims =
                next.cells[robot] == goal.cell && goal.robot.is_none_or(|it| it == step.robot);
            if next.last == at.last || claims && !self.is_solved(&next) {
                return None;
            }
        }
        Some(next)
    }

    fn slide(&self, cells: &[Cell], robot: usize, step: Move) -> Option<Cell> {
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
                    .then_some(cell);
            }
            cell = ahead;
            if let Some(barrier) = self.puzzle.barrier(cell).filter(|it| it.robot != step.robot) {
                way = turned(barrier.lean, way);
            }
        }
        None
    }

    /// Searches until a layer has a position that `is_last`, or there are `most` positions.
    pub fn explore(&self, most: usize, is_last: impl Fn(&Position) -> bool) -> Layers {
        let mut layers = vec![BTreeMap::from([(self.start(), 1)])];
        let mut seen = HashSet::from([self.start()]);
        loop {
            let layer = layers.last().unwrap();
            if seen.len() > most || layer.keys().any(&is_last) {
                return Layers { layers, is_complete: false };
            }
            let mut next = BTreeMap::new();
            for (at, ways) in layer {
                for (_, to) in self.moves(at).into_iter().filter(|(_, to)| !seen.contains(to)) {
                    *next.entry(to).or_insert(0) += ways;
                }
            }
            if next.is_empty() {
                return Layers { layers, is_complete: true };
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
