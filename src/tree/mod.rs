//! The one [`Tree`] type, its builder, and ways to walk and reshape it.
//!
//! A *leaf* is a tag together with its word; every other node is a *phrase*. Nodes are numbered in
//! preorder, so a loop over them goes top-down, the reverse loop bottom-up, and nothing has to recurse.
//!
//! In a dependency or discontinuous treebank a phrase can have a *gap*: words that stand between its own without
//! belonging to it. Children are then in the order of their first words, and each leaf knows its
//! [place](Tree::place) in the sentence.

mod builder;
mod columns;
mod construct;
mod coordinators;
mod dependencies;
mod label;
mod label_cache;
mod links;
pub mod transform;
mod walk;

use std::ops::Range;

use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};

pub use builder::TreeBuilder;
use columns::Columns;
pub(crate) use columns::{Labelling, Multiword};
pub use construct::BuildError;
pub(crate) use dependencies::{Dependencies, Row, is_universal_tag};
pub(crate) use label::label_code;
pub(crate) use label::{LabelSeparators, is_wrapper_label};
pub(crate) use label_cache::LabelCache;
pub(crate) use links::{Links, WRAPPER, find_cycle};
pub use walk::Step;
use walk::Walk;

/// A node of one [`Tree`]. Ids compare in preorder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// A number below [`Tree::node_bound`], for indexing a table of per-node values.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    fn in_graph(self) -> NodeIndex {
        NodeIndex::from(self.0)
    }
}

/// A stretch of a tree's text. Labels and words are spans so that building a tree allocates nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Phrase,
    Word,
    /// A null element or markup, present only when the reader was asked to keep them.
    Silent,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    label: Span,
    word: Span,
    /// The positions of the leaves below.
    leaves: Span,
    /// The first node after this one's subtree.
    after: u32,
    /// The same as its edge says, but known before that is added.
    parent: u32,
    arity: u32,
    later_siblings: u32,
    kind: Kind,
}

impl Node {
    /// The node with this index, before it has children or later siblings.
    #[inline(always)]
    fn new(index: u32, parent: u32, label: Span, word: Span, leaves_before: u32, kind: Kind) -> Self {
        let leaves = Span { start: leaves_before, end: leaves_before + u32::from(kind != Kind::Phrase) };
        Self { label, word, leaves, after: index + 1, parent, arity: 0, later_siblings: 0, kind }
    }
}

/// An ordered tree with at least one leaf. Make one with a [`TreeBuilder`], or parse one:
///
/// ```
/// let tree: treeshape::Tree = "(S (NP-SBJ (N owls)) (VP (V hunt)))".parse()?;
/// let labels: Vec<_> = tree.phrases().map(|phrase| tree.base_label(phrase)).collect();
/// assert_eq!(labels, ["S", "NP", "VP"]);
/// assert_eq!(tree.words().collect::<Vec<_>>(), ["owls", "hunt"]);
/// # Ok::<(), treeshape::read::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    /// Node 0 is always the wrapper. Edges are added right to left, so that petgraph, which lists
    /// the newest first, gives children in order.
    graph: DiGraph<Node, ()>,
    /// 0 when the wrapper has several children and so stays, else 1.
    root: u32,
    text: String,
    id: Span,
    separators: LabelSeparators,
    columns: Columns,
}

impl Tree {
    #[inline]
    fn node(&self, node: NodeId) -> &Node {
        &self.graph[node.in_graph()]
    }

    /// The top node.
    #[inline]
    pub fn root(&self) -> NodeId {
        NodeId(self.root)
    }

    /// Whether the root is only the file's outer bracket, kept because it holds several children.
    #[inline]
    pub fn root_is_wrapper(&self) -> bool {
        self.root == 0
    }

    /// The id that the treebank gives this tree, or the empty string.
    pub fn id(&self) -> &str {
        &self.text[self.id.range()]
    }

    /// The length of a table that [`NodeId::index`] can index.
    #[inline]
    pub fn node_bound(&self) -> usize {
        self.graph.node_count()
    }

    /// All nodes, in preorder.
    #[inline]
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone + use<> {
        self.subtree(self.root())
    }

    /// A node and everything below it, in preorder.
    #[inline]
    pub fn subtree(&self, node: NodeId) -> impl DoubleEndedIterator<Item = NodeId> + Clone + use<> {
        (node.0..self.node(node).after).map(NodeId)
    }

    /// The phrases, in preorder.
    #[inline]
    pub fn phrases(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        self.nodes().filter(|&node| !self.is_leaf(node))
    }

    /// Replaces `list` with the phrases, without the unpredictable branch of [`Tree::phrases`].
    #[inline]
    pub(crate) fn list_phrases(&self, list: &mut Vec<NodeId>) {
        self.list(false, self.phrase_count(), list);
    }

    /// Replaces `list` with the leaves.
    #[inline]
    pub(crate) fn list_leaves(&self, list: &mut Vec<NodeId>) {
        self.list(true, self.leaf_count(), list);
    }

