//! From records to entries: what all formats share once a record is parsed.

use std::sync::Arc;

use super::document::DocumentRuns;
use super::format::{Context, Parsed, Records};
use super::{Batch, Entry, OnFault, Origin, ReadError, ReadOptions, Scratch, SourceFile, Tally};

/// Some consecutive records of one file, with their place in the treebank.
pub struct FileBatch {
    pub file: Arc<SourceFile>,
    pub options: Arc<ReadOptions>,
    /// `None` for a file that has no record, which must still be counted or named.
    pub records: Option<(Box<dyn Records>, DocumentRuns)>,
    pub first_number: u64,
    pub first_number_in_file: u64,
}

impl FileBatch {
    fn records(&self) -> (&dyn Records, &DocumentRuns) {
        let (records, documents) = self.records.as_ref().expect("a batch without records has no entry to ask for");
        (records.as_ref(), documents)
    }
}

impl Batch for FileBatch {
    fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    fn count(&self) -> usize {
        self.records.as_ref().map_or(0, |(records, _)| records.count())
    }

    fn weight(&self) -> usize {
        self.records.as_ref().map_or(0, |(records, _)| records.weight())
    }

    fn origin(&self, index: usize) -> Origin<'_> {
        let (records, documents) = self.records();
        Origin {
            file: &self.file,
            document: documents.at(index),
            line: records.line(index),
            number: self.first_number + index as u64,
            number_in_file: self.first_number_in_file + index as u64,
        }
    }

    fn entry<'a>(&'a self, index: usize, scratch: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError> {
        let (records, documents) = self.records();
        if documents.at(index).is_left_out {
            return Ok(Entry::Filtered);
        }
        let before = *tally;
        let context = Context { file: &self.file, options: &self.options };
        match records.parse(index, context, &mut scratch.room, tally) {
            Parsed::Tree(tree) => {
                Ok(self.options.cleaning.apply(tree, &self.file.dialect, &mut scratch.cleaners, tally))
            }
            Parsed::Failed => Ok(tally.count(Entry::Failed)),
            Parsed::Empty => Ok(tally.count(Entry::Empty)),
            Parsed::Malformed(fault) => {
                *tally = before;
                match self.options.on_fault {
                    OnFault::Skip if fault.kind.can_be_skipped() => {}
                    OnFault::Report => {}
                    OnFault::Stop | OnFault::Skip => return Err(ReadError::Malformed(fault)),
                }
                Ok(tally.count(Entry::Malformed(scratch.fault.insert(*fault))))
            }
        }
    }
}
