//! A treebank against random trees that were fitted to it.

use foldhash::HashSet;

use super::compare::{CompareError, CompareOptions, Comparison, Subject, compare};
use super::{Categories, Selection};
use crate::random::{self, Kind};
use crate::read::{self, ReadError, Reading, Subset, TreeSource};
use crate::seed;
use crate::tree::Tree;

/// How many trees each model draws, unless they would have more nodes in all than the second figure.
pub const USUAL_COUNT: u64 = 100_000;
const MOST_NODES: u64 = 10_000_000;

/// Shapes with fewer leaves than this recur by chance, and so do not count as remembered.
pub const FEWEST_LEAVES: usize = 10;

/// How to make a baseline.
#[derive(Clone, Debug)]
pub struct BaselineOptions {
    /// The models.
    pub models: Vec<Kind>,
    /// How many trees each draws.
    pub count: Option<u64>,
    /// The share of the trees that is kept from the models and compared with them.
    pub holdout: Option<f64>,
    /// Yule models stop at exactly the length that was drawn.
    pub exact_length: bool,
    /// The measures, bins and seed.
    pub comparing: CompareOptions,
}

/// The result of [`baseline`].
pub struct Baseline {
    /// The treebank, or its held-out part, and then each model's trees.
    pub comparison: Comparison,
    /// What was read of the whole treebank.
    pub reading: Reading,
    /// The number of trees to which the models were fitted.
    pub fitted_trees: u64,
    /// The number of trees that each drew.
    pub count: u64,
    /// For each model, the share of its long trees whose shape is that of a fitted tree.
    pub remembered: Vec<Option<f64>>,
}

/// Fits models to a treebank, which is read several times, and compares their trees with it.
pub fn baseline(name: &str, treebank: &dyn TreeSource, options: &BaselineOptions) -> Result<Baseline, CompareError> {
    let seed = options.comparing.seed;
    let is_held_out = |number| {
        let draw = seed::hash(seed ^ u64::MAX >> 1, number) as f64;
        options.holdout.is_some_and(|share| draw < share * u64::MAX as f64)
    };
    let training = Subset { source: treebank, keeps: |number| !is_held_out(number) };
    let testing = Subset { source: treebank, keeps: |number| options.holdout.is_none() || is_held_out(number) };
    let too_few = |error| match error {
        ReadError::NothingLeft(_) if options.holdout.is_some() => {
            ReadError::NothingLeft("there are too few trees to hold some out".to_owned())
        }
        other => other,
    };
    let mut fitted = random::fit(&training, &options.models, seed).map_err(too_few)?;
    if options.exact_length {
        fitted.models.iter_mut().for_each(random::Model::set_exact_length);
    }
    let usual_nodes = fitted.models.first().map_or(1, |model| model.usual_nodes.into());
    let count = options.count.unwrap_or((MOST_NODES / usual_nodes).clamp(1, USUAL_COUNT));
    let sample = |model: &random::Model| {
        model
            .sample(count, seed)
            .expect("a fitted model is sound")
            .in_dialect(fitted.dialect.clone())
            .as_if(treebank.cleaning())
    };
    let samples: Vec<_> = fitted.models.iter().map(sample).collect();

    let mut comparing = CompareOptions { against_first: true, ..options.comparing.clone() };
    // However small the treebank, its whole trees are what was asked about.
    comparing.min_count = comparing.min_count.min(count);
    if options.holdout.is_none() {
        comparing.min_count = comparing.min_count.min(fitted.reading.tally.trees);
    }
    if !options.models.iter().any(|model| model.has_labels()) && comparing.selection.categories == Categories::OfDialect
    {
        comparing.selection = Selection {
            patterns: comparing.selection.patterns,
            ..Selection::whole_trees(comparing.selection.measures)
        };
    }
    let drawn = options.models.iter().zip(&samples).map(|(model, sample)| (model.name(), Subject::Trees(sample)));
    let subjects = std::iter::once((name.to_owned(), Subject::Trees(&testing))).chain(drawn).collect();
    let comparison = compare(subjects, &comparing)
        .map_err(|error| if let CompareError::Read(error) = error { too_few(error).into() } else { error })?;

    let (mut reading, fitted_trees) = (fitted.reading.clone(), fitted.reading.tally.trees);
    if options.holdout.is_some() {
        reading.tally.merge(&comparison.samples[0].profile.reading.tally);
    }
    Ok(Baseline { comparison, reading, fitted_trees, count, remembered: remembered(&training, &samples)? })
}

/// A hash of a long tree's shape. The arities in preorder determine it.
fn fingerprint(tree: &Tree) -> Option<u64> {
    (tree.leaf_count() >= FEWEST_LEAVES).then(|| {
        tree.nodes().fold(0, |hash: u64, node| {
            (hash.rotate_left(23) ^ (tree.arity(node) as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    })
}

/// It is the drawn shapes that are held in memory, and at most the usual number, since the treebank may be huge.
fn remembered(treebank: &dyn TreeSource, samples: &[impl TreeSource]) -> Result<Vec<Option<f64>>, ReadError> {
    let mut drawn: Vec<Vec<u64>> = Vec::new();
    for source in samples {
        let first_ones = Subset { source, keeps: |number| number < USUAL_COUNT };
        let (parts, _) = read::fold(&first_ones, Vec::new, |shapes, tree, _| shapes.extend(fingerprint(tree)))?;
        drawn.push(parts.concat());
    }
    let wanted: HashSet<u64> = drawn.iter().flatten().copied().collect();
    let (found, _) = read::fold(treebank, HashSet::default, |found, tree, _| {
        found.extend(fingerprint(tree).filter(|shape| wanted.contains(shape)))
    })?;
    let share = |shapes: &Vec<u64>| {
        let known = shapes.iter().filter(|shape| found.iter().any(|part| part.contains(*shape))).count();
        (!shapes.is_empty()).then(|| known as f64 / shapes.len() as f64)
    };
    Ok(drawn.iter().map(share).collect())
}
