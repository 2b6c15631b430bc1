//! The cells of a picture. A grid is accepted only if drawing it back gives the picture: away from the blur
//! at its lines, every square and every wall is all there or all absent. Paint may cover either.
//!
//! Any other picture is read by the pixel, unless its grey tones leave in doubt what is joined to what.

use super::lattice::{self, Lattice};
use super::outline::{LEAST_PASSAGES, Outline};
use super::pixels::{Frame, Paint, Pixels, Widths};
use super::{no_maze, unclear_tones};
use crate::limits::Budget;
use crate::maze::grid::Mark;
use crate::maze::shape::Shape;
use crate::maze::{Maze, Wall};
use crate::{Direction, Error, Fault};

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// Wide cells with thin walls between them.
    Cell,
    /// Squares that are open or solid, of one pixel or of many.
    Square,
    /// No grid.
    Pixel,
}

pub struct Cells {
    pub maze: Maze,
    pub unit: Unit,
    pub lattice: Lattice,
    /// The cell of each side that is open to the outside.
    pub rim: Vec<u32>,
}

impl Cells {
    /// The `pixels` have their outside painted.
    pub fn read(pixels: &Pixels, outline: &Outline, budget: &Budget) -> Result<Self, Error> {
        if outline.widths.passage > 1 {
            let (thin, squares) = lattice::candidates(pixels, outline);
            if let Some(cells) =
                thin.map(|it| Self::of_walls(pixels, it, budget)).transpose()?.flatten()
            {
                return Ok(cells);
            }
            for lattice in squares {
                if lattice[0].is_exact() && !pixels.has_tones()
                    || are_squares(pixels, lattice, budget)?
                {
                    return Self::of_squares(pixels, lattice, Unit::Square, budget);
                }
            }
        }
        check_tones(pixels, outline, budget)?;
        if outline.widths.passage <= 2 && outline.widths.passage.min(outline.widths.wall) == 1 {
            return Self::of_squares(
                pixels,
                lattice::of_pixels(&outline.frame),
                Unit::Square,
                budget,
            );
        }
        check_passages(pixels, outline, budget)?;
        Self::of_squares(pixels, lattice::of_pixels(&pixels.whole()), Unit::Pixel, budget)
    }

    /// The pixel in the middle of a cell.
    pub fn middle(&self, cell: u32) -> [usize; 2] {
        let [row, col] = [cell / self.maze.cols(), cell % self.maze.cols()];
        [self.lattice[0].middle(row as usize), self.lattice[1].middle(col as usize)]
    }

    fn closed(lattice: Lattice, unit: Unit, budget: &Budget) -> Result<Self, Error> {
        let shape = Shape::new(lattice[0].cells as u64, lattice[1].cells as u64)?;
        Ok(Self { maze: Maze::closed(shape, budget)?, unit, lattice, rim: Vec::new() })
    }

    fn of_squares(
        pixels: &Pixels,
        lattice: Lattice,
        unit: Unit,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut cells = Self::closed(lattice, unit, budget)?;
        let [rows, cols] =
            lattice.map(|axis| Vec::from_iter((0..axis.cells).map(|it| axis.middle(it))));
        // A row of squares, with the outside around it.
        let squares = |row: usize| {
            let mut squares = vec![Paint::Outside; cols.len() + 2];
            if let Some(&row) = rows.get(row) {
                squares[1..]
                    .iter_mut()
                    .zip(&cols)
                    .for_each(|(it, &col)| *it = pixels.at([row, col]));
            }
            squares
        };
        let is_solid = |paint: Paint| paint.is_wall() | (paint == Paint::Outside);
        cells.maze.charge.grow(rows.len() * cols.len())?;
        cells.maze.solid.reserve_exact(rows.len() * cols.len());
        let (mut above, mut here) = (squares(usize::MAX), squares(0));
        for row in 0..rows.len() {
            budget.check()?;
            let below = squares(row + 1);
            cells.maze.solid.extend(here[1..=cols.len()].iter().map(|&it| is_solid(it)));
            for beyond in [&above[1..], &below[1..], &here[..], &here[2..]] {
                let opens =
                    |&col: &usize| beyond[col] == Paint::Outside && !is_solid(here[col + 1]);
                cells.rim.extend(
                    (0..cols.len()).filter(opens).map(|col| (row * cols.len() + col) as u32),
                );
            }
            (above, here) = (here, below);
        }
        cells.maze.join_cells();
        Ok(cells)
    }

