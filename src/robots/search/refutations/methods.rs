//! The arguments as methods, which each wait until the proof has paid their fee.

use super::impossible::{has_no_way_in, is_refuted_by};
use super::resting_cells::resting_cells;
use super::rooms::split_into_rooms;
use super::tuning::{LEAST_INSPECTED_CELLS, RefutationTuning, TRIES_BACK, WAIT_FOR_ROOMS};
use crate::limits::{Budget, if_memory_allows};
use crate::robots::search::schedule::{Job, Known, Method, Proof, Role, Stepped};

pub fn refuters<'a>(job: Job<'a>, tuning: &RefutationTuning) -> [Box<dyn Method + 'a>; 2] {
    let cells = job.game.grid.len();
    let for_rooms = WAIT_FOR_ROOMS * cells * tuning.states_per_cell;
    let by_rests = (
        Argument::RestingCells { for_rooms },
        cells.max(LEAST_INSPECTED_CELLS) * tuning.states_per_cell,
    );
    [by_rests, (Argument::Backwards { tries: 0 }, TRIES_BACK[0].1)]
        .map(|(argument, fee)| Box::new(Refuter { job, argument, fee: Some(fee) }) as _)
}

struct Refuter<'a> {
    job: Job<'a>,
    argument: Argument,
    /// `None` after its last try.
    fee: Option<usize>,
}

enum Argument {
    /// It has another fee once there is a solution, and only rooms are left to find.
    RestingCells {
        for_rooms: usize,
    },
    Backwards {
        tries: usize,
    },
}

impl Method for Refuter<'_> {
    fn name(&self) -> &'static str {
        "refutations"
    }

    fn role(&self) -> Role {
        Role::Once
    }

    fn fee(&self) -> Option<usize> {
        self.fee
    }

    fn step(&mut self, budget: &Budget, known: &mut Known) -> Stepped {
        let (paid, is_solvable) = (self.fee.take(), known.best.is_some());
        match &mut self.argument {
            &mut Argument::RestingCells { for_rooms } if is_solvable && paid < Some(for_rooms) => {
                self.fee = Some(for_rooms);
                Ok(None)
            }
            Argument::RestingCells { .. } => {
                if_memory_allows(by_resting_cells(self.job, is_solvable))
            }
            Argument::Backwards { .. } if is_solvable => Ok(None),
            Argument::Backwards { tries } => {
                let (positions, _) = TRIES_BACK[*tries];
                *tries += 1;
                self.fee = TRIES_BACK.get(*tries).map(|&(_, fee)| fee);
                let is_shut = if_memory_allows(has_no_way_in(self.job.game, positions, budget))?;
                Ok(is_shut.then_some(Proof::Unsolvable))
            }
        }
    }
}

fn by_resting_cells(job: Job, is_solvable: bool) -> Stepped {
    let Job { puzzle, game, budget, wants_all, .. } = job;
    let rests = resting_cells(game, budget)?;
    if !is_solvable && is_refuted_by(game, &rests, budget)? {
        return Ok(Some(Proof::Unsolvable));
    }
    let rooms = split_into_rooms(game, &rests, wants_all);
    Ok(rooms.map(|rooms| Proof::Apart(rooms.iter().map(|it| it.puzzle(game, puzzle)).collect())))
}
