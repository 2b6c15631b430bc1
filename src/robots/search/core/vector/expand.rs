//! Move generation for a batch: one move of up to 16 states in each vector.
//!
//! The order of the children decides which of two equal states is kept, and so the solution and the
//! number of states. It is the same for every width of vector: by groups of [`GROUP`] parents, then by
//! slot, by direction, and by parent.
//!
//! Two kinds of move are dropped, judged by the move that first reached the parent:
//!
//! - The same robot along the same axis. One move would have done as much.
//! - A move that is independent of the last one and ends on a lower-numbered cell. Of the last
//!   moves of a state's shortest ways, take the one that ends on the highest cell. If it were
//!   dropped, the move before it could be made last instead, and would end higher still.
//!
//! So every state is still reached by a shortest way. Counting and listing use all the moves. So does
//! the turning rule, under which their order matters, and a move that meets a barrier is neither
//! dropped nor a reason to drop the next.

use fearless_simd::{Level, prelude::*};

use super::columns::{Columns, Extra, Kept};
use crate::Direction::{self, East, North, South, West};
use crate::hardware::{dispatch, gather};
use crate::robots::search::core::game::{
    AXES_USED, Game, Grid, IRREGULAR, KIND_BITS, LAST_AXIS, LONG_RUN, PARENT_SHIFT, WAY, axis_flags,
};

/// The lanes of the widest vector. Narrower ones take a group of this many parents in two or four parts.
const GROUP: usize = 16;

/// Fills `children` with the parents' successors, which are not yet canonical.
pub fn expand(level: Level, game: &Game, parents: &Columns, children: &mut Columns) {
    children.reset(game.robots(), parents.len * game.robots() * 4);
    match (game.is_straight() && !game.must_turn(), parents.robots) {
        (true, 4) => expand_all::<true, 4>(level, game, parents, children),
        (true, 5) => expand_all::<true, 5>(level, game, parents, children),
        (true, _) => expand_all::<true, 0>(level, game, parents, children),
        (false, _) => expand_all::<false, 0>(level, game, parents, children),
    }
}

fn expand_all<const IS_STANDARD: bool, const ROBOTS: usize>(
    level: Level,
    game: &Game,
    parents: &Columns,
    children: &mut Columns,
) {
    dispatch!(level, simd => {
        for at in (0..parents.len).step_by(GROUP) {
            expand_group::<_, IS_STANDARD, ROBOTS>(simd, game, parents, at, children);
        }
    });
}

/// One vector of parents. If the number of `ROBOTS` is given, loops over them are unrolled.
#[derive(Clone, Copy)]
struct Fields<'a, S: Simd, const ROBOTS: usize> {
    simd: S,
    parents: &'a Columns,
    at: usize,
}

impl<S: Simd, const ROBOTS: usize> Fields<'_, S, ROBOTS> {
    #[inline(always)]
    fn robots(&self) -> usize {
        if ROBOTS > 0 { ROBOTS } else { self.parents.robots }
    }

    /// Every slot but one.
    #[inline(always)]
    fn others(&self, slot: usize) -> impl Iterator<Item = usize> + use<S, ROBOTS> {
        (0..self.robots() - 1).map(move |index| index + usize::from(index >= slot))
    }

    #[inline(always)]
    fn of(&self, slot: usize) -> S::u32s {
        self.parents.load(self.simd, slot, self.at)
    }
}

/// One robot's four moves in each lane.
#[derive(Clone, Copy)]
struct Moves<S: Simd> {
    /// The robot's new cell, and then its new field.
    ends: [S::u32s; 4],
    steps: [S::u32s; 4],
    keep: [S::mask32s; 4],
}

