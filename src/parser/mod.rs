//! Two connectionist parsers: Harada's RAAM and SRN ([`srn`]), and a controller over a stack of codes ([`stack`]).
//!
//! A [`Model`] is either of them. [`trials`] measures how often they learn a grammar, and how far they generalise.

pub(crate) mod input;
mod mark;
mod raw;
pub mod srn;
pub mod stack;
pub(crate) mod stream;
mod text;
pub(crate) mod trace;
pub mod trials;

pub(crate) use input::Content;
pub(crate) use input::Sentences;
pub(crate) use mark::Mark;

use self::srn::{Failure, SrnParser};
use self::stack::StackParser;
use self::trace::Trace;
use crate::Tree;
use crate::saved::{self, SavedError};
use crate::text::grouped;

/// Why a parser cannot be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// Each tree is a single word.
    #[error("the trees have no phrase to learn")]
    NoPhrases,
    /// The trees pass one of the limits of the RAAM and SRN.
    #[error(
        "the RAAM and SRN suit only small samples: these trees have {} {what}, and the limit is {}; the stack parser has room for them",
        grouped(*found as u64),
        grouped(*most as u64)
    )]
    TooLargeForSrn {
        /// What there is too much of.
        what: &'static str,
        /// How much.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// No tree is small enough to train on.
    #[error("every tree has more than {0} nodes, which is too large to train on")]
    OnlyHugeTrees(usize),
    /// A tree has a phrase whose words are not next to each other.
    #[error("the parsers cannot learn trees with gaps, in which a phrase's words are not next to each other")]
    Gaps,
    /// There are too many labels or tags.
    #[error("the trees need more than {0} tags or actions; are they read in the right dialect?")]
    TooManyLabels(usize),
    /// The options contradict each other or the trees.
    #[error("{0}")]
    Design(String),
    /// The weights grew without bound.
    #[error("training diverged; try another seed")]
    Diverged,
}

/// A trained parser of either kind.
#[derive(Clone)]
pub enum Model {
    /// A RAAM and SRN.
    Srn(Box<SrnParser>),
    /// A stack parser.
    Stack(Box<StackParser>),
}

impl Model {
    /// The model in a saved file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SavedError> {
        let expected = "parser";
        match saved::kind_named_in(bytes) {
            Some(kind) if kind == srn::KIND.name => Ok(Self::Srn(Box::new(SrnParser::from_bytes(bytes)?))),
            Some(kind) if kind == stack::KIND.name => Ok(Self::Stack(Box::new(StackParser::from_bytes(bytes)?))),
            Some(kind) => Err(SavedError::WrongKind { found: kind.to_owned(), expected }),
            None => Err(SavedError::Foreign { expected }),
        }
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Srn(parser) => parser.to_bytes(),
            Self::Stack(parser) => parser.to_bytes(),
        }
    }

    /// Parses one sentence that has words, and notes what happens on the way.
    pub(crate) fn trace(&self, words: &[&str]) -> Result<Trace, Failure> {
        if let Some(&word) = words.iter().find(|word| self.is_unknown(word)) {
            return Err(Failure::UnknownWord(word.to_owned()));
        }
        match self {
            Self::Srn(parser) => parser.trace(words),
            Self::Stack(parser) => Ok(parser.trace(words)),
        }
    }

    /// The tree of each sentence, or why it has none. Brackets in words must be written -LRB- and -RRB-.
    pub fn parse(&self, sentences: &[Vec<&str>]) -> Vec<Result<Tree, Failure>> {
        match self {
            Self::Srn(parser) => sentences.iter().map(|words| parser.parse(words)).collect(),
            Self::Stack(parser) => {
                parser.parse(sentences).into_iter().map(|tree| tree.ok_or(Failure::Undecodable)).collect()
            }
        }
    }

    /// Whether a word means nothing to the model.
    pub(crate) fn is_unknown(&self, word: &str) -> bool {
        match self {
            Self::Srn(parser) => parser.is_unknown(word),
            Self::Stack(parser) => parser.is_unknown(word),
        }
    }

    /// The symbols of its grammar, for reading the sequence notation without spaces.
    pub(crate) fn symbols(&self) -> Vec<String> {
        let symbols: crate::net::Vocabulary = match self {
            Self::Srn(parser) => parser.symbols().collect(),
            Self::Stack(parser) => parser.symbols().collect(),
        };
        symbols.into()
    }

    /// The words that it knows.
    fn vocabulary(&self) -> Vec<&str> {
        match self {
            Self::Srn(parser) => parser.symbols().collect(),
            Self::Stack(parser) => parser.vocabulary().collect(),
        }
    }

    /// Its networks, in words.
    pub fn name(&self) -> String {
        match self {
            Self::Srn(parser) => parser.name(),
            Self::Stack(parser) => parser.name(),
        }
    }
}
