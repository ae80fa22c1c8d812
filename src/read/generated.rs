//! Trees made on demand, as a [`TreeSource`].

use std::ops::Range;
use std::sync::Arc;

use super::{
    Batch, Batches, Cleaning, Dialect, Document, Entry, Origin, ReadError, Scratch, SourceFile, Tally, TreeSource,
};
use crate::parallel::JOB_WEIGHT;
use crate::tree::TreeBuilder;

/// About how many bytes of text a leaf stands for.
const LEAF_WEIGHT: usize = 16;

/// A source whose trees a function builds, each from its number alone, so that threads change nothing.
pub struct Generated<Build> {
    file: Arc<SourceFile>,
    document: Arc<Document>,
    count: u64,
    cleaning: Cleaning,
    batch_size: usize,
    build: Build,
}

impl<Build: Fn(u64, &mut TreeBuilder) + Sync> Generated<Build> {
    /// A source of `count` trees of about `usual_leaves` leaves. `build` gets a cleared builder.
    pub fn new(name: &str, count: u64, usual_leaves: usize, build: Build) -> Self {
        let file = Arc::new(SourceFile::new(name.to_owned(), Dialect::penn(), None));
        Self {
            file,
            document: Document::lone(name),
            count,
            cleaning: Cleaning::default(),
            batch_size: (JOB_WEIGHT / LEAF_WEIGHT / usual_leaves.max(1)).max(1),
            build,
        }
    }

    /// Lets the trees pass for ones with this cleaning, as those of a model that was fitted to such trees.
    #[must_use]
    pub fn with_cleaning(self, cleaning: Cleaning) -> Self {
        Self { cleaning, ..self }
    }

    /// Gives the trees the categories and punctuation of this dialect.
    #[must_use]
    pub fn in_dialect(self, dialect: Arc<Dialect>) -> Self {
        Self { file: Arc::new(SourceFile::new(self.file.name.clone(), dialect, None)), ..self }
    }
}

impl<Build: Fn(u64, &mut TreeBuilder) + Sync> TreeSource for Generated<Build> {
    fn cleaning(&self) -> Cleaning {
        self.cleaning
    }

    fn batches(&self) -> Batches<'_> {
        Box::new((0..self.count).step_by(self.batch_size).map(|first| {
            let numbers = first..self.count.min(first.saturating_add(self.batch_size as u64));
            Ok(Box::new(GeneratedBatch { source: self, numbers }) as Box<dyn Batch>)
        }))
    }
}

struct GeneratedBatch<'a, Build> {
    source: &'a Generated<Build>,
    numbers: Range<u64>,
}

impl<Build: Fn(u64, &mut TreeBuilder) + Sync> Batch for GeneratedBatch<'_, Build> {
    fn file(&self) -> &Arc<SourceFile> {
        &self.source.file
    }

    fn count(&self) -> usize {
        (self.numbers.end - self.numbers.start) as usize
    }

    fn weight(&self) -> usize {
        JOB_WEIGHT
    }

    fn origin(&self, index: usize) -> Origin<'_> {
        let number = self.numbers.start + index as u64;
        Origin {
            file: &self.source.file,
            document: &self.source.document,
            line: number + 1,
            number,
            number_in_file: number,
        }
    }

    fn entry<'a>(&'a self, index: usize, scratch: &'a mut Scratch, tally: &mut Tally) -> Result<Entry<'a>, ReadError> {
        scratch.room.builder.clear();
        (self.source.build)(self.numbers.start + index as u64, &mut scratch.room.builder);
        Ok(tally.count(scratch.room.builder.finish().map_or(Entry::Failed, Entry::Tree)))
    }
}
