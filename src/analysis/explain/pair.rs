//! Two analyses of the same sentences, such as parses and their gold trees.
//!
//! What makes a text unusual is in both, and cancels in their difference, but only if both are cut into the same units.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;

use crate::read::{self, Document, Origin, ReadError, TreeSource};
use crate::stats::Additive;
use crate::tree::Tree;

/// Of each stretch in which the number of entries doubles, the words of this many are kept.
const SAMPLED: u64 = 32;

/// A parser may fail on some sentences, but this share of the trees must be there.
const LEAST_PARSED: f64 = 0.9;

/// Enough of a treebank to tell whether another has its sentences.
#[derive(Default)]
pub struct Wording {
    trees: u64,
    /// A hash of the words of each sampled tree, by its number.
    hashes: BTreeMap<u64, u64>,
}

impl Wording {
    #[inline]
    pub fn add(&mut self, tree: &Tree, origin: Origin) {
        self.trees += 1;
        let step = 1 << (origin.number / SAMPLED).max(1).ilog2();
        if origin.number.is_multiple_of(step) {
            self.hashes.insert(origin.number, FixedState::default().hash_one(Vec::from_iter(tree.words())));
        }
    }

    /// The second half tells, since one lost tree puts all later ones out of step. Most of it must agree, and not all,
    /// since a parser may spell brackets or quotes in its own way.
    pub fn is_that_of(&self, other: &Self) -> bool {
        let late = self.hashes.iter().rev().take(SAMPLED as usize);
        let alike = late.clone().filter(|(number, hash)| other.hashes.get(number) == Some(hash)).count();
        let (fewer, more) = (self.trees.min(other.trees), self.trees.max(other.trees));
        2 * alike > late.len() && fewer as f64 >= LEAST_PARSED * more as f64
    }
}

impl Additive for Wording {
    fn absorb(&mut self, other: Self) {
        self.trees += other.trees;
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
