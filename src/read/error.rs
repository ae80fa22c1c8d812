//! What can go wrong in reading, and how each fault is explained.

use std::{fmt, io};

use super::Dialect;
use crate::Located;

/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A file could not be opened, read or decompressed.
    #[error("cannot read {file}: {cause}")]
    Io {
        /// The file's name.
        file: String,
        /// What the system or the decompressor said.
        cause: io::Error,
    },
    /// A tree is malformed.
    #[error(transparent)]
    Malformed(Box<Fault>),
    /// A text other than a treebank, such as a dialect file, has a fault.
    #[error(transparent)]
    Text(Box<Located>),
    /// A file or folder holds no bracketed trees.
    #[error("{file} holds no bracketed trees: {why}")]
    NoTrees {
        /// Its name.
        file: String,
        /// What it holds instead.
        why: String,
    },
    /// Every tree was empty, a failed parse, or left out on request.
    #[error("no tree is left to work on: {0}")]
    NothingLeft(String),
    /// A file has the marks of two dialects, or of none.
    #[error("the dialect of {file} is not clear: {evidence}. Say which with --dialect")]
    AmbiguousDialect {
        /// Its name.
        file: String,
        /// The marks of each.
        evidence: &'static str,
    },
    /// This treebank or group has both dependency and phrase-structure files.
    #[error(
        "{0} has both dependency and phrase-structure trees, whose shapes cannot be pooled; \
         name the files of one kind, or give each kind to `compare` as a treebank of its own"
    )]
    MixedSchemes(String),
    /// A name is neither that of a built-in dialect nor that of a file.
    #[error("`{0}` is neither a dialect file nor one of {names}", names = Dialect::built_in_names().collect::<Vec<_>>().join(", "))]
    UnknownDialect(String),
    /// A name is not that of a text encoding.
    #[error("unknown encoding `{0}`; try latin1, euc-kr, gb2312, shift_jis, euc-jp or utf-16le")]
    UnknownEncoding(String),
    /// Standard input was named twice.
    #[error("standard input (-) can be read only once")]
    StdinTwice,
    /// A tree does not allow what was asked of it.
    #[error("{0}")]
    Refused(String),
    /// The caller asked for the work to stop.
    #[error("the work was cancelled")]
    Cancelled,
    /// The keys of documents are at fault.
    #[error(transparent)]
    Keys(Box<dyn std::error::Error + Send + Sync>),
}

impl ReadError {
    pub(crate) fn io(file: &str) -> impl Fn(io::Error) -> Self + '_ {
        move |cause| Self::Io { file: file.to_owned(), cause }
    }
}

/// The ways in which a tree can be malformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// Its first bracket never closes.
    Unclosed,
    /// It runs on into the next tree.
    RunsOn,
    /// It is longer than the limit of 16 MiB.
    TooLarge,
    /// A `)` closes nothing.
    SurplusClose,
    /// Text stands outside any tree.
    StrayText,
    /// A block comment or header never ends.
    UnclosedComment,
    /// A word holds a bracket, or is one.
    BracketInWord,
    /// Symbols run together, and no grammar tells them apart.
    Unspaced,
    /// The bytes are not text in the encoding.
    Encoding,
    /// The tree has the marks of another dialect than the file's first trees.
    OtherDialect,
    /// So many nodes have no child that they cannot be slips.
    ManyChildless,
    /// A `<HEADER>` holds a tree.
    TreeInHeader,
    /// A record of a format other than brackets is not a tree. Its message says why.
    Record,
}

impl FaultKind {
    /// Whether the fault concerns one tree alone. Skipping the others would bias a result.
    pub fn can_be_skipped(self) -> bool {
        !matches!(self, Self::Encoding | Self::OtherDialect | Self::Unspaced | Self::ManyChildless)
    }

    /// The message and the advice.
    pub(crate) fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Unclosed => (
                "this tree is never closed",
                "a `)` is missing, or the file was cut short (a tree may take up to 16 MiB)",
            ),
            Self::RunsOn => (
                "this tree is not closed before the next one opens",
                "a `)` is missing; or, if the tree really goes on, indent its lines (it may take up to 16 MiB)",
            ),
            Self::TooLarge => ("this tree is longer than the limit of 16 MiB", "most likely it lacks a `)`"),
            Self::SurplusClose => (
                "this `)` closes nothing",
                "the tree before it has a `)` too many or lacks a `(`; a bracket in a word is written -RRB-",
            ),
            Self::StrayText => (
                "text outside any tree",
                "a comment starts with # or ; and an id is followed by a tab; or the tree before closed too early",
            ),
            Self::ManyChildless => (
                "this node has no child, like too many in this file to be dropped as slips",
                "a leaf is a tag and its word, (N owls); if the words stand in brackets of their own, use --dialect bracketed-words",
            ),
            Self::TreeInHeader => ("this header holds a tree", "end the header with </HEADER> before the first tree"),
            Self::Record => ("this record is not a tree", ""),
            Self::UnclosedComment => ("this comment or header never ends", "add its closing mark"),
            Self::BracketInWord => ("a bracket inside a word", "write -LRB- for ( and -RRB- for )"),
            Self::Unspaced => ("these symbols cannot be told apart", "name their grammar with --grammar"),
            Self::Encoding => (
                "these bytes are not valid text",
                "name the file's encoding with --encoding, such as latin1, euc-kr, gb2312 or shift_jis",
            ),
            Self::OtherDialect => (
                "this tree is in another dialect than the start of the file",
                "keep each treebank in a file of its own, or choose one reading with --dialect",
            ),
        }
    }
}

/// A fault and its offset, before the file's name and the line are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flaw {
    pub kind: FaultKind,
    pub at: usize,
}

impl FaultKind {
    pub(crate) fn at(self, at: usize) -> Flaw {
        Flaw { kind: self, at }
    }
}

/// A malformed tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// Where, with the text around it.
    pub place: Located,
}

impl Fault {
    pub(crate) fn new(file: &str, text: &[u8], flaw: Flaw) -> Self {
        let (message, help) = flaw.kind.explain();
        Self { kind: flaw.kind, place: Located::new(file, text, flaw.at, message).with_help(help) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place.fmt(out)
    }
}

impl std::error::Error for Fault {}
