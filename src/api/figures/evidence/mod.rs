//! What lies behind a number on the page: the constructions that add up to it, and real sentences.
//!
//! It takes a pass of its own over the trees, which is made only when a page is wanted.

mod constructions;
mod extremes;
mod sentences;

use std::collections::BTreeMap;

use constructions::{Ledger, Namer};
use extremes::Extremes;
use sentences::Pool;

use super::MOST_NAMED;
use crate::analysis::group::{self, GroupBy};
use crate::analysis::{Classifier, Selection, WHOLE_TREES};
use crate::measure::{Measure, Measurer, Splitter};
use crate::read::{Origin, ReadError, TreeSource};
use crate::report::{Example, View};
use crate::stats::Additive;
use crate::tree::{NodeId, Tree};

/// The constructions and sentences of some treebanks or groups.
#[derive(Default)]
pub struct Evidence(BTreeMap<String, OfGroup>);

#[derive(Default)]
struct OfGroup {
    categories: BTreeMap<String, OfCategory>,
    extremes: Extremes,
}

#[derive(Default)]
struct OfCategory {
    /// What the ledger's and the pool's values are of.
    measures: Vec<&'static Measure>,
    ledger: Ledger,
    pool: Pool,
}

impl OfCategory {
    fn column_of(&self, measure: &Measure) -> Option<usize> {
        self.measures.iter().position(|known| *known == measure)
    }
}

impl Additive for OfCategory {
    fn absorb(&mut self, other: Self) {
        self.measures = other.measures;
        self.ledger.absorb(other.ledger);
        self.pool.absorb(other.pool);
    }
}

impl Additive for OfGroup {
    fn absorb(&mut self, other: Self) {
        self.categories.absorb(other.categories);
        self.extremes.absorb(other.extremes);
    }
}

/// A tree, phrase or word, with its value of each measure of its category.
struct Item<'a> {
    tree: &'a Tree,
    origin: Origin<'a>,
    node: NodeId,
    values: &'a [Option<f64>],
}

/// One thread's work on one group.
struct Collector<'a> {
    selection: &'a Selection,
    classifier: Classifier<'a>,
    measurer: Measurer,
    namer: Namer,
    /// For each measure of whole trees, if it is a sum over their parts.
    splitters: Vec<Option<Splitter>>,
    /// By the classifier's numbers.
    categories: Vec<OfCategory>,
    extremes: Extremes,
    members: Vec<(NodeId, usize)>,
    values: Vec<Option<f64>>,
}

impl<'a> Collector<'a> {
    fn new(selection: &'a Selection) -> Self {
        Self {
            selection,
            classifier: Classifier::new(selection),
            measurer: Measurer::default(),
            namer: Namer::default(),
            splitters: selection.measures_of(WHOLE_TREES).into_iter().map(Splitter::new).collect(),
            categories: Vec::new(),
            extremes: Extremes::default(),
            members: Vec::new(),
            values: Vec::new(),
        }
    }

    fn add(&mut self, tree: &Tree, origin: Origin) {
        self.namer.turn_to(tree);
        self.members.clear();
        self.classifier.members(tree, origin, |node, category| self.members.push((node, category)));
        for (_, name) in &self.classifier.keys()[self.categories.len()..] {
            self.categories.push(OfCategory { measures: self.selection.measures_of(name), ..OfCategory::default() });
        }
        let mut measured = self.measurer.start(tree, &origin.file.dialect);
        for &(node, number) in &self.members {
            let category = &mut self.categories[number];
            self.values.clear();
            self.values.extend(category.measures.iter().map(|measure| measured.value(measure, node)));
            let item = Item { tree, origin, node, values: &self.values };
            category.pool.offer(&item);
            if number == 0 {
                category.ledger.add_tree(&item, &mut self.splitters, &mut self.namer);
                self.extremes.offer(&item, &category.measures);
            } else {
                category.ledger.add(&item, &mut self.namer);
            }
        }
    }

    fn finish(self) -> OfGroup {
        let names = self.classifier.keys().iter().map(|(_, name)| name.clone());
        OfGroup { categories: names.zip(self.categories).collect(), extremes: self.extremes }
    }
}

impl Evidence {
    /// Reads a treebank of this name once more. With `by`, it is that key's groups that are named.
    pub fn gather(
        source: &dyn TreeSource,
        selection: &Selection,
        name: &str,
        by: Option<&GroupBy>,
    ) -> Result<Self, ReadError> {
        let (groups, _) = group::fold(source, by, || Collector::new(selection), Collector::add, Collector::finish)?;
        let named =
            groups.into_iter().map(|(group, found)| (if by.is_some() { group.name } else { name.to_owned() }, found));
        Ok(Self(named.collect()))
    }

    /// Whether the page of so many groups has room for their evidence, which takes memory for each.
    pub fn suits(groups: usize) -> bool {
        groups <= MOST_NAMED
    }

    /// Puts its groups under their treebank's name, as in `name/group`.
    pub fn within(self, name: &str) -> Self {
        Self(self.0.into_iter().map(|(group, found)| (format!("{name}/{group}"), found)).collect())
    }

    /// Adds that of other treebanks.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The trees with the lowest and highest values of the main measures, drawn.
    pub fn drawn_extremes(&self) -> Vec<Example> {
        let mut all = Extremes::default();
        for group in self.0.values() {
            all.absorb(group.extremes.clone());
        }
        all.drawn()
    }

    /// Gives the view of a measure the constructions and sentences of its groups. One without a name is left out.
    pub(super) fn illustrate(&self, view: &mut View, measure: &Measure, names: &[Option<&String>]) {
        let of_group = |name: &Option<&String>| {
            let category = self.0.get((*name)?)?.categories.get(&view.category)?;
            Some((category, category.column_of(measure)?))
        };
        let found: Vec<Option<(&OfCategory, usize)>> = names.iter().map(of_group).collect();
        let ledgers: Vec<_> =
            found.iter().map(|found| found.map(|(category, column)| (&category.ledger, column))).collect();
        view.constructions = constructions::largest(&ledgers, &view.category, measure);
        for (group, found) in found.iter().enumerate() {
            if let Some((category, column)) = *found {
                view.sentences.extend(category.pool.shown(group, names.len(), column, measure));
            }
        }
    }
}
