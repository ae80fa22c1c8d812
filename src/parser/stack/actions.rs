//! The parser's decisions, and those that build a given tree.
//!
//! There is one decision for each finished node, be it a word or a phrase: start a phrase over it or attach it to
//! the open one, and then shift the next word or close that phrase.

use serde::{Deserialize, Serialize};

use crate::Tree;
use crate::net::Vocabulary;
use crate::tree::{NodeId, Step};

/// Phrases whose label begins with this exist only on the stack. No real label holds a space.
const HIDDEN_MARK: &str = " ";

/// The number of the hidden label that says nothing.
const BLANK: usize = 0;

/// A hidden label names at most this many children.
const NAMED_CHILDREN: usize = 6;

pub fn is_hidden(label: &str) -> bool {
    label.starts_with(HIDDEN_MARK)
}

/// A vocabulary with the labels that every model has.
pub fn first_labels() -> Vocabulary {
    [HIDDEN_MARK].into_iter().collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Action {
    /// Whether it starts a phrase; if not, it attaches.
    pub starts: bool,
    /// The label that the phrase has from now on; `None` leaves it as it is.
    pub label: Option<usize>,
    /// Whether it closes the phrase; if not, it shifts.
    pub closes: bool,
}

impl Action {
    /// With no open phrase, this ends the parse.
    pub const LAST_CHILD: Self = Self { starts: false, label: None, closes: true };
    const PUSH: Self = Self { starts: true, label: Some(BLANK), closes: false };

    /// One of these is allowed in any state, so every model has both.
    pub const ALWAYS_KNOWN: [Self; 2] = [Self::LAST_CHILD, Self::PUSH];
}

/// When the parser commits itself to a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// After its first child. This needs few actions however many rules there are, but sight of the whole sentence.
    InOrder,
    /// After its last child, like an LR parser: the children are pushed singly, and gathered from the right.
    BottomUp,
}

/// The actions that build a tree. Its labels are added to `labels`, with function tags if they are `full`.
pub fn derive(tree: &Tree, order: Order, full: bool, labels: &mut Vocabulary) -> Vec<Action> {
    let name = |node: NodeId| match node == tree.root() && tree.root_is_wrapper() {
        true => HIDDEN_MARK,
        false if tree.is_leaf(node) => tree.word(node),
        false if full => tree.label(node),
        false => tree.base_label(node),
    };
    let mut actions = Vec::new();
    for step in tree.walk(tree.root()) {
        let (Step::Leaf(node) | Step::Close(node)) = step else { continue };
        let Some(parent) = tree.parent(node).filter(|_| node != tree.root()) else { break };
        let (span, whole) = (tree.span(node), tree.span(parent));
        let (starts, closes) = (span.start == whole.start, span.end == whole.end);
        let label = labels.add(name(parent));
        match order {
            Order::InOrder => actions.push(Action { starts, label: starts.then_some(label), closes }),
            Order::BottomUp if !closes => actions.push(Action::PUSH),
            Order::BottomUp => {
                // Each hidden phrase on the way is named after what it holds, which keeps the whole rule in view.
                let children: Vec<_> = tree.children(parent).map(name).collect();
                for first in (1..children.len().saturating_sub(1)).rev() {
                    let held = children[first..].iter().take(NAMED_CHILDREN).flat_map(|name| [HIDDEN_MARK, name]);
                    actions.push(Action { starts: false, label: Some(labels.add(&held.collect::<String>())), closes });
                }
                actions.push(Action { starts, label: Some(label), closes });
            }
        }
    }
    actions.push(Action::LAST_CHILD);
    actions
}

/// The most phrases with one child that these actions build on top of each other.
pub fn longest_unary_chain(actions: &[Action]) -> usize {
    actions.split(|action| !(action.starts && action.closes)).map(<[_]>::len).max().unwrap_or(0)
}
