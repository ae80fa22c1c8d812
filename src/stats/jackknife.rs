//! The sampling error of anything that follows from sums, by leaving out each unit in turn.

use std::ops::RangeInclusive;

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{Changes, Neighbours};

/// From this many degrees of freedom on, a series gives Student's t within 0.0001, in a hundredth of the time.
const SERIES_FROM: f64 = 5.0;

/// The normal distribution's 97.5th percentile.
pub const NORMAL_975: f64 = 1.959_963_984_540_054;

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The value.
    pub value: f64,
    /// The interval, where there is enough data for one.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// The same with an interval that ends where the value's own range does.
    #[must_use]
    pub(crate) fn within(self, range: RangeInclusive<f64>) -> Self {
        let (lowest, highest) = range.into_inner();
        Self { interval: self.interval.map(|(low, high)| (low.max(lowest), high.min(highest))), ..self }
    }
}

/// A value with its sampling error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jackknife {
    /// The value on all units.
    pub value: f64,
    /// `None` with fewer than two units.
    error: Option<Error>,
    /// What the error was taken from, unless it is that of a difference.
    changes: Option<Changes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Error {
    variance: f64,
    /// Degrees of freedom.
    freedom: f64,
}

impl Error {
    fn of(changes: Changes, neighbours: Neighbours) -> Self {
        Self { variance: changes.variance(neighbours), freedom: changes.freedom(neighbours) }
    }
}

impl Jackknife {
    /// A value whose error is not known.
    pub fn bare(value: f64) -> Self {
        Self { value, error: None, changes: None }
    }

    /// A mean or a rate, from each unit's sum and count. `None` if nothing was counted.
    pub fn ratio(units: impl IntoIterator<Item = (f64, f64)>) -> Option<Self> {
        let units: Vec<[f64; 2]> = units.into_iter().map(Into::into).collect();
        Self::of(&units, |totals| (totals[1] > 0.0).then(|| totals[0] / totals[1]))
    }

    /// Any statistic of totals, from each unit's sums. Units whose sums are all 0 do not count.
    ///
    /// There is no error if the statistic is undefined without one of the units.
    pub fn of(units: &[impl AsRef<[f64]>], statistic: impl Fn(&[f64]) -> Option<f64>) -> Option<Self> {
        let units: Vec<&[f64]> =
            units.iter().map(AsRef::as_ref).filter(|sums| sums.iter().any(|&sum| sum != 0.0)).collect();
        let width = units.first()?.len();
        let totals: Vec<f64> = (0..width).map(|column| units.iter().map(|sums| sums[column]).sum()).collect();
        let value = statistic(&totals)?;
        let mut rest = totals.clone();
        let change = |sums: &&[f64]| {
            for ((rest, total), sum) in rest.iter_mut().zip(&totals).zip(*sums) {
                *rest = total - sum;
            }
            Some(statistic(&rest)? - value)
        };
        let changes: Option<Vec<f64>> = units.iter().map(change).collect();
        let changes = changes.filter(|_| units.len() > 1).map(|changes| Changes::of(&changes));
        Some(Self { value, error: changes.map(|changes| Error::of(changes, Neighbours::Unrelated)), changes })
    }

    /// The error as it is if the units, in their order, are such neighbours. Whatever has [`Units`](super::Units) calls this.
    #[must_use]
    pub fn allowing_for(self, neighbours: Neighbours) -> Self {
        self.changes.map_or(self, |changes| Self { error: Some(Error::of(changes, neighbours)), ..self })
    }

    /// The difference from a value of another treebank, with Welch's degrees of freedom.
    #[must_use]
    pub fn minus(&self, other: &Self) -> Self {
        let together = |(one, other): (Error, Error)| {
            let variance = one.variance + other.variance;
            let welch =
                variance.powi(2) / (one.variance.powi(2) / one.freedom + other.variance.powi(2) / other.freedom);
            Error { variance, freedom: if welch.is_finite() { welch } else { one.freedom + other.freedom } }
        };
        Self { value: self.value - other.value, error: self.error.zip(other.error).map(together), changes: None }
    }

    /// The same error around a more exact value.
    #[must_use]
    pub fn around(self, value: f64) -> Self {
        Self { value, ..self }
    }

