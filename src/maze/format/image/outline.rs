//! The outer wall of a maze. What it does not enclose is outside: a caption, a frame, axes, a speck, a margin.
//!
//! The maze is the largest connected piece of wall, with those that interlock with it. If they do not form a
//! rectangle, the outside is all that a square can sweep from the four sides, if it is too wide for a gap.

use super::pixels::{Frame, Paint, Piece, Pixels, Run, Widths};
use crate::Stop;
use crate::limits::Budget;

/// An entrance and an exit. A shape that has more gaps is not taken for an outer wall on their evidence.
pub const USUAL_GAPS: usize = 2;
/// Such as a window, a figure's border and its axes.
const MOST_FRAMES: usize = 3;
/// The pieces that may form the outer wall, which has one for each gap.
const MOST_PARTS: usize = 32;
/// Anything that is fewer passages across is a letter or a logo, unless it is a grid.
pub const LEAST_PASSAGES: usize = 3;

/// Clockwise from the top: the axis of each, and whether it is the far one.
const SIDES: [(usize, bool); 4] = [(0, false), (1, true), (0, true), (1, false)];

pub struct Outline {
    pub frame: Frame,
    pub widths: Widths,
    /// As they look from outside. The ends are found later, among the cells.
    pub gaps: usize,
    /// How far the outside reaches into the frame from above, below, left and right. Empty for a rectangle.
    depths: [Vec<usize>; 4],
}

impl Outline {
    pub fn find(pixels: &mut Pixels, budget: &Budget) -> Result<Option<Self>, Stop> {
        let outline = Self::outermost(pixels, budget)?;
        let outline = outline.map(|it| it.without_padding(pixels).unwrap_or(it));
        // If the maze has another colour, this is only its frame or a letter of its caption.
        let drawn = pixels.frame_of(|it| it != Paint::Floor).map_or(0, |it| it.extent());
        Ok(outline.filter(|Self { frame, .. }| {
            let core =
                Frame(frame.0.clone().map(|it| it.start + it.len() / 5..it.end - it.len() / 5));
            pixels.rows(&core).any(|row| row.contains(&Paint::Wall)) && 5 * frame.extent() >= drawn
        }))
    }

    fn outermost(pixels: &mut Pixels, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(all) = pixels.frame_of(Paint::is_wall) else { return Ok(None) };
        // A rectangle that has a gap, or walls that branch from it, is no frame.
        let is_maze = |it: &Self| match it.gaps {
            0 => it.widths.passage == 1 && it.branches(pixels) > USUAL_GAPS,
            gaps => gaps <= USUAL_GAPS,
        };
        if let Some(outline) = Self::rectangle(pixels, &all).filter(is_maze) {
            return Ok(Some(outline));
        }
        let (mut pieces, mut runs) = pixels.pieces(Paint::is_wall, budget)?;
        if let Some(side) = tile_side(&pieces.items) {
            fill_slits(pixels, side / 4);
            (pieces, runs) = pixels.pieces(Paint::is_wall, budget)?;
        }
        let _charge = budget.charge(MOST_FRAMES * pieces.items.len() * size_of::<&Piece>())?;
        Ok(Self::among(pixels, &Vec::from_iter(&pieces.items), &runs.items, MOST_FRAMES))
    }

    /// A frame of the walls' colour may touch the maze, and so cover its two gaps.
    fn without_padding(&self, pixels: &Pixels) -> Option<Self> {
        let within = |axis: usize| {
            let lines = self.frame.0[axis].clone();
            let has_floor = |&line: &usize| !is_mostly_wall(&pixels.line(&self.frame, axis, line));
            let (first, last) = (lines.clone().find(has_floor)?, lines.clone().rfind(has_floor)?);
            let wall = self.widths.wall;
            Some(first.saturating_sub(wall).max(lines.start)..lines.end.min(last + 1 + wall))
        };
        let frame = if self.gaps == 0 { Frame([within(0)?, within(1)?]) } else { return None };
        Self::rectangle(pixels, &frame).filter(|it| it.gaps == USUAL_GAPS)
    }