#[inline(always)]
fn expand_group<S: Simd, const IS_STANDARD: bool, const ROBOTS: usize>(
    simd: S,
    game: &Game,
    parents: &Columns,
    at: usize,
    out: &mut Columns,
) {
    let flag_bits = if IS_STANDARD { 0 } else { game.flag_bits };
    let lasting = if flag_bits > 0 { !LAST_AXIS } else { u32::MAX };
    let fields = |part: usize| Fields::<S, ROBOTS> { simd, parents, at: at + part * S::u32s::LEN };
    let last = by_part::<S, _>(
        #[inline(always)]
        |part| LastMoves::new(&game.grid, &fields(part), flag_bits),
    );
    for slot in 0..fields(0).robots() {
        let moves = by_part::<S, _>(
            #[inline(always)]
            |part| moves_of::<S, IS_STANDARD, ROBOTS>(game, &fields(part), &last[part], slot),
        );
        // The group has a vector for each direction and part. They are appended four at a time.
        by_part::<S, _>(
            #[inline(always)]
            |four| {
                let (ends, steps, keep) = (
                    in_order::<S, _>(four, |part, way| moves[part].ends[way]),
                    in_order::<S, _>(four, |part, way| moves[part].steps[way]),
                    in_order::<S, _>(four, |part, way| moves[part].keep[way]),
                );
                let kept = Kept::new(simd, keep);
                for column in fields(0).others(slot) {
                    let staying = by_part::<S, _>(
                        #[inline(always)]
                        |part| fields(part).of(column) & lasting,
                    );
                    out.append(simd, column, staying, &kept);
                }
                out.append(simd, slot, ends, &kept);
                out.append(simd, out.index(Extra::Move), steps, &kept);
                out.len += kept.total();
            },
        );
    }
}

/// One of the sets of `four` vectors, by direction and then by part.
#[inline(always)]
fn in_order<S: Simd, T>(four: usize, value: impl Fn(usize, usize) -> T) -> [T; 4] {
    let (parts, first) = (GROUP / S::u32s::LEN, 4 * four);
    [
        value(0, first / parts),
        value(1 % parts, (first + 1) / parts),
        value(2 % parts, (first + 2) / parts),
        value(3 % parts, (first + 3) / parts),
    ]
}

/// A value for each part of a group, repeated to make four. It is unrolled, so that each part is a constant.
#[inline(always)]
fn by_part<S: Simd, T: Copy>(mut value: impl FnMut(usize) -> T) -> [T; 4] {
    let parts = GROUP / S::u32s::LEN;
    let first = value(0);
    let second = if parts > 1 { value(1) } else { first };
    if parts > 2 { [first, second, value(2), value(3)] } else { [first, second, first, second] }
}

#[inline(always)]
fn moves_of<S: Simd, const IS_STANDARD: bool, const ROBOTS: usize>(
    game: &Game,
    fields: &Fields<S, ROBOTS>,
    last: &LastMoves<S>,
    slot: usize,
) -> Moves<S> {
    let Fields { simd, parents, at, .. } = *fields;
    let (grid, flag_bits) = (&*game.grid, if IS_STANDARD { 0 } else { game.flag_bits });
    let indices = Columns::indices(simd, at);
    let present = indices.simd_lt(parents.len as u32);
    let field = present.select(fields.of(slot), S::u32s::splat(simd, 0));
    let cell = field >> flag_bits;
    let mut reach = wall_gaps(simd, grid, cell);
    for other in fields.others(slot) {
        let other = fields.of(other) >> flag_bits;
        reach = nearer::<S>(reach, gaps::<S>(grid, cell, other));
    }
    let to_last = nearer::<S>(gaps::<S>(grid, cell, last.from), gaps::<S>(grid, cell, last.to));
    let (moved_last, blocked_last) = (cell.simd_eq(last.to), cell.simd_eq(last.behind));
    let step = indices << PARENT_SHIFT | (slot as u32) << KIND_BITS;
    let mut moves = Moves::<S> { ends: [cell; 4], steps: [step; 4], keep: [present; 4] };
    unrolled(
        #[inline(always)]
        |way| {
            let (reach, to_last) = (reach[way as usize], to_last[way as usize]);
            let end = cell + way_along::<S>(grid, way, reach - 1);
            let depends = blocked_last | to_last.simd_le(reach) | last.crossed(end);
            let turns = !last.on_axis[way.axis()];
            let needed = moved_last & turns | !moved_last & (depends | end.simd_ge(last.to));
            moves.ends[way as usize] = end;
            moves.steps[way as usize] = step | way as u32;
            moves.keep[way as usize] = present & reach.simd_gt(1) & needed;
        },
    );
    if flag_bits > 0 {
        moves.turn(simd, game, slot, field);
    }
    if !IS_STANDARD && !game.is_straight() {
        let to_barrier = bytes_by_way(simd, &grid.to_barrier, cell);
        for way in Direction::ALL {
            let meets = present & to_barrier[way as usize].simd_lt(reach[way as usize]);
            moves.bend(simd, game, parents, (at, slot, way), meets);
        }
    }
    moves
}

