//! A gold sentence with what one run has for it.

use crate::read::Origin;
use crate::score::attachment::Arcs;
use crate::score::overlay::Overlay;
use crate::tree::Tree;

/// How a parse lies on gold's words.
pub(crate) enum Fit {
    /// It has the same tokens, or there is no parse.
    SameTokens,
    /// It has other tokens or sentence breaks.
    Overlaid(Overlay),
    /// Both sides are dependencies.
    Arcs(Arcs),
}

/// Why a sentence has no parse that can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// Its answer holds no well-formed tree.
    Invalid,
    /// Its parse has other words.
    Mismatched,
    /// The output has ended.
    Missing,
}

/// What had to be done to pair one sentence.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub failure: Option<Failure>,
    pub is_repaired: bool,
    /// Whether it was paired through dropped, added or changed words.
    pub has_changed_words: bool,
    /// Whether the test side breaks its sentences elsewhere.
    pub has_other_breaks: bool,
    /// How many of gold's words the test side cuts otherwise.
    pub retokenised: usize,
    /// The symbols that were dropped from gold since the parse lacks them, by their places among the tokens that count.
    pub dropped: Vec<usize>,
}

/// A gold tree and what one run has for it, both cut to the tokens that count.
pub(crate) struct Pair<'a> {
    /// The run's place in [`super::Pairing::runs`].
    pub run: usize,
    /// Where the gold tree is.
    pub origin: Origin<'a>,
    pub gold: &'a Tree,
    /// The parse, unless it failed. Where the sentence breaks differ, the first that starts in this sentence, if any.
    pub test: Option<&'a Tree>,
    /// The other parses that start in this sentence.
    pub further: &'a [Tree],
    pub fit: &'a Fit,
    pub remarks: &'a Remarks,
}

impl Pair<'_> {
    /// Whether the parse is of just this sentence, and has a word for each of gold's.
    pub fn has_golds_sentence_and_words(&self) -> bool {
        match self.fit {
            Fit::SameTokens => true,
            Fit::Overlaid(_) => false,
            Fit::Arcs(arcs) => !self.remarks.has_other_breaks && arcs.have_same_words(),
        }
    }

    /// Whether the brackets of `gold` and `test` can be compared by their places.
    pub fn has_same_tokens(&self) -> bool {
        match self.fit {
            Fit::SameTokens => true,
            Fit::Overlaid(_) => false,
            Fit::Arcs(_) => self.test.is_none_or(|test| test.words().eq(self.gold.words())),
        }
    }
}
