//! The reachability map: the same search, aimed at all the cells that have no value yet.
//!
//! As cells get their values the aim shrinks, so its bound only grows, and may replace the old one.
//! The search ends when every cell on which the robot could ever rest has a value.

use super::Tuning;
use super::bound::{Bound, FAR};
use super::closure::resting_cells;
use super::game::{Aim, Game};
use super::key::{Key, with_key};
use super::plain::unless_short;
use super::rounds::Search;
use crate::limits::Budget;
use crate::robots::{Goal, Options, Puzzle, Reach, ReachMap, Robot};
use crate::{Limits, Stop};

pub(in crate::robots) fn reach(
    puzzle: &Puzzle,
    robot: Robot,
    options: &Options,
    limits: &Limits,
    tuning: &Tuning,
) -> ReachMap {
    let budget = Budget::start(limits);
    let mut map = ReachMap::open(puzzle);
    map.set(robot.cell, Reach::Moves(0));
    let goal = Goal { robot: Some(robot.name), cell: robot.cell };
    let working = budget.until_share(0.97);
    let filled = working.charge(map.bytes()).and_then(|_charge| {
        let game = Game::new(puzzle, &[goal], false, &working)?;
        let (cap, budget) = (options.max_moves.unwrap_or(u64::MAX), &working);
        let mut survey = Survey { game: &game, map: &mut map, cap, budget, tuning };
        with_key!(tuning.key_bits(&game), K => survey.fill::<K>())
    });
    match filled {
        Ok(()) => map.close(),
        Err(stop) => map.stop = Some(stop),
    }
    map.peak_bytes = budget.peak_bytes();
    map
}

struct Survey<'a> {
    game: &'a Game,
    map: &'a mut ReachMap,
    cap: u64,
    budget: &'a Budget<'a>,
    tuning: &'a Tuning,
}

impl Survey<'_> {
    fn fill<K: Key>(&mut self) -> Result<(), Stop> {
        let _charge = self.budget.charge(self.game.grid.len() * size_of::<u32>())?;
        let mut aim = [Aim { slot: self.game.aims[0].slot, cells: self.possible_cells()? }];
        let bound = Bound::new(self.game, &aim, self.budget)?;
        let mut search = Search::<K>::new(self.game, &bound, self.budget, self.tuning)?;
        let filled = self.search(&mut search, bound, &mut aim);
        self.map.states = search.states as u64;
        search.store.free(filled.as_ref().err());
        filled
    }

    /// The open cells that no argument rules out. The others are marked.
    fn possible_cells(&mut self) -> Result<Vec<u32>, Stop> {
        let (game, slot) = (self.game, self.game.aims[0].slot.unwrap_or(0));
        let is_possible: Vec<bool> = if game.grid.barriers.is_empty() {
            resting_cells(game, self.budget)?.iter().map(|slots| slots >> slot & 1 == 1).collect()
        } else {
            let from_start = Bound::new(game, &game.aims, self.budget)?;
            from_start.rook_table(0).iter().map(|&moves| moves < FAR).collect()
        };
        let mut possible = Vec::new();
        for (cell, reach) in self.map.cells_mut().filter(|(_, reach)| **reach == Reach::Open) {
            match game.grid.number(cell) {
                number if is_possible[number as usize] => possible.push(number),
                _ => *reach = Reach::Never,
            }
        }
        Ok(possible)
    }

    fn search<K: Key>(
        &mut self,
        search: &mut Search<K>,
        mut bound: Bound,
        aim: &mut [Aim; 1],
    ) -> Result<(), Stop> {
        let (game, slot) = (self.game, aim[0].slot.unwrap_or(0));
        // Lanes are shared out anew for each aim, so a later bound could be the weaker one.
        let price_of_tables = Bound::price_of_tables(game, self.tuning)
            .filter(|_| self.tuning.has_pair_tables(&game.grid));
        let (mut open, mut aimed_at) = (aim[0].cells.len(), 0);
        let mut has_tables = false;
        while open > 0 && search.has_work() && u64::from(search.round) <= self.cap {
            let spent = search.states - aimed_at;
            let wants_tables = price_of_tables.is_some_and(|price| spent >= price);
            let is_stale = open < aim[0].cells.len() && spent >= game.grid.len() / 8;
            if wants_tables && (is_stale || !has_tables) || is_stale && !has_tables {
                aim[0].cells.retain(|&cell| self.map.get(game.grid.cell(cell)) == Reach::Open);
                if let Some(sharper) = unless_short(self.bound(aim, wants_tables).map(Some))? {
                    (bound, has_tables) = (sharper, wants_tables);
                }
                aimed_at = search.states;
            }
            self.budget.report(search.round, search.states);
            search.pass(&bound, false)?;
            for node in search.arrivals.drain(..) {
                let cell = game.grid.cell(node.key.unpack(game)[slot]);
                if self.map.get(cell) == Reach::Open {
                    self.map.set(cell, Reach::Moves(search.round));
                    open -= 1;
                }
            }
        }
        Ok(())
    }

    fn bound(&self, aim: &[Aim], with_tables: bool) -> Result<Bound, Stop> {
        let mut bound = Bound::new(self.game, aim, self.budget)?;
        if with_tables {
            bound.add_tables(self.game, aim, self.budget, self.tuning)?;
        }
        Ok(bound)
    }
}
