//! The rows of one tree: one for its root, or one for each phrase.

use super::{Column, Kind, Per, RowError, Rows, Value};
use crate::analysis::categories::Classifier;
use crate::measure::Measured;
use crate::read::Origin;
use crate::tree::{NodeId, Tree};

/// The most text that the words of one tree's rows may take, since it grows with the square of its depth.
const MOST_WORD_BYTES: usize = 256 << 20;

pub fn columns(rows: &Rows) -> Vec<Column> {
    let leading = [("label", Kind::Text), ("category", Kind::Text), ("start", Kind::Whole), ("end", Kind::Whole)];
    let mut columns: Vec<Column> = leading.into_iter().map(|(name, kind)| Column::new(name, kind)).collect();
    columns.extend(rows.measures().iter().map(|measure| Column::of_measure(measure)));
    if rows.words {
        columns.push(Column::new("words", Kind::Text));
    }
    columns
}

/// Texts end to end, in one buffer.
#[derive(Default)]
struct Texts {
    text: String,
    /// Where each starts, and where the last ends.
    edges: Vec<usize>,
}

impl Texts {
    fn clear(&mut self) {
        self.text.clear();
        self.edges.clear();
        self.edges.push(0);
    }

    /// Adds the text that some pieces make, with a separator between them.
    fn push<'a>(&mut self, pieces: impl IntoIterator<Item = &'a str>, separator: char) {
        for (index, piece) in pieces.into_iter().enumerate() {
            if index > 0 {
                self.text.push(separator);
            }
            self.text.push_str(piece);
        }
        self.edges.push(self.text.len());
    }

    /// The texts from `first` up to `end`, as one.
    fn run(&self, first: usize, end: usize) -> &str {
        &self.text[self.edges[first]..self.edges[end]]
    }
}

/// What one thread reuses from tree to tree.
pub struct Worker<'a> {
    rows: &'a Rows,
    classifier: Classifier<'a>,
    /// The nodes that get a row, in preorder.
    nodes: Vec<NodeId>,
    /// Pairs of a node and the number of one of its categories.
    found: Vec<(NodeId, usize)>,
    /// For each row, its categories.
    categories: Texts,
    /// Each leaf's word, with a space after it.
    leaves: Texts,
    /// In a tree with gaps: each row's words, and the place after each node's last word.
    gapped_words: Texts,
    ends: Vec<usize>,
}

impl<'a> Worker<'a> {
    pub fn new(rows: &'a Rows) -> Self {
        Self {
            rows,
            classifier: Classifier::new(&rows.selection),
            nodes: Vec::new(),
            found: Vec::new(),
            categories: Texts::default(),
            leaves: Texts::default(),
            gapped_words: Texts::default(),
            ends: Vec::new(),
        }
    }

    pub fn add_rows(
        &mut self,
        tree: &Tree,
        origin: Origin,
        measured: &mut Measured,
        mut add: impl FnMut(&[Value]),
    ) -> Result<(), RowError> {
        self.find_nodes(tree, origin);
        self.name_categories();
        if self.rows.words {
            self.spell_words(tree, origin)?;
        }
        if tree.has_gaps() {
            self.find_ends(tree);
        }
        let measures = self.rows.measures();
        let mut values = Vec::with_capacity(measures.len() + 5);
        for (row, &node) in self.nodes.iter().enumerate() {
            let end = if tree.has_gaps() { self.ends[node.index()] } else { tree.span(node).end };
            values.clear();
            values.extend([
                Value::Text(tree.label(node)),
                Value::Text(self.categories.run(row, row + 1)),
                Value::Whole(tree.place(node) as u64),
                Value::Whole(end as u64),
            ]);
            values.extend(measures.iter().map(|measure| Value::of_measure(measure, measured.value(measure, node))));
            if self.rows.words {
                let words = if tree.has_gaps() { self.gapped_words.run(row, row + 1) } else { self.under(tree, node) };
                values.push(Value::Text(words));
            }
            add(&values);
        }
        Ok(())
    }

    fn find_nodes(&mut self, tree: &Tree, origin: Origin) {
        self.found.clear();
        if self.rows.per == Per::Tree {
            self.nodes.clear();
            self.nodes.push(tree.root());
            self.found.push((tree.root(), 0));
        } else {
            tree.list_phrases(&mut self.nodes);
            let dialect = &origin.file.dialect;
            self.classifier.classify(tree, &self.nodes, dialect, |node, number| self.found.push((node, number)));
        }
        if !self.rows.selection.patterns.is_empty() {
            self.classifier.select(tree, origin, |node, number| self.found.push((node, number)));
            self.found.retain(|(node, _)| self.nodes.binary_search(node).is_ok());
            self.found.sort_by_key(|&(node, _)| node);
        }
    }

    fn name_categories(&mut self) {
        self.categories.clear();
        let mut found = self.found.iter().peekable();
        for &node in &self.nodes {
            let own = std::iter::from_fn(|| found.next_if(|(matched, _)| *matched == node));
            let name = |&(_, number): &(NodeId, usize)| {
                let (_, name) = &self.classifier.keys()[number];
                name.as_str()
            };
            self.categories.push(own.map(name), '+');
        }
    }

    /// The words of a node's leaves, which are in the order of the sentence unless the tree has gaps.
    fn under(&self, tree: &Tree, node: NodeId) -> &str {
        let span = tree.span(node);
        let spaced = self.leaves.run(span.start, span.end);
        &spaced[..spaced.len() - 1]
    }

    fn spell_words(&mut self, tree: &Tree, origin: Origin) -> Result<(), RowError> {
        self.leaves.clear();
        for leaf in tree.leaves() {
            self.leaves.push([tree.word(leaf), ""], ' ');
        }
        if self.nodes.iter().map(|&node| self.under(tree, node).len()).sum::<usize>() > MOST_WORD_BYTES {
            return Err(RowError::TooManyWords(origin.to_string()));
        }
        if tree.has_gaps() {
            let sentence: Vec<&str> = tree.words().collect();
            self.gapped_words.clear();
            for &node in &self.nodes {
                let mut places: Vec<usize> = tree.places(node).collect();
                places.sort_unstable();
                self.gapped_words.push(places.into_iter().map(|place| sentence[place]), ' ');
            }
        }
        Ok(())
    }

    fn find_ends(&mut self, tree: &Tree) {
        self.ends.resize(tree.node_bound(), 0);
        for node in tree.nodes().rev() {
            let of_children = tree.children(node).map(|child| self.ends[child.index()]).max();
            self.ends[node.index()] = of_children.unwrap_or(tree.place(node) + 1);
        }
    }
}
