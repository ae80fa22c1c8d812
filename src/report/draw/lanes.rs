//! Keeps lines that run over the same words apart.

use std::ops::Range;

/// The stretches that are taken in each lane.
#[derive(Default)]
pub struct Lanes(Vec<Vec<Range<usize>>>);

impl Lanes {
    /// Takes a stretch in the first lane from `least` on in which it is free, and returns that lane.
    pub fn take(&mut self, stretch: Range<usize>, least: usize) -> usize {
        let overlaps = |taken: &Range<usize>| taken.start < stretch.end && stretch.start < taken.end;
        let mut lane = least;
        while self.0.get(lane).is_some_and(|taken| taken.iter().any(overlaps)) {
            lane += 1;
        }
        self.0.resize(self.0.len().max(lane + 1), Vec::new());
        self.0[lane].push(stretch);
        lane
    }
}
