//! The distributions of one category, and their sums by unit.

use std::ops::Range;

use crate::analysis::Selection;
use crate::analysis::sorter::Gatherer;
use crate::measure::{Items, MEASURES, Measure};
use crate::stats::{Additive, ByUnit, Distribution, Jackknife, Place, Summary, Total};

/// The distributions of one category.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CategoryProfile {
    /// Its name.
    pub name: String,
    pub(in crate::analysis) rank: u32,
    /// The number of its trees, phrases or words.
    pub count: u64,
    /// The distribution of each measure that has values.
    pub distributions: Vec<(&'static Measure, Distribution)>,
    /// Each measure's total, by its [`slot`]. Empty if the units are not known, as in a profile of format 1.
    pub(super) totals: ByUnit<Vec<Total>>,
}

/// Where a measure stands in lists that have a place for each.
pub(in crate::analysis) fn slot(measure: &Measure) -> usize {
    MEASURES.iter().position(|known| std::ptr::eq(known, measure)).expect("there are no other measures")
}

/// What is known of the tree that an item is from.
pub(in crate::analysis) trait Weighted: Copy {
    fn place(self) -> Place;
    fn weight(self) -> u32;
}

impl Weighted for Place {
    fn place(self) -> Place {
        self
    }

    fn weight(self) -> u32 {
        1
    }
}

/// The runs of items that add to one sum, each with the place of its first.
pub(in crate::analysis) type Runs = Vec<(Place, Range<usize>)>;

/// Cuts runs where the weight changes, and gives each part with the number of its run.
fn of_equal_weight(marks: &[impl Weighted], runs: &Runs) -> Vec<(usize, Range<usize>)> {
    let mut parts = Vec::new();
    for (number, (_, run)) in runs.iter().enumerate() {
        let mut start = run.start;
        for part in marks[run.clone()].chunk_by(|one, next| one.weight() == next.weight()) {
            parts.push((number, start..start + part.len()));
            start += part.len();
        }
    }
    parts
}

impl CategoryProfile {
    pub(in crate::analysis) fn new(name: &str, selection: &Selection) -> Self {
        let empty = |measure: &'static Measure| (measure, Distribution::new(measure.scale));
        let distributions = selection.measures_of(name).into_iter().map(empty).collect();
        Self { name: name.to_owned(), rank: 0, count: 0, distributions, totals: ByUnit::default() }
    }

    /// One measure's distribution, if it has values.
    pub fn distribution(&self, wanted: &Measure) -> Option<&Distribution> {
        self.distributions.iter().find(|(measure, _)| *measure == wanted).map(|(_, distribution)| distribution)
    }

    /// One measure's statistics, if it has values.
    pub fn summary(&self, measure: &Measure) -> Option<Summary> {
        let summary = self.distribution(measure)?.summary()?;
        let mut with_interval = summary;
        with_interval.interval = self.error_of(measure, summary.mean).estimate().within(measure.scale.range()).interval;
        Some(with_interval)
    }

    /// Every measure's statistics.
    pub fn summaries(&self) -> impl Iterator<Item = (&'static Measure, Summary)> {
        self.distributions.iter().filter_map(|&(measure, _)| Some((measure, self.summary(measure)?)))
    }

    /// A measure's mean with its sampling error.
    pub(crate) fn error_of(&self, measure: &Measure, mean: f64) -> Jackknife {
        let slot = slot(measure);
        let totals = self.totals.map(|totals| totals.get(slot).copied().unwrap_or_default());
        let units = self.totals.units();
        let by_unit = units.sums(totals);
        let error = Jackknife::ratio(by_unit.iter().map(|total| (total.sum(measure.scale), total.count as f64)));
        error.map_or(Jackknife::bare(mean), |error| error.allowing_for(units.neighbours()).around(mean))
    }

    /// Cuts some items into runs that each belong to one unit.
    pub(in crate::analysis) fn runs(&mut self, marks: &[impl Weighted]) -> Runs {
        let (mut runs, mut start) = (Vec::new(), 0);
        while let Some(first) = marks.get(start) {
            self.totals.at(first.place());
            let end = start + self.totals.run_length(marks[start..].iter().map(|mark| mark.place()));
            runs.push((first.place(), start..end));
            start = end;
        }
        runs
    }

    /// Takes in some items. `also` is shown each measure's values, after that measure's place in the category.
    #[inline]
    pub(in crate::analysis) fn take(
        &mut self,
        items: &Items,
        marks: &[impl Weighted],
        runs: &Runs,
        mut also: impl FnMut(usize, &[f64]),
    ) {
        self.count += marks.len() as u64;
        let slots: Vec<usize> = self.distributions.iter().map(|(measure, _)| slot(measure)).collect();
        let mut found = vec![Total::default(); runs.len() * slots.len()];
        let (mut values, mut defined) = (Vec::new(), Vec::new());
        let parts = of_equal_weight(marks, runs);
        for (index, (measure, distribution)) in self.distributions.iter_mut().enumerate() {
            items.values(measure, &mut values);
            for (run, part) in &parts {
                let mut values = &values[part.clone()];
                if measure.may_be_undefined() {
                    defined.clear();
                    defined.extend(values.iter().filter(|value| !value.is_nan()));
                    values = &defined;
                }
                found[run * slots.len() + index].absorb(distribution.add(values, marks[part.start].weight()));
            }
            also(index, &values);
        }
        let Some(last_slot) = slots.iter().max() else { return };
        for (&(place, _), found) in runs.iter().zip(found.chunks(slots.len())) {
            let totals = self.totals.at(place);
            totals.resize(totals.len().max(last_slot + 1), Total::default());
            for (&slot, &total) in slots.iter().zip(found) {
                totals[slot].absorb(total);
            }
        }
    }
}

impl Gatherer for CategoryProfile {
    type Mark = Place;

    fn gather(&mut self, items: &Items, marks: &[Place]) {
        let runs = self.runs(marks);
        self.take(items, marks, &runs, |_, _| {});
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.totals.absorb(other.totals);
        for (measure, more) in other.distributions {
            match self.distributions.iter_mut().find(|(known, _)| *known == measure) {
                Some((_, own)) => own.merge(&more),
                None => self.distributions.push((measure, more)),
            }
        }
    }
}
