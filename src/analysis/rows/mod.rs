//! A row for each tree or phrase, in input order. How rows are written is up to a [`RowFormat`].

mod column;
mod nodes;

pub use column::{Column, Kind, RowFormat, Value};

use serde::Deserialize;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::Selection;
use crate::measure::{Measure, Unit};
use crate::read::{self, Entry, ReadError, Reading, TreeSource};

/// Why rows could not be written to their end.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error(transparent)]
    Read(#[from] ReadError),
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
}

/// Which rows and columns are wanted.
#[derive(Clone, Debug)]
pub struct Rows {
    selection: Selection,
    per: Per,
    /// Whether each row has its words.
    words: bool,
    /// The measures that have a column.
    measures: Vec<&'static Measure>,
}

impl Rows {
    pub fn new(selection: Selection, per: Per, words: bool) -> Self {
        let unit = match per {
            Per::Tree => Unit::Tree,
            Per::Phrase => Unit::Phrase,
        };
        let measures = selection.measures.iter().copied().filter(|measure| measure.applies_to(unit)).collect();
        Self { selection, per, words, measures }
    }

    /// The measures that have a column.
    pub fn measures(&self) -> &[&'static Measure] {
        &self.measures
    }

    pub fn columns(&self) -> Vec<Column> {
        use Kind::{Text, Whole};
        let leading = [
            ("file", Text),
            ("line", Whole),
            ("id", Text),
            ("label", Text),
            ("category", Text),
            ("start", Whole),
            ("end", Whole),
        ];
        let mut columns: Vec<Column> = leading.into_iter().map(|(name, kind)| Column::new(name, kind)).collect();
        columns.extend(self.measures.iter().map(|measure| Column::of_measure(measure)));
        if self.words {
            columns.push(Column::new("words", Text));
        }
        columns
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
            || nodes::Worker::new(self),
            |worker, (part, error): &mut (Format::Part, Option<RowError>), entry, origin| {
                if let (Entry::Tree(tree), None) = (entry, &error) {
                    let place = [Value::Text(&origin.file.name), Value::Whole(origin.line), Value::Text(tree.id())];
                    format.share(part, &place, &[]);
                    *error = worker.add_rows(tree, origin, |values| format.add(part, values)).err();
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
