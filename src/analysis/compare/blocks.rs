//! Samples from trees that a caller has dealt into independent blocks.

use super::gather::{Gathered, TreeMark};
use super::{Layout, Sample};
use crate::analysis::categories::Key;
use crate::analysis::profile::ByCategory;
use crate::analysis::sorter::{self, Gatherer};
use crate::measure::Items;
use crate::read::{Cleaning, Reading};
use crate::stats::Place;

#[derive(Clone, Copy)]
pub struct Mark {
    pub block: u16,
    pub length: u32,
    pub weight: u32,
}

pub struct Sampled(Gathered);

impl Sampled {
    pub fn new(category: &str, layout: &Layout) -> Self {
        Self(Gathered::new(category, layout))
    }
}

impl Gatherer for Sampled {
    type Mark = Mark;

    fn gather(&mut self, items: &Items, marks: &[Mark]) {
        let mark = |&Mark { block, length, weight }: &Mark| TreeMark {
            place: Place::independent(block.into()),
            length,
            weight,
        };
        self.0.gather(items, &marks.iter().map(mark).collect::<Vec<_>>());
    }

    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}

impl Sample {
    pub(in crate::analysis) fn of_parts(
        name: String,
        parts: impl IntoIterator<Item = (Key, Sampled)>,
        reading: Reading,
        cleaning: Cleaning,
        layout: &Layout,
    ) -> Self {
        let parts = sorter::merge(parts.into_iter().map(|(key, sampled)| (key, sampled.0)));
        Self::of_categories(name, ByCategory(parts), reading, cleaning, layout)
    }
}
