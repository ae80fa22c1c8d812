//! The relations that a treebank keeps beside its labels. Patterns see them as function tags: `NP-nsubj`.

use std::ops::Range;

use super::layout::Spot;
use crate::tree::{NodeId, Tree};

/// The relation that a node bears beyond its label, or the empty string.
///
/// In a dependency tree a word's relation is borne by its phrase, or by its leaf if it has no dependents. In a
/// treebank with labelled edges, phrases have theirs in their labels already.
pub(crate) fn relation_of(tree: &Tree, node: NodeId) -> &str {
    if !tree.is_leaf(node) {
        let head = tree.has_heads().then(|| tree.head_child(node)).flatten();
        return head.map_or("", |head| tree.relation(head));
    }
    let parent = tree.parent(node);
    let heads_its_parent = match tree.head(node) {
        Some(head) => tree.parent(head) != parent,
        None => tree.has_heads() && parent.is_some_and(|parent| parent != tree.root() || !tree.root_is_wrapper()),
    };
    if heads_its_parent { "" } else { tree.relation(node) }
}

/// The labels of one tree with their relations: `NP-nsubj:pass`, and `NP-nsubj` too.
#[derive(Debug, Default)]
pub(super) struct EdgeLabels {
    text: String,
    /// In the order of their spots.
    labels: Vec<(usize, Range<usize>)>,
}

impl EdgeLabels {
    pub fn spell(&mut self, tree: &Tree, spots: &[Spot], first_own: usize) {
        self.text.clear();
        self.labels.clear();
        if !tree.may_have_gaps() {
            return;
        }
        for (number, spot) in spots.iter().enumerate().skip(first_own) {
            let is_below_its_tag = spot.is_word && !tree.label(spot.node).is_empty();
            let relation = if is_below_its_tag { "" } else { relation_of(tree, spot.node) };
            if relation.is_empty() {
                continue;
            }
            let start = self.text.len();
            self.text.extend([tree.label(spot.node), "-", relation]);
            self.labels.push((number, start..self.text.len()));
            if let Some(colon) = relation.find(':') {
                self.labels.push((number, start..self.text.len() - (relation.len() - colon)));
            }
        }
    }

    /// Each label with its spot.
    pub fn all(&self) -> impl Iterator<Item = (usize, &str)> {
        self.labels.iter().map(|(spot, range)| (*spot, &self.text[range.clone()]))
    }

    pub fn of(&self, spot: usize) -> impl Iterator<Item = &str> {
        let first = self.labels.partition_point(|(other, _)| *other < spot);
        let own = self.labels[first..].iter().take_while(move |(other, _)| *other == spot);
        own.map(|(_, range)| &self.text[range.clone()])
    }
}
