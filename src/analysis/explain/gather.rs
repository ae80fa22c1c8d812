//! The pass that sums what each construction adds, unit by unit.

use std::sync::Arc;

use foldhash::HashMap;

use super::example::Examples;
use super::pair::{Documents, Wording, have_the_same_size};
use super::{Construction, Per, Split};
use crate::analysis::group::{self, Group, GroupBy};
use crate::measure::Splitter;
use crate::read::{Origin, ReadError, Reading, TreeSource};
use crate::stats::{Additive, ByUnit, Place, Unit};
use crate::tree::{NodeId, Tree};

/// Sums are kept in whole steps of this size, so that the order of threads does not matter.
const STEPS_PER_UNIT: f64 = (1_u64 << 40) as f64;

/// What is known of a construction apart from its sums.
#[derive(Default)]
struct Seen {
    /// The same as its key, for the units to share.
    name: Arc<str>,
    count: u64,
    examples: Examples,
}

impl Additive for Seen {
    fn absorb(&mut self, other: Self) {
        self.name = other.name;
        self.count += other.count;
        self.examples.absorb(other.examples);
    }
}

/// The number of the measure's values in a unit, and each construction's sum.
type UnitSums = (u64, HashMap<Arc<str>, i128>);

#[derive(Default)]
struct Gathered {
    seen: HashMap<Arc<str>, Seen>,
    by_unit: ByUnit<UnitSums>,
    wording: Wording,
    has_dependencies: bool,
    has_phrase_structure: bool,
}

impl Additive for Gathered {
    fn absorb(&mut self, other: Self) {
        self.seen.absorb(other.seen);
        self.by_unit.absorb(other.by_unit);
        self.wording.absorb(other.wording);
        self.has_dependencies |= other.has_dependencies;
        self.has_phrase_structure |= other.has_phrase_structure;
    }
}

struct Worker {
    splitter: Splitter,
    gathered: Gathered,
    name: String,
    /// The leaves of the present tree in the order of the sentence, once an example has needed them.
    sentence: Vec<NodeId>,
}

impl Worker {
    fn add(&mut self, tree: &Tree, origin: Origin, per: Per, unit: Unit) {
        let Self { splitter, gathered, name, sentence } = self;
        gathered.has_dependencies |= tree.has_heads();
        gathered.has_phrase_structure |= !tree.has_heads();
        gathered.wording.add(tree, origin);
        sentence.clear();
        let (values, sums) = gathered.by_unit.at(Place::of(origin, unit));
        *values += splitter.split(tree, tree.root(), |node, amount| {
            per.name(name, tree, node);
            let seen = match gathered.seen.get_mut(name.as_str()) {
                Some(seen) => seen,
                None => {
                    let name: Arc<str> = name.as_str().into();
                    gathered.seen.entry(name.clone()).or_insert(Seen { name, ..Seen::default() })
                }
            };
            seen.count += 1;
            seen.examples.offer(tree, origin, node, amount, sentence);
            let steps = i128::from((amount * STEPS_PER_UNIT) as i64);
            if steps == 0 {
                return;
            }
            if let Some(sum) = sums.get_mut(name.as_str()) {
                *sum += steps;
            } else {
                sums.insert(seen.name.clone(), steps);
            }
        });
    }
}

impl Gathered {
    fn into_split(self, name: String, is_paired: bool) -> Split {
        let units = self.by_unit.units();
        let mut by_construction: HashMap<Arc<str>, Vec<(usize, i128)>> = HashMap::default();
        let mut totals = Vec::new();
        for (unit, (values, sums)) in units.sums(self.by_unit).into_iter().enumerate() {
            totals.push((sums.values().sum::<i128>() as f64 / STEPS_PER_UNIT, values as f64));
            for (name, sum) in sums {
                by_construction.entry(name).or_default().push((unit, sum));
            }
        }
        let values: f64 = totals.iter().map(|(_, values)| values).sum();
        let construction = |(name, seen): (Arc<str>, Seen)| {
            let sums = by_construction.remove(&name).unwrap_or_default();
            let contribution = sums.iter().map(|(_, sum)| sum).sum::<i128>() as f64 / STEPS_PER_UNIT / values;
            let sums = sums.into_iter().map(|(unit, sum)| (unit, sum as f64 / STEPS_PER_UNIT)).collect();
            (name, Construction { count: seen.count, contribution, example: seen.examples.best(contribution), sums })
        };
        let constructions = self.seen.into_iter().map(construction).collect();
        let Self { has_dependencies, has_phrase_structure, .. } = self;
        Split { name, constructions, units, has_dependencies, has_phrase_structure, is_paired, totals }
    }
}

/// What is split, and how.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub splitter: &'a Splitter,
    pub per: Per,
    pub unit: Unit,
}

impl Pass<'_> {
    /// Splits the mean of a source, or that of each of its groups. Without groups, the one split has no name.
    pub fn one(self, source: &dyn TreeSource, by: Option<&GroupBy>) -> Result<(Vec<Split>, Reading), ReadError> {
        let (groups, reading) = self.gather(source, by, &Documents::default())?;
        Ok((groups.into_iter().map(|(group, gathered)| gathered.into_split(group.name, false)).collect(), reading))
    }

    /// The same for two sources without groups. If they have the same sentences, they are read again and paired.
    pub fn two(self, sources: [&dyn TreeSource; 2]) -> Result<[(Vec<Split>, Reading); 2], ReadError> {
        let whole = |source, documents: &Documents| {
            self.gather(source, None, documents).map(|(mut groups, reading)| (groups.remove(0).1, reading))
        };
        let mut found = [whole(sources[0], &Documents::default())?, whole(sources[1], &Documents::default())?];
        let [(first, first_reading), (second, second_reading)] = &found;
        let is_paired = have_the_same_size(&first_reading.tally, &second_reading.tally)
            && first.wording.is_that_of(&second.wording);
        if is_paired {
            // Parses mostly come in one file, and take the documents of the gold trees.
            let (lender, borrower) = if first.by_unit.units().are_stretches() { (1, 0) } else { (0, 1) };
            found[borrower] = whole(sources[borrower], &Documents::of(sources[lender])?)?;
            let [(first, _), (second, _)] = &mut found;
            first.by_unit.align_with(&second.by_unit);
            second.by_unit.align_with(&first.by_unit);
        }
        Ok(found.map(|(gathered, reading)| (vec![gathered.into_split(String::new(), is_paired)], reading)))
    }

    fn gather(
        self,
        source: &dyn TreeSource,
        by: Option<&GroupBy>,
        documents: &Documents,
    ) -> Result<(Vec<(Group, Gathered)>, Reading), ReadError> {
        group::fold(
            source,
            by,
            || Worker {
                splitter: self.splitter.clone(),
                gathered: Gathered::default(),
                name: String::new(),
                sentence: Vec::new(),
            },
            |worker, tree, origin| worker.add(tree, documents.lend_to(origin), self.per, self.unit),
            |worker| worker.gathered,
        )
    }
}
