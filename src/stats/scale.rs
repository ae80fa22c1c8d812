//! The values that a measure takes, and the grid on which they are counted.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Grid cells per unit, for ratios.
pub(super) const GRID: u64 = 1000;

/// A value this close below an edge, in cells, is one that lies on the edge and was rounded down.
const EDGE_SLACK: f64 = 1e-9;

/// The values that a measure takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    /// From -1 to 1.
    Signed,
    /// From -5 to 1, as the optimality of a word order.
    Optimality,
    /// From 0 to 1.
    Share,
    /// From 0 upward.
    Ratio,
    /// Whole numbers from 0 upward.
    Whole,
}

impl Scale {
    pub(super) fn lowest(self) -> f64 {
        match self {
            Self::Signed => -1.0,
            Self::Optimality => -5.0,
            Self::Share | Self::Ratio | Self::Whole => 0.0,
        }
    }

    /// The values that a measure can take, and so its mean.
    pub(crate) fn range(self) -> RangeInclusive<f64> {
        self.lowest()..=if matches!(self, Self::Ratio | Self::Whole) { f64::INFINITY } else { 1.0 }
    }

    /// The values that a difference of two means can take.
    pub(crate) fn range_of_differences(self) -> RangeInclusive<f64> {
        let width = self.range().end() - self.lowest();
        -width..=width
    }

    pub(super) fn cells_per_unit(self) -> f64 {
        if self == Self::Whole { 1.0 } else { GRID as f64 }
    }

    /// The grid cell of a value. One on an edge belongs to the upper cell.
    #[inline]
    pub(crate) fn cell(self, value: f64) -> u64 {
        self.in_cells(value) as i64 as u64
    }

    /// How many cells a value lies above the lowest.
    #[inline]
    pub(super) fn in_cells(self, value: f64) -> f64 {
        (value - self.lowest()) * self.cells_per_unit() + EDGE_SLACK
    }

    /// The value that lies so many cells above the lowest.
    pub(super) fn value(self, cells: f64) -> f64 {
        (cells + self.lowest() * self.cells_per_unit()) / self.cells_per_unit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_on_an_edge_belongs_to_the_upper_cell() {
        for thousandths in -1000..=1000 {
            assert_eq!(Scale::Signed.cell(f64::from(thousandths) / 1000.0) as i32, thousandths + 1000);
        }
        assert_eq!(Scale::Ratio.cell(0.1 + 0.7), 800);
    }
}
