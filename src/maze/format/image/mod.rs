//! Pictures of mazes. Only what has been read for certain is answered, and anything else is refused.
//!
//! `decode` gives the pixels, `colours` proposes which are wall and floor, and `walls` chooses by their `outline`.
//! `lattice` proposes grids, and `cells` accepts one or reads by the pixel. `marks` and the gaps give the ends.

mod cells;
mod colours;
mod decode;
mod lattice;
mod marks;
mod outline;
mod pixels;
mod walls;

use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Error, Fault};
use cells::{Cells, Unit};
#[cfg(feature = "raster")]
pub(crate) use decode::OWN_TEXTS;
pub(crate) use decode::is_picture;
use pixels::Paint;
use walls::Walls;

fn no_maze() -> Box<Fault> {
    Fault::new("no maze shows in the picture")
        .help("it must be one maze, with an outer wall that does not zigzag, and with walls of one colour on a plain floor")
        .in_no_format()
}

fn unclear_tones() -> Box<Fault> {
    Fault::new("the picture has tones that could be wall or floor")
        .help("save it in two colours, with every wall whole")
        .in_no_format()
}

pub(super) fn parse(file: &[u8], budget: &Budget) -> Result<Maze, Error> {
    let Walls { mut pixels, outline, name, has_outer_wall } =
        walls::find(&decode::decode(file, budget)?, budget)?;
    let patches = marks::patches(&pixels, outline.widths, budget)?;
    outline.paint_outside(&mut pixels);
    let mut cells = Cells::read(&pixels, &outline, budget)?;
    if !has_outer_wall && cells.unit != Unit::Square {
        return Err(no_maze().into());
    } else if cells.unit == Unit::Pixel {
        cells::check_cracks(&pixels, &outline, budget)?;
    }

    let passage = outline.widths.passage;
    let rim = if has_outer_wall { std::mem::take(&mut cells.rim) } else { Vec::new() };
    let gaps = cells.maze.gaps(rim, if cells.unit == Unit::Pixel { passage } else { 1 });
    let marked = marks::place(&patches.items, &pixels, &mut cells, &gaps, passage);
    let has_paint = pixels.has_paint() && pixels.paints.iter().copied().any(Paint::is_colour);
    let Cells { mut maze, unit, lattice, .. } = cells;
    let (size, pitch) = (format!("{} by {}", maze.rows(), maze.cols()), lattice[1].pitch);
    let pitch = (10.0 * pitch).round() / 10.0;
    let grid = match unit {
        Unit::Cell => format!("{size} cells of {pitch} pixels, with thin {name}"),
        Unit::Square if pitch == 1.0 => format!("{size} squares of one pixel, with {name}"),
        Unit::Square => format!("{size} squares of {pitch} pixels, with {name}"),
        Unit::Pixel => format!("{size} pixels with {name} on no grid, so the cost is in pixels"),
    };
    // An outer wall from which nothing branches may be a frame.
    let is_plain =
        has_outer_wall && unit != Unit::Pixel && !has_paint && outline.branches(&pixels) > 0;
    maze.choose_ends(grid, &gaps, marked, is_plain);
    Ok(maze)
}
