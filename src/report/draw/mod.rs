//! Pictures of trees, as terminal text, SVG or LaTeX. A [`Drawing`] says what to show, and each format has its file.
//!
//! ```
//! use treeshape::report::draw::{Drawing, to_text};
//!
//! let tree: treeshape::Tree = "(S (N owls) (V hunt))".parse()?;
//! assert_eq!(to_text(&[Drawing::of(&tree)]), "    S\n ┌──┴──┐\n N     V\nowls  hunt\n");
//! # Ok::<(), treeshape::read::ReadError>(())
//! ```

mod latex;
mod layout;
mod svg;
mod text;

pub use latex::to_latex;
pub use svg::to_svg;
pub use text::to_text;

use super::printable;
use super::table::fixed;
use crate::measure::{Measure, Shapes};
use crate::score::Scorer;
use crate::stats::Scale;
use crate::tree::{NodeId, Tree};

/// The most nodes of a tree that is drawn. A picture's area grows with their square.
pub const MOST_NODES: usize = 2000;

/// One label or word of a drawing.
#[derive(Clone, Debug)]
struct Item {
    text: String,
    /// A measure's value, or the empty string.
    value: String,
    is_word: bool,
    marked: bool,
    /// The place of the item above. Items are in preorder.
    parent: Option<usize>,
    node: NodeId,
}

/// One tree to be drawn, with its caption, values and marks.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The line above it, or the empty string.
    pub caption: String,
    items: Vec<Item>,
}

impl Drawing {
    /// A plain drawing.
    pub fn of(tree: &Tree) -> Self {
        let (mut items, mut places) = (Vec::new(), vec![0; tree.node_bound()]);
        for node in tree.nodes() {
            let mut add = |text: &str, is_word, parent| {
                items.push(Item { text: printable(text), value: String::new(), is_word, marked: false, parent, node });
                items.len() - 1
            };
            let mut parent = tree.parent(node).map(|parent| places[parent.index()]);
            let (label, word) = (tree.label(node), tree.word(node));
            // A grammar's terminals are their own tags, and once is enough.
            if !tree.is_leaf(node) || !(label.is_empty() || (label == word && word.chars().any(char::is_alphabetic))) {
                places[node.index()] = add(label, false, parent);
                parent = Some(places[node.index()]);
            }
            if tree.is_leaf(node) {
                add(word, true, parent);
            }
        }
        Self { caption: String::new(), items }
    }

    /// Adds a line above it.
    #[must_use]
    pub fn with_caption(self, caption: &str) -> Self {
        Self { caption: printable(caption), ..self }
    }

    /// Writes a measure's value at each phrase of `tree`, which must be the one drawn.
    #[must_use]
    pub fn with_values(mut self, tree: &Tree, measure: &Measure) -> Self {
        let mut shapes = Shapes::default();
        shapes.compute(tree);
        for item in self.items.iter_mut().filter(|item| !tree.is_leaf(item.node)) {
            item.value = fixed(measure.of(&shapes[item.node]), if measure.scale == Scale::Whole { 0 } else { 2 });
        }
        self
    }

    /// Marks the path from the root to the first of the most center-embedded words, if any is embedded at all.
    #[must_use]
    pub fn with_embedded_path(self, tree: &Tree) -> Self {
        let mut shapes = Shapes::default();
        shapes.compute_with_leaves(tree);
        let embedding = Measure::named("outside_center_embedding").expect("it is one of the measures");
        let depth = |&leaf: &NodeId| embedding.of(&shapes[leaf]) as u32;
        let deepest = tree.leaves().rev().max_by_key(depth).filter(|leaf| depth(leaf) > 0);
        self.with_marks(std::iter::successors(deepest, |&node| tree.parent(node)))
    }

    fn with_marks(mut self, nodes: impl Iterator<Item = NodeId>) -> Self {
        let marked: std::collections::HashSet<NodeId> = nodes.collect();
        self.items.iter_mut().for_each(|item| item.marked |= marked.contains(&item.node));
        self
    }

    /// Gold and a parse on the same tokens, each with the brackets marked that the other lacks.
    pub fn pair(gold: &Tree, test: Option<&Tree>, name: &str, with_labels: bool) -> Vec<Self> {
        let Some(test) = test else {
            return vec![
                Self::of(gold).with_caption("gold"),
                Self::default().with_caption(&format!("{name}: failed parse")),
            ];
        };
        let mut scorer = Scorer::default();
        scorer.score(gold, Some(test));
        let side = |of_gold: bool, tree: &Tree, other: &Tree| {
            let spans: std::collections::HashSet<_> = other.nodes().map(|node| other.span(node)).collect();
            let differs = |&(phrase, _, matched): &(NodeId, _, bool)| {
                if with_labels { !matched } else { !spans.contains(&tree.span(phrase)) }
            };
            Self::of(tree).with_marks(scorer.brackets(of_gold).filter(differs).map(|(phrase, ..)| phrase))
        };
        vec![side(true, gold, test).with_caption("gold"), side(false, test, gold).with_caption(name)]
    }
}
