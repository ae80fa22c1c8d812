//! The one scale of heat maps. It goes from light to dark, so it survives greyscale.

use crate::report::svg::{Canvas, INK, Point, Type};

const STOPS: [[f64; 3]; 3] = [[246.0, 250.0, 253.0], [104.0, 170.0, 212.0], [6.0, 46.0, 98.0]];

/// The scale has this many shades, so that the cells of a large map can be drawn shade by shade.
pub const SHADES: usize = 48;

/// One shade of the scale.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shade(pub usize);

impl Shade {
    /// The shade of a value from 0 to 1.
    pub fn of(value: f64) -> Self {
        Self((value.clamp(0.0, 1.0) * (SHADES - 1) as f64).round() as usize)
    }

    pub fn colour(self) -> String {
        let place = 2.0 * self.0 as f64 / (SHADES - 1) as f64;
        let (from, to, share) =
            if place < 1.0 { (STOPS[0], STOPS[1], place) } else { (STOPS[1], STOPS[2], place - 1.0) };
        let [red, green, blue] = [0, 1, 2].map(|part| (from[part] * (1.0 - share) + to[part] * share) as u8);
        format!("#{red:02X}{green:02X}{blue:02X}")
    }

    /// The colour of text that stands on it.
    pub fn ink(self) -> &'static str {
        if self > Self::of(0.64) { "#FFFFFF" } else { INK }
    }
}

/// Draws the scale as an upright strip, with labels for its light end, its middle and its dark end.
pub fn draw_key(canvas: &mut Canvas, (left, top): Point, height: f64, labels: [String; 3]) {
    let level = |share: f64| top + height * (1.0 - share);
    for shade in 0..SHADES {
        let [low, high] = [shade, shade + 1].map(|edge| level(edge as f64 / SHADES as f64));
        canvas.block((left, high), (left + 8.0, low), &Shade(shade).colour());
    }
    for (share, label) in [0.0, 0.5, 1.0].into_iter().zip(labels) {
        canvas.text((left + 11.0, level(share) + 3.0), &label, Type::new(9.5, "start"));
    }
}
