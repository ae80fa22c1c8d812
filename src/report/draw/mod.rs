//! Pictures of trees, as terminal text, SVG or LaTeX. A [`Drawing`] says what to show, and each format has its file.
//!
//! ```
//! use treeshape::report::draw::{Drawing, to_text};
//!
//! let tree: treeshape::Tree = "(S (N owls) (V hunt))".parse()?;
//! assert_eq!(to_text(&[Drawing::of(&tree)]), "    S\n ┌──┴──┐\n N     V\nowls  hunt\n");
//! # Ok::<(), treeshape::read::ReadError>(())
//! ```

mod arcs;
mod crossing;
mod lanes;
mod latex;
mod layout;
mod svg;
mod text;

use std::collections::HashSet;

pub use latex::to_latex;
pub use svg::to_svg;
pub use text::to_text;

use super::printable;
use crate::tree::{NodeId, Tree};

/// The most nodes of a tree that is drawn. A picture's area grows with their square.
pub(crate) const MOST_NODES: usize = 2000;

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
    /// The place in the sentence of its first word.
    place: usize,
}

#[derive(Clone, Debug, Default)]
enum Picture {
    /// A failed parse.
    #[default]
    Nothing,
    Phrases(Vec<Item>),
    /// Phrases with gaps.
    Crossing(Vec<Item>),
    Arcs(Vec<arcs::Word>),
}

/// One tree to be drawn, with its caption, values and marks.
#[derive(Clone, Debug, Default)]
pub struct Drawing {
    /// The line above it, or the empty string.
    pub(crate) caption: String,
    picture: Picture,
}

impl Drawing {
    /// A plain drawing: arcs for a dependency tree, and else phrases.
    pub fn of(tree: &Tree) -> Self {
        if tree.has_heads() {
            return Self { caption: String::new(), picture: Picture::Arcs(arcs::words_of(tree)) };
        }
        Self::of_phrases(tree)
    }

    /// A drawing of phrases, even for a dependency tree.
    pub(crate) fn of_phrases(tree: &Tree) -> Self {
        let (mut items, mut places) = (Vec::new(), vec![0; tree.node_bound()]);
        for node in tree.nodes() {
            let mut add = |text: &str, is_word, parent| {
                let (text, place) = (printable(text), tree.place(node));
                items.push(Item { text, value: String::new(), is_word, marked: false, parent, node, place });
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
        let picture = if tree.has_gaps() { Picture::Crossing(items) } else { Picture::Phrases(items) };
        Self { caption: String::new(), picture }
    }

    /// Adds a line above it.
    #[must_use]
    pub fn with_caption(mut self, caption: &str) -> Self {
        self.set_caption(caption);
        self
    }

    pub(crate) fn set_caption(&mut self, caption: &str) {
        self.caption = printable(caption);
    }

    pub(crate) fn shows_arcs(&self) -> bool {
        matches!(self.picture, Picture::Arcs(_))
    }

    /// Writes a value at each node that has one.
    pub(crate) fn set_values(&mut self, mut value_at: impl FnMut(NodeId) -> Option<String>) {
        match &mut self.picture {
            Picture::Nothing => {}
            Picture::Phrases(items) | Picture::Crossing(items) => {
                // A leaf has two items, and its value goes with the first.
                let mut previous = None;
                for item in items {
                    if previous.replace(item.node) != Some(item.node) {
                        item.value = value_at(item.node).unwrap_or_default();
                    }
                }
            }
            Picture::Arcs(words) => {
                for word in words {
                    word.value = value_at(word.node).unwrap_or_default();
                }
            }
        }
    }

    /// Marks these nodes, or the arcs that lead to them.
    pub(crate) fn mark(&mut self, nodes: &HashSet<NodeId>) {
        match &mut self.picture {
            Picture::Nothing => {}
            Picture::Phrases(items) | Picture::Crossing(items) => {
                for item in items {
                    item.marked |= nodes.contains(&item.node);
                }
            }
            Picture::Arcs(words) => {
                for word in words {
                    word.marked |= nodes.contains(&word.node);
                }
            }
        }
    }
}
