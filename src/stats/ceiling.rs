//! The HI that samples of one population would reach.
//!
//! It has two parts. Dealing the pooled values at random into samples of the same sizes is exact for independent
//! values, however few they are. What dependence within units takes off that is then found by a normal approximation.

use std::f64::consts::FRAC_2_PI;

use rand::RngExt;
use rand_distr::{Binomial, StandardNormal};
use statrs::function::factorial::ln_binomial;

use super::observed::{Columns, Observed, UnitHistogram};
use super::{Counts, Neighbours};
use crate::seed::Random;

/// More than two samples are dealt often enough to give about this many shares in each bin.
const DEALT_SHARES: usize = 600;
const FEWEST_DEALS: usize = 8;

/// The HI to expect from one population.
#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    /// Allowing for the units.
    pub value: f64,
    /// Were all values independent.
    pub(super) if_independent: f64,
}

impl Ceiling {
    /// The ceiling of two samples or more.
    pub fn of(samples: &[&Observed], random: &mut Random) -> Self {
        let (mut value, mut if_independent) = (0.0, 0.0);
        for column in 0..samples[0].shares.len() {
            let (shared, lost) = match samples {
                _ if pooled_count(samples, column) == 0.0 => continue,
                [first, second] => bin_of_pair([first, second], column),
                _ => bin_of_several(samples, column, random),
            };
            if_independent += shared;
            value += shared - lost;
        }
        Self { value: value.clamp(0.0, 1.0), if_independent }
    }
}

/// The ceiling of treebanks that are each given as the histograms of their units.
pub fn ceiling(treebanks: &[&[Counts]], neighbours: Neighbours, random: &mut Random) -> f64 {
    let totals: Vec<Counts> = treebanks.iter().map(|units| units.iter().flat_map(Counts::iter).collect()).collect();
    let columns = Columns::of(&totals);
    let observe = |(units, total): (&&[Counts], &Counts)| {
        let units: Vec<UnitHistogram> = units.iter().map(|unit| unit.iter().collect()).collect();
        let mut observed = Observed::independent(&columns, total, 1.0);
        observed.allow_for_units(&columns, &units, neighbours, None);
        observed
    };
    let samples: Vec<Observed> = treebanks.iter().zip(&totals).map(observe).collect();
    Ceiling::of(&samples.iter().collect::<Vec<_>>(), random).value
}

pub(super) fn pooled_count(samples: &[&Observed], column: usize) -> f64 {
    samples.iter().map(|sample| sample.shares[column] * sample.size).sum()
}

/// Deals values at random, in proportion to the samples' sizes, and gives each sample's count.
pub(super) fn deal<'a>(values: u64, samples: &'a [&Observed], random: &'a mut Random) -> impl Iterator<Item = f64> {
    let (mut values_left, mut room_left) = (values, samples.iter().map(|sample| sample.size).sum::<f64>());
    samples.iter().map(move |sample| {
        let binomial = Binomial::new(values_left, sample.size / room_left);
        let count = binomial.map_or(values_left, |binomial| random.sample(binomial));
        values_left -= count;
        room_left -= sample.size;
        count as f64
    })
}

/// The smaller share that a bin would have with independent values, and how much of that is lost to the units.
fn bin_of_pair(pair: [&Observed; 2], column: usize) -> (f64, f64) {
    let (pooled, size) = (pooled_count(&pair, column), pair[0].size + pair[1].size);
    let values = pooled.round().max(1.0);
    let deviation = mean_deviation(values as u64, pair[0].size / size) * pooled / values;
    let gap = deviation * (1.0 / pair[0].size + 1.0 / pair[1].size) * fixed_totals(pooled, size);
    let with_units = pair[0].variances[column] + pair[1].variances[column];
    let without = pair[0].independent_variance(column) + pair[1].independent_variance(column);
    let further_gap = FRAC_2_PI.sqrt() * (with_units.sqrt() - without.sqrt());
    (pooled / size - gap / 2.0, further_gap / 2.0)
}

