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
    /// Each open phrase, with the place in `finished` where its children begin.
    open: Vec<(u32, u32)>,
    /// Nodes that wait for their parent to close.
    finished: Vec<u32>,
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
        let mut builder = Self { tree, open: Vec::new(), finished: Vec::new(), leaves: 0, room: None };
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
        let Some((phrase, first_child)) = self.open.pop() else { return false };
        let kept = (first_child as usize) < self.finished.len();
        if kept {
            self.adopt(phrase, first_child as usize);
            self.finished.push(phrase);
        } else {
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
        while !self.open.is_empty() {
            self.close();
        }
        match self.finished.len() {
            0 => {}
            1 => self.tree.root = 1,
            _ => self.adopt(0, 0),
        }
        self.finished.clear();
        (self.leaves > 0).then_some(&self.tree)
    }

    /// Starts a tree whose spans point into `text`.
    pub(crate) fn start_in(&mut self, text: &str, separators: LabelSeparators) {
        self.tree.graph.clear();
        self.tree.columns.clear();
        self.tree.text.clear();
        self.tree.text.push_str(text);
        (self.tree.root, self.tree.id, self.tree.separators) = (0, Span::default(), separators);
        self.open.clear();
        self.finished.clear();
        self.leaves = 0;
        self.add(Span::default(), Span::default(), Kind::Phrase);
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

    pub(crate) fn set_wrapper_label(&mut self, label: Span) {
        self.tree.graph[NodeIndex::new(0)].label = label;
    }

    #[inline(always)]
    pub(crate) fn open_span(&mut self, label: Span) {
        let phrase = self.add(label, Span::default(), Kind::Phrase);
        self.open.push((phrase, self.finished.len() as u32));
    }

    #[inline(always)]
    pub(crate) fn leaf_span(&mut self, tag: Span, word: Span, kind: Kind) {
        let leaf = self.add(tag, word, kind);
        self.leaves += 1;
        self.finished.push(leaf);
    }

    #[inline(always)]
    fn add(&mut self, label: Span, word: Span, kind: Kind) -> u32 {
        let index = self.tree.graph.node_count() as u32;
        let leaves = Span { start: self.leaves, end: self.leaves + 1 };
        self.tree.graph.add_node(Node { label, word, leaves, after: index + 1, arity: 0, kind });
        index
    }

    #[inline(always)]
    fn adopt(&mut self, phrase: u32, first_child: usize) {
        let graph = &mut self.tree.graph;
        for &child in self.finished[first_child..].iter().rev() {
            graph.add_edge(NodeIndex::from(phrase), NodeIndex::from(child), ());
        }
        let arity = (self.finished.len() - first_child) as u32;
        self.finished.truncate(first_child);
        let after = graph.node_count() as u32;
        let node = &mut graph[NodeIndex::from(phrase)];
        (node.after, node.arity, node.leaves.end) = (after, arity, self.leaves);
    }
}
