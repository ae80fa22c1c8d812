//! A row for each tree or phrase, in input order. How rows are written is up to a [`RowFormat`].

use std::ops::Range;

use super::categories::Classifier;
use super::{Selection, WHOLE_TREES};
use crate::measure::{Measure, Shape, Shapes};
use crate::read::{self, Entry, Origin, ReadError, Reading, TreeSource};
use crate::tree::{NodeId, Tree};

/// The most text that the words of one tree's rows may take, since it grows with the square of its depth.
const MOST_WORD_BYTES: usize = 256 << 20;

/// Why rows could not be written to their end.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    /// The input is at fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output is at fault.
    #[error("cannot write the output")]
    Write(#[from] std::io::Error),
    /// A tree is too deep to repeat its words for each phrase.
    #[error(
        "{0}: the words of this tree's phrases would pass the limit of 256 MiB; leave out --words or use --max-leaves"
    )]
    TooManyWords(String),
}

/// What gets a row.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Unit {
    /// Each tree
    #[default]
    Tree,
    /// Each phrase, in preorder
    Phrase,
}

/// Which rows and columns are wanted.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    /// The measures and categories.
    pub selection: Selection,
    /// What gets a row.
    pub unit: Unit,
    /// Whether each row ends with its words.
    pub words: bool,
}

/// One row, but for its tree's file, line and id.
pub struct Row<'a> {
    /// The full label.
    pub label: &'a str,
    /// The category; several are joined with `+`.
    pub category: &'a str,
    /// The positions of the leaves, from 0.
    pub span: Range<usize>,
    /// What the measures are taken from.
    pub shape: &'a Shape,
    /// The words, if they are wanted.
    pub words: Option<&'a str>,
}

/// A way to write rows. Threads fill parts side by side.
pub trait RowFormat: Sync {
    /// The rows of some consecutive trees.
    type Part: Default + Send;

    /// Begins a tree's rows.
    fn begin_tree(&self, part: &mut Self::Part, origin: Origin, id: &str);

    /// Adds a row of that tree.
    fn add(&self, part: &mut Self::Part, row: Row);
}

struct Worker<'a> {
    shapes: Shapes,
    classifier: Classifier<'a>,
    /// Each node's categories.
    found: Vec<(NodeId, usize)>,
    category: String,
    /// The sentence with a space after each word, and where each word starts in it.
    sentence: String,
    starts: Vec<usize>,
}

impl Rows {
    /// The measures that have a column.
    pub fn measures(&self) -> Vec<&'static Measure> {
        self.selection.measures_of(if self.unit == Unit::Tree { WHOLE_TREES } else { "" })
    }

    /// Makes the rows of a source, and hands the parts to `sink` in order.
    pub fn stream<Format: RowFormat>(
        &self,
        source: &dyn TreeSource,
        format: &Format,
        mut sink: impl FnMut(Format::Part) -> std::io::Result<()> + Send,
    ) -> Result<Reading, RowError> {
        let (_, reading) = read::scan(
            source,
            || Worker {
                shapes: Shapes::default(),
                classifier: Classifier::new(&self.selection),
                found: Vec::new(),
                category: String::new(),
                sentence: String::new(),
                starts: Vec::new(),
            },
            |worker, (part, error): &mut (Format::Part, Option<RowError>), entry, origin| {
                if let (Entry::Tree(tree), None) = (entry, &error) {
                    *error = self.add_tree(worker, format, part, tree, origin).err();
                }
            },
            |(part, error), _| {
                sink(part)?;
                error.map_or(Ok(()), Err)
            },
        )?;
        reading.require_trees()?;
        Ok(reading)
    }

    fn add_tree<Format: RowFormat>(
        &self,
        Worker { shapes, classifier, found, category, sentence, starts }: &mut Worker,
        format: &Format,
        part: &mut Format::Part,
        tree: &Tree,
        origin: Origin,
    ) -> Result<(), RowError> {
        shapes.compute_phrases(tree);
        let root = [tree.root()];
        let nodes = if self.unit == Unit::Tree { &root } else { shapes.phrases() };
        if self.words {
            sentence.clear();
            starts.clear();
            starts.push(0);
            for word in tree.words() {
                sentence.extend([word, " "]);
                starts.push(sentence.len());
            }
        }
        let words =
            |node| self.words.then(|| &sentence[starts[tree.span(node).start]..starts[tree.span(node).end] - 1]);
        if self.words && nodes.iter().filter_map(|&node| words(node)).map(str::len).sum::<usize>() > MOST_WORD_BYTES {
            return Err(RowError::TooManyWords(origin.to_string()));
        }
        found.clear();
        if self.unit == Unit::Tree {
            found.push((tree.root(), 0));
        }
        let by_label = if self.unit == Unit::Tree { &[] } else { nodes };
        classifier.classify(tree, by_label, &origin.file.dialect, |node, category| found.push((node, category)));
        if !self.selection.patterns.is_empty() {
            found.sort_by_key(|&(node, _)| node);
        }
        format.begin_tree(part, origin, tree.id());
        let mut found = found.iter().peekable();
        for &node in nodes {
            category.clear();
            while let Some(&(matched, number)) = found.next_if(|(matched, _)| *matched <= node) {
                if matched == node {
                    category.extend([if category.is_empty() { "" } else { "+" }, &classifier.keys()[number].1]);
                }
            }
            format.add(
                part,
                Row {
                    label: tree.label(node),
                    category,
                    span: tree.span(node),
                    shape: &shapes[node],
                    words: words(node),
                },
            );
        }
        Ok(())
    }
}
