//! Counts things in trees, unit by unit and group by group, so that each rate and ratio has an interval.

mod definitions;
mod formula;
mod frequencies;
mod matches;
mod rates;

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

pub use definitions::Definitions;
pub use frequencies::{Kind, frequencies};
pub use matches::count_matches;

use super::group::{self, Group, GroupBy};
use crate::read::{Dialect, Origin, ReadError, Reading, TreeSource};
use crate::stats::{Additive, ByUnit, Estimate, Place, Unit, Units};
use crate::tree::Tree;

/// Rates are per this many words.
pub const RATE_BASE: f64 = 1000.0;

/// What an item came to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Amount {
    /// A number of things.
    Count {
        /// How many there are.
        count: f64,
        /// How many there are per 1,000 words; `None` without words.
        rate: Option<Estimate>,
    },
    /// One count over another; `None` if the other is 0.
    Ratio(Option<Estimate>),
}

/// One label, rule, pattern, ratio or the like, in one group.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its name.
    pub name: String,
    /// What it came to.
    pub amount: Amount,
    /// The upper and the lower side of its rate or ratio.
    pub(crate) sides: [f64; 2],
    /// The values that its rate or ratio can take.
    pub(crate) range: RangeInclusive<f64>,
}

/// The items of one group, or of the whole treebank.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupCounts {
    /// The group's name; empty for the whole treebank.
    pub name: String,
    /// The leaves that are neither punctuation nor null.
    pub words: u64,
    /// Patterns and formulas in the order of their definitions, or else the most frequent first.
    pub items: Vec<Item>,
    pub(crate) group: Group,
    pub(crate) units: Units,
}

impl GroupCounts {
    fn new(group: Group, units: &Units, words: u64, items: Vec<Item>) -> Self {
        Self { name: group.name.clone(), words, items, group, units: units.clone() }
    }
}

/// One pass over a treebank.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub source: &'a dyn TreeSource,
    pub by: Option<&'a GroupBy>,
    pub unit: Unit,
    /// Null elements are counted, and seen by all patterns.
    pub keep_nulls: bool,
}

impl Pass<'_> {
    /// Has `add` put each tree into the sum of its unit, with a worker that each thread keeps. Each group goes to
    /// `finish` when it is complete, with a sum for each unit. The workers are returned.
    fn run<Worker: Send, Sum: Additive + Send>(
        &self,
        new_worker: impl Fn() -> Worker,
        add: impl Fn(&mut Worker, &mut Sum, &Tree, Origin) + Sync,
        mut finish: impl FnMut(Group, &Units, Vec<Sum>) + Send,
    ) -> Result<(Vec<Worker>, Reading), ReadError> {
        // A group's sums start anew in each batch of trees, but what a worker has learned of labels must last.
        let workers: Vec<Mutex<Worker>> = (0..rayon::current_num_threads()).map(|_| Mutex::new(new_worker())).collect();
        let visit = |sums: &mut ByUnit<Sum>, tree: &Tree, origin: Origin| {
            let own = &workers[rayon::current_thread_index().unwrap_or(0) % workers.len()];
            let mut worker = own.lock().unwrap_or_else(PoisonError::into_inner);
            add(&mut worker, sums.at(Place::of(origin, self.unit)), tree, origin);
        };
        let mut done = |group: Group, sums: ByUnit<Sum>| {
            let units = sums.units();
            finish(group, &units, units.sums(sums));
            Ok(())
        };
        let reading = match self.by {
            Some(by) => group::for_each(self.source, by, ByUnit::default, visit, |sums| sums, done)?,
            None => {
                let (whole, reading) = group::fold(self.source, None, ByUnit::default, visit, |sums| sums)?;
                whole.into_iter().try_for_each(|(group, sums)| done(group, sums))?;
                reading
            }
        };
        let workers = workers.into_iter().map(|worker| worker.into_inner().unwrap_or_else(PoisonError::into_inner));
        Ok((workers.collect(), reading))
    }
}

/// The leaves that are neither punctuation nor null.
fn count_words(tree: &Tree, dialect: &Dialect) -> u64 {
    let is_punctuation = dialect.punctuation_in(tree);
    tree.leaves().filter(|&leaf| !tree.is_silent(leaf) && !is_punctuation(leaf)).count() as u64
}
