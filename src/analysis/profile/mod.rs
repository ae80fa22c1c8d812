//! A treebank's distributions, without its words.

mod built_in;
mod category;
mod file;
mod gather;
mod spread;
mod summary;
mod unpunctuated;

pub(crate) use built_in::BuiltIn;
pub use category::CategoryProfile;
pub(super) use category::{Runs, Weighted};
pub(super) use file::KIND;
pub(super) use gather::ByCategory;
pub(crate) use gather::Profiler;
pub(crate) use summary::PartSummary;
pub(super) use unpunctuated::{Means, Sums, Unpunctuated};

use std::collections::BTreeMap;

use spread::Spread;

use super::categories::{Key, Selection};
use super::{WHOLE_TREES, sorter};
use crate::measure::Measure;
use crate::read::{Cleaning, Dialect, ReadError, Reading, Scheme, TreeSource};
use crate::stats::{Additive, ByUnit, Distribution, Numbered, Units};

/// Two treebanks were cleaned or sorted into categories differently.
#[derive(Debug, thiserror::Error)]
#[error("{} has {}, but {} has {}; they must be the same", names[0], difference[0], names[1], difference[1])]
pub struct Different {
    /// Their names.
    pub names: [String; 2],
    /// How each was made.
    pub difference: [String; 2],
}

/// The distribution of each measure in each category. Profiles merge exactly.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// What was read and removed.
    pub reading: Reading,
    /// The optional cleaning.
    pub cleaning: Cleaning,
    /// How the categories were chosen, as [`Selection::describe_categories`] puts it.
    pub category_choice: String,
    /// The categories that occur, whole trees first.
    pub categories: Vec<CategoryProfile>,
    /// The measures that were taken, though some may have no value.
    pub(crate) measures: Vec<&'static Measure>,
    /// The means without punctuation, if they were taken.
    pub(super) unpunctuated: Option<Means>,
    /// The base labels of the phrases that fell in no category, with their counts. These are not saved.
    pub(crate) uncategorised: BTreeMap<String, u64>,
    /// How its histograms vary between units, if that was taken.
    spread: Option<Spread>,
    numbered: Numbered,
    /// Its punctuation was removed by the rule of format 1, which took other leaves for punctuation.
    has_old_punctuation: bool,
}

impl Profile {
    /// Measures a source. The result gives `compare` no ceilings, which one that `analyze` saves does.
    pub fn of(source: &dyn TreeSource, selection: &Selection) -> Result<Self, ReadError> {
        let profile = Profiler::new(selection).of(source)?;
        profile.reading.require_one_scheme()?;
        Ok(profile)
    }

    /// One that has no trees yet.
    pub(super) fn empty(cleaning: Cleaning, selection: &Selection) -> Self {
        let (category_choice, measures) = (selection.describe_categories(), selection.measures.clone());
        Self { cleaning, category_choice, measures, ..Self::default() }
    }

    pub(super) fn from_parts(
        parts: impl IntoIterator<Item = (Key, CategoryProfile)>,
        reading: Reading,
        cleaning: Cleaning,
        selection: &Selection,
    ) -> Self {
        let mut profile = Self { reading, ..Self::empty(cleaning, selection) };
        profile.add_categories(parts);
        profile
    }

    fn add_categories(&mut self, parts: impl IntoIterator<Item = (Key, CategoryProfile)>) {
        let own = std::mem::take(&mut self.categories).into_iter().map(keyed);
        for ((rank, _), mut category) in sorter::merge(own.chain(parts)) {
            category.rank = rank;
            category.distributions.retain(|(_, distribution)| distribution.count() > 0);
            self.categories.push(category);
        }
        self.keep_measures(&self.measures.clone());
        let pieces = self.pieces();
        for category in &mut self.categories {
            category.totals.align_with(&pieces);
        }
    }

    /// The pieces into which all its trees are cut.
    pub(crate) fn pieces(&self) -> ByUnit<()> {
        self.category(WHOLE_TREES).map(|trees| trees.totals.map(|_| ())).unwrap_or_default()
    }

    /// The units of resampling. A profile of format 1 has none.
    pub(crate) fn units(&self) -> Units {
        self.pieces().units()
    }

    /// How another profile was made differently, so that the two must not be merged or compared.
    pub fn difference(&self, other: &Self) -> Option<[String; 2]> {
        let flags = |profile: &Self| match &profile.cleaning.flags()[..] {
            [] => "no cleaning flags".to_owned(),
            flags => format!("--{}", flags.join(" --")),
        };
        let rule = |profile: &Self| match profile.has_old_punctuation {
            true => "--no-punct by the older rule of format 1 (save it again from its trees)".to_owned(),
            false => "--no-punct by today's rule".to_owned(),
        };
        if self.cleaning != other.cleaning {
            Some([self, other].map(flags))
        } else if self.has_old_punctuation != other.has_old_punctuation {
            Some([self, other].map(rule))
        } else if self.category_choice != other.category_choice {
            Some([self, other].map(|profile| format!("the categories `{}`", profile.category_choice)))
        } else {
            None
        }
    }

