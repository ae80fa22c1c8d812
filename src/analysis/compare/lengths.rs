//! Weights that give several treebanks one distribution of sentence lengths.

use std::collections::BTreeMap;

use super::CompareError;
use super::sample::Weights;
use crate::analysis::group::{self, GroupBy};
use crate::read::{Origin, TreeSource};
use crate::tree::Tree;

/// Weights are whole numbers, so that sums do not depend on the threads. This is the largest.
const FULL_WEIGHT: f64 = 65536.0;

/// How one treebank was reweighted.
#[derive(Clone, Debug)]
pub struct LengthMatch {
    weights: BTreeMap<u64, u32>,
    /// The share of its trees that have a length which all the treebanks have.
    pub share_used: f64,
    /// How many unweighted trees would be as informative (Kish's effective size).
    pub effective_trees: f64,
}

impl LengthMatch {
    /// The weights that give trees with these lengths the target's shares.
    fn new(counts: &Lengths, target: &[(u64, f64)]) -> Self {
        let ratios = target.iter().map(|(length, share)| (*length, share / counts[length] as f64));
        let largest = ratios.clone().map(|(_, ratio)| ratio).fold(0.0, f64::max);
        let weights: BTreeMap<u64, u32> =
            ratios.map(|(length, ratio)| (length, (ratio / largest * FULL_WEIGHT).round().max(1.0) as u32)).collect();
        let sum = |power| {
            weights.iter().map(|(length, &weight)| counts[length] as f64 * f64::from(weight).powi(power)).sum::<f64>()
        };
        Self {
            share_used: sum(0) / counts.values().sum::<u64>() as f64,
            effective_trees: sum(1).powi(2) / sum(2),
            weights,
        }
    }

    pub(super) fn weight(&self, leaves: usize) -> Option<u32> {
        self.weights.get(&(leaves as u64)).copied()
    }
}

/// The number of trees of each length.
type Lengths = BTreeMap<u64, u64>;

/// The weights for the groups of each source. A profile, which is `None`, gets none.
pub(super) fn match_lengths(
    sources: &[Option<&dyn TreeSource>],
    by: Option<&GroupBy>,
) -> Result<Vec<Weights>, CompareError> {
    let count =
        |lengths: &mut Lengths, tree: &Tree, _: Origin| *lengths.entry(tree.leaf_count() as u64).or_default() += 1;
    let mut counted = Vec::new();
    for source in sources {
        let (groups, _) = match source {
            Some(source) => group::fold(*source, by, Lengths::new, count, |lengths| lengths)?,
            None => Default::default(),
        };
        counted.push(groups);
    }
    let all: Vec<&Lengths> = counted.iter().flatten().map(|(_, lengths)| lengths).collect();
    // Of all shared distributions, the harmonic one leaves the least noise.
    let shared = |&length: &u64| {
        let noise: Option<f64> = all.iter().map(|counts| Some(1.0 / *counts.get(&length)? as f64)).sum();
        Some((length, 1.0 / noise?))
    };
    let target: Vec<(u64, f64)> = all.iter().take(1).flat_map(|first| first.keys()).filter_map(shared).collect();
    if target.is_empty() && !all.is_empty() {
        return Err(CompareError::NoCommonLength);
    }
    let weigh = |(group, lengths): &(group::Group, Lengths)| (group.label(), LengthMatch::new(lengths, &target));
    Ok(counted.iter().map(|groups| groups.iter().map(weigh).collect()).collect())
}
