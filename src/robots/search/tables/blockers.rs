//! Tables that charge for the blocker: how much more than its rook distance a goal must cost.
//!
//! Take the last move in which the goal's robot is stopped by another. Either there is none, and
//! walls alone bring it home. Or it gets to some origin, slides to a *stop* in front of the blocker,
//! and goes on by walls alone, while the blocker has had to get there, and on to any goal of its own.
//!
//! A small board gets the least such cost for every pair of cells. A large one gets *zones*: the
//! stops are put into 64 groups, and the two robots' costs for each group are kept apart.
//!
//! **Proof.** Let `R` be the rook distance, and `W(t)` the distance from `t` to the goal by walls alone. A stop
//! is a slide from `o` that ends on `c` because a blocker stands on `b`. With the goal's robot on `t`, the bound
//! is the least of `W(t)` and, over every stop and every other robot's cell `x`, `R(t, o) + R(x, b) + 1 + W(c)`.
//! A move lowers a stop's term by at most one, since it changes one rook distance. It lowers `W(t)` by at most
//! one if a wall ends it. If a robot ends it on `c`, the move is itself a stop, whose term was `1 + W(c)` before.
//! The same holds for zones, since a blocker that ends a move is at distance 0 from its own group.

use fearless_simd::{prelude::*, u8x64};

use super::Tables;
use super::landings::{Landings, row_bytes};
use super::offer::{Permit, Pieces};
use super::rows::{Rows, saturate};
use super::zones;
use crate::Stop;
use crate::hardware::{dispatch, gather_bytes};
use crate::limits::with_teams_of_at_most;
use crate::robots::search::core::{Cells, Colour, Game, Rooks, distance, intern};

/// Smaller tables than this are not worth waking a thread for.
const BYTES_FOR_THREADS: usize = 1 << 18;

/// A robot with a goal, and another that is to block for it.
#[derive(Clone, Copy, PartialEq)]
pub struct Pairing {
    /// The indices of the robot's rook table, and of the blocker's if that has a goal too.
    pub rook: usize,
    pub blocker_rook: Option<usize>,
    /// The blocker's.
    pub colour: Colour,
}

pub struct Blockers {
    /// For each pairing: the pair table, or the blocker's zones. With zones, those of each goal's own
    /// robot follow.
    pub tables: Pieces<Rows>,
    pairings: usize,
}

impl Blockers {
    fn count(game: &Game, pairings: &[Pairing]) -> usize {
        pairings.len() + if game.is_small() { 0 } else { game.goals.len() }
    }

    pub fn bytes(game: &Game, pairings: &[Pairing]) -> usize {
        let count = Self::count(game, pairings);
        (count * row_bytes(game)).saturating_mul(game.grid.len())
    }

    pub fn new(
        game: &Game,
        pairings: &[Pairing],
        shared: &Tables,
        permit: &mut Permit,
    ) -> Result<Self, Stop> {
        let (grid, goals, budget) = (&game.grid, &game.goals, permit.budget);
        let (count, width) = (Self::count(game, pairings), row_bytes(game));
        let (bytes, rooks) = (Self::bytes(game, pairings), &*shared.rooks);
        // Tables that do not fit are to cost no time.
        drop(budget.charge(bytes)?);
        let _working = budget.charge(grid.len() * (width + 2 * goals.len()))?;
        // Each step borrows only the threads that it has tasks for, so that a task can use the others.
        let has_threads = grid.len() * width > BYTES_FOR_THREADS;
        let team = |tasks| {
            let team = budget.team(if has_threads { tasks } else { 1 });
            if game.is_small() { team } else { team.of_leaders() }
        };
        let wall_only = team(rooks.kinds.len()).try_map(rooks.kinds.len(), |rook| {
            let (goal, colour) = rooks.kinds[rook];
            if game.is_small() {
                return distance::wall_only(grid, colour, &goals[goal].cells, u8::MAX, budget);
            }
            let by_walls = shared.lone_ways.by_walls(game, goal, budget)?;
            Ok(by_walls.iter().map(|&moves| saturate(moves.into())).collect())
        })?;
        let mut colours = Vec::new();
        (0..game.robots()).for_each(|slot| _ = intern(&mut colours, game.colour(slot)));
        let landings = colours.iter().map(|&colour| Landings::new(game, colour, budget));
        let landings = landings.collect::<Result<_, _>>()?;
        let build = Builder { landings, colours, rooks, wall_only };

        let tables = if game.is_small() {
            let _between = budget.charge((build.colours.len() - 1) * grid.len() * width)?;
            let between = build.landings.iter().map(Landings::distances_between);
            let between: Vec<_> = between.collect::<Result<_, _>>()?;
            permit.make(bytes, count, team(count), &|table| {
                build.pair_table(pairings[table], &between)
            })?
        } else {
            let assign = |goal: usize| zones::assign(game, &build.wall_only[goal], budget);
            let zones = team(goals.len()).try_map(goals.len(), assign)?;
            let make = |table: usize| match pairings.get(table) {
                Some(pairing) => build.blocker_zones(&zones[pairing.rook], pairing.blocker_rook),
                None => build.own_zones(&zones[table - pairings.len()], table - pairings.len()),
            };
            // Otherwise the first to ask would leave the others no helper. Aside, half of the threads are soon idle.
            let each = budget.idle_threads().max(budget.threads() / 2).div_ceil(count);
            permit.make(bytes, count, team(count), &|table| {
                with_teams_of_at_most(each, || make(table))
            })?
        };
        Ok(Self { tables, pairings: pairings.len() })
    }

