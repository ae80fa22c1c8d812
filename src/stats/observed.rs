//! One treebank's histogram, with what is known of its sampling error.
//!
//! A unit's *residual* is how far the histogram would move without that unit. Residuals summed with random normal
//! multipliers are one draw of the treebank's sampling error, whatever the sizes of its units.

use ndarray::{ArcArray2, Array2, CowArray, Ix2, s};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Bins, Changes, Counts, Distribution, Neighbours};
use crate::seed::Random;

/// Draws of the sampling error. The smallest p is one over one more than this.
pub const DRAWS: usize = 999;

/// Errors are drawn for this many bins at most, the fullest. Only joint distributions and absurd trees fill more.
const MOST_DRAWN: usize = 512;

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
pub struct Multipliers(ArcArray2<f32>);

impl Multipliers {
    /// Draws them for this many units.
    pub fn new(units: usize, random: &mut Random) -> Self {
        Self(ArcArray2::from_shape_simple_fn((DRAWS, units), || random.sample(StandardNormal)))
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
    /// A row for each draw, and a column for each unit.
    multipliers: ArcArray2<f32>,
    /// A row for each unit, and a column for each of [`Columns::drawn`].
    residuals: Array2<f32>,
    /// Their product, if it is kept.
    kept: Option<Array2<f32>>,
    /// Their degrees of freedom.
    pub freedom: f64,
}

impl Errors {
    /// A row for each of the first so many draws, and a column for each of [`Columns::drawn`].
    pub fn draws(&self, count: usize) -> CowArray<'_, f32, Ix2> {
        match &self.kept {
            Some(all) => all.slice(s![..count, ..]).into(),
            None => self.multipliers.slice(s![..count, ..self.residuals.nrows()]).dot(&self.residuals).into(),
        }
    }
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

    /// Works out the draws of its error once for all, which takes room but is quicker if it is in several HIs.
    pub fn keep_draws(&mut self) {
        if let Some(errors) = &mut self.errors {
            errors.kept = Some(errors.draws(DRAWS).into_owned());
        }
    }

    /// Frees all that is known of its error. Only its shares can then be used.
    pub fn drop_error(&mut self) {
        (self.variances, self.errors) = (Vec::new(), None);
    }

    pub(super) fn independent_variance(&self, column: usize) -> f64 {
        self.shares[column] * (1.0 - self.shares[column]) / self.size
    }

    /// For each bin that some units fill: the variance of its share, over what it would be with independent values.
    pub fn design_effects(units: &[UnitHistogram], neighbours: Neighbours) -> Vec<f64> {
        let total: Counts = units.iter().flatten().copied().collect();
        let columns = Columns::of([&total]);
        let mut observed = Self::independent(&columns, &total, 1.0);
        observed.allow_for_units(&columns, units, neighbours, None);
        let effect = |(column, variance): (usize, &f64)| match observed.independent_variance(column) {
            0.0 => 1.0,
            independent => variance / independent,
        };
        observed.variances.iter().enumerate().map(effect).collect()
    }

    /// Allows for units of which only the [`Observed::design_effects`] in the standard bins are known, as in a profile.
    ///
    /// What the units add to a standard bin's error is shared out among its values, and summed again in `bins`.
    pub fn allow_for_design_effects(&mut self, columns: &Columns, effects: &[f64], values: &Distribution, bins: Bins) {
        let standard = Bins::standard(values.scale());
        let grid = values.grid();
        let in_standard_bins = grid.chunk_by(|one, next| standard.of_cell(one.0) == standard.of_cell(next.0));
        // For each column: the mean design effect, but none above 1; and the deviation that those above 1 add.
        let mut sums = vec![(0.0, 0.0); self.shares.len()];
        for (cells, effect) in in_standard_bins.zip(effects) {
            let share = cells.iter().map(|&(_, count)| count as f64).sum::<f64>() / self.size;
            let added_deviation = ((effect - 1.0).max(0.0) * share * (1.0 - share) / self.size).sqrt();
            for &(cell, count) in cells {
                let (column, part) = (columns.of_bin(bins.of_cell(cell)), count as f64 / self.size);
                sums[column].0 += effect.min(1.0) * part / self.shares[column];
                // Shares add up to 1, so the wider a bin, the more its parts' errors cancel.
                let uncancelled = ((1.0 - self.shares[column]) / (1.0 - share)).min(1.0);
                sums[column].1 += added_deviation * uncancelled * part / share;
            }
        }
        for (variance, (effect, added_deviation)) in self.variances.iter_mut().zip(sums) {
            *variance = *variance * effect + f64::powi(added_deviation, 2);
        }
    }

    /// Takes the error from the histograms of the units, if two or more hold anything. Multipliers also draw it.
    pub fn allow_for_units(
        &mut self,
        columns: &Columns,
        units: &[UnitHistogram],
        neighbours: Neighbours,
        multipliers: Option<&Multipliers>,
    ) {
        let size = |unit: &UnitHistogram| unit.iter().map(|&(_, count)| count as f64).sum::<f64>();
        let total: f64 = units.iter().map(size).sum();
        let filled: Vec<&UnitHistogram> = units.iter().filter(|unit| !unit.is_empty()).collect();
        let [_, .., last] = filled[..] else { return };
        let residuals_of = |unit: &UnitHistogram| {
            let (own, rest) = (size(unit), total - size(unit));
            let mut residuals: Vec<f64> = self.shares.iter().map(|share| -share * own / rest).collect();
            for &(bin, count) in unit {
                residuals[columns.of_bin(bin)] += count as f64 / rest;
            }
            residuals
        };
        self.variances.fill(0.0);
        let mut drawn_residuals = Array2::<f32>::zeros((units.len(), columns.drawn.len()));
        let (mut before, mut products) = (residuals_of(last), 0.0);
        for (unit, mut drawn) in units.iter().zip(drawn_residuals.rows_mut()).filter(|(unit, _)| !unit.is_empty()) {
            let residuals = residuals_of(unit);
            for ((variance, residual), before) in self.variances.iter_mut().zip(&residuals).zip(before) {
                *variance += residual * residual;
                products += residual * before;
            }
            for (kept, &column) in drawn.iter_mut().zip(&columns.drawn) {
                *kept = residuals[column] as f32;
            }
            before = residuals;
        }
        let changes = Changes { units: filled.len() as f64, squares: self.variances.iter().sum(), products };
        let inflation = changes.inflation(neighbours);
        for variance in &mut self.variances {
            *variance *= inflation;
        }
        drawn_residuals *= inflation.sqrt() as f32;
        self.errors = multipliers.map(|multipliers| Errors {
            multipliers: multipliers.0.clone(),
            residuals: drawn_residuals,
            kept: None,
            freedom: changes.freedom(neighbours),
        });
    }
}
