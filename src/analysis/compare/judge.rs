//! From samples to HIs, each with what it hides.

use rayon::prelude::*;

use super::{Comparison, Layout, Sample};
use crate::measure::Measure;
use crate::seed;
use crate::stats::{Bins, BlockCounts, Counts, Distribution, Resampled, ceiling_from_counts, intersection};

/// What a histogram is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    /// One measure.
    One(&'static Measure),
    /// Two measures together.
    Joint([&'static Measure; 2]),
}

impl Quantity {
    /// Its name in tables.
    pub fn name(self) -> String {
        match self {
            Self::One(measure) => measure.name.to_owned(),
            Self::Joint([x, y]) => format!("{}+{}", x.name, y.name),
        }
    }
}

/// One HI. What needs the trees is `None` where a treebank is only a profile.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// The category.
    pub category: String,
    /// The measure.
    pub quantity: Quantity,
    /// The places of the treebanks in [`Comparison::samples`].
    pub members: Vec<usize>,
    /// The histogram intersection.
    pub hi: Option<f64>,
    /// The HI to expect at these sample sizes from one population. Without `p`, it is from counts alone.
    pub ceiling: Option<f64>,
    /// How often one population would give an HI this low.
    pub p: Option<f64>,
    /// Where the HI of fresh samples of these sizes would fall 95 times in 100.
    pub interval: Option<(f64, f64)>,
    /// For a pair, the Wasserstein distance.
    pub wasserstein: Option<f64>,
    /// For a pair, the first one's mean less the second one's.
    pub mean_difference: Option<f64>,
}

impl Comparison {
    pub(in crate::analysis) fn of(samples: Vec<Sample>, layout: Layout) -> Self {
        let mut keys: Vec<_> = samples
            .iter()
            .flat_map(|sample| &sample.profile.categories)
            .map(|found| (found.rank, &found.name))
            .collect();
        keys.sort();
        let mut seen = std::collections::HashSet::new();
        let categories =
            keys.into_iter().filter(|(_, name)| seen.insert(*name)).map(|(_, name)| name.clone()).collect();
        let mut comparison = Self { samples, cells: Vec::new(), categories, options: layout.options.clone(), layout };
        let by_category = comparison.categories.par_iter().with_max_len(1).flat_map_iter(|category| {
            let groups: Vec<Vec<Cell>> =
                comparison.groups(category).par_iter().map(|members| comparison.judge(category, members)).collect();
            let quantities = groups.first().map_or(0, Vec::len);
            (0..quantities)
                .flat_map(|quantity| groups.iter().map(move |cells| cells[quantity].clone()))
                .collect::<Vec<_>>()
        });
        comparison.cells = by_category.collect();
        comparison
    }

    /// The bins of a measure in a category.
    pub fn bins(&self, category: &str, measure: &Measure) -> Bins {
        self.layout.bins(category, measure)
    }

    fn groups(&self, category: &str) -> Vec<Vec<usize>> {
        let members = self.members(category);
        let pairs = members.iter().flat_map(|&first| {
            members.iter().filter(move |&&second| first < second).map(move |&second| vec![first, second])
        });
        if self.options.against_first {
            return pairs.filter(|pair| pair[0] == 0).collect();
        }
        (members.len() > 2).then(|| members.clone()).into_iter().chain(pairs).collect()
    }

    /// One group's cells in a category, for every quantity.
    fn judge(&self, category: &str, members: &[usize]) -> Vec<Cell> {
        let samples = || members.iter().map(|&member| &self.samples[member]);
        // Each result has a stream of its own, so that it does not change with what else was asked for.
        let random = |purpose: &str| {
            let name = format!("{category} {purpose} {members:?}");
            seed::stream(self.options.seed, name.bytes().fold(0, |hash, byte| seed::hash(hash, byte.into())))
        };
        let details: Option<Vec<_>> = samples().map(|sample| sample.details.get(category)).collect();
        let resampled = details.as_ref().and_then(|details| {
            let first: Option<Vec<_>> =
                details.iter().map(|details| Some((details.blocks.first()?, details.scale()))).collect();
            Some(Resampled::new(&first?, &mut random("blocks")))
        });
        let usable = details.is_some() || !self.options.match_length;
        let cell = |(index, quantity): (usize, Quantity)| {
            let measure = if let Quantity::One(measure) = quantity { Some(measure).filter(|_| usable) } else { None };
            let distributions: Option<Vec<&Distribution>> =
                samples().map(|sample| sample.profile.category(category)?.distribution(measure?)).collect();
            let blocks: Option<Vec<&BlockCounts>> =
                details.as_ref().map(|details| details.iter().map(|details| &details.blocks[index]).collect());
            let histograms: Option<Vec<Counts>> = match (measure.zip(distributions.as_ref()), &blocks) {
                (Some((measure, all)), _) => {
                    Some(all.iter().map(|one| self.bins(category, measure).gather(one.cells())).collect())
                }
                (None, blocks) => blocks.as_ref().map(|blocks| blocks.iter().map(|blocks| blocks.total()).collect()),
            };
            let histograms: Option<Vec<&Counts>> = histograms.as_ref().map(|all| all.iter().collect());
            let hi = histograms.as_deref().map(intersection);
            let verdict =
                resampled.as_ref().zip(blocks).zip(hi).map(|((resampled, blocks), hi)| resampled.judge(&blocks, hi));
            let from_counts =
                || histograms.as_deref().map(|all| ceiling_from_counts(all, &mut random(&quantity.name())));
            let pair: Option<[&Distribution; 2]> = distributions.and_then(|all| all.try_into().ok());
            // The exact difference of the means bounds the distance, which the grid may put a little lower.
            let mean_difference = pair.and_then(|[first, second]| Some(first.summary()?.mean - second.summary()?.mean));
            Cell {
                category: category.to_owned(),
                quantity,
                members: members.to_vec(),
                hi,
                ceiling: verdict.map(|verdict| verdict.ceiling).or_else(from_counts),
                p: verdict.map(|verdict| verdict.p),
                interval: verdict.map(|verdict| verdict.interval),
                wasserstein: pair
                    .map(|[first, second]| first.wasserstein(second).max(mean_difference.map_or(0.0, f64::abs))),
                mean_difference,
            }
        };
        self.layout.quantities(category).into_par_iter().enumerate().map(cell).collect()
    }
}
