//! One treebank's histogram, with what is known of its sampling error.
//!
//! A unit's *residual* is how far the histogram would move without that unit. Residuals summed with random normal
//! multipliers are one draw of the treebank's sampling error, whatever the sizes of its units.

use ndarray::{Array2, s};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::Counts;
use crate::seed::Random;

/// Draws of the sampling error. The smallest p is one over one more than this.
pub const DRAWS: usize = 999;

/// Errors are drawn for this many bins at most, the fullest. Only joint distributions and absurd trees fill more.
const MOST_DRAWN: usize = 512;

/// Neighbouring stretches are joined in pairs if that shows this much more variance, until there are this few.
const CLEARLY_MORE: f64 = 1.1;
const FEWEST_STRETCHES: usize = 4;

/// The bins that are in use in any of some histograms. A bin's place among them is its column.
pub struct Columns {
    bins: Vec<u64>,
    /// The columns for which errors are drawn, rising.
    pub(super) drawn: Vec<usize>,
}

impl Columns {
    /// The columns of these histograms.
    pub fn of<'a>(histograms: impl IntoIterator<Item = &'a Counts>) -> Self {
        let pooled: Counts = histograms.into_iter().flat_map(Counts::iter).collect();
        let (bins, counts): (Vec<u64>, Vec<u64>) = pooled.iter().unzip();
        let mut drawn: Vec<usize> = (0..bins.len()).collect();
        drawn.sort_by_key(|&column| std::cmp::Reverse(counts[column]));
        drawn.truncate(MOST_DRAWN);
        drawn.sort_unstable();
        Self { bins, drawn }
    }

    pub(super) fn are_all_drawn(&self) -> bool {
        self.drawn.len() == self.bins.len()
    }

    fn of_bin(&self, bin: u64) -> usize {
        self.bins.partition_point(|&known| known < bin)
    }
}

/// A normal multiplier for each unit in each draw. One set serves all the measures of a treebank.
pub struct Multipliers(Array2<f32>);

impl Multipliers {
    /// Draws them for this many units.
    pub fn new(units: usize, random: &mut Random) -> Self {
        Self(Array2::from_shape_simple_fn((DRAWS, units), || random.sample(StandardNormal)))
    }
}

/// The bins that one unit fills, each with its count.
pub type UnitHistogram = Vec<(u64, u64)>;

/// A histogram as a sample of its population.
pub struct Observed {
    /// By column.
    pub shares: Vec<f64>,
    /// The number of its values or, with weights, how many unweighted ones they are worth.
    pub(super) size: f64,
    /// The variance of each share.
    pub(super) variances: Vec<f64>,
    pub(super) errors: Option<Errors>,
}

/// Draws of the error in each share.
pub(super) struct Errors {
    /// A row for each draw, and a column for each of [`Columns::drawn`].
    pub draws: Array2<f32>,
    pub units: usize,
}

impl Observed {
    /// A histogram whose values are taken to be independent. One count is `worth` so many values.
    pub fn independent(columns: &Columns, counts: &Counts, worth: f64) -> Self {
        let (mut shares, total) = (vec![0.0; columns.bins.len()], counts.total() as f64);
        for (bin, count) in counts.iter() {
            shares[columns.of_bin(bin)] = count as f64 / total;
        }
        let mut observed = Self { shares, size: total * worth, variances: Vec::new(), errors: None };
        observed.variances = (0..columns.bins.len()).map(|column| observed.independent_variance(column)).collect();
        observed
    }

    /// Frees the draws of its error.
    pub fn drop_draws(&mut self) {
        self.errors = None;
    }

    pub(super) fn independent_variance(&self, column: usize) -> f64 {
        self.shares[column] * (1.0 - self.shares[column]) / self.size
    }

    /// For each bin that some units fill: the variance of its share, over what it would be with independent values.
    pub fn design_effects(units: &[UnitHistogram], are_stretches: bool) -> Vec<f64> {
        let total: Counts = units.iter().flatten().copied().collect();
        let columns = Columns::of([&total]);
        let mut observed = Self::independent(&columns, &total, 1.0);
        if are_stretches {
            observed.allow_for_stretches(&columns, units, None);
        } else {
            observed.allow_for_units(&columns, units, None);
        }
        let effect = |(column, variance): (usize, &f64)| match observed.independent_variance(column) {
            0.0 => 1.0,
            independent => variance / independent,
        };
        observed.variances.iter().enumerate().map(effect).collect()
    }

