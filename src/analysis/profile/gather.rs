//! The passes that make profiles: one of a whole source, or one of each group.

use std::collections::BTreeMap;

use super::spread::{Binned, Histograms};
use super::{CategoryProfile, Means, Profile, Spread, Sums, Unpunctuated};
use crate::analysis::Selection;
use crate::analysis::categories::Key;
use crate::analysis::group::{self, Group, GroupBy};
use crate::analysis::sorter::{self, Gatherer, Sorter};
use crate::read::{self, Cleaning, Entry, Origin, ReadError, Reading, TreeSource};
use crate::stats::{Additive, Numbered, Place, Unit};
use crate::tree::Tree;

/// What was gathered for each category.
pub(in crate::analysis) struct ByCategory<G>(pub Vec<(Key, G)>);

impl<G> Default for ByCategory<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Gatherer> Additive for ByCategory<G> {
    fn absorb(&mut self, other: Self) {
        self.0 = sorter::merge(std::mem::take(&mut self.0).into_iter().chain(other.0));
    }
}

/// How a profile is made.
#[derive(Clone, Copy)]
pub(crate) struct Profiler<'a> {
    pub selection: &'a Selection,
    pub unit: Unit,
    /// Also takes the means without punctuation and each unit's histograms, which `compare` wants of a saved profile.
    pub stands_in_for_trees: bool,
}

/// What one thread has gathered.
struct State<'a> {
    sorter: Sorter<'a, Binned>,
    unpunctuated: Option<Unpunctuated<'a>>,
    unit: Unit,
    numbered: Numbered,
}

#[derive(Default)]
struct Gathered {
    categories: ByCategory<CategoryProfile>,
    means: Means,
    histograms: Histograms,
    uncategorised: BTreeMap<String, u64>,
}

impl Additive for Gathered {
    fn absorb(&mut self, other: Self) {
        self.categories.absorb(other.categories);
        self.means.absorb(other.means);
        self.histograms.absorb(other.histograms);
        self.uncategorised.absorb(other.uncategorised);
    }
}

impl State<'_> {
    #[inline]
    fn add(&mut self, tree: &Tree, origin: Origin) {
        self.sorter.add(tree, origin, Place::of(origin, self.unit));
        if let Some(unpunctuated) = &mut self.unpunctuated {
            unpunctuated.add(tree, origin, 1);
        }
    }

    fn finish(mut self) -> Gathered {
        let mut uncategorised = BTreeMap::new();
        for (label, count) in self.sorter.uncategorised() {
            *uncategorised.entry(label).or_default() += count;
        }
        let (mut categories, mut histograms) = (Vec::new(), Histograms::default());
        for (key, binned) in self.sorter.finish() {
            histograms.absorb(binned.histograms());
            categories.push((key, binned.profile));
        }
        Gathered {
            uncategorised,
            categories: ByCategory(categories),
            histograms,
            means: self.unpunctuated.map(Unpunctuated::finish).unwrap_or_default(),
        }
    }
}

impl<'a> Profiler<'a> {
    /// The default way.
    pub fn new(selection: &'a Selection) -> Self {
        Self { selection, unit: Unit::default(), stands_in_for_trees: false }
    }

    /// Runs a pass, which is given the means to start a thread's state.
    fn with_states<T>(self, cleaning: Cleaning, pass: impl for<'b> FnOnce(&(dyn Fn() -> State<'b> + Sync)) -> T) -> T {
        let new_sums = |name: &str| Sums::new(name, self.selection);
        let new_binned = |name: &str| Binned::new(name, self.selection, self.stands_in_for_trees);
        pass(&|| State {
            sorter: Sorter::new(self.selection, &new_binned),
            unpunctuated: self.stands_in_for_trees.then(|| Unpunctuated::new(self.selection, &new_sums, cleaning)),
            unit: self.unit,
            numbered: Numbered::default(),
        })
    }

    fn profile(self, gathered: Gathered, reading: Reading, cleaning: Cleaning) -> Profile {
        let Gathered { categories: ByCategory(categories), means, histograms, uncategorised } = gathered;
        let spread = self.stands_in_for_trees.then_some(Spread::Histograms(histograms));
        let unpunctuated = self.stands_in_for_trees.then_some(means);
        Profile {
            unpunctuated,
            spread,
            uncategorised,
            ..Profile::from_parts(categories, reading, cleaning, self.selection)
        }
    }

    /// Measures a source.
    pub fn of(self, source: &dyn TreeSource) -> Result<Profile, ReadError> {
        self.with_states(source.cleaning(), |init| {
            let visit = |state: &mut State, (): &mut (), entry: Entry, origin: Origin| {
                // Even an entry that holds no tree moves the numbers of the documents in a later shard.
                state.numbered.meet(Place::of(origin, self.unit));
                if let Entry::Tree(tree) = entry {
                    state.add(tree, origin);
                }
            };
            let (states, reading) = read::scan(source, init, visit, |(), _| Ok::<(), ReadError>(()))?;
            reading.require_trees()?;
            let (mut gathered, mut numbered) = (Gathered::default(), Numbered::default());
            for state in states {
                numbered = numbered.or(state.numbered);
                gathered.absorb(state.finish());
            }
            Ok(Profile { numbered, ..self.profile(gathered, reading, source.cleaning()) })
        })
    }

    /// Measures a source, and hands each group's profile to `done` in order. Those have no account of the reading.
    ///
    /// The result gives all the statistics of the whole, but it is no shard to be saved.
    pub fn by_group(
        self,
        source: &dyn TreeSource,
        by: &GroupBy,
        mut done: impl FnMut(Group, &Profile) -> Result<(), ReadError> + Send,
    ) -> Result<Profile, ReadError> {
        let cleaning = source.cleaning();
        let mut whole = Gathered::default();
        let finish_group = |group, gathered: Gathered| {
            let histograms = gathered.histograms.clone();
            let profile = self.profile(gathered, Reading::default(), cleaning);
            done(group, &profile)?;
            let categories = ByCategory(profile.categories.into_iter().map(super::keyed).collect());
            let means = profile.unpunctuated.unwrap_or_default();
            whole.absorb(Gathered { categories, means, histograms, uncategorised: profile.uncategorised });
            Ok(())
        };
        let reading = self.with_states(cleaning, |init| {
            group::for_each(
                source,
                by,
                init,
                |state, tree, origin| state.add(tree, origin),
                State::finish,
                finish_group,
            )
        })?;
        Ok(self.profile(whole, reading, cleaning))
    }
}
