//! Why gold and parser output cannot be paired.

use crate::read::{Origin, ReadError};
use crate::score::ruler::Token;

/// How many words on each side of a difference are shown.
const CONTEXT: usize = 6;

/// Why gold and parser output cannot be paired.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PairError {
    /// One of them cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A pair is not over the same words.
    #[error(
        "pair {number} is not over the same words, so the files are out of step or a word was changed\n  \
         gold, {}: {}\n  test, {}: {}\n{advice}",
        places[0], excerpts[0], places[1], excerpts[1]
    )]
    Mismatch {
        /// The number of the gold tree, from 1.
        number: u64,
        /// The file and line of each side.
        places: [String; 2],
        /// The words of each side around the first difference.
        excerpts: [String; 2],
        /// The flags that would go on.
        advice: &'static str,
    },
    /// One side has more trees.
    #[error(
        "pair {number} has no {lacking} tree: gold has {gold} trees and {system} has {test}\n--skip-mismatched goes on regardless"
    )]
    Unpaired {
        /// The first pair that lacks a side, from 1.
        number: u64,
        /// `gold` or `test`.
        lacking: &'static str,
        /// The system's name.
        system: String,
        /// The number of gold trees.
        gold: u64,
        /// The number of the system's.
        test: u64,
    },
}

/// Where one side parts from the other: at a token of a sentence, or at its end.
pub(super) struct Spot<'a> {
    pub origin: Origin<'a>,
    pub tokens: &'a [Token<'a>],
    pub at: usize,
}

impl Spot<'_> {
    fn excerpt(&self) -> String {
        let word = |token: &Token| token.text.to_owned();
        let (before, rest) = self.tokens.split_at(self.at);
        let mut words: Vec<String> = before[self.at.saturating_sub(CONTEXT)..].iter().map(word).collect();
        words.push(format!("[[{}]]", rest.first().map_or("(end)", |token| token.text)));
        words.extend(rest.iter().take(CONTEXT).skip(1).map(word));
        words.join(" ")
    }
}

impl PairError {
    pub(super) fn mismatch(gold: &Spot, test: &Spot, was_aligning: bool) -> Self {
        let advice = if was_aligning {
            "they share too few words for --align; --skip-mismatched counts such pairs as failed parses"
        } else {
            "--align pairs through dropped, added and changed words; --skip-mismatched counts such pairs as failed parses"
        };
        Self::Mismatch {
            number: gold.origin.number + 1,
            places: [gold.origin.to_string(), test.origin.to_string()],
            excerpts: [gold.excerpt(), test.excerpt()],
            advice,
        }
    }
}
