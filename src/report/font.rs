//! The embedded font, which makes pictures the same on every machine.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};
use unicode_segmentation::UnicodeSegmentation;

/// The embedded font first, then what viewers of an SVG are likely to have.
pub const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

/// How much wider bold text is.
pub const BOLD_WIDTH: f64 = 1.15;

static METRICS: LazyLock<(Charmap, GlyphMetrics)> = LazyLock::new(|| {
    let font = FontRef::new(dejavu::sans::regular()).expect("the embedded font is sound");
    (font.charmap(), font.glyph_metrics(Size::new(1.0), LocationRef::default()))
});

#[cfg(feature = "png")]
pub fn has_glyph(character: char) -> bool {
    METRICS.0.map(character).is_some()
}

/// The width of a text. A character from another font is given a full square, as CJK ones take.
pub fn width(text: &str, size: f64) -> f64 {
    let (charmap, metrics) = &*METRICS;
    let advance = |character| charmap.map(character).and_then(|glyph| metrics.advance_width(glyph)).unwrap_or(1.0);
    size * f64::from(text.chars().map(advance).sum::<f32>())
}

/// The text itself if it fits in `room`, or else its two ends, since names often differ only in one of them.
pub fn shortened(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let half = (room - width("…", size)) / 2.0;
    let fitting = |letters: &mut dyn Iterator<Item = &str>| {
        let (mut bytes, mut used) = (0, 0.0);
        for letter in letters {
            used += width(letter, size);
            if used > half {
                break;
            }
            bytes += letter.len();
        }
        bytes
    };
    let (head, tail) = (fitting(&mut text.graphemes(true)), fitting(&mut text.graphemes(true).rev()));
    format!("{}…{}", &text[..head], &text[text.len() - tail..])
}

/// Breaks a text between words into lines that fit in `room`.
pub fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= room => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
