//! What a bare HI hides: its ceiling, p and interval, by resampling blocks of trees.
//!
//! A replicate is a row of weights over the blocks, so all replicates of a histogram are one matrix product.

use ndarray::{Array2, ArrayView1, Axis, s};
use rand::seq::SliceRandom;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::bootstrap::draws;
use super::{BlockCounts, Counts};
use crate::seed::Random;

/// Random regroupings behind the ceiling and p. The smallest p is one over one more than this.
const REGROUPINGS: usize = 999;

/// Bootstrap replicates behind the interval.
const REPLICATES: usize = 200;

/// Bins beyond this many, which only absurd trees fill, are resampled as one.
const MOST_BINS: usize = 16384;

/// Two HIs this close are a tie, given the precision of the matrix products.
const TIE: f64 = 2e-6;

/// The factor of a standard error in a 95% interval.
pub fn normal_quantile_975() -> f64 {
    Normal::standard().inverse_cdf(0.975)
}

/// The same for the mean of `n` values; `None` for fewer than two.
pub fn student_quantile_975(n: u64) -> Option<f64> {
    // Past this the two agree to three decimals, and Student's inverse gets slow.
    if n > 5000 {
        return Some(normal_quantile_975());
    }
    Some(StudentsT::new(0.0, 1.0, n as f64 - 1.0).ok()?.inverse_cdf(0.975))
}

/// How an HI stands against chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The HI to expect at these sample sizes from one population.
    pub ceiling: f64,
    /// How often one population would give an HI this low.
    pub p: f64,
    /// Where the HI of fresh samples of these sizes would fall 95 times in 100.
    pub interval: (f64, f64),
}

/// The blocks of one sample that hold anything.
struct Sample {
    blocks: Vec<u16>,
    /// What a unit of weight is worth in independent observations.
    scale: f64,
    sizes: Vec<f64>,
    /// Replicates by blocks.
    bootstrap: Array2<f32>,
}

/// Replicates for some samples, drawn once and used for every measure on them.
pub struct Resampled {
    samples: Vec<Sample>,
    /// For each group but the largest, which takes the rest: regroupings by the blocks of all samples.
    groups: Vec<Array2<f32>>,
}

impl Resampled {
    /// Draws replicates for samples, each given as the histograms of any one measure and its `scale`.
    ///
    /// The scale is 1 without weights. With them it is sum(w) / sum(w^2), which makes a sample's total its
    /// effective size.
    pub fn new(samples: &[(&BlockCounts, f64)], random: &mut Random) -> Self {
        let mut sample = |&(counts, scale): &(&BlockCounts, f64)| {
            let (blocks, sizes): (Vec<_>, Vec<_>) =
                counts.sizes().iter().map(|(block, total)| (block as u16, total as f64 * scale)).unzip();
            let bootstrap = draws(REPLICATES, blocks.len(), random);
            Sample { blocks, scale, sizes, bootstrap }
        };
        let samples: Vec<Sample> = samples.iter().map(&mut sample).collect();
        let groups = regroup(&samples, random);
        Self { samples, groups }
    }

    /// The counts as a matrix, with a row for each block of each sample and a column for each bin. A bin that one block
    /// alone fills is never shared, so all of those go in column 0, which counts only in totals.
    fn by_block(&self, histograms: &[&BlockCounts]) -> Array2<f32> {
        let cells: Vec<_> = histograms.iter().map(|counts| counts.cells()).collect();
        let spread: Counts = cells.iter().flatten().map(|&(bin, ..)| (bin, 1)).collect();
        let bins: Vec<u64> = spread.iter().filter(|&(_, blocks)| blocks > 1).map(|(bin, _)| bin).collect();
        let rows = self.samples.iter().map(|sample| sample.blocks.len()).sum();
        let (mut counts, mut first_row) = (Array2::zeros((rows, bins.len().min(MOST_BINS) + 1)), 0);
        for (sample, cells) in self.samples.iter().zip(&cells) {
            for run in cells.chunk_by(|one, other| one.0 == other.0) {
                let column = bins.binary_search(&run[0].0).map_or(0, |place| MOST_BINS.min(place + 1));
                for &(_, block, count) in run {
                    counts[(first_row + sample.blocks.partition_point(|&known| known < block), column)] +=
                        (count as f64 * sample.scale) as f32;
                }
            }
            first_row += sample.blocks.len();
        }
        counts
    }

