//! Intervals and paired tests for any score that follows from sums, by resampling blocks of sentences.

use ndarray::{Array2, ArrayView1, Axis};
use rand::RngExt;

use super::Estimate;
use crate::seed::Random;

const REPLICATES: usize = 1000;

/// Random swaps behind a paired test. The smallest p is one over one more than this.
const SWAPS: usize = 1999;

/// One set of resamplings, shared by all scores so that their differences are paired.
/// Its methods take sums as a matrix with a row for each block.
pub struct Bootstrap {
    draws: Array2<f64>,
    swaps: Array2<f64>,
}

/// Rows of how often each block is drawn, with replacement.
pub(super) fn draws<Count: Clone + Default + From<u8> + std::ops::AddAssign>(
    rows: usize,
    blocks: usize,
    random: &mut Random,
) -> Array2<Count> {
    let mut draws = Array2::from_elem((rows, blocks), Count::default());
    for mut row in draws.rows_mut() {
        (0..blocks).for_each(|_| row[random.random_range(0..blocks)] += Count::from(1));
    }
    draws
}

impl Bootstrap {
    /// Draws resamplings of this many blocks. `paired` says whether [`Bootstrap::paired_p`] will be needed.
    pub fn new(blocks: usize, paired: bool, random: &mut Random) -> Self {
        let draws = draws(REPLICATES, blocks, random);
        Self {
            draws,
            swaps: Array2::from_shape_simple_fn((if paired { SWAPS } else { 0 }, blocks), || {
                f64::from(random.random::<bool>())
            }),
        }
    }

    /// The sums of each replicate.
    pub fn replicates(&self, sums: &Array2<f64>) -> Array2<f64> {
        self.draws.dot(sums)
    }

    /// How often the scores of two systems would differ this much, were it chance which one gave which output.
    pub fn paired_p(
        &self,
        [one, other]: [&Array2<f64>; 2],
        score: impl Fn(ArrayView1<f64>) -> Option<f64>,
    ) -> Option<f64> {
        let totals = [one, other].map(|sums| sums.sum_axis(Axis(0)));
        let seen = (score(totals[0].view())? - score(totals[1].view())?).abs();
        let moved = self.swaps.dot(&(one - other));
        let (ones, others) = (&totals[0] - &moved, &totals[1] + &moved);
        let gaps =
            ones.rows().into_iter().zip(others.rows()).map(|(one, other)| Some((score(one)? - score(other)?).abs()));
        Some(
            (1 + gaps.filter(|gap| gap.is_none_or(|gap| gap >= seen - 1e-9)).count()) as f64
                / (1 + self.swaps.nrows()) as f64,
        )
    }
}

impl Estimate {
    /// A value with the middle 95% of its replicates, stretched to hold the value if need be.
    pub fn from_replicates(value: f64, replicates: impl Iterator<Item = f64>) -> Self {
        let mut sorted: Vec<f64> = replicates.collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let tail = sorted.len() / 40;
        let interval = sorted.get(tail).map(|low| (low.min(value), sorted[sorted.len() - 1 - tail].max(value)));
        Self { value, interval }
    }
}
