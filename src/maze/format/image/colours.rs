//! Which colours of a picture are its walls and its floor.
//!
//! One of the two is the commonest colour. The other is, as in Otsu's method, the one that accounts for most
//! of the variance: its pixels times the square of its distance. Every pixel then has a place on the line from
//! floor to wall. A bright colour of another hue is paint, such as a mark or a solution.

use super::pixels::{Paint, Pixels};
use crate::Stop;
use crate::limits::{Budget, Charge};

/// How far from the floor to the wall each tone begins. A thin wall that falls between two pixels is
/// half as dark, and the ripples of JPEG stay below a fifth.
const TONES: [(f32, Paint); 3] = [(0.7, Paint::Wall), (0.45, Paint::Shaded), (0.22, Paint::Faint)];
/// Colours that are nearer than this are one, with noise. It is 35 of 255 in each channel.
const LEAST_CONTRAST: f32 = 60.0;
/// The spread between a colour's channels from which it has a hue, and from which that is a mark's.
const TINTED: f32 = 24.0;
const VIVID: f32 = 56.0;
/// The cosine of the angle, of 35°, within which two hues are the same.
const SAME_HUE: f32 = 0.82;
/// A colour whose channels all stay below this could be a dark wall as well as paint.
const LEAST_BRIGHTNESS: f32 = 100.0;
/// Walls may have this share of the pixels of the weightiest colour, if that is a broad solution or a frame.
const LEAST_SHARE: f32 = 1.0 / 16.0;
/// Grey with less than this share of the main contrast is that of grid lines.
const GRID_LINES: f32 = 0.35;
/// Enough to find the common colours of any picture.
const MOST_SAMPLES: usize = 1 << 20;

pub type Rgb = [f32; 3];
const WHITE: Rgb = [255.0; 3];

/// Five bits each of red, green and blue, as they look on white, and a bit for being transparent.
#[derive(Clone, Copy)]
pub struct Colour(u16);

impl Colour {
    const CLEAR: u16 = 1 << 15;
    /// As faint as the faintest of the [`TONES`].
    const LEAST_ALPHA: u8 = 56;

    #[inline]
    pub fn of(channels: [u8; 3], alpha: u8) -> Self {
        let on_white = |it: u8| (255 - u16::from(255 - it) * u16::from(alpha) / 255) >> 3;
        let clear = if alpha < Self::LEAST_ALPHA { Self::CLEAR } else { 0 };
        Self(
            clear
                | on_white(channels[0]) << 10
                | on_white(channels[1]) << 5
                | on_white(channels[2]),
        )
    }

    fn rgb(self) -> Rgb {
        [10, 5, 0].map(|shift| f32::from(self.0 >> shift & 31) * 255.0 / 31.0)
    }

