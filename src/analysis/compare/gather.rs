//! What a comparison gathers about one category of one treebank: its profile, and its histograms unit by unit.

use super::by_length::ByLength;
use super::unit_counts::UnitCounts;
use super::{Layout, Quantity};
use crate::analysis::CategoryProfile;
use crate::analysis::profile::{Runs, Weighted};
use crate::analysis::sorter::Gatherer;
use crate::measure::{Items, Measure};
use crate::stats::{Additive, Bins, ByUnit, Place};

/// A count's key is the place of its quantity, followed by this many bits for its bin.
pub(super) const BIN_BITS: u32 = 56;

/// A joint bin has this many bits for each measure's.
pub(super) const JOINT_BITS: u32 = BIN_BITS / 2;

/// Bins below this are counted in an array before they go to a unit's map.
const COMMON_BINS: usize = 512;

/// What is known of the tree that an item is from.
#[derive(Clone, Copy)]
pub struct TreeMark {
    pub place: Place,
    pub length: u32,
    pub weight: u32,
}

impl Weighted for TreeMark {
    fn place(self) -> Place {
        self.place
    }

    fn weight(self) -> u32 {
        self.weight
    }
}

/// What one thread gathers about one category.
pub struct Gathered {
    pub(super) profile: CategoryProfile,
    pub(super) quantities: Vec<Quantity>,
    /// Those of the single measures.
    bins: Vec<Bins>,
    joint: Option<[(&'static Measure, Bins); 2]>,
    pub(super) counts: ByUnit<UnitCounts>,
    /// The sums of the weights and of their squares.
    pub(super) weights: (i128, i128),
    pub(super) by_length: Option<ByLength>,
}

impl Gathered {
    pub fn new(category: &str, layout: &Layout) -> Self {
        let quantities = layout.quantities(category);
        let binned = |measure| (measure, layout.bins(category, measure));
        let measures = quantities.iter().filter_map(|quantity| quantity.measure());
        let joint = match quantities.last() {
            Some(Quantity::Joint(pair)) => Some(pair.map(binned)),
            _ => None,
        };
        Self {
            profile: CategoryProfile::new(category, &layout.options.selection),
            bins: measures.map(|measure| layout.bins(category, measure)).collect(),
            quantities,
            joint,
            counts: ByUnit::default(),
            weights: (0, 0),
            by_length: layout.options.by_length.then(ByLength::default),
        }
    }
}

impl Gatherer for Gathered {
    type Mark = TreeMark;

    fn gather(&mut self, items: &Items, marks: &[TreeMark]) {
        for mark in marks {
            self.weights.absorb((mark.weight.into(), i128::from(mark.weight).pow(2)));
        }
        let runs = self.profile.runs(marks);
        // For each quantity, each item's bin.
        let mut binned: Vec<Vec<Option<u64>>> = Vec::new();
        let mut for_lengths = Vec::new();
        self.profile.take(items, marks, &runs, |index, values| {
            binned.push(values.iter().map(|&value| bin_of(value, self.bins[index])).collect());
            if self.by_length.is_some() {
                for_lengths.push(values.to_vec());
            }
        });
        if let Some(by_length) = &mut self.by_length {
            by_length.add(&for_lengths, marks, &runs);
        }
        if let Some(pair) = self.joint {
            binned.push(joint_bins(pair, items));
        }
        count(&mut self.counts, &binned, marks, &runs);
    }

    fn merge(&mut self, other: Self) {
        self.profile.merge(other.profile);
        self.counts.absorb(other.counts);
        self.weights.absorb(other.weights);
        if let Some((own, more)) = self.by_length.as_mut().zip(other.by_length) {
            own.absorb(more);
        }
    }
}

#[inline]
fn bin_of(value: f64, bins: Bins) -> Option<u64> {
    (!value.is_nan()).then(|| bins.of(value))
}

fn joint_bins(pair: [(&'static Measure, Bins); 2], items: &Items) -> Vec<Option<u64>> {
    let [xs, ys] = pair.map(|(measure, bins)| {
        let mut values = Vec::new();
        items.values(measure, &mut values);
        values.into_iter().map(move |value| Some(bin_of(value, bins)?.min((1 << JOINT_BITS) - 1)))
    });
    xs.zip(ys).map(|(x, y)| Some(x? << JOINT_BITS | y?)).collect()
}

/// Adds each item's weight to its bins, in the map of its unit.
fn count(counts: &mut ByUnit<UnitCounts>, binned: &[Vec<Option<u64>>], marks: &[TreeMark], runs: &Runs) {
    let (mut common, mut in_use) = ([0_u64; COMMON_BINS], Vec::new());
    for (place, run) in runs {
        let unit = &mut counts.at(*place).open;
        for (quantity, bins) in (0_u64..).zip(binned) {
            let mut add = |bin: u64, weight: u64| *unit.entry(quantity << BIN_BITS | bin).or_default() += weight;
            for (bin, mark) in bins[run.clone()].iter().zip(&marks[run.clone()]) {
                let Some(bin) = *bin else { continue };
                match common.get_mut(bin as usize) {
                    Some(sum) => {
                        if *sum == 0 {
                            in_use.push(bin);
                        }
                        *sum += u64::from(mark.weight);
                    }
                    None => add(bin, mark.weight.into()),
                }
            }
            for bin in in_use.drain(..) {
                add(bin, std::mem::take(&mut common[bin as usize]));
            }
        }
    }
}
