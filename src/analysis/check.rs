//! Goes through a whole treebank for its faults and labels.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::categories::Classifier;
use super::{Categories, Selection};
use crate::read::{
    self, Batches, Dialect, Entry, Fault, FaultKind, OnFault, Origin, ReadError, Reading, SourceFile, TreeSource,
    Treebank,
};
use crate::tree::{NodeId, Tree};

/// One base label of phrases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
pub(crate) struct Findings {
    /// What was read and removed.
    pub reading: Reading,
    /// The number of faults, in trees and in whole files.
    pub fault_count: u64,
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

/// One thread's counts of labels.
struct Counters<'a> {
    by_label: &'a Selection,
    of_dialects: Vec<Counter<'a>>,
    phrases: Vec<NodeId>,
}

impl Counters<'_> {
    fn add(&mut self, tree: &Tree, dialect: &Arc<Dialect>) {
        let known = self.of_dialects.iter().position(|counter| Arc::ptr_eq(&counter.dialect, dialect));
        let place = known.unwrap_or(self.of_dialects.len());
        if known.is_none() {
            let classifier = Classifier::new(self.by_label);
            self.of_dialects.push(Counter { dialect: dialect.clone(), classifier, counts: Vec::new() });
        }
        let Counter { classifier, counts, .. } = &mut self.of_dialects[place];
        tree.list_phrases(&mut self.phrases);
        classifier.classify(tree, &self.phrases, dialect, |_, label| {
            counts.resize(counts.len().max(label + 1), 0);
            counts[label] += 1;
        });
    }
}

/// Checks a treebank, and tells `report` of each fault: those of trees in order, then those of whole files.
pub(crate) fn check<Error: From<ReadError> + Send>(
    treebank: &Treebank,
    categories: &Categories,
    mut report: impl FnMut(ReadError) -> Result<(), Error> + Send,
) -> Result<Findings, Error> {
    let mut treebank = treebank.clone();
    treebank.options.on_fault = OnFault::Report;
    let source = Persistent { treebank: &treebank, errors: Mutex::default() };
    let by_label = Selection { categories: Categories::Labels, ..Selection::default() };
    let start = || Counters { by_label: &by_label, of_dialects: Vec::new(), phrases: Vec::new() };
    let visit = |counters: &mut Counters, faults: &mut Vec<_>, entry: Entry, origin: Origin| match entry {
        Entry::Malformed(fault) => faults.push(Box::new(fault.clone())),
        Entry::Tree(tree) => counters.add(tree, &origin.file.dialect),
        Entry::Failed | Entry::Empty | Entry::Filtered => {}
    };
    let mut fault_count = 0;
    let mut told: Option<(Arc<SourceFile>, FaultKind)> = None;
    let (counters, reading) = read::scan(&source, start, visit, |faults: Vec<Box<Fault>>, file| {
        for fault in faults {
            // A fault of the whole file, such as its encoding, would be found again in most of its trees.
            if !fault.kind.can_be_skipped() {
                let last = told.replace((file.clone(), fault.kind));
                if last.is_some_and(|(last_file, kind)| Arc::ptr_eq(&last_file, file) && kind == fault.kind) {
                    continue;
                }
            }
            fault_count += 1;
            report(ReadError::Malformed(fault))?;
        }
        Ok::<(), Error>(())
    })?;

    let mut errors = source.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
    if errors.is_empty() && reading.tally.malformed == 0 {
        errors.extend(reading.require_trees().err());
    }
    fault_count += errors.len() as u64;
    errors.into_iter().try_for_each(report)?;
    Ok(Findings { reading, fault_count, labels: merge_labels(&counters, categories) })
}

fn merge_labels(threads: &[Counters], categories: &Categories) -> Vec<LabelCount> {
    let mut merged: BTreeMap<(String, Vec<String>), u64> = BTreeMap::new();
    for counter in threads.iter().flat_map(|counters| &counters.of_dialects) {
        // The first key is that of whole trees.
        for ((_, label), count) in counter.classifier.keys().iter().zip(&counter.counts).skip(1) {
            let names = categories.of_label(label, &counter.dialect).into_iter().map(|(_, name)| name);
            *merged.entry((label.clone(), names.collect())).or_default() += count;
        }
    }
    let mut labels: Vec<_> =
        merged.into_iter().map(|((label, categories), count)| LabelCount { label, categories, count }).collect();
    labels.sort_by_key(|label| std::cmp::Reverse(label.count));
    labels
}
