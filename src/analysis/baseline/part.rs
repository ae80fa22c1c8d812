//! The groups of a treebank as sources of their own, since each has its own models.

use std::collections::BTreeMap;

use crate::analysis::GroupBy;
use crate::analysis::group;
use crate::read::{Batch, Batches, Cleaning, ReadError, Reading, Subset, TreeSource};

/// Which entries of a source are in which group.
pub struct Partition {
    pub names: Vec<String>,
    /// The first entry of each run of one group, with that group's place among the names.
    runs: BTreeMap<u64, usize>,
}

impl Partition {
    /// Finds it in one pass.
    pub fn of(source: &dyn TreeSource, by: &GroupBy) -> Result<(Self, Reading), ReadError> {
        let (groups, reading) = group::fold(
            source,
            Some(by),
            BTreeMap::new,
            |starts, _, origin| _ = starts.insert(origin.document.first_entry_with_keys, ()),
            |starts| starts,
        )?;
        let mut partition = Self { names: Vec::new(), runs: BTreeMap::new() };
        for (place, (group, starts)) in groups.into_iter().enumerate() {
            partition.names.push(group.name);
            partition.runs.extend(starts.into_keys().map(|start| (start, place)));
        }
        Ok((partition, reading))
    }

    /// Hands the trees of the group with this place to `work`.
    pub fn with_part<T>(&self, source: &dyn TreeSource, place: usize, work: impl FnOnce(&dyn TreeSource) -> T) -> T {
        let keeps = |number| self.runs.range(..=number).next_back().is_some_and(|(_, &group)| group == place);
        work(&Subset { source: &Touching { source, keeps: &keeps }, keeps })
    }
}

/// The batches in which some entry is kept. A word order would go through each of the others in every round.
struct Touching<'a> {
    source: &'a dyn TreeSource,
    keeps: &'a (dyn Fn(u64) -> bool + Sync),
}

impl TreeSource for Touching<'_> {
    fn batches(&self) -> Batches<'_> {
        let has_any = |batch: &dyn Batch| (0..batch.count()).any(|index| (self.keeps)(batch.origin(index).number));
        Box::new(self.source.batches().filter(move |batch| batch.as_deref().map_or(true, has_any)))
    }

    fn filter(&self) -> Option<String> {
        self.source.filter()
    }

    fn cleaning(&self) -> Cleaning {
        self.source.cleaning()
    }
}