    fn of_walls(pixels: &Pixels, lattice: Lattice, budget: &Budget) -> Result<Option<Self>, Error> {
        let mut cells = Self::closed(lattice, Unit::Cell, budget)?;
        let (shape, mut passages) = (cells.maze.shape, 0);
        let insides = lattice.map(|axis| Vec::from_iter((0..axis.cells).map(|it| axis.inside(it))));
        let lines = lattice.map(|axis| Vec::from_iter((0..=axis.cells).map(|it| axis.on_line(it))));
        for cell in 0..shape.cells() {
            budget.check_at(cell as usize)?;
            let place = [cell / shape.cols, cell % shape.cols].map(|it| it as usize);
            let inside = Frame([0, 1].map(|axis| insides[axis][place[axis]].clone()));
            if is_solid(pixels, &inside) != Some(false) {
                return Ok(None);
            } else if pixels.at(cells.middle(cell)) == Paint::Outside {
                cells.maze.mark(cell, Mark::Solid)?;
                continue;
            }
            for side in Direction::ALL {
                let is_far = matches!(side, Direction::South | Direction::East);
                let leads_in = shape.has_neighbour(cell, side)
                    && pixels.at(cells.middle(shape.toward(cell, side))) != Paint::Outside;
                if leads_in && !is_far {
                    continue;
                }
                let (axis, mut strip) = (side.axis(), inside.clone());
                strip.0[axis] = lines[axis][place[axis] + usize::from(is_far)].clone();
                match has_wall(pixels, &strip, axis) {
                    None => return Ok(None),
                    Some(true) => {}
                    Some(false) if leads_in => {
                        cells.maze.put(cell, side, Wall::None);
                        passages += 1;
                    }
                    Some(false) => cells.rim.push(cell),
                }
            }
        }
        // A maze has about a passage for each cell. A table has none, and an empty box has no wall.
        let open = (0..shape.cells()).filter(|&cell| !cells.maze.is_solid(cell)).count();
        Ok((2 * passages >= open && passages < shape.inner_sides().count()).then_some(cells))
    }
}

/// `None` if the area is neither all wall nor all open.
fn is_solid(pixels: &Pixels, area: &Frame) -> Option<bool> {
    let count = |wanted: fn(Paint) -> bool| -> usize {
        pixels.rows(area).map(|row| row.iter().filter(|&&it| wanted(it)).count()).sum()
    };
    match count(|it| it >= Paint::Faint) {
        0 => Some(false),
        _ if 2 * count(|it| it == Paint::Wall) > area.area() => {
            (count(|it| !it.is_wall() && !it.is_colour()) == 0).then_some(true)
        }
        inked => (count(Paint::is_wall) == 0 && 2 * inked < area.area()).then_some(false),
    }
}

/// Whether a wall runs all along a strip that lies on a line of this axis. `None` if one runs part of the way.
fn has_wall(pixels: &Pixels, strip: &Frame, axis: usize) -> Option<bool> {
    let (mut bold, mut faint, mut painted, mut smudged) = (0, 0, 0, 0);
    let len = strip.size()[1 - axis];
    for along in strip.0[1 - axis].clone() {
        let at = |across| pixels.at(if axis == 0 { [across, along] } else { [along, across] });
        let darkest = strip.0[axis].clone().map(at).max()?;
        // The dark edge of a mark is as likely as a wall that the mark has tinted.
        smudged +=
            usize::from(darkest.is_tone() && strip.0[axis].clone().any(|it| at(it).is_colour()));
        bold += usize::from(darkest.is_wall());
        faint += usize::from(darkest == Paint::Faint);
        painted += usize::from(darkest.is_colour());
    }
    if bold == 0 && 2 * faint <= len {
        Some(false)
    } else {
        (bold + faint + painted == len && 2 * smudged <= len).then_some(true)
    }
}

/// A hairline between two open squares is a wall that the grid would lose, unless all of them have one.
fn are_squares(pixels: &Pixels, [rows, cols]: Lattice, budget: &Budget) -> Result<bool, Error> {
    let (mut solid, mut pairs, mut parted) = (0, 0, 0);
    let insides: Vec<_> = (0..cols.cells).map(|col| cols.inside(col)).collect();
    let middles: Vec<_> = (0..cols.cells).map(|col| cols.middle(col)).collect();
    for row in 0..rows.cells {
        budget.check()?;
        let (inside, y, y_before) =
            (rows.inside(row), rows.middle(row), rows.middle(row.max(1) - 1));
        for (col, &x) in middles.iter().enumerate() {
            let area = Frame([inside.clone(), insides[col].clone()]);
            let Some(is_solid) = is_solid(pixels, &area) else { return Ok(false) };
            if is_solid != pixels.at([y, x]).is_wall() {
                return Ok(false);
            }
            solid += usize::from(is_solid);
            for from in [[y_before, x], [y, middles[col.max(1) - 1]]] {
                if !is_solid && from != [y, x] && !pixels.at(from).is_wall() {
                    let between = Frame([from[0]..y + 1, from[1]..x + 1]);
                    pairs += 1;
                    parted += usize::from(pixels.rows(&between).flatten().any(|it| it.is_wall()));
                }
            }
        }
    }
    Ok(solid > 0 && (parted == 0 || parted == pairs))
}