    /// The zones, if there is one goal and it has them.
    pub fn zones<'a>(&'a self, rooks: &'a Rooks) -> Option<zones::Zones<'a>> {
        let ([blocker], [own]) = self.tables.split_at(self.pairings) else { return None };
        Some(zones::Zones { rook: rooks.table(0), own, blocker })
    }

    /// A row of zones takes about as long as eight entries of a pair table.
    pub fn look_ups_per_pair(&self) -> usize {
        if self.tables.len() == self.pairings { 1 } else { 8 }
    }

    /// The least surcharge on `goal`, whose robot is in `slot`, over the `helpers`: each a slot and
    /// the index of its pairing.
    #[inline(always)]
    pub fn surcharge<S: Simd>(
        &self,
        cells: &Cells<S>,
        goal: usize,
        slot: usize,
        helpers: &[(usize, usize)],
    ) -> S::u32s {
        let (simd, own) = (cells.simd, cells.of(slot));
        let mut least = cells.splat(u8::MAX.into());
        let Some(own_zones) = self.tables.get(self.pairings + goal) else {
            for &(helper, table) in helpers {
                let table = &self.tables[table];
                let entries = own * table.width as u32 + cells.of(helper);
                least = least.min(gather_bytes(simd, table.bytes(), entries));
            }
            return least;
        };
        // A vector has at most this many lanes.
        let mut nearest = [u8x64::splat(simd, u8::MAX); 16];
        let nearest = &mut nearest[..S::u32s::LEN.min(cells.states.len - cells.at)];
        for &(helper, table) in helpers {
            let (lines, cells) = (self.tables[table].lines(), cells.of(helper));
            for (lane, nearest) in nearest.iter_mut().enumerate() {
                *nearest = nearest.min(u8x64::from_slice(simd, &lines[cells[lane] as usize]));
            }
        }
        let lines = own_zones.lines();
        for (lane, &nearest) in nearest.iter().enumerate() {
            let own = u8x64::from_slice(simd, &lines[own[lane] as usize]);
            least[lane] = own.saturating_add(nearest).reduce_min().into();
        }
        least
    }
}

struct Builder<'a> {
    /// For each colour. Zones are for games that have one.
    landings: Vec<Landings<'a>>,
    colours: Vec<Colour>,
    rooks: &'a Rooks,
    wall_only: Vec<Vec<u8>>,
}

impl Builder<'_> {
    fn pair_table(&self, pairing: Pairing, between: &[Rows]) -> Result<Rows, Stop> {
        let Pairing { rook: goal, blocker_rook, colour } = pairing;
        let index = |colour| self.colours.iter().position(|&it| it == colour).unwrap_or(0);
        let (landings, between) =
            (&self.landings[index(self.rooks.kinds[goal].1)], &between[index(colour)]);
        let mut table = landings.square();
        let ways_home: Vec<u8> =
            (0..landings.game.grid.len()).map(|at| self.way_home(blocker_rook, at)).collect();
        landings
            .seed_by_blocker(&mut table, &self.wall_only[goal], between, |cell| ways_home[cell])?;
        landings.relax(&mut table)?;
        dispatch!(landings.game.level(), _simd => {
            for (cell, &rook) in self.rooks.table(goal).iter().enumerate() {
                let (rook, alone) = (saturate(rook), self.wall_only[goal][cell]);
                for (entry, &way_home) in table.row_mut(cell).iter_mut().zip(&ways_home) {
                    *entry = entry.saturating_sub(way_home).min(alone).saturating_sub(rook);
                }
            }
        });
        Ok(table)
    }

    fn own_zones(&self, zones: &[u8], goal: usize) -> Result<Rows, Stop> {
        let mut table = self.landings[0].blank()?;
        self.landings[0].seed_by_zone(&mut table, &self.wall_only[goal], zones)?;
        self.landings[0].relax(&mut table)?;
        let (rooks, wall_only) = (self.rooks.table(goal), &self.wall_only[goal]);
        table.for_each_row(self.landings[0].budget, |cell, row| {
            row[zones::UNAIDED] = wall_only[cell];
            row.iter_mut().for_each(|entry| *entry = entry.saturating_sub(saturate(rooks[cell])));
        })?;
        Ok(table)
    }

    fn blocker_zones(&self, zones: &[u8], blocker_rook: Option<usize>) -> Result<Rows, Stop> {
        let (mut table, budget) = (self.landings[0].blank()?, self.landings[0].budget);
        table.for_each_row(budget, |cell, row| {
            row[usize::from(zones[cell])] = self.way_home(blocker_rook, cell);
        })?;
        self.landings[0].relax(&mut table)?;
        table.for_each_row(budget, |cell, row| {
            let way_home = self.way_home(blocker_rook, cell);
            row.iter_mut().for_each(|entry| *entry = entry.saturating_sub(way_home));
            row[zones::UNAIDED] = 0;
        })?;
        Ok(table)
    }

    /// The rook distance from `cell` to a blocker's own goal.
    fn way_home(&self, goal: Option<usize>, cell: usize) -> u8 {
        goal.map_or(0, |goal| saturate(self.rooks.table(goal)[cell]))
    }
}
