//! How series and curves look.

use crate::render::canvas::{Canvas, NO_FILL, PAPER, Pen, Point};

pub const FAINT: &str = "#8c8c8c";
/// Colours that stay apart for the colour-blind. Each round of them has a shape of its own.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5d3a9b", "#7a5c00"];
/// The corners of a triangle, a square and a diamond. Discs come first.
const SHAPES: [&[Point]; 3] = [
    &[(0.0, -5.0), (5.0, 4.0), (-5.0, 4.0), (0.0, -5.0)],
    &[(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0), (-4.0, -4.0)],
    &[(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0), (0.0, -5.0)],
];

/// How a curve is drawn. A number is that of the series whose colour it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Line(usize),
    Dashed(usize),
    Faint,
    /// The rest stay level from each point to the next.
    Steps(usize),
    DashedSteps(usize),
}

impl Style {
    pub fn pen(self) -> Pen {
        match self {
            Self::Line(series) | Self::Steps(series) => Pen::solid(colour(series), 2.0),
            Self::Dashed(series) | Self::DashedSteps(series) => {
                Pen::dashed(colour(series), 2.0, [5.0, 3.0])
            }
            Self::Faint => Pen::dashed(FAINT, 1.5, [2.0, 3.0]),
        }
    }

    pub fn has_steps(self) -> bool {
        matches!(self, Self::Steps(_) | Self::DashedSteps(_))
    }
}

pub fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

pub fn pale(series: usize) -> String {
    format!("{}38", colour(series))
}

/// From pale yellow at 0 to a red at 1 on which black text can still be read. `None` is grey.
pub fn heat(share: Option<f32>) -> String {
    const ENDS: [[f32; 3]; 2] = [[255.0, 250.0, 214.0], [236.0, 100.0, 66.0]];
    let Some(share) = share else { return "#eeeeee".into() };
    let [red, green, blue] =
        [0, 1, 2].map(|it| (ENDS[0][it] + share * (ENDS[1][it] - ENDS[0][it])) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The mark of a row that finished.
pub fn draw_mark(canvas: &mut Canvas, (x, y): Point, series: usize) {
    let rim = Pen::solid(PAPER, 0.8);
    match (series / COLOURS.len()).checked_sub(1).and_then(|round| SHAPES.get(round)) {
        None => canvas.circle((x, y), 4.0, rim, colour(series)),
        Some(shape) => {
            canvas.lines([shape.iter().map(|it| (x + it.0, y + it.1))], rim, colour(series))
        }
    }
}

/// The mark of a row that gave up.
pub fn draw_cross(canvas: &mut Canvas, (x, y): Point, colour: &'static str) {
    let arms = [[(x - 4.0, y - 4.0), (x + 4.0, y + 4.0)], [(x - 4.0, y + 4.0), (x + 4.0, y - 4.0)]];
    canvas.lines(arms, Pen::solid(colour, 2.0), NO_FILL);
}
