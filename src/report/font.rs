//! The embedded font, which makes pictures the same on every machine.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};

/// The embedded font first, then what viewers of an SVG are likely to have.
pub const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

static METRICS: LazyLock<(Charmap, GlyphMetrics)> = LazyLock::new(|| {
    let font = FontRef::new(dejavu::sans::regular()).expect("the embedded font is sound");
    (font.charmap(), font.glyph_metrics(Size::new(1.0), LocationRef::default()))
});

pub fn has_glyph(character: char) -> bool {
    METRICS.0.map(character).is_some()
}

/// The width of a text. A character from another font is given a full square, as CJK ones take.
pub fn width(text: &str, size: f64) -> f64 {
    let (charmap, metrics) = &*METRICS;
    let advance = |character| charmap.map(character).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1.0);
    size * f64::from(text.chars().map(advance).sum::<f32>())
}
