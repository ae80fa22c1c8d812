//! Weights that give several treebanks one distribution of sentence lengths.

use std::collections::BTreeMap;

use super::CompareError;
use crate::read::{self, TreeSource};
use crate::stats::Counts;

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
    pub(super) fn weight(&self, leaves: usize) -> Option<u32> {
        self.weights.get(&(leaves as u64)).copied()
    }
}

/// The weights for each source that has trees.
pub(super) fn match_lengths<'a>(
    sources: impl Iterator<Item = Option<&'a dyn TreeSource>>,
) -> Result<Vec<Option<LengthMatch>>, CompareError> {
    let count = |source| {
        let (parts, _) =
            read::fold(source, Counts::default, |lengths, tree, _| lengths.add(tree.leaf_count() as u64, 1))?;
        Ok::<BTreeMap<_, _>, CompareError>(parts.iter().flat_map(Counts::iter).collect::<Counts>().iter().collect())
    };
    let lengths = sources.map(|source| source.map(count).transpose()).collect::<Result<Vec<_>, _>>()?;
    let Some(first) = lengths.iter().flatten().next() else { return Ok(Vec::new()) };
    // Of all shared distributions, the harmonic one leaves the least noise.
    let shared = |&length: &u64| {
        let noise: Option<f64> = lengths.iter().flatten().map(|counts| Some(1.0 / *counts.get(&length)? as f64)).sum();
        Some((length, 1.0 / noise?))
    };
    let target: Vec<(u64, f64)> = first.keys().filter_map(shared).collect();
    if target.is_empty() {
        return Err(CompareError::NoCommonLength);
    }
    let weigh = |counts: &BTreeMap<u64, u64>| {
        let ratios = target.iter().map(|(length, share)| (*length, share / counts[length] as f64));
        let largest = ratios.clone().map(|(_, ratio)| ratio).fold(0.0, f64::max);
        let weights: BTreeMap<u64, u32> =
            ratios.map(|(length, ratio)| (length, (ratio / largest * FULL_WEIGHT).round().max(1.0) as u32)).collect();
        let sum = |power| {
            weights.iter().map(|(length, &weight)| counts[length] as f64 * f64::from(weight).powi(power)).sum::<f64>()
        };
        LengthMatch {
            share_used: sum(0) / counts.values().sum::<u64>() as f64,
            effective_trees: sum(1).powi(2) / sum(2),
            weights,
        }
    };
    Ok(lengths.iter().map(|counts| counts.as_ref().map(weigh)).collect())
}
