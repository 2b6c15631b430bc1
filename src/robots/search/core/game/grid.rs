//! The board as the search sees it: numbered cells, and how far each is from the four walls.
//!
//! A cell's number is `row << shift | column`, both from 0. Rows are padded to a power of two so
//! that one rotation tells whether two cells share a column: see [`Grid::gap`].

use std::collections::VecDeque;

use foldhash::HashMap;

use super::track::{Networks, Track};
use crate::limits::{Budget, Charge};
use crate::robots::board::Board;
use crate::robots::{Barrier, Cell};
use crate::{Direction, Stop};

#[derive(Debug)]
pub struct Grid {
    pub shift: u32,
    /// The number of cells, without the padding.
    pub area: usize,
    /// For each cell, a byte for each direction: the steps to the wall, or [`LONG_RUN`].
    pub runs: Vec<u32>,
    pub barriers: HashMap<u32, Barrier>,
    /// Like `runs`, the steps to the next barrier. Empty if the board has none.
    pub to_barrier: Vec<u32>,
    /// Only a colour-blind game has them.
    pub networks: Option<Networks>,
    _charge: Charge,
}

/// The robot whose barriers are passed straight through. Robots that no barrier names have none, and
/// slide alike.
pub type Colour = Option<char>;

/// "At least this many steps": the cell that far along holds the rest.
pub const LONG_RUN: u8 = u8::MAX;

impl Grid {
    pub fn new(board: &Board, budget: &Budget) -> Result<Self, Stop> {
        use Direction::{East, North, South, West};
        let (rows, cols) = (board.rows as usize, board.cols as usize);
        let stride = cols.next_power_of_two().max(2);
        // The board's own byte for each cell is paid for here too.
        let tables = 1 + usize::from(!board.barriers.is_empty());
        let _charge = budget.charge(tables * rows * stride * size_of::<u32>() + rows * cols)?;
        let mut runs = vec![0; rows * stride];
        // One direction's byte for a cell, from the neighbour that lies that way.
        let run = |way: Direction, walls: u8, neighbour: u32| {
            let steps = neighbour.to_le_bytes()[way as usize].saturating_add(1);
            if walls >> way as u8 & 1 == 0 { u32::from(steps) << (8 * way as u32) } else { 0 }
        };
        let rows_between_checks = (1 << 16) / cols + 1;
        for row in 0..rows {
            if row % rows_between_checks == rows_between_checks - 1 {
                budget.check()?;
            }
            let (walls, first) = (board.inner_walls_of_row(row), row * stride);
            let (mut west, mut east) = (0, 0);
            for col in 1..cols {
                west = run(West, walls[col], west);
                runs[first + col] |= west;
                east = run(East, walls[cols - 1 - col], east);
                runs[first + cols - 1 - col] |= east;
            }
            if row > 0 {
                let (above, here) = runs[first - stride..].split_at_mut(stride);
                for ((cell, &above), &walls) in here.iter_mut().zip(&*above).zip(walls) {
                    *cell |= run(North, walls, above);
                }
                let mirrored = rows - 1 - row;
                let (here, below) = runs[mirrored * stride..].split_at_mut(stride);
                let walls = board.inner_walls_of_row(mirrored);
                for ((cell, &below), &walls) in here.iter_mut().zip(&*below).zip(walls) {
                    *cell |= run(South, walls, below);
                }
            }
        }
        let mut grid = Self {
            shift: stride.ilog2(),
            area: rows * cols,
            to_barrier: vec![u32::MAX; (tables - 1) * runs.len()],
            runs,
            barriers: HashMap::default(),
            networks: None,
            _charge,
        };
        for (turn, (&cell, &barrier)) in board.barriers.iter().enumerate() {
            budget.check_at(turn)?;
            grid.add_barrier(grid.number(cell), barrier);
        }
        Ok(grid)
    }