    /// Judges the HI that was found between these histograms, which are in the order given to [`Resampled::new`].
    pub fn judge(&self, histograms: &[&BlockCounts], hi: f64) -> Verdict {
        let counts = self.by_block(histograms);
        let columns = counts.ncols();
        let mut regrouped: Vec<Array2<f32>> = self.groups.iter().map(|group| group.dot(&counts)).collect();
        let everything = counts.sum_axis(Axis(0));
        let rest = Array2::from_shape_fn((REGROUPINGS, columns), |(_, column)| everything[column]);
        regrouped.push(regrouped.iter().fold(rest, |rest, group| rest - group));
        let by_chance = row_intersections(&regrouped);
        let as_low = by_chance.iter().filter(|&&chance| chance <= hi + TIE).count();

        let mut rest = counts.view();
        let resample = |sample: &Sample| {
            let own;
            (own, rest) = rest.split_at(Axis(0), sample.blocks.len());
            sample.bootstrap.dot(&own)
        };
        let replicates = row_intersections(&self.samples.iter().map(resample).collect::<Vec<_>>());
        // Resampling lowers HI, so only the spread is taken from it. A fresh HI and this one each vary that much.
        let reach = normal_quantile_975() * std::f64::consts::SQRT_2 * ArrayView1::from(&replicates).std(0.0);
        Verdict {
            ceiling: (by_chance.iter().sum::<f64>() / by_chance.len().max(1) as f64).min(1.0),
            p: (as_low + 1) as f64 / (by_chance.len() + 1) as f64,
            interval: ((hi - reach).max(0.0), (hi + reach).min(1.0)),
        }
    }
}

/// Deals all blocks into groups of the samples' sizes, so that each group is the same mixture of the samples.
fn regroup(samples: &[Sample], random: &mut Random) -> Vec<Array2<f32>> {
    let totals: Vec<f64> = samples.iter().map(|sample| sample.sizes.iter().sum()).collect();
    let everything: f64 = totals.iter().sum();
    let mut by_size: Vec<usize> = (0..samples.len()).collect();
    by_size.sort_by(|&a, &b| totals[a].total_cmp(&totals[b]));
    let mut columns = 0;
    let mut number = |&size: &f64| {
        columns += 1;
        (columns - 1, size)
    };
    let mut decks: Vec<Vec<(usize, f64)>> =
        samples.iter().map(|sample| sample.sizes.iter().map(&mut number).collect()).collect();
    let mut groups = vec![Array2::zeros((REGROUPINGS, columns)); samples.len() - 1];
    for regrouping in 0..REGROUPINGS {
        // What a group could not get from one sample's blocks, it gets from the next one's.
        let mut owed = vec![0.0; groups.len()];
        for &source in &by_size {
            owed.iter_mut()
                .zip(&by_size)
                .for_each(|(owed, &group)| *owed += totals[source] * totals[group] / everything);
            decks[source].shuffle(random);
            for &(column, size) in &decks[source] {
                if let Some(group) = owed.iter().position(|&owed| size <= owed + 0.5) {
                    owed[group] -= size;
                    groups[group][(regrouping, column)] = 1.0;
                }
            }
        }
    }
    groups
}

/// The HI between the matrices' first rows, their second rows, and so on, where none of them is empty.
fn row_intersections(matrices: &[Array2<f32>]) -> Vec<f64> {
    let mut smallest = Array2::from_elem(matrices[0].dim(), 1.0_f32);
    let mut sound = vec![true; smallest.nrows()];
    for matrix in matrices {
        for ((mut smallest, counts), sound) in smallest.rows_mut().into_iter().zip(matrix.rows()).zip(&mut sound) {
            let share = 1.0 / counts.sum();
            *sound &= share.is_finite();
            smallest.zip_mut_with(&counts, |smallest, &count| {
                *smallest = if count * share < *smallest { count * share } else { *smallest }
            });
        }
    }
    smallest
        .rows()
        .into_iter()
        .zip(sound)
        .filter(|(_, sound)| *sound)
        .map(|(shares, _)| f64::from(shares.slice(s![1..]).sum()))
        .collect()
}