    /// What forbids merging two profiles that could still be compared.
    fn obstacle_to_merging(&self, other: &Self) -> Option<[String; 2]> {
        if let [Some(own), Some(theirs)] = [self, other].map(|profile| profile.reading.scheme())
            && own != theirs
        {
            return Some([own, theirs].map(|scheme| scheme.to_string()));
        }
        // A dialect file may give the categories other labels under the same names.
        let dialects = [self, other].map(|profile| &profile.reading.dialects);
        let has_own_file = dialects.iter().copied().flatten().any(|name| Dialect::built_in_text(name).is_none());
        if has_own_file && dialects[0] != dialects[1] && dialects.iter().all(|names| !names.is_empty()) {
            return Some(dialects.map(|names| format!("the dialect {}", names.join(","))));
        }
        let pieces = [self, other].map(Self::pieces);
        let by_tree = pieces.each_ref().map(ByUnit::is_by_tree);
        let unit = |by_tree| format!("--unit {}", if by_tree { "tree" } else { "document" });
        (by_tree[0] != by_tree[1] && !pieces.iter().any(ByUnit::is_empty)).then(|| by_tree.map(unit))
    }

    /// Adds the profile of more trees. The result is the very one that a single pass over all would give, in this
    /// order. The error is their [`difference`](Self::difference).
    pub fn merge(&mut self, mut other: Self) -> Result<(), [String; 2]> {
        if let Some(difference) = self.difference(&other).or_else(|| self.obstacle_to_merging(&other)) {
            return Err(difference);
        }
        // A measure, or the units, that only one has would cover a part of the trees.
        self.measures.retain(|measure| other.measures.contains(measure));
        let lacks_units = |profile: &Self| !profile.categories.is_empty() && profile.pieces().is_empty();
        if lacks_units(self) || lacks_units(&other) {
            for category in self.categories.iter_mut().chain(&mut other.categories) {
                category.totals = ByUnit::default();
            }
        }
        self.unpunctuated = match (self.unpunctuated.take(), other.unpunctuated) {
            (_, theirs) if self.categories.is_empty() => theirs,
            (Some(mut own), Some(theirs)) => {
                own.absorb(theirs);
                Some(own)
            }
            _ => None,
        };
        self.spread = match (self.spread.take(), other.spread) {
            (_, theirs) if self.categories.is_empty() => theirs,
            (Some(own), Some(theirs)) => own.then(theirs, self.numbered),
            _ => None,
        };
        for category in &mut other.categories {
            category.totals = std::mem::take(&mut category.totals).after(self.numbered);
        }
        self.numbered = self.numbered.then(other.numbered);
        self.reading.merge(&other.reading);
        self.uncategorised.absorb(other.uncategorised);
        self.add_categories(other.categories.into_iter().map(keyed));
        Ok(())
    }

    /// Keeps these measures alone, in this order.
    pub fn keep_measures(&mut self, measures: &[&'static Measure]) {
        self.measures = measures.iter().copied().filter(|measure| self.measures.contains(measure)).collect();
        for category in &mut self.categories {
            keep_in_order(&mut category.distributions, &self.measures);
        }
        self.categories.retain(|category| category.name == WHOLE_TREES || !category.distributions.is_empty());
    }

    /// Keeps only as much of its units' histograms as a ceiling needs. That part can then no longer be merged.
    pub(crate) fn settle_spread(&mut self) {
        self.spread = self.spread.take().map(Spread::settled);
    }

    /// Whether it knows how its histograms vary between units.
    pub(in crate::analysis) fn has_spread(&self) -> bool {
        self.spread.is_some()
    }

    /// For each standard bin in use, how many times more its share varies than it would with independent values;
    /// and those values.
    pub(in crate::analysis) fn design_effects(
        &self,
        category: &str,
        measure: &Measure,
    ) -> Option<(Vec<f64>, &Distribution)> {
        self.spread.as_ref()?.design_effects(category, measure).zip(self.category(category)?.distribution(measure))
    }

    /// Takes on those flags of another cleaning that would change nothing in trees of its kind.
    pub(super) fn adopt_idle_flags(&mut self, asked: Cleaning) {
        let own = &mut self.cleaning;
        match self.reading.scheme() {
            Some(Scheme::Dependencies) if !own.keep_punct => own.no_punct |= asked.no_punct,
            Some(Scheme::Phrases) => own.keep_punct |= asked.keep_punct,
            _ => {}
        }
    }

    /// Makes it several times smaller when saved. All that it gives stays the same, until it is merged with more
    /// trees: the medians of ratios then have only two decimals, and there are no ceilings.
    pub fn compact(&mut self) {
        self.settle_spread();
        for (_, distribution) in self.categories.iter_mut().flat_map(|category| &mut category.distributions) {
            distribution.compact();
        }
    }

    /// One category, if it occurs.
    pub fn category(&self, name: &str) -> Option<&CategoryProfile> {
        self.categories.iter().find(|category| category.name == name)
    }

    /// Whether no phrase fell in any category.
    pub(crate) fn has_only_whole_trees(&self) -> bool {
        self.categories.iter().all(|category| category.name == WHOLE_TREES)
    }

    /// How it was made, without anything that it found.
    pub(super) fn settings(&self) -> Self {
        Self {
            cleaning: self.cleaning,
            category_choice: self.category_choice.clone(),
            measures: self.measures.clone(),
            has_old_punctuation: self.has_old_punctuation,
            ..Self::default()
        }
    }
}

fn keyed(category: CategoryProfile) -> (Key, CategoryProfile) {
    ((category.rank, category.name.clone()), category)
}

pub(super) fn keep_in_order<T>(by_measure: &mut Vec<(&'static Measure, T)>, measures: &[&'static Measure]) {
    by_measure.retain(|(measure, _)| measures.contains(measure));
    by_measure.sort_by_key(|(measure, _)| measures.iter().position(|wanted| wanted == measure));
}
