//! The range of an axis, and how its ticks are written.

use std::ops::Range;

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::Ranged;

use crate::report::font;
use crate::report::table::{fixed, in_text};

/// The size of the numbers at the ticks.
pub const TICK_TYPE: f64 = 10.5;

/// The range of one axis.
#[derive(Clone, Debug)]
pub struct Axis {
    pub range: Range<f64>,
    /// Ticks belong at whole numbers only.
    pub whole: bool,
}

impl Axis {
    /// An axis a little wider than the finite ones of these values.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().filter(|value| value.is_finite()).collect();
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().reduce(f64::max).unwrap_or(1.0);
        let margin = if high - low > 1e-9 { (high - low) * 0.04 } else { 1.0 };
        let whole = high - low > 1.0 && values.iter().all(|value| value.fract() == 0.0);
        Self { range: low - margin..high + margin, whole }
    }

    /// The same axis, longer at each end by this share of its length.
    pub fn widened(self, share: f64) -> Self {
        let margin = self.length() * share;
        Self { range: self.range.start - margin..self.range.end + margin, ..self }
    }

    pub fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// How many ticks it has, if there is room for `most`. plotters may take as few as two in five of them.
    pub fn ticks(&self, most: usize) -> usize {
        let whole_numbers = (self.range.end.floor() - self.range.start.ceil()) as usize + 1;
        if self.whole { most.min(whole_numbers) } else { most }
    }

    /// How many ticks it has when their numbers stand side by side in this width.
    pub fn ticks_across(&self, width: f64) -> usize {
        let decimals = (-(self.length() / 5.0).log10().floor()).max(0.0) as usize;
        let ends = [self.range.start, self.range.end].map(|end| font::width(&in_text(end, decimals), TICK_TYPE));
        let room = ends[0].max(ends[1]) + 9.0;
        self.ticks(((width / room) as usize).clamp(4, 9))
    }

    /// Writes the numbers of so many ticks, all with the same decimals.
    pub fn labeller(&self, ticks: usize) -> impl Fn(&f64) -> String + use<> {
        let needed =
            |value: &f64| fixed(*value, 10).trim_end_matches('0').split_once('.').map_or(0, |(_, rest)| rest.len());
        let values = RangedCoordf64::from(self.range.clone()).key_points(ticks);
        let (whole, decimals) = (self.whole, values.iter().map(needed).max().unwrap_or(0));
        move |&value| match (whole, value - value.round()) {
            (true, fraction) if fraction.abs() > 1e-6 => String::new(),
            (true, _) => in_text(value, 0),
            (false, _) => in_text(value, decimals),
        }
    }
}
