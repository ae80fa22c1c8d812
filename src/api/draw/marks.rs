//! Puts the results of measuring and scoring into drawings, which themselves know neither.

use std::collections::HashSet;

use crate::measure::{Measure, Measurer};
use crate::read::Dialect;
use crate::report::draw::Drawing;
use crate::report::table::fixed;
use crate::score::Scorer;
use crate::stats::Scale;
use crate::tree::{NodeId, Tree};

impl Drawing {
    /// Writes a measure's values into the drawing of `tree`.
    pub(crate) fn add_values(&mut self, tree: &Tree, dialect: &Dialect, measure: &Measure) {
        let mut measurer = Measurer::default();
        let mut measured = measurer.start(tree, dialect);
        let decimals = if measure.scale == Scale::Whole { 0 } else { 2 };
        self.set_values(|node| {
            let value = measured.value(measure, node).filter(|_| !tree.is_leaf(node))?;
            Some(fixed(value, decimals))
        });
    }

    /// Marks the path from the root to the first of the most center-embedded words, if any is embedded at all.
    #[must_use]
    pub(crate) fn with_embedded_path(mut self, tree: &Tree) -> Self {
        let embedding = Measure::named("outside_center_embedding").expect("it is one of the measures");
        let (mut measurer, dialect) = (Measurer::default(), Dialect::penn());
        let mut measured = measurer.start(tree, &dialect);
        let (mut deepest, mut greatest_depth) = (None, 0.0);
        for leaf in tree.leaves() {
            let depth = measured.value(embedding, leaf).unwrap_or_default();
            if depth > greatest_depth {
                (deepest, greatest_depth) = (Some(leaf), depth);
            }
        }
        self.mark(&std::iter::successors(deepest, |&node| tree.parent(node)).collect());
        self
    }

    /// Gold and a parse on the same tokens, each with the brackets marked that the other lacks.
    pub(crate) fn pair(gold: &Tree, test: Option<&Tree>, name: &str, with_labels: bool) -> Vec<Self> {
        let mut above = Self::of(gold).with_caption("gold");
        let Some(test) = test else {
            return vec![above, Self::default().with_caption(&format!("{name}: failed parse"))];
        };
        let mut below = Self::of(test).with_caption(name);
        let mut scorer = Scorer::default();
        scorer.score(gold, Some(test));
        for (drawing, is_gold, tree, other) in [(&mut above, true, gold, test), (&mut below, false, test, gold)] {
            let other_spans: HashSet<_> = other.nodes().map(|node| other.span(node)).collect();
            let mut differing = HashSet::<NodeId>::new();
            for (phrase, _, is_matched) in scorer.brackets(is_gold) {
                let agrees = if with_labels { is_matched } else { other_spans.contains(&tree.span(phrase)) };
                if !agrees {
                    differing.insert(phrase);
                }
            }
            drawing.mark(&differing);
        }
        vec![above, below]
    }
}
