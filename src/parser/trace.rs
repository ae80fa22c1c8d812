//! One sentence word by word: the tree after each word, and the path of the hidden states.

use crate::net::Matrix;
use crate::tree::{NodeId, Step};
use crate::{Tree, TreeBuilder};

/// What a model had after each word of a sentence.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The words.
    pub words: Vec<String>,
    /// The tree after each; `None` where decoding failed.
    pub trees: Vec<Option<Tree>>,
    /// An SRN's hidden units after each, or the code on top of a stack parser's stack.
    pub states: Matrix,
}

/// For each word, the largest subtree that ends with it.
pub(super) fn largest_subtrees(tree: &Tree) -> Vec<NodeId> {
    let mut largest = vec![tree.root(); tree.leaf_count()];
    for node in tree.nodes().rev() {
        largest[tree.span(node).end - 1] = node;
    }
    largest
}

/// A copy of what lies under one node.
pub(super) fn subtree(tree: &Tree, top: NodeId) -> Tree {
    respelt(tree, top, |leaf| tree.word(leaf))
}

/// The same with other words.
pub(super) fn respelt<'a>(tree: &Tree, top: NodeId, word: impl Fn(NodeId) -> &'a str) -> Tree {
    let mut builder = TreeBuilder::new();
    for step in tree.walk(top) {
        match step {
            Step::Open(phrase) => builder.open(tree.label(phrase)),
            Step::Leaf(leaf) => builder.leaf(tree.label(leaf), word(leaf)),
            Step::Close(_) => drop(builder.close()),
        }
    }
    builder.finish().expect("every node has a leaf").clone()
}

impl Trace {
    pub(super) fn new(words: &[&str], trees: Vec<Option<Tree>>, states: Matrix) -> Self {
        Self { words: words.iter().map(|&word| word.to_owned()).collect(), trees, states }
    }
}
