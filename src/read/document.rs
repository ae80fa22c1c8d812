//! Documents: the texts of which a treebank is made.

use std::sync::Arc;

use super::{ReadError, SourceFile};

/// What a file marks as one text, or else the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The name that the file gives it, or else the file's.
    pub name: String,
    /// How many documents of the source come before it.
    pub number: u64,
    /// What is known about it, such as its genre.
    pub keys: Vec<(String, String)>,
    /// Its entries are passed over, unread and uncounted.
    pub(crate) is_left_out: bool,
}

impl Document {
    /// The one document of a source that has no files.
    pub(crate) fn lone(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), ..Self::default() })
    }
}

/// A file's own mark that a document starts.
#[derive(Clone, Debug, Default)]
pub struct DocumentStart {
    /// The first of its records, among those at hand.
    pub index: usize,
    /// Its name, if the mark gives one.
    pub name: Option<String>,
    /// The keys that the file gives it.
    pub keys: Vec<(String, String)>,
}

/// How documents get their keys, and which are kept.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DocumentRules {}

/// The documents of one batch, each after the index of its first entry.
#[derive(Clone, Debug)]
pub struct DocumentRuns(Vec<(usize, Arc<Document>)>);

impl DocumentRuns {
    /// The document of one entry.
    #[inline]
    pub fn at(&self, index: usize) -> &Arc<Document> {
        &self.0[self.0.partition_point(|(first, _)| *first <= index) - 1].1
    }
}

/// Follows the documents through one pass over a treebank.
#[derive(Debug, Default)]
pub struct Documents {
    current: Option<Arc<Document>>,
    count: u64,
}

impl Documents {
    /// Call this before a file's first batch.
    pub fn start_file(&mut self) {
        self.current = None;
    }

    /// The documents of the next batch, which has these marks.
    pub fn assign(
        &mut self,
        _rules: &DocumentRules,
        file: &SourceFile,
        starts: &[DocumentStart],
    ) -> Result<DocumentRuns, ReadError> {
        let mut runs = Vec::new();
        if starts.first().is_none_or(|start| start.index > 0) {
            let document = match self.current.take() {
                Some(document) => document,
                None => self.begin(file.name.clone(), Vec::new()),
            };
            runs.push((0, document));
        }
        for start in starts {
            let name = start.name.clone().unwrap_or_else(|| format!("{}#{}", file.name, self.count + 1));
            runs.push((start.index, self.begin(name, start.keys.clone())));
        }
        self.current = runs.last().map(|(_, document)| document.clone());
        Ok(DocumentRuns(runs))
    }

    /// Call this after the last batch of the last file.
    pub fn finish(&mut self, _rules: &DocumentRules) -> Result<(), ReadError> {
        Ok(())
    }

    fn begin(&mut self, name: String, keys: Vec<(String, String)>) -> Arc<Document> {
        self.count += 1;
        Arc::new(Document { name, number: self.count - 1, keys, is_left_out: false })
    }
}
