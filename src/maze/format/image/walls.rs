//! Which of a picture's colours is its walls: the first that has an outline.
//!
//! Walls are the darker of a pair, unless they are thin lines of the lighter. Either may have an outline, since
//! the floor between light walls looks like a dark maze in a margin. Where the two are as likely, it is an error.

use super::colours::{Bitmap, Palette};
use super::no_maze;
use super::outline::{Outline, USUAL_GAPS};
use super::pixels::Pixels;
use crate::limits::Budget;
use crate::{Error, Fault};

/// How many colours are tried as the walls'. A frame and a caption may each outweigh them.
const MOST_PALETTES: usize = 3;

/// A picture whose walls have been found.
pub struct Walls {
    pub pixels: Pixels,
    pub outline: Outline,
    /// How an answer describes them.
    pub name: &'static str,
    /// Otherwise the picture's edge is the maze's.
    pub has_outer_wall: bool,
}

impl Walls {
    /// Then they may be the floor between thin walls of the other colour.
    fn are_thick(&self) -> bool {
        self.outline.widths.wall >= 2 * self.outline.widths.passage
    }

    fn are_wall_like(&self) -> bool {
        self.outline.is_wall_like(&self.pixels)
    }

    /// Then the other colour has too many gaps to be the walls.
    fn have_branches(&self) -> bool {
        self.outline.is_rectangle() && self.outline.branches(&self.pixels) > USUAL_GAPS
    }

    fn have_usual_gaps(&self) -> bool {
        (1..=USUAL_GAPS).contains(&self.outline.gaps)
    }

    /// A small maze has few branches. It has thin walls, or gaps, or marks and at least one branch.
    fn are_likely(&self) -> bool {
        let is_marked = self.pixels.has_paint() && self.outline.branches(&self.pixels) > 0;
        self.outline.has_thin_walls()
            || self.are_wall_like() && (self.have_usual_gaps() || is_marked)
    }
}

pub fn find(bitmap: &Bitmap, budget: &Budget) -> Result<Walls, Error> {
    let outlined = |palette: Palette, name| -> Result<Option<Walls>, Error> {
        let mut pixels = bitmap.painted(palette, budget)?;
        Ok(Outline::find(&mut pixels, budget)?.map(|outline| Walls {
            pixels,
            outline,
            name,
            has_outer_wall: true,
        }))
    };
    let mut has_white_floor = false;
    if bitmap.is_white_on_clear() {
        match outlined(Palette::WHITE_ON_CLEAR, "white walls")? {
            Some(white) if !white.are_thick() => return Ok(white),
            white => has_white_floor = white.is_some(),
        }
    }
    let palettes = bitmap.palettes();
    for &palette in palettes.iter().take(MOST_PALETTES) {
        let dark = match outlined(palette, "dark walls")? {
            // A colour may as well be the solution between thick white walls.
            Some(dark) if has_white_floor && !dark.pixels.has_black_walls => break,
            Some(dark) if dark.are_wall_like() && dark.have_branches() => return Ok(dark),
            dark => dark,
        };
        let is_floor =
            |dark: &Walls| dark.are_thick() && (dark.pixels.has_paint() || !dark.have_usual_gaps());
        let light = outlined(palette.swapped(), "light walls")?.filter(Walls::are_wall_like);
        let has_outline = dark.is_some();
        match (dark.filter(|it| !is_floor(it)), light) {
            (None, None) if has_outline => break,
            (None, None) => {}
            (Some(dark), None) => return Ok(dark),
            (Some(dark), Some(light)) if dark.are_likely() && !light.have_branches() => {
                return Ok(dark);
            }
            (None, Some(light))
                if light.outline.has_thin_walls()
                    && (light.have_branches()
                        || !light.outline.is_rectangle() && !light.pixels.has_paint()) =>
            {
                return Ok(light);
            }
            _ => {
                let fault = Fault::new(
                    "the walls of the picture could be its dark parts or its light ones",
                );
                return Err(fault.help("cut off its margin, and make the walls dark").into());
            }
        }
    }
    let pixels = bitmap.painted(*palettes.first().ok_or_else(no_maze)?, budget)?;
    let outline = Outline::edge_of(&pixels).ok_or_else(no_maze)?;
    Ok(Walls {
        pixels,
        outline,
        name: "dark walls, up to the picture's edge",
        has_outer_wall: false,
    })
}
