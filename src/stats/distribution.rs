//! The distribution of one measure, in flat memory.
//!
//! The number of distinct ratios grows with a corpus, so they are counted on a grid of 0.001.

use serde::{Deserialize, Serialize};

use super::halves::{Halves, OFFSET_BITS};
use super::median::{Bounds, Median};
use super::moments::{FIXED_UNIT, Moments, ROUGH_BITS, SQUARE_BITS};
use super::{Additive, Bins, Counts, Scale};

/// The steps of a position in one cell, which has two halves.
const POSITIONS_PER_CELL: f64 = (2_u64 << OFFSET_BITS) as f64;

/// The usual statistics of a distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of values.
    pub n: u64,
    /// Their mean.
    pub mean: f64,
    /// The 95% interval of the mean, where the units of resampling are known and there are two or more.
    pub interval: Option<(f64, f64)>,
    /// Their standard deviation, with divisor n - 1; 0 for a single value.
    pub sd: f64,
    /// The smallest.
    pub min: f64,
    /// The median.
    pub median: f64,
    /// The decimals to which the median is rounded, unless it is exact.
    pub median_decimals: Option<usize>,
    /// The largest.
    pub max: f64,
}

/// How many values some trees have, and their sum in steps that depend on the scale.
/// Those are rough, since error bars need few digits and a profile holds many totals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Total {
    pub count: u64,
    pub steps: i128,
}

impl Total {
    /// The sum of the values, which have this scale.
    pub fn sum(self, scale: Scale) -> f64 {
        let step = if scale == Scale::Whole { 1.0 } else { 1.0 / f64::from(1 << ROUGH_BITS) };
        self.steps as f64 * step
    }
}

impl Additive for Total {
    fn absorb(&mut self, other: Self) {
        self.count.absorb(other.count);
        self.steps.absorb(other.steps);
    }
}

/// A float from here to twice as much has no fraction, and counts in its low bits.
const NO_FRACTION: u64 = 1 << 52;

/// The nearest whole number to a value below [`NO_FRACTION`], without the checks of a cast.
#[inline(always)]
fn rounded(value: f64) -> u64 {
    (value + NO_FRACTION as f64).to_bits() - (NO_FRACTION as f64).to_bits()
}

/// Values of one measure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    scale: Scale,
    /// Whole numbers; and ratios of which only the cell is known, as in compact profiles and those of format 1.
    cells: Counts,
    /// All other ratios.
    #[serde(default)]
    halves: Halves,
    /// The median of ratios that are known only by their cells, until more are added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    median: Option<Median>,
    /// These four are in fixed point, and only for ratios; for whole numbers they follow from the cells.
    sum: i128,
    squares: i128,
    least: i64,
    most: i64,
}

impl Distribution {
    /// One without values.
    pub(crate) fn new(scale: Scale) -> Self {
        let (cells, halves) = (Counts::default(), Halves::default());
        Self { scale, cells, halves, median: None, sum: 0, squares: 0, least: i64::MAX, most: i64::MIN }
    }

    /// Adds values, each `weight` times, and returns their total. None may be NaN.
    pub(crate) fn add(&mut self, values: &[f64], weight: u32) -> Total {
        let count = values.len() as u64 * u64::from(weight);
        if self.scale == Scale::Whole {
            return Total { count, steps: i128::from(self.count_whole(values, weight.into())) * i128::from(weight) };
        }
        let steps = self.sum_ratios(values, weight.into());
        self.count_ratios(values, weight);
        Total { count, steps }
    }

    /// Returns the sum of the values.
    #[inline(never)]
    fn count_whole(&mut self, values: &[f64], weight: u64) -> u64 {
        let mut sum = 0;
        self.cells.add_each(values.iter().map(|&value| rounded(value)).inspect(|value| sum += value), weight);
        sum
    }

    /// For values that have been summed already, so that the largest is known.
    #[inline(never)]
    fn count_ratios(&mut self, values: &[f64], weight: u32) {
        let (lowest, positions_per_unit) = (self.scale.lowest(), self.scale.cells_per_unit() * POSITIONS_PER_CELL);
        let positions = values.iter().map(|value| (value - lowest) * positions_per_unit);
        if (self.most as f64 / FIXED_UNIT - lowest + 1.0) * positions_per_unit < NO_FRACTION as f64 {
            self.halves.add(positions.map(rounded), weight);
        } else {
            self.halves.add(positions.map(|position| position.round_ties_even() as u64), weight);
        }
    }

    /// Returns the rough sum.
    #[inline(never)]
    fn sum_ratios(&mut self, values: &[f64], weight: i128) -> i128 {
        let mut rough_sum = 0;
        for more in values.chunks(Moments::MOST_VALUES).map(Moments::of) {
            self.sum += more.sum * weight;
            self.squares += more.squares * weight;
            (self.least, self.most) = (self.least.min(more.least), self.most.max(more.most));
            rough_sum += more.rough_sum * weight;
        }
        rough_sum
    }

    /// Adds another's values.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.cells.merge(&other.cells);
        self.halves.merge(&other.halves);
        self.median = None;
        (self.sum, self.squares) = (self.sum.saturating_add(other.sum), self.squares.saturating_add(other.squares));
        (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
    }

    /// Keeps of each ratio only its cell, and the median as it is now.
    pub(crate) fn compact(&mut self) {
        if self.scale != Scale::Whole {
            self.median = self.median();
            self.cells = self.grid().into_iter().collect();
            self.halves = Halves::default();
        }
    }

    /// The values that it takes.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The number of values.
    pub fn count(&self) -> u64 {
        self.cells.total() + self.halves.total()
    }

