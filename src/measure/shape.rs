//! The one pass over a tree: sums flow up from the leaves, then depths flow down from the root.

use std::ops::Index;

use super::embedding::Embedding;
use crate::tree::{NodeId, Tree};

/// The counts at one node from which every [`Measure`](super::Measure) of phrases follows.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) leaves: u32,
    pub(super) phrases: u32,
    pub(super) level: u32,
    /// Sums over the phrases inside: of the leans, of each lean over its phrase's L - 2, and of their signs.
    pub(super) leans: f64,
    pub(super) relative_leans: f64,
    pub(super) lean_signs: i32,
    pub(super) to_leaves: Embedding,
    pub(super) to_phrases: Embedding,
    /// Sums over the leaves inside.
    pub(super) leaf_depths: u64,
    pub(super) yngve_depths: u64,
    pub(super) deepest_yngve: u32,
    pub(super) strahler: u32,
    /// The leaves of the tree before and after this node.
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) depth: u32,
    pub(super) from_root: Embedding,
}

impl Shape {
    const LEAF: Self = Self {
        leaves: 1,
        phrases: 0,
        level: 0,
        leans: 0.0,
        relative_leans: 0.0,
        lean_signs: 0,
        to_leaves: Embedding::NONE,
        to_phrases: Embedding::NONE,
        leaf_depths: 0,
        yngve_depths: 0,
        deepest_yngve: 0,
        strahler: 1,
        left: 0,
        right: 0,
        depth: 0,
        from_root: Embedding::NONE,
    };
}

/// The [`Shape`] of every node of one tree. Reuse it from tree to tree.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    shapes: Vec<Shape>,
    phrases: Vec<NodeId>,
}

impl Index<NodeId> for Shapes {
    type Output = Shape;

    #[inline]
    fn index(&self, node: NodeId) -> &Shape {
        &self.shapes[node.index()]
    }
}

impl Shapes {
    /// Measures a tree, in time linear in its size.
    pub fn compute(&mut self, tree: &Tree) {
        self.compute_phrases(tree);
        self.place_leaves(tree);
    }

    /// The first part of [`Shapes::compute`], for callers that look at the root and the phrases alone.
    pub(crate) fn compute_phrases(&mut self, tree: &Tree) {
        self.shapes.clear();
        self.shapes.resize(tree.node_bound(), Shape::LEAF);
        tree.list_phrases(&mut self.phrases);
        for &phrase in self.phrases.iter().rev() {
            self.shapes[phrase.index()] = self.sum_up(tree, phrase);
        }
        for index in 0..self.phrases.len() {
            self.hand_down(tree, self.phrases[index]);
        }
    }

    /// The second part: where each leaf stands.
    pub(super) fn place_leaves(&mut self, tree: &Tree) {
        for leaf in tree.leaves() {
            self.hand_down(tree, leaf);
        }
    }

    /// The phrases of the tree that was measured, in preorder.
    #[inline]
    pub fn phrases(&self) -> &[NodeId] {
        &self.phrases
    }

    #[inline]
    fn sum_up(&self, tree: &Tree, phrase: NodeId) -> Shape {
        let arity = tree.arity(phrase) as i64;
        let half = arity / 2;
        let mut sum = Shape { leaves: tree.span(phrase).len() as u32, phrases: 1, strahler: 0, ..Shape::LEAF };
        // In whole numbers, since summing fractional weights gets the sign of a zero lean wrong.
        let mut scaled_lean = 0;
        let mut second_strahler = 0;
        for (before, child) in (0..).zip(tree.children(phrase)) {
            let (child, after) = (&self[child], arity - 1 - before);
            scaled_lean += scaled_weight(half, before, after) * i64::from(child.leaves);
            sum.phrases += child.phrases;
            sum.level = sum.level.max(child.level + 1);
            sum.leans += child.leans;
            sum.relative_leans += child.relative_leans;
            sum.lean_signs += child.lean_signs;
            sum.to_leaves = sum.to_leaves.or(child.to_leaves.step(before > 0, after > 0));
            let is_phrase = child.phrases > 0;
            sum.to_phrases =
                sum.to_phrases.or(child.to_phrases.step(is_phrase & (before > 0), is_phrase & (after > 0)));
            sum.leaf_depths += child.leaf_depths + u64::from(child.leaves);
            sum.yngve_depths += child.yngve_depths + after as u64 * u64::from(child.leaves);
            sum.deepest_yngve = sum.deepest_yngve.max(child.deepest_yngve + after as u32);
            second_strahler = second_strahler.max(child.strahler.min(sum.strahler));
            sum.strahler = sum.strahler.max(child.strahler);
        }
        sum.strahler += u32::from(second_strahler == sum.strahler);
        // A phrase of one or two leaves has no lean, so its divisors do not matter.
        let lean = scaled_lean as f64 / half.max(1) as f64;
        sum.leans += lean;
        sum.relative_leans += lean / f64::from(sum.leaves.max(3) - 2);
        sum.lean_signs += scaled_lean.signum() as i32;
        sum
    }

    #[inline]
    fn hand_down(&mut self, tree: &Tree, node: NodeId) {
        let Some(parent) = tree.parent(node) else { return };
        let (span, Shape { left, right, depth, from_root, .. }) = (tree.span(node), self[parent]);
        let shape = &mut self.shapes[node.index()];
        (shape.left, shape.right) = (span.start as u32, (tree.leaf_count() - span.end) as u32);
        shape.depth = depth + 1;
        shape.from_root = from_root.step(shape.left > left, shape.right > right);
    }
}

/// The weight in a lean of a child with so many siblings before and after it, times `half` of the arity.
#[inline(always)]
fn scaled_weight(half: i64, before: i64, after: i64) -> i64 {
    (half - after).max(0) - (half - before).max(0)
}

/// How many more leaves a phrase has in its later children than in its earlier ones, with the outer ones weighing most.
#[inline]
pub(super) fn lean(tree: &Tree, phrase: NodeId) -> f64 {
    let arity = tree.arity(phrase) as i64;
    let half = arity / 2;
    let weighted = |(before, child)| scaled_weight(half, before, arity - 1 - before) * tree.span(child).len() as i64;
    (0..).zip(tree.children(phrase)).map(weighted).sum::<i64>() as f64 / half.max(1) as f64
}
