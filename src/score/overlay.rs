//! Carries the brackets of parses with other tokens or sentences over to gold's words.

use super::ruler::Stretch;
use super::spans::{self, WordSet};
use crate::tree::Tree;

/// A tree on the tokens that count, with the stretch of each in the order of the sentence.
pub struct Laid {
    pub tree: Tree,
    pub stretches: Vec<Stretch>,
}

/// A test bracket, by gold's words. One that lies inside a word ends where it starts.
#[derive(Debug)]
pub struct OverlaidBracket {
    pub start: i32,
    pub end: i32,
    pub label: String,
}

/// What the test side has on one gold sentence. A bracket belongs to the sentence in which it starts.
#[derive(Debug, Default)]
pub struct Overlay {
    pub brackets: Vec<OverlaidBracket>,
    pub right_tags: u64,
}

/// The sentence in which a place on the ruler lies.
pub fn sentence_at(golds: &[Laid], place: i32) -> usize {
    golds.partition_point(|gold| gold.stretches[0].start <= place).saturating_sub(1)
}

impl Laid {
    /// The word in which a place lies, or the one before it.
    fn word_at(&self, place: i32) -> usize {
        self.stretches.partition_point(|word| word.start <= place).saturating_sub(1)
    }

    /// The words that make up just this stretch, if any do.
    fn words_of(&self, stretch: &Stretch) -> Option<(i32, i32)> {
        let (first, last) = (self.word_at(stretch.start), self.word_at(stretch.end - 1));
        let fits = self.stretches[first].start == stretch.start && self.stretches[last].end == stretch.end;
        fits.then_some((first as i32, last as i32 + 1))
    }

    /// The fingerprint of a stretch by gold's words. Ends inside a word cancel out between neighbouring stretches.
    fn fingerprint(&self, stretch: &Stretch) -> u64 {
        let (first, last) = (self.word_at(stretch.start), self.word_at(stretch.end - 1));
        let start = if self.stretches[first].start == stretch.start { first as i32 } else { -1 - stretch.start };
        let end = if self.stretches[last].end == stretch.end { last as i32 + 1 } else { -1 - stretch.end };
        spans::fingerprint(start..end)
    }

    /// The start and end of the bracket on a parse's set of words, which reaches over this stretch.
    fn bracket_on(&self, set: WordSet, reach: &Stretch) -> (i32, i32) {
        let first = self.word_at(reach.start);
        let start = first as i32;
        if set.has_gap {
            (start, spans::gapped_end(set.fingerprint))
        } else if let Some(words) = self.words_of(reach) {
            words
        } else if reach.end <= self.stretches[first].end {
            (start, start)
        } else {
            (start, spans::stray_end(spans::fingerprint(reach.clone())))
        }
    }
}

/// What some parses have on each of the gold sentences with the same text. There must be one.
pub fn overlay(golds: &[Laid], parses: &[Laid]) -> Vec<Overlay> {
    let mut overlays: Vec<Overlay> = golds.iter().map(|_| Overlay::default()).collect();
    let gold_leaves: Vec<Vec<_>> = golds.iter().map(|gold| gold.tree.leaves_in_order().collect()).collect();
    let mut phrases = Vec::new();
    for Laid { tree, stretches } in parses {
        for (leaf, stretch) in tree.leaves_in_order().zip(stretches) {
            let sentence = sentence_at(golds, stretch.start);
            let (gold, word) = (&golds[sentence], golds[sentence].word_at(stretch.start));
            if gold.stretches[word] == *stretch {
                overlays[sentence].right_tags +=
                    u64::from(gold.tree.label(gold_leaves[sentence][word]) == tree.label(leaf));
            }
        }
        let fingerprint_at =
            |place: usize| golds[sentence_at(golds, stretches[place].start)].fingerprint(&stretches[place]);
        let sets = spans::word_sets(tree, fingerprint_at);
        spans::list_brackets(tree, &mut phrases);
        for &phrase in &phrases {
            let set = sets[phrase.index()];
            let reach = stretches[set.first].start..stretches[set.last].end;
            let sentence = sentence_at(golds, reach.start);
            let (start, end) = golds[sentence].bracket_on(set, &reach);
            overlays[sentence].brackets.push(OverlaidBracket { start, end, label: tree.base_label(phrase).to_owned() });
        }
    }
    overlays
}
