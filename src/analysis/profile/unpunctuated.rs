//! The means that the same trees have without their punctuation, which can reverse a finding.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::Selection;
use crate::analysis::sorter::{Gatherer, Sorter};
use crate::measure::{Items, Measure};
use crate::read::{Cleaning, Origin, Tally};
use crate::stats::{Additive, FIXED_UNIT};
use crate::tree::{Tree, TreeBuilder};

/// For each category and measure, the number of values and their sum in fixed point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Means(BTreeMap<String, BTreeMap<String, (u64, i128)>>);

impl Means {
    pub fn of(&self, category: &str, measure: &Measure) -> Option<f64> {
        let &(count, sum) = self.0.get(category)?.get(measure.name)?;
        (count > 0).then(|| sum as f64 / FIXED_UNIT / count as f64)
    }
}

impl Additive for Means {
    fn absorb(&mut self, other: Self) {
        self.0.absorb(other.0);
    }
}

/// What one thread gathers about one category.
pub(in crate::analysis) struct Sums(Vec<(&'static Measure, (u64, i128))>);

impl Sums {
    pub fn new(category: &str, selection: &Selection) -> Self {
        Self(selection.measures_of(category).into_iter().map(|measure| (measure, (0, 0))).collect())
    }
}

impl Gatherer for Sums {
    /// The tree's weight.
    type Mark = u32;

    fn gather(&mut self, items: &Items, weights: &[u32]) {
        let mut values = Vec::new();
        for (measure, (count, sum)) in &mut self.0 {
            items.values(measure, &mut values);
            for (value, &weight) in values.iter().zip(weights).filter(|(value, _)| !value.is_nan()) {
                *count += u64::from(weight);
                *sum += i128::from((value * FIXED_UNIT) as i64) * i128::from(weight);
            }
        }
    }

    fn merge(&mut self, other: Self) {
        for ((_, own), (_, more)) in self.0.iter_mut().zip(other.0) {
            own.absorb(more);
        }
    }
}

/// One thread's pass over trees from which it removes the punctuation.
pub(in crate::analysis) struct Unpunctuated<'a> {
    sorter: Sorter<'a, Sums>,
    cleaning: Cleaning,
    builders: [TreeBuilder; 2],
}

impl<'a> Unpunctuated<'a> {
    /// For trees that have been through this cleaning.
    pub fn new(selection: &'a Selection, new: &'a (dyn Fn(&str) -> Sums + Sync), done: Cleaning) -> Self {
        let cleaning = Cleaning { no_punct: true, collapse_unary: done.collapse_unary, ..Cleaning::default() };
        Self { sorter: Sorter::new(selection, new), cleaning, builders: Default::default() }
    }

    pub fn add(&mut self, tree: &Tree, origin: Origin, weight: u32) {
        let cleaned = self.cleaning.apply(tree, &origin.file.dialect, &mut self.builders, &mut Tally::default());
        if let Some(tree) = cleaned.tree() {
            self.sorter.add(tree, origin, weight);
        }
    }

    pub fn finish(self) -> Means {
        let named = |Sums(sums): Sums| {
            let with_values = sums.into_iter().filter(|(_, (count, _))| *count > 0);
            with_values.map(|(measure, sum)| (measure.name.to_owned(), sum)).collect()
        };
        Means(self.sorter.finish().map(|((_, category), sums)| (category, named(sums))).collect())
    }
}
