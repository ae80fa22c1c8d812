//! Walking a tree in bracket order, without recursion or allocation.

use super::{NodeId, Tree};

/// One event of [`Tree::walk`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A phrase begins.
    Open(NodeId),
    /// A leaf.
    Leaf(NodeId),
    /// A phrase ends.
    Close(NodeId),
}

/// The iterator of [`Tree::walk`].
#[derive(Clone, Debug)]
pub struct Walk<'a> {
    tree: &'a Tree,
    top: NodeId,
    next: u32,
    end: u32,
    /// The innermost open phrase, and the node before which it closes.
    inside: Option<(NodeId, u32)>,
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn new(tree: &'a Tree, top: NodeId) -> Self {
        Self { tree, top, next: top.0, end: tree.node(top).after, inside: None }
    }

    #[inline]
    fn enter(&mut self, phrase: Option<NodeId>) {
        self.inside = phrase.map(|phrase| (phrase, self.tree.node(phrase).after));
    }
}

impl Iterator for Walk<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if let Some((phrase, after)) = self.inside
            && after == self.next
        {
            self.enter(self.tree.parent(phrase).filter(|_| phrase != self.top));
            return Some(Step::Close(phrase));
        }
        if self.next == self.end {
            return None;
        }
        let node = NodeId(self.next);
        self.next += 1;
        if self.tree.is_leaf(node) {
            return Some(Step::Leaf(node));
        }
        self.enter(Some(node));
        Some(Step::Open(node))
    }
}
