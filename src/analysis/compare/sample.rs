//! What a comparison gathers from one treebank: its profile, and its histograms block by block.

use std::collections::BTreeMap;

use super::{CompareOptions, LengthMatch, Quantity};
use crate::analysis::categories::Key;
use crate::analysis::sorter::{self, Gatherer, Sorter};
use crate::analysis::{CategoryProfile, Profile};
use crate::measure::{Measure, Shape};
use crate::read::{self, Cleaning, ReadError, Reading, TreeSource};
use crate::stats::{Bins, BlockCounts, Counts, block_of};

/// Means by length are kept for sentences up to this long, in fixed point with this unit.
const LONGEST: usize = 200;
const UNIT: f64 = (1 << 24) as f64;

/// The quantities of each category and their bins, which all treebanks share.
pub struct Layout {
    pub options: CompareOptions,
    /// First passes, which show the largest values, where the bins depend on those.
    surveys: Vec<Profile>,
}

impl Layout {
    pub fn new(options: &CompareOptions, surveys: Vec<Profile>) -> Self {
        Self { options: options.clone(), surveys }
    }

    pub fn bins(&self, category: &str, measure: &Measure) -> Bins {
        let Some(count) = self.options.bins else { return Bins::standard(measure.scale) };
        let present = self
            .surveys
            .iter()
            .filter_map(|survey| survey.category(category))
            .filter(|found| found.count >= self.options.min_count);
        let top =
            present.filter_map(|found| found.distribution(measure)?.cells().iter().last()).map(|(cell, _)| cell).max();
        Bins::equal(measure.scale, count, top.unwrap_or(0))
    }

    pub fn quantities(&self, category: &str) -> Vec<Quantity> {
        let applicable = self.options.with_joint_measures().measures_of(category);
        let joint = self.options.joint.filter(|pair| pair.iter().all(|measure| applicable.contains(measure)));
        let single = self.options.selection.measures_of(category).into_iter().map(Quantity::One);
        single.chain(joint.map(Quantity::Joint)).collect()
    }
}

/// What is known of the tree that a phrase is from.
#[derive(Clone, Copy)]
pub struct Mark {
    pub block: u16,
    pub length: u32,
    pub weight: u32,
}