    /// The picture's edge, for a grid that has no outer wall and no margin.
    pub fn edge_of(pixels: &Pixels) -> Option<Self> {
        let frame = pixels.frame_of(|it| it != Paint::Floor).filter(|it| *it == pixels.whole())?;
        let edge = |(axis, is_far)| pixels.line(&frame, axis, frame.line(axis, is_far, 0));
        let is_open = SIDES.map(edge).iter().any(|side| side.contains(&false));
        let widths = pixels.widths(&frame).filter(|_| is_open)?;
        Some(Self { widths, frame, gaps: 0, depths: Default::default() })
    }

    pub fn is_rectangle(&self) -> bool {
        self.depths[0].is_empty()
    }

    pub fn has_thin_walls(&self) -> bool {
        2 * self.widths.wall <= self.widths.passage
    }

    /// Whether it is shaped like walls, and not like the floor between walls of the other colour. Floor is
    /// wider, or has a gap wherever a wall meets the outer one, or is one with a margin of any thickness.
    pub fn is_wall_like(&self, pixels: &Pixels) -> bool {
        let Widths { wall, passage } = self.widths;
        let thickness = |col| pixels.line(&self.frame, 1, col).iter().take_while(|&&it| it).count();
        let border = || self.frame.0[1].clone().step_by(passage).take(16).map(thickness).min();
        let is_usual = match self.gaps {
            0 => border().is_some_and(|it| it.abs_diff(wall) <= (wall + 1) / 4),
            gaps => gaps <= USUAL_GAPS,
        };
        wall < 2 * passage && is_usual
    }

    /// How many walls branch from the outer one. In the other colour, they would be its gaps.
    pub fn branches(&self, pixels: &Pixels) -> usize {
        let on_side = |(axis, is_far)| {
            let line = |depth| pixels.line(&self.frame, axis, self.frame.line(axis, is_far, depth));
            let inside = (1..self.frame.size()[axis]).find(|&depth| !is_mostly_wall(&line(depth)));
            // A blurred wall has a ragged edge.
            inside.map_or(0, |depth| {
                open_runs(&line(depth + usize::from(pixels.has_tones()))).count()
            })
        };
        SIDES.map(on_side).iter().map(|runs| runs.saturating_sub(1)).sum()
    }

    pub fn paint_outside(&self, pixels: &mut Pixels) {
        let [rows, cols] = &self.frame.0;
        for (row, paints) in pixels.paints.chunks_mut(pixels.size[1]).enumerate() {
            let (before, rest) = paints.split_at_mut(cols.start);
            let (within, after) =
                rest.split_at_mut(if rows.contains(&row) { cols.len() } else { 0 });
            before.fill(Paint::Outside);
            after.fill(Paint::Outside);
            let [above, below, left, right] = &self.depths;
            for (x, paint) in within.iter_mut().enumerate().take(above.len()) {
                let y = row - rows.start;
                if y < above[x]
                    || y + below[x] >= rows.len()
                    || x < left[y]
                    || x + right[y] >= cols.len()
                {
                    *paint = Paint::Outside;
                }
            }
        }
    }

    fn among(pixels: &Pixels, pieces: &[&Piece], runs: &[Run], frames: usize) -> Option<Self> {
        let (&largest, others) = pieces.split_first()?;
        let is_within = |piece: &&Piece| {
            let mut ranges = piece.frame.0.iter().zip(&largest.frame.0);
            ranges.all(|(inner, outer)| outer.start < inner.start && inner.end < outer.end)
        };
        if frames > 0 && is_hollow(largest, runs, pixels) {
            let inner: Vec<_> = others.iter().copied().filter(is_within).collect();
            if let Some(maze) = Self::among(pixels, &inner, runs, frames - 1)
                && 4 * maze.frame.extent() >= largest.frame.extent()
                && Self::swept(&[largest], runs, largest.frame.clone(), maze.widths).gaps == 0
            {
                // With more gaps, the frame may as well be an outer wall with a passage all along it.
                return (maze.gaps <= USUAL_GAPS).then_some(maze);
            }
            // Only axes are in the frame, so the maze has another colour.
            let is_lines = |it: &Piece| {
                4 * it.frame.area() > largest.frame.area() && 4 * it.pixels < it.frame.area()
            };
            if inner.first().is_some_and(|it| is_lines(it) && is_hollow(it, runs, pixels)) {
                return None;
            }
        }
        let (mut walls, mut frame) = (vec![largest], largest.frame.clone());
        let large = others.iter().filter(|it| 4 * it.frame.extent() >= largest.frame.extent());
        for piece in large.take(MOST_PARTS) {
            if belongs(pixels, &frame, &piece.frame) {
                frame = frame.union(&piece.frame);
                walls.push(piece);
            }
        }
        // There may be a second maze, or this may be one obstacle among many.
        let outside = || others.iter().filter(|it| frame.union(&it.frame) != frame);
        let is_rival = |it: &&Piece| {
            2 * it.frame.area() > frame.area() && 2 * it.runs.len() > largest.runs.len()
        };
        let inside: usize = walls.iter().map(|it| it.pixels).sum();
        if outside().any(is_rival) || outside().map(|it| it.pixels).sum::<usize>() > inside {
            return None;
        }
        Self::rectangle(pixels, &frame).or_else(|| {
            let shape = Self::swept(&walls, runs, frame.clone(), pixels.widths(&frame)?);
            let pitch = shape.widths.wall + shape.widths.passage;
            let is_large = frame.size().iter().all(|&len| len >= LEAST_PASSAGES * pitch);
            (shape.gaps <= USUAL_GAPS && is_large).then_some(shape)
        })
    }

