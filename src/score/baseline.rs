//! Binary trees that need no parser.

use super::brackets::Bracket;
use crate::seed;

/// A label that no tree has.
const NO_LABEL: u32 = u32::MAX;

/// Binary trees that need no parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baseline {
    /// `(a (b (c d)))`
    Right,
    /// `(((a b) c) d)`
    Left,
    /// Each span is split at a uniformly chosen place.
    Random,
    /// A binary tree that has every span of gold.
    Best,
}

impl Baseline {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Random, Self::Best];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right-branching",
            Self::Left => "left-branching",
            Self::Random => "random-binary",
            Self::Best => "best-binary",
        }
    }

    /// Replaces `brackets` with its own, in opening order. The best tree's are counted, and never made.
    pub(super) fn brackets(self, words: i32, chance: u64, brackets: &mut Vec<Bracket>) {
        brackets.clear();
        match self {
            Self::Right => brackets.extend((0..words - 1).map(|start| Bracket::new(start, words, NO_LABEL))),
            Self::Left => brackets.extend((2..=words).rev().map(|end| Bracket::new(0, end, NO_LABEL))),
            Self::Random => split_at_random(words, chance, brackets),
            Self::Best => {}
        }
    }
}

/// A binary tree over n words has n - 1 brackets, so the place of each child's bracket is known at its parent.
fn split_at_random(words: i32, chance: u64, brackets: &mut Vec<Bracket>) {
    brackets.resize(words as usize - 1, Bracket::new(0, words, NO_LABEL));
    for place in 0..brackets.len() {
        let Bracket { start, end, .. } = brackets[place];
        let left_words = 1 + (seed::hash(chance, place as u64) % (end - start - 1) as u64) as i32;
        let split = start + left_words;
        if left_words > 1 {
            brackets[place + 1] = Bracket::new(start, split, NO_LABEL);
        }
        if end - split > 1 {
            brackets[place + left_words as usize] = Bracket::new(split, end, NO_LABEL);
        }
    }
}
