//! Measures trees and hands the values, category by category, to whatever gathers them.
//!
//! Items wait in a short queue for each category, so that a measure is taken on many at once.

use std::collections::BTreeMap;

use super::categories::{Classifier, Key, Selection, WHOLE_TREES};
use crate::measure::{Items, Measurer, Shape, Shapes};
use crate::read::Origin;
use crate::tree::Tree;

const QUEUE: usize = 256;

/// What one thread gathers about one category.
pub trait Gatherer: Send {
    /// What it needs to know of the tree that each item is from.
    type Mark: Copy + Send;

    /// Takes in some trees, phrases or words, with a mark for each.
    fn gather(&mut self, items: &Items, marks: &[Self::Mark]) {
        self.take(items.shapes(), marks);
    }

    fn take(&mut self, _shapes: &[Shape], _marks: &[Self::Mark]) {}

    fn merge(&mut self, other: Self);
}

struct Queue<G: Gatherer> {
    items: Items,
    marks: Vec<G::Mark>,
    gatherer: Option<G>,
}

impl<G: Gatherer> Queue<G> {
    fn new(items: Items) -> Self {
        Self { items, marks: Vec::new(), gatherer: None }
    }
}

/// One thread's gatherers.
pub struct Sorter<'a, G: Gatherer> {
    /// Makes the gatherer of the category with this name.
    new: &'a (dyn Fn(&str) -> G + Sync),
    classifier: Classifier<'a>,
    /// By the classifier's numbers.
    queues: Vec<Queue<G>>,
    /// The categories whose queue is full.
    full: Vec<usize>,
    measurer: Measurer,
    /// The shapes of the last tree's root and phrases.
    pub shapes: Shapes,
}

impl<'a, G: Gatherer> Sorter<'a, G> {
    pub fn new(selection: &'a Selection, new: &'a (dyn Fn(&str) -> G + Sync)) -> Self {
        Self {
            new,
            classifier: Classifier::new(selection),
            queues: vec![Queue::new(Items::new(&selection.measures_of(WHOLE_TREES)))],
            full: Vec::new(),
            measurer: Measurer::default(),
            shapes: Shapes::default(),
        }
    }

    pub fn add(&mut self, tree: &Tree, origin: Origin, mark: G::Mark) {
        self.shapes.compute_phrases(tree);
        let mut enqueue = |node, category: usize| {
            if category >= self.queues.len() {
                self.queues.resize_with(category + 1, || Queue::new(Items::new(&[])));
            }
            let queue = &mut self.queues[category];
            queue.items.push(&self.shapes[node]);
            queue.marks.push(mark);
            if queue.items.len() == QUEUE {
                self.full.push(category);
            }
        };
        enqueue(tree.root(), 0);
        self.classifier.classify(tree, self.shapes.phrases(), &origin.file.dialect, enqueue);
        self.queues[0].items.complete(&mut self.measurer.start(tree, &origin.file.dialect), tree.root());
        while let Some(category) = self.full.pop() {
            self.flush(category);
        }
    }

    fn flush(&mut self, category: usize) {
        let queue = &mut self.queues[category];
        if !queue.marks.is_empty() {
            let gatherer = queue.gatherer.get_or_insert_with(|| (self.new)(&self.classifier.keys()[category].1));
            gatherer.gather(&queue.items, &queue.marks);
            queue.items.clear();
            queue.marks.clear();
        }
    }

    /// What was gathered for each category that occurred since the last call. The sorter can go on.
    pub fn drain(&mut self) -> Vec<(Key, G)> {
        let mut gathered = Vec::new();
        for category in 0..self.queues.len() {
            self.flush(category);
            if let Some(gatherer) = self.queues[category].gatherer.take() {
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
