//! From SVG to PNG, with the embedded font and, for other scripts, the system's.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{self, FontdbResolver};
use skrifa::{FontRef, MetadataProvider};

use super::{Png, PngError};
use crate::report::font;

/// Pixels for each SVG unit. At 300 dots an inch, a figure of three panels is as wide as a page's text.
const SCALE: f32 = 2.0;
const DOTS_PER_METRE: u32 = 11811;

/// The most pixels of one picture, and of its longer side. A larger one is scaled down.
const MOST_PIXELS: f32 = 50e6;
const LONGEST_SIDE: f32 = 30_000.0;

fn embedded_fonts() -> Database {
    let mut fonts = Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(Source::Binary(Arc::new(face)));
    }
    fonts
}

/// Finding the system's fonts takes long, so it waits until a text needs them.
static ALL_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = embedded_fonts();
    fonts.load_system_fonts();
    Arc::new(fonts)
});

fn system_has(character: char) -> bool {
    let has =
        |data: &[u8], index| FontRef::from_index(data, index).is_ok_and(|font| font.charmap().map(character).is_some());
    ALL_FONTS.faces().any(|face| ALL_FONTS.with_face_data(face.id, has) == Some(true))
}

/// Renders one of our SVG documents.
pub fn to_png(svg: &str) -> Result<Png, PngError> {
    let mut missing: BTreeSet<char> = svg.chars().filter(|&c| !c.is_ascii() && !font::has_glyph(c)).collect();
    let fonts = if missing.is_empty() {
        FontdbResolver::new(embedded_fonts)
    } else {
        FontdbResolver::new(|| ALL_FONTS.clone())
    };
    missing.retain(|&character| !system_has(character));
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_data(svg.as_bytes(), &usvg::Options::default(), &resolvers)?;

    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let pixmap = Pixmap::new((width * scale) as u32, (height * scale) as u32).filter(|_| scale >= 0.7);
    let mut pixmap = pixmap.ok_or(PngError::TooLarge)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: DOTS_PER_METRE,
        yppu: DOTS_PER_METRE,
        unit: png::Unit::Meter,
    }));
    // The background is opaque, and some journals refuse an alpha channel.
    let opaque: Vec<[u8; 3]> = pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    encoder.write_header()?.write_image_data(opaque.as_flattened())?;
    Ok(Png { bytes, missing })
}
