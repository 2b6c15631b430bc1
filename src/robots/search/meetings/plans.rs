//! The bound that a search over meetings leaves: the cheapest of its plans.
//!
//! It holds on the solutions within that search's limit only, and it is not consistent. It tells
//! helpers apart, so its states are not made canonical.

use fearless_simd::{Level, prelude::*};
use foldhash::HashMap;
use smallvec::SmallVec;

use super::terrain::Terrain;
use super::tuning::PLAN_BYTES_PER_STATE;
use crate::hardware::{dispatch, gather_bytes};
use crate::limits::Charge;
use crate::robots::search::beams::Guide;
use crate::robots::search::core::{Cells, Columns, FAR, Grid, LowerBound, distance};
use crate::robots::search::tables::saturate;
use crate::{Direction, Stop};

/// What a robot is to do next, by moves that walls end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duty {
    pub slot: u8,
    /// It rests here, or gets ready to slide here against a robot on the cell `against`.
    pub cell: u32,
    pub against: Option<u32>,
    /// Whether it has to leave the goal's cross on the way, if it has not done so yet.
    needs_turn: bool,
}

pub struct Plan {
    pub duties: SmallVec<[Duty; 4]>,
    /// The moves that come after the duties.
    pub after: u32,
}

pub struct Plans {
    flag_bits: u32,
    cells: u32,
    /// For each place to get to, the distances by walls alone. Where a turn is needed, those of an
    /// unturned robot follow.
    tables: Vec<Vec<u8>>,
    duties: Vec<Reading>,
    /// Each plan's duties by their indices, and what comes after them.
    plans: Vec<(SmallVec<[u32; 4]>, u32)>,
    _charge: Charge,
}

/// How a duty's distance is read from a state.
struct Reading {
    slot: usize,
    table: usize,
    /// A field that lacks one of these flags reads the table's second half.
    owed: u32,
}

impl Plans {
    /// A way that would take a plan past the `limit` counts as endless, so on a large board, little is searched.
    pub fn new(terrain: &Terrain, plans: &[Plan], limit: u32) -> Result<Self, Stop> {
        let Terrain { game, budget, .. } = *terrain;
        let (mut places, mut table_of) = (Vec::new(), HashMap::default());
        let (mut duties, mut index_of) = (Vec::new(), HashMap::default());
        let mut index = |&duty: &Duty| {
            *index_of.entry(duty).or_insert_with(|| {
                let table = *table_of.entry(Duty { slot: 0, ..duty }).or_insert_with(|| {
                    places.push(duty);
                    places.len() - 1
                });
                let slot = duty.slot.into();
                let owed = if duty.needs_turn { terrain.turning.owed(slot) } else { 0 };
                duties.push(Reading { slot, table, owed });
                duties.len() as u32 - 1
            })
        };
        let plans: Vec<(SmallVec<_>, u32)> = plans
            .iter()
            .map(|plan| (plan.duties.iter().map(&mut index).collect(), plan.after))
            .collect();
        let mut most_moves = vec![0; places.len()];
        for (indices, after) in &plans {
            for &index in indices {
                let most = &mut most_moves[duties[index as usize].table];
                *most = saturate(limit.saturating_sub(*after)).max(*most);
            }
        }
        let bytes = places
            .iter()
            .map(|place| game.grid.len() << u32::from(place.needs_turn))
            .sum::<usize>();
        let _charge = budget.charge(bytes + size_of_val(&*plans))?;
        let tables = budget.team(bytes >> 14).try_map(places.len(), |place| {
            budget.check()?;
            places[place].table(terrain, most_moves[place])
        })?;
        let cells = game.grid.len() as u32;
        Ok(Self { flag_bits: game.flag_bits, cells, tables, duties, plans, _charge })
    }

    /// The work that its tables took.
    pub fn work(&self) -> usize {
        self.tables.iter().map(Vec::len).sum::<usize>() / PLAN_BYTES_PER_STATE
    }

