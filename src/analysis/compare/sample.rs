//! One treebank of a comparison, or one group of a treebank.

use std::collections::BTreeMap;

use super::by_length::{LengthMeans, LengthPoint};
use super::gather::{BIN_BITS, Gathered, JOINT_BITS, TreeMark};
use super::{Layout, LengthMatch, Quantity};
use crate::analysis::group;
use crate::analysis::profile::{ByCategory, Means, Sums, Unpunctuated};
use crate::analysis::sorter::Sorter;
use crate::analysis::{Profile, WHOLE_TREES};
use crate::measure::{Measure, Needs};
use crate::parallel;
use crate::read::{Cleaning, Origin, ReadError, Reading, Scheme, TreeSource};
use crate::stats::{Counts, Place, UnitHistogram, Units};
use crate::tree::Tree;

/// One treebank of a comparison.
pub struct Sample {
    /// Its name.
    pub name: String,
    /// Its distributions; weighted ones if lengths were matched. A group has the reading of its whole treebank.
    pub profile: Profile,
    /// How it was reweighted, if it was.
    pub(crate) length_match: Option<LengthMatch>,
    /// The place among the subjects of the treebank that it is, or is a group of.
    pub(crate) subject: usize,
    pub(crate) units: Units,
    scheme: Option<Scheme>,
    /// By category; empty if there were no trees.
    pub(super) details: BTreeMap<String, Details>,
}

/// What only trees can give of one category. The lists have a place for each of the quantities.
pub(super) struct Details {
    quantities: Vec<Quantity>,
    /// The histogram of each unit.
    histograms: Vec<Vec<UnitHistogram>>,
    /// How many unweighted values a count of 1 is worth.
    pub worth: f64,
    mean_weight: f64,
    by_length: Vec<LengthMeans>,
}

impl Details {
    fn new(gathered: &mut Gathered, units: &Units) -> Self {
        let quantities = std::mem::take(&mut gathered.quantities);
        let mut histograms = vec![Vec::new(); quantities.len()];
        for unit in units.sums(std::mem::take(&mut gathered.counts)) {
            let counts = unit.sorted();
            let mut rest = counts.as_slice();
            for (quantity, of_units) in (0..).zip(&mut histograms) {
                let (own, later) = rest.split_at(rest.partition_point(|(key, _)| key >> BIN_BITS == quantity));
                of_units.push(own.iter().map(|&(key, count)| (key % (1 << BIN_BITS), count)).collect());
                rest = later;
            }
        }
        let measures: Vec<&Measure> = quantities.iter().filter_map(|quantity| quantity.measure()).collect();
        let by_length = gathered.by_length.take().map(|sums| sums.finish(&measures, units)).unwrap_or_default();
        let (weights, squares) = gathered.weights;
        let (worth, mean_weight) = (weights as f64 / squares as f64, weights as f64 / gathered.profile.count as f64);
        Self { quantities, histograms, worth, mean_weight, by_length }
    }

    /// Frees the histograms that have been judged. Only that of a joint distribution is drawn afterwards.
    pub fn drop_single_histograms(&mut self) {
        let single = self.histograms.iter_mut().zip(&self.quantities).filter(|(_, kind)| kind.measure().is_some());
        single.for_each(|(units, _)| *units = Vec::new());
    }

    fn place_of(&self, quantity: Quantity) -> Option<usize> {
        self.quantities.iter().position(|&known| known == quantity)
    }

    /// The histogram of each unit.
    pub fn of_units(&self, quantity: Quantity) -> Option<&[UnitHistogram]> {
        Some(&self.histograms[self.place_of(quantity)?])
    }

    /// The histogram of all units together.
    pub fn total(&self, quantity: Quantity) -> Option<Counts> {
        Some(self.of_units(quantity)?.iter().flatten().copied().collect())
    }
}

/// The weights of each group's trees, by the group's label.
pub(super) type Weights = BTreeMap<group::Label, LengthMatch>;

/// What one thread gathers about one group.
struct State<'a> {
    sorter: Sorter<'a, Gathered>,
    unpunctuated: Option<Unpunctuated<'a>>,
    /// The group's weights, once its first tree has shown which group it is.
    weights: Option<&'a LengthMatch>,
}

impl Sample {
    pub(super) fn of_profile(name: String, mut profile: Profile) -> Self {
        profile.settle_spread();
        Self {
            name,
            units: profile.units(),
            scheme: profile.reading.scheme(),
            profile,
            length_match: None,
            subject: 0,
            details: BTreeMap::new(),
        }
    }

