//! The parses with the most errors.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::eval::Pair;
use crate::score::Sums;
use crate::stats::Additive;
use crate::tree::Tree;

/// A sentence that was parsed badly.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BadParse {
    /// Its number among gold's trees, from 1.
    pub number: u64,
    /// Its file in gold.
    pub file: String,
    /// Its line there.
    pub line: u64,
    /// Its counts.
    pub sums: Sums,
    /// The gold tree, on the tokens that count.
    pub gold: Tree,
    /// The parse.
    pub test: Tree,
}

/// Parses by their errors, most first, and then by their number.
type Ranking = BTreeMap<(Reverse<u64>, u64), BadParse>;

/// Whether labels count is known only at the end, so the worst parses are kept both ways.
#[derive(Default)]
pub struct Worst {
    with_labels: Ranking,
    without_labels: Ranking,
}

impl Worst {
    /// Keeps a parse if it is among the `room` worst.
    pub fn offer(&mut self, room: usize, pair: &Pair, test: &Tree, sums: &Sums) {
        for (kept, with_labels) in [(&mut self.with_labels, true), (&mut self.without_labels, false)] {
            let (errors, number) = (sums.errors(with_labels), pair.origin.number + 1);
            let rank = (Reverse(errors), number);
            let beats_the_mildest = kept.last_key_value().is_some_and(|(mildest, _)| rank < *mildest);
            if errors == 0 || (kept.len() >= room && !beats_the_mildest) {
                continue;
            }
            let (file, line) = (pair.origin.file.name.clone(), pair.origin.line);
            kept.insert(
                rank,
                BadParse { number, file, line, sums: *sums, gold: pair.gold.clone(), test: test.clone() },
            );
            if kept.len() > room {
                kept.pop_last();
            }
        }
    }

    pub fn list(&self, with_labels: bool, count: usize) -> Vec<BadParse> {
        let kept = if with_labels { &self.with_labels } else { &self.without_labels };
        kept.values().take(count).cloned().collect()
    }
}

impl Additive for Worst {
    fn absorb(&mut self, other: Self) {
        self.with_labels.extend(other.with_labels);
        self.without_labels.extend(other.without_labels);
    }
}
