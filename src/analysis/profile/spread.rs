//! How much each histogram varies from unit to unit, which the ceiling of an HI needs of a saved profile.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::CategoryProfile;
use crate::analysis::Selection;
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

/// What one thread gathers about one category: its profile and, if they are wanted, its units' histograms.
pub(super) struct Binned {
    pub profile: CategoryProfile,
    counts: Option<ByUnit<Vec<Counts>>>,
}

impl Binned {
    pub fn new(category: &str, selection: &Selection, with_histograms: bool) -> Self {
        Self { profile: CategoryProfile::new(category, selection), counts: with_histograms.then(ByUnit::default) }
    }

    /// Its histograms, under the names of the category and the measures.
    pub fn histograms(&self) -> Histograms {
        let Some(counts) = &self.counts else { return Histograms::default() };
        counts.map(|counts| {
            let in_use = self.profile.distributions.iter().zip(counts).filter(|(_, counts)| counts.total() > 0);
            let named = in_use.map(|((measure, _), counts)| (measure.name.to_owned(), counts.clone()));
            BTreeMap::from([(self.profile.name.clone(), named.collect())])
        })
    }
}

impl Gatherer for Binned {
    type Mark = Place;

    fn gather(&mut self, items: &Items, places: &[Place]) {
        let Some(by_unit) = &mut self.counts else { return self.profile.gather(items, places) };
        let runs = self.profile.runs(places);
        let bins: Vec<Bins> =
            self.profile.distributions.iter().map(|(measure, _)| Bins::standard(measure.scale)).collect();
        self.profile.take(items, places, &runs, |index, values| {
            for (place, run) in &runs {
                let counts = by_unit.at(*place);
                counts.resize_with(bins.len(), Counts::default);
                let defined = values[run.clone()].iter().filter(|value| !value.is_nan());
                counts[index].add_each(defined.map(|&value| bins[index].of(value)), 1);
            }
        });
    }

    fn merge(&mut self, other: Self) {
        self.profile.merge(other.profile);
        if let Some((own, more)) = self.counts.as_mut().zip(other.counts) {
            own.absorb(more);
        }
    }
}
