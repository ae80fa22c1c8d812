//! The p and the interval of an HI.

use ndarray::{Array1, Array2, Zip};

use super::Ceiling;
use super::ceiling::{deal, pooled_count};
use super::intersection::intersection_of_shares;
use super::jackknife::quantile_975;
use super::observed::{Columns, DRAWS, Errors, Observed};
use crate::seed::Random;

/// The lowest p that the draws can give.
pub const LOWEST_P: f64 = 1.0 / (DRAWS + 1) as f64;

/// The draws behind an interval, which needs only their spread.
const INTERVAL_DRAWS: usize = 200;

/// Two HIs this close are a tie, given the precision of the draws.
const TIE: f64 = 2e-6;

/// A p below this is checked against dealing the values at random, for this many samples at most.
const WORTH_CHECKING: f64 = 0.25;
const MOST_DEALT: usize = 12;

/// How an HI stands against chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// How often one population would give an HI this low.
    pub p: f64,
    /// Where the HI of fresh samples of these sizes would fall 95 times in 100.
    pub interval: (f64, f64),
}

impl Verdict {
    /// Judges the HI of some samples; `None` unless the errors of all have been drawn.
    pub fn of(
        samples: &[&Observed],
        columns: &Columns,
        hi: f64,
        ceiling: Ceiling,
        random: &mut Random,
    ) -> Option<Self> {
        let errors: Vec<&Errors> = samples.iter().map(|sample| sample.errors.as_ref()).collect::<Option<_>>()?;
        let mut p = share_as_low(&by_chance(samples, &errors, columns, ceiling), hi);
        // Units cannot show the error in bins that a small sample leaves empty, but dealing can.
        let can_deal = samples.len() <= MOST_DEALT && columns.are_all_drawn();
        if p < WORTH_CHECKING && can_deal && !is_beyond_dealing(samples, hi, ceiling) {
            p = p.max(share_as_low(&dealt(samples, random), hi));
        }

        let own_shares =
            |sample: &&Observed| columns.drawn.iter().map(|&column| sample.shares[column] as f32).collect();
        let shares: Vec<Vec<f32>> = samples.iter().map(own_shares).collect();
        let shares: Vec<&[f32]> = shares.iter().map(Vec::as_slice).collect();
        let again = Array1::from(perturbed_intersections(&shares, &errors, INTERVAL_DRAWS, 0.0));
        let freedom = errors.iter().map(|errors| errors.freedom).reduce(f64::min)?;
        // Noise lowers HI, so only its spread is used. A fresh HI and this one each vary that much.
        let reach = quantile_975(freedom) * std::f64::consts::SQRT_2 * again.std(0.0);
        Some(Self { p, interval: ((hi - reach).max(0.0), (hi + reach).min(1.0)) })
    }
}

fn share_as_low(by_chance: &[f64], hi: f64) -> f64 {
    let as_low = by_chance.iter().filter(|&&chance| chance <= hi + TIE).count();
    (as_low + 1) as f64 / (by_chance.len() + 1) as f64
}

/// HIs of one population, seen through each sample's errors, and moved to have the ceiling as their mean.
fn by_chance(samples: &[&Observed], errors: &[&Errors], columns: &Columns, ceiling: Ceiling) -> Vec<f64> {
    let size: f64 = samples.iter().map(|sample| sample.size).sum();
    let pooled: Vec<f32> = columns.drawn.iter().map(|&column| (pooled_count(samples, column) / size) as f32).collect();
    // A pair's ceiling lets normal errors take a share below 0, so its draws must too.
    let is_pair = samples.len() == 2;
    let floor = if is_pair { f32::MIN } else { 0.0 };
    let mut his = perturbed_intersections(&vec![&pooled[..]; samples.len()], errors, DRAWS, floor);
    let mut shift = ceiling.value - his.iter().sum::<f64>() / DRAWS as f64;
    // Among many samples the draws may all be near 0, and the least rise would then look like evidence.
    if !is_pair {
        shift = shift.min(0.0);
    }
    for hi in &mut his {
        *hi += shift;
    }
    his
}

/// For each draw, the HI of the samples' shares with their errors added. No share falls below the floor.
fn perturbed_intersections(shares: &[&[f32]], errors: &[&Errors], draws: usize, floor: f32) -> Vec<f64> {
    let mut smallest = Array2::from_elem((draws, shares[0].len()), f32::MAX);
    for (shares, errors) in shares.iter().zip(errors) {
        Zip::from(&mut smallest)
            .and_broadcast(*shares)
            .and(&errors.draws(draws))
            .for_each(|smallest, share, error| *smallest = smallest.min(share + error));
    }
    smallest.rows().into_iter().map(|row| row.iter().map(|share| f64::from(share.max(floor))).sum()).collect()
}

/// Whether independent values would give an HI this low less than once in all the draws, by McDiarmid's inequality.
fn is_beyond_dealing(samples: &[&Observed], hi: f64, ceiling: Ceiling) -> bool {
    ceiling.if_independent - hi > 2.0 * samples.iter().map(|sample| 1.0 / sample.size).sum::<f64>().sqrt()
}

/// HIs of the pooled values, dealt at random into samples of about the same sizes.
fn dealt(samples: &[&Observed], random: &mut Random) -> Vec<f64> {
    let pooled = (0..samples[0].shares.len()).map(|column| pooled_count(samples, column).round() as u64);
    let pooled: Vec<u64> = pooled.filter(|&values| values > 0).collect();
    let mut histograms = vec![vec![0.0; pooled.len()]; samples.len()];
    let one_deal = |_| {
        for (column, &values) in pooled.iter().enumerate() {
            for (histogram, count) in histograms.iter_mut().zip(deal(values, samples, random)) {
                histogram[column] = count;
            }
        }
        for histogram in &mut histograms {
            let total = histogram.iter().sum::<f64>().max(1.0);
            for count in histogram {
                *count /= total;
            }
        }
        intersection_of_shares(&histograms)
    };
    (0..DRAWS).map(one_deal).collect()
}
