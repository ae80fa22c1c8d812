//! The words of a phrase as the start and end of a [`Bracket`], even where they are not one stretch of gold's words.
//!
//! A set of words with a gap keeps its start, and for its end has a number from [`GAPPED`] on that stands for the
//! set. Sorting and matching then need no special case. Two sets with one start get the same number once in 2^29.

use std::ops::Range;

use super::brackets::Bracket;
use crate::seed;
use crate::tree::{NodeId, Tree, is_wrapper_label};

const SETS: u64 = 1 << 29;

/// Ends from here on stand for sets of words with a gap.
const GAPPED: i32 = SETS as i32;

/// Ends from here on stand for stretches that gold cannot have, since they begin or end inside one of its words or
/// beyond its sentence.
const STRAY: i32 = 2 * GAPPED;

pub fn has_gap(bracket: &Bracket) -> bool {
    (GAPPED..STRAY).contains(&bracket.end)
}

/// Whether an end is a place in the sentence, and not the number of a set.
pub fn is_place(end: i32) -> bool {
    end < GAPPED
}

/// Whether a bracket has two or more words, and not all of its sentence's.
#[inline]
pub fn is_inner(bracket: &Bracket, words: usize) -> bool {
    (2..words as i32).contains(&(bracket.end - bracket.start)) | !is_place(bracket.end)
}

/// A number for a stretch, such that those of neighbouring stretches add up to that of the whole.
pub fn fingerprint(stretch: Range<i32>) -> u64 {
    seed::hash(0, stretch.end as u64).wrapping_sub(seed::hash(0, stretch.start as u64))
}

pub fn gapped_end(fingerprint: u64) -> i32 {
    GAPPED + (fingerprint % SETS) as i32
}

pub fn stray_end(fingerprint: u64) -> i32 {
    STRAY + (fingerprint % SETS) as i32
}

/// Replaces `phrases` with those that are brackets, in preorder. A wrapper is never one.
#[inline]
pub fn list_brackets(tree: &Tree, phrases: &mut Vec<NodeId>) {
    tree.list_phrases(phrases);
    if !phrases.is_empty() && root_only_wraps(tree) {
        phrases.remove(0);
    }
}

/// In a tree with no label or tag at all, the outermost bracket is the sentence's own.
pub fn root_only_wraps(tree: &Tree) -> bool {
    match tree.label(tree.root()) {
        "" => tree.root_is_wrapper() && tree.nodes().any(|node| !tree.label(node).is_empty()),
        label => is_wrapper_label(label.as_bytes()),
    }
}

/// The words under a node.
#[derive(Clone, Copy)]
pub struct WordSet {
    /// The places of the first and the last.
    pub first: usize,
    pub last: usize,
    pub has_gap: bool,
    /// The sum of the words' fingerprints.
    pub fingerprint: u64,
}

/// The words under each node, by its index, given the fingerprint of the word at each place.
pub fn word_sets(tree: &Tree, fingerprint_at: impl Fn(usize) -> u64) -> Vec<WordSet> {
    let mut sets = vec![WordSet { first: usize::MAX, last: 0, has_gap: false, fingerprint: 0 }; tree.node_bound()];
    for node in tree.nodes().rev() {
        let mut set = sets[node.index()];
        if tree.is_leaf(node) {
            let place = tree.place(node);
            set = WordSet { first: place, last: place, has_gap: false, fingerprint: fingerprint_at(place) };
        }
        set.has_gap = set.last + 1 - set.first > tree.span(node).len();
        sets[node.index()] = set;
        if let Some(parent) = tree.parent(node) {
            let above = &mut sets[parent.index()];
            above.first = above.first.min(set.first);
            above.last = above.last.max(set.last);
            above.fingerprint = above.fingerprint.wrapping_add(set.fingerprint);
        }
    }
    sets
}