    #[inline(always)]
    fn cheapest<S: Simd>(&self, cells: &Cells<S>, distances: &mut [S::u32s]) -> S::u32s {
        for (distance, &Reading { slot, table, owed }) in distances.iter_mut().zip(&self.duties) {
            let mut entries = cells.of(slot);
            if owed != 0 {
                let has_turned =
                    (cells.states.load(cells.simd, slot, cells.at) & owed).simd_eq(owed);
                entries = has_turned.select(entries, entries + self.cells);
            }
            *distance = gather_bytes(cells.simd, &self.tables[table], entries);
        }
        let mut least = cells.splat(FAR);
        for (duties, after) in &self.plans {
            let mut sum = cells.splat(*after);
            for &duty in duties {
                sum += distances[duty as usize];
            }
            least = least.min(sum);
        }
        least
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, states: &mut Columns) {
        let mut distances = vec![S::u32s::splat(simd, 0); self.duties.len()];
        states.fill_bounds(
            simd,
            self.flag_bits,
            #[inline(always)]
            |cells| self.cheapest(cells, &mut distances),
        );
    }
}

impl LowerBound for Plans {
    fn evaluate(&self, level: Level, states: &mut Columns) {
        dispatch!(level, simd => self.fill(simd, states));
    }

    /// A duty takes about four operations and a plan three, where the rest of a state takes 256.
    fn work_per_state(&self) -> usize {
        1 + (4 * self.duties.len() + 3 * self.plans.len()) / 256
    }
}

impl Guide for &Plans {
    fn estimate(&self, level: Level, states: &mut Columns) {
        self.evaluate(level, states);
    }

    fn work_per_state(&self) -> usize {
        LowerBound::work_per_state(*self)
    }
}

impl Duty {
    /// The robot `is_unturned` once the duty is done, or not.
    pub fn new(
        terrain: &Terrain,
        slot: u8,
        cell: u32,
        against: Option<u32>,
        is_unturned: bool,
    ) -> Self {
        let turning = &terrain.turning;
        // A cell off the cross brings the turn with it.
        let needs_turn =
            turning.owed(slot.into()) != 0 && !is_unturned && turning.is_on_cross(cell);
        Self { slot, cell, against, needs_turn }
    }

    fn table(self, terrain: &Terrain, most: u8) -> Result<Vec<u8>, Stop> {
        let (grid, turning) = (terrain.grid(), &terrain.turning);
        let cells = self.cells(grid);
        let mut table = match terrain.game.goals.iter().position(|goal| goal.cells == cells) {
            Some(goal) => {
                let entry = |&moves: &u16| if moves > most.into() { u8::MAX } else { moves as u8 };
                terrain.wall_only[goal].iter().map(entry).collect()
            }
            None => distance::wall_only(grid, None, &cells, most, terrain.budget)?,
        };
        // Whole words are read, so three bytes follow.
        table.reserve_exact(3 + if self.needs_turn { grid.len() } else { 0 });
        if self.needs_turn {
            table.extend_from_within(..);
            let (turned, unturned) = table.split_at_mut(grid.len());
            let onward = |cell: u32| turned[cell as usize].into();
            for cell in (0..grid.len() as u32).filter(|&cell| turning.is_on_cross(cell)) {
                unturned[cell as usize] = saturate(turning.distance(cell, &onward));
            }
        }
        table.extend([0; 3]);
        Ok(table)
    }

    /// The cells on which the duty is done.
    fn cells(self, grid: &Grid) -> Vec<u32> {
        let is_back =
            |&way: &Direction| self.against == Some(grid.advance(self.cell, way.opposite(), 1));
        let Some(back) = Direction::ALL.into_iter().find(is_back) else { return vec![self.cell] };
        let mut origins = Vec::new();
        grid.for_cells_along(self.cell, back, None, |origin, _| origins.push(origin));
        origins
    }
}
