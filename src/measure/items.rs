//! A queue of trees, phrases or words, whose measures are read off for many at once.

use super::{Measure, Measured, Needs, Shape};
use crate::tree::{NodeId, Tree};

/// Items of one kind, with all that their measures need once their trees are gone.
#[derive(Debug)]
pub struct Items {
    len: usize,
    /// Empty for words, whose measures all have columns.
    shapes: Vec<Shape>,
    /// The values of the measures that do not follow from a shape. Each column stops after its last defined value.
    columns: Vec<(&'static Measure, Vec<f64>)>,
    least_needs: Option<Needs>,
    /// Otherwise the shapes may lack the counts that the paper's measures do not need.
    has_whole_shapes: bool,
}

impl Items {
    /// An empty queue of items on which these measures are taken.
    pub(crate) fn new(measures: &[&'static Measure]) -> Self {
        let with_passes = measures.iter().filter(|measure| measure.may_be_undefined());
        Self {
            len: 0,
            shapes: Vec::new(),
            has_whole_shapes: measures.iter().any(|measure| measure.needs_whole_shape()),
            least_needs: with_passes.clone().map(|measure| measure.needs).min(),
            columns: with_passes.map(|&measure| (measure, Vec::new())).collect(),
        }
    }

    /// Adds a tree or a phrase.
    #[inline]
    pub(crate) fn push(&mut self, shape: &Shape) {
        self.shapes.extend_from_slice(std::slice::from_ref(shape));
        self.len += 1;
    }

    /// Takes the measures that do not follow from a shape, for the tree that was added last.
    #[inline]
    pub(crate) fn complete(&mut self, measured: &mut Measured, root: NodeId) {
        self.fill_columns(self.len - 1, measured, root);
    }

    #[inline]
    pub(crate) fn push_word(&mut self, measured: &mut Measured, leaf: NodeId) {
        self.fill_columns(self.len, measured, leaf);
        self.len += 1;
    }

    /// Whether a tree has what any of the measures beyond shapes needs.
    #[inline]
    pub(crate) fn has_columns_for(&self, tree: &Tree) -> bool {
        self.least_needs.is_some_and(|needs| needs <= Needs::met_by(tree))
    }

    #[inline]
    fn fill_columns(&mut self, item: usize, measured: &mut Measured, node: NodeId) {
        for (measure, column) in &mut self.columns {
            if let Some(value) = measured.value(measure, node) {
                if column.len() < item {
                    column.resize(item, f64::NAN);
                }
                column.push(value);
            }
        }
    }

    /// Replaces `values` with a measure's value for each item. NaN stands for a value that is undefined.
    pub(crate) fn values(&self, measure: &Measure, values: &mut Vec<f64>) {
        let lacks_counts = measure.needs_whole_shape() && !self.has_whole_shapes && !self.shapes.is_empty();
        assert!(!lacks_counts, "{} is not among the measures of this queue", measure.name);
        match self.columns.iter().find(|(known, _)| *known == measure) {
            Some((_, column)) => values.clone_from(column),
            None => measure.of_each(&self.shapes, values),
        }
        values.resize(self.len, f64::NAN);
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
        self.shapes.clear();
        for (_, column) in &mut self.columns {
            column.clear();
        }
    }
}
