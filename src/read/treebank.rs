//! Files and folders as a [`TreeSource`].

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::pass::Pass;
use super::{
    Batches, Cleaning, Dialect, DocumentRules, Encoding, InputFile, ReadError, TreeSource, Trees, collect, list_files,
};
use crate::Tree;

/// What to do at a malformed tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnFault {
    /// End with an error.
    #[default]
    Stop,
    /// Count it and go on, unless the fault is one of the whole file, such as its encoding.
    Skip,
    /// Go on after every fault, so that all can be listed.
    Report,
}

/// How to read.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The dialect; each file's is recognised if there is none.
    pub dialect: Option<Arc<Dialect>>,
    /// The encoding of files without a byte-order mark; UTF-8 if there is none.
    pub encoding: Option<Encoding>,
    /// Optional cleaning.
    pub cleaning: Cleaning,
    /// What to do at a malformed tree.
    pub on_fault: OnFault,
    /// Takes each blank line for a failed parse, as some parsers write them.
    pub blank_lines_fail: bool,
    /// A grammar's symbols, with which the `sequence` dialect needs no spaces.
    pub symbols: Vec<String>,
    /// Passes over the prose and code fences that language models put around their trees.
    pub answers: bool,
    /// Mends the brackets at a tree's end.
    pub repair: bool,
    /// The field that holds the tree in JSON Lines.
    pub field: Option<String>,
    /// How documents get their keys, and which are kept.
    pub documents: DocumentRules,
    /// Once another thread sets this, reading ends with [`ReadError::Cancelled`].
    pub cancelled: Option<Arc<AtomicBool>>,
    /// Is told, now and then, how many entries have been found so far.
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

/// A treebank in files, or in memory.
#[derive(Clone)]
pub struct Treebank {
    files: Arc<[InputFile]>,
    /// How it is read.
    pub options: ReadOptions,
}

impl Treebank {
    /// The treebank in these files and folders; `-` is standard input. Nothing is read yet.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: ReadOptions) -> Result<Self, ReadError> {
        Ok(Self::from_files(list_files(paths)?, options))
    }

    /// The treebank in these files.
    pub fn from_files(files: Vec<InputFile>, options: ReadOptions) -> Self {
        Self { files: files.into(), options }
    }

    /// A treebank in memory, under a file name for messages.
    pub fn from_text(name: &str, text: impl AsRef<[u8]>, options: ReadOptions) -> Self {
        Self::from_files(vec![InputFile::in_memory(name, text.as_ref())], options)
    }

    /// Finished trees, with `None` for a failed parse, under a name for messages.
    ///
    /// They get the optional cleaning, and the categories of `options.dialect` or else of the one that suits the first. Null elements and
    /// wrappers go when text is parsed, so a tree from a [`TreeBuilder`](crate::TreeBuilder) keeps what it was given.
    pub fn from_trees(
        name: &str,
        trees: impl IntoIterator<Item = impl Into<Option<Tree>>>,
        options: ReadOptions,
    ) -> Self {
        Self::from_files(vec![InputFile::of_built_trees(name, trees.into_iter().map(Into::into).collect())], options)
    }

    /// Its trees one at a time, in order and in flat memory. [`fold`](super::fold) uses all threads instead.
    ///
    /// ```
    /// use treeshape::read::{ReadOptions, Treebank};
    ///
    /// let treebank = Treebank::open(["treebanks/english.mrg"], ReadOptions::default())?;
    /// let first = treebank.trees().next().unwrap()?;
    /// assert_eq!(first.words().next(), Some("Owls"));
    /// # Ok::<(), treeshape::read::ReadError>(())
    /// ```
    pub fn trees(&self) -> Trees {
        Trees::new(Pass::new(self.files.clone(), &self.options))
    }

    /// Its files.
    pub fn files(&self) -> &[InputFile] {
        &self.files
    }

    /// Copies pipes to temporary files, so that there can be several passes.
    pub fn spool(&mut self) -> Result<(), ReadError> {
        Arc::make_mut(&mut self.files).iter_mut().try_for_each(InputFile::spool)
    }
}

impl TreeSource for Treebank {
    fn batches(&self) -> Batches<'_> {
        Box::new(Pass::new(self.files.clone(), &self.options).map(|batch| batch.map(|batch| batch as _)))
    }

    fn filter(&self) -> Option<String> {
        self.options.documents.describe_filter()
    }

    fn cleaning(&self) -> Cleaning {
        self.options.cleaning
    }
}

/// Parses and cleans the first tree of a text.
impl FromStr for Tree {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(collect(&Treebank::from_text("<text>", text, ReadOptions::default()))?.0.swap_remove(0))
    }
}
