//! Turns a picture into pixels.

use std::io::{self, Write};

use resvg::{tiny_skia, usvg};

/// Twice the size where that is not too large, with fonts that are the same on every machine.
pub fn write_png(svg: &str, out: &mut dyn Write) -> io::Result<()> {
    const MOST_PIXELS: f32 = 6000.0;
    let mut fonts = usvg::fontdb::Database::new();
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .into_iter()
        .for_each(|it| fonts.load_font_data(it.into()));
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree =
        usvg::Tree::from_str(svg, &Default::default(), &resolvers).map_err(io::Error::other)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (MOST_PIXELS / width.max(height)).min(2.0);
    let pixels =
        tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32);
    let mut pixels = pixels.ok_or_else(|| io::Error::other("the picture is empty"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    out.write_all(&pixels.encode_png()?)
}
