//! The errors of one run, by their kind.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::analysis::eval::Pair;
use crate::score::errors::{Direction, ErrorKind, Mistake};
use crate::stats::Additive;
use crate::tree::Tree;

/// The kinds that are listed even when there is no such error.
pub const FIXED_KINDS: [&str; 6] = ["coordination", "label", "unary", "missing", "extra", "other"];

/// How many words an example shows on each side of its phrase, and at each end of a long phrase.
const CONTEXT: usize = 3;

/// Sentences of about this length make the best examples.
const IDEAL_LENGTH: usize = 8;

/// The words around one error. The least is the best example.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Example {
    awkwardness: usize,
    pub number: u64,
    pub words: String,
}

/// The errors of one kind in one unit.
#[derive(Clone, Default)]
pub struct UnitErrors {
    pub count: u64,
    pub brackets: u64,
    pub too_high: u64,
    pub too_low: u64,
}

impl Additive for UnitErrors {
    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.brackets += other.brackets;
        self.too_high += other.too_high;
        self.too_low += other.too_low;
    }
}

/// One run's errors of one kind.
#[derive(Default)]
pub struct KindSums {
    pub by_unit: Vec<UnitErrors>,
    pub example: Option<Example>,
}

impl Additive for KindSums {
    fn absorb(&mut self, other: Self) {
        self.by_unit.absorb(other.by_unit);
        self.example = self.example.take().into_iter().chain(other.example).min();
    }
}

/// Adds the errors of a parse that has gold's tokens.
pub fn add_mistakes(kinds: &mut BTreeMap<String, KindSums>, pair: &Pair, mistakes: Vec<Mistake>, unit: usize) {
    let (awkwardness, number) = (pair.gold.leaf_count().abs_diff(IDEAL_LENGTH), pair.origin.number + 1);
    for mistake in mistakes {
        let sums = kinds.entry(name(&mistake.kind)).or_default();
        sums.by_unit.resize(sums.by_unit.len().max(unit + 1), UnitErrors::default());
        let errors = &mut sums.by_unit[unit];
        errors.count += 1;
        errors.brackets += u64::from(mistake.brackets);
        if let ErrorKind::Attachment { direction, .. } = mistake.kind {
            errors.too_high += u64::from(direction == Direction::TooHigh);
            errors.too_low += u64::from(direction == Direction::TooLow);
        }
        if sums.example.as_ref().is_none_or(|best| (awkwardness, number) < (best.awkwardness, best.number)) {
            sums.example = Some(Example { awkwardness, number, words: excerpt(pair.gold, mistake.span) });
        }
    }
}

fn name(kind: &ErrorKind) -> String {
    let name = match kind {
        ErrorKind::Attachment { category, .. } => return format!("attachment={category}"),
        ErrorKind::Coordination => "coordination",
        ErrorKind::Label => "label",
        ErrorKind::Unary => "unary",
        ErrorKind::Missing => "missing",
        ErrorKind::Extra => "extra",
        ErrorKind::Other => "other",
    };
    name.to_owned()
}

/// Some words in brackets, with a few on each side.
fn excerpt(tree: &Tree, span: Range<usize>) -> String {
    let words: Vec<&str> = tree.words().collect();
    let mut phrase = words[span.clone()].to_vec();
    if phrase.len() > 2 * CONTEXT {
        phrase.splice(CONTEXT - 1..phrase.len() - (CONTEXT - 1), ["..."]);
    }
    let before = words[span.start.saturating_sub(CONTEXT)..span.start].join(" ");
    let after = words[span.end..words.len().min(span.end + CONTEXT)].join(" ");
    format!("{before} [{}] {after}", phrase.join(" ")).trim().to_owned()
}
