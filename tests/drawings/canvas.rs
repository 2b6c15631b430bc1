//! A picture to draw on, and the disguises in which pictures of mazes come.

use std::io::Cursor;
use std::ops::Range;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::sample::Dice;

pub type Colour = [u8; 4];
pub const BLACK: Colour = [0, 0, 0, 255];
pub const WHITE: Colour = [255; 4];

pub struct Canvas {
    pub image: RgbaImage,
    pub wall: Colour,
    pub floor: Colour,
    /// How much it has been scaled.
    pub scale: f64,
    /// What has been done to it, for a test that fails.
    pub notes: Vec<String>,
}

impl Canvas {
    /// A floor of so many rows and columns, in colours of the dice's choice. Only thin walls may be
    /// white on black, since white squares on black are a maze of black squares too.
    pub fn new([rows, cols]: [u32; 2], has_thin_walls: bool, dice: &mut Dice) -> Self {
        let colours = [
            (BLACK, WHITE),
            (BLACK, WHITE),
            ([40, 40, 60, 255], WHITE),
            ([128, 128, 128, 255], WHITE),
            ([170, 170, 170, 255], WHITE),
            ([255, 165, 0, 255], WHITE),
            ([0, 30, 100, 255], WHITE),
            ([70, 50, 40, 255], [250, 240, 210, 255]),
            (BLACK, [0; 4]),
            (WHITE, [0; 4]),
            (WHITE, BLACK),
        ];
        let (wall, floor) = dice.pick(&colours[..colours.len() - usize::from(!has_thin_walls)]);
        let notes = vec![format!("{wall:?} on {floor:?}")];
        Self {
            image: RgbaImage::from_pixel(cols, rows, Rgba(floor)),
            wall,
            floor,
            scale: 1.0,
            notes,
        }
    }

    pub fn fill(&mut self, rows: Range<u32>, cols: Range<u32>, colour: Colour) {
        for y in rows.start..rows.end.min(self.image.height()) {
            for x in cols.start..cols.end.min(self.image.width()) {
                self.image.put_pixel(x, y, Rgba(colour));
            }
        }
    }

    pub fn dot(&mut self, [y, x]: [u32; 2], radius: u32, colour: Colour) {
        for row in y.saturating_sub(radius)..=y + radius {
            let half = (radius.pow(2) + radius - row.abs_diff(y).pow(2)).isqrt();
            self.fill(row..row + 1, x.saturating_sub(half)..x + half + 1, colour);
        }
    }

    pub fn pad(&mut self, width: u32, colour: Colour) {
        let (cols, rows) = self.image.dimensions();
        let mut padded = RgbaImage::from_pixel(cols + 2 * width, rows + 2 * width, Rgba(colour));
        imageops::replace(&mut padded, &self.image, width.into(), width.into());
        self.image = padded;
    }

    fn does(&mut self, name: &str, one_in: usize, dice: &mut Dice) -> bool {
        let does = dice.one_in(one_in);
        self.notes.extend(does.then(|| name.into()));
        does
    }

    /// Adds any of a margin, a caption, a speck, axes and a frame.
    pub fn surround(&mut self, dice: &mut Dice) {
        let ink = if self.wall == WHITE { WHITE } else { dice.pick(&[BLACK, self.wall]) };
        if self.does("margin", 2, dice) {
            self.pad(dice.pick(&[1, 3, 10]), self.floor);
        }
        if self.does("caption", 4, dice) {
            self.pad(12, self.floor);
            for x in (12..self.image.width() - 12).step_by(7).take(2 + dice.below(8)) {
                self.fill(2..9, x..x + 1, ink);
                for y in [2, 5, 8].into_iter().filter(|_| dice.one_in(2)) {
                    self.fill(y..y + 1, x..x + 5, ink);
                }
            }
        }
        if self.does("speck", 4, dice) {
            self.pad(5, self.floor);
            let x = dice.below(self.image.width() as usize) as u32;
            self.fill(1..3, x..x + 2, ink);
        }
        if self.does("axes", 6, dice) {
            self.pad(10, self.floor);
            let (cols, rows) = self.image.dimensions();
            self.fill(2..rows - 4, 4..5, ink);
            self.fill(rows - 5..rows - 4, 4..cols - 2, ink);
            for tick in (10..rows.min(cols) - 10).step_by(25) {
                self.fill(tick..tick + 1, 1..4, ink);
                self.fill(rows - 4..rows - 1, tick..tick + 1, ink);
            }
        }
        if self.does("frame", 5, dice) {
            self.pad(dice.pick(&[3, 8]), self.floor);
            self.pad(dice.pick(&[1, 2, 6]), ink);
            self.pad(dice.pick(&[0, 4]), self.floor);
        }
    }

    /// Saves it in any format. Unless it must stay sharp, it may be scaled, and be a JPEG.
    pub fn save(&mut self, may_blur: bool, dice: &mut Dice) -> Vec<u8> {
        if may_blur && self.does("scaled", 3, dice) {
            self.scale = dice.pick(&[0.8, 1.13, 1.5, 2.37]);
            let [cols, rows] = [self.image.width(), self.image.height()]
                .map(|it| (f64::from(it) * self.scale) as u32);
            let filter =
                dice.pick(&[FilterType::Nearest, FilterType::Triangle, FilterType::CatmullRom]);
            // Dropping pixels would drop whole walls.
            let filter = if self.scale < 1.0 { FilterType::Triangle } else { filter };
            self.image = imageops::resize(&self.image, cols, rows, filter);
            self.notes.push(format!("by {} with {filter:?}", self.scale));
        }
        let (mut file, picture) = (Cursor::new(Vec::new()), DynamicImage::from(self.image.clone()));
        if self.floor[3] == 0 {
            picture.write_to(&mut file, ImageFormat::Png).unwrap();
        } else if may_blur && self.does("JPEG", 3, dice) {
            let encoder = JpegEncoder::new_with_quality(&mut file, dice.pick(&[60, 75, 90]));
            picture.into_rgb8().write_with_encoder(encoder).unwrap();
        } else {
            let has_few_colours = self.scale == 1.0;
            let formats = [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Gif];
            let format = dice.pick(&formats[..2 + usize::from(has_few_colours)]);
            picture.into_rgb8().write_to(&mut file, format).unwrap();
        }
        file.into_inner()
    }
}