    fn add_barrier(&mut self, cell: u32, barrier: Barrier) {
        self.barriers.insert(cell, barrier);
        for way in Direction::ALL {
            for steps in 1..=self.short_run(cell, way.opposite()) {
                let origin = self.advance(cell, way.opposite(), steps.into()) as usize;
                let mut bytes = self.to_barrier[origin].to_le_bytes();
                bytes[way as usize] = bytes[way as usize].min(steps);
                self.to_barrier[origin] = u32::from_le_bytes(bytes);
            }
        }
    }

    /// The number of cells, padding included.
    #[inline]
    pub fn len(&self) -> usize {
        self.runs.len()
    }

    pub fn number(&self, cell: Cell) -> u32 {
        (cell.row - 1) << self.shift | (cell.col - 1)
    }

    #[inline]
    pub fn cell(&self, number: u32) -> Cell {
        let [row, col] = self.row_and_col(number);
        Cell::new(row + 1, col + 1)
    }

    #[inline]
    pub fn row_and_col(&self, cell: u32) -> [u32; 2] {
        [cell >> self.shift, cell & ((1 << self.shift) - 1)]
    }

    #[inline]
    pub fn advance(&self, cell: u32, way: Direction, steps: u32) -> u32 {
        cell.wrapping_add(way.step(1 << self.shift).wrapping_mul(steps))
    }

    #[inline]
    pub fn is_walled(&self, cell: u32, way: Direction) -> bool {
        self.short_run(cell, way) == 0
    }

    /// The cells on which a robot can stop against one on `blocker`: its neighbours that have room
    /// beyond them to come from.
    #[inline]
    pub fn stops_against(&self, blocker: u32) -> impl Iterator<Item = u32> {
        let ways = Direction::ALL.into_iter().filter(move |&way| self.short_run(blocker, way) >= 2);
        ways.map(move |way| self.advance(blocker, way, 1))
    }

    #[inline]
    pub fn touches_wall(&self, cell: u32) -> bool {
        self.runs[cell as usize].to_le_bytes().contains(&0)
    }

    /// The northern end of the cell's vertical track, or with `axis` 1 the western end of the other.
    #[inline]
    pub fn first_of_track(&self, cell: u32, axis: usize) -> u32 {
        match axis {
            0 => cell - (self.run(cell, Direction::North) << self.shift),
            _ => cell - self.run(cell, Direction::West),
        }
    }

    /// The steps from `cell` to the wall.
    #[inline]
    pub fn run(&self, cell: u32, way: Direction) -> u32 {
        let mut steps = 0;
        loop {
            let more = self.short_run(self.advance(cell, way, steps), way);
            steps += u32::from(more);
            if more != LONG_RUN {
                return steps;
            }
        }
    }

    /// The steps from `cell` to `other` if it lies straight ahead, and otherwise more than any run.
    ///
    /// Along a row, the difference of the numbers says it all. Along a column, the rotation carries
    /// any difference in the column bits to the top of the word.
    #[inline]
    pub fn gap(&self, cell: u32, way: Direction, other: u32) -> u32 {
        let forward = matches!(way, Direction::South | Direction::East);
        let ahead = if forward { other.wrapping_sub(cell) } else { cell.wrapping_sub(other) };
        ahead.rotate_right(if way.is_vertical() { self.shift } else { 0 })
    }

    /// The track that leaves `first` heading `way`. Its length is 1 if a wall is in the way.
    #[inline]
    pub fn track(&self, first: u32, way: Direction) -> Track {
        Track { first, step: way.step(1 << self.shift), len: self.run(first, way) + 1 }
    }

    /// Every track once: the horizontal ones, then the vertical ones. Barriers are ignored.
    pub fn tracks(&self) -> impl Iterator<Item = Track> {
        [Direction::East, Direction::South].into_iter().flat_map(move |way| {
            (0..self.len() as u32)
                .filter(move |&at| self.is_walled(at, way.opposite()) && !self.is_walled(at, way))
                .map(move |first| self.track(first, way))
        })
    }