/// What is gathered for one category.
pub struct Sampled {
    profile: CategoryProfile,
    joint: Option<[(&'static Measure, Bins); 2]>,
    bins: Vec<Bins>,
    pub(super) details: Details,
}

/// What only trees can give, for each quantity of a category.
pub(super) struct Details {
    pub blocks: Vec<BlockCounts>,
    /// The sums of the weights and of their squares.
    weights: (u128, u128),
    /// For each sentence length, the number of phrases and each measure's sum; empty unless asked for.
    by_length: Vec<(u64, Vec<i128>)>,
}

impl Details {
    pub fn scale(&self) -> f64 {
        self.weights.0 as f64 / self.weights.1 as f64
    }
}

impl Sampled {
    pub fn new(category: &str, layout: &Layout) -> Self {
        let profile = CategoryProfile::new(category, &layout.options.selection);
        let (quantities, measures) = (layout.quantities(category), profile.distributions.len());
        let binned = |measure| (measure, layout.bins(category, measure));
        Self {
            bins: profile.distributions.iter().map(|(measure, _)| layout.bins(category, measure)).collect(),
            joint: layout.options.joint.filter(|_| quantities.len() > measures).map(|pair| pair.map(binned)),
            profile,
            details: Details {
                blocks: vec![BlockCounts::default(); quantities.len()],
                weights: (0, 0),
                by_length: vec![(0, vec![0; measures]); if layout.options.by_length { LONGEST + 1 } else { 0 }],
            },
        }
    }
}

impl Gatherer for Sampled {
    type Mark = Mark;

    fn take(&mut self, shapes: &[Shape], marks: &[Mark]) {
        let Details { blocks, weights, by_length } = &mut self.details;
        self.profile.count += shapes.len() as u64;
        for mark in marks {
            *weights = (weights.0 + u128::from(mark.weight), weights.1 + u128::from(mark.weight).pow(2));
            by_length.get_mut(mark.length as usize).into_iter().for_each(|(count, _)| *count += 1);
        }
        let mut values = Vec::new();
        for (index, (measure, distribution)) in self.profile.distributions.iter_mut().enumerate() {
            measure.of_each(shapes, &mut values);
            distribution.add(&values, marks.iter().map(|mark| mark.weight));
            let (bins, blocks) = (self.bins[index], &mut blocks[index]);
            for (&value, mark) in values.iter().zip(marks) {
                blocks.add(mark.block, bins.of(value), mark.weight.into());
            }
            for (&value, mark) in values.iter().zip(marks).take(if by_length.is_empty() { 0 } else { usize::MAX }) {
                if let Some((_, sums)) = by_length.get_mut(mark.length as usize) {
                    sums[index] += i128::from((value * UNIT) as i64);
                }
            }
        }
        if let (Some(pair), Some(blocks)) = (self.joint, blocks.last_mut()) {
            for (shape, mark) in shapes.iter().zip(marks) {
                let [x, y] = pair.map(|(measure, bins)| bins.of(measure.of(shape)));
                blocks.add(mark.block, x << 32 | y, mark.weight.into());
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.profile.merge(other.profile);
        let (own, other) = (&mut self.details, other.details);
        own.blocks.iter_mut().zip(&other.blocks).for_each(|(own, more)| own.merge(more));
        own.weights = (own.weights.0 + other.weights.0, own.weights.1 + other.weights.1);
        for ((count, sums), (more, more_sums)) in own.by_length.iter_mut().zip(other.by_length) {
            *count += more;
            sums.iter_mut().zip(more_sums).for_each(|(sum, more)| *sum += more);
        }
    }
}

/// One treebank of a comparison.
pub struct Sample {
    /// Its name.
    pub name: String,
    /// Its distributions; weighted ones if lengths were matched.
    pub profile: Profile,
    /// How it was reweighted, if it was.
    pub length_match: Option<LengthMatch>,
    /// By category; empty if there were no trees.
    pub(super) details: BTreeMap<String, Details>,
}

impl Sample {
    pub(super) fn of_profile(name: String, profile: Profile) -> Self {
        Self { name, profile, length_match: None, details: BTreeMap::new() }
    }

    pub(super) fn gather(
        name: String,
        source: &dyn TreeSource,
        layout: &Layout,
        length_match: Option<LengthMatch>,
        seed: u64,
    ) -> Result<Self, ReadError> {
        let new = |category: &str| Sampled::new(category, layout);
        let (sorters, reading) = read::fold(
            source,
            || Sorter::new(&layout.options.selection, &new),
            |sorter, tree, origin| {
                if let Some(weight) = length_match.as_ref().map_or(Some(1), |matched| matched.weight(tree.leaf_count()))
                {
                    sorter.add(
                        tree,
                        origin,
                        Mark { block: block_of(seed, origin.number), length: tree.leaf_count() as u32, weight },
                    );
                }
            },
        )?;
        let parts = sorters.into_iter().flat_map(Sorter::finish);
        Ok(Self { length_match, ..Self::of_parts(name, parts, reading, source.cleaning(), layout) })
    }

    pub(in crate::analysis) fn of_parts(
        name: String,
        parts: impl IntoIterator<Item = (Key, Sampled)>,
        reading: Reading,
        cleaning: Cleaning,
        layout: &Layout,
    ) -> Self {
        let split = |(key, sampled): (Key, Sampled)| ((key.1.clone(), sampled.details), (key, sampled.profile));
        let (details, profiles): (_, Vec<_>) = sorter::merge(parts).into_iter().map(split).unzip();
        let profile = Profile::from_parts(profiles, reading, cleaning, &layout.options.selection);
        Self { name, profile, length_match: None, details }
    }

    /// Whether it came from trees and not from a profile.
    pub fn has_trees(&self) -> bool {
        !self.details.is_empty()
    }

    /// The number of its phrases in a category.
    pub fn count(&self, category: &str) -> u64 {
        self.profile.category(category).map_or(0, |found| found.count)
    }

    /// The counts of the joint distribution, by the bins of its two measures.
    pub fn joint(&self, category: &str) -> Option<Vec<([u64; 2], u64)>> {
        let measures = self.profile.category(category)?.distributions.len();
        let counts: Counts = self.details.get(category)?.blocks.get(measures)?.total();
        Some(counts.iter().map(|(bin, count)| ([bin >> 32, bin & u64::from(u32::MAX)], count)).collect())
    }

    /// For each sentence length that occurs: the length, the number of phrases, and a measure's mean.
    pub fn means_by_length(&self, category: &str, wanted: &Measure) -> Option<Vec<(usize, u64, f64)>> {
        let index =
            self.profile.category(category)?.distributions.iter().position(|(measure, _)| *measure == wanted)?;
        let lengths = self.details.get(category)?.by_length.iter().enumerate().filter(|(_, (count, _))| *count > 0);
        Some(
            lengths
                .map(|(length, (count, sums))| (length, *count, sums[index] as f64 / UNIT / *count as f64))
                .collect(),
        )
    }
}
