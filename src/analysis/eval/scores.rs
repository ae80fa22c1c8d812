//! From each run's sums by unit to means over the runs, with intervals.
//!
//! Two things make a score uncertain: which texts were drawn for the test set, and which runs were made of the
//! system. The first error comes from leaving out each unit in turn, the second from the spread of the runs.

use std::ops::RangeInclusive;

use super::gather::ledger::Ledger;
use crate::score::{Metric, Sum, Sums};
use crate::stats::{Estimate, Jackknife, Neighbours};

/// One run's numerator and denominator of a score, for each unit up to the last that it met.
pub(super) type Fractions = Vec<[f64; 2]>;

/// A number of a system: the mean over its runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The mean, with its interval.
    pub estimate: Estimate,
    /// The standard deviation of the runs, over n - 1; `None` for one run.
    pub sd: Option<f64>,
    /// The highest of the runs.
    pub max: f64,
}

impl Score {
    /// The mean of some runs' values, without an interval; `None` if there is none.
    pub(super) fn of_values(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let values: Vec<f64> = values.into_iter().collect();
        let max = values.iter().copied().reduce(f64::max)?;
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let sd = (values.len() > 1).then(|| (squares / (count - 1.0)).sqrt());
        Some(Self { estimate: Estimate { value: mean, interval: None }, sd, max })
    }

    /// The mean over the runs that have anything to count.
    pub(super) fn of_fractions(runs: impl IntoIterator<Item = Fractions>, neighbours: Neighbours) -> Option<Self> {
        let runs = Runs::new(runs);
        let mean = Self::of_values(runs.values.iter().copied())?;
        let over_units = Jackknife::of(&by_unit(&runs.fractions.iter().collect::<Vec<_>>()), mean_of_ratios)?;
        let interval =
            runs.with_spread(over_units.allowing_for(neighbours)).around(mean.estimate.value).estimate().interval;
        Some(Self { estimate: Estimate { interval, ..mean.estimate }, ..mean })
    }

    /// The same with an interval that stays in a range.
    pub(super) fn within(self, range: RangeInclusive<f64>) -> Self {
        Self { estimate: self.estimate.within(range), ..self }
    }
}

/// One score's sums in the runs of one system.
pub(super) struct Runs {
    fractions: Vec<Fractions>,
    values: Vec<f64>,
}

impl Runs {
    pub fn new(runs: impl IntoIterator<Item = Fractions>) -> Self {
        let value = |fractions: Fractions| {
            let [above, below] = [0, 1].map(|column| fractions.iter().map(|unit| unit[column]).sum::<f64>());
            (below > 0.0).then(|| (fractions, above / below))
        };
        let (fractions, values) = runs.into_iter().filter_map(value).unzip();
        Self { fractions, values }
    }

    pub fn of_metric<'a>(metric: &Metric, ledgers: impl IntoIterator<Item = &'a Ledger>) -> Self {
        Self::new(ledgers.into_iter().map(|ledger| fractions(metric, ledger)))
    }

    /// Widens an error by that of the mean of these runs.
    fn with_spread(&self, error: Jackknife) -> Jackknife {
        match Jackknife::ratio(self.values.iter().map(|&value| (value, 1.0))) {
            Some(mean) if self.values.len() > 1 => error.minus(&mean.around(0.0)),
            _ => error,
        }
    }

    /// This system's mean less another's. Both were scored on the same units, so each unit is left out of both at once.
    pub fn minus(&self, other: &Self, neighbours: Neighbours) -> Option<Jackknife> {
        let both: Vec<&Fractions> = self.fractions.iter().chain(&other.fractions).collect();
        let difference = |totals: &[f64]| {
            let (own, others) = totals.split_at(2 * self.fractions.len());
            Some(mean_of_ratios(own)? - mean_of_ratios(others)?)
        };
        let over_units = Jackknife::of(&by_unit(&both), difference)?.allowing_for(neighbours);
        Some(other.with_spread(self.with_spread(over_units)))
    }
}

fn fractions(metric: &Metric, ledger: &Ledger) -> Fractions {
    ledger.by_unit().map(|sums| metric.fraction(&sums)).collect()
}

/// For each unit, the numerator and denominator of each run in turn.
fn by_unit(runs: &[&Fractions]) -> Vec<Vec<f64>> {
    let units = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    (0..units).map(|unit| runs.iter().flat_map(|run| run.get(unit).copied().unwrap_or_default()).collect()).collect()
}

fn mean_of_ratios(totals: &[f64]) -> Option<f64> {
    let (runs, _) = totals.as_chunks::<2>();
    let sum: Option<f64> = runs.iter().map(|&[above, below]| (below > 0.0).then(|| above / below)).sum();
    sum.filter(|_| !runs.is_empty()).map(|sum| sum / runs.len() as f64)
}

/// The scores of some sentences.
#[derive(Clone, Debug)]
pub struct Scores {
    /// The counts behind them, for each run.
    pub sums: Vec<Sums>,
    scores: Vec<(&'static Metric, Score)>,
}

impl Scores {
    pub(super) fn new(
        metrics: impl IntoIterator<Item = &'static Metric>,
        ledgers: &[&Ledger],
        neighbours: Neighbours,
    ) -> Self {
        let score = |metric: &'static Metric| {
            let score = Score::of_fractions(ledgers.iter().map(|ledger| fractions(metric, ledger)), neighbours)?;
            Some((metric, score.within(0.0..=metric.bound())))
        };
        let scores = metrics.into_iter().filter_map(score).collect();
        Self { sums: ledgers.iter().map(|ledger| ledger.total()).collect(), scores }
    }

    /// A rare label that was always or never found shows no spread, which does not make its score certain.
    pub(super) fn without_empty_intervals(mut self) -> Self {
        for (_, Score { estimate, .. }) in &mut self.scores {
            estimate.interval = estimate.interval.filter(|(low, high)| low < high);
        }
        self
    }

    /// One score's mean over the runs; `None` if there was nothing to count.
    pub fn get(&self, wanted: &Metric) -> Option<Estimate> {
        self.score(wanted).map(|score| score.estimate)
    }

    /// The same with the spread of the runs.
    pub(crate) fn score(&self, wanted: &Metric) -> Option<Score> {
        self.scores.iter().find(|(metric, _)| metric.name == wanted.name).map(|(_, score)| *score)
    }

    /// One count over the runs.
    pub(crate) fn count(&self, sum: Sum) -> Option<Score> {
        Score::of_values(self.sums.iter().map(|sums| sums[sum] as f64))
    }

    /// The highest of one count among the runs.
    pub(crate) fn most(&self, sum: Sum) -> u64 {
        self.sums.iter().map(|sums| sums[sum]).max().unwrap_or(0)
    }
}
