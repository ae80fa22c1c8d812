//! One pass over a treebank's files, batch by batch.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::batch::FileBatch;
use super::document::Documents;
use super::format::{self, Cutter, Opened, Records};
use super::{Batch, Dialect, InputFile, ReadError, ReadOptions, SourceFile};
use crate::parallel::{self, JOB_WEIGHT, WAVE_WEIGHT};

/// The most large files that are open at once, and the most tiny ones, which are closed at once.
const OPEN_FILES: usize = 8;
const TINY_FILES: usize = 256;

/// A file whose first records have been cut.
struct OpenFile {
    file: Arc<SourceFile>,
    folder: Option<Arc<str>>,
    /// The records that are up next, and what yields the ones after them.
    next: Option<(Box<dyn Records>, Box<dyn Cutter>)>,
    entries: u64,
}

impl OpenFile {
    fn new(input: &InputFile, options: &ReadOptions) -> Result<Self, ReadError> {
        let opened = if let Some(trees) = input.trees() {
            trees.open(options)?
        } else if let Some(why) = input.reason_to_skip() {
            Opened::Blank(why)
        } else {
            format::open(input, options)?
        };
        let refusal = |why: &str| ReadError::NoTrees { file: input.name.clone(), why: why.to_owned() };
        let (dialect, skipped, next) = match opened {
            Opened::Trees { dialect, mut cutter } => {
                let first = cutter.next_records().map_err(ReadError::io(&input.name))?;
                (dialect, None, first.map(|records| (records, cutter)))
            }
            Opened::Blank(why) if input.folder.is_none() && !input.is_set_aside() => return Err(refusal(why)),
            Opened::Other(why) if input.must_be_trees() => return Err(refusal(&why)),
            Opened::Blank(why) => (Dialect::penn(), Some(why.to_owned()), None),
            Opened::Other(why) => (Dialect::penn(), Some(why), None),
        };
        let file = Arc::new(SourceFile::new(input.name.clone(), dialect, skipped));
        Ok(Self { file, folder: input.folder.clone(), next, entries: 0 })
    }
}

/// The folder that is being read.
struct Folder {
    name: Arc<str>,
    first_file: Arc<SourceFile>,
    has_trees: bool,
}

/// The batches of some files, in order.
pub struct Pass {
    options: Arc<ReadOptions>,
    files: Arc<[InputFile]>,
    /// How many of the files have been opened.
    opened: usize,
    ready: VecDeque<Result<OpenFile, ReadError>>,
    entries: u64,
    folder: Option<Folder>,
    documents: Documents,
    has_ended: bool,
}

impl Pass {
    pub fn new(files: Arc<[InputFile]>, options: &ReadOptions) -> Self {
        Self {
            documents: Documents::new(&options.documents, files.iter().map(|file| file.name.as_str())),
            options: Arc::new(options.clone()),
            files,
            opened: 0,
            ready: VecDeque::new(),
            entries: 0,
            folder: None,
            has_ended: false,
        }
    }

    /// Opens the next few files side by side, since for small ones that is much of the work.
    fn open_more(&mut self) {
        let waiting = &self.files[self.opened..];
        let (mut count, mut bytes, mut large) = (0, 0, 0);
        for file in waiting.iter().take(TINY_FILES) {
            let size = file.size().unwrap_or(u64::MAX).min(JOB_WEIGHT as u64) as usize;
            bytes += size;
            large += usize::from(size == JOB_WEIGHT);
            // A pipe waits for its turn, since its writer may be waiting for the files before it to be read.
            if count > 0 && (file.size().is_none() || bytes > WAVE_WEIGHT || large > OPEN_FILES) {
                break;
            }
            count += 1;
        }
        self.ready = parallel::map(&waiting[..count], |input| OpenFile::new(input, &self.options)).into();
        self.opened += count;
    }

    /// Fails on leaving a folder in which no file held trees.
    fn watch_folder(&mut self, next: Option<&OpenFile>) -> Result<(), ReadError> {
        let next_folder = next.and_then(|open| open.folder.as_ref());
        let has_trees = next.is_some_and(|open| open.file.skipped.is_none());
        if let Some(folder) = &mut self.folder
            && next_folder.is_some_and(|name| Arc::ptr_eq(name, &folder.name))
        {
            folder.has_trees |= has_trees;
            return Ok(());
        }
        let left = self.folder.take();
        if let Some((name, open)) = next_folder.zip(next) {
            self.folder = Some(Folder { name: name.clone(), first_file: open.file.clone(), has_trees });
        }
        match left {
            Some(Folder { name, first_file, has_trees: false }) => {
                let reason = first_file.skipped.as_deref().unwrap_or_default();
                let why = format!("every file was skipped, such as {} ({reason})", first_file.name);
                Err(ReadError::NoTrees { file: name.to_string(), why })
            }
            _ => Ok(()),
        }
    }

    fn next_batch(&mut self) -> Result<Option<FileBatch>, ReadError> {
        if self.has_ended {
            return Ok(None);
        }
        if self.options.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            self.has_ended = true;
            return Err(ReadError::Cancelled);
        }
        if self.ready.is_empty() {
            self.open_more();
        }
        let next = self.ready.pop_front().transpose()?;
        self.watch_folder(next.as_ref())?;
        let Some(mut open) = next else {
            self.has_ended = true;
            self.documents.finish()?;
            return Ok(None);
        };

        let mut batch = FileBatch {
            file: open.file.clone(),
            options: self.options.clone(),
            records: None,
            first_number: self.entries,
            first_number_in_file: open.entries,
        };
        let Some((records, mut cutter)) = open.next.take() else { return Ok(Some(batch)) };
        if open.entries == 0 {
            self.documents.start_file(&open.file.name);
        }
        let following = cutter.next_records();
        let documents = self.documents.assign(records.as_ref(), matches!(following, Ok(None)))?;
        open.entries += records.count() as u64;
        self.entries += records.count() as u64;
        batch.records = Some((records, documents));
        if let Some(report) = &self.options.progress {
            report(self.entries);
        }
        match following {
            Ok(Some(more)) => self.ready.push_front(Ok(OpenFile { next: Some((more, cutter)), ..open })),
            Ok(None) => {}
            Err(cause) => self.ready.push_front(Err(ReadError::io(&open.file.name)(cause))),
        }
        Ok(Some(batch))
    }
}

impl Iterator for Pass {
    type Item = Result<Box<dyn Batch>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = self.next_batch().transpose()?;
        Some(batch.map(|batch| Box::new(batch) as Box<dyn Batch>))
    }
}
