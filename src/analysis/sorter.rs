//! Measures trees and hands the values, category by category, to whatever gathers them.
//!
//! Items wait in a short queue for each category, so that a measure is taken on many at once.

use std::collections::BTreeMap;

use super::categories::{Classifier, Key, Selection};
use crate::measure::{Items, Measurer, Shape, Shapes, Unit};
use crate::read::Origin;
use crate::tree::Tree;

const QUEUE: usize = 512;

/// What one thread gathers about one category.
pub trait Gatherer: Send {
    /// What it needs to know of the tree that each item is from.
    type Mark: Copy + Send;

    /// Takes in some trees, phrases or words, with a mark for each.
    fn gather(&mut self, items: &Items, marks: &[Self::Mark]);

    fn merge(&mut self, other: Self);
}

struct Queue<G: Gatherer> {
    items: Items,
    marks: Vec<G::Mark>,
    gatherer: Option<G>,
}

/// A queue for each category, by the classifier's numbers.
struct Queues<'a, G: Gatherer> {
    selection: &'a Selection,
    all: Vec<Option<Queue<G>>>,
    /// The categories whose queue is full.
    full: Vec<usize>,
}

impl<G: Gatherer> Queues<'_, G> {
    /// Notes the mark of an item, and gives the queue to which the item must then be added.
    #[inline(always)]
    fn admit(&mut self, category: usize, unit: Unit, mark: G::Mark) -> &mut Items {
        if category >= self.all.len() {
            self.all.resize_with(category + 1, || None);
        }
        let queue = self.all[category].get_or_insert_with(|| Queue::new(self.selection, unit));
        queue.marks.push(mark);
        if queue.marks.len() == QUEUE {
            self.full.push(category);
        }
        &mut queue.items
    }

    #[inline(always)]
    fn add_phrase(&mut self, category: usize, shape: &Shape, mark: G::Mark) {
        self.admit(category, Unit::Phrase, mark).push(shape);
    }
}

impl<G: Gatherer> Queue<G> {
    #[cold]
    fn new(selection: &Selection, unit: Unit) -> Self {
        Self { items: Items::new(&selection.measures_for(unit)), marks: Vec::new(), gatherer: None }
    }
}

/// One thread's gatherers.
pub struct Sorter<'a, G: Gatherer> {
    /// Makes the gatherer of the category with this name.
    new: &'a (dyn Fn(&str) -> G + Sync),
    classifier: Classifier<'a>,
    queues: Queues<'a, G>,
    measurer: Measurer,
    shapes: Shapes,
    needs_whole_shapes: bool,
}

impl<'a, G: Gatherer> Sorter<'a, G> {
    pub fn new(selection: &'a Selection, new: &'a (dyn Fn(&str) -> G + Sync)) -> Self {
        Self {
            new,
            classifier: Classifier::new(selection),
            queues: Queues { selection, all: Vec::new(), full: Vec::new() },
            measurer: Measurer::default(),
            shapes: Shapes::default(),
            needs_whole_shapes: selection.measures.iter().any(|measure| measure.needs_whole_shape()),
        }
    }

    pub fn add(&mut self, tree: &Tree, origin: Origin, mark: G::Mark) {
        let Self { classifier, queues, shapes, .. } = self;
        let dialect = &origin.file.dialect;
        if self.needs_whole_shapes {
            shapes.compute_phrases(tree);
        } else {
            shapes.compute_for_paper(tree);
        }
        let mut measured = self.measurer.start(tree, dialect);

        let trees = queues.admit(0, Unit::Tree, mark);
        trees.push(&shapes[tree.root()]);
        if trees.has_columns_for(tree) {
            trees.complete(&mut measured, tree.root());
        }
        classifier.classify(tree, shapes.phrases(), dialect, |phrase, category| {
            queues.add_phrase(category, &shapes[phrase], mark);
        });
        classifier.select(tree, origin, |phrase, category| queues.add_phrase(category, &shapes[phrase], mark));
        classifier.classify_words(tree, |leaf, category| {
            queues.admit(category, Unit::Word, mark).push_word(&mut measured, leaf);
        });
        while let Some(category) = self.queues.full.pop() {
            self.flush(category);
        }
    }

    /// The base labels that fell in no category since the last call, each with its number of phrases.
    pub fn uncategorised(&mut self) -> Vec<(String, u64)> {
        self.classifier.take_uncategorised()
    }

    fn flush(&mut self, category: usize) {
        let Some(queue) = &mut self.queues.all[category] else { return };
        if !queue.marks.is_empty() {
            let (_, name) = &self.classifier.keys()[category];
            let gatherer = queue.gatherer.get_or_insert_with(|| (self.new)(name));
            gatherer.gather(&queue.items, &queue.marks);
            queue.items.clear();
            queue.marks.clear();
        }
    }

    /// What was gathered for each category that occurred since the last call. The sorter can go on.
    pub fn drain(&mut self) -> Vec<(Key, G)> {
        let mut gathered = Vec::new();
        for category in 0..self.queues.all.len() {
            self.flush(category);
            if let Some(gatherer) = self.queues.all[category].as_mut().and_then(|queue| queue.gatherer.take()) {
                gathered.push((self.classifier.keys()[category].clone(), gatherer));
            }
        }
        gathered
    }

    /// What was gathered for each category that occurred.
    pub fn finish(mut self) -> impl Iterator<Item = (Key, G)> {
        self.drain().into_iter()
    }
}

/// Merges what has one name, and puts the categories in order.
pub fn merge<G: Gatherer>(parts: impl IntoIterator<Item = (Key, G)>) -> Vec<(Key, G)> {
    let mut by_name: BTreeMap<String, (u32, G)> = BTreeMap::new();
    for ((rank, name), gatherer) in parts {
        if let Some((known_rank, known)) = by_name.get_mut(&name) {
            *known_rank = rank.min(*known_rank);
            known.merge(gatherer);
        } else {
            by_name.insert(name, (rank, gatherer));
        }
    }
    let mut merged: Vec<_> = by_name.into_iter().map(|(name, (rank, gatherer))| ((rank, name), gatherer)).collect();
    merged.sort_by_key(|((rank, _), _)| *rank);
    merged
}
