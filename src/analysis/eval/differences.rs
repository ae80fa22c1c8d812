//! Tests between systems.

use super::SystemResult;
use super::gather::RunSums;
use super::scores::Runs;
use crate::parallel;
use crate::score::Metric;
use crate::stats::{Estimate, Neighbours};

/// How two systems differ in one score.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The places of the two systems.
    pub systems: [usize; 2],
    /// The score.
    pub metric: &'static Metric,
    /// The first one's score less the second one's.
    pub estimate: Estimate,
    /// How often chance alone would give a gap this wide, either way. It is 1 where there is only one unit.
    pub p: f64,
    /// The same after Holm's correction for testing every pair of systems on this score.
    pub adjusted_p: f64,
}

/// How each two systems differ in each score that means something for both.
pub(super) fn differences(
    systems: &[SystemResult],
    sums: &[&[RunSums]],
    metrics: &[&'static Metric],
    neighbours: Neighbours,
) -> Vec<Difference> {
    let mut all = Vec::new();
    for &metric in metrics {
        let runs: Vec<Runs> =
            sums.iter().map(|runs| Runs::of_metric(metric, runs.iter().map(|run| &run.overall))).collect();
        let places: Vec<usize> = (0..systems.len()).filter(|&place| systems[place].shows(metric)).collect();
        let later = |one: usize| places.iter().filter(move |&&other| other > one).map(move |&other| [one, other]);
        let pairs: Vec<[usize; 2]> = places.iter().flat_map(|&one| later(one)).collect();
        let test = |[one, other]: [usize; 2]| {
            let difference = runs[one].minus(&runs[other], neighbours)?;
            let p = difference.p().unwrap_or(1.0);
            let estimate = difference.estimate().within(-metric.bound()..=metric.bound());
            Some(Difference { systems: [one, other], metric, estimate, p, adjusted_p: p })
        };
        let mut tests: Vec<Difference> = parallel::map(pairs, test).into_iter().flatten().collect();
        adjust(&mut tests);
        all.extend(tests);
    }
    all.sort_by_key(|difference| difference.systems);
    all
}

/// Holm's correction: the lowest p is multiplied by the number of tests, the next by one less, and so on.
fn adjust(tests: &mut [Difference]) {
    tests.sort_by(|one, other| one.p.total_cmp(&other.p));
    let (count, mut highest) = (tests.len(), 0.0_f64);
    for (rank, test) in tests.iter_mut().enumerate() {
        highest = highest.max(test.p * (count - rank) as f64);
        test.adjusted_p = highest.min(1.0);
    }
}
