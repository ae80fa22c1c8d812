//! `measure`: a row of measures for each document, tree, phrase or word.
//!
//! ```
//! use treeshape::api::{Input, measure};
//!
//! let mut request = measure::Request::default();
//! request.per = measure::Per::Phrase;
//! let rows = request.run(&Input::paths(["treebanks/english.mrg"]))?;
//! assert_eq!(rows.columns[7].name, "corrected_colless");
//! # Ok::<(), treeshape::api::Error>(())
//! ```

mod batch;
#[cfg(feature = "parquet")]
mod parquet;
mod text;

use std::io::Write;

pub use batch::{Batch, Cells, Values};
use serde::Deserialize;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::input::dialect_of_head;
use super::selection::SelectionRequest;
use super::{Error, Input, Notes, ReadRequest, Result};
use crate::analysis::Selection;
pub use crate::analysis::rows::{Column, Kind, Per};
use crate::analysis::rows::{Outlook, RowError, Rows};
use crate::measure::{Measure, Needs};
use crate::read::{Reading, Scheme, TreeSource, Treebank};
use crate::report::Signature;

/// So many bytes of a pipe tell its format.
const HEAD: u64 = 1 << 16;

/// The formats of rows.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, EnumString, VariantArray, IntoStaticStr, EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum RowFile {
    /// Comma-separated values
    #[default]
    Csv,
    /// JSON Lines: an object on each line
    #[strum(to_string = "jsonl", serialize = "json")]
    Jsonl,
    /// Apache Parquet
    Parquet,
}

/// The flags of `measure`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// What gets a row.
    pub per: Per,
    /// Gives each tree or phrase its words.
    pub words: bool,
    /// The measures and categories.
    #[serde(flatten)]
    pub selection: SelectionRequest,
    /// How trees are read and cleaned.
    #[serde(flatten)]
    pub read: ReadRequest,
}

/// How some rows were made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Account {
    /// What was read and removed.
    pub notes: Notes,
    /// The line to quote with the rows.
    pub signature: Signature,
}

/// All the rows of a treebank, as typed columns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurements {
    /// The headings.
    pub columns: Vec<Column>,
    /// The rows, in input order. No batch is empty.
    pub batches: Vec<Batch>,
    /// How they were made.
    pub account: Account,
}

impl From<RowError> for Error {
    fn from(error: RowError) -> Self {
        match error {
            RowError::Read(error) => error.into(),
            RowError::Write(error) => error.into(),
            other => Self::failed(other),
        }
    }
}

impl Request {
    /// Makes the rows, and keeps them in memory.
    pub fn run(&self, input: &Input) -> Result<Measurements> {
        let (mut columns, mut batches) = (Vec::new(), Vec::new());
        let account = self.with_rows(input, |source, rows| {
            columns = rows.columns();
            Ok(rows.stream(source, &batch::Typed(&columns), |part| {
                if part.batch.rows > 0 {
                    batches.push(part.batch);
                }
                Ok(())
            })?)
        })?;
        Ok(Measurements { columns, batches, account })
    }

    /// Writes the rows as they are made, in memory that does not grow with the treebank.
    pub fn write(&self, input: &Input, format: RowFile, out: &mut (dyn Write + Send)) -> Result<Account> {
        let account = self.with_rows(input, |source, rows| match format {
            RowFile::Csv => Ok(text::write_csv(source, rows, out)?),
            RowFile::Jsonl => Ok(text::write_json(source, rows, out)?),
            #[cfg(feature = "parquet")]
            RowFile::Parquet => Ok(parquet::write(source, rows, out)?),
            #[cfg(not(feature = "parquet"))]
            RowFile::Parquet => Err(Error::usage("this build lacks the feature `parquet`")),
        })?;
        out.flush()?;
        Ok(account)
    }

    /// Checks the request, opens the input, and lets `stream` go through it.
    fn with_rows(
        &self,
        input: &Input,
        stream: impl FnOnce(&dyn TreeSource, &Rows) -> Result<Reading>,
    ) -> Result<Account> {
        let mut notes = Notes::default();
        let selection = self.selection(&mut notes)?;
        let treebank = self.open(input)?;
        let (mut outlook, resumed) = Outlook::of(&treebank);
        outlook.try_other_formats(&treebank);
        // Comments and tables can give a later document a key that the first lacks.
        let keys_may_vary = outlook.has == Needs::Heads || self.read.meta.is_some();
        if keys_may_vary && treebank.files().iter().all(|file| file.size().is_some()) {
            outlook.find_all_keys(&treebank);
        }
        if let Some(measure) = self.named_measures().find(|measure| measure.needs > outlook.has) {
            return Err(Error::failed(format!("{} takes {}", measure.name, measure.needs.treebanks())));
        }
        let rows = Rows::new(selection, self.per, self.words, outlook);
        let reading = stream(&resumed, &rows)?;
        notes.read(input.name(), &reading);
        Ok(Account { notes, signature: Signature::default().with_reading(&reading, treebank.cleaning()) })
    }

    /// The trees of an input. A pipe is copied if it must be searched for keys, and else streams.
    fn open(&self, input: &Input) -> Result<Treebank> {
        let treebank = self.read.open(input)?;
        let (mut files, mut keys_may_vary) = (treebank.files().to_vec(), self.read.meta.is_some());
        for pipe in files.iter_mut().filter(|file| file.size().is_none()) {
            let dialect = dialect_of_head(&pipe.peek_text(HEAD, treebank.options.encoding)?);
            keys_may_vary |= dialect.is_some_and(|dialect| Scheme::of_dialect(dialect.name()) == Scheme::Dependencies);
        }
        let mut treebank = Treebank::from_files(files, treebank.options);
        if keys_may_vary {
            treebank.spool()?;
        }
        Ok(treebank)
    }

    /// The measures that were asked for by their own names, and not as a set.
    fn named_measures(&self) -> impl Iterator<Item = &'static Measure> {
        self.selection.measures.iter().flat_map(|list| list.split(',')).filter_map(|name| Measure::named(name).ok())
    }

    fn selection(&self, notes: &mut Notes) -> Result<Selection> {
        let wants_phrases = self.words || !self.selection.select.is_empty() || self.selection.categories.is_some();
        if wants_phrases && matches!(self.per, Per::Document | Per::Word) {
            return Err(Error::usage(
                "--words, --categories and --select take --per tree or phrase; for the means of categories, use analyze --by document",
            ));
        }
        let mut selection = self.selection.resolve()?;
        let names = &self.selection.measures;
        if self.per == Per::Word && (names.is_empty() || names.iter().any(|name| name.trim() == "all")) {
            selection.measures = Measure::of_words();
        }
        let advice = |measure: &'static Measure| {
            let fitting = Per::VARIANTS.iter().copied().find(|per| per.has(measure)).unwrap_or_default();
            format!("{} needs --per {}", measure.name, <&str>::from(fitting))
        };
        if !selection.measures.iter().any(|measure| self.per.has(measure)) {
            return Err(Error::usage(advice(selection.measures[0])));
        }
        for measure in self.named_measures().filter(|measure| !self.per.has(measure)) {
            notes.warn(format!("{}, so it has no column", advice(measure)));
        }
        Ok(selection)
    }
}
