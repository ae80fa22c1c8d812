//! Runs of words, and how they lie to each other.

use crate::Tree;
use crate::tree::NodeId;

/// The words from `start` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn of(tree: &Tree, node: NodeId) -> Self {
        let words = tree.span(node);
        Self { start: words.start, end: words.end }
    }

    pub fn width(self) -> usize {
        self.end - self.start
    }

    pub fn holds(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn crosses(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end && !self.holds(other) && !other.holds(self)
    }

    /// The words that only one of two spans has, if the two share exactly one edge.
    pub fn difference(self, other: Self) -> Option<Self> {
        let between = |one: usize, other: usize| Self { start: one.min(other), end: one.max(other) };
        match (self.start == other.start, self.end == other.end) {
            (true, false) => Some(between(self.end, other.end)),
            (false, true) => Some(between(self.start, other.start)),
            _ => None,
        }
    }

    /// This span once `words` have moved into it or out of it, if they lie at one of its edges.
    pub fn after_moving(self, words: Self) -> Self {
        if self.end == words.start {
            Self { end: words.end, ..self }
        } else if self.start == words.end {
            Self { start: words.start, ..self }
        } else if self.end == words.end && self.start < words.start {
            Self { end: words.start, ..self }
        } else if self.start == words.start && self.end > words.end {
            Self { start: words.end, ..self }
        } else {
            self
        }
    }
}
