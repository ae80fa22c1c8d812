//! From sums by block to scores with intervals, and tests between systems.

use ndarray::{Array2, ArrayView1};

use super::gather::{BLOCKS, LabelSums};
use crate::score::metric::METRICS;
use crate::score::{Metric, Sum, Sums};
use crate::seed;
use crate::stats::{Bootstrap, Estimate};

/// The scores of some sentences.
#[derive(Clone, Debug)]
pub struct Scores {
    /// The counts behind them.
    pub sums: Sums,
    estimates: Vec<(&'static Metric, Estimate)>,
}

impl Scores {
    /// One score; `None` if there was nothing to count.
    pub fn get(&self, wanted: &Metric) -> Option<Estimate> {
        self.estimates.iter().find(|(metric, _)| metric.name == wanted.name).map(|(_, estimate)| *estimate)
    }
}

/// How two systems differ in one score.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The places of the two systems.
    pub systems: [usize; 2],
    /// The score.
    pub metric: &'static Metric,
    /// The first one's score less the second one's.
    pub estimate: Estimate,
    /// How often chance alone would give a gap this wide, either way.
    pub p: f64,
}

/// The blocks that hold any sentence, and their resamplings.
pub struct Resampler {
    in_use: Vec<usize>,
    bootstrap: Bootstrap,
}

fn score(metric: &Metric, sums: ArrayView1<f64>) -> Option<f64> {
    metric.of_floats(&Sums(std::array::from_fn(|place| sums[place])))
}

pub fn total<'a>(blocks: impl IntoIterator<Item = &'a Sums>) -> Sums {
    let mut total = Sums::default();
    blocks.into_iter().for_each(|sums| total += sums);
    total
}

impl Resampler {
    pub fn new(systems: &[Vec<Sums>], seed: u64) -> Self {
        let in_use: Vec<usize> =
            (0..BLOCKS).filter(|&block| systems.iter().any(|blocks| blocks[block][Sum::Sentences] > 0)).collect();
        Self { bootstrap: Bootstrap::new(in_use.len(), systems.len() > 1, &mut seed::stream(seed, 0)), in_use }
    }

    fn matrix(&self, blocks: &[Sums]) -> Array2<f64> {
        Array2::from_shape_fn((self.in_use.len(), Sums::COUNT), |(row, sum)| blocks[self.in_use[row]].0[sum] as f64)
    }

    /// One block has no spread to show, and an interval of no width would claim certainty.
    fn estimate(&self, value: f64, replicates: impl Iterator<Item = Option<f64>>) -> Estimate {
        Estimate::from_replicates(value, replicates.flatten().filter(|_| self.in_use.len() > 1))
    }

    pub fn scores(&self, blocks: &[Sums]) -> Scores {
        let (sums, replicates) = (total(blocks), self.bootstrap.replicates(&self.matrix(blocks)));
        let estimate = |&metric: &&'static Metric| {
            Some((
                metric,
                self.estimate(metric.of(&sums)?, replicates.rows().into_iter().map(|row| score(metric, row))),
            ))
        };
        Scores { sums, estimates: METRICS.iter().filter_map(estimate).collect() }
    }

    /// The number of a label's gold brackets, and the percentage found; `None` if gold has none.
    pub fn recall(&self, label: &LabelSums) -> Option<(u64, Estimate)> {
        let [gold, found] = [0, 1].map(|column| label.blocks.iter().map(|counts| counts[column]).sum::<u64>());
        let matrix = (gold > 0).then(|| {
            Array2::from_shape_fn((self.in_use.len(), 2), |(row, column)| label.blocks[self.in_use[row]][column] as f64)
        })?;
        let replicates = self.bootstrap.replicates(&matrix);
        let recalls = replicates.rows().into_iter().map(|row| (row[0] > 0.0).then(|| 100.0 * row[1] / row[0]));
        // A rare label that was always or never found has no spread to resample, which does not make it certain.
        let Estimate { value, interval } = self.estimate(100.0 * found as f64 / gold as f64, recalls);
        Some((gold, Estimate { value, interval: interval.filter(|(low, high)| low < high) }))
    }

    pub fn difference(&self, systems: [usize; 2], blocks: [&[Sums]; 2], metric: &'static Metric) -> Option<Difference> {
        let value = metric.of(&total(blocks[0]))? - metric.of(&total(blocks[1]))?;
        let [one, other] = blocks.map(|blocks| self.matrix(blocks));
        let [ones, others] = [&one, &other].map(|matrix| self.bootstrap.replicates(matrix));
        let gaps = ones
            .rows()
            .into_iter()
            .zip(others.rows())
            .map(|(one, other)| Some(score(metric, one)? - score(metric, other)?));
        let p = self.bootstrap.paired_p([&one, &other], |sums| score(metric, sums))?;
        Some(Difference { systems, metric, estimate: self.estimate(value, gaps), p })
    }
}
