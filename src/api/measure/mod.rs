//! `measure`: a row of measures for each tree or phrase.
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

use super::selection::SelectionRequest;
use super::{Error, Input, Notes, ReadRequest, Result};
pub use crate::analysis::rows::{Column, Kind, Per};
use crate::analysis::rows::{RowError, Rows};
use crate::read::{Reading, TreeSource};
use crate::report::Signature;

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
    /// Gives each row its words.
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
        let rows = Rows::new(self.selection.resolve()?, self.per, self.words);
        if rows.measures().is_empty() {
            return Err(Error::usage("these measures look outside a phrase, so they need --per phrase"));
        }
        let treebank = self.read.open(input)?;
        let reading = stream(&treebank, &rows)?;
        Ok(Account {
            notes: Notes::of_reading(input.name(), &reading),
            signature: Signature::default().with_reading(&reading, treebank.cleaning()),
        })
    }
}
