//! A part of a source's trees, chosen by their numbers.

use std::sync::Arc;

use super::{Batch, Batches, Cleaning, Entry, Origin, ReadError, Scratch, SourceFile, Tally, TreeSource};

/// The entries of a source whose [number](Origin::number) passes a test. The others are neither parsed nor counted.
pub struct Subset<'a, Test> {
    /// The whole.
    pub source: &'a dyn TreeSource,
    /// Whether the entry with this number is kept.
    pub keeps: Test,
}

impl<Test: Fn(u64) -> bool + Sync> TreeSource for Subset<'_, Test> {
    fn batches(&self) -> Batches<'_> {
        Box::new(
            self.source
                .batches()
                .map(|batch| Ok(Box::new(SubsetBatch { whole: batch?, keeps: &self.keeps }) as Box<dyn Batch>)),
        )
    }

    fn filter(&self) -> Option<String> {
        self.source.filter()
    }

    fn cleaning(&self) -> Cleaning {
        self.source.cleaning()
    }
}

struct SubsetBatch<'a, Test> {
    whole: Box<dyn Batch + 'a>,
    keeps: &'a Test,
}

impl<Test: Fn(u64) -> bool + Sync> Batch for SubsetBatch<'_, Test> {
    fn file(&self) -> &Arc<SourceFile> {
        self.whole.file()
    }

    fn count(&self) -> usize {
        self.whole.count()
    }

    fn weight(&self) -> usize {
        self.whole.weight()
    }

    fn origin(&self, index: usize) -> Origin<'_> {
        self.whole.origin(index)
    }

    fn entry<'a>(&'a self, index: usize, scratch: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError> {
        if (self.keeps)(self.origin(index).number) {
            self.whole.entry(index, scratch, tally)
        } else {
            Ok(Entry::Filtered)
        }
    }
}
