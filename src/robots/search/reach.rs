//! The reachability map: the same search, whose goal is any cell that has no value yet.
//!
//! As cells get their values the goal shrinks, so its bound only grows, and may replace the old one.
//! The search ends when every cell on which the robot could ever rest has a value.

use super::core::{FAR, Game, Order, Search, start_search};
use super::refutations::resting_cells;
use super::schedule::SEARCH_SHARE;
use super::tables::{TableTuning, Tables};
use super::tuning::Tuning;
use crate::limits::{Budget, if_memory_allows};
use crate::robots::{Goal, Move, Options, Puzzle, Reach, ReachMap, Robot};
use crate::{Limits, Stop};

/// A new rook bound takes about as long as one state for this many cells.
const CELLS_PER_STATE: usize = 8;
/// What a search that is short of memory leaves free, since the bound is made again and again.
const BYTES_PER_CELL_FOR_BOUNDS: usize = 80;

/// `robots` is one of the puzzle's robots, or all of them.
pub fn reach(
    puzzle: &Puzzle,
    robots: &[Robot],
    options: &Options,
    limits: &Limits,
    tuning: &Tuning,
) -> ReachMap {
    let budget = Budget::start(limits);
    let mut map = ReachMap::open(puzzle, robots[0].cell);
    let goal = Goal { robot: (robots.len() == 1).then_some(robots[0].name), cell: robots[0].cell };
    let working = budget.until_share(SEARCH_SHARE);
    let filled = map.allocate(&working).and_then(|()| {
        robots.iter().for_each(|robot| map.set(robot.cell, Reach::Moves(0)));
        let game = Game::new(puzzle, &[goal], false, tuning.core, &working)?;
        let (cap, budget) = (options.max_moves.unwrap_or(u64::MAX), &working);
        let mut mapper = Mapper { game: &game, map: &mut map, cap, budget, tuning: &tuning.tables };
        mapper.fill()
    });
    match filled {
        Ok(()) => map.close(),
        Err(stop) => map.stop = Some(stop),
    }
    map.peak_bytes = budget.peak_bytes();
    map
}

struct Mapper<'a> {
    game: &'a Game,
    map: &'a mut ReachMap,
    cap: u64,
    budget: &'a Budget<'a>,
    tuning: &'a TableTuning,
}

impl Mapper<'_> {
    fn fill(&mut self) -> Result<(), Stop> {
        let _charge = self.budget.charge(self.game.grid.len() * size_of::<u32>())?;
        // The bounds are those of a game whose goal is any open cell.
        let mut goal = self.game.clone();
        goal.goals[0].cells = self.possible_cells()?;
        let bound = Tables::new(&goal, self.budget)?;
        let mut search = start_search(self.game, Order::BestFirst(&bound), self.budget);
        let filled = self.search(&mut *search, bound, &mut goal);
        self.map.states = search.states() as u64;
        self.budget.free(search.into_garbage(), filled.as_ref().err());
        filled
    }

    /// The open cells that no argument rules out. The others are marked.
    fn possible_cells(&mut self) -> Result<Vec<u32>, Stop> {
        let (game, slot) = (self.game, self.game.goals[0].slot);
        let is_possible: Vec<bool> = if !game.is_straight() && slot.is_some() {
            let from_start = Tables::new(game, self.budget)?;
            from_start.rook_table(0).iter().map(|&moves| moves < FAR).collect()
        } else {
            let mapped = slot.map_or(u32::MAX, |slot| 1 << slot);
            resting_cells(game, self.budget)?.iter().map(|slots| slots & mapped != 0).collect()
        };
        self.budget.check()?;
        let mut possible = Vec::new();
        for (cell, reach) in self.map.cells_mut().filter(|(_, reach)| **reach == Reach::Open) {
            match game.grid.number(cell) {
                number if is_possible[number as usize] => possible.push(number),
                _ => *reach = Reach::Never,
            }
        }
        Ok(possible)
    }

    fn search(
        &mut self,
        search: &mut dyn Search,
        mut bound: Tables,
        goal: &mut Game,
    ) -> Result<(), Stop> {
        let game = self.game;
        let slots = goal.goals[0].slot.map_or(0..game.robots(), |slot| slot..slot + 1);
        // Zones are shared out anew for each goal, so a later bound could be the weaker one.
        let fee_of_tables = bound
            .offer_of_blockers(game, self.tuning)
            .map(|offer| offer.fee)
            .filter(|_| game.is_small());
        let (mut open, mut renewed_at) = (goal.goals[0].cells.len(), 0);
        let mut has_tables = false;
        while open > 0 && search.has_work()? && u64::from(search.round()) <= self.cap {
            let spent = search.states() - renewed_at;
            let wants_tables = fee_of_tables.is_some_and(|fee| spent >= fee);
            let is_stale =
                open < goal.goals[0].cells.len() && spent >= game.grid.len() / CELLS_PER_STATE;
            if wants_tables && (is_stale || !has_tables) || is_stale && !has_tables {
                goal.goals[0]
                    .cells
                    .retain(|&cell| self.map.get(game.grid.cell(cell)) == Reach::Open);
                if let Some(sharper) = if_memory_allows(self.bound(goal, wants_tables).map(Some))? {
                    (bound, has_tables) = (sharper, wants_tables);
                }
                renewed_at = search.states();
            }
            self.budget.report(search.round(), None::<&[Move]>, search.states());
            match search.pass(Order::BestFirst(&bound), false) {
                Err(Stop::Memory) if self.budget.keeps_going() => {
                    search.use_less_memory(&bound, game.grid.len() * BYTES_PER_CELL_FOR_BOUNDS)?
                }
                passed => _ = passed?,
            }
            for state in search.take_arrivals() {
                for &field in &state[slots.clone()] {
                    let cell = game.grid.cell(field);
                    if self.map.get(cell) == Reach::Open {
                        self.map.set(cell, Reach::Moves(search.round()));
                        open -= 1;
                    }
                }
            }
        }
        Ok(())
    }

    fn bound(&self, goal: &Game, with_tables: bool) -> Result<Tables, Stop> {
        let bound = Tables::new(goal, self.budget)?;
        if with_tables && let Some(offer) = bound.offer_of_blockers(goal, self.tuning) {
            offer.build(&bound, self.budget)?;
        }
        Ok(bound)
    }
}
