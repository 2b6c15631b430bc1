//! Peels the dead ends off a maze once, for all of its queries and whatever their costs.
//!
//! A cell with one way out is removed, again and again. What is left is the *core*, and the rest
//! are trees that hang from it. A path climbs the start's tree, crosses the core, and descends the
//! end's tree. A perfect maze is all one tree, so a query costs no more than its path.

use std::sync::OnceLock;

use crate::hardware::zeroed_table;
use crate::limits::{Budget, Charge, OncePaid};
use crate::maze::Wall;
use crate::maze::shape::Shape;
use crate::{Direction, Stop};

/// Peeling costs about as much as searching every cell this many times.
const FEE: u64 = 2;
/// The low bit of each side.
const EACH_SIDE: u8 = 0b0101_0101;

/// The dead ends of a maze, found once its queries have cost as much as finding them does.
#[derive(Debug, Default)]
pub struct SharedDeadEnds {
    is_nearly_tree: OnceLock<bool>,
    pub found: OncePaid<DeadEnds>,
}

impl SharedDeadEnds {
    /// In a maze with few cycles, a search has only a few cells at each distance and is slow, while
    /// peeling leaves hardly any. So one query between distant cells is reason enough.
    pub fn foresee(&self, shape: Shape, sides: &[u8], [start, end]: [u32; 2]) {
        const LEAST_CELLS: u32 = 1 << 14;
        let (cells, cols) = (u64::from(shape.cells()), shape.cols);
        let apart =
            u64::from((start / cols).abs_diff(end / cols) + (start % cols).abs_diff(end % cols));
        let is_nearly_tree = || {
            let open = |sides: &[u8]| {
                sides
                    .iter()
                    .map(|&it| ((it | it >> 1) & EACH_SIDE).count_ones() as u16)
                    .sum::<u16>()
            };
            let passages = sides.chunks(4096).map(|chunk| u64::from(open(chunk))).sum::<u64>() / 2;
            passages.abs_diff(cells) < cells / 256
        };
        if shape.cells() >= LEAST_CELLS
            && apart * apart >= cells / 4
            && *self.is_nearly_tree.get_or_init(is_nearly_tree)
        {
            self.found.pay(FEE * cells);
        }
    }

    /// Peeling may take half of a time limit.
    pub fn get(&self, shape: Shape, sides: &[u8], budget: &Budget) -> Option<&DeadEnds> {
        let peel = |_| DeadEnds::new(shape, sides, &budget.until_share(0.5));
        self.found.get_if_paid(FEE * u64::from(shape.cells()), peel)
    }
}

#[derive(Debug)]
pub struct DeadEnds {
    shape: Shape,
    /// The maze's sides, with every way into a tree closed.
    pub core: Vec<u8>,
    /// For each cell of a tree but its root, the way up.
    up: Vec<Option<Direction>>,
    _charge: Charge,
}

impl DeadEnds {
    fn new(shape: Shape, sides: &[u8], budget: &Budget) -> Result<Self, Stop> {
        let _charge = budget.charge(2 * sides.len())?;
        let (mut core, mut up) = (sides.to_vec(), vec![None; sides.len()]);
        for first in 0..shape.cells() {
            budget.check_at(first as usize)?;
            let mut cell = first;
            while let Some(side) = only_exit(core[cell as usize]) {
                (core[cell as usize], up[cell as usize]) = (0, Some(side));
                cell = shape.toward(cell, side);
                core[cell as usize] &= !(Wall::BITS << Wall::shift(side.opposite()));
            }
        }
        Ok(Self { shape, core, up, _charge })
    }
}

fn only_exit(sides: u8) -> Option<Direction> {
    let open = (sides | sides >> 1) & EACH_SIDE;
    open.is_power_of_two().then(|| Direction::ALL[open.trailing_zeros() as usize / 2])
}

/// One router's buffer for climbing the trees.
#[derive(Debug)]
pub struct Climb {
    is_passed: Vec<bool>,
    _charge: Charge,
}

impl Climb {
    pub fn new(shape: Shape, budget: &Budget) -> Result<Self, Stop> {
        let _charge = budget.charge(shape.cells() as usize)?;
        Ok(Self { is_passed: zeroed_table(shape.cells() as usize), _charge })
    }

    /// Climbs from two cells in turn, until their ways join or both are at a root. Returns where
    /// each got to, and its steps.
    pub fn climb(&mut self, trees: &DeadEnds, from: [u32; 2]) -> [(u32, Vec<Direction>); 2] {
        let mut trails = from.map(|cell| vec![cell]);
        from.iter().for_each(|&cell| self.is_passed[cell as usize] = true);
        let (mut tops, mut joint, mut rising) =
            (from, (from[0] == from[1]).then_some(from[0]), true);
        while joint.is_none() && std::mem::take(&mut rising) {
            for (top, trail) in tops.iter_mut().zip(&mut trails) {
                let Some(side) = trees.up[*top as usize].filter(|_| joint.is_none()) else {
                    continue;
                };
                (*top, rising) = (trees.shape.toward(*top, side), true);
                trail.push(*top);
                joint = std::mem::replace(&mut self.is_passed[*top as usize], true).then_some(*top);
            }
        }
        trails.iter().flatten().for_each(|&cell| self.is_passed[cell as usize] = false);
        [0, 1].map(|end| {
            let top = joint.unwrap_or(tops[end]);
            let below = trails[end].iter().take_while(|&&cell| cell != top);
            (top, below.filter_map(|&cell| trees.up[cell as usize]).collect())
        })
    }
}
