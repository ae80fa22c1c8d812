//! Histogram intersection (HI).

use std::collections::BTreeMap;

use rand_distr::{Binomial, Distribution};

use super::Counts;
use crate::seed::Random;

/// Random deals behind [`ceiling_from_counts`].
const DEALS: u32 = 100;

/// For each bin in use, every histogram's count.
fn side_by_side(histograms: &[&Counts]) -> BTreeMap<u64, Vec<u64>> {
    let mut bins: BTreeMap<u64, Vec<u64>> = BTreeMap::new();
    for (index, histogram) in histograms.iter().enumerate() {
        for (bin, count) in histogram.iter() {
            bins.entry(bin).or_insert_with(|| vec![0; histograms.len()])[index] = count;
        }
    }
    bins
}

fn totals(histograms: &[&Counts]) -> Vec<f64> {
    histograms.iter().map(|histogram| histogram.total() as f64).collect()
}

/// The sum over bins of the smallest share: 1 for equal distributions and 0 for disjoint ones.
pub fn intersection(histograms: &[&Counts]) -> f64 {
    let totals = totals(histograms);
    let smallest =
        |counts: &Vec<u64>| counts.iter().zip(&totals).map(|(&count, total)| count as f64 / total).fold(1.0, f64::min);
    side_by_side(histograms).values().map(smallest).sum::<f64>().min(1.0)
}

/// The same for shares that are listed bin by bin.
pub fn intersection_of_shares(shares: &[impl AsRef<[f64]>]) -> f64 {
    let smallest = |bin: usize| shares.iter().map(|shares| shares.as_ref()[bin]).fold(1.0, f64::min);
    (0..shares[0].as_ref().len()).map(smallest).sum::<f64>().min(1.0)
}

/// The HI to expect if the pooled values were dealt at random into samples of these sizes.
/// It takes the values to be independent, which the phrases of one sentence are not, so it errs high.
pub fn ceiling_from_counts(histograms: &[&Counts], random: &mut Random) -> f64 {
    let totals = totals(histograms);
    let mut deal = |pooled: u64| {
        let (mut values_left, mut room_left, mut smallest) = (pooled, totals.iter().sum::<f64>(), 1.0_f64);
        for total in &totals {
            let count =
                Binomial::new(values_left, total / room_left).map_or(values_left, |binomial| binomial.sample(random));
            (values_left, room_left, smallest) =
                (values_left - count, room_left - total, smallest.min(count as f64 / total));
        }
        smallest
    };
    // Bins with the same pooled count have the same expectation.
    let bins_by_count: Counts = side_by_side(histograms).values().map(|counts| (counts.iter().sum(), 1)).collect();
    let expected =
        |(pooled, bins): (u64, u64)| bins as f64 * (0..DEALS).map(|_| deal(pooled)).sum::<f64>() / f64::from(DEALS);
    bins_by_count.iter().map(expected).sum::<f64>().min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_share_of_each_bin_counts() {
        let [a, b, c] = [[1, 1, 2], [3, 3, 0], [0, 5, 5]].map(|counts| (0..).zip(counts).collect::<Counts>());
        assert_eq!([intersection(&[&a, &a]), intersection(&[&a, &b]), intersection(&[&a, &b, &c])], [1.0, 0.5, 0.25]);
    }

    #[test]
    fn values_that_occur_once_can_never_be_shared() {
        let [a, b] = [0..50, 50..100].map(|cells| cells.map(|cell| (cell, 1)).collect::<Counts>());
        assert_eq!(ceiling_from_counts(&[&a, &b], &mut crate::seed::stream(1, 0)), 0.0);
    }
}
