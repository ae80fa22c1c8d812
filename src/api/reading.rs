//! The part of a request that says how trees are read and cleaned.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;

use super::{Error, Input, Result};
use crate::grammar::Grammar;
use crate::read::{Cleaning, Dialect, DocumentRules, OnFault, ReadError, ReadOptions, Treebank};
use crate::text::quoted;

/// The reading and cleaning flags, which mean the same in every command.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadRequest {
    /// A built-in dialect or a dialect file; each file's is recognised if there is none.
    pub dialect: Option<String>,
    /// The name of the text encoding, if it is not UTF-8.
    pub encoding: Option<String>,
    /// The field that holds the tree in JSON Lines.
    pub field: Option<String>,
    /// A template such as `{year}.{text}.psd`, by which each file's name gives keys.
    pub names: Option<String>,
    /// A table of keys, whose first column names a file or document.
    pub meta: Option<PathBuf>,
    /// Keeps the documents that meet each `KEY=VALUE`.
    pub only: Vec<String>,
    /// Counts malformed trees and goes on.
    pub skip_malformed: bool,
    /// Removes punctuation.
    pub no_punct: bool,
    /// Keeps the punctuation of dependency trees, and lets it count in `eval`.
    pub keep_punct: bool,
    /// Collapses unary chains to their top label.
    pub collapse_unary: bool,
    /// Leaves out trees with fewer leaves.
    pub min_leaves: Option<usize>,
    /// Leaves out trees with more leaves.
    pub max_leaves: Option<usize>,
    /// A grammar whose symbols need no spaces in the `sequence` dialect.
    pub grammar: Option<String>,
    /// Is told, now and then, how many entries have been found so far.
    #[serde(skip)]
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
    /// Once another thread sets this, the request ends with [`ReadError::Cancelled`].
    #[serde(skip)]
    pub cancelled: Option<Arc<AtomicBool>>,
}

impl std::fmt::Debug for ReadRequest {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("ReadRequest").field("dialect", &self.dialect).finish_non_exhaustive()
    }
}

impl ReadRequest {
    /// The trees of an input. Nothing is read yet.
    pub fn open(&self, input: &Input) -> Result<Treebank> {
        input.treebank(self.options()?)
    }

    /// Checks the flags, and loads the files that they name.
    pub(crate) fn options(&self) -> Result<ReadOptions> {
        if self.min_leaves.zip(self.max_leaves).is_some_and(|(least, most)| least > most) {
            return Err(Error::usage("--min-leaves is larger than --max-leaves"));
        }
        if self.no_punct && self.keep_punct {
            return Err(Error::usage("--keep-punct cannot be used with --no-punct"));
        }
        let dialect = self.dialect.as_deref().map(Dialect::load).transpose().map_err(|error| match error {
            ReadError::UnknownDialect(_) => Error::usage(error),
            other => other.into(),
        })?;
        let encoding = self.encoding.as_deref().map(str::parse).transpose().map_err(Error::usage)?;
        let documents = DocumentRules::new(self.names.as_deref(), self.meta.as_deref(), &self.only, encoding)
            .map_err(|error| if DocumentRules::is_usage(&error) { Error::usage(error) } else { error.into() })?;
        Ok(ReadOptions {
            dialect,
            encoding,
            documents,
            cleaning: Cleaning {
                no_punct: self.no_punct,
                keep_punct: self.keep_punct,
                collapse_unary: self.collapse_unary,
                min_leaves: self.min_leaves,
                max_leaves: self.max_leaves,
                ..Cleaning::default()
            },
            on_fault: if self.skip_malformed { OnFault::Skip } else { OnFault::Stop },
            field: self.field.clone(),
            symbols: self.symbols()?,
            progress: self.progress.clone(),
            cancelled: self.cancelled.clone(),
            ..ReadOptions::default()
        })
    }

    /// The flags that would make another command read the same trees, without their dashes.
    pub(crate) fn flags(&self, cleaning: Cleaning) -> Vec<String> {
        let meta = self.meta.as_ref().map(|path| path.display().to_string());
        let with_values = [
            ("dialect", &self.dialect),
            ("encoding", &self.encoding),
            ("field", &self.field),
            ("names", &self.names),
            ("meta", &meta),
            ("grammar", &self.grammar),
        ];
        let given = with_values.into_iter().filter_map(|(flag, value)| Some((flag, value.as_ref()?)));
        let filters = self.only.iter().map(|filter| ("only", filter));
        let mut flags: Vec<String> =
            given.chain(filters).map(|(flag, value)| format!("{flag}={}", quoted(value))).collect();
        flags.extend(self.skip_malformed.then(|| "skip-malformed".to_owned()));
        flags.extend(cleaning.flags());
        flags
    }

    fn symbols(&self) -> Result<Vec<String>> {
        let Some(name) = &self.grammar else { return Ok(Vec::new()) };
        let mut symbols: Vec<_> = Grammar::load(name).map_err(Error::failed)?.symbols().map(str::to_owned).collect();
        symbols.sort();
        symbols.dedup();
        Ok(symbols)
    }
}