    /// The value with its 95% interval, by Student's t.
    pub fn estimate(&self) -> Estimate {
        let reach = self.error.map(|error| quantile_975(error.freedom) * error.variance.sqrt());
        Estimate { value: self.value, interval: reach.map(|reach| (self.value - reach, self.value + reach)) }
    }

    /// How often a value this far from 0 would come by chance, were the true one 0.
    pub fn p(&self) -> Option<f64> {
        let error = self.error?;
        if self.value == 0.0 {
            return Some(1.0);
        }
        // Units that agree exactly are no more evidence than so many coins that all fall the same way.
        if error.variance == 0.0 {
            return Some((-error.freedom).exp2());
        }
        let t = self.value.abs() / error.variance.sqrt();
        Some(2.0 * StudentsT::new(0.0, 1.0, error.freedom).ok()?.sf(t))
    }
}

/// The factor of a standard error in a 95% interval, at these degrees of freedom.
pub fn quantile_975(freedom: f64) -> f64 {
    if freedom < SERIES_FROM {
        return StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |student| student.inverse_cdf(0.975));
    }
    // Fisher's expansion in powers of 1 / freedom (Abramowitz and Stegun, 26.7.5), with one more term.
    let power = |exponent| NORMAL_975.powi(exponent);
    let terms = [
        power(1),
        (power(3) + power(1)) / 4.0,
        (5.0 * power(5) + 16.0 * power(3) + 3.0 * power(1)) / 96.0,
        (3.0 * power(7) + 19.0 * power(5) + 17.0 * power(3) - 15.0 * power(1)) / 384.0,
        (79.0 * power(9) + 776.0 * power(7) + 1482.0 * power(5) - 1920.0 * power(3) - 945.0 * power(1)) / 92160.0,
        (27.0 * power(11) + 339.0 * power(9) + 930.0 * power(7) - 1782.0 * power(5) - 765.0 * power(3)
            + 17955.0 * power(1))
            / 368_640.0,
    ];
    terms.iter().rev().fold(0.0, |sum, term| sum / freedom + term)
}

/// Benjamini and Hochberg's q for each p: the share of false alarms to expect among the results with a p this low.
pub fn q_values(ps: &[f64]) -> Vec<f64> {
    let mut rising: Vec<usize> = (0..ps.len()).collect();
    rising.sort_by(|&one, &other| ps[one].total_cmp(&ps[other]));
    let (mut qs, mut lowest) = (vec![1.0; ps.len()], 1.0_f64);
    for (rank, &index) in rising.iter().enumerate().rev() {
        lowest = lowest.min(ps[index] * ps.len() as f64 / (rank + 1) as f64);
        qs[index] = lowest;
    }
    qs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean(values: &[f64]) -> Jackknife {
        Jackknife::ratio(values.iter().map(|&value| (value, 1.0))).unwrap()
    }

    #[test]
    fn units_of_one_value_give_the_textbook_interval() {
        // The mean is 3, the standard error is the root of 0.5, and t at 4 degrees of freedom is 2.7764.
        let (low, high) = mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).estimate().interval.unwrap();
        assert!((low - 1.03676).abs() < 1e-4 && (high - 4.96324).abs() < 1e-4);
        assert_eq!(mean(&[2.0]).estimate(), Estimate { value: 2.0, interval: None });
    }

    #[test]
    fn a_difference_has_welchs_p() {
        // t is -3 / sqrt(0.5 + 2), at 5.88 degrees of freedom.
        let difference = mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).minus(&mean(&[2.0, 4.0, 6.0, 8.0, 10.0]));
        assert!((difference.p().unwrap() - 0.1075).abs() < 1e-3);
    }

    #[test]
    fn the_series_agrees_with_the_tables_of_t() {
        for (freedom, t) in [(2.0, 4.302_653), (6.0, 2.446_912), (10.0, 2.228_139), (60.0, 2.000_298), (1e9, 1.959_964)]
        {
            assert!((quantile_975(freedom) - t).abs() < 2e-5, "{freedom}");
        }
    }

    #[test]
    fn q_never_falls_as_p_rises() {
        assert_eq!(q_values(&[0.5, 0.125, 0.03125, 0.140625]), [0.5, 0.1875, 0.125, 0.1875]);
    }
}
