//! A treebank's trees one at a time.

use super::pass::Pass;
use super::{Batch, Entry, Origin, ReadError, Reading, Scratch};
use crate::tree::Tree;

/// The iterator of [`Treebank::trees`](super::Treebank::trees). It ends after an error.
pub struct Trees {
    pass: Option<Pass>,
    batch: Option<Box<dyn Batch>>,
    /// How many entries of the batch have been read.
    done: usize,
    scratch: Scratch,
    reading: Reading,
}

impl Trees {
    pub(super) fn new(pass: Pass) -> Self {
        Self { pass: Some(pass), batch: None, done: 0, scratch: Scratch::default(), reading: Reading::default() }
    }

    /// Where the last tree came from.
    pub fn origin(&self) -> Option<Origin<'_>> {
        Some(self.batch.as_ref()?.origin(self.done.checked_sub(1)?))
    }

    /// What has been read and removed so far.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    fn next_tree(&mut self) -> Result<Option<Tree>, ReadError> {
        loop {
            while let Some(batch) = self.batch.as_ref().filter(|batch| self.done < batch.count()) {
                self.done += 1;
                if let Entry::Tree(tree) = batch.entry(self.done - 1, &mut self.scratch, &mut self.reading.tally)? {
                    return Ok(Some(tree.clone()));
                }
            }
            let Some(batch) = self.pass.as_mut().and_then(Iterator::next).transpose()? else { return Ok(None) };
            if self.batch.as_ref().is_none_or(|last| !std::sync::Arc::ptr_eq(last.file(), batch.file())) {
                self.reading.meet(batch.file());
            }
            (self.batch, self.done) = (Some(batch), 0);
        }
    }
}

impl Iterator for Trees {
    type Item = Result<Tree, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_tree();
        if next.is_err() {
            (self.pass, self.batch) = (None, None);
        }
        next.transpose()
    }
}
