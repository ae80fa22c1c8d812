//! Two ways to compare distributions: histogram intersection (HI), and the Wasserstein distance.

use super::observed::{Columns, Observed};
use super::{Counts, Distribution, Scale};

/// The sum over bins of the smallest share: 1 for equal distributions and 0 for disjoint ones.
pub fn intersection(histograms: &[&Counts]) -> f64 {
    let columns = Columns::of(histograms.iter().copied());
    let shares: Vec<_> = histograms.iter().map(|counts| Observed::independent(&columns, counts, 1.0).shares).collect();
    intersection_of_shares(&shares)
}

/// The same for shares that are listed bin by bin.
pub fn intersection_of_shares(shares: &[impl AsRef<[f64]>]) -> f64 {
    if let [first, second] = shares {
        return intersection_of_pair(first.as_ref(), second.as_ref());
    }
    let smallest = |bin: usize| shares.iter().map(|shares| shares.as_ref()[bin]).fold(1.0, f64::min);
    (0..shares[0].as_ref().len()).map(smallest).sum::<f64>().min(1.0)
}

/// Hundreds of groups have millions of pairs, so several sums run side by side.
fn intersection_of_pair(first: &[f64], second: &[f64]) -> f64 {
    let mut sums = [0.0; 8];
    let ((first, first_rest), (second, second_rest)) = (first.as_chunks::<8>(), second.as_chunks::<8>());
    let mut add = |first: &[f64], second: &[f64]| {
        for ((sum, one), other) in sums.iter_mut().zip(first).zip(second) {
            *sum += one.min(*other);
        }
    };
    for (first, second) in first.iter().zip(second) {
        add(first, second);
    }
    add(first_rest, second_rest);
    sums.iter().sum::<f64>().min(1.0)
}

/// The share of a distribution's values in each cell of the grid that it uses.
pub struct GridShares {
    scale: Scale,
    cells: Vec<(u64, f64)>,
}

impl GridShares {
    /// Those of a distribution that has values.
    pub fn of(distribution: &Distribution) -> Self {
        let (grid, total) = (distribution.grid(), distribution.count() as f64);
        let share = |parts: &[(u64, u64)]| (parts[0].0, parts.iter().map(|part| part.1).sum::<u64>() as f64 / total);
        Self { scale: distribution.scale(), cells: grid.chunk_by(|one, next| one.0 == next.0).map(share).collect() }
    }

    /// The mean distance that values must move to turn one distribution into the other, to the grid's precision.
    pub fn wasserstein(&self, other: &Self) -> f64 {
        let (mut own, mut others) = (self.cells.as_slice(), other.cells.as_slice());
        let (mut area, mut gap, mut last_cell) = (0.0, 0.0_f64, 0);
        loop {
            let is_own_next = others.first().is_none_or(|other| own.first().is_some_and(|own| own.0 <= other.0));
            let (side, sign) = if is_own_next { (&mut own, 1.0) } else { (&mut others, -1.0) };
            let Some(&(cell, share)) = side.split_off_first() else { return area / self.scale.cells_per_unit() };
            area += gap.abs() * (cell - last_cell) as f64;
            gap += sign * share;
            last_cell = cell;
        }
    }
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
    fn wasserstein_is_the_mean_move() {
        let of = |scale, values: &[f64]| {
            let mut distribution = Distribution::new(scale);
            distribution.add(values, 1);
            GridShares::of(&distribution)
        };
        assert!((of(Scale::Whole, &[0.0, 4.0]).wasserstein(&of(Scale::Whole, &[1.0, 1.0, 1.0])) - 2.0).abs() < 1e-12);
        assert!((of(Scale::Signed, &[-0.5]).wasserstein(&of(Scale::Signed, &[0.25])) - 0.75).abs() < 1e-12);
    }
}