    /// A sample for each group of a source, under the group's name.
    pub(super) fn gather(source: &dyn TreeSource, layout: &Layout, weights: &Weights) -> Result<Vec<Self>, ReadError> {
        let (options, cleaning) = (&layout.options, source.cleaning());
        let new = |category: &str| Gathered::new(category, layout);
        let new_sums = |category: &str| Sums::new(category, &options.selection);
        let wants_unpunctuated = !options.against_first && !cleaning.no_punct;
        let taken = options.with_joint_measures();
        let init = || State {
            sorter: Sorter::new(&taken, &new),
            unpunctuated: wants_unpunctuated.then(|| Unpunctuated::new(&options.selection, &new_sums, cleaning)),
            weights: None,
        };
        let weights_of = |origin: Origin| {
            let group = options.by.as_ref().and_then(|by| by.group_of(origin).ok());
            weights.get(&group.map(|group| group.label()).unwrap_or_default())
        };
        let (groups, reading) = group::fold(
            source,
            options.by.as_ref(),
            init,
            |state, tree, origin| {
                if options.match_length && state.weights.is_none() {
                    state.weights = weights_of(origin);
                }
                state.add(tree, origin, Place::of(origin, options.unit));
            },
            State::finish,
        )?;
        let sample = |(group, (categories, means)): (group::Group, (ByCategory<Gathered>, Means))| {
            let mut sample = Self::of_categories(group.name.clone(), categories, reading.clone(), cleaning, layout);
            sample.profile.unpunctuated = wants_unpunctuated.then_some(means);
            sample.scheme = group.scheme.or(sample.scheme);
            sample.length_match = weights.get(&group.label()).cloned();
            sample
        };
        Ok(parallel::map(groups, sample))
    }

    fn of_categories(
        name: String,
        ByCategory(categories): ByCategory<Gathered>,
        reading: Reading,
        cleaning: Cleaning,
        layout: &Layout,
    ) -> Self {
        let trees = categories.iter().find(|((_, name), _)| name == WHOLE_TREES);
        let units = trees.map(|(_, gathered)| gathered.counts.units()).unwrap_or_default();
        let (mut details, mut profiles) = (BTreeMap::new(), Vec::new());
        for ((rank, category), mut gathered) in categories {
            details.insert(category.clone(), Details::new(&mut gathered, &units));
            profiles.push(((rank, category), gathered.profile));
        }
        let profile = Profile::from_parts(profiles, reading, cleaning, &layout.options.selection);
        Self { details, ..Self::of_profile(name, profile) }
    }

    /// Whether it came from trees and not from a profile.
    pub fn has_trees(&self) -> bool {
        !self.details.is_empty()
    }

    /// Whether it is known how its histograms vary between units, without which a ceiling would be too high.
    pub(crate) fn gives_ceilings(&self) -> bool {
        self.has_trees() || self.profile.has_spread()
    }

    /// Whether its phrases were made from dependencies.
    pub(crate) fn has_dependencies(&self) -> bool {
        let mut distributions = self.profile.categories.iter().flat_map(|category| &category.distributions);
        self.scheme == Some(Scheme::Dependencies) || distributions.any(|(measure, _)| measure.needs == Needs::Heads)
    }

    /// The number of its phrases in a category.
    pub fn count(&self, category: &str) -> u64 {
        self.profile.category(category).map_or(0, |found| found.count)
    }

    /// How many values of a category have this weight in all. The two differ only where lengths are matched.
    pub(crate) fn values_of_weight(&self, category: &str, weight: u64) -> u64 {
        self.details.get(category).map_or(weight, |details| (weight as f64 / details.mean_weight).round() as u64)
    }

    /// The counts of the joint distribution, by the bins of its two measures.
    pub(crate) fn joint(&self, category: &str) -> Option<Vec<([u64; 2], u64)>> {
        let details = self.details.get(category)?;
        let counts = details.total(*details.quantities.iter().find(|quantity| quantity.measure().is_none())?)?;
        Some(counts.iter().map(|(bin, count)| ([bin >> JOINT_BITS, bin % (1 << JOINT_BITS)], count)).collect())
    }

    fn by_length(&self, category: &str, measure: &Measure) -> Option<&LengthMeans> {
        let details = self.details.get(category)?;
        details.by_length.get(details.quantities.iter().position(|quantity| quantity.measure() == Some(measure))?)
    }

    /// For each sentence length that occurs: the length, the number of values, and a measure's mean.
    pub(crate) fn means_by_length(&self, category: &str, measure: &Measure) -> Option<Vec<(usize, u64, f64)>> {
        Some(self.by_length(category, measure)?.each.clone())
    }

    /// A measure's mean in each band of sentence lengths that occurs.
    pub(crate) fn length_curve(&self, category: &str, measure: &Measure) -> Vec<LengthPoint> {
        self.by_length(category, measure).map(|means| means.curve.clone()).unwrap_or_default()
    }
}

impl State<'_> {
    fn add(&mut self, tree: &Tree, origin: Origin, place: Place) {
        let weight = match self.weights {
            Some(weights) => weights.weight(tree.leaf_count()),
            None => Some(1),
        };
        let Some(weight) = weight else { return };
        self.sorter.add(tree, origin, TreeMark { place, length: tree.leaf_count() as u32, weight });
        if let Some(unpunctuated) = &mut self.unpunctuated {
            unpunctuated.add(tree, origin, weight);
        }
    }

    fn finish(self) -> (ByCategory<Gathered>, Means) {
        (ByCategory(self.sorter.finish().collect()), self.unpunctuated.map(Unpunctuated::finish).unwrap_or_default())
    }
}
