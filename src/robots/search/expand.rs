//! Move generation for a batch: one move of up to 16 states in each vector.
//!
//! The standard game drops two kinds of move, judged by the move that first reached the parent:
//!
//! - The same robot along the same axis. One move would have done as much.
//! - A move that is independent of the last one and ends on a lower-numbered cell. Of the last
//!   moves of a state's shortest ways, take the one that ends on the highest cell. If it were
//!   dropped, the move before it could be made last instead, and would end higher still.
//!
//! So every state is still reached by a shortest way. Counting and listing use all the moves.

use fearless_simd::prelude::*;

use super::columns::{Columns, Extra, Kept};
use super::game::Game;
use super::grid::{Grid, LONG_RUN};
use crate::Direction::{self, East, North, South, West};
use crate::hardware::gather;

/// Fills `children` with the parents' successors, which are not yet canonical.
#[inline(always)]
pub(super) fn expand<S: Simd>(simd: S, game: &Game, parents: &Columns, children: &mut Columns) {
    children.reset(game.robots(), parents.len * game.robots() * 4);
    if game.is_standard() {
        for at in (0..parents.len).step_by(S::u32s::LEN) {
            expand_vector(simd, &game.grid, parents, at, children);
        }
    } else {
        expand_plain(game, parents, children);
    }
}

fn expand_plain(game: &Game, parents: &Columns, children: &mut Columns) {
    for parent in 0..parents.len {
        let state = parents.state(parent);
        for (slot, next) in game.successors(&state) {
            children.push(&next, [game.cell(state[slot]), game.cell(next[slot]), parent as u32]);
        }
    }
}

#[inline(always)]
fn expand_vector<S: Simd>(simd: S, grid: &Grid, parents: &Columns, at: usize, out: &mut Columns) {
    let indices = Columns::indices(simd, at);
    let present = indices.simd_lt(parents.len as u32);
    let last = LastMove::new(simd, grid, parents, at);
    for slot in 0..parents.robots {
        let cell = present.select(parents.load(simd, slot, at), S::u32s::splat(simd, 0));
        let mut reach = wall_gaps(simd, grid, cell);
        for other in (0..parents.robots).filter(|&other| other != slot) {
            reach = nearer::<S>(reach, gaps::<S>(grid, cell, parents.load(simd, other, at)));
        }
        let to_last = nearer::<S>(gaps::<S>(grid, cell, last.from), gaps::<S>(grid, cell, last.to));
        let (moved_last, blocked_last) = (cell.simd_eq(last.to), cell.simd_eq(last.behind));
        let (mut ends, mut keep) = ([cell; 4], [present; 4]);
        unrolled(
            #[inline(always)]
            |way| {
                let (reach, to_last) = (reach[way as usize], to_last[way as usize]);
                let end = cell + way_along::<S>(grid, way, reach - 1);
                let depends = blocked_last | to_last.simd_le(reach) | last.crossed(end);
                let turns = !last.on_axis[way.axis()];
                let needed = moved_last & turns | !moved_last & (depends | end.simd_ge(last.to));
                ends[way as usize] = end;
                keep[way as usize] = present & reach.simd_gt(1) & needed;
            },
        );
        let kept = Kept::<S>::new(keep);
        for column in (0..parents.robots).filter(|&column| column != slot) {
            out.append(column, [parents.load(simd, column, at); 4], &kept);
        }
        out.append(slot, ends, &kept);
        out.append(out.index(Extra::From), [cell; 4], &kept);
        out.append(out.index(Extra::To), ends, &kept);
        out.append(out.index(Extra::Parent), [indices; 4], &kept);
        out.len += kept.total();
    }
}

/// A loop over the directions that is sure to be unrolled, so that each is a constant.
#[inline(always)]
fn unrolled(mut body: impl FnMut(Direction)) {
    body(North);
    body(South);
    body(East);
    body(West);
}

/// What so many `steps` add to a cell's number, with wrapping.
#[inline(always)]
fn way_along<S: Simd>(grid: &Grid, way: Direction, steps: S::u32s) -> S::u32s {
    let forward = if way.is_vertical() { steps << grid.shift } else { steps };
    if matches!(way, South | East) { forward } else { !forward + 1 }
}

/// In each direction, the steps to the first cell beyond the wall.
#[inline(always)]
fn wall_gaps<S: Simd>(simd: S, grid: &Grid, cell: S::u32s) -> [S::u32s; 4] {
    let packed = gather(simd, &grid.runs, cell);
    let byte = u32::from(u8::MAX);
    let mut runs = [packed & byte, packed >> 8 & byte, packed >> 16 & byte, packed >> 24];
    if runs[0].max(runs[1]).max(runs[2].max(runs[3])).simd_eq(u32::from(LONG_RUN)).any_true() {
        runs = long_runs(simd, grid, cell);
    }
    [runs[0] + 1, runs[1] + 1, runs[2] + 1, runs[3] + 1]
}

#[cold]
fn long_runs<S: Simd>(simd: S, grid: &Grid, cell: S::u32s) -> [S::u32s; 4] {
    Direction::ALL.map(|way| S::u32s::from_fn(simd, |lane| grid.run(cell[lane], way)))
}

/// [`Grid::gap`] in each direction.
#[inline(always)]
fn gaps<S: Simd>(grid: &Grid, cell: S::u32s, other: S::u32s) -> [S::u32s; 4] {
    let (ahead, back, turn) = (other - cell, cell - other, u32::BITS - grid.shift);
    [back >> grid.shift | back << turn, ahead >> grid.shift | ahead << turn, ahead, back]
}

#[inline(always)]
fn nearer<S: Simd>(a: [S::u32s; 4], b: [S::u32s; 4]) -> [S::u32s; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].min(b[2]), a[3].min(b[3])]
}

/// The move that reached each parent. The start has one from cell 0 to cell 0, which drops nothing.
struct LastMove<S: Simd> {
    from: S::u32s,
    to: S::u32s,
    /// Where a robot that stopped the move would stand.
    behind: S::u32s,
    on_axis: [S::mask32s; 2],
    /// The column bits for a vertical move, and none for a horizontal one.
    line_bits: S::u32s,
}

impl<S: Simd> LastMove<S> {
    #[inline(always)]
    fn new(simd: S, grid: &Grid, parents: &Columns, at: usize) -> Self {
        let from = parents.load(simd, parents.index(Extra::From), at);
        let to = parents.load(simd, parents.index(Extra::To), at);
        let vertical = (from >> grid.shift).simd_ne(to >> grid.shift);
        let step = vertical.select(S::u32s::splat(simd, 1 << grid.shift), S::u32s::splat(simd, 1));
        let behind = to.simd_gt(from).select(to + step, to - step);
        let on_axis = [vertical, !vertical & from.simd_ne(to)];
        Self { from, to, behind, on_axis, line_bits: step - 1 }
    }

    #[inline(always)]
    fn crossed(&self, cell: S::u32s) -> S::mask32s {
        let between = cell.simd_ge(self.from.min(self.to)) & cell.simd_le(self.from.max(self.to));
        between & ((cell ^ self.from) & self.line_bits).simd_eq(0)
    }
}