/// Tones between wall and floor may line a wall. They may not fill a passage, nor decide what is joined.
fn check_tones(pixels: &Pixels, outline: &Outline, budget: &Budget) -> Result<(), Error> {
    if !pixels.has_tones() {
        return Ok(());
    }
    let (passage, step) = (outline.widths.passage, outline.widths.passage / 3);
    let diagonal = step * pixels.size[1] + step;
    let corners = [0, 2 * step, diagonal, 2 * (diagonal - step), 2 * diagonal];
    let fills = |area: &[Paint]| corners.iter().all(|&corner| area[corner].is_tone());
    let count = |wanted: &dyn Fn(Paint) -> bool| -> Result<usize, Error> {
        let (pieces, _) = pixels.pieces(wanted, budget)?;
        Ok(pieces.items.iter().filter(|it| it.frame.extent() >= passage).count())
    };
    let pieces = |least_wall: Paint| -> Result<_, Error> {
        Ok([count(&|it| it >= least_wall)?, count(&|it| it < least_wall && it != Paint::Outside)?])
    };
    if pixels.paints.windows(2 * diagonal + 1).any(fills)
        || pieces(Paint::Faint)? != pieces(Paint::Shaded)?
    {
        return Err(unclear_tones().into());
    }
    Ok(())
}

/// A maze is several passages across, and much of its floor is in one piece. A plot or a table is not so.
fn check_passages(pixels: &Pixels, outline: &Outline, budget: &Budget) -> Result<(), Error> {
    /// The largest piece of floor covers one in so many of the frame's pixels. Half of a sealed triangle does.
    const LEAST_SHARE: usize = 10;
    let (floors, _) = pixels.pieces(|it| !it.is_wall() && it != Paint::Outside, budget)?;
    let largest = floors.items.iter().map(|it| it.pixels).max().unwrap_or(0);
    let is_wide = outline.frame.extent() > LEAST_PASSAGES * outline.widths.passage;
    if is_wide && LEAST_SHARE * largest >= outline.frame.area() {
        Ok(())
    } else {
        Err(no_maze().into())
    }
}

/// A path would slip through a *crack*: an opening in a wall that is far narrower than the floor on both sides.
pub fn check_cracks(pixels: &Pixels, outline: &Outline, budget: &Budget) -> Result<(), Error> {
    /// A crack is no wider than one in so many parts of a passage.
    const PARTS: usize = 5;
    let (frame, Widths { wall, passage }) = (&outline.frame, outline.widths);
    for axis in [0, 1] {
        let place =
            |line: usize, along: usize| if axis == 0 { [line, along] } else { [along, line] };
        let is_floor = |line: usize, along: usize| {
            let is_within = frame.0[axis].contains(&line) && frame.0[1 - axis].contains(&along);
            is_within && !pixels.at(place(line, along)).is_wall()
        };
        // Whether the floor gets wide within the next few lines that way, before a wall ends it.
        let widens = |line: usize, along: usize, step: isize| {
            let lines =
                (1..=(wall + passage) as isize).map(|it| line.wrapping_add_signed(it * step));
            let is_wide = |line| {
                (along.saturating_sub(passage / 3)..=along + passage / 3)
                    .all(|it| is_floor(line, it))
            };
            lines.take_while(|&line| is_floor(line, along)).any(is_wide)
        };
        for line in frame.0[axis].clone() {
            budget.check()?;
            let mut first = frame.0[1 - axis].start;
            for run in pixels.line(frame, axis, line).chunk_by(PartialEq::eq) {
                let (middle, is_narrow) =
                    (first + run.len() / 2, !run[0] && run.len() <= passage / PARTS);
                if is_narrow && widens(line, middle, 1) && widens(line, middle, -1) {
                    let [row, col] = place(line, middle);
                    let fault = Fault::new(format!(
                        "a wall of the picture has a crack at {row},{col}, which could be a way or a flaw"
                    ));
                    return Err(fault
                        .help("paint it over, or make it as wide as a passage")
                        .into());
                }
                first += run.len();
            }
        }
    }
    Ok(())
}
