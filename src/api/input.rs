//! A treebank as a user names it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, Notes, Result};
use crate::analysis::BuiltIn;
use crate::read::format::{self, Opened};
use crate::read::{self, Dialect, InputFile, ReadError, ReadOptions, Treebank};
use crate::tree::Tree;

/// One treebank: files, folders, profiles, built-in names such as `@keyaki`, or what is already in memory.
#[derive(Clone)]
pub struct Input {
    /// What results call it.
    pub(crate) name: String,
    /// Whether the user chose the name.
    pub(crate) is_named: bool,
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) in_memory: Vec<InputFile>,
}

impl Input {
    /// What these paths hold, named after the first. `-` is standard input.
    pub fn paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let mut name = paths.first().map(|path| read::name_of(path)).unwrap_or_default();
        if paths.len() > 1 {
            name = format!("{name} and {} more", paths.len() - 1);
        }
        Self { name, is_named: false, paths, in_memory: Vec::new() }
    }

    /// Texts, saved profiles or trees that are in memory.
    pub fn in_memory(name: &str, files: Vec<InputFile>) -> Self {
        Self { name: name.to_owned(), is_named: true, paths: Vec::new(), in_memory: files }
    }

    /// Finished trees, with `None` for a failed parse, as [`Treebank::from_trees`] takes them.
    pub fn trees(name: &str, trees: impl IntoIterator<Item = impl Into<Option<Tree>>>) -> Self {
        Self::in_memory(name, vec![InputFile::of_built_trees(name, trees.into_iter().map(Into::into).collect())])
    }

    /// The same with further files, such as profiles in memory.
    #[must_use]
    pub fn with_files(mut self, files: impl IntoIterator<Item = InputFile>) -> Self {
        self.in_memory.extend(files);
        self
    }

    /// The same under another name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), is_named: true, ..self }
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its trees, for the commands that cannot use a profile. Nothing is read yet.
    pub(crate) fn treebank(&self, options: ReadOptions) -> Result<Treebank> {
        let is_shipped = |path: &&PathBuf| !path.exists() && !BuiltIn::named(&path.to_string_lossy()).is_empty();
        if let Some(path) = self.paths.iter().find(is_shipped) {
            let path = path.display();
            return Err(Error::failed(format!(
                "{path} is a profile, which holds no trees; only analyze and compare can use it"
            )));
        }
        let mut files = read::list_files(&self.paths)?;
        files.extend_from_slice(&self.in_memory);
        Ok(Treebank::from_files(files, options))
    }

    /// Its name, with as much more of its path as tells it from others of that name: `a/test` and `b/test`.
    fn name_among(&self, inputs: &[Self]) -> String {
        let ([path], false) = (&self.paths[..], self.is_named) else { return self.name.clone() };
        let rivals: Vec<&PathBuf> = inputs
            .iter()
            .filter(|other| other.name == self.name && !other.is_named)
            .flat_map(|other| &other.paths)
            .filter(|other| *other != path)
            .collect();
        if rivals.iter().any(|other| other.parent() == path.parent()) {
            // Only their extensions differ.
            return path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        }
        let mut name = self.name.clone();
        for (level, folder) in path.ancestors().enumerate().skip(1) {
            let Some(folder) = folder.file_name().filter(|_| !rivals.is_empty()) else { break };
            name = format!("{}/{name}", folder.to_string_lossy());
            if rivals.iter().all(|other| other.ancestors().nth(level).and_then(Path::file_name) != Some(folder)) {
                break;
            }
        }
        name
    }

    /// Refuses inputs that name standard input more than once.
    pub(crate) fn check_stdin_once<'a>(inputs: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let paths = inputs.into_iter().flat_map(|input| &input.paths);
        if paths.filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Error::usage(ReadError::StdinTwice));
        }
        Ok(())
    }

    /// The inputs of one command, with names that differ. It is an error if two are standard input.
    pub(crate) fn distinct(inputs: &[Self], notes: &mut Notes) -> Result<Vec<Self>> {
        Self::check_stdin_once(inputs)?;
        let (mut distinct, mut taken) = (Vec::new(), HashSet::new());
        for input in inputs {
            let telling_name = input.name_among(inputs);
            let (mut name, mut copy) = (telling_name.clone(), 1);
            while !taken.insert(name.clone()) {
                copy += 1;
                name = format!("{telling_name}-{copy}");
            }
            if let Some(path) = input.paths.first().filter(|_| copy > 1) {
                notes.say(format!("{} is called {name} here; write NAME=PATH to choose a name", path.display()));
            }
            distinct.push(Self { name, ..input.clone() });
        }
        Ok(distinct)
    }
}

/// The dialect of a file that starts with this text, if that shows one.
pub(super) fn dialect_of_head(head: &[u8]) -> Option<Arc<Dialect>> {
    match format::open(&InputFile::in_memory("head", head), &ReadOptions::default()) {
        Ok(Opened::Trees { dialect, .. }) => Some(dialect),
        _ => None,
    }
}
