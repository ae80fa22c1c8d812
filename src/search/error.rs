//! What can stop a well-formed pattern, once it meets the trees.

use super::ways::MOST_STEPS;
use crate::read::ReadError;

/// A pattern cannot be matched against a tree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// It has a head relation, and the dialect has no heads.
    #[error("the pattern asks for heads, but the dialect {0} has no head rules; add a [heads] table to a dialect file")]
    NoHeads(String),
    /// It has a head relation, and the trees are of a kind that marks heads, but mark none.
    #[error("the pattern asks for heads, but these trees have no HD edges; add a [heads] table to a dialect file")]
    NoMarkedHeads,
    /// There are too many ways to try.
    #[error(
        "the pattern takes more than the limit of {} million steps on one tree; use fewer linked nodes, narrower \
         descriptions than __, or --max-leaves",
        MOST_STEPS / 1_000_000
    )]
    TooManySteps,
    /// A regular expression with look-around or back-references has too many ways to try.
    #[error("the regex /{0}/ backtracks past its limit on one label or word; write it more simply")]
    SlowRegex(String),
}

impl From<PatternError> for ReadError {
    fn from(error: PatternError) -> Self {
        Self::Refused(error.to_string())
    }
}
