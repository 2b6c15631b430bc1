//! Pictures of mazes. Only what has been read for certain is answered, and anything else is refused.
//!
//! `decode` gives the pixels, and `colours` tells wall from floor. `outline` finds the outer wall. `lattice`
//! proposes grids, and `cells` accepts one or reads by the pixel. `marks` and the gaps give the ends.

mod cells;
mod colours;
mod decode;
mod lattice;
mod marks;
mod outline;
mod pixels;

use crate::limits::Budget;
use crate::maze::Maze;
use crate::{Error, Fault};
use cells::{Cells, Unit};
use colours::{Bitmap, Palette};
#[cfg(feature = "raster")]
pub(crate) use decode::OWN_TEXTS;
pub(crate) use decode::is_picture;
use outline::Outline;
use pixels::{Paint, Pixels};

/// How many colours are tried as the walls'. A frame and a caption may each outweigh them.
const MOST_PALETTES: usize = 3;

fn no_maze() -> Box<Fault> {
    Fault::new("no maze shows in the picture")
        .help("it must be one maze, with an outer wall, and with walls of one colour on a plain floor")
        .in_no_format()
}

fn unclear_tones() -> Box<Fault> {
    Fault::new("the picture has tones that could be wall or floor")
        .help("save it larger, or in two colours")
        .in_no_format()
}

/// A picture whose walls have been found.
struct Walls {
    pixels: Pixels,
    outline: Outline,
    /// How an answer describes them.
    name: &'static str,
}

const NO_OUTER_WALL: &str = "dark walls and no outer wall";

pub(super) fn parse(file: &[u8], budget: &Budget) -> Result<Maze, Error> {
    let Walls { mut pixels, outline, name } = find_walls(&decode::decode(file, budget)?, budget)?;
    let patches = marks::patches(&pixels, outline.widths, budget)?;
    outline.paint_outside(&mut pixels);
    let mut cells = Cells::read(&pixels, &outline, budget)?;
    let has_outer_wall = name != NO_OUTER_WALL;
    if !has_outer_wall && cells.unit != Unit::Square {
        return Err(no_maze().into());
    }

    let passage = outline.widths.passage;
    let rim = if has_outer_wall { std::mem::take(&mut cells.rim) } else { Vec::new() };
    let gaps = cells.maze.gaps(rim, if cells.unit == Unit::Pixel { passage } else { 1 });
    let marked = marks::place(&patches.items, &pixels, &mut cells, &gaps, passage);
    let has_paint = pixels.used.iter().any(|it| it.is_colour())
        && pixels.paints.iter().copied().any(Paint::is_colour);
    let Cells { mut maze, unit, lattice, .. } = cells;
    let (size, pitch) = (format!("{} by {}", maze.rows(), maze.cols()), lattice[1].pitch);
    let pitch = (10.0 * pitch).round() / 10.0;
    let grid = match unit {
        Unit::Cell => format!("{size} cells of {pitch} pixels, with thin {name}"),
        Unit::Square if pitch == 1.0 => format!("{size} squares of one pixel, with {name}"),
        Unit::Square => format!("{size} squares of {pitch} pixels, with {name}"),
        Unit::Pixel => format!("{size} pixels with {name} on no grid, so the cost is in pixels"),
    };
    let is_plain = has_outer_wall && unit != Unit::Pixel && !has_paint;
    maze.choose_ends(grid, &gaps, marked, is_plain);
    Ok(maze)
}

/// Walls are the darker colour, unless only the lighter one is shaped like walls.
fn find_walls(bitmap: &Bitmap, budget: &Budget) -> Result<Walls, Error> {
    let outlined = |palette: Palette, name| -> Result<Option<Walls>, Error> {
        let mut pixels = bitmap.painted(palette, budget)?;
        Ok(Outline::find(&mut pixels, budget)?.map(|outline| Walls { pixels, outline, name }))
    };
    let is_convincing = |walls: &Walls| walls.outline.is_convincing(&walls.pixels);
    if bitmap.is_white_on_clear()
        && let Some(walls) = outlined(Palette::WHITE_ON_CLEAR, "white walls")?.filter(is_convincing)
    {
        return Ok(walls);
    }
    let palettes = bitmap.palettes();
    for &palette in palettes.iter().take(MOST_PALETTES) {
        let dark = match outlined(palette, "dark walls")? {
            Some(dark) if is_convincing(&dark) => return Ok(dark),
            dark => dark,
        };
        let light = outlined(palette.swapped(), "light walls")?.filter(is_convincing);
        let is_closed = |walls: &Walls| walls.outline.gaps == 0;
        match (dark, light) {
            (Some(dark), Some(light))
                if !light.outline.has_thin_walls() && (is_closed(&dark) || is_closed(&light)) =>
            {
                return Err(Fault::new(
                    "the walls of this picture could be its dark parts or its light ones",
                )
                .help("cut off its margin, and make the walls dark")
                .into());
            }
            (_, Some(light)) => return Ok(light),
            // Dark areas that are far wider than the light lines between them are no walls.
            (Some(dark), None) if dark.outline.widths.wall <= 3 * dark.outline.widths.passage => {
                return Ok(dark);
            }
            _ => {}
        }
    }
    let pixels = bitmap.painted(*palettes.first().ok_or_else(no_maze)?, budget)?;
    let outline = Outline::edge_of(&pixels).ok_or_else(no_maze)?;
    Ok(Walls { pixels, outline, name: NO_OUTER_WALL })
}
