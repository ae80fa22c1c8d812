//! Measures trees and hands the shapes, category by category, to whatever gathers them.
//!
//! Shapes wait in a short queue for each category, so that a measure is taken on many at once.

use std::collections::BTreeMap;

use super::categories::{Classifier, Key, Selection};
use crate::measure::{Shape, Shapes};
use crate::read::Origin;
use crate::tree::Tree;

const QUEUE: usize = 256;

/// What one thread gathers about one category.
pub trait Gatherer: Send {
    /// What it needs to know of the tree that each shape is from.
    type Mark: Copy + Send;

    fn take(&mut self, shapes: &[Shape], marks: &[Self::Mark]);

    fn merge(&mut self, other: Self);
}

struct Queue<G: Gatherer> {
    shapes: Vec<Shape>,
    marks: Vec<G::Mark>,
    gatherer: Option<G>,
}

/// One thread's gatherers.
pub struct Sorter<'a, G: Gatherer> {
    /// Makes the gatherer of the category with this name.
    new: &'a (dyn Fn(&str) -> G + Sync),
    classifier: Classifier<'a>,
    queues: Vec<Queue<G>>,
    /// The categories whose queue is full.
    full: Vec<usize>,
    /// The shapes of the last tree.
    pub shapes: Shapes,
}

impl<'a, G: Gatherer> Sorter<'a, G> {
    pub fn new(selection: &'a Selection, new: &'a (dyn Fn(&str) -> G + Sync)) -> Self {
        Self {
            new,
            classifier: Classifier::new(selection),
            queues: Vec::new(),
            full: Vec::new(),
            shapes: Shapes::default(),
        }
    }

    pub fn add(&mut self, tree: &Tree, origin: Origin, mark: G::Mark) {
        self.shapes.compute(tree);
        let mut enqueue = |node, category: usize| {
            if category >= self.queues.len() {
                self.queues.resize_with(category + 1, || Queue {
                    shapes: Vec::new(),
                    marks: Vec::new(),
                    gatherer: None,
                });
            }
            let queue = &mut self.queues[category];
            queue.shapes.push(self.shapes[node]);
            queue.marks.push(mark);
            if queue.shapes.len() == QUEUE {
                self.full.push(category);
            }
        };
        enqueue(tree.root(), 0);
        self.classifier.classify(tree, self.shapes.phrases(), &origin.file.dialect, enqueue);
        while let Some(category) = self.full.pop() {
            self.flush(category);
        }
    }

    fn flush(&mut self, category: usize) {
        let queue = &mut self.queues[category];
        if !queue.shapes.is_empty() {
            let gatherer = queue.gatherer.get_or_insert_with(|| (self.new)(&self.classifier.keys()[category].1));
            gatherer.take(&queue.shapes, &queue.marks);
            queue.shapes.clear();
            queue.marks.clear();
        }
    }

    /// What was gathered for each category that occurred.
    pub fn finish(mut self) -> impl Iterator<Item = (Key, G)> {
        (0..self.queues.len()).for_each(|category| self.flush(category));
        let keys = self.classifier.keys().to_vec();
        keys.into_iter().zip(self.queues).filter_map(|(key, queue)| Some((key, queue.gatherer?)))
    }
}

/// Merges what has one name, and puts the categories in order.
pub fn merge<G: Gatherer>(parts: impl IntoIterator<Item = (Key, G)>) -> Vec<(Key, G)> {
    let mut by_name: BTreeMap<String, (u32, G)> = BTreeMap::new();
    for ((rank, name), gatherer) in parts {
        match by_name.get_mut(&name) {
            Some((known_rank, known)) => {
                *known_rank = rank.min(*known_rank);
                known.merge(gatherer);
            }
            None => _ = by_name.insert(name, (rank, gatherer)),
        }
    }
    let mut merged: Vec<_> = by_name.into_iter().map(|(name, (rank, gatherer))| ((rank, name), gatherer)).collect();
    merged.sort_by_key(|((rank, _), _)| *rank);
    merged
}
