//! The one pass over a tree: depths flow down from the root, then sums flow up.
//!
//! A loop over a phrase's children would mispredict its end each time. So each phrase starts as if all its children
//! were leaves, and each child that is a phrase then adds what it has beyond a leaf.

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

    /// A phrase with its true size, and otherwise as if all its children were leaves.
    #[inline(always)]
    fn flat<const ALL: bool>(tree: &Tree, phrase: NodeId) -> Self {
        let (arity, leaves) = (tree.arity(phrase), tree.span(phrase).len());
        let mut shape = Self {
            leaves: leaves as u32,
            phrases: tree.phrases_under(phrase) as u32,
            level: 1,
            to_leaves: Embedding::to_children(arity),
            ..Self::LEAF
        };
        if ALL {
            shape.leaf_depths = leaves as u64;
            shape.yngve_depths = arity as u64 * (arity as u64 - 1) / 2;
            shape.deepest_yngve = arity as u32 - 1;
        }
        shape
    }

    /// With the place of this node, given that of its parent.
    #[inline(always)]
    fn placed(self, tree: &Tree, node: NodeId, shapes: &[Self]) -> Self {
        let Some(parent) = tree.parent(node) else { return self };
        let (span, parent) = (tree.span(node), &shapes[parent.index()]);
        let (left, right) = (span.start as u32, (tree.leaf_count() - span.end) as u32);
        let from_root = parent.from_root.step(left > parent.left, right > parent.right);
        Self { left, right, depth: parent.depth + 1, from_root, ..self }
    }

    /// Puts a phrase in the place of the leaf that has `after` siblings to its right.
    #[inline(always)]
    fn add_child<const ALL: bool>(&mut self, child: &Self, after: u32, pending: &mut Pending) {
        let (before, more_leaves) = (pending.arity - 1 - after, child.leaves - 1);
        self.level = self.level.max(child.level + 1);
        self.leans += child.leans;
        self.relative_leans += child.relative_leans;
        self.lean_signs += child.lean_signs;
        self.to_leaves = self.to_leaves.or(child.to_leaves.step(before > 0, after > 0));
        // The weights add up to 0, so a phrase of leaves alone has no lean.
        let weight = scaled_weight((pending.arity / 2).into(), before.into(), after.into());
        pending.scaled_lean += weight * i64::from(more_leaves);
        if ALL {
            self.to_phrases = self.to_phrases.or(child.to_phrases.step(before > 0, after > 0));
            self.leaf_depths += child.leaf_depths;
            self.yngve_depths += child.yngve_depths + u64::from(after) * u64::from(more_leaves);
            self.deepest_yngve = self.deepest_yngve.max(child.deepest_yngve + after);
            pending.second_strahler = pending.second_strahler.max(child.strahler.min(pending.strahler));
            pending.strahler = pending.strahler.max(child.strahler);
        }
    }

    /// Adds the phrase's own part, once all its children are in.
    #[inline(always)]
    fn complete<const ALL: bool>(&mut self, pending: Pending) {
        if ALL {
            // Every child has at least the Strahler number of a leaf, 1.
            let highest = pending.strahler.max(1);
            let second = pending.second_strahler.max(u32::from(pending.arity > 1));
            self.strahler = highest + u32::from(second == highest);
        }
        // A phrase of one or two leaves has no lean, so its divisors do not matter.
        let lean = pending.scaled_lean as f64 / f64::from((pending.arity / 2).max(1));
        self.leans += lean;
        self.relative_leans += lean / f64::from(self.leaves.max(3) - 2);
        self.lean_signs += pending.scaled_lean.signum() as i32;
    }
}

/// The [`Shape`] of every node of one tree. Reuse it from tree to tree.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    shapes: Vec<Shape>,
    pending: Vec<Pending>,
    phrases: Vec<NodeId>,
}

/// What a phrase needs until its last child is in.
#[derive(Clone, Copy, Debug, Default)]
struct Pending {
    arity: u32,
    /// In whole numbers, since summing fractional weights gets the sign of a zero lean wrong.
    scaled_lean: i64,
    /// The two highest Strahler numbers of the children that are phrases.
    strahler: u32,
    second_strahler: u32,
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
        self.pass::<true>(tree);
    }

    /// The same for callers that take only the paper's measures. It leaves out the counts that those do not need.
    pub(crate) fn compute_for_paper(&mut self, tree: &Tree) {
        self.pass::<false>(tree);
    }

    fn pass<const ALL: bool>(&mut self, tree: &Tree) {
        if self.shapes.len() < tree.node_bound() {
            self.shapes.resize(tree.node_bound(), Shape::LEAF);
            self.pending.resize(tree.node_bound(), Pending::default());
        }
        self.shapes[tree.root().index()] = Shape::LEAF;
        tree.list_phrases(&mut self.phrases);
        let shapes = &mut self.shapes[..tree.node_bound()];
        let pending = &mut self.pending[..shapes.len()];
        for &phrase in &self.phrases {
            pending[phrase.index()] = Pending { arity: tree.arity(phrase) as u32, ..Pending::default() };
            shapes[phrase.index()] = Shape::flat::<ALL>(tree, phrase).placed(tree, phrase, shapes);
        }
        for &phrase in self.phrases.iter().rev() {
            let (earlier, rest) = shapes.split_at_mut(phrase.index());
            let shape = &mut rest[0];
            shape.complete::<ALL>(pending[phrase.index()]);
            if let Some(parent) = tree.parent(phrase) {
                let later_siblings = tree.later_siblings(phrase) as u32;
                earlier[parent.index()].add_child::<ALL>(shape, later_siblings, &mut pending[parent.index()]);
            }
        }
    }

    /// The second part: where each leaf stands.
    pub(super) fn place_leaves(&mut self, tree: &Tree) {
        for leaf in tree.leaves() {
            self.shapes[leaf.index()] = Shape::LEAF.placed(tree, leaf, &self.shapes);
        }
    }

    /// The phrases of the tree that was measured, in preorder.
    #[inline]
    pub fn phrases(&self) -> &[NodeId] {
        &self.phrases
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