    /// A wall along the four sides of the frame, once the ticks of axes and a blurred fringe are cut off.
    fn rectangle(pixels: &Pixels, around: &Frame) -> Option<Self> {
        /// A tick is shorter than one in so many parts of a side.
        const TICK: usize = 24;
        let frame = Frame([0, 1].map(|axis| {
            let is_wall = |&line: &usize| is_mostly_wall(&pixels.line(around, axis, line));
            let lines = around.0[axis].clone();
            let most = lines.len() / TICK + 1;
            let first = lines.clone().take(most).find(is_wall).unwrap_or(lines.start);
            first..lines.clone().rev().take(most).find(is_wall).map_or(lines.end, |last| last + 1)
        }));
        let widths = pixels.widths(&frame).filter(|_| frame.size().iter().all(|&len| len > 2))?;
        // Between wide passages, a ragged edge is no gap.
        let inward = usize::from(widths.passage > 2);
        let side = |axis: usize, is_far: bool| {
            let line = |depth| frame.line(axis, is_far, depth);
            let [edge, behind] = [0, inward].map(|depth| pixels.line(&frame, axis, line(depth)));
            edge.into_iter().zip(behind).map(|(edge, behind)| edge || behind)
        };
        let clockwise = side(0, false).chain(side(1, true)).chain(side(0, true).rev());
        let mut round: Vec<_> = clockwise.chain(side(1, false).rev()).collect();
        let first_wall = round.iter().position(|&it| it)?;
        round.rotate_left(first_wall);
        let gaps: Vec<_> = open_runs(&round).collect();
        let is_wall = 3 * gaps.iter().sum::<usize>() <= round.len()
            && gaps.iter().all(|&gap| gap < too_wide_for_a_gap(widths));
        is_wall.then(|| Self { frame, widths, gaps: gaps.len(), depths: Default::default() })
    }

    fn swept(walls: &[&Piece], runs: &[Run], frame: Frame, widths: Widths) -> Self {
        let ([height, width], [rows, cols]) = (frame.size(), &frame.0);
        let mut clear =
            [vec![height; width], vec![height; width], vec![width; height], vec![width; height]];
        let mut stop =
            |side: usize, at: usize, depth: usize| clear[side][at] = depth.min(clear[side][at]);
        for run in walls.iter().flat_map(|piece| &runs[piece.runs.clone()]) {
            let [row, from, to] = run.map(usize::from);
            stop(2, row - rows.start, from - cols.start);
            stop(3, row - rows.start, cols.end - to);
            for col in from..to {
                stop(0, col - cols.start, row - rows.start);
                stop(1, col - cols.start, rows.end - 1 - row);
            }
        }
        let square = too_wide_for_a_gap(widths).min(height).min(width);
        let depths = clear.each_ref().map(|clear| {
            let beside = vec![usize::MAX; square - 1];
            let padded = [&beside[..], clear, &beside].concat();
            let slid: Vec<_> = padded.windows(square).flat_map(|it| it.iter().min()).collect();
            slid.windows(square).flat_map(|it| it.iter().max()).map(|it| **it).collect::<Vec<_>>()
        });
        // Through a gap one sees nearly a passage further than the square gets. Two sides may see the same gap.
        let gaps_seen = |side: usize| {
            let is_near = |(seen, swept): (&usize, &usize)| 4 * (seen - swept) < 3 * widths.passage;
            open_runs(&Vec::from_iter(clear[side].iter().zip(&depths[side]).map(is_near))).count()
        };
        Self { gaps: (0..4).map(gaps_seen).sum::<usize>().div_ceil(2), frame, widths, depths }
    }
}

