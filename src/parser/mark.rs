//! How well a network did on one sentence.

/// The thesis counts a sentence as right only if the tree at every step on the way is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    /// Its steps: the words for a parser, and the phrases for a RAAM.
    pub steps: usize,
    /// Those with the right tree.
    pub steps_right: usize,
    /// Whether the last tree is right, whatever came before.
    pub is_exact: bool,
}

impl Mark {
    pub(super) fn of(steps: impl Iterator<Item = bool>) -> Self {
        steps.fold(Self { is_exact: true, ..Self::default() }, |mark, is_right| Self {
            steps: mark.steps + 1,
            steps_right: mark.steps_right + usize::from(is_right),
            is_exact: is_right,
        })
    }

    /// Whether every step is right.
    pub fn is_flawless(self) -> bool {
        self.steps_right == self.steps
    }

    /// What is right in all these sentences.
    pub fn total(marks: &[Self]) -> Total {
        Total {
            sentences: marks.iter().filter(|mark| mark.is_flawless()).count(),
            steps: marks.iter().map(|mark| mark.steps_right).sum(),
        }
    }
}

/// What is right in some sentences. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total {
    /// The flawless sentences.
    pub sentences: usize,
    /// The right steps.
    pub steps: usize,
}
