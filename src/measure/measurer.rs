//! Takes any measure at any node. Each pass over the tree runs only when a measure first asks for it.

use super::clauses::Clauses;
use super::dependency::Arcs;
use super::words::{WordCounts, Words};
use super::{Formula, Measure, Needs, Shape, Shapes, Unit};
use crate::read::Dialect;
use crate::tree::{NodeId, Tree};

/// The memory of the passes. Reuse it from tree to tree.
///
/// ```
/// use treeshape::measure::{Measure, Measurer};
/// use treeshape::read::Dialect;
///
/// let tree: treeshape::Tree = "(S (N owls) (VP (V hunt) (N mice)))".parse()?;
/// let (mut measurer, dialect) = (Measurer::default(), Dialect::penn());
/// let mut measured = measurer.start(&tree, &dialect);
/// assert_eq!(measured.value(Measure::named("node_level")?, tree.root()), Some(2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Measurer {
    shapes: Shapes,
    words: Words,
    clauses: Clauses,
    arcs: Arcs,
}

/// Which passes have been over the present tree.
#[derive(Default)]
struct Done {
    phrases: bool,
    leaves: bool,
    words: bool,
    arcs: bool,
}

/// One tree that is being measured.
pub struct Measured<'a> {
    pub(super) tree: &'a Tree,
    pub(super) dialect: &'a Dialect,
    has: Needs,
    passes: &'a mut Measurer,
    done: Done,
}

impl Measurer {
    /// Turns to a tree. The dialect says which of its leaves are punctuation, and which of its phrases are clauses.
    #[inline]
    pub fn start<'a>(&'a mut self, tree: &'a Tree, dialect: &'a Dialect) -> Measured<'a> {
        Measured { tree, dialect, has: Needs::met_by(tree), passes: self, done: Done::default() }
    }
}

impl Measured<'_> {
    /// A measure's value at a node, or `None` where it is undefined. A measure of whole trees has its value at the
    /// root, and one of words at the leaves.
    #[inline]
    pub fn value(&mut self, measure: &Measure, node: NodeId) -> Option<f64> {
        let is_its_unit = match measure.unit {
            Unit::Tree => node == self.tree.root(),
            Unit::Phrase => true,
            Unit::Word => self.tree.is_leaf(node),
        };
        if !is_its_unit || measure.needs > self.has {
            return None;
        }
        match measure.formula {
            Formula::OfShape { one, .. } => Some(one(self.shape(node))),
            Formula::OfPass(formula) => formula(self, node),
        }
    }

    #[inline]
    fn shape(&mut self, node: NodeId) -> &Shape {
        if !self.done.phrases {
            self.passes.shapes.compute_phrases(self.tree);
            self.done.phrases = true;
        }
        if !self.done.leaves && self.tree.is_leaf(node) {
            self.passes.shapes.place_leaves(self.tree);
            self.done.leaves = true;
        }
        &self.passes.shapes[node]
    }

    #[inline]
    pub(super) fn word(&mut self, leaf: NodeId) -> &WordCounts {
        if !self.done.words {
            self.passes.words.compute(self.tree, self.dialect);
            self.done.words = true;
        }
        &self.passes.words[leaf]
    }

    pub(super) fn arcs(&mut self) -> &mut Arcs {
        if !self.done.arcs {
            self.passes.arcs.read(self.tree);
            self.done.arcs = true;
        }
        &mut self.passes.arcs
    }

    pub(super) fn clause_center_embedding(&mut self) -> u32 {
        self.passes.clauses.center_embedding(self.tree, self.dialect)
    }
}
