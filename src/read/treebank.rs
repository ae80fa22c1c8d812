//! Files and folders as a [`TreeSource`].

use std::collections::VecDeque;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use rayon::prelude::*;

use super::batch::TextBatch;
use super::chunk::{Chunk, Splitter};
use super::split::Syntax;
use super::{Batch, Batches, Cleaning, Dialect, Encoding, InputFile, Notation, ReadError, SourceFile, TreeSource};
use super::{collect, list_files, recognise};
use crate::Tree;
use crate::parallel::{JOB_WEIGHT, WAVE_WEIGHT};

/// The most files that are open at once, and the most tiny ones, which are closed at once.
const OPEN_FILES: usize = 8;
const TINY_FILES: usize = 256;

/// What to do at a malformed tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnFault {
    /// End with an error.
    #[default]
    Stop,
    /// Count it and go on, unless the fault is one of the whole file, such as its encoding.
    Skip,
    /// Go on after every fault, so that all can be listed.
    Report,
}

/// How to read.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The dialect; each file's is recognised if there is none.
    pub dialect: Option<Arc<Dialect>>,
    /// The encoding of files without a byte-order mark; UTF-8 if there is none.
    pub encoding: Option<Encoding>,
    /// Optional cleaning.
    pub cleaning: Cleaning,
    /// What to do at a malformed tree.
    pub on_fault: OnFault,
    /// Takes each blank line for a failed parse, as some parsers write them.
    pub blank_lines_fail: bool,
    /// A grammar's symbols, with which the `sequence` dialect needs no spaces.
    pub symbols: Vec<String>,
    /// Is told, now and then, how many entries have been found so far.
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

/// A treebank in files.
#[derive(Clone)]
pub struct Treebank {
    files: Vec<InputFile>,
    /// How it is read.
    pub options: ReadOptions,
}

impl Treebank {
    /// The treebank in these files and folders; `-` is standard input. Nothing is read yet.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>, options: ReadOptions) -> Result<Self, ReadError> {
        Ok(Self::from_files(list_files(paths)?, options))
    }

    /// The treebank in these files.
    pub fn from_files(files: Vec<InputFile>, options: ReadOptions) -> Self {
        Self { files, options }
    }

    /// A treebank in memory, under a file name for messages.
    pub fn from_text(name: &str, text: impl AsRef<[u8]>, options: ReadOptions) -> Self {
        Self::from_files(vec![InputFile::in_memory(name, text.as_ref())], options)
    }

    /// Its files.
    pub fn files(&self) -> &[InputFile] {
        &self.files
    }

    /// Copies pipes to temporary files, so that there can be several passes.
    pub fn spool(&mut self) -> Result<(), ReadError> {
        self.files.iter_mut().try_for_each(InputFile::spool)
    }
}

impl TreeSource for Treebank {
    fn batches(&self) -> Batches<'_> {
        Box::new(Pass {
            options: &self.options,
            waiting: &self.files,
            ready: VecDeque::new(),
            entries: 0,
            barren: None,
        })
    }

    fn cleaning(&self) -> Cleaning {
        self.options.cleaning
    }
}

/// Parses and cleans the first tree of a text.
impl FromStr for Tree {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Ok(collect(&Treebank::from_text("<text>", text, ReadOptions::default()))?.0.swap_remove(0))
    }
}

struct OpenFile<'a> {
    input: &'a InputFile,
    file: Arc<SourceFile>,
    transcoded: bool,
    syntax: Syntax,
    /// The chunk that is up next, and what yields the ones after it.
    chunk: Chunk,
    splitter: Option<Splitter>,
}