    #[inline]
    fn list(&self, leaves: bool, count: usize, list: &mut Vec<NodeId>) {
        list.resize(count + 1, self.root());
        let mut filled = 0;
        for node in self.nodes() {
            list[filled] = node;
            filled += usize::from(self.is_leaf(node) == leaves);
        }
        list.truncate(count);
    }

    /// The leaves, in preorder. That is the order of the sentence unless the tree [has gaps](Tree::has_gaps).
    #[inline]
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone {
        self.nodes().filter(|&node| self.is_leaf(node))
    }

    /// The words, in the order of the sentence.
    #[inline]
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.leaves_in_order().map(|leaf| self.word(leaf))
    }

    /// A node's children, left to right.
    #[inline]
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let mut edge = self.graph.first_edge(node.in_graph(), Direction::Outgoing);
        std::iter::from_fn(move || {
            let current = edge?;
            edge = self.graph.next_edge(current, Direction::Outgoing);
            let (_, child) = self.graph.edge_endpoints(current)?;
            Some(NodeId(child.index() as u32))
        })
    }

    /// The number of a node's children.
    #[inline]
    pub fn arity(&self, node: NodeId) -> usize {
        self.node(node).arity as usize
    }

    /// The phrase directly above a node; `None` for the root.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != self.root()).then_some(NodeId(self.node(node).parent))
    }

    /// The number of a node's siblings to its right.
    #[inline]
    pub(crate) fn later_siblings(&self, node: NodeId) -> usize {
        self.node(node).later_siblings as usize
    }

    /// The number of phrases in a node's subtree, with itself.
    #[inline]
    pub(crate) fn phrases_under(&self, node: NodeId) -> usize {
        let Node { after, leaves, .. } = self.node(node);
        (after - node.0 - (leaves.end - leaves.start)) as usize
    }

    /// Whether a node is a tag with its word.
    #[inline]
    pub fn is_leaf(&self, node: NodeId) -> bool {
        self.node(node).kind != Kind::Phrase
    }

    /// Whether a leaf is a null element or markup. Only trees read with
    /// [`Cleaning::keep_silent`](crate::read::Cleaning::keep_silent) have such leaves.
    #[inline]
    pub fn is_silent(&self, node: NodeId) -> bool {
        self.node(node).kind == Kind::Silent
    }

    /// A phrase's full label or a leaf's tag. It is empty where the source has none.
    #[inline]
    pub fn label(&self, node: NodeId) -> &str {
        &self.text[self.node(node).label.range()]
    }

    /// The bytes of a label as one number, if there are at most eight; equal numbers mean equal labels.
    #[inline]
    pub(crate) fn label_code(&self, node: NodeId) -> Option<u64> {
        let label = self.node(node).label.range();
        let text = self.text.as_bytes()[label.start..].first_chunk().filter(|_| (1..=8).contains(&label.len()))?;
        Some(label_code(text, label.len()))
    }

    /// The label without function tags and indices: `NP` for `NP-SBJ-1`.
    #[inline]
    pub fn base_label(&self, node: NodeId) -> &str {
        self.separators.base(self.label(node))
    }

    /// What ends a base label in this tree.
    #[inline]
    pub(crate) fn separators(&self) -> &LabelSeparators {
        &self.separators
    }

    /// A leaf's word; empty for a phrase.
    #[inline]
    pub fn word(&self, node: NodeId) -> &str {
        &self.text[self.node(node).word.range()]
    }

    /// The positions among [`Tree::leaves`] of those under a node, counted from 0. See also [`Tree::places`].
    #[inline]
    pub fn span(&self, node: NodeId) -> Range<usize> {
        self.node(node).leaves.range()
    }

    /// The number of leaves in the whole tree.
    #[inline]
    pub fn leaf_count(&self) -> usize {
        self.node(self.root()).leaves.end as usize
    }

    /// The number of phrases in the whole tree.
    #[inline]
    pub fn phrase_count(&self) -> usize {
        self.node_bound() - self.root as usize - self.leaf_count()
    }

    /// Visits a node's subtree in the order in which its brackets are written.
    #[inline]
    pub fn walk(&self, top: NodeId) -> impl Iterator<Item = Step> + Clone + use<'_> {
        Walk::new(self, top)
    }
}

/// Trees are equal when they have the same shape, labels, words, word order and dependencies. Ids play no part.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn outline(tree: &Tree) -> impl Iterator<Item = (&str, &str, u32)> {
            tree.nodes().map(|node| (tree.label(node), tree.word(node), tree.node(node).after - node.0))
        }
        fn arcs(tree: &Tree) -> impl Iterator<Item = (Option<usize>, &str)> {
            tree.head_places().zip(tree.leaves_in_order().map(|leaf| tree.relation(leaf)))
        }
        outline(self).eq(outline(other)) && self.columns.places == other.columns.places && arcs(self).eq(arcs(other))
    }
}

impl Eq for Tree {}
