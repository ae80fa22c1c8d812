//! The distribution of one measure, in flat memory.
//!
//! The number of distinct ratios grows with a corpus, so they are counted on a grid of 0.001. Their sums are kept in
//! fixed point, since float sums would depend on the order in which threads finish.

use serde::{Deserialize, Serialize};

use super::{Bins, Counts};

/// Grid cells per unit, for ratios.
pub(super) const GRID: u64 = 1000;

/// A value this close below an edge, in cells, is one that lies on the edge and was rounded down.
const EDGE_SLACK: f64 = 1e-9;

/// Fixed-point steps per unit. The size limit of a tree keeps values below 2^24, so that they fit an `i64`.
const UNIT: f64 = (1_u64 << 39) as f64;

/// Low bits dropped from each square, so that their sum fits.
const SQUARE_SHIFT: u32 = 34;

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

    pub(super) fn cells_per_unit(self) -> f64 {
        if self == Self::Whole { 1.0 } else { GRID as f64 }
    }

    /// The grid cell of a value. One on an edge belongs to the upper cell.
    #[inline]
    pub fn cell(self, value: f64) -> u64 {
        ((value - self.lowest()) * self.cells_per_unit() + EDGE_SLACK) as i64 as u64
    }

    /// The lower edge of a cell.
    pub(super) fn value(self, cell: u64) -> f64 {
        (cell as f64 + self.lowest() * self.cells_per_unit()) / self.cells_per_unit()
    }
}

/// The usual statistics of a distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    /// The number of values.
    pub n: u64,
    /// Their mean.
    pub mean: f64,
    /// Their standard deviation, with divisor n - 1; 0 for a single value.
    pub sd: f64,
    /// The smallest.
    pub min: f64,
    /// The median: exact for whole numbers, and less than 0.001 too low for ratios.
    pub median: f64,
    /// The largest.
    pub max: f64,
}

/// Values of one measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    scale: Scale,
    cells: Counts,
    /// These four are in fixed point, and only for ratios; for whole numbers they follow from the cells.
    sum: i128,
    squares: i128,
    least: i64,
    most: i64,
}

impl Distribution {
    /// One without values.
    pub fn new(scale: Scale) -> Self {
        Self { scale, cells: Counts::default(), sum: 0, squares: 0, least: i64::MAX, most: i64::MIN }
    }

    /// Adds values, each as often as its weight says.
    #[inline]
    pub fn add(&mut self, values: &[f64], weights: impl Iterator<Item = u32>) {
        let weighted = values.iter().zip(weights);
        if self.scale == Scale::Whole {
            for (&value, weight) in weighted {
                self.cells.add(u64::from(value as u32), weight.into());
            }
            return;
        }
        let Self { scale, mut sum, mut squares, mut least, mut most, .. } = *self;
        for (&value, weight) in weighted {
            self.cells.add(scale.cell(value), weight.into());
            let fixed = (value * UNIT) as i64;
            sum += i128::from(fixed) * i128::from(weight);
            squares += ((i128::from(fixed) * i128::from(fixed)) >> SQUARE_SHIFT) * i128::from(weight);
            (least, most) = (least.min(fixed), most.max(fixed));
        }
        (self.sum, self.squares, self.least, self.most) = (sum, squares, least, most);
    }

    /// Adds another's values.
    pub fn merge(&mut self, other: &Self) {
        self.cells.merge(&other.cells);
        (self.sum, self.squares) = (self.sum.saturating_add(other.sum), self.squares.saturating_add(other.squares));
        (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
    }

    /// The values that it takes.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The counts on the grid.
    pub fn cells(&self) -> &Counts {
        &self.cells
    }

    /// Its counts in some bins.
    pub fn histogram(&self, bins: Bins) -> Counts {
        bins.gather(&self.cells)
    }

    /// The highest cell of the grid that is in use.
    pub fn top_cell(&self) -> u64 {
        self.cells.iter().last().map_or(0, |(cell, _)| cell)
    }

    /// Its statistics; `None` without values.
    pub fn summary(&self) -> Option<Summary> {
        let n = self.cells.total();
        let at = |rank| self.cells.cell_at(rank).map(|cell| self.scale.value(cell));
        let (last, size) = (n.checked_sub(1)?, n as f64);
        let (min, max, mean, variance);
        if self.scale == Scale::Whole {
            let mean_of = |term: &dyn Fn(f64) -> f64| {
                self.cells.iter().map(|(cell, count)| term(cell as f64) * count as f64).sum::<f64>() / size
            };
            (min, max, mean) = (at(0)?, at(last)?, mean_of(&|value| value));
            variance = mean_of(&|value| (value - mean).powi(2));
        } else {
            (min, max, mean) = (self.least as f64 / UNIT, self.most as f64 / UNIT, self.sum as f64 / UNIT / size);
            let mean_square = self.squares as f64 * (1_u64 << SQUARE_SHIFT) as f64 / (UNIT * UNIT) / size;
            variance = if min == max { 0.0 } else { (mean_square - mean * mean).max(0.0) };
        }
        let median = (at(last / 2)?.max(min) + at(n / 2)?.max(min)) / 2.0;
        Some(Summary { n, mean, sd: (variance * size / last.max(1) as f64).sqrt(), min, median: median.min(max), max })
    }

    /// The mean distance that values must move to turn one distribution into the other, to the grid's precision.
    pub fn wasserstein(&self, other: &Self) -> f64 {
        let shares = |of: &Self, sign: f64| {
            let total = of.cells.total() as f64;
            of.cells.iter().map(|(cell, count)| (cell, sign * count as f64 / total)).collect::<Vec<_>>()
        };
        let mut steps = [shares(self, 1.0), shares(other, -1.0)].concat();
        steps.sort_by_key(|&(cell, _)| cell);
        let mut gap = 0.0;
        let area = |pair: &[(u64, f64)]| {
            gap += pair[0].1;
            gap.abs() * (pair[1].0 - pair[0].0) as f64
        };
        steps.windows(2).map(area).sum::<f64>() / self.scale.cells_per_unit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(scale: Scale, values: &[f64]) -> Distribution {
        let mut distribution = Distribution::new(scale);
        distribution.add(values, std::iter::repeat(1));
        distribution
    }

    #[test]
    fn a_value_on_an_edge_belongs_to_the_upper_cell() {
        for thousandths in -1000..=1000 {
            assert_eq!(Scale::Signed.cell(f64::from(thousandths) / 1000.0) as i32, thousandths + 1000);
        }
        assert_eq!(Scale::Ratio.cell(0.1 + 0.7), 800);
    }

    #[test]
    fn medians_are_exact_for_whole_numbers_and_close_for_ratios() {
        assert_eq!(of(Scale::Whole, &[1.0, 2.0, 5.0, 900_000.0]).summary().unwrap().median, 3.5);
        let median = of(Scale::Signed, &[-1.0, -1.0 / 3.0, 1.0]).summary().unwrap().median;
        assert!((median + 1.0 / 3.0).abs() < 0.001);
    }

    #[test]
    fn wasserstein_is_the_mean_move() {
        assert!((of(Scale::Whole, &[0.0, 4.0]).wasserstein(&of(Scale::Whole, &[1.0, 1.0, 1.0])) - 2.0).abs() < 1e-12);
        assert!((of(Scale::Signed, &[-0.5]).wasserstein(&of(Scale::Signed, &[0.25])) - 0.75).abs() < 1e-12);
    }
}
