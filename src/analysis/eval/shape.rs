//! How the trees of a system differ in shape from gold's.

use super::gather::ledger::Mean;
use super::gather::shapes::{MeasureSums, ShapeSums, Values};
use super::scores::Score;
use crate::measure::Measure;
use crate::seed;
use crate::stats::{Counts, Estimate, Neighbours, Scale, ceiling, intersection};

/// The values of one measure on one side, over all runs.
#[derive(Clone, Debug)]
pub(crate) struct Histogram {
    /// On the standard bins.
    pub counts: Counts,
    pub mean: Estimate,
}

impl Histogram {
    fn of(runs: &[&Values], scale: Scale, neighbours: Neighbours) -> Option<Self> {
        let mean = mean_over(runs.iter().map(|values| &values.mean), neighbours)?.estimate.within(scale.range());
        Some(Self { counts: runs.iter().flat_map(|values| values.histogram.iter()).collect(), mean })
    }
}

/// One measure of a system against gold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShapeResult {
    /// The measure.
    pub measure: &'static Measure,
    /// The mean of the parse's value less gold's.
    pub difference: Option<Score>,
    /// The number of sentences behind that: those whose parse has gold's tokens, if the measure is defined on both.
    pub sentences: Option<Score>,
    /// The histogram intersection of the parses with all of gold.
    pub hi: Option<Score>,
    /// The intersection that gold would have with another sample of its size.
    pub ceiling: f64,
    /// For binary output, the lower and the higher of the differences of gold's own left and right binarisation.
    pub binary_range: Option<(f64, f64)>,
    /// The way in which the system leans, if its interval excludes 0, or for binary output that range.
    pub bias: Option<&'static str>,
    pub(crate) gold: Histogram,
    pub(crate) parses: Option<Histogram>,
}

fn mean_over<'a>(runs: impl Iterator<Item = &'a Mean>, neighbours: Neighbours) -> Option<Score> {
    Score::of_fractions(runs.map(Mean::fractions), neighbours)
}

/// Whether all of a system's phrases have at most two children, although gold's do not.
pub(super) fn is_binary(runs: &[&ShapeSums]) -> bool {
    let has_a_parse = |run: &&ShapeSums| run.measures.iter().any(|sums| sums.binarised[0].count() > 0);
    runs.iter().all(|run| run.gold_has_flat_phrases && !run.has_flat_phrases) && runs.iter().any(has_a_parse)
}

/// Each measure's ceiling, from the sums of the very first run.
pub(super) fn ceilings(
    first_run: &ShapeSums,
    measures: &[&'static Measure],
    neighbours: Neighbours,
    seed: u64,
) -> Vec<f64> {
    let of_measure = |(sums, measure): (&MeasureSums, &&Measure)| {
        // Each measure has a stream of its own, so that its ceiling does not change with what else was asked for.
        let stream = measure.name.bytes().fold(0, |hash, byte| seed::hash(hash, byte.into()));
        ceiling(&[&sums.gold_by_unit, &sums.gold_by_unit], neighbours, &mut seed::stream(seed, stream))
    };
    first_run.measures.iter().zip(measures).map(of_measure).collect()
}

/// A system's results for the measures that are defined on gold.
pub(super) fn shape_results(
    runs: &[&ShapeSums],
    measures: &[&'static Measure],
    ceilings: &[f64],
    neighbours: Neighbours,
) -> Vec<ShapeResult> {
    let is_binary = is_binary(runs);
    let result = |(place, &measure): (usize, &&'static Measure)| {
        let sums: Vec<&MeasureSums> = runs.iter().filter_map(|run| run.measures.get(place)).collect();
        let parsed = sums.iter().filter(|sums| sums.test.mean.count() > 0);
        let difference = mean_over(sums.iter().map(|sums| &sums.difference), neighbours);
        let difference = difference.map(|score| score.within(measure.scale.range_of_differences()));
        let binary_range = if is_binary { binary_range(&sums, neighbours) } else { None };
        // Binarising before punctuation goes leaves unary phrases behind, which only the measures of direction ignore.
        let is_unclear = is_binary && measure.scale != Scale::Signed && has_many_more_unaries(runs, &sums);
        let bias = difference.filter(|_| !is_unclear).and_then(|score| bias(measure, score.estimate, binary_range));
        Some(ShapeResult {
            measure,
            difference,
            sentences: Score::of_values(sums.iter().map(|sums| sums.difference.count() as f64)),
            hi: Score::of_values(parsed.map(|sums| intersection(&[&sums.test.histogram, &sums.gold.histogram]))),
            ceiling: ceilings[place],
            binary_range,
            bias,
            gold: Histogram::of(&[&sums.first()?.gold], measure.scale, neighbours)?,
            parses: Histogram::of(&sums.iter().map(|sums| &sums.test).collect::<Vec<_>>(), measure.scale, neighbours),
        })
    };
    measures.iter().enumerate().filter_map(result).collect()
}

/// Whether over a twentieth of the parses have more unary phrases than their gold tree.
fn has_many_more_unaries(runs: &[&ShapeSums], sums: &[&MeasureSums]) -> bool {
    let parses: u64 = sums.iter().map(|sums| sums.difference.count()).sum();
    20 * runs.iter().map(|run| run.with_more_unaries).sum::<u64>() > parses
}

fn binary_range(runs: &[&MeasureSums], neighbours: Neighbours) -> Option<(f64, f64)> {
    let mean = |side: usize| Some(mean_over(runs.iter().map(|sums| &sums.binarised[side]), neighbours)?.estimate.value);
    let (left, right) = (mean(0)?, mean(1)?);
    Some((left.min(right), left.max(right)))
}

fn bias(measure: &Measure, difference: Estimate, binary_range: Option<(f64, f64)>) -> Option<&'static str> {
    // The sums are rounded, and an interval of no width can miss its own range by that much.
    const ROUNDING: f64 = 1e-6;
    let (low, high) = difference.interval?;
    let (least, most) = binary_range.unwrap_or((0.0, 0.0));
    let [lower, higher] = measure.ends;
    if high < least.min(0.0) - ROUNDING {
        Some(lower)
    } else if low > most.max(0.0) + ROUNDING {
        Some(higher)
    } else {
        None
    }
}
