//! The bound that a search over meetings leaves: the cheapest of its plans.
//!
//! It holds on the solutions within that search's limit only, and it is not consistent. It tells
//! helpers apart, so its states are not made canonical.

use fearless_simd::{Level, prelude::*};
use foldhash::HashMap;
use smallvec::SmallVec;

use crate::hardware::{dispatch, gather_bytes};
use crate::limits::{Budget, Charge};
use crate::robots::search::batch::{Cells, Columns, Extra};
use crate::robots::search::bound::{FAR, LowerBound, distance};
use crate::robots::search::game::{Game, Grid};
use crate::robots::search::upper::Guide;
use crate::{Direction, Stop};

/// What a robot is to do next, by moves that walls end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duty {
    pub slot: u8,
    /// It rests here, or gets ready to slide here against a robot on the cell `against`.
    pub cell: u32,
    pub against: Option<u32>,
}

pub struct Plan {
    pub duties: SmallVec<[Duty; 4]>,
    /// The moves that come after the duties.
    pub after: u32,
}

pub struct Plans {
    flag_bits: u32,
    /// For each place to get to, the distances by walls alone.
    tables: Vec<Vec<u8>>,
    /// Each distinct duty's slot and table.
    duties: Vec<(usize, usize)>,
    /// Each plan's duties by their indices, and what comes after them.
    plans: Vec<(SmallVec<[u32; 4]>, u32)>,
    _charge: Charge,
}

impl Plans {
    pub fn new(game: &Game, plans: &[Plan], budget: &Budget) -> Result<Self, Stop> {
        let (mut places, mut table_of) = (Vec::new(), HashMap::default());
        let (mut duties, mut index_of) = (Vec::new(), HashMap::default());
        let mut index = |&duty: &Duty| {
            *index_of.entry(duty).or_insert_with(|| {
                let table = *table_of.entry((duty.cell, duty.against)).or_insert_with(|| {
                    places.push(duty);
                    places.len() - 1
                });
                duties.push((duty.slot.into(), table));
                duties.len() as u32 - 1
            })
        };
        let plans: Vec<_> = plans
            .iter()
            .map(|plan| (plan.duties.iter().map(&mut index).collect(), plan.after))
            .collect();
        let bytes = places.len() * game.grid.len();
        let _charge = budget.charge(bytes + size_of_val(&*plans))?;
        let tables = budget.team(bytes >> 14).try_map(places.len(), |place| {
            budget.check()?;
            let mut table = distance::wall_only::<u8>(
                &game.grid,
                None,
                &places[place].cells(&game.grid),
                budget,
            )?;
            // Whole words are read.
            table.reserve_exact(3);
            table.extend([0; 3]);
            Ok(table)
        })?;
        Ok(Self { flag_bits: game.flag_bits, tables, duties, plans, _charge })
    }

    /// The work that its tables took.
    pub fn price(&self) -> usize {
        self.tables.iter().map(Vec::len).sum::<usize>() / 32
    }

    /// How many times as long a state takes under this bound as in the plain search.
    pub fn work_per_state(&self) -> usize {
        1 + (4 * self.duties.len() + 3 * self.plans.len()) / 256
    }

    #[inline(always)]
    fn evaluate_with<S: Simd>(&self, simd: S, states: &mut Columns) {
        let mut distances = vec![S::u32s::splat(simd, 0); self.duties.len()];
        for at in (0..states.len).step_by(S::u32s::LEN) {
            let cells = Cells { simd, states, at, flag_bits: self.flag_bits };
            for (distance, &(slot, table)) in distances.iter_mut().zip(&self.duties) {
                *distance = gather_bytes(simd, &self.tables[table], cells.of(slot));
            }
            let mut least = cells.splat(FAR);
            for (duties, after) in &self.plans {
                let mut sum = cells.splat(*after);
                for &duty in duties {
                    sum += distances[duty as usize];
                }
                least = least.min(sum);
            }
            states.store::<S>(states.index(Extra::Bound), at, least);
        }
    }
}

impl LowerBound for Plans {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        dispatch!(level, simd => self.evaluate_with(simd, states));
    }
}

impl Guide for Plans {
    fn estimate(&self, level: Level, states: &mut Columns) {
        self.evaluate(level, states);
    }
}

impl Duty {
    /// The cells on which the duty is done.
    fn cells(self, grid: &Grid) -> Vec<u32> {
        let is_back =
            |&way: &Direction| self.against == Some(grid.advance(self.cell, way.opposite(), 1));
        match Direction::ALL.into_iter().find(is_back) {
            Some(back) => grid.track(self.cell, back).cells().skip(1).map(|it| it as u32).collect(),
            None => vec![self.cell],
        }
    }
}

/// Makes the search core breadth-first, which asks no consistency of the plans: a state that needs
/// more than `left` moves is out of reach, and any other is on the goals or one move away.
pub struct Within<'a> {
    pub plans: &'a Plans,
    pub left: u32,
}

impl LowerBound for Within<'_> {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        self.plans.evaluate(level, states);
        for bound in states.column_mut(states.index(Extra::Bound)) {
            *bound = if *bound > self.left { FAR } else { (*bound).min(1) };
        }
    }
}
