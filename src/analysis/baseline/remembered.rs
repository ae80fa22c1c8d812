//! How much of a model's likeness to a treebank comes from remembering its trees.

use foldhash::HashSet;

use super::{FEWEST_LEAVES, USUAL_COUNT};
use crate::read::{self, ReadError, Subset, TreeSource};
use crate::tree::Tree;

/// A hash of a long tree's shape. The arities in preorder determine it.
fn fingerprint(tree: &Tree) -> Option<u64> {
    (tree.leaf_count() >= FEWEST_LEAVES).then(|| {
        tree.nodes().fold(0, |hash: u64, node| {
            (hash.rotate_left(23) ^ (tree.arity(node) as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        })
    })
}

/// For each sample, the share of its long trees whose shape is that of one in the treebank.
///
/// It is the drawn shapes that are held in memory, and at most the usual number, since the treebank may be huge.
pub fn shares(treebank: &dyn TreeSource, samples: &[&dyn TreeSource]) -> Result<Vec<Option<f64>>, ReadError> {
    if samples.is_empty() {
        return Ok(Vec::new());
    }
    let mut drawn: Vec<Vec<u64>> = Vec::new();
    for &source in samples {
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
