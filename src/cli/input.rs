//! The reading and cleaning flags, which mean the same in every command.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{console, destination, usage};
use crate::api::{Input, ReadRequest};
use crate::read::{Dialect, InputFile, read_text};
use crate::saved::SavedError;
use crate::text::grouped;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading and cleaning")]
pub struct ReadArgs {
    #[arg(long, value_name = "NAME|FILE", help = dialect_help())]
    dialect: Option<String>,
    #[command(flatten)]
    text: TextArgs,
    /// The field that holds the tree in JSON Lines
    #[arg(long, value_name = "NAME")]
    field: Option<String>,

    /// Take keys from each file's name, as in '{year}.{text}.{genre}.psd'
    #[arg(long, value_name = "TEMPLATE")]
    names: Option<String>,

    /// Take keys from a CSV or TSV table whose first column names a file or document
    #[arg(long, value_name = "FILE")]
    meta: Option<PathBuf>,

    /// Keep the documents with this value, one of A,B or one in a range 1200..1400; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    only: Vec<String>,

    /// Count malformed trees and go on, instead of stopping
    #[arg(long)]
    skip_malformed: bool,
    /// Remove punctuation
    #[arg(long)]
    no_punct: bool,
    /// Keep the punctuation of dependency treebanks, and let it count in `eval`
    #[arg(long)]
    keep_punct: bool,

    /// Collapse unary chains to their top label
    #[arg(long)]
    collapse_unary: bool,
    /// Leave out trees with fewer leaves
    #[arg(long, value_name = "N")]
    min_leaves: Option<usize>,
    /// Leave out trees with more leaves
    #[arg(long, value_name = "N")]
    max_leaves: Option<usize>,
    /// A grammar file, or anbn, english or japanese; its symbols need no spaces in the sequence dialect
    #[arg(long, value_name = "NAME|FILE")]
    pub grammar: Option<String>,
}

fn dialect_help() -> String {
    let names: Vec<_> = Dialect::built_in_names().collect();
    format!("A dialect file, or one of {} [default: recognised per file]", names.join(", "))
}

impl ReadArgs {
    pub fn request(&self) -> ReadRequest {
        destination::will_read([&self.dialect, &self.grammar].into_iter().flatten());
        destination::will_read(&self.meta);
        ReadRequest {
            dialect: self.dialect.clone(),
            encoding: self.text.encoding.clone(),
            field: self.field.clone(),
            names: self.names.clone(),
            meta: self.meta.clone(),
            only: self.only.clone(),
            skip_malformed: self.skip_malformed,
            no_punct: self.no_punct,
            keep_punct: self.keep_punct,
            collapse_unary: self.collapse_unary,
            min_leaves: self.min_leaves,
            max_leaves: self.max_leaves,
            grammar: self.grammar.clone(),
            progress: Some(Arc::new(|trees| console::progress(format!("{} trees", grouped(trees))))),
            cancelled: None,
        }
    }
}

/// Paths that are together one treebank.
pub fn one(paths: &[impl AsRef<Path>]) -> Input {
    destination::will_read(paths);
    Input::paths(paths)
}

/// Arguments that are each one treebank, as `PATH` or `NAME=PATH`.
pub fn each(arguments: &[PathBuf]) -> Vec<Input> {
    let input = |argument: &PathBuf| match argument.to_str().and_then(|text| text.split_once('=')) {
        Some((name, path)) if !name.is_empty() && !argument.exists() => one(&[path]).named(name),
        _ => one(&[argument]),
    };
    arguments.iter().map(input).collect()
}

/// The flag of commands that read small text files other than treebanks.
#[derive(clap::Args)]
pub struct TextArgs {
    /// The text encoding, such as latin1, euc-kr, gb2312 or shift_jis [default: UTF-8, or the byte-order mark's]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
}

impl TextArgs {
    /// What `parse` makes of a file's name and text.
    pub fn read<T, E: Into<anyhow::Error>>(
        &self,
        path: &Path,
        parse: impl Fn(&str, &str) -> Result<T, E>,
    ) -> Result<T> {
        destination::will_read([path]);
        let encoding = self.encoding.as_deref().map(str::parse).transpose().map_err(usage)?;
        parse(&InputFile::named(path).name, &read_text(path, encoding)?).map_err(Into::into)
    }

    /// The name and the text of each of these files.
    pub fn read_each(&self, paths: &[PathBuf]) -> Result<Vec<(String, String)>> {
        paths.iter().map(|path| self.read(path, |name, text| anyhow::Ok((name.to_owned(), text.to_owned())))).collect()
    }
}

/// A saved model of any kind.
pub fn load_saved<T>(path: &Path, load: impl FnOnce(&[u8]) -> Result<T, SavedError>) -> Result<T> {
    destination::will_read([path]);
    let (file, mut bytes) = (InputFile::named(path), Vec::new());
    let read = file.open_decoded().and_then(|mut reader| reader.read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", file.name))?;
    load(&bytes).with_context(|| format!("cannot use {}", file.name))
}