    /// Allows for units of which [`Observed::design_effects`] is known, as in a profile.
    pub fn allow_for_design_effects(&mut self, effects: &[f64]) {
        let in_use = self.variances.iter_mut().zip(&self.shares).filter(|(_, share)| **share > 0.0);
        for ((variance, _), effect) in in_use.zip(effects) {
            *variance *= effect;
        }
    }

    /// Allows for units of which only the means are known, as in a profile on other bins than the standard ones. `design_effect` is the variance of the
    /// mean over what it would be with independent values.
    ///
    /// The excess is taken to shift the whole histogram, which moves each share by its distance from the mean.
    pub fn allow_for_means(&mut self, columns: &Columns, design_effect: f64) {
        let bins = || columns.bins.iter().map(|&bin| bin as f64).zip(&self.shares);
        let mean: f64 = bins().map(|(bin, share)| bin * share).sum();
        let spread: f64 = bins().map(|(bin, share)| (bin - mean).powi(2) * share).sum();
        let excess = (design_effect - 1.0) / self.size;
        if excess > 0.0 && spread > 0.0 {
            let shifts: Vec<f64> = bins().map(|(bin, share)| ((bin - mean) * share).powi(2) / spread).collect();
            for (variance, shift) in self.variances.iter_mut().zip(shifts) {
                *variance += excess * shift;
            }
        }
    }

    /// As [`Observed::allow_for_units`], for stretches of consecutive trees.
    ///
    /// A text that is longer than a stretch makes neighbours alike, and hides some of the error. Longer stretches show it.
    pub fn allow_for_stretches(
        &mut self,
        columns: &Columns,
        stretches: &[UnitHistogram],
        multipliers: Option<&Multipliers>,
    ) {
        let mut variance_with = |units: &[UnitHistogram]| {
            self.allow_for_units(columns, units, None);
            self.variances.iter().sum::<f64>() * (1.0 - 1.0 / units.len() as f64)
        };
        let mut units = stretches.to_vec();
        while units.len() >= 2 * FEWEST_STRETCHES {
            let joined: Vec<UnitHistogram> = units.chunks(2).map(<[_]>::concat).collect();
            let filled = joined.iter().filter(|unit| !unit.is_empty()).count();
            if filled < FEWEST_STRETCHES || variance_with(&joined) <= CLEARLY_MORE * variance_with(&units) {
                break;
            }
            units = joined;
        }
        self.allow_for_units(columns, &units, multipliers);
    }

    /// Takes the error from the histograms of the units, if two or more hold anything. Multipliers also draw it.
    pub fn allow_for_units(&mut self, columns: &Columns, units: &[UnitHistogram], multipliers: Option<&Multipliers>) {
        let size = |unit: &UnitHistogram| unit.iter().map(|&(_, count)| count as f64).sum::<f64>();
        let total: f64 = units.iter().map(size).sum();
        let filled = units.iter().filter(|unit| !unit.is_empty()).count();
        if filled < 2 {
            return;
        }
        self.variances.fill(0.0);
        let mut drawn_residuals = Array2::<f32>::zeros((units.len(), columns.drawn.len()));
        let mut residuals = vec![0.0; self.shares.len()];
        for (unit, mut drawn) in units.iter().zip(drawn_residuals.rows_mut()) {
            let (own, rest) = (size(unit), total - size(unit));
            for (residual, share) in residuals.iter_mut().zip(&self.shares) {
                *residual = -share * own / rest;
            }
            for &(bin, count) in unit {
                residuals[columns.of_bin(bin)] += count as f64 / rest;
            }
            for (variance, residual) in self.variances.iter_mut().zip(&residuals) {
                *variance += residual * residual;
            }
            for (kept, &column) in drawn.iter_mut().zip(&columns.drawn) {
                *kept = residuals[column] as f32;
            }
        }
        self.errors = multipliers.map(|multipliers| Errors {
            draws: multipliers.0.slice(s![.., ..units.len()]).dot(&drawn_residuals),
            units: filled,
        });
    }
}
