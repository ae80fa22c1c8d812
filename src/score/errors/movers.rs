//! What a run of misplaced words is in the gold tree: a phrase of some category, or part of a coordination.

use super::span::Span;
use crate::Tree;
use crate::tree::NodeId;

/// The category of misplaced words that are no phrase.
const WORD: &str = "word";

/// Whether a conjunction joins a phrase's children. One that stands first, as in "But ...", joins none.
pub fn is_coordination(tree: &Tree, phrase: NodeId) -> bool {
    tree.children(phrase).skip(1).any(|child| tree.is_coordinator(child))
}

/// The gold tree, with what it takes to find the nodes over any words quickly.
pub struct Gold<'a> {
    pub tree: &'a Tree,
    leaves: Vec<NodeId>,
    coordinations: Vec<bool>,
}

impl<'a> Gold<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut coordinations = vec![false; tree.node_bound()];
        for phrase in tree.phrases() {
            coordinations[phrase.index()] = is_coordination(tree, phrase);
        }
        Self { tree, leaves: tree.leaves().collect(), coordinations }
    }

    /// The largest nodes within these words, from left to right.
    pub fn movers(&self, words: Span) -> Vec<NodeId> {
        let mut movers = Vec::new();
        let mut next = words.start;
        while next < words.end {
            let mut node = self.leaves[next];
            while let Some(parent) = self.tree.parent(node)
                && words.holds(Span::of(self.tree, parent))
            {
                node = parent;
            }
            movers.push(node);
            next = self.tree.span(node).end;
        }
        movers
    }

    /// Whether one of the movers is a conjunction, or the first is a conjunct.
    pub fn are_coordinated(&self, movers: &[NodeId]) -> bool {
        let tree = self.tree;
        let first = movers[0];
        let is_conjunct = tree.parent(first).is_some_and(|parent| {
            let before = tree.span(first).start.checked_sub(1).map(|place| self.leaves[place]);
            let follows_conjunction =
                before.is_some_and(|leaf| tree.is_coordinator(leaf) && tree.parent(leaf) == Some(parent));
            self.coordinations[parent.index()]
                && (follows_conjunction || tree.base_label(first) == tree.base_label(parent))
        });
        is_conjunct || movers.iter().any(|&mover| tree.is_coordinator(mover))
    }

    /// The label of the widest phrase among the movers, and of the first if several are as wide.
    pub fn category(&self, movers: &[NodeId]) -> &'a str {
        let phrases = movers.iter().rev().filter(|&&mover| !self.tree.is_leaf(mover));
        match phrases.max_by_key(|&&phrase| self.tree.span(phrase).len()) {
            Some(&widest) => self.tree.base_label(widest),
            None => WORD,
        }
    }
}