    /// The cells of the grid that are in use, with their counts, in rising order. A cell may come more than once.
    pub(crate) fn grid(&self) -> Vec<(u64, u64)> {
        let halves = self.halves.sorted().into_iter().map(|(number, half)| (number / 2, half.count));
        let mut cells: Vec<(u64, u64)> = self.cells.iter().chain(halves).collect();
        cells.sort_by_key(|&(cell, _)| cell);
        cells
    }

    /// Its counts in some bins.
    pub(crate) fn histogram(&self, bins: Bins) -> Counts {
        self.grid().into_iter().map(|(cell, count)| (bins.of_cell(cell), count)).collect()
    }

    /// The highest cell of the grid that is in use.
    pub(crate) fn top_cell(&self) -> u64 {
        self.grid().last().map_or(0, |&(cell, _)| cell)
    }

    /// Its statistics, but for the interval; `None` without values.
    pub fn summary(&self) -> Option<Summary> {
        let Median { value: median, decimals: median_decimals } = self.median()?;
        let n = self.count();
        let size = n as f64;
        let (min, max) = self.ends()?;
        let (mean, variance);
        if self.scale == Scale::Whole {
            let mean_of = |term: &dyn Fn(f64) -> f64| {
                self.cells.iter().map(|(cell, count)| term(cell as f64) * count as f64).sum::<f64>() / size
            };
            mean = mean_of(&|value| value);
            variance = mean_of(&|value| (value - mean).powi(2));
        } else {
            mean = self.sum as f64 / FIXED_UNIT / size;
            let mean_square = self.squares as f64 / (1_u64 << SQUARE_BITS) as f64 / size;
            variance = if min == max { 0.0 } else { (mean_square - mean * mean).max(0.0) };
        }
        let sd = (variance * size / (n - 1).max(1) as f64).sqrt();
        Some(Summary { n, mean, interval: None, sd, min, median, median_decimals, max })
    }

    /// The smallest value and the largest.
    fn ends(&self) -> Option<(f64, f64)> {
        if self.scale == Scale::Whole {
            return Some((self.cells.cell_at(0)? as f64, self.top_cell() as f64));
        }
        Some((self.least as f64 / FIXED_UNIT, self.most as f64 / FIXED_UNIT))
    }

    fn median(&self) -> Option<Median> {
        let last = self.count().checked_sub(1)?;
        let (min, max) = self.ends()?;
        let bounds = |rank: u64| match rank {
            0 => Some(Bounds::exactly(min)),
            _ if rank == last || min == max => Some(Bounds::exactly(max)),
            _ => self.bounds_at(rank),
        };
        self.median.or_else(|| Some(Median::between(bounds(last / 2)?, bounds(last.div_ceil(2))?)))
    }

    /// What is known of the value that has `rank` values before it.
    fn bounds_at(&self, rank: u64) -> Option<Bounds> {
        let between = |low: f64, high: f64| Bounds { low: self.scale.value(low), high: self.scale.value(high) };
        if self.cells.total() > 0 {
            let cell = self.grid().into_iter().collect::<Counts>().cell_at(rank)? as f64;
            return Some(between(cell, if self.scale == Scale::Whole { cell } else { cell + 1.0 }));
        }
        let mut passed = 0;
        let (number, half) = self.halves.sorted().into_iter().find(|(_, half)| {
            passed += half.count;
            passed > rank
        })?;
        let start = number as f64 / 2.0;
        Some(match half.single() {
            Some(offset) => Bounds::exactly(self.scale.value(start + f64::from(offset) / POSITIONS_PER_CELL)),
            None => between(start, start + 0.5),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(scale: Scale, values: &[f64]) -> Distribution {
        let mut distribution = Distribution::new(scale);
        distribution.add(values, 1);
        distribution
    }

    fn median(distribution: &Distribution) -> (f64, Option<usize>) {
        let summary = distribution.summary().unwrap();
        (summary.median, summary.median_decimals)
    }

    #[test]
    fn a_median_is_exact_or_has_only_right_digits() {
        assert_eq!(median(&of(Scale::Whole, &[1.0, 2.0, 5.0, 900_000.0])), (3.5, None));
        let (third, decimals) = median(&of(Scale::Signed, &[-1.0, -1.0 / 3.0, -1.0 / 3.0, 1.0]));
        assert!((third + 1.0 / 3.0).abs() < 1e-11 && decimals.is_none());
        assert_eq!(median(&of(Scale::Signed, &[-1.0, -0.33331, -1.0 / 3.0, -0.33332, 1.0])), (-0.333, Some(3)));
        assert_eq!(median(&of(Scale::Signed, &[-1.0, 0.0, 1.0])), (0.0, None));
    }

    #[test]
    fn very_large_counts_and_ratios_stay_exact() {
        let mut heavy = of(Scale::Share, &[0.001; 10]);
        heavy.add(&[0.001; 3], u32::MAX);
        assert_eq!(heavy.grid(), [(1, 10 + 3 * u64::from(u32::MAX))]);

        let large = of(Scale::Ratio, &[0.25, 50_000.5, 4e6]);
        assert_eq!(large.grid(), [(250, 1), (50_000_500, 1), (4_000_000_000, 1)]);
        assert_eq!(median(&large), (50_000.5, None));
        assert_eq!(large.summary().unwrap().mean, 4_050_000.75 / 3.0);
    }

    #[test]
    fn a_compact_distribution_keeps_its_median_until_it_is_merged() {
        let mut compact = of(Scale::Share, &[0.1, 0.375, 0.9]);
        compact.compact();
        assert_eq!(median(&compact), (0.375, None));
        compact.merge(&of(Scale::Share, &[0.2, 0.8]));
        assert_eq!(median(&compact), (0.38, Some(2)));
    }
}
