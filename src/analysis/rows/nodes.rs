//! The rows of one tree: one for its root, or one for each phrase.

use super::{Per, RowError, Rows, Value};
use crate::analysis::categories::Classifier;
use crate::measure::Measurer;
use crate::read::Origin;
use crate::tree::{NodeId, Tree};

/// The most text that the words of one tree's rows may take, since it grows with the square of its depth.
const MOST_WORD_BYTES: usize = 256 << 20;

/// A sentence from which the words of any phrase can be cut.
#[derive(Default)]
struct Sentence {
    /// The words, with a space after each.
    text: String,
    /// Where each word starts, and where the text ends.
    starts: Vec<usize>,
}

impl Sentence {
    fn set(&mut self, tree: &Tree) {
        self.text.clear();
        self.starts.clear();
        self.starts.push(0);
        for word in tree.words() {
            self.text.extend([word, " "]);
            self.starts.push(self.text.len());
        }
    }

    fn under(&self, tree: &Tree, node: NodeId) -> &str {
        let span = tree.span(node);
        &self.text[self.starts[span.start]..self.starts[span.end] - 1]
    }
}

/// What one thread reuses from tree to tree.
pub struct Worker<'a> {
    rows: &'a Rows,
    measurer: Measurer,
    classifier: Classifier<'a>,
    /// The nodes that get a row, in preorder.
    nodes: Vec<NodeId>,
    /// Pairs of a node and the number of one of its categories.
    found: Vec<(NodeId, usize)>,
    /// The categories of all those nodes, end to end, and where each node's end.
    categories: String,
    category_ends: Vec<usize>,
    sentence: Sentence,
}

impl<'a> Worker<'a> {
    pub fn new(rows: &'a Rows) -> Self {
        Self {
            rows,
            measurer: Measurer::default(),
            classifier: Classifier::new(&rows.selection),
            nodes: Vec::new(),
            found: Vec::new(),
            categories: String::new(),
            category_ends: Vec::new(),
            sentence: Sentence::default(),
        }
    }

    pub fn add_rows(&mut self, tree: &Tree, origin: Origin, mut add: impl FnMut(&[Value])) -> Result<(), RowError> {
        self.find_nodes(tree, origin);
        self.name_categories();
        if self.rows.words {
            self.sentence.set(tree);
            let bytes: usize = self.nodes.iter().map(|&node| self.sentence.under(tree, node).len()).sum();
            if bytes > MOST_WORD_BYTES {
                return Err(RowError::TooManyWords(origin.to_string()));
            }
        }
        let mut measured = self.measurer.start(tree, &origin.file.dialect);
        let mut values = Vec::with_capacity(self.rows.measures.len() + 5);
        let mut category_start = 0;
        for (&node, &category_end) in self.nodes.iter().zip(&self.category_ends) {
            let span = tree.span(node);
            values.clear();
            values.extend([
                Value::Text(tree.label(node)),
                Value::Text(&self.categories[category_start..category_end]),
                Value::Whole(span.start as u64),
                Value::Whole(span.end as u64),
            ]);
            values.extend(
                self.rows.measures.iter().map(|measure| Value::of_measure(measure, measured.value(measure, node))),
            );
            if self.rows.words {
                values.push(Value::Text(self.sentence.under(tree, node)));
            }
            add(&values);
            category_start = category_end;
        }
        Ok(())
    }

    fn find_nodes(&mut self, tree: &Tree, origin: Origin) {
        self.found.clear();
        let mut by_label: &[NodeId] = &[];
        if self.rows.per == Per::Tree {
            self.nodes.clear();
            self.nodes.push(tree.root());
            self.found.push((tree.root(), 0));
        } else {
            tree.list_phrases(&mut self.nodes);
            by_label = &self.nodes;
        }
        self.classifier.classify(tree, by_label, &origin.file.dialect, |node, number| self.found.push((node, number)));
        if !self.rows.selection.patterns.is_empty() {
            self.found.sort_by_key(|&(node, _)| node);
        }
    }

    /// A node's several categories are joined with `+`.
    fn name_categories(&mut self) {
        self.categories.clear();
        self.category_ends.clear();
        let mut found = self.found.iter().peekable();
        for &node in &self.nodes {
            let start = self.categories.len();
            while let Some(&(matched, number)) = found.next_if(|(matched, _)| *matched <= node) {
                if matched < node {
                    continue;
                }
                if self.categories.len() > start {
                    self.categories.push('+');
                }
                let (_, name) = &self.classifier.keys()[number];
                self.categories.push_str(name);
            }
            self.category_ends.push(self.categories.len());
        }
    }
}
