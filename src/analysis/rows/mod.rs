//! A row for each document, tree, phrase or word, in input order. How rows are written is up to a [`RowFormat`].

mod column;
mod documents;
mod nodes;
mod outlook;
mod words;

use std::io;

pub use column::{Column, Kind, RowFormat, Value};
pub use outlook::Outlook;
use serde::Deserialize;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::Selection;
use crate::measure::{Measure, Measurer, Needs, Unit};
use crate::read::document::FILE;
use crate::read::{self, Document, Entry, Origin, ReadError, Reading, TreeSource};
use crate::tree::Tree;

/// Why rows could not be written to their end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RowError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot write the output")]
    Write(#[from] io::Error),
    /// A tree is too deep to repeat its words for each phrase.
    #[error(
        "{0}: the words of this tree's phrases would pass the limit of 256 MiB; leave out --words or use --max-leaves"
    )]
    TooManyWords(String),
    /// The columns were fixed before it was known that some trees have dependencies, or a further key.
    #[error("{file} has {what}, for which the trees before it made no columns; name it first, or measure it apart")]
    NoColumn { file: String, what: String },
}

/// What gets a row.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumString, VariantArray, IntoStaticStr, EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Per {
    /// Each tree
    #[default]
    Tree,
    /// Each phrase, in preorder
    Phrase,
    /// Each word, in the order of the sentence
    Word,
    /// Each document, with the means of its trees
    Document,
}

impl Per {
    /// Whether such a row can have a value of a measure.
    pub(crate) fn has(self, measure: &'static Measure) -> bool {
        match self {
            Self::Tree => measure.applies_to(Unit::Tree),
            Self::Phrase => measure.applies_to(Unit::Phrase),
            Self::Word => Measure::of_words().contains(&measure),
            Self::Document => measure.applies_to(Unit::Tree) || measure.applies_to(Unit::Word),
        }
    }
}

/// The rows and columns of one source.
#[derive(Debug)]
pub struct Rows {
    /// Each of its measures has a column.
    selection: Selection,
    per: Per,
    /// Whether each tree or phrase has its words.
    words: bool,
    outlook: Outlook,
}

impl Rows {
    /// Measures that such rows or such trees cannot have get no column.
    pub fn new(mut selection: Selection, per: Per, words: bool, outlook: Outlook) -> Self {
        selection.measures.retain(|measure| per.has(measure) && measure.needs <= outlook.has);
        Self { selection, per, words, outlook }
    }

    fn measures(&self) -> &[&'static Measure] {
        &self.selection.measures
    }

    fn has_heads(&self) -> bool {
        self.outlook.has == Needs::Heads
    }

    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::new("file", Kind::Text)];
        if self.per != Per::Document {
            columns.extend([Column::new("line", Kind::Whole), Column::new("id", Kind::Text)]);
        }
        columns.extend(match self.per {
            Per::Tree | Per::Phrase => nodes::columns(self),
            Per::Word => words::columns(self),
            Per::Document => documents::columns(self),
        });
        for (index, key) in self.outlook.keys.iter().enumerate() {
            let mut name = key.clone();
            while columns.iter().any(|column| column.name.eq_ignore_ascii_case(&name)) {
                name = format!("document_{name}");
            }
            columns.push(Column { is_optional: index > 0, ..Column::new(&name, Kind::Text) });
        }
        columns
    }

    /// It is an error if a file has dependencies, and they have no columns.
    fn check_heads(&self, has_heads: bool, file: &str) -> Result<(), RowError> {
        if has_heads && !self.has_heads() {
            return Err(RowError::NoColumn { file: file.to_owned(), what: "dependencies".to_owned() });
        }
        Ok(())
    }

    /// The values with which a document's rows end. It is an error if one of its keys has no column.
    fn keys_of<'a>(&self, document: &'a Document) -> Result<Vec<Value<'a>>, RowError> {
        if let Some(key) = self.outlook.unknown_keys(document).next() {
            let file = document.key(FILE).unwrap_or_default().to_owned();
            return Err(RowError::NoColumn { file, what: format!("the key {key}") });
        }
        Ok(self.outlook.keys.iter().map(|key| document.key(key).map_or(Value::Missing, Value::Text)).collect())
    }

    /// Makes the rows of a source, and hands the parts to `sink` in order.
    pub fn stream<Format: RowFormat>(
        &self,
        source: &dyn TreeSource,
        format: &Format,
        mut sink: impl FnMut(Format::Part) -> io::Result<()> + Send,
    ) -> Result<Reading, RowError> {
        if self.per == Per::Document {
            return documents::stream(self, source, format, sink);
        }
        let add_tree =
            |(measurer, worker): &mut (Measurer, nodes::Worker), part: &mut _, tree: &Tree, origin: Origin| {
                self.check_heads(tree.has_heads(), &origin.file.name)?;
                let place = [Value::Text(&origin.file.name), Value::Whole(origin.line), Value::Text(tree.id())];
                format.share(part, &place, &self.keys_of(origin.document)?);
                let mut measured = measurer.start(tree, &origin.file.dialect);
                let add = |values: &[Value]| format.add(part, values);
                if self.per != Per::Word {
                    return worker.add_rows(tree, origin, &mut measured, add);
                }
                words::add_rows(self, tree, &mut measured, add);
                Ok(())
            };
        let (_, reading) = read::scan(
            source,
            || (Measurer::default(), nodes::Worker::new(self)),
            |state, (part, error): &mut (Format::Part, Option<RowError>), entry, origin| {
                if let (Entry::Tree(tree), None) = (entry, &error) {
                    *error = add_tree(state, part, tree, origin).err();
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
}