    fn is_clear(self) -> bool {
        self.0 & Self::CLEAR != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Palette {
    pub wall: Rgb,
    pub floor: Rgb,
    /// Otherwise what is transparent looks white.
    pub has_clear_floor: bool,
}

impl Palette {
    pub const WHITE_ON_CLEAR: Self = Self { wall: WHITE, floor: [0.0; 3], has_clear_floor: true };

    pub fn swapped(self) -> Self {
        Self { wall: self.floor, floor: self.wall, ..self }
    }

    fn paint(self, colour: Colour) -> Paint {
        if self.has_clear_floor && colour.is_clear() {
            return Paint::Floor;
        }
        let rgb = colour.rgb();
        let (line, offset) = (minus(self.wall, self.floor), minus(rgb, self.floor));
        let level = dot(offset, line) / dot(line, line);
        let is_off_line = dot(offset, offset) - level * dot(offset, line) > VIVID * VIVID;
        // Blur and JPEG make a colour paler, and leave its hue. Pure blue is more vivid than navy.
        let is_shade_of = |own: Rgb| {
            let cosine = dot(hue(rgb), hue(own)) / (length(hue(rgb)) * length(hue(own)));
            let is_more_vivid = is_off_line && chroma(rgb) > chroma(own) + VIVID;
            chroma(own) >= TINTED / 2.0 && cosine > SAME_HUE && !is_more_vivid
        };
        let [_, middle, most] = sorted(rgb);
        if chroma(rgb) < TINTED || is_shade_of(self.wall) || is_shade_of(self.floor) {
            return TONES.iter().find(|tone| level >= tone.0).map_or(Paint::Floor, |tone| tone.1);
        } else if most < LEAST_BRIGHTNESS && is_dark(self.wall) {
            return Paint::Shaded;
        }
        // Yellow, cyan and magenta have two strong channels.
        let is_primary = chroma(rgb) >= VIVID && most - middle >= 0.4 * chroma(rgb);
        match rgb.iter().position(|&channel| channel == most) {
            Some(channel) if is_primary => [Paint::Red, Paint::Green, Paint::Blue][channel],
            _ => Paint::Tinted,
        }
    }
}

pub struct Bitmap {
    /// The rows and the columns.
    pub size: [usize; 2],
    pub colours: Vec<Colour>,
    pub _charge: Charge,
}

impl Bitmap {
    fn samples(&self) -> impl Iterator<Item = &Colour> {
        self.colours.iter().step_by((self.colours.len() / MOST_SAMPLES) | 1)
    }

    /// Whether it shows little on a white page, and much on a dark one.
    pub fn is_white_on_clear(&self) -> bool {
        let (mut clear, mut white, mut others) = (0, 0, 0);
        for colour in self.samples() {
            match colour.rgb() {
                _ if colour.is_clear() => clear += 1,
                rgb if rgb.iter().all(|&it| it > 255.0 - VIVID) => white += 1,
                // Light grey is the fringe of white.
                rgb => others += usize::from(is_dark(rgb) || chroma(rgb) >= TINTED),
            }
        }
        3 * clear > white && white > 2 * others
    }

    /// The pairs that may be wall and floor, the likeliest first, each with the darker colour as the wall.
    pub fn palettes(&self) -> Vec<Palette> {
        // Three bits of each channel gather a colour with its noise.
        let mut bins = [(0.0, [0.0; 3]); 512];
        for colour in self.samples() {
            let (count, mean) = &mut bins
                [usize::from(colour.0 >> 6 & 0o700 | colour.0 >> 4 & 0o70 | colour.0 >> 2 & 7)];
            *count += 1.0;
            let change = minus(colour.rgb(), *mean);
            *mean = [0, 1, 2].map(|channel| mean[channel] + change[channel] / *count);
        }
        let is_neutral = |rgb: Rgb| chroma(rgb) < TINTED || rgb.iter().all(|&it| it < 128.0);
        let commonest = |wanted: &dyn Fn(Rgb) -> bool| {
            let bins = bins.iter().filter(|bin| bin.0 > 0.0 && wanted(bin.1));
            bins.max_by(|a, b| a.0.total_cmp(&b.0)).map(|bin| bin.1)
        };
        let beside = |ground: Rgb| {
            let distance = |rgb| length(minus(rgb, ground));
            let weight = |bin: &(f32, Rgb)| bin.0 * distance(bin.1).powi(2);
            let mut others: Vec<_> =
                bins.into_iter().filter(|it| distance(it.1) >= LEAST_CONTRAST).collect();
            others.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
            let least = others.first().map_or(0.0, |heaviest| LEAST_SHARE * heaviest.0);
            others.into_iter().filter(move |it| it.0 > least).map(move |(_, wall)| {
                let palette = Palette { wall, floor: ground, has_clear_floor: false };
                if luminance(wall) < luminance(ground) { palette } else { palette.swapped() }
            })
        };
        let mut palettes: Vec<_> = commonest(&|_| true).into_iter().flat_map(beside).collect();
        // A painted solution may outweigh the walls and the floor, so grey and dark colours come first.
        let contrast = |palette: &Palette| length(minus(palette.wall, palette.floor));
        let least = palettes.first().map_or(0.0, |it| GRID_LINES * contrast(it));
        let is_plain =
            |it: &Palette| is_neutral(it.wall) && is_neutral(it.floor) && contrast(it) > least;
        if let Some(plain) = commonest(&is_neutral).into_iter().flat_map(beside).find(is_plain) {
            palettes.retain(|&it| it != plain);
            palettes.insert(0, plain);
        }
        palettes
    }

    pub fn painted(&self, palette: Palette, budget: &Budget) -> Result<Pixels, Stop> {
        let charge = budget.charge(self.colours.len())?;
        let mut known = vec![None; 1 << u16::BITS];
        let mut paints = Vec::with_capacity(self.colours.len());
        for row in self.colours.chunks(self.size[1]) {
            budget.check()?;
            paints.extend(row.iter().map(|&colour| {
                *known[usize::from(colour.0)].get_or_insert_with(|| palette.paint(colour))
            }));
        }
        let has_black_walls = is_dark(palette.wall) && chroma(palette.wall) < TINTED;
        let used = known.into_iter().flatten().collect();
        Ok(Pixels { size: self.size, paints, used, has_black_walls, _charge: charge })
    }
}

fn minus(a: Rgb, b: Rgb) -> Rgb {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Rgb, b: Rgb) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn length(rgb: Rgb) -> f32 {
    dot(rgb, rgb).sqrt()
}

fn luminance(rgb: Rgb) -> f32 {
    dot(rgb, [0.299, 0.587, 0.114])
}

fn is_dark(rgb: Rgb) -> bool {
    luminance(rgb) < LEAST_BRIGHTNESS
}

fn sorted(mut rgb: Rgb) -> Rgb {
    rgb.sort_by(f32::total_cmp);
    rgb
}

fn chroma(rgb: Rgb) -> f32 {
    sorted(rgb)[2] - sorted(rgb)[0]
}

/// The colour without its grey.
fn hue(rgb: Rgb) -> Rgb {
    minus(rgb, [rgb.iter().sum::<f32>() / 3.0; 3])
}
