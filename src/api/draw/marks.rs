//! Puts the results of measuring and scoring into drawings, which themselves know neither.

use std::collections::HashSet;

use crate::measure::{Measure, Measurer, Unit};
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
        let is_of_words = measure.unit == Unit::Word;
        if self.shows_arcs() && !is_of_words {
            let value =
                measured.value(measure, tree.root()).map_or("undefined".to_owned(), |value| fixed(value, decimals));
            self.set_caption(format!("{} {}={value}", self.caption, measure.name).trim_start());
            return;
        }
        self.set_values(|node| {
            let value = measured.value(measure, node).filter(|_| tree.is_leaf(node) == is_of_words)?;
            Some(fixed(value, decimals))
        });
    }

    /// Marks the path from the root to the first of the most center-embedded words, if any is embedded at all.
    #[must_use]
    pub(crate) fn with_embedded_path(mut self, tree: &Tree) -> Self {
        if self.shows_arcs() {
            self = Self::of_phrases(tree).with_caption(&self.caption);
        }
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

    /// Gold and a parse on the same tokens, each with the brackets or arcs marked that the other lacks.
    pub(crate) fn pair(
        draw: fn(&Tree) -> Self,
        gold: &Tree,
        test: Option<&Tree>,
        name: &str,
        with_labels: bool,
    ) -> Vec<Self> {
        let mut above = draw(gold).with_caption("gold");
        let Some(test) = test else {
            return vec![above, Self::default().with_caption(&format!("{name}: failed parse"))];
        };
        let mut below = draw(test).with_caption(name);
        if above.shows_arcs() && below.shows_arcs() {
            above.mark(&differing_arcs(gold, test));
            below.mark(&differing_arcs(test, gold));
            return vec![above, below];
        }
        let mut scorer = Scorer::default();
        scorer.score(gold, Some(test));
        for (drawing, is_gold, tree, other) in [(&mut above, true, gold, test), (&mut below, false, test, gold)] {
            let other_yields: HashSet<_> = other.nodes().map(|node| sorted_places(other, node)).collect();
            let mut differing = HashSet::new();
            for (phrase, _, is_matched) in scorer.brackets(is_gold) {
                let agrees = if with_labels { is_matched } else { other_yields.contains(&sorted_places(tree, phrase)) };
                if !agrees {
                    differing.insert(phrase);
                }
            }
            drawing.mark(&differing);
        }
        vec![above, below]
    }
}

fn sorted_places(tree: &Tree, node: NodeId) -> Vec<usize> {
    let mut places: Vec<usize> = tree.places(node).collect();
    places.sort_unstable();
    places
}

/// The words that have another head or relation in a tree over the same tokens.
fn differing_arcs(tree: &Tree, other: &Tree) -> HashSet<NodeId> {
    fn arcs(tree: &Tree) -> impl Iterator<Item = (Option<usize>, &str)> {
        tree.head_places().zip(tree.leaves_in_order().map(|leaf| tree.base_relation(leaf)))
    }
    let compared = tree.leaves_in_order().zip(arcs(tree).zip(arcs(other)));
    compared.filter(|(_, (own, others))| own != others).map(|(leaf, _)| leaf).collect()
}
