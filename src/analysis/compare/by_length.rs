//! Each measure's mean against the length of the sentence.

use super::gather::TreeMark;
use crate::analysis::profile::Runs;
use crate::measure::Measure;
use crate::stats::{Additive, ByUnit, Jackknife, Units};

/// Means for single lengths are kept for sentences up to this long.
const LONGEST: usize = 200;

/// The longest sentence of each band of lengths but the last.
const BANDS: [u32; 11] = [5, 10, 15, 20, 25, 30, 35, 40, 50, 70, 100];

/// Fixed-point steps per unit.
const UNIT: f64 = (1 << 24) as f64;

/// The number of some values, and their sum in fixed point.
type Sum = (u64, i64);

/// A measure's mean in one band of sentence lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LengthPoint {
    /// The mean length of the sentence.
    pub leaves: f64,
    /// The number of values.
    pub n: u64,
    pub mean: f64,
    pub interval: Option<(f64, f64)>,
}

/// What one thread gathers. The inner lists have a place for each measure.
#[derive(Default)]
pub struct ByLength {
    lengths: Vec<Vec<Sum>>,
    /// For each band; after the measures comes the length itself.
    bands: ByUnit<Vec<Vec<Sum>>>,
}

impl Additive for ByLength {
    fn absorb(&mut self, other: Self) {
        self.lengths.absorb(other.lengths);
        self.bands.absorb(other.bands);
    }
}

fn add_row(rows: &mut Vec<Vec<Sum>>, row: usize, values: &[f64]) {
    rows.resize_with(rows.len().max(row + 1), Vec::new);
    rows[row].resize(values.len(), Sum::default());
    for (sum, value) in rows[row].iter_mut().zip(values).filter(|(_, value)| !value.is_nan()) {
        sum.absorb((1, (value * UNIT) as i64));
    }
}

impl ByLength {
    /// Adds some items, given as each measure's values.
    pub fn add(&mut self, columns: &[Vec<f64>], marks: &[TreeMark], runs: &Runs) {
        let mut values = Vec::new();
        for (place, run) in runs {
            let bands = self.bands.at(*place);
            for item in run.clone() {
                let length = marks[item].length;
                values.clear();
                values.extend(columns.iter().map(|column| column[item]));
                if length as usize <= LONGEST {
                    add_row(&mut self.lengths, length as usize, &values);
                }
                values.push(length.into());
                add_row(bands, BANDS.partition_point(|&longest| longest < length), &values);
            }
        }
    }

    /// The means of each of its measures.
    pub fn finish(self, measures: &[&Measure], units: &Units) -> Vec<LengthMeans> {
        let by_unit = units.sums(self.bands);
        let mean_in_band = |band: usize, column: usize| {
            let sums = by_unit.iter().filter_map(|bands| bands.get(band)?.get(column));
            let n: u64 = sums.clone().map(|(count, _)| count).sum();
            let mean = Jackknife::ratio(sums.map(|&(count, sum)| (sum as f64 / UNIT, count as f64)))?;
            Some((n, mean.allowing_for(units.neighbours()).estimate()))
        };
        let means = |column: usize| {
            let point = |band: usize| {
                let ((n, mean), (_, leaves)) = (mean_in_band(band, column)?, mean_in_band(band, measures.len())?);
                let mean = mean.within(measures[column].scale.range());
                Some(LengthPoint { leaves: leaves.value, n, mean: mean.value, interval: mean.interval })
            };
            let at_length = |(length, sums): (usize, &Vec<Sum>)| {
                let &(count, sum) = sums.get(column).filter(|(count, _)| *count > 0)?;
                Some((length, count, sum as f64 / UNIT / count as f64))
            };
            LengthMeans {
                each: self.lengths.iter().enumerate().filter_map(at_length).collect(),
                curve: (0..=BANDS.len()).filter_map(point).collect(),
            }
        };
        (0..measures.len()).map(means).collect()
    }
}

/// One measure's means.
pub struct LengthMeans {
    /// Each length that occurs, with the number of values and their mean.
    pub each: Vec<(usize, u64, f64)>,
    pub curve: Vec<LengthPoint>,
}