/// An opening of two cells is still a gap. A wider one is a bay of the outside.
fn too_wide_for_a_gap(widths: Widths) -> usize {
    5 * widths.passage / 2 + widths.wall
}

/// Whether a piece is only a frame or axes: it has straight sides, and nothing branches inward from them.
fn is_hollow(piece: &Piece, runs: &[Run], pixels: &Pixels) -> bool {
    /// The pixels by which blur moves an edge.
    const WOBBLE: usize = 2;
    let wobble = if pixels.used.contains(&Paint::Faint) { WOBBLE } else { 0 };
    let ([rows, cols], [height, width]) = (&piece.frame.0, piece.frame.size());
    let (mut left, mut right) = (None, None);
    runs[piece.runs.clone()].iter().map(|run| run.map(usize::from)).all(|[row, from, to]| {
        let is_end = row < rows.start + height / 8 || row + height / 8 >= rows.end;
        let is_left = from < cols.start + width / 2;
        let (side, edge) = if is_left { (&mut left, to) } else { (&mut right, from) };
        is_end || 10 * (to - from) > 9 * width || side.get_or_insert(edge).abs_diff(edge) <= wobble
    })
}

fn is_mostly_wall(line: &[bool]) -> bool {
    5 * line.iter().filter(|&&it| it).count() >= 3 * line.len()
}

fn open_runs(line: &[bool]) -> impl Iterator<Item = usize> {
    line.split(|&is_wall| is_wall).map(<[_]>::len).filter(|&len| len > 0)
}

/// Whether a piece reaches in among the maze's walls, or is its other half beyond a straight passage.
fn belongs(pixels: &Pixels, maze: &Frame, piece: &Frame) -> bool {
    let both = maze.union(piece);
    let is_beside = |axis: usize, passage: usize| {
        let shorter = maze.size()[1 - axis].min(piece.size()[1 - axis]);
        both.size()[1 - axis] <= shorter + passage && 2 * maze.distance(piece, axis) <= 3 * passage
    };
    maze.distance(piece, 0) + maze.distance(piece, 1) == 0
        || pixels
            .widths(&both)
            .is_some_and(|it| is_beside(0, it.passage) || is_beside(1, it.passage))
}

/// The side of the squares, if most of the wall is in equal squares that grid lines keep apart.
fn tile_side(pieces: &[Piece]) -> Option<usize> {
    /// The border of the smallest maze.
    const LEAST_TILES: usize = 8;
    let is_square = |it: &&Piece| 4 * it.pixels >= 3 * it.frame.extent().pow(2);
    let squares: Vec<_> = pieces.iter().filter(is_square).collect();
    let side = squares.get(squares.len() / 2)?.frame.extent();
    let tiles = squares.iter().filter(|it| it.frame.extent().abs_diff(side) <= 1 + side / 8);
    let (count, covered) = tiles.fold((0, 0), |(count, sum), it| (count + 1, sum + it.pixels));
    (count >= LEAST_TILES && 2 * covered > pieces.iter().map(|it| it.pixels).sum()).then_some(side)
}

/// Makes wall of each stretch between two walls that is at most so wide.
fn fill_slits(pixels: &mut Pixels, width: usize) {
    let [rows, cols] = pixels.size;
    for (lines, len, line_step, step) in [(rows, cols, cols, 1), (cols, rows, 1, cols)] {
        for line in 0..lines {
            let mut last_wall = None;
            for along in 0..len {
                let index = |along: usize| line * line_step + along * step;
                if pixels.paints[index(along)].is_wall()
                    && let Some(last) = last_wall.replace(along)
                    && along - last <= width + 1
                {
                    (last..along).for_each(|it| pixels.paints[index(it)] = Paint::Wall);
                }
            }
        }
    }
}