/// The same for more samples, for which there is no formula.
fn bin_of_several(samples: &[&Observed], column: usize, random: &mut Random) -> (f64, f64) {
    let (pooled, size) = (pooled_count(samples, column), samples.iter().map(|sample| sample.size).sum::<f64>());
    let (values, share) = (pooled.round().max(1.0), pooled / size);
    let deals = (DEALT_SHARES / samples.len()).max(FEWEST_DEALS);
    let (mut shortfall, mut lost) = (0.0, 0.0);
    for _ in 0..deals {
        let shares = deal(values as u64, samples, random).zip(samples).map(|(count, sample)| count / sample.size);
        let smallest = shares.fold(f64::INFINITY, f64::min) * pooled / values;
        shortfall += (share - smallest) * fixed_totals(pooled, size);

        let (mut with_units, mut without) = (f64::INFINITY, f64::INFINITY);
        for sample in samples {
            let multiplier: f64 = random.sample(StandardNormal);
            with_units = with_units.min(share + multiplier * sample.variances[column].sqrt());
            without = without.min(share + multiplier * sample.independent_variance(column).sqrt());
        }
        lost += without.max(0.0) - with_units.max(0.0);
    }
    let shared = share - shortfall / deals as f64;
    (shared, (lost / deals as f64).min(shared))
}

/// Each bin is dealt alone, which lets the samples' sizes vary. With sizes fixed, a full bin varies this much less.
fn fixed_totals(pooled: f64, size: f64) -> f64 {
    ((size - pooled) / (size - 1.0)).clamp(0.0, 1.0).sqrt()
}

/// The mean distance of a binomial count from its mean, by de Moivre's formula.
fn mean_deviation(trials: u64, chance: f64) -> f64 {
    let above = ((trials as f64 * chance) as u64 + 1).min(trials);
    let log_powers = above as f64 * chance.ln() + (trials - above + 1) as f64 * (-chance).ln_1p();
    2.0 * above as f64 * (ln_binomial(trials, above) + log_powers).exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed;

    fn counts(bins: &[u64]) -> Counts {
        (0..).zip(bins.iter().copied()).collect()
    }

    #[test]
    fn values_that_occur_once_can_never_be_shared() {
        let singles = |bins: std::ops::Range<u64>| [bins.map(|bin| (bin, 1)).collect::<Counts>()];
        let [a, b, c] = [0..50, 50..100, 100..120].map(singles);
        assert!(ceiling(&[&a, &b], Neighbours::Unrelated, &mut seed::stream(1, 0)) < 1e-9);
        assert!(ceiling(&[&a, &b, &c], Neighbours::Unrelated, &mut seed::stream(1, 0)) < 1e-9);
    }

    #[test]
    fn one_value_everywhere_has_a_ceiling_of_one() {
        let [a, b] = [[counts(&[40])], [counts(&[7])]];
        assert_eq!(ceiling(&[&a, &b], Neighbours::Unrelated, &mut seed::stream(1, 0)), 1.0);
    }

    #[test]
    fn units_that_differ_lower_the_ceiling() {
        let mixed = vec![counts(&[500, 500]); 8];
        let pure: Vec<Counts> = (0..8).map(|unit| counts(&[1000 * (unit % 2), 1000 * (1 - unit % 2)])).collect();
        assert!(ceiling(&[&mixed, &mixed], Neighbours::Unrelated, &mut seed::stream(1, 0)) > 0.99);
        // Each share has a variance of 8 / 14^2, and the mean gap is the root of 2 / pi times twice that.
        assert!((ceiling(&[&pure, &pure], Neighbours::Unrelated, &mut seed::stream(1, 0)) - 0.772).abs() < 0.002);
    }

    #[test]
    fn the_mean_deviation_of_four_coins_is_three_quarters() {
        assert!((mean_deviation(4, 0.5) - 0.75).abs() < 1e-12);
    }
}
