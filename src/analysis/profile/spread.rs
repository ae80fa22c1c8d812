//! How much each histogram varies from unit to unit, which the ceiling of an HI needs of a saved profile.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::analysis::Selection;
use crate::analysis::categories::Key;
use crate::analysis::sorter::Gatherer;
use crate::measure::{Items, Measure};
use crate::stats::{Additive, Bins, ByUnit, Counts, Numbered, Observed, Place, UnitHistogram};

/// Design effects are saved in tenths, which moves no ceiling by more than a thousandth or two.
const STEPS: f64 = 10.0;

/// Something for each category and measure.
type ByMeasure<T> = BTreeMap<String, BTreeMap<String, T>>;

/// Each unit's counts in the standard bins.
pub(super) type Histograms = ByUnit<ByMeasure<Counts>>;

/// What a profile knows of its units' histograms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Spread {
    /// The histograms themselves, which merge exactly.
    Histograms(Histograms),
    /// For each bin in use, its *design effect*: the variance of its share over what independent values would give.
    /// These are small, but cannot be merged.
    DesignEffects(ByMeasure<Vec<u32>>),
}

impl Spread {
    /// With that of the trees that follow, after this many documents.
    pub fn then(self, later: Self, earlier: Numbered) -> Option<Self> {
        let (Self::Histograms(mut own), Self::Histograms(later)) = (self, later) else { return None };
        own.absorb(later.after(earlier));
        Some(Self::Histograms(own))
    }

    /// Only what a ceiling needs.
    pub fn settled(self) -> Self {
        let Self::Histograms(histograms) = self else { return self };
        let units = histograms.units();
        let by_unit = units.sums(histograms);
        let mut gathered: ByMeasure<Vec<UnitHistogram>> = BTreeMap::new();
        for (unit, categories) in by_unit.iter().enumerate() {
            for (category, measures) in categories {
                for (measure, counts) in measures {
                    let of_measure = gathered.entry(category.clone()).or_default().entry(measure.clone());
                    of_measure.or_insert_with(|| vec![Vec::new(); by_unit.len()])[unit] = counts.iter().collect();
                }
            }
        }
        let in_steps = |(measure, histograms): (String, Vec<UnitHistogram>)| {
            let effects = Observed::design_effects(&histograms, units.neighbours());
            (measure, effects.into_iter().map(|effect| (effect * STEPS).round() as u32).collect())
        };
        let settled =
            gathered.into_iter().map(|(category, measures)| (category, measures.into_iter().map(in_steps).collect()));
        Self::DesignEffects(settled.collect())
    }

    /// The design effects of one histogram, once they are settled.
    pub fn design_effects(&self, category: &str, measure: &Measure) -> Option<Vec<f64>> {
        let Self::DesignEffects(all) = self else { return None };
        Some(all.get(category)?.get(measure.name)?.iter().map(|&steps| f64::from(steps) / STEPS).collect())
    }
}

/// What one thread gathers about one category.
pub(super) struct Binned {
    measures: Vec<&'static Measure>,
    counts: ByUnit<Vec<Counts>>,
}

impl Binned {
    pub fn new(category: &str, selection: &Selection) -> Self {
        Self { measures: selection.measures_of(category), counts: ByUnit::default() }
    }

    /// The histograms of all categories together.
    pub fn join(categories: impl Iterator<Item = (Key, Self)>) -> Histograms {
        let mut all = Histograms::default();
        for ((_, category), Self { measures, counts }) in categories {
            all.absorb(counts.map(|counts| {
                let in_use = measures.iter().zip(counts).filter(|(_, counts)| counts.total() > 0);
                let named = in_use.map(|(measure, counts)| (measure.name.to_owned(), counts.clone()));
                BTreeMap::from([(category.clone(), named.collect())])
            }));
        }
        all
    }
}

impl Gatherer for Binned {
    type Mark = Place;

    fn gather(&mut self, items: &Items, places: &[Place]) {
        let mut values = vec![Vec::new(); self.measures.len()];
        for (measure, values) in self.measures.iter().zip(&mut values) {
            items.values(measure, values);
        }
        let mut start = 0;
        while let Some(&place) = places.get(start) {
            let end = start + self.counts.run_length(places[start..].iter().copied());
            let counts = self.counts.at(place);
            counts.resize_with(self.measures.len(), Counts::default);
            for ((measure, values), counts) in self.measures.iter().zip(&values).zip(counts) {
                let bins = Bins::standard(measure.scale);
                for &value in values[start..end].iter().filter(|value| !value.is_nan()) {
                    counts.add(bins.of(value), 1);
                }
            }
            start = end;
        }
    }

    fn merge(&mut self, other: Self) {
        self.counts.absorb(other.counts);
    }
}
