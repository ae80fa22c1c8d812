//! Kinds of error, after Kummerfeld and others (2012): one misplaced phrase is one error, however many brackets it spoils.
//!
//! The brackets that gold and the parse share are set aside. The rest are explained greedily, each time by the repair
//! that puts the most of them right. Moving some words shifts one edge of every bracket that they enter or leave, so
//! the brackets of one misplaced phrase differ from gold's by the same words.

mod brackets;
mod movers;
mod repair;
mod span;

use std::ops::Range;

use self::brackets::Comparison;
use self::repair::Repairs;
use crate::Tree;
use crate::tree::NodeId;

/// Where the parse has put a phrase, seen from its place in gold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    /// Outside a phrase that should hold it.
    TooHigh,
    /// Inside a phrase that should not hold it.
    TooLow,
    /// Inside the neighbour of the phrase that should hold it.
    Sideways,
}

/// What is wrong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ErrorKind {
    /// A phrase hangs in the wrong place. `category` is its label in gold, or `word` for words that are no phrase.
    Attachment { category: String, direction: Direction },
    /// A conjunction joins the wrong things.
    Coordination,
    /// A bracket has the right words and the wrong label.
    Label,
    /// A bracket with one child is missing or extra, or an extra one is an only child.
    Unary,
    /// The parse lacks a bracket, and is flatter there.
    Missing,
    /// The parse has a bracket where gold is flatter.
    Extra,
    /// Brackets cross in a way that no one move explains.
    Other,
}

/// One error of a parse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub kind: ErrorKind,
    /// How many brackets it costs: gold's that the parse lacks, and the parse's that gold lacks.
    pub brackets: u32,
    /// The words that moved, or else those of the bracket.
    pub span: Range<usize>,
}

/// The errors of a parse that has gold's words and no gaps. Together they cost exactly the unmatched brackets.
///
/// `label` gives the label by which a phrase is matched, or `None` if the phrase is no bracket, as a wrapper is not.
/// For a parse without labels, let it give every phrase the same one.
pub(crate) fn classify<'a>(
    gold: &'a Tree,
    parse: &'a Tree,
    label: impl Fn(&'a Tree, NodeId) -> Option<&'a str>,
) -> Vec<Mistake> {
    let Comparison { shared, wrong } = Comparison::of(gold, parse, label);
    if wrong.is_empty() {
        return Vec::new();
    }
    let mut repairs = Repairs::new(gold, parse, &shared);
    for stretch in brackets::stretches(wrong) {
        repairs.explain(stretch);
    }
    repairs.into_mistakes()
}

#[cfg(test)]
mod tests;
