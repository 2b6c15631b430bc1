//! The bound of `detours` for several goals, in far fewer look-ups: one for each two robots.
//!
//! An entry of a *joint table* holds all that two robots' cells tell: the surcharge on each with the other as
//! its blocker, and the sum of their rook distances. Each robot is in as many pairs as there are other robots,
//! so the entries' distances add up to that many times the rook bound.
//!
//! **Proof.** Only two things differ from `detours`. Surcharges are capped, which gives the lesser of two
//! consistent bounds. And a goal that is out of a robot's reach counts as a fixed number of moves. Without
//! barriers, no move changes whether it is.

use fearless_simd::{Level, prelude::*};
use smallvec::SmallVec;

use super::landings::row_bytes;
use super::offer::{Permit, Pieces};
use super::rows::Rows;
use crate::Stop;
use crate::hardware::gather_halves;
use crate::robots::search::core::{Cells, FAR, Game, Rooks, intern};

/// An entry has two surcharges of so many bits, below two distances of at most `MOST_MOVES`.
const SURCHARGE_BITS: u32 = 4;
const MOST_SURCHARGE: u32 = (1 << SURCHARGE_BITS) - 1;
const MOST_MOVES: u32 = 127;

/// What a robot with a goal brings to a pair: the index of its rook table, and that of its pair table with
/// the other robot.
pub type Half = Option<(usize, usize)>;

/// Which joint tables a game needs.
pub struct JointLayout {
    /// What each of them is joined from.
    kinds: Vec<[Half; 2]>,
    /// For each assignment and slot, the later slots that it makes a pair with, each with its table.
    pairs: Vec<Vec<Vec<(usize, usize)>>>,
    pub bytes: usize,
}

impl JointLayout {
    /// `None` if the game has none. `half` takes an assignment's index, a slot, and the other slot.
    pub fn new(
        game: &Game,
        rooks: &Rooks,
        assignments: usize,
        half: impl Fn(usize, usize, usize) -> Half,
    ) -> Option<Self> {
        let fits = |&moves: &u32| moves <= MOST_MOVES || moves >= FAR;
        let suits = game.is_straight()
            && game.is_small()
            && (0..rooks.kinds.len()).all(|rook| rooks.table(rook).iter().all(fits));
        if !suits {
            return None;
        }
        let (robots, mut kinds) = (game.robots(), Vec::new());
        let mut pairs = vec![vec![Vec::new(); robots]; assignments];
        for (assignment, pairs) in pairs.iter_mut().enumerate() {
            for (slot, pairs) in pairs.iter_mut().enumerate() {
                for other in slot + 1..robots {
                    let kind = [half(assignment, slot, other), half(assignment, other, slot)];
                    pairs.extend((kind != [None; 2]).then(|| (other, intern(&mut kinds, kind))));
                }
            }
        }
        let bytes = kinds.len() * row_bytes(game).pow(2) * size_of::<u16>();
        Some(Self { kinds, pairs, bytes })
    }
}

pub struct JointTables {
    tables: Pieces<Vec<u16>>,
    width: u32,
    /// As in the layout.
    pairs: Vec<Vec<Vec<(usize, usize)>>>,
    /// It divides by the number of other robots, in units of `2^-SCALE_BITS`.
    share: u32,
}

impl JointTables {
    const SCALE_BITS: u32 = 19;

    pub fn new(
        game: &Game,
        JointLayout { kinds, pairs, bytes }: JointLayout,
        rooks: &Rooks,
        pair_tables: &[Rows],
        permit: &mut Permit,
    ) -> Result<Self, Stop> {
        let table = |kind: usize| Ok(join(kinds[kind], rooks, pair_tables, game.level()));
        let tables = permit.make(bytes, kinds.len(), permit.budget.team(kinds.len()), &table)?;
        let share = (1u32 << Self::SCALE_BITS).div_ceil(game.robots() as u32 - 1);
        Ok(Self { tables, width: pair_tables[0].width as u32, pairs, share })
    }

    pub fn look_ups(&self) -> usize {
        self.pairs.iter().flatten().map(Vec::len).sum()
    }

    #[inline(always)]
    pub fn evaluate<S: Simd>(&self, cells: &Cells<S>) -> S::u32s {
        // For each slot, from its pairs with the earlier ones.
        let mut least =
            SmallVec::<[S::u32s; 8]>::from_elem(cells.splat(MOST_SURCHARGE), cells.states.robots);
        let least = &mut least[..];
        let mut cheapest = cells.splat(u32::MAX);
        for pairs in &self.pairs {
            let (mut distances, mut surcharge) = (cells.splat(0), cells.splat(0));
            for (slot, pairs) in pairs.iter().enumerate() {
                let row = cells.of(slot) * self.width;
                let mut own = std::mem::replace(&mut least[slot], cells.splat(MOST_SURCHARGE));
                for &(other, table) in pairs {
                    let entry =
                        gather_halves(cells.simd, &self.tables[table], row + cells.of(other));
                    own = own.min(entry & MOST_SURCHARGE);
                    least[other] = least[other].min(entry >> SURCHARGE_BITS & MOST_SURCHARGE);
                    distances += entry >> (2 * SURCHARGE_BITS);
                }
                surcharge = surcharge.max(own);
            }
            cheapest = cheapest.min(((distances * self.share) >> Self::SCALE_BITS) + surcharge);
        }
        cheapest
    }
}

/// A table with a row for each cell of the first robot. One that has no goal adds nothing to it.
fn join([first, second]: [Half; 2], rooks: &Rooks, pair_tables: &[Rows], level: Level) -> Vec<u16> {
    let width = pair_tables[0].width;
    let distances = |half: Half| {
        let table = half.map_or(&[][..], |(rook, _)| rooks.table(rook));
        let mut distances = Vec::from_iter(table.iter().map(|&it| it.min(MOST_MOVES) as u16));
        distances.resize(width, 0);
        distances
    };
    let (down, across, zeros) = (distances(first), distances(second), vec![0; width]);
    let mirrored = second.map(|(_, table)| pair_tables[table].transposed(level));
    let capped = |surcharge: u8| u16::from(surcharge.min(MOST_SURCHARGE as u8));
    // Whole words are read, so an entry follows.
    let mut joint = vec![0; width * width + 1];
    for (cell, row) in joint.chunks_exact_mut(width).enumerate() {
        let own = first.map_or(&zeros[..], |(_, table)| pair_tables[table].row(cell));
        let other = mirrored.as_ref().map_or(&zeros[..], |table| table.row(cell));
        for (((entry, &own), &other), &across) in row.iter_mut().zip(own).zip(other).zip(&across) {
            let surcharges = capped(other) << SURCHARGE_BITS | capped(own);
            *entry = (down[cell] + across) << (2 * SURCHARGE_BITS) | surcharges;
        }
    }
    joint
}
