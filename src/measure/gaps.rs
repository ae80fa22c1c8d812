//! The gap degree of a tree: the most gaps in the words under any one node.

use super::LONGEST_FOR_QUADRATIC;
use crate::read::Dialect;
use crate::tree::{NodeId, Tree};

/// In a tree of phrases, punctuation neither makes a gap nor fills one. A dependency tree has punctuation only if
/// it is to count.
pub fn degree(tree: &Tree, dialect: &Dialect) -> Option<u32> {
    if !tree.has_gaps() {
        return Some(0);
    }
    if tree.leaf_count() > LONGEST_FOR_QUADRATIC {
        return None;
    }
    let is_punctuation = dialect.punctuation_in(tree);
    let words: Vec<NodeId> = tree.leaves_in_order().filter(|&leaf| tree.has_heads() || !is_punctuation(leaf)).collect();
    // A run of a phrase's words ends at each word whose follower it lacks.
    let mut runs = vec![0_u32; tree.node_bound()];
    for (index, &word) in words.iter().enumerate() {
        let follower = words.get(index + 1).map(|&next| tree.span(next).start);
        let mut above = tree.parent(word);
        while let Some(phrase) = above {
            if follower.is_some_and(|position| tree.span(phrase).contains(&position)) {
                break;
            }
            runs[phrase.index()] += 1;
            above = tree.parent(phrase);
        }
    }
    runs.into_iter().max().map(|most| most.saturating_sub(1))
}