impl<'a> OpenFile<'a> {
    fn new(input: &'a InputFile, options: &ReadOptions) -> Result<Self, ReadError> {
        let io_error = ReadError::io(&input.name);
        let described = |dialect, skipped| Arc::new(SourceFile { name: input.name.clone(), dialect, skipped });
        let skip = |why: &str| {
            let file = described(Dialect::penn(), Some(why.to_owned()));
            Ok(Self {
                input,
                file,
                transcoded: false,
                syntax: Syntax::default(),
                chunk: Chunk::default(),
                splitter: None,
            })
        };
        let refuse = |why: &str| Err(ReadError::NoTrees { file: input.name.clone(), why: why.to_owned() });
        if input.is_notice() {
            return skip("it is a README or a licence");
        }
        let decoded = input.open_text(options.encoding).map_err(&io_error)?;
        let mut splitter = Splitter::new(decoded.reader);
        let first_syntax = |head: &[u8]| match &options.dialect {
            Some(dialect) => Syntax { go_on: true, ..Syntax::of(dialect) },
            None => recognise::first_syntax(head),
        };
        let (head, items, is_whole) = splitter.head(first_syntax).map_err(&io_error)?;
        if let Some(what) = recognise::other_content(head, &items) {
            return if input.must_be_trees() { refuse(&what) } else { skip(&what) };
        }
        if items.is_empty() && is_whole {
            let why = if head.trim_ascii().is_empty() { "it is empty" } else { "it has only comments or markup" };
            return if input.folder.is_none() { refuse(why) } else { skip(why) };
        }
        if !input.must_be_trees() && !recognise::opens_with_tree(head, &items) {
            return skip("it does not open with a tree");
        }
        let dialect = match &options.dialect {
            Some(dialect) => dialect.clone(),
            None => recognise::dialect(head, &items, input.has_extension("psd"))
                .map(|name| Dialect::built_in(name).expect("only built-in dialects are recognised"))
                .map_err(|evidence| ReadError::AmbiguousDialect { file: input.name.clone(), evidence })?,
        };
        // Some parsers write a sentence of one word without brackets. Only beside gold can that be told from a slip.
        let lone_words = options.cleaning.keep_silent && dialect.notation == Notation::Unlabelled;
        let go_on = options.on_fault != OnFault::Stop;
        let syntax = Syntax { go_on, keep_blank_lines: options.blank_lines_fail, lone_words, ..Syntax::of(&dialect) };
        let chunk = splitter.next_chunk(syntax).map_err(&io_error)?.unwrap_or_default();
        let splitter = (!splitter.is_done()).then_some(splitter);
        Ok(Self { input, file: described(dialect, None), transcoded: decoded.transcoded, syntax, chunk, splitter })
    }
}

/// One pass over the files.
struct Pass<'a> {
    options: &'a ReadOptions,
    waiting: &'a [InputFile],
    ready: VecDeque<Result<OpenFile<'a>, ReadError>>,
    entries: u64,
    /// The folder being read, while all of its files so far were skipped, with the last of them.
    barren: Option<(&'a Arc<str>, Option<Arc<SourceFile>>)>,
}

impl<'a> Pass<'a> {
    /// Opens the next few files side by side, since for small ones that is much of the work.
    fn open_more(&mut self) {
        let (mut bytes, mut large) = (0, 0);
        let fits = |file: &&InputFile| {
            let size = file.size().unwrap_or(u64::MAX).min(JOB_WEIGHT as u64) as usize;
            bytes += size;
            large += usize::from(size == JOB_WEIGHT);
            file.size().is_some() && bytes <= WAVE_WEIGHT && large <= OPEN_FILES
        };
        let count = self.waiting.iter().take(TINY_FILES).take_while(fits).count().max(1);
        let (now, later) = self.waiting.split_at(count.min(self.waiting.len()));
        self.ready = now.par_iter().map(|input| OpenFile::new(input, self.options)).collect();
        self.waiting = later;
    }

    /// Fails on leaving a folder in which no file held trees.
    fn watch_folder(&mut self, next: Option<&OpenFile<'a>>) -> Result<(), ReadError> {
        let folder = next.and_then(|open| open.input.folder.as_ref());
        if !matches!((&self.barren, folder), (Some((last, _)), Some(folder)) if Arc::ptr_eq(last, folder)) {
            if let Some((last, Some(file))) = self.barren.take() {
                let why = format!(
                    "every file was skipped, such as {} ({})",
                    file.name,
                    file.skipped.as_deref().unwrap_or("")
                );
                return Err(ReadError::NoTrees { file: last.to_string(), why });
            }
            self.barren = folder.zip(next).map(|(folder, open)| (folder, Some(open.file.clone())));
        }
        if let (Some((_, skipped)), Some(open)) = (&mut self.barren, next)
            && open.file.skipped.is_none()
        {
            *skipped = None;
        }
        Ok(())
    }

    fn next_batch(&mut self) -> Result<Option<TextBatch<'a>>, ReadError> {
        if self.ready.is_empty() {
            self.open_more();
        }
        let next = self.ready.pop_front().transpose()?;
        self.watch_folder(next.as_ref())?;
        let Some(mut open) = next else { return Ok(None) };
        let batch = TextBatch {
            file: open.file.clone(),
            options: self.options,
            transcoded: open.transcoded,
            chunk: std::mem::take(&mut open.chunk),
            first_number: self.entries,
        };
        self.entries += batch.count() as u64;
        self.options.progress.iter().for_each(|report| report(self.entries));
        match open.splitter.as_mut().map_or(Ok(None), |splitter| splitter.next_chunk(open.syntax)) {
            Ok(Some(chunk)) => self.ready.push_front(Ok(OpenFile { chunk, ..open })),
            Ok(None) => {}
            Err(cause) => self.ready.push_front(Err(ReadError::io(&open.input.name)(cause))),
        }
        Ok(Some(batch))
    }
}

impl<'a> Iterator for Pass<'a> {
    type Item = Result<Box<dyn Batch + 'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_batch().transpose().map(|batch| batch.map(|batch| Box::new(batch) as Box<dyn Batch>))
    }
}
