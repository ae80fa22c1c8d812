//! The counts at each word that studies of reading regress on.

use std::ops::Index;

use super::clauses::clause_labels;
use crate::read::Dialect;
use crate::tree::{NodeId, Tree};

/// The counts at one node. Only those of leaves are measures.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordCounts {
    /// The phrases that start here, and the clauses among them.
    pub opens: u32,
    pub opened_clauses: u32,
    pub closes: u32,
    pub left_corners: u32,
    /// Sums along the path from the root.
    pub left_siblings: u32,
    pub right_siblings: u32,
}

/// The [`WordCounts`] of one tree.
#[derive(Clone, Debug, Default)]
pub struct Words {
    counts: Vec<WordCounts>,
    /// For each node, its last word in the sentence, which a gap may keep from being its last leaf.
    last_words: Vec<NodeId>,
    phrases: Vec<NodeId>,
}

impl Index<NodeId> for Words {
    type Output = WordCounts;

    #[inline]
    fn index(&self, leaf: NodeId) -> &WordCounts {
        &self.counts[leaf.index()]
    }
}

impl Words {
    pub fn compute(&mut self, tree: &Tree, dialect: &Dialect) {
        self.counts.clear();
        self.counts.resize(tree.node_bound(), WordCounts::default());
        tree.list_phrases(&mut self.phrases);
        self.hand_down(tree, dialect);
        self.count_ends(tree);
    }

    fn hand_down(&mut self, tree: &Tree, dialect: &Dialect) {
        let is_clause = clause_labels(dialect);
        for &phrase in &self.phrases {
            let above = self.counts[phrase.index()];
            let last = tree.arity(phrase) as u32 - 1;
            for (before, child) in (0..).zip(tree.children(phrase)) {
                let counts = &mut self.counts[child.index()];
                counts.left_siblings = above.left_siblings + before;
                counts.right_siblings = above.right_siblings + last - before;
                if before == 0 {
                    counts.opens = above.opens + 1;
                    counts.opened_clauses = above.opened_clauses + u32::from(is_clause(tree.base_label(phrase)));
                }
            }
        }
    }

    fn count_ends(&mut self, tree: &Tree) {
        self.last_words.resize(tree.node_bound(), tree.root());
        for &phrase in self.phrases.iter().rev() {
            let last_word = |node: NodeId| if tree.is_leaf(node) { node } else { self.last_words[node.index()] };
            let mut ends = tree.children(phrase).map(last_word);
            let Some(of_first_child) = ends.next() else { continue };
            let last =
                ends.fold(of_first_child, |last, end| if tree.place(end) > tree.place(last) { end } else { last });
            self.last_words[phrase.index()] = last;
            self.counts[last.index()].closes += 1;
            self.counts[of_first_child.index()].left_corners += 1;
        }
    }
}
