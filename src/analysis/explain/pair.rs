//! Two analyses of the same sentences, such as parses and their gold trees.
//!
//! What makes a text unusual is in both, and cancels in their difference, but only if both are cut into the same units.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;

use crate::read::{self, Document, Origin, ReadError, Tally, TreeSource};
use crate::score::spelling::outline;
use crate::stats::Additive;
use crate::tree::Tree;

/// Of each stretch in which the number of entries doubles, the words of this many are kept.
const SAMPLED: u64 = 128;

/// Sampled trees are judged so many at a time. Most of each lot must agree, and not all, since a parser may change a word.
const LOT: usize = 16;

/// A parser may fail on some sentences, but this share of the trees must be there.
const LEAST_PARSED: f64 = 0.9;

/// Enough of a treebank to tell whether another has its sentences.
#[derive(Default)]
pub struct Wording {
    /// A hash of the letters of each sampled tree, by its number.
    hashes: BTreeMap<u64, u64>,
}

impl Wording {
    #[inline]
    pub fn add(&mut self, tree: &Tree, origin: Origin) {
        let step = 1 << (origin.number / SAMPLED).max(1).ilog2();
        if origin.number.is_multiple_of(step) {
            let mut letters: String = tree.words().map(outline).collect();
            letters.retain(char::is_alphanumeric);
            self.hashes.insert(origin.number, FixedState::default().hash_one(letters));
        }
    }

    /// Whether the other has the same sentences in the same places, from first to last.
    pub fn is_that_of(&self, other: &Self) -> bool {
        let agrees = |(number, hash)| Some(other.hashes.get(number)? == hash);
        let verdicts: Vec<bool> = self.hashes.iter().filter_map(agrees).collect();
        let mostly_agrees = |lot: &[bool]| 2 * lot.iter().filter(|&&agrees| agrees).count() > lot.len();
        !verdicts.is_empty() && verdicts.chunks(LOT).all(mostly_agrees)
    }
}

/// Whether two treebanks have as many entries, and a tree in nearly all. One lost entry puts all later ones out of step.
pub fn have_the_same_size(one: &Tally, other: &Tally) -> bool {
    let entries = |tally: &Tally| tally.trees + tally.failed + tally.empty + tally.filtered + tally.malformed;
    let (fewer, more) = (one.trees.min(other.trees), one.trees.max(other.trees));
    entries(one) == entries(other) && fewer as f64 >= LEAST_PARSED * more as f64
}

impl Additive for Wording {
    fn absorb(&mut self, other: Self) {
        self.hashes.extend(other.hashes);
    }
}

/// The documents of one treebank by their first entries, to be lent to another. By default there are none.
#[derive(Default)]
pub struct Documents(BTreeMap<u64, Arc<Document>>);

impl Documents {
    pub fn of(source: &dyn TreeSource) -> Result<Self, ReadError> {
        let (found, _) = read::fold(source, BTreeMap::new, |found, _, origin| {
            found.entry(origin.document.first_entry).or_insert_with(|| origin.document.clone());
        })?;
        Ok(Self(found.into_iter().flatten().collect()))
    }

    /// An origin with the document that its number has here.
    #[inline]
    pub fn lend_to<'a>(&'a self, origin: Origin<'a>) -> Origin<'a> {
        let lent = self.0.range(..=origin.number).next_back();
        Origin { document: lent.map_or(origin.document, |(_, document)| document), ..origin }
    }
}
