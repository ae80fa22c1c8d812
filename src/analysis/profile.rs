//! A treebank's distributions, without its words.

use super::categories::{Key, Selection};
use super::sorter::{self, Gatherer, Sorter};
use super::{Extremes, WHOLE_TREES};
use crate::measure::{Measure, Shape};
use crate::read::{self, Cleaning, Dialect, ReadError, Reading, TreeSource};
use crate::stats::{Distribution, Summary};

/// Two treebanks were cleaned or sorted into categories differently.
#[derive(Debug, thiserror::Error)]
#[error("{} has {}, but {} has {}; they must be the same, and the built-in profiles have none", names[0], difference[0], names[1], difference[1])]
pub struct Different {
    /// Their names.
    pub names: [String; 2],
    /// How each was made.
    pub difference: [String; 2],
}

/// The distributions of one category.
#[derive(Clone, Debug, PartialEq)]
pub struct CategoryProfile {
    /// Its name.
    pub name: String,
    pub(super) rank: u32,
    /// The number of its phrases.
    pub count: u64,
    /// Each measure's distribution.
    pub distributions: Vec<(&'static Measure, Distribution)>,
}

impl CategoryProfile {
    pub(super) fn new(name: &str, selection: &Selection) -> Self {
        let empty = |measure: &'static Measure| (measure, Distribution::new(measure.scale));
        Self {
            name: name.to_owned(),
            rank: 0,
            count: 0,
            distributions: selection.measures_of(name).into_iter().map(empty).collect(),
        }
    }

    /// One measure's distribution, if it was taken.
    pub fn distribution(&self, wanted: &Measure) -> Option<&Distribution> {
        self.distributions.iter().find(|(measure, _)| *measure == wanted).map(|(_, distribution)| distribution)
    }

    /// One measure's statistics, if it was taken.
    pub fn summary(&self, measure: &Measure) -> Option<Summary> {
        self.distribution(measure)?.summary()
    }

    /// Every measure's statistics.
    pub fn summaries(&self) -> impl Iterator<Item = (&'static Measure, Summary)> {
        self.distributions.iter().filter_map(|(measure, distribution)| Some((*measure, distribution.summary()?)))
    }
}

impl Gatherer for CategoryProfile {
    type Mark = ();

    fn take(&mut self, shapes: &[Shape], _: &[()]) {
        self.count += shapes.len() as u64;
        let mut values = Vec::new();
        for (measure, distribution) in &mut self.distributions {
            measure.of_each(shapes, &mut values);
            distribution.add(&values, std::iter::repeat(1));
        }
    }

    /// Only the measures that both have are kept, since the others would cover a part of the phrases.
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.distributions
            .retain_mut(|(measure, own)| other.distribution(measure).map(|more| own.merge(more)).is_some());
    }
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
}

impl Profile {
    /// Measures a source.
    pub fn of(source: &dyn TreeSource, selection: &Selection) -> Result<Self, ReadError> {
        Self::gather(source, selection, None)
    }

    /// Measures a source, and adds to `extremes` in the same pass.
    pub(crate) fn gather(
        source: &dyn TreeSource,
        selection: &Selection,
        extremes: Option<&mut Extremes>,
    ) -> Result<Self, ReadError> {
        let new = |name: &str| CategoryProfile::new(name, selection);
        let (states, reading) = read::fold(
            source,
            || (Sorter::new(selection, &new), extremes.as_ref().map(|_| Extremes::default())),
            |(sorter, extremes), tree, origin| {
                sorter.add(tree, origin, ());
                if let Some(extremes) = extremes {
                    extremes.offer(tree, &sorter.shapes, origin);
                }
            },
        )?;
        let (sorters, found): (Vec<_>, Vec<_>) = states.into_iter().unzip();
        if let Some(extremes) = extremes {
            found.into_iter().flatten().for_each(|more| extremes.merge(more));
        }
        Ok(Self::from_parts(sorters.into_iter().flat_map(Sorter::finish), reading, source.cleaning(), selection))
    }

    pub(super) fn from_parts(
        parts: impl IntoIterator<Item = (Key, CategoryProfile)>,
        reading: Reading,
        cleaning: Cleaning,
        selection: &Selection,
    ) -> Self {
        let mut profile =
            Self { reading, cleaning, category_choice: selection.describe_categories(), categories: Vec::new() };
        profile.absorb(parts);
        profile
    }

    pub(super) fn absorb(&mut self, parts: impl IntoIterator<Item = (Key, CategoryProfile)>) {
        let own = std::mem::take(&mut self.categories).into_iter().map(keyed);
        let ranked = |((rank, _), category)| CategoryProfile { rank, ..category };
        self.categories = sorter::merge(own.chain(parts)).into_iter().map(ranked).collect();
    }

    /// How another profile was made differently, so that the two must not be merged or compared.
    pub fn difference(&self, other: &Self) -> Option<[String; 2]> {
        let flags = |profile: &Self| match &profile.cleaning.flags()[..] {
            [] => "no cleaning flags".to_owned(),
            flags => format!("--{}", flags.join(" --")),
        };
        if self.cleaning != other.cleaning {
            return Some([self, other].map(flags));
        }
        (self.category_choice != other.category_choice)
            .then(|| [self, other].map(|profile| format!("the categories `{}`", profile.category_choice)))
    }

    /// Adds the profile of more trees. The result is the very one that a single pass over all would give.
    /// The error is their [`difference`](Self::difference).
    pub fn merge(&mut self, other: Self) -> Result<(), [String; 2]> {
        if let Some(difference) = self.difference(&other) {
            return Err(difference);
        }
        // A dialect file may give the categories other labels under the same names.
        let dialects = [&*self, &other].map(|profile| &profile.reading.dialects);
        let has_own_file = dialects.iter().copied().flatten().any(|name| Dialect::built_in_text(name).is_none());
        if has_own_file && dialects[0] != dialects[1] && dialects.iter().all(|names| !names.is_empty()) {
            return Err(dialects.map(|names| format!("the dialect {}", names.join(","))));
        }
        self.reading.merge(&other.reading);
        self.absorb(other.categories.into_iter().map(keyed));
        Ok(())
    }

    /// Keeps these measures alone, in this order.
    pub fn keep_measures(&mut self, measures: &[&'static Measure]) {
        self.categories.iter_mut().for_each(|category| keep_in_order(&mut category.distributions, measures));
    }

    /// One category, if it occurs.
    pub fn category(&self, name: &str) -> Option<&CategoryProfile> {
        self.categories.iter().find(|category| category.name == name)
    }

    /// Whether no phrase fell in any category.
    pub fn has_only_whole_trees(&self) -> bool {
        self.categories.iter().all(|category| category.name == WHOLE_TREES)
    }
}

fn keyed(category: CategoryProfile) -> (Key, CategoryProfile) {
    ((category.rank, category.name.clone()), category)
}

pub(super) fn keep_in_order<T>(by_measure: &mut Vec<(&'static Measure, T)>, measures: &[&'static Measure]) {
    by_measure.retain(|(measure, _)| measures.contains(measure));
    by_measure.sort_by_key(|(measure, _)| measures.iter().position(|wanted| wanted == measure));
}