impl<S: Simd> Moves<S> {
    /// The few slides that `meet` a barrier are made again, one at a time.
    #[inline(always)]
    fn bend(
        &mut self,
        simd: S,
        game: &Game,
        parents: &Columns,
        (at, slot, way): (usize, usize, Direction),
        meet: S::mask32s,
    ) {
        let (mut lanes, index) = (meet.to_bitmask(), way as usize);
        if lanes == 0 {
            return;
        }
        let mut ends = self.ends[index];
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            ends[lane] = game.field_after(&parents.state(at + lane), slot, way).unwrap_or(u32::MAX);
            lanes &= lanes - 1;
        }
        let irregular = meet.select(S::u32s::splat(simd, IRREGULAR), S::u32s::splat(simd, 0));
        (self.ends[index], self.steps[index]) = (ends, self.steps[index] | irregular);
        self.keep[index] = (self.keep[index] | meet) & ends.simd_ne(u32::MAX);
    }

    /// The turning rule for straight slides, as in `Game::field_after`.
    #[inline(always)]
    fn turn(&mut self, simd: S, game: &Game, slot: usize, field: S::u32s) {
        for way in Direction::ALL {
            let ([axis, last_axis], index) = (axis_flags(way.axis()), way as usize);
            let mut used = S::u32s::splat(simd, 0);
            if game.may_claim(slot) {
                used = field & AXES_USED | axis;
                let is_elsewhere = self.ends[index].simd_ne(game.goals[0].cells[0]);
                self.keep[index] &= is_elsewhere | used.simd_eq(AXES_USED);
            }
            self.keep[index] &= (field & last_axis).simd_eq(0);
            self.ends[index] = self.ends[index] << game.flag_bits | used | last_axis;
        }
    }
}

/// A loop over the directions that is sure to be unrolled, so that each is a constant.
#[inline(always)]
pub fn unrolled(mut body: impl FnMut(Direction)) {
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
    let mut runs = bytes_by_way(simd, &grid.runs, cell);
    if runs[0].max(runs[1]).max(runs[2].max(runs[3])).simd_eq(u32::from(LONG_RUN)).any_true() {
        runs = long_runs(simd, grid, cell);
    }
    [runs[0] + 1, runs[1] + 1, runs[2] + 1, runs[3] + 1]
}

#[inline(always)]
fn bytes_by_way<S: Simd>(simd: S, table: &[u32], cell: S::u32s) -> [S::u32s; 4] {
    let (packed, byte) = (gather(simd, table, cell), u32::from(u8::MAX));
    [packed & byte, packed >> 8 & byte, packed >> 16 & byte, packed >> 24]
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

/// The move that reached each parent. An irregular one goes from cell 0 to cell 0, which drops nothing.
#[derive(Clone, Copy)]
struct LastMoves<S: Simd> {
    from: S::u32s,
    to: S::u32s,
    /// Where a robot that stopped the move would stand.
    behind: S::u32s,
    on_axis: [S::mask32s; 2],
    /// The column bits for a vertical move, and none for a horizontal one.
    line_bits: S::u32s,
}

impl<S: Simd> LastMoves<S> {
    #[inline(always)]
    fn new<const ROBOTS: usize>(grid: &Grid, fields: &Fields<S, ROBOTS>, flag_bits: u32) -> Self {
        let Fields { simd, parents, at, .. } = *fields;
        let (code, zero) =
            (parents.load(simd, parents.index(Extra::Move), at), S::u32s::splat(simd, 0));
        let (from, way) = (code >> KIND_BITS, code & WAY);
        let is_regular = (code & IRREGULAR).simd_eq(0) & zero.simd_eq(flag_bits);
        let vertical = is_regular & (way >> 1).simd_eq(0);
        let is_forward = way.simd_eq(South as u32) | way.simd_eq(East as u32);
        let step = vertical.select(zero + (1 << grid.shift), zero + 1);
        let mut length = !zero;
        for slot in 0..fields.robots() {
            let cell = fields.of(slot);
            let ahead = is_forward.select(cell - from, from - cell);
            length = length.min(ahead | (ahead & (step - 1)).simd_eq(0).select(zero, !zero));
        }
        let to = is_regular.select(is_forward.select(from + length, from - length), zero);
        let from = is_regular.select(from, zero);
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
