//! The share of right answers, and its interval.

use super::{Attachment, Guess};
use crate::stats::NORMAL_975;

/// How many answers were right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    /// The right ones.
    pub right: usize,
    /// All of them.
    pub total: usize,
}

impl Accuracy {
    /// Counts guesses against their labels.
    pub(crate) fn of(answers: impl IntoIterator<Item = (Guess, Attachment)>) -> Self {
        answers.into_iter().fold(Self::default(), |Self { right, total }, (guess, label)| Self {
            right: right + usize::from(guess.attachment() == label),
            total: total + 1,
        })
    }

    /// The percentage; NaN if there were no answers.
    pub fn percent(self) -> f64 {
        100.0 * self.right as f64 / self.total as f64
    }

    /// Wilson's 95% interval, in percent. It takes the items to be independent.
    pub fn interval(self) -> (f64, f64) {
        let (right, total, z) = (self.right as f64, self.total as f64, NORMAL_975);
        let (middle, reach) = (right + z * z / 2.0, z * (right * (total - right) / total + z * z / 4.0).sqrt());
        let percent = |count: f64| (100.0 * count / (total + z * z)).clamp(0.0, 100.0);
        (percent(middle - reach).min(self.percent()), percent(middle + reach).max(self.percent()))
    }
}
