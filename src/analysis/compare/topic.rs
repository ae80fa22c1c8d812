//! One quantity in one category: what each treebank has of it, and the cells that follow without resampling.

use std::sync::Arc;

use super::{Layout, Quantity, Sample};
use crate::stats::{Columns, Counts, GridShares, Jackknife, Observed, intersection_of_shares};

/// One HI, with all that stands beside it. What a profile cannot give is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The category.
    pub category: String,
    /// The measure.
    pub quantity: Quantity,
    /// The places of the treebanks in [`Comparison::samples`](super::Comparison::samples).
    pub members: Vec<usize>,
    /// The histogram intersection.
    pub hi: Option<f64>,
    /// The HI to expect at these sample sizes from one population.
    pub ceiling: Option<f64>,
    /// How often one population would give an HI this low.
    pub p: Option<f64>,
    /// The share of false alarms to expect among the comparison's cells with a p this low.
    pub q: Option<f64>,
    /// Where the HI of fresh samples of these sizes would fall 95 times in 100.
    pub interval: Option<(f64, f64)>,
    /// For a pair, the Wasserstein distance.
    pub wasserstein: Option<f64>,
    /// For a pair, the first one's mean less the second one's.
    pub mean_difference: Option<f64>,
    /// The 95% interval of that difference.
    pub difference_interval: Option<(f64, f64)>,
    /// That difference in the same trees without their punctuation.
    pub mean_difference_no_punct: Option<f64>,
}

/// What one treebank has of a topic.
pub(super) struct Side {
    /// Its place among the samples.
    pub member: usize,
    /// `None` for a profile, if this takes trees.
    pub histogram: Option<Observed>,
    /// `None` also for a joint distribution.
    pub values: Option<Values>,
}

/// What a treebank has of a single measure.
pub(super) struct Values {
    pub mean: Jackknife,
    mean_no_punct: Option<f64>,
    grid: GridShares,
}

/// One quantity in one category.
pub(super) struct Topic {
    pub category: Arc<str>,
    pub quantity: Quantity,
    pub columns: Columns,
    /// The treebanks that have enough values, in their order.
    pub sides: Vec<Side>,
}

impl Topic {
    /// The topic among the treebanks that are `members` of its category.
    pub fn new(
        category: &Arc<str>,
        quantity: Quantity,
        members: &[usize],
        samples: &[Sample],
        layout: &Layout,
    ) -> Self {
        let mut found: Vec<(usize, Option<Counts>)> = Vec::new();
        for &member in members {
            let counts = counts_of(&samples[member], category, quantity, layout);
            let values = counts.as_ref().map(|counts| samples[member].values_of_weight(category, counts.total()));
            if values.is_none_or(|values| values >= layout.options.min_count.max(1)) {
                found.push((member, counts));
            }
        }
        let columns = Columns::of(found.iter().filter_map(|(_, counts)| counts.as_ref()));
        let side = |(member, counts): (usize, Option<Counts>)| {
            let sample = &samples[member];
            let worth = sample.details.get(&**category).map_or(1.0, |details| details.worth);
            let values = counts.as_ref().and_then(|_| Values::of(sample, category, quantity));
            Side { member, histogram: counts.map(|counts| Observed::independent(&columns, &counts, worth)), values }
        };
        let sides = found.into_iter().map(side).collect();
        Self { category: category.clone(), quantity, columns, sides }
    }

    pub fn side(&self, member: usize) -> Option<&Side> {
        self.sides.binary_search_by_key(&member, |side| side.member).ok().map(|place| &self.sides[place])
    }

    /// Each two of its sides.
    pub fn pairs(&self) -> impl Iterator<Item = [&Side; 2]> {
        let with_later = |(place, first)| self.sides[place + 1..].iter().map(move |second| [first, second]);
        self.sides.iter().enumerate().flat_map(with_later)
    }

    /// The cell of some of its sides, without anything that is resampled.
    pub fn bare_cell(&self, sides: &[&Side]) -> Cell {
        let mut cell = Cell {
            category: self.category.to_string(),
            quantity: self.quantity,
            members: sides.iter().map(|side| side.member).collect(),
            hi: hi_of(sides),
            ceiling: None,
            p: None,
            q: None,
            interval: None,
            wasserstein: None,
            mean_difference: None,
            difference_interval: None,
            mean_difference_no_punct: None,
        };
        if let [Side { values: Some(first), .. }, Side { values: Some(second), .. }] = sides {
            let difference = first.mean.value - second.mean.value;
            cell.mean_difference = Some(difference);
            // The exact difference of the means bounds the distance, which the grid may put a little lower.
            cell.wasserstein = Some(first.grid.wasserstein(&second.grid).max(difference.abs()));
            cell.mean_difference_no_punct =
                first.mean_no_punct.zip(second.mean_no_punct).map(|(one, other)| one - other);
        }
        cell
    }
}

pub(super) fn hi_of(sides: &[&Side]) -> Option<f64> {
    let shares: Option<Vec<&[f64]>> = sides.iter().map(|side| Some(&side.histogram.as_ref()?.shares[..])).collect();
    Some(intersection_of_shares(&shares?))
}

/// A sample's histogram, which is empty if it has no values. `None` if it is a profile, and this takes trees.
fn counts_of(sample: &Sample, category: &str, quantity: Quantity, layout: &Layout) -> Option<Counts> {
    if let Some(details) = sample.details.get(category) {
        return details.total(quantity);
    }
    let measure = quantity.measure()?;
    match sample.profile.category(category)?.distribution(measure) {
        Some(_) if layout.options.match_length => None,
        Some(distribution) => Some(distribution.histogram(layout.bins(category, measure))),
        None => Some(Counts::default()),
    }
}

impl Values {
    fn of(sample: &Sample, category: &str, quantity: Quantity) -> Option<Self> {
        let (measure, profile) = (quantity.measure()?, &sample.profile);
        let of_category = profile.category(category)?;
        let distribution = of_category.distribution(measure)?;
        let summary = distribution.summary()?;
        let mean_no_punct = match &profile.unpunctuated {
            _ if profile.cleaning.no_punct => Some(summary.mean),
            Some(means) => means.of(category, measure),
            None => None,
        };
        Some(Self {
            mean: of_category.error_of(measure, summary.mean),
            mean_no_punct,
            grid: GridShares::of(distribution),
        })
    }
}
