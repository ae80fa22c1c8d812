//! Goes through a whole treebank for its faults and labels.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::categories::Classifier;
use super::{Categories, Selection};
use crate::read::{self, Batches, Dialect, Entry, OnFault, ReadError, Reading, TreeSource, Treebank};
use crate::tree::NodeId;

/// One base label of phrases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelCount {
    /// The label.
    pub label: String,
    /// The categories in which it falls.
    pub categories: Vec<String>,
    /// The number of its phrases.
    pub count: u64,
}

/// What a check found.
#[derive(Clone, Debug)]
pub struct Checked {
    /// What was read and removed.
    pub reading: Reading,
    /// The number of faults, in trees and in whole files.
    pub faults: u64,
    /// The labels, commonest first.
    pub labels: Vec<LabelCount>,
}

/// A treebank that sets aside the errors of whole files, and goes on with the next.
struct Persistent<'a> {
    treebank: &'a Treebank,
    errors: Mutex<Vec<ReadError>>,
}

impl TreeSource for Persistent<'_> {
    fn batches(&self) -> Batches<'_> {
        let set_aside = |error| self.errors.lock().unwrap_or_else(PoisonError::into_inner).push(error);
        Box::new(self.treebank.batches().filter_map(move |batch| batch.map_err(set_aside).ok().map(Ok)))
    }
}

/// One thread's counts of the labels of one dialect.
struct Counter<'a> {
    dialect: Arc<Dialect>,
    classifier: Classifier<'a>,
    counts: Vec<u64>,
}

/// Checks a treebank, and tells `report` of each fault: those of trees in order, then those of whole files.
pub fn check<Error: From<ReadError> + Send>(
    treebank: &Treebank,
    categories: &Categories,
    mut report: impl FnMut(ReadError) -> Result<(), Error> + Send,
) -> Result<Checked, Error> {
    let mut treebank = treebank.clone();
    treebank.options.on_fault = OnFault::Report;
    let source = Persistent { treebank: &treebank, errors: Mutex::default() };
    let by_label = Selection { categories: Categories::Labels, ..Selection::default() };
    let (states, reading) = read::scan(
        &source,
        <(Vec<Counter>, Vec<NodeId>)>::default,
        |(counters, phrases), faults: &mut Vec<_>, entry, origin| match entry {
            Entry::Malformed(fault) => faults.push(Box::new(fault.clone())),
            Entry::Tree(tree) => {
                let dialect = &origin.file.dialect;
                let place =
                    counters.iter().position(|counter| Arc::ptr_eq(&counter.dialect, dialect)).unwrap_or_else(|| {
                        counters.push(Counter {
                            dialect: dialect.clone(),
                            classifier: Classifier::new(&by_label),
                            counts: Vec::new(),
                        });
                        counters.len() - 1
                    });
                let Counter { classifier, counts, .. } = &mut counters[place];
                tree.list_phrases(phrases);
                classifier.classify(tree, phrases, dialect, |_, label| {
                    counts.resize(counts.len().max(label + 1), 0);
                    counts[label] += 1;
                });
            }
            Entry::Failed | Entry::Empty | Entry::Filtered => {}
        },
        |faults, _| faults.into_iter().map(ReadError::Malformed).try_for_each(&mut report),
    )?;
    let mut errors = source.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
    if errors.is_empty() && reading.tally.malformed == 0 {
        errors.extend(reading.require_trees().err());
    }
    let faults = reading.tally.malformed + errors.len() as u64;
    errors.into_iter().try_for_each(report)?;

    let mut merged: BTreeMap<(String, Vec<String>), u64> = BTreeMap::new();
    for counter in states.iter().flat_map(|(counters, _)| counters) {
        for ((_, label), count) in counter.classifier.keys().iter().zip(&counter.counts).skip(1) {
            let names = categories.of_label(label, &counter.dialect).into_iter().map(|(_, name)| name);
            *merged.entry((label.clone(), names.collect())).or_default() += count;
        }
    }
    let mut labels: Vec<_> =
        merged.into_iter().map(|((label, categories), count)| LabelCount { label, categories, count }).collect();
    labels.sort_by_key(|label| std::cmp::Reverse(label.count));
    Ok(Checked { reading, faults, labels })
}
