//! A PNG, JPEG, GIF or BMP file as a colour for each pixel. The crate `image` decodes it.

use std::fmt::Display;
use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::colours::{Bitmap, Colour};
use crate::error::Checked;
use crate::limits::Budget;
use crate::maze::shape::Shape;
use crate::{Error, Fault};

/// The keyword and the opening of the text by which this program's own PNGs are known: a maze, and any other.
pub(crate) const OWN_TEXTS: [[&str; 2]; 2] =
    [["Description", "black: carbon fibre"], ["Software", "ricochet"]];
/// As in JPEG and GIF. It keeps the tables that have an entry for each row or column small.
const MOST_PIXELS_A_SIDE: u32 = 65_535;
/// A progressive JPEG holds two bytes for each sample, beside the picture that it fills.
const DECODER_COPIES: usize = 3;

/// Some signatures, such as `BM`, may open a text too. But no text has a zero byte.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    (head.contains(&0) || head.starts_with(b"\x89PNG")) && image::guess_format(head).is_ok()
}

fn damaged(cause: impl Display) -> Box<Fault> {
    Fault::new(format!("this picture cannot be read: {}", cause.to_string().trim_end()))
}

fn no_input(message: &str, help: &str) -> Box<Fault> {
    Fault::new(message).help(help).in_no_format()
}

fn animation() -> Box<Fault> {
    no_input("the picture is an animation", "save the frame that shows the maze")
}

/// The size is checked and paid for before anything is inflated.
pub fn decode(file: &[u8], budget: &Budget) -> Result<Bitmap, Error> {
    let format = image::guess_format(file).map_err(damaged)?;
    match format {
        ImageFormat::Png => check_png(file)?,
        ImageFormat::Jpeg => check_jpeg(file)?,
        ImageFormat::Gif | ImageFormat::Bmp => {}
        _ => Err(no_input("only PNG, JPEG, GIF and BMP pictures are read", "save it as PNG"))?,
    }
    // A GIF's frame may be larger than the size that the file states.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(budget.spare_bytes() as u64);
    let mut reader = ImageReader::with_format(Cursor::new(file), format);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    check_size(decoder.dimensions())?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let is_streamed = format == ImageFormat::Png && orientation.to_exif() == 1;
    let copies = if is_streamed { 1 } else { DECODER_COPIES };
    let bytes = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
    let _inflated = budget.charge(bytes.saturating_mul(copies))?;
    if format == ImageFormat::Gif {
        let mut gif = GifDecoder::new(Cursor::new(file)).map_err(damaged)?;
        gif.set_limits(limits).map_err(damaged)?;
        if gif.into_frames().take(2).map_while(Result::ok).count() > 1 {
            return Err(animation().into());
        }
    }
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);

    let size = [picture.height(), picture.width()].map(|side| side as usize);
    let charge = budget.charge(size[0] * size[1] * size_of::<Colour>())?;
    let samples = usize::from(picture.color().channel_count());
    let mut colours = Vec::with_capacity(size[0] * size[1]);
    for row in picture.as_bytes().chunks(picture.as_bytes().len() / size[0]) {
        budget.check()?;
        let high_byte = |pair: &[u8; 2]| (u16::from_ne_bytes(*pair) >> 8) as u8;
        let narrowed: Option<Vec<_>> = (row.len() > size[1] * samples)
            .then(|| row.as_chunks().0.iter().map(high_byte).collect());
        let row = narrowed.as_deref().unwrap_or(row);
        match samples {
            1 => colours.extend(row.iter().map(|&grey| Colour::of([grey; 3], u8::MAX))),
            2 => colours.extend(row.as_chunks().0.iter().map(|&[v, a]| Colour::of([v; 3], a))),
            3 => colours.extend(row.as_chunks().0.iter().map(|&rgb| Colour::of(rgb, u8::MAX))),
            _ => colours
                .extend(row.as_chunks().0.iter().map(|&[r, g, b, a]| Colour::of([r, g, b], a))),
        }
    }
    Ok(Bitmap { size, colours, _charge: charge })
}

fn check_size((cols, rows): (u32, u32)) -> Checked<()> {
    Shape::new(rows.into(), cols.into())?;
    if rows.max(cols) > MOST_PIXELS_A_SIDE {
        return Err(Fault::new(format!("a picture of {rows} by {cols} is too large"))
            .help(format!("the limit is {MOST_PIXELS_A_SIDE} pixels a side")));
    }
    Ok(())
}

/// Looks at what `image` does not pass on. Its decoder panics on a palette that is not up to 256 whole colours.
fn check_png(file: &[u8]) -> Checked<()> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    check_size(decoder.read_header_info().map_err(damaged)?.size())?;
    let reader = decoder.read_info().map_err(damaged)?;
    let info = reader.info();
    let is_own = |chunk: &png::text_metadata::TEXtChunk| {
        OWN_TEXTS.iter().any(|[key, text]| chunk.keyword == *key && chunk.text.starts_with(text))
    };
    if info.palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256) {
        Err(damaged("its palette is damaged"))
    } else if info.uncompressed_latin1_text.iter().any(is_own) {
        Err(no_input("ricochet drew the picture", "give the file that it was drawn from"))
    } else if info.animation_control.is_some_and(|it| it.num_frames > 1) {
        Err(animation())
    } else {
        Ok(())
    }
}

/// The decoder fills in what a file that is cut short lacks, and says nothing.
fn check_jpeg(file: &[u8]) -> Checked<()> {
    const START_OF_SCAN: &[u8] = b"\xff\xda";
    const END_OF_IMAGE: &[u8] = b"\xff\xd9";
    let last = |marker| memchr::memmem::rfind(file, marker);
    if last(END_OF_IMAGE) > last(START_OF_SCAN) { Ok(()) } else { Err(damaged("it is cut short")) }
}
