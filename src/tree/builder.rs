//! Builds trees from the left, reusing its memory from one tree to the next.

use petgraph::graph::{DiGraph, NodeIndex};

use super::dependencies::Dependencies;
use super::links::Links;
use super::{Columns, Kind, LabelSeparators, Node, NodeId, Span, Tree};

/// Builds a [`Tree`] in the order in which its brackets are written.
///
/// A phrase that gets no leaf is dropped, and several top nodes are joined under a wrapper, so any
/// sequence of calls gives a well-formed tree or none.
///
/// ```
/// let mut builder = treeshape::TreeBuilder::new();
/// builder.open("NP");
/// builder.leaf("N", "owls");
/// builder.close();
/// assert_eq!(builder.finish().unwrap().to_string(), "(NP (N owls))");
/// builder.clear(); // ready for the next tree
/// ```
#[derive(Clone, Debug)]
pub struct TreeBuilder {
    pub(super) tree: Tree,
    /// The wrapper and the open phrases, outermost first.
    open: Vec<u32>,
    leaves: u32,
    /// Room for the transforms of trees with gaps or heads, made when the first is met.
    pub(super) room: Option<Box<Room>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Room {
    pub links: Links,
    pub dependencies: Dependencies,
}

impl Default for TreeBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl TreeBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        let tree = Tree {
            graph: DiGraph::default(),
            root: 0,
            text: String::new(),
            id: Span::default(),
            separators: LabelSeparators::default(),
            columns: Columns::default(),
        };
        let mut builder = Self { tree, open: Vec::new(), leaves: 0, room: None };
        builder.clear();
        builder
    }

    /// Forgets the last tree and starts the next.
    pub fn clear(&mut self) {
        self.start_in("", LabelSeparators::default());
    }

    /// Opens a phrase.
    pub fn open(&mut self, label: &str) {
        let label = self.store(label);
        self.open_span(label);
    }

    /// Adds a leaf to the innermost open phrase.
    pub fn leaf(&mut self, tag: &str, word: &str) {
        let (tag, word) = (self.store(tag), self.store(word));
        self.leaf_span(tag, word, Kind::Word);
    }

    /// Closes the innermost open phrase, and says whether it had a leaf and so was kept.
    #[inline(always)]
    pub fn close(&mut self) -> bool {
        let [_, .., phrase] = self.open[..] else { return false };
        self.open.pop();
        let kept = phrase as usize + 1 < self.tree.graph.node_count();
        if !kept {
            // It is the newest node, so removing it renumbers no other.
            self.tree.graph.remove_node(NodeIndex::from(phrase));
        }
        kept
    }

    /// Names the tree.
    pub fn set_id(&mut self, id: &str) {
        self.tree.id = self.store(id);
    }

    /// Closes what is still open and lends the tree; `None` if it has no leaf.
    pub fn finish(&mut self) -> Option<&Tree> {
        while self.open.len() > 1 {
            self.close();
        }
        if self.tree.graph.edge_count() + 1 < self.tree.graph.node_count() {
            self.unlink();
            self.link();
        }
        (self.leaves > 0).then_some(&self.tree)
    }

    /// Starts a tree whose spans point into `text`.
    pub(crate) fn start_in(&mut self, text: &str, separators: LabelSeparators) {
        self.tree.graph.clear();
        self.tree.columns.clear();
        self.tree.text.clear();
        self.tree.text.push_str(text);
        (self.tree.root, self.tree.id, self.tree.separators) = (0, Span::default(), separators);
        self.tree.graph.add_node(Node::new(0, 0, Span::default(), Span::default(), 0, Kind::Phrase));
        self.open.clear();
        self.open.push(0);
        self.leaves = 0;
    }

    /// Starts a tree that shares the text, id and wrapper of `model`.
    pub(super) fn start_like(&mut self, model: &Tree) {
        self.start_in(&model.text, model.separators);
        self.tree.id = model.id;
        self.set_wrapper_label(model.node(NodeId(0)).label);
    }

    /// Appends to the tree's text.
    pub(crate) fn store(&mut self, text: &str) -> Span {
        let start = self.tree.text.len();
        self.tree.text.push_str(text);
        Span::new(start, self.tree.text.len())
    }

    /// Appends two parts of the tree's text, with a character between them.
    pub(crate) fn store_joined(&mut self, first: Span, joint: char, second: Span) -> Span {
        let text = &mut self.tree.text;
        let start = text.len();
        text.extend_from_within(first.range());
        text.push(joint);
        text.extend_from_within(second.range());
        Span::new(start, text.len())
    }

    /// Appends a part of the tree's text with its ASCII letters in capitals.
    pub(crate) fn store_in_capitals(&mut self, part: Span) -> Span {
        let text = &mut self.tree.text;
        let start = text.len();
        text.extend_from_within(part.range());
        text[start..].make_ascii_uppercase();
        Span::new(start, text.len())
    }

    /// Replaces one ASCII character by another in all labels and words.
    pub(crate) fn replace_in_text(&mut self, from: u8, to: u8) {
        assert!(from.is_ascii() && to.is_ascii(), "any other replacement would move the spans");
        self.tree.text = self.tree.text.replace(char::from(from), char::from(to).encode_utf8(&mut [0]));
    }

    pub(crate) fn set_id_span(&mut self, id: Span) {
        self.tree.id = id;
    }

    /// Makes the tree one of plain brackets, whose leaves are the sentence.
    pub(crate) fn forget_columns(&mut self) {
        self.tree.columns.clear();
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &str {
        &self.tree.text[span.range()]
    }

    /// How many leaves the tree has so far.
    #[inline]
    pub(crate) fn leaf_count(&self) -> u32 {
        self.leaves
    }

    pub(crate) fn set_wrapper_label(&mut self, label: Span) {
        self.tree.graph[NodeIndex::new(0)].label = label;
    }

    #[inline(always)]
    pub(crate) fn open_span(&mut self, label: Span) {
        self.add_and_close(label, Span::default(), Kind::Phrase, 0);
    }

    #[inline(always)]
    pub(crate) fn leaf_span(&mut self, tag: Span, word: Span, kind: Kind) {
        self.add_and_close(tag, word, kind, 1);
    }

    /// Opens a node, and then closes `brackets` nodes: none after a phrase, and after a leaf at least that leaf.
    /// Both take the same steps, since a processor cannot guess which comes next.
    #[inline(always)]
    pub(crate) fn add_and_close(&mut self, label: Span, word: Span, kind: Kind, brackets: usize) {
        let (index, depth) = (self.tree.graph.node_count() as u32, self.open.len());
        self.tree.graph.add_node(Node::new(index, self.open[depth - 1], label, word, self.leaves, kind));
        self.leaves += u32::from(kind != Kind::Phrase);
        self.open.push(index);
        self.open.truncate(depth + 1 - brackets);
    }

    /// Undoes [`TreeBuilder::link`], if the tree has grown since it was last finished.
    fn unlink(&mut self) {
        let graph = &mut self.tree.graph;
        if graph.edge_count() > 0 {
            graph.clear_edges();
            for (index, node) in (0..).zip(graph.node_weights_mut()) {
                *node = Node::new(index, node.parent, node.label, node.word, node.leaves.start, node.kind);
            }
        }
    }

    /// Joins each node to its parent, from the last to the first, so that a phrase is complete before its turn.
    fn link(&mut self) {
        let graph = &mut self.tree.graph;
        for index in (1..graph.node_count()).rev() {
            let child = NodeIndex::new(index);
            let Node { after, leaves, parent, .. } = graph[child];
            let parent = NodeIndex::from(parent);
            graph[child].later_siblings = graph[parent].arity;
            let phrase = &mut graph[parent];
            phrase.arity += 1;
            phrase.after += after - child.index() as u32;
            phrase.leaves.end += leaves.end - leaves.start;
            graph.add_edge(parent, child, ());
        }
        self.tree.root = u32::from(graph[NodeIndex::new(0)].arity == 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finished_tree_can_grow() {
        let mut builder = TreeBuilder::new();
        builder.open("NP");
        builder.leaf("N", "owls");
        builder.finish();
        builder.leaf("V", "hunt");
        let tree = builder.finish().unwrap();
        let children: Vec<_> = tree.children(tree.root()).map(|child| (tree.label(child), tree.span(child))).collect();
        assert_eq!(children, [("NP", 0..1), ("V", 1..2)]);
    }
}
