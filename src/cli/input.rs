//! The reading and cleaning flags, which mean the same in every command.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use treeshape::analysis::SHIPPED;
use treeshape::read::{
    Cleaning, Dialect, Encoding, InputFile, OnFault, ReadError, ReadOptions, Reading, Treebank, counted, grouped,
    read_text,
};
use treeshape::saved::SavedError;

use super::{console, grammar, usage};

/// How many skipped files are named before the rest are only counted.
const NAMED_SKIPS: usize = 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading and cleaning")]
pub struct ReadArgs {
    /// A dialect file, or penn, corpussearch, greynir, untagged, unlabelled, sequence, chinese, korean or french
    /// [default: recognised per file]
    #[arg(long, value_name = "NAME|FILE")]
    dialect: Option<String>,
    #[command(flatten)]
    text: TextArgs,
    /// Count malformed trees and go on, instead of stopping
    #[arg(long)]
    skip_malformed: bool,
    /// Remove punctuation
    #[arg(long)]
    no_punct: bool,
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

impl ReadArgs {
    pub fn options(&self) -> Result<ReadOptions> {
        if self.min_leaves.zip(self.max_leaves).is_some_and(|(least, most)| least > most) {
            return Err(usage("--min-leaves is larger than --max-leaves"));
        }
        let dialect = self.dialect.as_deref().map(Dialect::load).transpose().map_err(|error| match error {
            ReadError::UnknownDialect(_) => usage(error),
            other => other.into(),
        })?;
        Ok(ReadOptions {
            dialect,
            encoding: self.text.encoding,
            cleaning: Cleaning {
                keep_silent: false,
                no_punct: self.no_punct,
                collapse_unary: self.collapse_unary,
                min_leaves: self.min_leaves,
                max_leaves: self.max_leaves,
            },
            on_fault: if self.skip_malformed { OnFault::Skip } else { OnFault::Stop },
            blank_lines_fail: false,
            symbols: self.grammar.as_deref().map(grammar::symbols).transpose()?.unwrap_or_default(),
            progress: Some(Arc::new(|trees| console::progress(format!("{} trees", grouped(trees))))),
        })
    }

    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Treebank> {
        let is_shipped =
            |path: &&Path| !path.exists() && SHIPPED.iter().any(|(name, ..)| **path == *format!("@{name}"));
        if let Some(path) = paths.iter().map(AsRef::as_ref).find(is_shipped) {
            bail!("{} is a profile, which holds no trees; only analyze and compare can use it", path.display());
        }
        Ok(Treebank::open(paths, self.options()?)?)
    }
}

/// The flag of commands that read small text files other than treebanks.
#[derive(clap::Args)]
pub struct TextArgs {
    /// The text encoding, such as latin1, euc-kr, gb2312 or shift_jis [default: UTF-8, or the byte-order mark's]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl TextArgs {
    /// What `parse` makes of a file's name and text.
    pub fn read<T, E: Into<anyhow::Error>>(
        &self,
        path: &Path,
        parse: impl Fn(&str, &str) -> Result<T, E>,
    ) -> Result<T> {
        parse(&InputFile::named(path).name, &read_text(path, self.encoding)?).map_err(Into::into)
    }
}

/// A saved model of any kind.
pub fn load_saved<T>(path: &Path, load: impl FnOnce(&[u8]) -> Result<T, SavedError>) -> Result<T> {
    let (file, mut bytes) = (InputFile::named(path), Vec::new());
    let read = file.open_decoded().and_then(|mut reader| reader.read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", file.name))?;
    load(&bytes).with_context(|| format!("cannot use {}", file.name))
}

/// What was read and removed, in lines.
pub fn describe(name: &str, reading: &Reading) -> Vec<String> {
    let (files, dialects) = (counted(reading.files, "file", "files"), reading.dialects.join(", "));
    let kept = reading.tally.describe_kept();
    let mut lines = vec![
        format!("{name}: read {kept} from {files} (dialect {dialects})"),
        format!("{name}: removed {}", reading.tally.describe_removed()),
    ];
    let skipped = &reading.skipped_files;
    lines.extend(skipped.iter().take(NAMED_SKIPS).map(|(file, why)| format!("{name}: skipped {file}: {why}")));
    if skipped.len() > NAMED_SKIPS {
        lines.push(format!(
            "{name}: skipped {} more files; `treeshape check` names them all",
            skipped.len() - NAMED_SKIPS
        ));
    }
    lines
}

/// Tells on standard error what was read and removed, and returns those lines for the page.
pub fn announce(name: &str, reading: &Reading) -> Vec<String> {
    let lines = describe(name, reading);
    lines.iter().for_each(console::note);
    lines
}

/// The name of the treebank in these paths: the first one's stem.
pub fn name_of(paths: &[impl AsRef<Path>]) -> String {
    let stem = paths.first().map(|path| treeshape::read::name_of(path.as_ref())).unwrap_or_default();
    if paths.len() > 1 { format!("{stem} and {} more", paths.len() - 1) } else { stem }
}

/// Arguments that are each one treebank, as `PATH` or `NAME=PATH`, with names that differ.
pub fn named_paths(arguments: &[PathBuf]) -> Result<Vec<(String, PathBuf)>> {
    let mut named: Vec<(String, PathBuf)> = Vec::new();
    for argument in arguments {
        let given = argument
            .to_str()
            .and_then(|text| text.split_once('='))
            .filter(|(name, _)| !name.is_empty() && !argument.exists());
        let (name, path) = given
            .map_or_else(|| (name_of(&[argument]), argument.clone()), |(name, path)| (name.to_owned(), path.into()));
        if path == Path::new("-") && named.iter().any(|(_, earlier)| *earlier == path) {
            return Err(usage(ReadError::StdinTwice));
        }
        // Two with one stem are told apart by a number, and the note says which is which.
        let numbered = (1..).map(|copy| if copy == 1 { name.clone() } else { format!("{name}-{copy}") });
        let unique = numbered
            .into_iter()
            .find(|candidate| named.iter().all(|(taken, _)| taken != candidate))
            .unwrap_or_default();
        if unique != name {
            console::note(format_args!("{} is called {unique} here; write NAME=PATH to choose a name", path.display()));
        }
        named.push((unique, path));
    }
    Ok(named)
}

/// Refuses to write over one of the files that are being read.
pub fn protect(inputs: impl IntoIterator<Item = impl AsRef<Path>>, output: Option<&Path>) -> Result<()> {
    let Some(target) = output.and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file()) else {
        return Ok(());
    };
    match inputs.into_iter().find(|input| input.as_ref().canonicalize().is_ok_and(|path| path == target)) {
        Some(input) => Err(usage(format!(
            "{} is among the input, and would be lost; write to another file",
            input.as_ref().display()
        ))),
        None => Ok(()),
    }
}