    /// In a colour-blind game, the tracks that barriers join to the cell's track along an axis, if any.
    #[inline]
    pub fn network(&self, cell: u32, axis: usize) -> Option<&[Track]> {
        let networks = self.networks.as_ref()?;
        Some(&networks.all[*networks.index_of.get(&(self.first_of_track(cell, axis), axis))?])
    }

    /// Whether the bounds must follow each colour's own way through the barriers.
    #[inline]
    pub fn has_colours(&self) -> bool {
        !self.barriers.is_empty() && self.networks.is_none()
    }

    #[inline]
    pub fn barrier(&self, cell: u32) -> Option<Barrier> {
        (!self.barriers.is_empty()).then(|| self.barriers.get(&cell).copied()).flatten()
    }

    /// The first barrier within `most` steps, which walls allow, and its cell.
    #[inline]
    pub fn barrier_within(&self, from: u32, way: Direction, most: u32) -> Option<(u32, Barrier)> {
        let (mut cell, mut steps) = (from, 0);
        loop {
            let more = self.to_barrier.get(cell as usize)?.to_le_bytes()[way as usize];
            (cell, steps) = (self.advance(cell, way, more.into()), steps + u32::from(more));
            if steps > most {
                return None;
            } else if let Some(&barrier) = self.barriers.get(&cell) {
                return Some((cell, barrier));
            }
        }
    }

    /// Passes on each cell at which a slide from `cell` could stop, with the axis along which it gets there.
    /// A slide can be run backwards, so they are also those from which one could come.
    #[inline(always)]
    pub fn for_cells_along(
        &self,
        cell: u32,
        way: Direction,
        colour: Colour,
        mut found: impl FnMut(u32, usize),
    ) {
        if let Some(network) = self.network(cell, way.axis()) {
            for track in network {
                track.cells().for_each(|cell| found(cell as u32, usize::from(track.step == 1)));
            }
        } else if !self.has_colours() {
            self.track(cell, way).cells().skip(1).for_each(|cell| found(cell as u32, way.axis()));
        } else {
            let stops = self.course((cell, way), colour).filter(|it| self.barrier(it.0).is_none());
            stops.for_each(|(cell, way)| found(cell, way.axis()));
        }
    }

    /// The cells that a walker gets to from `start`, nearest first. Barriers are ignored. `enter` is given
    /// each step's two cells, and tells whether the second is new.
    pub fn flood(
        &self,
        start: u32,
        mut enter: impl FnMut(usize, usize) -> bool,
    ) -> impl Iterator<Item = u32> {
        let mut waiting = VecDeque::from([start]);
        std::iter::from_fn(move || {
            let cell = waiting.pop_front()?;
            let open = Direction::ALL.into_iter().filter(|&way| !self.is_walled(cell, way));
            let next = open.map(|way| self.advance(cell, way, 1));
            next.filter(|&it| enter(cell as usize, it as usize))
                .for_each(|it| waiting.push_back(it));
            Some(cell)
        })
    }

    /// The cells that a lone robot enters, barriers too, each with the way in which it leaves. If it
    /// goes round in a circle, the last is the start.
    pub fn course(
        &self,
        start: (u32, Direction),
        colour: Colour,
    ) -> impl Iterator<Item = (u32, Direction)> {
        let step = move |(cell, way): (u32, Direction)| {
            let next = (!self.is_walled(cell, way)).then(|| self.advance(cell, way, 1))?;
            let turned = |barrier: Barrier| barrier.deflect(colour.unwrap_or_default(), way);
            Some((next, self.barrier(next).map_or(way, turned)))
        };
        std::iter::successors(step(start), move |&at| step(at).filter(|_| at != start))
    }

    #[inline]
    fn short_run(&self, cell: u32, way: Direction) -> u8 {
        (self.runs[cell as usize] >> (8 * way as u32)) as u8
    }
}
